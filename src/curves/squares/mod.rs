//! Baekjoon 15685: the unit squares that a set of dragon curves marks out.
//!
//! `curve` and `plane` are the geometry. `count` gives curves on the judges' grid to `strips`, and
//! other jobs to `large`. Both draw with `stamps`. `solution`, with its `pen`, `board` and `border`,
//! models the wrong programs that `mistakes` lists. `complete` and `generate` make tests.

mod board;
mod border;
mod complete;
pub mod count;
pub mod curve;
mod diagnosis;
mod generate;
mod large;
mod marks;
pub mod method;
mod mistakes;
mod package;
mod pen;
pub mod picture;
mod plane;
mod solution;
mod stamps;
mod strips;

use prost::{DecodeError, Message};

use super::budget::{Budget, Exhausted};
use super::definition::{Answer, BuiltIn, Facts};
use super::diagnosis::Diagnosis;
use super::limits::check;
use super::materials::Materials;
use super::method::Method;
use super::picture::Painter;
use super::rng::Rng;
use super::rule::Rule;
use crate::api::squares_result::Outcome;
use crate::api::{self, Rpc, wire};
use crate::text::{Fault, Flaw, Item, Layout, Numbers, Records};
use count::{GRID, MAX_CURVES, check_curve_count, count_squares, official};
use curve::Curve;
use plane::Bounds;

pub struct Squares;

static FACTS: Facts = Facts {
    name: "squares",
    alias: "15685",
    summary: "Baekjoon 15685: lines of `x y d g`",
    id: api::Problem::Squares,
    rpc: Rpc::COUNT_SQUARES,
    answer_field: "count",
    layout: Layout {
        noun: "curve",
        columns: &["x", "y", "direction", "generation"],
        job_limit: Some(MAX_CURVES),
        starts_with_point: true,
    },
    most_records: official::CURVES,
    sample: &[[50, 50, 0, 4], [47, 48, 1, 4], [49, 46, 2, 3]],
    answer_letters: "0123456789",
    clues: &["15685", "baekjoon", "acmicpc", "백준", "codetree", "squares"],
    idioms: &[
        // The statement's names for the numbers of a curve.
        [&["x", "y"], &["d , g", "d >> g", "d , & g"]],
        // A quarter turn, with the size of the grid or a list that is gone through backwards.
        [&["% 4", "& 3"], &["100", "101", "reverse", "reversed", "rbegin", ": : - 1"]],
    ],
};

impl BuiltIn for Squares {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn method(&self) -> &'static dyn Method {
        &method::CountSquares
    }

    fn check(&self, item: Item) -> Result<(), Fault> {
        check_curve_count(item.count).map_err(|cause| cause.on_line(item.line))?;
        for (&record, &line) in item.records.iter().zip(item.lines) {
            Curve::new(record).map_err(|cause| cause.on_line(line))?;
        }
        Ok(())
    }

    fn check_official(&self, record @ [x, y, _, generation]: Numbers) -> Result<(), Flaw> {
        check("x", x, GRID.min.x..=GRID.max.x)?;
        check("y", y, GRID.min.y..=GRID.max.y)?;
        check("generation", generation, 0..=official::GENERATION)?;
        let bounds @ Bounds { min, max } = Curve::new(record)?.bounds();
        if GRID.contains(bounds) {
            return Ok(());
        }
        Err(Flaw::OffTheGrid { least_x: min.x, most_x: max.x, least_y: min.y, most_y: max.y })
    }

    fn answer(
        &self,
        item: &[Numbers],
        rule: Rule,
        _: usize,
        budget: &mut Budget,
    ) -> Result<String, Exhausted> {
        count_squares(&Curve::checked(item), rule, budget).map(|count| count.to_string())
    }

    fn put_items(&self, records: &[Numbers], rule: Rule, request: &mut Vec<u8>) -> bool {
        let rest = api::SquaresJob { curves: Vec::new(), rule: rule.number() };
        wire::put_job(request, records, &rest);
        records.iter().all(is_on_the_grid)
    }

    fn print_answers(&self, results: &mut wire::Entries, out: &mut Vec<u8>) -> usize {
        wire::print_counts(results, out)
    }

    fn read_result(&self, result: &[u8]) -> Result<Option<Answer>, DecodeError> {
        let result = api::SquaresResult::decode(result)?;
        Ok(result.outcome.map(|outcome| match outcome {
            Outcome::Count(count) => Ok(count.to_string()),
            Outcome::Rejection(rejection) => Err(rejection),
        }))
    }

    fn caveat(&self, item: Item) -> Option<Fault> {
        let index = item.records.iter().position(|r| !is_on_the_grid(r))?;
        Some(Flaw::LeavesTheGrid.on_line(item.lines[index]))
    }

    fn complete_set(&self, rule: Rule, related: Vec<(String, Records)>) -> Vec<(String, Records)> {
        complete::cases(rule, related)
    }

    fn materials(&self, rule: Rule) -> Materials {
        package::materials(rule)
    }

    fn painter(&self) -> Option<Painter> {
        Some(picture::paint)
    }

    fn edge_cases(&self, rng: &mut Rng) -> Vec<(&'static str, Records)> {
        generate::edge_cases(rng)
    }

    fn random(&self, rng: &mut Rng) -> Records {
        generate::random(rng)
    }

    fn packed(&self, index: usize, rng: &mut Rng) -> (&'static str, Records) {
        generate::packed(index, rng)
    }

    fn companions(&self, curve: Numbers, rng: &mut Rng) -> Records {
        generate::companions(curve, rng)
    }

    fn diagnosis(&self) -> &'static dyn Diagnosis {
        &diagnosis::SquaresDiagnosis
    }
}

#[inline]
fn is_on_the_grid(&record: &Numbers) -> bool {
    Curve::new(record).is_ok_and(|curve| GRID.contains(curve.bounds()))
}

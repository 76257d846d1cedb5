//! Algospot DRAGON: parts of the string that describes the dragon curve.
//!
//! `string` is the mathematics. `solution`, `mistakes` and `diagnosis` model wrong programs.
//! `complete` and `generate` make tests.

mod complete;
mod diagnosis;
mod generate;
pub mod method;
mod mistakes;
mod package;
mod solution;
pub mod string;

use prost::{DecodeError, Message};

use super::budget::{Budget, Exhausted};
use super::definition::{Answer, BuiltIn, Facts};
use super::diagnosis::Diagnosis;
use super::limits::check;
use super::materials::Materials;
use super::method::Method;
use super::rng::Rng;
use super::rule::Rule;
use crate::api::substring_result::Outcome;
use crate::api::{self, Rpc, wire};
use crate::text::{Fault, Flaw, Item, Layout, Numbers, Records};
use string::{Substring, official};

pub struct Substrings;

static FACTS: Facts = Facts {
    name: "substrings",
    alias: "DRAGON",
    summary: "Algospot DRAGON: lines of `n p l`",
    id: api::Problem::Substrings,
    rpc: Rpc::GET_SUBSTRINGS,
    answer_field: "text",
    layout: Layout {
        noun: "query",
        columns: &["generation", "position", "length"],
        job_limit: None,
        starts_with_point: false,
    },
    most_records: official::QUERIES,
    sample: &[[2, 1, 6, 0], [3, 4, 9, 0], [5, 20, 12, 0]],
    answer_letters: "FXY+-",
    clues: &["x+yf", "fx-y", "algospot", "알고스팟", "substrings"],
    idioms: &[[&["n"], &["p , l", "p >> l", "p , & l"]]],
};

impl BuiltIn for Substrings {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn method(&self) -> &'static dyn Method {
        &method::GetSubstrings
    }

    fn check(&self, item: Item) -> Result<(), Fault> {
        let [generation, position, length, _] = item.records[0];
        let query = Substring::new([generation, position, length]);
        query.map(drop).map_err(|cause| cause.on_line(item.line))
    }

    fn check_official(&self, [generation, position, length, _]: Numbers) -> Result<(), Flaw> {
        check("generation", generation, 0..=official::GENERATION)?;
        check("position", position, 1..=official::POSITION)?;
        check("length", length, 1..=official::LENGTH)?;
        Substring::new([generation, position, length]).map(drop)
    }

    fn answer(
        &self,
        item: &[Numbers],
        _: Rule,
        wanted: usize,
        _: &mut Budget,
    ) -> Result<String, Exhausted> {
        let query = Substring::checked(item[0]);
        Ok(query.part(0, query.len().min(wanted)))
    }

    fn put_items(&self, records: &[Numbers], _: Rule, request: &mut Vec<u8>) -> bool {
        wire::put_queries(request, records);
        true
    }

    fn print_answers(&self, results: &mut wire::Entries, out: &mut Vec<u8>) -> usize {
        wire::print_texts(results, out)
    }

    fn read_result(&self, result: &[u8]) -> Result<Option<Answer>, DecodeError> {
        let result = api::SubstringResult::decode(result)?;
        Ok(result.outcome.map(|outcome| match outcome {
            Outcome::Text(text) => Ok(text),
            Outcome::Rejection(rejection) => Err(rejection),
        }))
    }

    fn complete_set(&self, _: Rule, related: Vec<(String, Records)>) -> Vec<(String, Records)> {
        complete::cases(related)
    }

    fn materials(&self, _: Rule) -> Materials {
        package::materials()
    }

    fn spelling(&self, generation: u8) -> Option<String> {
        let whole = [generation.into(), 1, Substring::characters_in(generation.into())];
        Substring::new(whole).ok().map(Substring::text)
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

    fn diagnosis(&self) -> &'static dyn Diagnosis {
        &diagnosis::SubstringsDiagnosis
    }
}

//! Everything in which one problem differs from another.

use std::fmt;

use prost::DecodeError;

use super::budget::{Budget, Exhausted};
use super::diagnosis::Diagnosis;
use super::materials::Materials;
use super::method::Method;
use super::picture::Painter;
use super::rng::Rng;
use super::rule::Rule;
use crate::api::{self, Rejection, Rpc, wire};
use crate::text::{Fault, Flaw, Item, Layout, Numbers, Records};

/// A server's result for one item: the text of the answer, or why there is none.
pub type Answer = Result<String, Rejection>;

/// The names and numbers that describe a problem.
#[derive(Debug)]
pub struct Facts {
    /// The value of `--problem`.
    pub name: &'static str,
    /// What the original judge calls it, which `--problem` takes too.
    pub alias: &'static str,
    /// The line about it in the help.
    pub summary: &'static str,
    /// Its value in the proto.
    pub id: api::Problem,
    /// The streaming method that answers its items.
    pub rpc: Rpc,
    /// The field of that method's result that holds an answer.
    pub answer_field: &'static str,
    pub layout: Layout,
    /// The official limit on the records of one input.
    pub most_records: i64,
    /// A small official input, on which even a faulty solution prints something like an answer.
    pub sample: &'static [Numbers],
    /// Every character that an answer can have.
    pub answer_letters: &'static str,
    /// Lowercase text that points to this problem, in a source or in the path to one.
    pub clues: &'static [&'static str],
    /// What solutions have in their code, and those of other problems seldom do. Each is two lists of
    /// phrases, with a space between tokens, and it takes one phrase of each list.
    pub idioms: &'static [[&'static [&'static str]; 2]],
}

/// A judge's problem. To add one, implement this in a new folder and list it in `ALL`.
pub trait BuiltIn: Send + Sync {
    fn facts(&self) -> &'static Facts;

    /// How the engine answers the items of its streaming method.
    fn method(&self) -> &'static dyn Method;

    /// Checks that an item has an answer.
    fn check(&self, item: Item) -> Result<(), Fault>;

    /// Checks one record against the original judge's limits, which are narrower than ours.
    fn check_official(&self, record: Numbers) -> Result<(), Flaw>;

    /// The answer to a checked item. What comes after its first `wanted` characters may be left
    /// out, because a tiny item can have a huge answer.
    fn answer(
        &self,
        item: &[Numbers],
        rule: Rule,
        wanted: usize,
        budget: &mut Budget,
    ) -> Result<String, Exhausted>;

    /// Appends the items of a [`Group`](crate::text::Group) to a request of the streaming method.
    /// Returns false if one may be invalid or need a note. The caller then uses `check` and `caveat`.
    fn put_items(&self, records: &[Numbers], rule: Rule, request: &mut Vec<u8>) -> bool;

    /// Takes ordinary answers off the front of `results`, appends each to `out` as a line, and
    /// returns how many there were. What it stops at is left for `read_result`.
    fn print_answers(&self, results: &mut wire::Entries, out: &mut Vec<u8>) -> usize;

    /// Decodes one result of the streaming method. It is `None` if no outcome is set.
    fn read_result(&self, result: &[u8]) -> Result<Option<Answer>, DecodeError>;

    /// A note for the user about a checked item that is answered, but perhaps not as they expect.
    fn caveat(&self, _item: Item) -> Option<Fault> {
        None
    }

    /// At most 60 official inputs that expose every known kind of fault, small ones first. Each
    /// name says what its input is for, in lowercase words joined by hyphens. The inputs of
    /// `related` records are among them.
    fn complete_set(&self, rule: Rule, related: Vec<(String, Records)>) -> Vec<(String, Records)>;

    /// The examples, and the programs for a package.
    fn materials(&self, rule: Rule) -> Materials;

    /// How to draw an item, if the problem has pictures.
    fn painter(&self) -> Option<Painter> {
        None
    }

    /// How the problem writes a small generation of the curve, if it does so as text.
    fn spelling(&self, _generation: u8) -> Option<String> {
        None
    }

    /// The official inputs with which every seed's sequence begins, each with its name.
    fn edge_cases(&self, rng: &mut Rng) -> Vec<(&'static str, Records)>;

    /// The official inputs with which the sequence goes on.
    fn random(&self, rng: &mut Rng) -> Records;

    /// Input number `index` of those that try as many cases as fit, with its name.
    fn packed(&self, index: usize, rng: &mut Rng) -> (&'static str, Records);

    /// Records near `record` that may make it count towards the answer, where it does not by itself.
    fn companions(&self, _record: Numbers, _rng: &mut Rng) -> Records {
        Vec::new()
    }

    /// How a program's fault is shrunk and explained.
    fn diagnosis(&self) -> &'static dyn Diagnosis;
}

impl PartialEq for dyn BuiltIn {
    fn eq(&self, other: &Self) -> bool {
        self.facts().id == other.facts().id
    }
}

impl Eq for dyn BuiltIn {}

impl fmt::Debug for dyn BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.facts().name)
    }
}

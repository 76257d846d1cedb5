//! Slips in how a program takes its input: from a file, after a count of tests that it lacks, or counted from 1.

use std::ops::Range;

use itertools::Itertools;

use super::edit::Change;
use super::edit::EditKind::{CountOfTests, Number, OpenedFile, Operator};
use super::edit::Rarity::{Common, Occasional, Rare};
use super::layout::{as_statement, insertion_after, removal};
use super::like_places::Slip;
use crate::source::code::{has, has_name_starting, strip};
use crate::source::lexer::{Family, Kind};
use crate::source::openings::{opens_file, redirects};
use crate::source::syntax::{Statement, Syntax, is_among};

/// Calls that open a file, each with what stands for standard input in its place.
const STANDARD_INPUT: [(&str, &str); 6] = [
    ("fopen (", "stdin"),
    ("new FileReader (", "new java.io.InputStreamReader(System.in)"),
    ("new FileInputStream (", "System.in"),
    ("new File (", "System.in"),
    ("open (", "open(0)"),
    ("readFileSync (", "readFileSync(0, \"utf8\")"),
];

pub fn slips(syntax: &Syntax) -> Vec<Slip> {
    let simple = syntax.statements.iter().filter(|it| it.is_simple());
    let openings = syntax
        .statements
        .iter()
        .filter(|it| opens_file(syntax.head(it)) && syntax.first_word(it) != "#")
        .collect_vec();
    let mut slips = Vec::new();
    if let Some(first) = openings.first() {
        // Each way is tried on all the statements at once, since a program's input and output go together.
        for way in [dropped, read_from_standard_input, named_as_standard_input] {
            let change = |it: &&Statement| {
                if redirects(syntax.head(it)) { dropped(syntax, it) } else { way(syntax, it) }
            };
            let changes = openings.iter().filter_map(change).collect_vec();
            slips.push(Slip::new(OpenedFile, Common, first.tokens.start, changes));
        }
    }
    slips.extend(syntax.statements.iter().filter_map(|it| single_test(syntax, it)));
    for statement in simple {
        slips.extend(counted_from_zero(syntax, statement));
        slips.extend(addresses(syntax, statement));
    }
    slips
}

fn dropped(syntax: &Syntax, statement: &Statement) -> Option<Change> {
    let hides_cin = has(syntax.head(statement), &["ifstream cin"]);
    let is_needed = !statement.is_simple() || syntax.is_declaration(statement) && !hides_cin;
    (!is_needed).then(|| removal(syntax, statement))
}

fn read_from_standard_input(syntax: &Syntax, statement: &Statement) -> Option<Change> {
    if let Some(at) = statement
        .tokens
        .clone()
        .find(|&at| syntax.word(at) == "ifstream" && syntax.word(at + 2) == "(")
    {
        let alias = format!("istream& {} = std::cin", syntax.after(at));
        return Some(Change::new(syntax.span(&(at..syntax.partner(at + 2) + 1)), alias));
    }
    let mut calls = statement.tokens.clone().cartesian_product(STANDARD_INPUT);
    calls.find_map(|(at, (call, standard))| {
        let bracket = syntax.code.len() - strip(&syntax.code[at..], call)?.len() - 1;
        Some(Change::new(syntax.span(&(at..syntax.partner(bracket) + 1)), standard))
    })
}

/// Judges run on Linux, where this is a name of standard input.
fn named_as_standard_input(syntax: &Syntax, statement: &Statement) -> Option<Change> {
    let name = syntax.head(statement).iter().find(|token| token.kind == Kind::String)?;
    Some(Change::new(name.span(), "\"/dev/stdin\""))
}

/// The variables that a statement reads from the input.
fn targets(syntax: &Syntax, statement: &Statement) -> Vec<usize> {
    let tokens = statement.tokens.clone();
    let mut targets = if syntax.family == Family::C {
        let reads = has(syntax.tokens_of(statement), &["cin >>", "scanf ("]);
        tokens.filter(|&at| reads && is_among(syntax.before(at), ">> &")).collect_vec()
    } else {
        let equals = tokens.clone().find(|&at| syntax.word(at) == "=").unwrap_or(tokens.end);
        let reads = reads_input(syntax, equals..tokens.end);
        (tokens.start..equals)
            .filter(|&at| reads && is_among(syntax.after(at), ", ] ) ="))
            .collect()
    };
    targets.retain(|&at| syntax.is_plain_variable(at));
    targets
}

fn reads_input(syntax: &Syntax, tokens: Range<usize>) -> bool {
    has_name_starting(&syntax.code[tokens], &["input", "read", "next"])
}

/// A number that is read by itself, or straight into a loop's range, is 1 instead.
fn single_test(syntax: &Syntax, statement: &Statement) -> Option<Slip> {
    let Range { start, end } = statement.tokens;
    let end = end - usize::from(syntax.before(end) == ";");
    let (replaced, new) = if syntax.is_loop(statement) {
        let range = syntax.outermost(start..end).find(|&at| syntax.before(at) == "range")?;
        let count = range + 1..syntax.partner(range);
        (!count.is_empty() && reads_input(syntax, count.clone()))
            .then(|| (count, "1".to_owned()))?
    } else {
        let target = targets(syntax, statement)
            .into_iter()
            .exactly_one()
            .ok()
            .filter(|_| statement.is_simple())?;
        (
            if syntax.family == Family::C { start } else { target }..end,
            format!("{} = 1", syntax.word(target)),
        )
    };
    Some(Slip::new(CountOfTests, Rare, start, [Change::new(syntax.span(&replaced), new)]))
}

/// A number that the input counts from 1 is counted from 0 as soon as it is read.
fn counted_from_zero(syntax: &Syntax, statement: &Statement) -> Vec<Slip> {
    let slip = |target: usize| {
        let lowering = as_statement(syntax, &format!("{} -= 1", syntax.word(target)));
        Slip::new(Number, Occasional, target, insertion_after(syntax, statement, &lowering))
    };
    targets(syntax, statement).into_iter().map(slip).collect()
}

/// `scanf` is given the address of each variable.
fn addresses(syntax: &Syntax, statement: &Statement) -> Option<Slip> {
    let opener = statement.tokens.clone().find(|&at| syntax.before(at) == "scanf")?;
    let arguments = syntax.outermost(opener + 1..syntax.partner(opener));
    let values = arguments.filter(|&at| syntax.before(at) == "," && syntax.is_plain_variable(at));
    let changes = values.map(|at| Change::insertion(syntax.code[at].span().start, "&"));
    Some(Slip::new(Operator, Common, opener, changes.collect_vec()).like("&".to_owned()))
}

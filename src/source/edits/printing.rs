//! Slips in what a program prints: more than its answers, or no line break between them.

use std::ops::Range;

use itertools::Itertools;

use super::edit::Change;
use super::edit::EditKind::{LineBreak, StrayOutput};
use super::edit::Rarity::Occasional;
use super::layout::{as_statement, insertion_after, removal};
use super::like_places::Slip;
use crate::source::code::has;
use crate::source::lexer::{Family, Kind};
use crate::source::syntax::{Statement, Syntax, is_among};

const PRINTERS: [&str; 16] = [
    "cout <<",
    "printf (",
    "puts (",
    "putchar (",
    "print (",
    "println (",
    "pprint (",
    "print !",
    "println !",
    "write !",
    "writeln !",
    ". write (",
    "console . log (",
    "fmt . Print",
    "fmt . Println",
    "fmt . Printf",
];

/// How a program prints, and how one that does so ends a line. Go's and Rust's have a `fmt.` and a `!`.
const LINE_BREAKS: [(&str, &str); 8] = [
    ("cout <<", r"cout << '\n'"),
    ("System . out .", "System.out.println()"),
    ("fmt .", "fmt.Println()"),
    ("print !", "println!()"),
    ("printf (", r#"printf("\n")"#),
    ("putchar (", r"putchar('\n')"),
    ("process . stdout", "console.log()"),
    ("sys . stdout", "print()"),
];

/// A program with more statements that print than this is not searched for the ones to keep.
const MOST_PRINTS: usize = 24;

pub fn slips(syntax: &Syntax) -> Vec<Slip> {
    let prints = syntax.statements.iter().filter(|it| is_print(syntax, it)).collect_vec();
    let mut slips = line_breaks(syntax, &prints);
    let prints = with_calls_for_functions(syntax, prints);
    if prints.len() <= MOST_PRINTS {
        slips.extend(stray_output(syntax, &prints));
    }
    slips
}

fn is_print(syntax: &Syntax, statement: &Statement) -> bool {
    let tokens = syntax.tokens_of(statement);
    let is_go_s = has(tokens, &["fmt . Fprint", "fmt . Fprintln", "fmt . Fprintf"]);
    statement.is_simple()
        && (has(tokens, &PRINTERS) || is_go_s)
        && !syntax.is_declaration(statement)
        && !is_among(syntax.first_word(statement), "# return")
}

/// Where a function does nothing but print, its calls stand for the statements within it.
fn with_calls_for_functions<'s>(
    syntax: &'s Syntax,
    mut prints: Vec<&'s Statement>,
) -> Vec<&'s Statement> {
    for function in
        syntax.statements.iter().filter(|it| !it.is_simple() && syntax.is_declaration(it))
    {
        let is_within = |it: &Statement| function.tokens.contains(&it.tokens.start);
        let mut steps = syntax.statements.iter().filter(|it| it.is_simple() && is_within(it));
        let name =
            function.tokens.clone().find(|&at| syntax.after(at) == "(").map(|at| syntax.word(at));
        let is_call = |it: &&Statement| {
            it.is_simple() && Some(syntax.first_word(it)) == name && !is_within(it)
        };
        let calls = syntax.statements.iter().filter(is_call).collect_vec();
        if !calls.is_empty() && steps.all(|it| is_print(syntax, it)) {
            prints.retain(|it| !is_within(it) && !is_call(it));
            prints.extend(calls);
        }
    }
    prints.sort_by_key(|it| it.tokens.start);
    prints
}

/// Every prompt goes, and all but some of the statements that print. Those may lose their labels.
fn stray_output(syntax: &Syntax, prints: &[&Statement]) -> Vec<Slip> {
    let all = || 0..prints.len();
    let one_or_two =
        all().rev().flat_map(|last| [vec![last], (last.saturating_sub(1)..=last).collect()]);
    let all_but_one = all().map(|dropped| all().filter(|&it| it != dropped).collect());
    let choices = [all().collect()].into_iter().chain(all_but_one).chain(one_or_two);
    let mut slips = Vec::new();
    for kept in choices.unique().filter(|kept: &Vec<_>| !kept.is_empty()) {
        let dropped = all().filter(|it| !kept.contains(it)).map(|it| prints[it]).collect_vec();
        let changes = [prompts(syntax), removals(syntax, &dropped)].concat();
        let labels = kept.iter().flat_map(|&it| label_removal(syntax, prints[it])).collect_vec();
        let at = prints[kept[0]].tokens.start;
        slips.push(Slip::new(StrayOutput, Occasional, at, [changes.clone(), labels].concat()));
        slips.push(Slip::new(StrayOutput, Occasional, at, changes));
    }
    slips
}

/// Python's `input` prints what it is given.
fn prompts(syntax: &Syntax) -> Vec<Change> {
    let is_prompt = |&at: &usize| {
        syntax.is(at, Kind::String) && syntax.before(at) == "(" && syntax.before(at - 1) == "input"
    };
    (0..syntax.code.len())
        .filter(is_prompt)
        .map(|at| Change::new(syntax.code[at].span(), ""))
        .collect()
}

/// Drops statements, and with them each loop or branch that has nothing else in it.
fn removals(syntax: &Syntax, dropped: &[&Statement]) -> Vec<Change> {
    fn goes(syntax: &Syntax, statement: &Statement, dropped: &[&Statement]) -> bool {
        if statement.is_simple() {
            return dropped.iter().any(|it| it.tokens == statement.tokens);
        }
        (syntax.is_loop(statement) || syntax.is_branch(statement))
            && syntax.children(statement).all(|it| goes(syntax, it, dropped))
    }
    let outermost = dropped.iter().map(|&it| {
        syntax.ancestors(it).take_while(|it| goes(syntax, it, dropped)).last().unwrap_or(it)
    });
    outermost.map(|it| removal(syntax, it)).unique().collect()
}

/// Leaves a statement that prints some text and values with only the last value.
fn label_removal(syntax: &Syntax, print: &Statement) -> Vec<Change> {
    let pieces = pieces(syntax, print);
    let is_text = |piece: &Range<usize>| piece.len() == 1 && syntax.is(piece.start, Kind::String);
    let is_value = |piece: &Range<usize>| {
        !is_text(piece)
            && !is_among(syntax.word(piece.end - 1), "endl")
            && syntax.after(piece.start) != "="
    };
    let Some(first) = pieces.first().filter(|piece| is_text(piece)) else {
        return Vec::new();
    };
    let text = syntax.code[first.start];
    let last_value =
        pieces.iter().rfind(|piece| is_value(piece)).map(|piece| syntax.span(piece).start);
    let opening = text.span().start + text.text.find(['"', '\'', '`']).map_or(0, |at| at + 1);
    let last_field =
        text.text.rfind("${").or(text.text.rfind(['%', '{', '$'])).map(|at| text.span().start + at);
    match (last_field, last_value) {
        (Some(field), Some(value)) => {
            vec![
                Change::new(opening..field, ""),
                Change::new(syntax.span(&pieces[1]).start..value, ""),
            ]
        }
        (Some(field), None) => vec![Change::new(opening..field, "")],
        (None, Some(value)) => vec![Change::new(text.span().start..value, "")],
        (None, None) => Vec::new(),
    }
}

/// The texts and the values that a statement prints, in order.
fn pieces(syntax: &Syntax, print: &Statement) -> Vec<Range<usize>> {
    let find = |mark| syntax.outermost(print.tokens.clone()).find(|&at| syntax.word(at) == mark);
    let (all, separators) = match (find("<<"), find("(")) {
        (Some(first), _) => (first + 1..print.tokens.end - 1, "<<"),
        (None, Some(opener)) => (opener + 1..syntax.partner(opener), ", +"),
        (None, None) => return Vec::new(),
    };
    let ends = syntax.outermost(all.clone()).filter(|&at| is_among(syntax.word(at), separators));
    let ends = [all.start - 1].into_iter().chain(ends).chain([all.end]);
    ends.tuple_windows()
        .map(|(before, end)| before + 1..end)
        .filter(|piece| !piece.is_empty())
        .collect()
}

/// A line is ended by a statement that prints, or after each round of a loop that is in no other.
fn line_breaks(syntax: &Syntax, prints: &[&Statement]) -> Vec<Slip> {
    let slip = |at: &Statement, changes| Slip::new(LineBreak, Occasional, at.tokens.start, changes);
    let mut slips =
        prints.iter().map(|it| slip(it, Vec::from_iter(own_line_break(syntax, it)))).collect_vec();
    let way = LINE_BREAKS
        .iter()
        .find(|(phrase, _)| prints.iter().any(|it| has(syntax.tokens_of(it), &[phrase])));
    let builder = (0..syntax.code.len())
        .rfind(|&at| syntax.after(at) == "." && syntax.word(at + 2) == "append");
    let call = match (way, builder, syntax.family) {
        (_, _, Family::Python) => "print()".to_owned(),
        (_, Some(at), Family::Java | Family::Kotlin) => {
            format!(r"{}.append('\n')", syntax.word(at))
        }
        (_, _, Family::Kotlin) => "println()".to_owned(),
        (Some((_, call)), ..)
            if call.starts_with("cout") && has(&syntax.code, &["std :: cout"]) =>
        {
            format!("std::{call}")
        }
        (Some((_, call)), ..) => (*call).to_owned(),
        (None, ..) => return slips,
    };
    for around in &syntax.statements {
        if syntax.is_loop(around)
            && !syntax.ancestors(around).any(|it| syntax.is_loop(it))
            && let Some(last) = syntax.children(around).next_back()
        {
            slips.push(slip(around, insertion_after(syntax, last, &as_statement(syntax, &call))));
        }
    }
    slips
}

/// Makes a statement that prints also end its line.
fn own_line_break(syntax: &Syntax, print: &Statement) -> Option<Change> {
    print.tokens.clone().find_map(|at| {
        let end = syntax.code[at].span().end;
        match syntax.word(at) {
            "end" if syntax.before(at) == "," && syntax.after(at) == "=" => Some(Change::new(
                syntax.code[at - 1].span().start..syntax.code.get(at + 2)?.span().end,
                "",
            )),
            "print" | "Print" | "Fprint" if syntax.family != Family::Python => {
                Some(Change::insertion(end, "ln"))
            }
            "cout" => {
                Some(Change::insertion(syntax.code[print.tokens.end - 1].span().start, r" << '\n'"))
            }
            format
                if syntax.is(at, Kind::String) && format.contains('%') && format.ends_with('"') =>
            {
                (!format.ends_with("\\n\"")).then(|| Change::insertion(end - 1, r"\n"))
            }
            _ => None,
        }
    })
}

//! Slips of a whole statement: it is one too many, on the wrong side of a loop, or missing where a loop begins
//! or a function ends.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::edit::Rarity::{self, Common, Occasional, Rare};
use super::edit::{Change, EditKind};
use super::layout::{as_statement, insertion_after, insertion_before, moving, removal, unindented};
use super::like_places::Slip;
use crate::source::lexer::{Family, Kind};
use crate::source::syntax::{Statement, Syntax, is_among};

/// How many statements before a loop may belong within it.
const MOST_BEFORE_LOOP: usize = 4;

/// How many loops a statement may be moved out of.
const MOST_LOOPS: usize = 3;

pub fn slips(syntax: &Syntax) -> Vec<Slip> {
    let mut slips = Vec::new();
    for statement in &syntax.statements {
        if syntax.is_loop(statement) {
            slips.extend(moved_in(syntax, statement));
            slips.extend(emptied_first(syntax, statement));
            let is_idle =
                syntax.children(statement).all(|it| is_among(syntax.first_word(it), "; pass"));
            slips.push(slip(
                statement,
                if is_idle { Common } else { Rare },
                vec![removal(syntax, statement)],
            ));
        } else if is_step(syntax, statement) {
            slips.extend(dropped(syntax, statement));
            slips.extend(moved_out(syntax, statement));
            slips.extend(exchanged_with_previous(syntax, statement));
        } else {
            slips.extend(unused_import(syntax, statement));
            slips.extend(missing_return(syntax, statement));
        }
    }
    slips.extend((0..syntax.code.len()).filter_map(|at| initialized(syntax, at)));
    slips.extend((0..syntax.code.len()).filter_map(|at| rows_made_apart(syntax, at)));
    slips
}

fn slip(statement: &Statement, rarity: Rarity, changes: Vec<Change>) -> Slip {
    Slip::new(EditKind::Statement, rarity, statement.tokens.start, changes)
}

/// Whether it is something that a program does, and no definition, import or label.
fn is_step(syntax: &Syntax, statement: &Statement) -> bool {
    let is_script = matches!(syntax.family, Family::Python | Family::JavaScript);
    let first = syntax.first_word(statement);
    (is_script || syntax.parent(statement).is_some())
        && (statement.is_simple() || first == "if")
        && !is_among(
            first,
            "# ; } case default import from global nonlocal pass using public private static",
        )
        && !syntax.is(statement.tokens.start, Kind::String)
}

fn dropped(syntax: &Syntax, statement: &Statement) -> Option<Slip> {
    let first = syntax.first_word(statement);
    let returns_value = first == "return" && statement.tokens.len() > 2;
    if syntax.is_declaration(statement) || returns_value {
        return None;
    }
    let dropped = slip(statement, Occasional, vec![removal(syntax, statement)]);
    let is_call = syntax.after(statement.tokens.start) == "(" && statement.is_simple();
    Some(if is_call { dropped.like(format!("{first}()")) } else { dropped })
}

/// Editors add such lines to Python by themselves, for any word that a package has.
fn unused_import(syntax: &Syntax, statement: &Statement) -> Option<Slip> {
    let is_import =
        syntax.family == Family::Python && is_among(syntax.first_word(statement), "import from");
    let Range { start, end } = statement.tokens;
    let mut names = (start..end).filter(|&at| is_among(syntax.before(at), "import , as ("));
    let is_used = |at| syntax.code[end..].iter().any(|later| later.text == syntax.word(at));
    (is_import && !names.any(|at| syntax.is_identifier(at) && is_used(at))).then(|| {
        Slip::new(EditKind::Import, Rare, start, [removal(syntax, statement)]).like("import".into())
    })
}

/// A function of C or C++ that is to give a number can reach its end.
fn missing_return(syntax: &Syntax, function: &Statement) -> Option<Slip> {
    let last = syntax.children(function).next_back()?;
    let lacks_it = syntax.family == Family::C
        && is_among(syntax.first_word(function), "int long bool char ll")
        && syntax.after(function.tokens.start) != "main"
        && syntax.first_word(last) != "return";
    lacks_it.then(|| slip(function, Common, insertion_after(syntax, last, "return 0;")))
}

/// The statement goes before or after a loop that it is in, or is done there as well.
fn moved_out(syntax: &Syntax, statement: &Statement) -> Vec<Slip> {
    let text = unindented(syntax, statement);
    let moved = |rarity, insertion| slip(statement, rarity, moving(syntax, statement, insertion));
    let is_declaration = syntax.is_declaration(statement);
    let is_start = sets_a_variable(syntax, statement);
    let mut slips = Vec::new();
    if is_among(syntax.first_word(statement), "break continue") {
        return slips;
    }
    for around in syntax.ancestors(statement).take_while(|it| syntax.is_loop(it)).take(MOST_LOOPS) {
        if needs_name_of(syntax, statement, around) {
            break;
        }
        if syntax.children(around).exactly_one().is_ok_and(|it| it.tokens == statement.tokens) {
            // The loop would be left with nothing to do.
            let unwrapped =
                Change::new(syntax.span(&around.tokens), syntax.text_of(&statement.tokens));
            slips.extend(statement.is_simple().then(|| slip(statement, Rare, vec![unwrapped])));
            break;
        }
        let before = insertion_before(syntax, around, &text);
        let after = insertion_after(syntax, around, &text);
        slips.push(moved(if is_start { Common } else { Rare }, before.clone()));
        if !is_declaration {
            let is_last = syntax
                .children(around)
                .next_back()
                .is_some_and(|it| it.tokens.end == statement.tokens.end);
            slips.push(moved(if is_last { Occasional } else { Rare }, after.clone()));
        }
        if !is_start && !is_declaration && statement.is_simple() {
            slips.extend([slip(statement, Occasional, before), slip(statement, Rare, after)]);
        }
    }
    slips
}

/// Whether it gives one variable a value, or wipes one, as is done before a loop or at the start of each round.
fn sets_a_variable(syntax: &Syntax, statement: &Statement) -> bool {
    let mut words = syntax.outermost(statement.tokens.clone()).map(|at| syntax.word(at));
    let sets =
        words.find(|word| is_among(word, "[ = clear memset fill")).is_some_and(|word| word != "[");
    statement.is_simple() && (sets || syntax.is_declaration(statement))
}

/// Whether `statement` uses a name that `around` declares before it.
fn needs_name_of(syntax: &Syntax, statement: &Statement, around: &Statement) -> bool {
    let declared =
        (around.tokens.start..statement.tokens.start).filter(|&at| syntax.is_declared_at(at));
    let mut declared: HashSet<_> = declared.map(|at| syntax.word(at)).collect();
    for own in statement.tokens.clone().filter(|&at| syntax.is_declared_at(at)) {
        declared.remove(syntax.word(own));
    }
    syntax.tokens_of(statement).iter().any(|token| declared.contains(token.text))
}

/// A statement from before a loop goes to the start of each round, or the one after the loop to the end of each.
fn moved_in(syntax: &Syntax, around: &Statement) -> Vec<Slip> {
    let (Some(first), Some(last)) =
        (syntax.children(around).next(), syntax.children(around).next_back())
    else {
        return Vec::new();
    };
    let moved = |it, rarity, insertion| slip(it, rarity, moving(syntax, it, insertion));
    let is_only_used_within = |it: &Statement| {
        let name =
            it.tokens.clone().find(|&at| syntax.is_declared_at(at)).unwrap_or(it.tokens.start);
        let has_name =
            |tokens: Range<usize>| tokens.map(|at| syntax.word(at)).contains(syntax.word(name));
        has_name(first.tokens.start..last.tokens.end)
            && !has_name(around.tokens.start..first.tokens.start)
    };
    let earlier = std::iter::successors(syntax.previous(around), |it| syntax.previous(it))
        .take(MOST_BEFORE_LOOP);
    let starts = earlier
        .filter(|it| is_step(syntax, it) && sets_a_variable(syntax, it) && is_only_used_within(it));
    let mut slips = starts
        .map(|it| moved(it, Occasional, insertion_before(syntax, first, &unindented(syntax, it))))
        .collect_vec();

    let next = syntax.statements.iter().find(|it| it.tokens.start == around.tokens.end);
    if let Some(next) = next.filter(|it| is_step(syntax, it) && !syntax.is_declaration(it)) {
        slips.push(moved(next, Rare, insertion_after(syntax, last, &unindented(syntax, next))));
    }
    slips
}

/// Each round of an outermost loop begins by emptying a list that is made before the loop.
fn emptied_first(syntax: &Syntax, around: &Statement) -> Vec<Slip> {
    let is_outermost = !syntax.ancestors(around).any(|it| syntax.is_loop(it));
    let Some(first) = syntax.children(around).next().filter(|_| is_outermost) else {
        return Vec::new();
    };
    let grows = |&at: &usize| {
        syntax.after(at) == "."
            && is_among(syntax.word(at + 2), "push_back emplace_back push add append extend")
    };
    let is_older =
        |list: &&str| syntax.code[..around.tokens.start].iter().any(|token| token.text == *list);
    let lists =
        (0..syntax.code.len()).filter(grows).map(|at| syntax.word(at)).unique().filter(is_older);
    let emptied = lists.filter(|list| *list != "]").map(|list| {
        let how = if syntax.family == Family::JavaScript { "length = 0" } else { "clear()" };
        slip(
            around,
            Occasional,
            insertion_before(syntax, first, &as_statement(syntax, &format!("{list}.{how}"))),
        )
    });
    emptied.collect()
}

fn exchanged_with_previous(syntax: &Syntax, statement: &Statement) -> Option<Slip> {
    let previous = syntax.previous(statement)?;
    let can_move =
        |it: &Statement| it.is_simple() && is_step(syntax, it) && !syntax.is_declaration(it);
    let names = |it: &Statement| {
        it.tokens.clone().filter(|&at| syntax.is_identifier(at)).map(|at| syntax.word(at))
    };
    let share_a_name = names(previous).any(|name| names(statement).contains(name));
    (can_move(previous) && can_move(statement) && share_a_name).then(|| {
        let after = insertion_after(syntax, statement, &unindented(syntax, previous));
        slip(statement, Rare, moving(syntax, previous, after))
    })
}

/// A local variable of C or C++ that has no value is given zeros.
fn initialized(syntax: &Syntax, name: usize) -> Option<Slip> {
    let owner = syntax.owner(name);
    let is_local_number = syntax.family == Family::C
        && syntax
            .parent(owner)
            .is_some_and(|it| !is_among(syntax.first_word(it), "struct class typedef"))
        && is_among(syntax.first_word(owner), "int long bool char short unsigned ll");
    if !is_local_number || !owner.is_simple() || !syntax.is_declared_at(name) {
        return None;
    }
    let end = syntax.outermost(name + 1..owner.tokens.end).find(|&at| syntax.word(at) != "[")?;
    let is_array = end > name + 1;
    // A variable that is first named again where it is set or read in needs no value before.
    let next_use =
        (owner.tokens.end..syntax.code.len()).find(|&at| syntax.word(at) == syntax.word(name))?;
    let is_set_first = syntax.after(next_use) == "=" || is_among(syntax.before(next_use), "& >>");
    (is_among(syntax.word(end), ", ;") && !is_set_first).then(|| {
        let zeros = Change::insertion(
            syntax.code[end - 1].span().end,
            if is_array { " = {0}" } else { " = 0" },
        );
        Slip::new(EditKind::Initial, Common, next_use, [zeros])
    })
}

/// Python's `[row] * n` has one row `n` times over.
fn rows_made_apart(syntax: &Syntax, opener: usize) -> Option<Slip> {
    let closer = syntax.partner(opener);
    let is_list_of_lists = syntax.word(opener) == "[" && syntax.after(opener) == "[";
    if syntax.family != Family::Python
        || !is_list_of_lists
        || syntax.after(closer) != "*"
        || closer + 2 >= syntax.code.len()
    {
        return None;
    }
    let count = closer + 2..syntax.partner(closer + 2).max(closer + 2) + 1;
    let rows = format!(" for _ in range({})]", syntax.text_of(&count));
    let change = Change::new(syntax.span(&(closer..count.end)), rows);
    Some(Slip::new(EditKind::Statement, Common, opener, [change]))
}

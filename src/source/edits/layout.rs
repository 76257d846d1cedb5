//! Drops and inserts whole statements, so that the result is laid out as its author would have it.

use super::edit::Change;
use crate::source::lexer::Family;
use crate::source::syntax::{Statement, Syntax};

/// Takes a statement out, with its lines if it has them to itself.
pub fn removal(syntax: &Syntax, statement: &Statement) -> Change {
    let span = syntax.span(&statement.tokens);
    let is_only_child = syntax.parent(statement).is_some_and(|it| syntax.children(it).count() == 1);
    match (indentation(syntax, statement), end_of_last_line(syntax, statement)) {
        _ if syntax.family == Family::Python && is_only_child => Change::new(span, "pass"),
        _ if syntax.family != Family::Python && statement.is_bare => Change::new(span, "{}"),
        (Some(indentation), Some(end)) => {
            Change::new(span.start - indentation.len()..syntax.text.len().min(end + 1), "")
        }
        (Some(_), None) => {
            Change::new(span.start..syntax.code[statement.tokens.end].span().start, "")
        }
        (None, _) => Change::new(syntax.text[..span.start].trim_end().len()..span.end, ""),
    }
}

/// Puts the statement `new` before `anchor`.
pub fn insertion_before(syntax: &Syntax, anchor: &Statement, new: &str) -> Vec<Change> {
    let span = syntax.span(&anchor.tokens);
    match indentation(syntax, anchor) {
        _ if needs_braces(syntax, anchor) => {
            let opening = format!("{{ {} ", terminated(new));
            vec![Change::insertion(span.start, opening), Change::insertion(span.end, " }")]
        }
        Some(own) => vec![Change::insertion(span.start - own.len(), indented(new, own) + "\n")],
        None => vec![Change::insertion(span.start, terminated(new) + " ")],
    }
}

/// Puts the statement `new` after `anchor`.
pub fn insertion_after(syntax: &Syntax, anchor: &Statement, new: &str) -> Vec<Change> {
    let span = syntax.span(&anchor.tokens);
    let gap = if syntax.text[span.clone()].ends_with([';', '}']) { " " } else { "; " };
    match (indentation(syntax, anchor), end_of_last_line(syntax, anchor)) {
        _ if needs_braces(syntax, anchor) => {
            let closing = format!("{gap}{new} }}");
            vec![Change::insertion(span.start, "{ "), Change::insertion(span.end, closing)]
        }
        (Some(own), Some(end)) => vec![Change::insertion(end, format!("\n{}", indented(new, own)))],
        _ => vec![Change::insertion(span.end, format!("{gap}{new}"))],
    }
}

/// Takes a statement out, and makes the `insertion` that puts it elsewhere. A comment that ends its line goes
/// with it, if it gets a line of its own there.
pub fn moving(syntax: &Syntax, statement: &Statement, mut insertion: Vec<Change>) -> Vec<Change> {
    let removal = removal(syntax, statement);
    let comment = syntax.text.get(syntax.span(&statement.tokens).end..removal.span.end);
    let comment = comment.unwrap_or_default().trim_end();
    if let [Change { text, .. }] = &mut insertion[..]
        && (text.starts_with('\n') || text.ends_with('\n'))
    {
        text.insert_str(text.trim_end().len(), comment);
    }
    match &insertion[..] {
        // The last line of a loop that goes after the loop only loses some of its indentation.
        [Change { span, text }]
            if span.start > removal.span.start && span.start < removal.span.end =>
        {
            vec![Change::new(removal.span.start..span.start, text.trim_start_matches('\n'))]
        }
        _ => [vec![removal], insertion].concat(),
    }
}

/// A statement's text, as it would be with no indentation.
pub fn unindented(syntax: &Syntax, statement: &Statement) -> String {
    let own = indentation(syntax, statement).unwrap_or_default();
    syntax.text_of(&statement.tokens).replace(&format!("\n{own}"), "\n")
}

/// A call or an assignment as a statement of this language.
pub fn as_statement(syntax: &Syntax, expression: &str) -> String {
    match syntax.family {
        Family::Python | Family::Go | Family::Kotlin => expression.to_owned(),
        _ => terminated(expression),
    }
}

fn needs_braces(syntax: &Syntax, anchor: &Statement) -> bool {
    anchor.is_bare && syntax.family != Family::Python
}

fn terminated(statement: &str) -> String {
    let end = if statement.ends_with([';', '}']) { "" } else { ";" };
    format!("{statement}{end}")
}

fn indented(text: &str, indentation: &str) -> String {
    format!("{indentation}{}", text.replace('\n', &format!("\n{indentation}")))
}

/// The white space before a statement, if nothing else comes before it on its line.
fn indentation<'a>(syntax: &Syntax<'a>, statement: &Statement) -> Option<&'a str> {
    let first = syntax.code[statement.tokens.start];
    let start = first.span().start;
    Some(&syntax.text[start + 1 - first.column as usize..start]).filter(|it| it.trim().is_empty())
}

/// Where a statement's last line ends, if no more code follows on it.
fn end_of_last_line(syntax: &Syntax, statement: &Statement) -> Option<usize> {
    let end = syntax.span(&statement.tokens).end;
    let end_of_line = syntax.text[end..].find('\n').map_or(syntax.text.len(), |at| end + at);
    let next = syntax.code.get(statement.tokens.end);
    next.is_none_or(|next| next.span().start > end_of_line).then_some(end_of_line)
}

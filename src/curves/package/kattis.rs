//! The "legacy" version of the Kattis problem package format, which most hosts read.

use itertools::Itertools;

use super::contents::{Contents, MEMORY_MIB, SECONDS, Statement, file};
use crate::curves::input::File;
use crate::curves::materials::Materials;

pub fn files(contents: &Contents, statements: &[Statement]) -> Vec<File> {
    let (Materials { source, uuid, .. }, title) = (&contents.materials, &statements[0].title);
    // Without the flag, the default validator would accept `fx` for `FX`.
    let settings = format!(
        "name: {title}\nuuid: {uuid}\nsource: {source}\n\
         validator_flags: case_sensitive\nlimits:\n  memory: {MEMORY_MIB}\n"
    );
    let mut files = vec![
        file("problem.yaml", &settings),
        // This version of the format has no time limit: Kattis works one out from the submissions.
        file("domjudge-problem.ini", &format!("timelimit = {SECONDS}\n")),
    ];
    // DOMjudge reads no LaTeX, and takes one statement.
    files.extend(statements.last().map(|statement| file("problem.html", &statement.html)));
    files.extend(statements.iter().map(|Statement { locale, title, text, .. }| {
        let body = text.lines().map(tex).join("\n");
        (
            format!("problem_statement/problem.{locale}.tex"),
            format!("\\problemname{{{title}}}\n\n{body}\n"),
        )
    }));
    files
}

/// One line of a statement, in LaTeX.
fn tex(line: &str) -> String {
    if let Some(heading) = line.strip_prefix("## ") {
        return format!("\\section*{{{heading}}}");
    }
    let part = |(index, text): (usize, &str)| match index % 2 {
        0 => text.to_owned(),
        _ => format!("\\texttt{{{text}}}"),
    };
    line.split('`').enumerate().map(part).collect()
}

//! Tells which problem a source is for, from its text, its name and its folders.

use std::path::Path;

use itertools::Itertools;

use crate::curves::{ALL, BuiltIn};
use crate::runner::Source;

/// What reads one number, in the languages that read them one at a time.
const READS_ONE: [&str; 5] = ["nextInt(", "nextLong(", "nextToken(", ".next()", "nextDouble("];
/// What shows that a line unpacks a line of input into the variables on its left.
const UNPACKS: [&str; 4] = ["split", "input", "map(", "readline"];

/// The problem that most clues point to or, between equals, the first clue.
pub fn problem(source: &Source, path: &Path) -> Option<&'static dyn BuiltIn> {
    let mut parts = path.iter().rev().map(|part| named_in(&part.to_string_lossy()));
    let in_name = parts.next().flatten();
    let clues = [
        by_record_width(source),
        named_in(&source.files.iter().map(|file| &file.text).join("\n")),
        in_name,
        parts.flatten().next(),
    ];
    commonest(clues.into_iter().flatten()).or(clues.into_iter().flatten().next())
}

/// The problem that comes up more often than any other.
pub fn commonest(
    problems: impl Iterator<Item = &'static dyn BuiltIn>,
) -> Option<&'static dyn BuiltIn> {
    let counts = problems.counts_by(|problem| problem.facts().name);
    let most = ALL.into_iter().max_set_by_key(|problem| counts.get(problem.facts().name));
    most.into_iter().exactly_one().ok()
}

/// The only problem that `text` names. Both are about a dragon, so `DRAGON` counts only in capitals,
/// as a word, and where nothing else does.
fn named_in(text: &str) -> Option<&'static dyn BuiltIn> {
    let lowercase = text.to_lowercase();
    let has_clue =
        |problem: &&dyn BuiltIn| problem.facts().clues.iter().any(|clue| lowercase.contains(clue));
    let has_alias = |problem: &&dyn BuiltIn| {
        text.split(|c: char| !c.is_alphanumeric()).contains(&problem.facts().alias)
    };
    let by_clue = ALL.into_iter().filter(has_clue).exactly_one().ok();
    by_clue.or_else(|| ALL.into_iter().filter(has_alias).exactly_one().ok())
}

/// The only problem whose records have as many numbers as the source somewhere reads together.
fn by_record_width(source: &Source) -> Option<&'static dyn BuiltIn> {
    let code = source.files.iter().map(|file| source.code_of(file)).collect_vec();
    let lines = code
        .iter()
        .zip(&source.files)
        .flat_map(|(code, file)| code.lines().zip(file.text.lines()))
        .filter(|(code, _)| !code.trim().is_empty())
        .collect_vec();
    let reads = lines
        .iter()
        .map(|(code, _)| READS_ONE.iter().map(|call| code.matches(call).count()).sum::<usize>());
    let one_by_one =
        reads.chunk_by(|&count| count > 0).into_iter().map(|(_, run)| run.sum()).collect_vec();
    let together = lines.iter().flat_map(|(code, line)| numbers_read_at_once(code, line));
    let widths = one_by_one.into_iter().chain(together).collect_vec();
    let fits = |problem: &&dyn BuiltIn| widths.contains(&problem.facts().layout.columns.len());
    ALL.into_iter().filter(fits).exactly_one().ok()
}

/// How many numbers each statement on a line reads. `code` is the line without comments and strings.
fn numbers_read_at_once(code: &str, line: &str) -> Vec<usize> {
    if code.contains("scanf") {
        let formats = line.split("scanf").skip(1).filter_map(|call| call.split('"').nth(1));
        formats.map(|format| format.matches('%').count()).collect()
    } else if code.contains("cin") {
        code.split(';').map(|statement| statement.matches(">>").count()).collect()
    } else {
        let unpacking =
            code.split_once('=').filter(|(_, right)| UNPACKS.iter().any(|it| right.contains(it)));
        Vec::from_iter(unpacking.map(|(left, _)| left.split(',').count()))
    }
}

#[test]
fn a_text_a_name_or_a_folder_points_to_its_problem() {
    for (path, text, index) in [
        ("/a.c", r#"scanf("%d", &n); scanf("%d %d %d %d", &x, &y, &d, &g);"#, Some(1)),
        ("/a.cc", "cin >> c; while (c--) { cin >> n >> p >> l; }", Some(0)),
        ("/a.py", "n, p, l = map(int, input().split())", Some(0)),
        ("/a.js", "const [x, y, d, g] = lines[i].split(' ');", Some(1)),
        (
            "/a.java",
            "n = in.nextInt();\nfor (;;) {\nx = in.nextInt();\ny = in.nextInt();\n\nd = in.nextInt(); g = in.nextInt();",
            Some(1),
        ),
        ("/a.py", "RULE = 'X+YF'", Some(0)),
        ("/DRAGON/boj15685.py", "", Some(1)),
        ("/15685/week 1/DRAGON.py", "", Some(0)),
        ("/15685/week 1/a.py", "", Some(1)),
        ("/DRAGON.py", "# 15685\nx, y, d, g = map(int, input().split())", Some(1)),
        ("/dragon/dragon_curve.py", "# n, p, l = input().split()", None),
    ] {
        let language = crate::runner::Languages::built_in().of(path.as_ref())[0];
        let source = Source::new(path, language, text.as_bytes());
        assert_eq!(
            problem(&source, path.as_ref()),
            index.map(|index| ALL[index]),
            "{path}: {text}"
        );
    }
}

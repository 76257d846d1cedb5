//! Tells which problem a source is for, from its text, its name and its folders.

use std::path::Path;

use itertools::Itertools;

use crate::curves::{ALL, BuiltIn};
use crate::source::Source;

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
    let widths = source.record_widths();
    let fits = |problem: &&dyn BuiltIn| widths.contains(&problem.facts().layout.columns.len());
    ALL.into_iter().filter(fits).exactly_one().ok()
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
        let language = crate::source::Languages::built_in().of(path.as_ref())[0];
        let source = Source::new(path, language, text.as_bytes());
        assert_eq!(
            problem(&source, path.as_ref()),
            index.map(|index| ALL[index]),
            "{path}: {text}"
        );
    }
}

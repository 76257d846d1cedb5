//! A problem for DMOJ. Its judge reads `init.yml`; the statement and the limits go into its site.

use super::contents::{Contents, MEMORY_MIB, SECONDS, Statement, file};
use crate::curves::input::File;

pub fn files(contents: &Contents, statements: &[Statement]) -> Vec<File> {
    // DMOJ's Markdown has mathematics between tildes.
    let page = |Statement { text, examples, .. }: &Statement| text.replace('$', "~") + examples;
    let (english, others) = (&statements[0], statements[1..].iter());
    let mut files = vec![
        file("init.yml", &settings(contents, &english.title)),
        file("statement.md", &page(english)),
    ];
    files.extend(others.map(|other| (format!("statement.{}.md", other.locale), page(other))));
    files
}

fn settings(contents: &Contents, title: &str) -> String {
    let mut text = format!(
        "# {title}. On the site, set the limits to {SECONDS} s and {} KB.\n\
         checker: standard\ntest_cases:\n",
        MEMORY_MIB * 1024
    );
    // The samples are worth nothing, since the statement gives their answers away. They come last,
    // because DMOJ skips every case after a failed one that is worth nothing.
    for (inputs, points) in [(&contents.tests, 1), (&contents.samples, 0)] {
        for (path, _) in inputs {
            text += &format!("- {{in: {path}.in, out: {path}.ans, points: {points}}}\n");
        }
    }
    text
}

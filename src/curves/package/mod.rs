//! Packages: a problem as the files that another judge reads, with no need of `dragon`.

use itertools::Itertools;

use super::input::{File, Input};
use super::materials::{Materials, Slip};
use super::variant::Variant;

// Baekjoon's limits for 15685. Algospot's are not known, so DRAGON gets the same.
const SECONDS: u32 = 1;
const MEMORY_MIB: u32 = 512;

/// Whose layout a package has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The Kattis problem package format, which DOMjudge reads too
    Kattis,
    /// DMOJ's init.yml, with its standard checker
    Dmoj,
}

/// A problem in words.
pub struct Statement {
    /// The code of its language.
    pub locale: &'static str,
    pub title: String,
    /// Paragraphs, with `## headings`, `` `code` `` and TeX between dollar signs.
    pub text: String,
    /// The examples in Markdown.
    pub examples: String,
    /// The text and the examples as a page.
    pub html: String,
}

/// An input with its path, to which `.in` and `.ans` are added.
type Test = (String, Input);

impl Variant {
    /// Every file of the problem's package. The first statement is English, and the last is for a judge
    /// that takes only one.
    pub fn package(self, format: Format, statements: &[Statement]) -> Vec<File> {
        let materials = self.problem.materials(self.rule);
        let paths = (1..).map(|number| format!("data/sample/{number}"));
        let samples = paths.zip(self.examples()).collect_vec();
        let tests = self.complete_set().into_iter();
        let tests =
            tests.map(|case| (format!("data/secret/{}", case.name), case.input)).collect_vec();

        // Kattis says where the programs and the data go, and DMOJ does not mind.
        let mut files = programs(&materials);
        files.extend(samples.iter().chain(&tests).flat_map(|(path, input)| input.files(path)));
        files.extend(match format {
            Format::Kattis => kattis(&materials, statements),
            Format::Dmoj => dmoj(&samples, &tests, statements),
        });
        files
    }
}

fn programs(Materials { validator, solution, slips, .. }: &Materials) -> Vec<File> {
    let mut files = vec![
        file("input_validators/validate/validate.cpp", validator),
        file("input_validators/validate/strict.h", include_str!("strict.h")),
        file("submissions/accepted/solution.cpp", solution),
    ];
    for Slip { name, right, wrong } in slips {
        let heading = format!("// Wrong on purpose: it has `{wrong}` for `{right}`.\n");
        let text = heading + &solution.replacen(right, wrong, 1);
        files.push((format!("submissions/wrong_answer/{name}.cpp"), text));
    }
    files
}

/// The "legacy" version of the Kattis problem package format, which most hosts read.
fn kattis(Materials { source, uuid, .. }: &Materials, statements: &[Statement]) -> Vec<File> {
    let title = &statements[0].title;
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
    for Statement { locale, title, text, .. } in statements {
        let tex = format!("\\problemname{{{title}}}\n\n{}\n", text.lines().map(tex).join("\n"));
        files.push((format!("problem_statement/problem.{locale}.tex"), tex));
    }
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

/// DMOJ's judge reads `init.yml`. The statement and the limits go into its site.
fn dmoj(samples: &[Test], tests: &[Test], statements: &[Statement]) -> Vec<File> {
    let mut settings = format!(
        "# {}. On the site, set the limits to {SECONDS} s and {} KB.\n\
         checker: standard\ntest_cases:\n",
        statements[0].title,
        MEMORY_MIB * 1024
    );
    // The samples are worth nothing, since the statement gives their answers away. They come last,
    // because DMOJ skips every case after a failed one that is worth nothing.
    for (inputs, points) in [(tests, 1), (samples, 0)] {
        for (path, _) in inputs {
            settings += &format!("- {{in: {path}.in, out: {path}.ans, points: {points}}}\n");
        }
    }
    // DMOJ's Markdown has mathematics between tildes.
    let page = |Statement { text, examples, .. }: &Statement| text.replace('$', "~") + examples;
    let mut files = vec![file("init.yml", &settings), file("statement.md", &page(&statements[0]))];
    files
        .extend(statements[1..].iter().map(|it| (format!("statement.{}.md", it.locale), page(it))));
    files
}

fn file(path: &str, text: &str) -> File {
    (path.to_owned(), text.to_owned())
}

//! Finds where a source opens a file in place of stdin or stdout, and gives that file a usual name.

use super::code::{after, code, has, has_stdin_path, lines, preprocessed};
use super::files::{Diagnostic, Source, SourceFile};
use super::lexer::Token;

/// The usual names of the files that stand for stdin and stdout.
pub const INPUT_FILE: &str = "input.txt";
pub const OUTPUT_FILE: &str = "output.txt";

/// The phrases that open a file by its name, in any of the languages.
const OPENERS: [&str; 16] = [
    "freopen (",
    "fopen (",
    "fopen_s (",
    "freopen_s (",
    "open (",
    "ifstream",
    "fstream",
    "File (",
    "FileInputStream (",
    "FileReader (",
    "Paths . get (",
    "Path . of (",
    "os . Open (",
    "readFileSync (",
    "createReadStream (",
    "fs :: read_to_string (",
];
/// These show that what is opened is standard input.
const OPENS_STDIN: [&str; 5] =
    ["open ( 0", "readFileSync ( 0", "stdin . fileno", "stdin . fd", "FileDescriptor . in"];
/// These show that a file is opened in place of standard output.
const REPLACES_STDOUT: [&str; 2] = [", stdout )", "sys . stdout ="];
/// These show that a statement does nothing but put a file in the place of stdin or stdout.
const REDIRECTS: [&str; 6] =
    ["freopen", "freopen_s", "sys . stdin =", "sys . stdout =", "setIn (", "setOut ("];

/// No more than this many are found in one file. A solution has one or two.
const MOST_OPENINGS: usize = 8;

/// A line that opens a file to read, or in place of standard output.
#[derive(Clone)]
pub struct Opening {
    pub place: Diagnostic,
    /// Without the line, the program uses stdin and stdout.
    pub can_be_removed: bool,
}

impl Source {
    /// Lines that are commented out, or that the preprocessor drops, do not count.
    pub fn openings(&self) -> Vec<Opening> {
        let mut openings = Vec::new();
        for file in &self.files {
            let code = preprocessed(code(&file.text, self.language.family));
            for line in lines(&code).filter(|line| opens_file(line)).take(MOST_OPENINGS) {
                let is_one_line = line.iter().all(|token| token.line == line[0].line);
                let is_one_statement = after(line, &[";"]).count() <= 1;
                openings.push(Opening {
                    place: self.diagnostic("", file, line[0].line as usize),
                    can_be_removed: redirects(line) && is_one_line && is_one_statement,
                });
            }
        }
        openings
    }

    /// The same source with [`INPUT_FILE`] or [`OUTPUT_FILE`] for each string that names a file. Its
    /// own names, such as `C:\Users\input.txt`, may lead where no file can be put.
    pub fn with_usual_file_names(&self) -> Self {
        let renamed = |file: &SourceFile| {
            let code = preprocessed(code(&file.text, self.language.family));
            file.replacing(lines(&code).flat_map(usual_file_names))
        };
        Self { files: self.files.iter().map(renamed).collect(), ..self.clone() }
    }
}

pub fn redirects(statement: &[Token]) -> bool {
    has(statement, &REDIRECTS)
}

pub fn opens_file(line: &[Token]) -> bool {
    let is_for_writing = || {
        let mut arguments = after(line, &[","]).filter_map(|rest| rest.first()?.contents());
        arguments.any(|mode| mode.starts_with('w') && mode.len() <= 3)
    };
    has(line, &OPENERS)
        && (has(line, &REPLACES_STDOUT)
            || !(has(line, &OPENS_STDIN) || has_stdin_path(line) || is_for_writing()))
}

/// Each string of a line that names a file, with the string to put in its place.
fn usual_file_names<'a>(line: &[Token<'a>]) -> impl Iterator<Item = (Token<'a>, String)> {
    let opens_file = opens_file(line);
    let opens_output = opens_file && has(line, &REPLACES_STDOUT);
    line.iter().filter_map(move |token| {
        let name = token.contents()?;
        let is_file_name = [".txt", ".in", ".out"].iter().any(|suffix| name.ends_with(suffix))
            || opens_file && (name.contains(['.', '/']) || name.starts_with("in"));
        // A raw or triple-quoted string has more than one character at each end.
        let is_plain = !name.starts_with(['"', '\'', '(']) && !name.contains('\n');
        if !is_file_name || !is_plain || name.starts_with("/dev/") {
            return None;
        }
        let is_output = opens_output || name.rsplit(['/', '\\']).next()?.contains("out");
        let (opener, rest) = token.text.split_at(token.text.len() - name.len() - 1);
        let usual = if is_output { OUTPUT_FILE } else { INPUT_FILE };
        Some((*token, [opener, usual, &rest[name.len()..]].concat()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Languages;

    #[test]
    fn only_a_live_line_that_opens_a_file_for_input_or_answers_is_found() {
        let reopen = "freopen(\"in.txt\", \"r\", stdin);";
        for (name, text, line) in [
            ("a.c", "int main() {\n  @\n}", Some(2)),
            ("a.c", "// @\n/*\n@\n*/ puts(\"fopen(\");", None),
            ("a.c", "#ifndef ONLINE_JUDGE\n@\n#endif\n@", Some(4)),
            ("a.c", "#ifdef LOCAL\n@\n#else\n@\n#endif", Some(4)),
            ("a.c", "#define LOCAL\n#if defined(LOCAL)\n@\n#endif", Some(3)),
            ("a.c", "freopen(\"out.txt\", \"w\", stdout);", Some(1)),
            ("a.c", "fopen(\"log.txt\", \"w\");", None),
            ("a.cc", "#include <fstream>\r\nstd::ifstream in(\"a\");", Some(2)),
            ("a.py", "# open('a')\nopen(0)\nis_open(3)", None),
            ("a.py", "'''\nopen('a')\n'''\nsys.stdin = open('a')", Some(4)),
            ("a.js", "fs.readFileSync(linux ? '/dev/stdin' : 'a')", None),
            ("a.js", "fs.readFileSync('./input.txt')", Some(1)),
            ("a.java", "System.setIn(new FileInputStream(\"a\"));", Some(1)),
            ("a.py", "sys.stdin = open('a')  # open('/dev/stdin')", Some(1)),
            ("a.c", "#if 0\n#if 1\n#else\n@\n#endif\n#elif X\n@\n#endif", Some(7)),
            ("a.rs", "fn f<'a>() {\nFile::open(\"a\");", Some(2)),
        ] {
            let language = Languages::built_in().of(name.as_ref())[0];
            let source = Source::new(name, language, text.replace('@', reopen).as_bytes());
            let found = source.openings().first().map(|opening| opening.place.line);
            assert_eq!(found, line, "{text}");
        }
    }
}

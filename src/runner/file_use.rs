//! Finds where a source opens a file in place of stdin or stdout, and gives that file a usual name.

use super::diagnostic::Diagnostic;
use super::process::{INPUT_FILE, OUTPUT_FILE};
use super::source::{Source, SourceFile};
use super::syntax::{comments_and_strings, has_word, preprocessed};

/// What opens a file by its name, in any of the languages.
const OPENERS: [&str; 16] = [
    "freopen(",
    "fopen(",
    "fopen_s(",
    "freopen_s(",
    "open(",
    "ifstream",
    "fstream",
    "File(",
    "FileInputStream(",
    "FileReader(",
    "Paths.get(",
    "Path.of(",
    "os.Open(",
    "readFileSync(",
    "createReadStream(",
    "fs::read_to_string(",
];

/// What shows, once spaces are removed, that a line opens standard input or a file to write.
const NOT_AN_INPUT_FILE: [&str; 8] =
    ["/dev/stdin", "open(0", "Sync(0", "stdin.f", "FileDescriptor.in", "#include", ",\"w", ",'w"];

/// What shows, in the same way, that a file is opened in place of standard output.
const REPLACES_STDOUT: [&str; 2] = [",stdout)", "sys.stdout="];

/// What shows that a line does nothing but put a file in the place of stdin or stdout.
const REDIRECTS: [&str; 5] = ["freopen", "sys.stdin=", "sys.stdout=", "setIn(", "setOut("];

/// More than a solution has, which keeps the work on a huge source linear.
const MOST_OPENINGS: usize = 8;

/// A line that opens a file to read, or in place of standard output.
pub struct Opening {
    pub place: Diagnostic,
    /// Without the line, the program uses stdin and stdout.
    pub can_be_removed: bool,
    is_output: bool,
}

impl Source {
    /// Lines that are commented out, or that the preprocessor drops, do not count.
    pub fn openings(&self) -> Vec<Opening> {
        self.files.iter().flat_map(|file| self.openings_in(file)).collect()
    }

    fn openings_in(&self, file: &SourceFile) -> Vec<Opening> {
        let code = self.code_of(file);
        let lines = preprocessed(&code).zip(file.text.lines()).zip(1..);
        let openings = lines.filter_map(|(((code, is_kept), line), number)| {
            let dense = line.replace([' ', '\t'], "");
            let has = |signs: &[&str]| signs.iter().any(|sign| dense.contains(sign));
            let opens = OPENERS.iter().any(|opener| has_word(code, opener))
                && (has(&REPLACES_STDOUT) || !has(&NOT_AN_INPUT_FILE));
            (is_kept && opens).then(|| Opening {
                place: Diagnostic::new("", self, file, number),
                can_be_removed: has(&REDIRECTS) && code.matches(';').count() <= 1,
                is_output: has(&REPLACES_STDOUT),
            })
        });
        openings.take(MOST_OPENINGS).collect()
    }

    /// The same source with [`INPUT_FILE`] or [`OUTPUT_FILE`] for each string that names a file. Its
    /// own names, such as `C:\Users\input.txt`, may lead where no file can be put.
    pub fn with_usual_file_names(&self) -> Self {
        let files = self.files.iter().map(|file| SourceFile {
            path: file.path.clone(),
            text: self.renamed_text(file).into(),
        });
        Self { files: files.collect(), ..self.clone() }
    }

    fn renamed_text(&self, file: &SourceFile) -> String {
        let openings = self.openings_in(file);
        let (mut text, mut copied, mut line, mut counted) = (String::new(), 0, 1, 0);
        for span in comments_and_strings(&file.text, self.language.family) {
            line += file.text[counted..span.start].matches('\n').count();
            counted = span.start;
            let literal = &file.text[span.clone()];
            let name = literal.trim_matches(['"', '\'']);
            let opening = openings.iter().find(|opening| opening.place.line == line);
            let is_file_name = [".txt", ".in", ".out"].iter().any(|suffix| name.ends_with(suffix))
                || opening.is_some() && (name.contains(['.', '/']) || name.starts_with("in"));
            if is_file_name && literal.len() == name.len() + 2 && !name.starts_with("/dev/") {
                let last_part = name.rsplit(['/', '\\']).next().unwrap_or(name);
                let is_output = last_part.contains("out") || opening.is_some_and(|it| it.is_output);
                text += &file.text[copied..=span.start];
                text += if is_output { OUTPUT_FILE } else { INPUT_FILE };
                copied = span.end - 1;
            }
        }
        text + &file.text[copied..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runner::Languages;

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
            ("a.rs", "fn f<'a>() {\nFile::open(\"a\");", Some(2)),
        ] {
            let language = Languages::built_in().of(name.as_ref())[0];
            let source = Source::new(name, language, text.replace('@', reopen).as_bytes());
            let found = source.openings().first().map(|opening| opening.place.line);
            assert_eq!(found, line, "{text}");
        }
    }
}

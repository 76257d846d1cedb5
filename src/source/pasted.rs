//! Code that comes in no source file: from a course site's text box, or from a notebook's cell.

use itertools::Itertools;

use super::code::{code, has, lines};
use super::lexer::{Family, Token, is_in_name};
use super::syntax::is_keyword;

/// A suffix, and the phrases of which a program in its language must have one. The first that fits is taken.
/// `C` stands for C, and for C++ if it does not build as C.
const SIGNS: [(&str, Family, &[&str]); 8] = [
    ("rs", Family::Rust, &["fn main ("]),
    ("go", Family::Go, &["func main ("]),
    ("kt", Family::Kotlin, &["fun main ("]),
    ("java", Family::Java, &["static void main (", "import java .", "System . in"]),
    ("cpp", Family::C, &["namespace std", "std ::"]),
    ("C", Family::C, &["# include <stdio.h>", "int main (", "void main ("]),
    ("js", Family::JavaScript, &["require (", "console . log", "process . stdin"]),
    ("py", Family::Python, &["input (", "raw_input (", "print (", "sys . stdin"]),
];

/// The program in a text, without any greeting before it or sample output after it, and the suffix of its
/// language. Prose has none.
pub fn pasted_program(text: &str) -> Option<(String, &'static str)> {
    let all = text.lines().collect_vec();
    let first = all.iter().position(|line| may_be_code(line))?;
    let last = all.iter().rposition(|line| may_be_code(line))?;
    let program = all[first..=last].join("\n") + "\n";
    let has_sign = |(_, family, phrases): &&(&str, Family, &[&str])| {
        let code = code(&program, *family);
        // A sentence may mention `print()`, but Python has no two names in a row.
        let is_name = |token: &Token| token.name().is_some_and(|name| !is_keyword(name));
        let is_sentence = |line: &[Token]| line.windows(2).any(|pair| pair.iter().all(is_name));
        match family {
            Family::Python => lines(&code).any(|line| has(line, phrases) && !is_sentence(line)),
            _ => has(&code, phrases),
        }
    };
    let suffix = SIGNS.iter().find(has_sign)?.0;
    Some((program, suffix))
}

fn may_be_code(line: &str) -> bool {
    let first_word = line.trim_start().split(|c| !is_in_name(c)).next().unwrap_or_default();
    line.contains(['(', '[', '{', '}', '=', ';', '#', '"', '/'])
        || line.trim_start().starts_with([')', ']', '\'', '@'])
        || is_keyword(first_word)
}

/// The Python in a notebook's cell, without IPython's magics and shell commands.
pub fn without_magics(cell: &str) -> String {
    let cell = match cell.trim_start().strip_prefix("%%") {
        Some(magic) => python_under(magic),
        None => cell,
    };
    // Within brackets or a string, a line may well begin with `%`.
    let code = code(cell, Family::Python);
    let magics = lines(&code).filter(|line| matches!(line[0].text, "%" | "!"));
    let mut numbers = magics.map(|line| line[0].line as usize).peekable();
    let python = |(number, line): (usize, &str)| {
        if numbers.next_if_eq(&number).is_none() {
            return line.to_owned();
        }
        let (indentation, magic) = line.split_at(line.len() - line.trim_start().len());
        format!("{indentation}{}", magic.strip_prefix("%time ").map_or("pass", str::trim_start))
    };
    (1..).zip(cell.lines()).map(python).join("\n")
}

/// The body of a cell that begins with this magic, if that is Python.
fn python_under(magic: &str) -> &str {
    let (first_line, body) = magic.split_once('\n').unwrap_or_default();
    match first_line.split_whitespace().collect_vec()[..] {
        ["time" | "timeit" | "capture" | "prun" | "python" | "python3", ..] => body,
        ["writefile" | "file", .., name] if name.ends_with(".py") => body,
        _ => "",
    }
}

#[test]
fn a_cell_loses_its_magics_and_nothing_else() {
    for (cell, python) in [
        ("!pip install x\nif a:\n  %pwd\n%time f()", "pass\nif a:\n  pass\nf()"),
        ("a = (b\n % 4\n != 0)\ns = '''\n!'''", "a = (b\n % 4\n != 0)\ns = '''\n!'''"),
        ("%%time\nf()", "f()"),
        ("%%writefile a.py\nf()", "f()"),
        ("%%bash\nls", ""),
    ] {
        assert_eq!(without_magics(cell), python);
    }
}

#[test]
fn a_pasted_program_is_told_from_the_words_around_it() {
    let python = "import sys\nprint(\n    sys.stdin.read()\n)\n";
    let c = "#include <stdio.h>\nint main() {\n}\n";
    for (program, suffix) in [(python, "py"), (c, "C")] {
        let text = format!("Here's my code:\n{program}Output:\n4\n감사합니다 :)");
        assert_eq!(pasted_program(&text), Some((program.to_owned(), suffix)));
    }
    assert_eq!(pasted_program("I could not get input() to work. See the PDF."), None);
}

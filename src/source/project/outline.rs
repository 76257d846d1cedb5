//! What one source file offers to others, and what it takes from them.

use std::collections::HashSet;

use super::definitions::{c_definitions, c_outer, declared, names};
use super::imports::{Import, imports};
use crate::source::code::{
    after, code, has, has_name_starting, has_stdin_path, lines, preprocessed,
};
use crate::source::files::{HEADER_SUFFIXES, SourceFile};
use crate::source::lexer::{Family, Token};

/// How the names begin of what reads standard input, in any of the languages.
const READERS: [&str; 8] =
    ["scanf", "cin", "getchar", "stdin", "Stdin", "readln", "readLine", "Scan"];

#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    /// It has a `main` or, in a scripting language, does something when it is run.
    pub has_entry_point: bool,
    /// It has no use but as a program: importing it would run it.
    pub is_only_a_program: bool,
    /// It reads input when it is run, so it is judged even if another program uses it.
    pub is_a_solution: bool,
    /// It calls a `main`, and so hands its whole work to another program.
    pub calls_main: bool,
    pub reads_input: bool,
    pub prints: bool,
    pub imports: Vec<Import>,
    /// The names that it defines for other files.
    pub defines: HashSet<String>,
    /// The names that another file may have to define for it.
    pub uses: HashSet<String>,
}

impl Outline {
    pub fn of(file: &SourceFile, family: Family) -> Self {
        let code = code(&file.text, family);
        let mut outline = Self {
            reads_input: has_name_starting(&code, &READERS)
                || has(&code, &["System . in", "input (", "raw_input ("])
                || has_stdin_path(&code),
            prints: has_name_starting(&code, &["print", "stdout"])
                || has(&code, &["console . log"]),
            calls_main: has(&code, &[". main ("]),
            // Another file may define the macro that keeps an `#include`, so none is dropped.
            imports: imports(file, &code, family),
            ..Self::default()
        };
        match family {
            Family::C => {
                let code = preprocessed(code);
                let outer = c_outer(&code);
                outline.defines = c_definitions(&outer);
                // A function from another file is declared first: in a header, or outside any function.
                let is_header = HEADER_SUFFIXES.contains(&&*file.suffix().to_lowercase());
                outline.uses = if is_header { names(&code) } else { names(outer) };
                outline.has_entry_point = has(&code, &["main (", "_tmain ("]);
            }
            Family::Rust => outline.has_entry_point = has(&code, &["fn main ("]),
            Family::Java | Family::Kotlin | Family::Go => {
                outline.defines = declared(&code, family);
                outline.uses = names(&code);
                // A nested class hides any other of its name.
                for class in after(&code, &["class", "record", "enum"]).filter_map(<[_]>::first) {
                    outline.uses.remove(class.text);
                }
                outline.has_entry_point = has(&code, &["void main (", "fun main (", "func main ("]);
            }
            Family::Python => outline.read_python(&code),
            Family::JavaScript => {
                let exports = has_name_starting(&code, &["export"]);
                outline.has_entry_point = !exports || outline.reads_input && outline.prints;
                outline.is_only_a_program = outline.prints && !exports;
                outline.is_a_solution = outline.reads_input
                    && (outline.is_only_a_program || has(&code, &["require . main"]));
            }
            Family::Other => outline.has_entry_point = true,
        }
        if !matches!(family, Family::Python | Family::JavaScript) {
            outline.is_only_a_program = outline.has_entry_point;
            outline.is_a_solution = outline.has_entry_point && outline.reads_input;
        }
        outline
    }

    /// Python has no `main`. A file starts its work where a statement at the top level, or the block
    /// under it, prints or calls one of the file's own functions for its effect.
    fn read_python(&mut self, code: &[Token]) {
        let functions = names(after(code, &["def"]).filter_map(<[_]>::first));
        let calls_own = |statement: &[Token]| matches!(statement, [name, open, ..] if open.text == "(" && functions.contains(name.text));
        let mut is_in_action = false;
        let mut is_guarded = false;
        for line in lines(code) {
            if line[0].column == 1 {
                is_in_action = is_python_action(line);
                is_guarded = has(line, &["__name__"]);
                self.has_entry_point |= is_in_action;
            }
            let prints = has_name_starting(line, &["print"]) || has(line, &["stdout . write"]);
            if is_in_action && (prints || line.split(|it| it.text == ":").any(calls_own)) {
                self.is_only_a_program |= self.prints && !is_guarded;
                self.is_a_solution = self.reads_input;
            }
        }
    }
}

/// Whether a line of Python does more than define, import or assign.
fn is_python_action(line: &[Token]) -> bool {
    let is_assignment = line
        .iter()
        .take_while(|token| token.text != "(")
        .any(|token| token.text.ends_with('=') && !matches!(token.text, "==" | "!=" | "<=" | ">="));
    let defines = matches!(line[0].text, "def" | "class" | "import" | "from" | "async");
    line[0].name().is_some() && !is_assignment && !defines
}

//! What is left of a source once the changes that a copier makes are taken out.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;

use super::code::code;
use super::files::{Source, SourceFile};
use super::lexer::{Kind, Token, is_in_name};
use super::syntax::{has_fixed_meaning, is_flow_word};

impl Source {
    /// The text of one of its files, without comments, and without white space outside strings.
    /// Marking folders keep its digest, so it must stay the same from one release to the next.
    pub fn essence_of(&self, file: &SourceFile) -> String {
        let text = &*file.text;
        let mut essence = String::new();
        let mut done = 0;
        for token in self.tokens_of(file) {
            let Range { start, end } = token.span();
            let end = match token.kind {
                _ if start < done => continue,
                Kind::Comment | Kind::String => end,
                // In the kept digests, a lifetime is a string that ends at a quote or with its line.
                Kind::Lifetime => {
                    text[end..].find(['\'', '\n']).map_or(text.len(), |at| end + at + 1)
                }
                _ => continue,
            };
            essence.extend(text[done..start].split_whitespace());
            if token.kind != Kind::Comment {
                essence += &text[start..end];
            }
            done = end;
        }
        essence.extend(text[done..].split_whitespace());
        essence
    }

    /// The tokens of one of its files, with each of the program's own names replaced by a number, in the
    /// order in which they first come. Marking folders keep its digest too.
    pub fn shape_of(&self, file: &SourceFile) -> String {
        let code = code(&file.text, self.language.family);
        let own = own_names(&code);
        let mut numbers = HashMap::new();
        let mut renamed = |name: &str| {
            let next = numbers.len();
            match own.get(name) {
                Some(&own) => format!("@{}", numbers.entry(own).or_insert(next)),
                None => name.to_owned(),
            }
        };
        let mut words = code.iter().map(|token| match token.kind {
            Kind::Name => renamed(token.text),
            // A string may show a variable, as `f"{count}"` does.
            Kind::String => {
                let mut parts = token.text.split('{');
                let start = parts.next().unwrap_or_default().to_owned();
                parts.fold(start, |text, part| {
                    let rest = part.trim_start_matches(is_in_name);
                    text + "{" + &renamed(&part[..part.len() - rest.len()]) + rest
                })
            }
            _ => token.text.to_owned(),
        });
        words.join(" ")
    }
}

/// All names but the language's own words, and those of functions that are called and never defined.
fn own_names<'a>(code: &[Token<'a>]) -> HashSet<&'a str> {
    let may_end_a_type = |token: &Token| match token.name() {
        Some(name) => !is_flow_word(name) || name == "define",
        None => matches!(token.text, "*" | "&" | ">" | ">>" | "]"),
    };
    let is_call = |at: usize| {
        let may_be_defined = at > 0 && !code[at].starts_line && may_end_a_type(&code[at - 1]);
        code.get(at + 1).is_some_and(|next| next.text == "(") && !may_be_defined
    };
    let names = (0..code.len()).filter(|&at| !is_call(at)).filter_map(|at| code[at].name());
    names.filter(|name| !has_fixed_meaning(name)).collect()
}

#[test]
fn a_shape_is_the_same_under_other_names_and_under_nothing_else() {
    let shape = |text: &str| {
        let python = super::Languages::built_in().named("python").unwrap();
        let source = Source::new("a.py", python, text.as_bytes());
        source.shape_of(source.entry())
    };
    let original = "def gap(a, b):\n    return max(a - b, 0)\nn = gap(3, 1)\nprint(f'{n}')";
    let copy = "def f(b,가):  # mine\n  return max(b-가,0)\n\ntotal=f(3,1)\nprint(f'{total}')";
    assert_eq!(shape(original), shape(copy));
    for (old, new) in [("a - b", "b - a"), ("max", "min"), ("3", "4"), ("'{n}'", "'{a}'")] {
        assert_ne!(shape(original), shape(&original.replace(old, new)), "{new}");
    }
}

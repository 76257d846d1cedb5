//! Finds what a Java source must be called, and which class to run. People keep solutions in
//! packages, with any class name, in files that are named otherwise.

use std::collections::HashSet;

use super::code::{MOST_PARTS, code, dotted_name, strip};
use super::lexer::{Family, Token, tokens};

pub struct Names {
    /// The file's name without its suffix: `javac` insists on that of the public class.
    pub stem: String,
    /// The class that has `main`, with its package.
    pub main_class: String,
    /// `main` is outside any class, so the whole file is a class that has the file's name.
    pub is_implicit: bool,
}

/// The parts of the name of a Java or Kotlin file's package.
pub fn package(text: &str, family: Family) -> Vec<&str> {
    let code = tokens(text, family).filter(Token::is_code);
    let name = code.skip_while(|token| token.text != "package").skip(1);
    dotted_name(&name.take(2 * MOST_PARTS).collect::<Vec<_>>())
}

pub fn names(text: &str) -> Names {
    let code = code(text, Family::Java);
    let mut public_class = None;
    // The classes around the current token, and for each open brace, how many of them are outside it.
    let mut classes = Vec::new();
    let mut braces = Vec::new();
    // What the statement so far declares.
    let mut declared = None;
    let mut is_public = false;
    let mut first_with_main = None;
    let mut outer_with_main = HashSet::new();
    let mut has_outer_main = false;
    let mut is_balanced = true;
    for (at, token) in code.iter().enumerate() {
        match token.text {
            "public" => is_public = true,
            "class" | "interface" | "enum" | "record" if declared.is_none() => {
                declared = dotted_name(&code[at + 1..]).first().copied();
                if is_public && braces.is_empty() {
                    public_class = public_class.or(declared);
                }
            }
            "void" if braces.is_empty() => {
                has_outer_main |= strip(&code[at..], "void main (").is_some();
            }
            "void" if !classes.is_empty() && strip(&code[at..], "void main (").is_some() => {
                first_with_main.get_or_insert_with(|| classes.join("$"));
                if let [class] = classes[..] {
                    outer_with_main.insert(class);
                }
            }
            "{" => {
                braces.push(classes.len());
                classes.extend(declared);
            }
            "}" => {
                is_balanced &= !braces.is_empty();
                classes.truncate(braces.pop().unwrap_or(0));
            }
            _ => {}
        }
        if matches!(token.text, "{" | "}" | ";") {
            declared = None;
            is_public = false;
        }
    }
    if has_outer_main && is_balanced {
        return Names { stem: "Main".to_owned(), main_class: "Main".to_owned(), is_implicit: true };
    }
    let stem = public_class.unwrap_or("Main");
    let usual = ["Main", stem].into_iter().find(|class| outer_with_main.contains(class));
    let mut parts = package(text, Family::Java);
    parts.push(usual.or(first_with_main.as_deref()).unwrap_or(stem));
    Names { stem: stem.to_owned(), main_class: parts.join("."), is_implicit: false }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_file_follows_the_public_class_and_the_class_with_main_is_run() {
        let main = "public static void main (String[] a) { Object o = A.class; }";
        for (source, stem, main_class) in [
            ("class Main { @ }", "Main", "Main"),
            ("package a . b;\npublic final class Sol{@}", "Sol", "a.b.Sol"),
            ("class P { public class Q {} } class R { @ }", "Main", "R"),
            ("public class Lib<T> {} class Run { @ }", "Lib", "Run"),
            ("class Test { @ } public class Sol { @ }", "Sol", "Sol"),
            ("public class A { static class B { @ } }", "A", "A$B"),
            ("// public class Old {\npublic class 용 { @ }", "용", "용"),
            ("/* package x; */ class A { char c = '}'; @ }", "Main", "A"),
            ("class A { String s = \"\\\" } class B {\"; @ }", "Main", "A"),
            ("public class ../../x { @ }", "Main", "Main"),
            ("void main() {}", "Main", "Main"),
            ("public record P(int x) {} class T { @ } void main() {}", "Main", "Main"),
            ("public class A { void f() {} } } @ }", "A", "A"),
        ] {
            let names = super::names(&source.replace('@', main));
            assert_eq!((&*names.stem, &*names.main_class), (stem, main_class), "{source}");
        }
    }
}

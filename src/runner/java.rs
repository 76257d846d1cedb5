//! Finds what a Java source must be called, and which class to run. People keep solutions in
//! packages, with any class name, in files that are named otherwise.

use itertools::Itertools;

use super::syntax::{Family, code_only, is_in_name};

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// The file's name without its suffix: `javac` insists on that of the public class.
    pub stem: String,
    /// The folders that the file's package stands for, each followed by a slash.
    pub folders: String,
    /// The class that has `main`, with its package.
    pub main_class: String,
}

pub fn names(source: &str) -> Names {
    let code = code_only(source, Family::Java);
    let spaced = ["{", "}", "(", ";", "."]
        .iter()
        .fold(code, |code, mark| code.replace(mark, &format!(" {mark} ")));
    let words: Vec<_> = spaced.split_whitespace().collect();

    let (mut package, mut public, mut mains) = (String::new(), None, Vec::new());
    // For each brace that is open, the name of the class that it opened, if it did.
    let mut braces: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for at in 0..words.len() {
        match words[at..] {
            ["package", ..] => {
                package = words[at + 1..].iter().take_while(|word| **word != ";").join("") + ".";
            }
            ["public", ..] => is_public = true,
            ["class" | "interface" | "enum" | "record", name, ..] if declared.is_none() => {
                declared = identifier(name);
                if is_public && braces.is_empty() {
                    public = public.or(declared);
                }
            }
            ["void", "main", "(", ..] => mains.push(braces.iter().flatten().join("$")),
            [mark @ ("{" | "}" | ";"), ..] => {
                match mark {
                    "{" => braces.push(declared),
                    "}" => drop(braces.pop()),
                    _ => {}
                }
                (declared, is_public) = (None, false);
            }
            _ => {}
        }
    }
    let stem = public.unwrap_or("Main");
    let main_class = (mains.iter().map(String::as_str))
        .filter(|class| !class.is_empty())
        .min_by_key(|&class| (class != "Main", class != stem))
        .unwrap_or(stem);
    Names {
        stem: stem.to_owned(),
        folders: package.split('.').filter_map(identifier).map(|name| format!("{name}/")).collect(),
        main_class: package + main_class,
    }
}

/// The identifier that a word starts with. It is safe as a file name.
fn identifier(word: &str) -> Option<&str> {
    let start = word.split(|c| !is_in_name(c)).next();
    start.filter(|name| (1..=200).contains(&name.len()))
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
        ] {
            let names = super::names(&source.replace('@', main));
            assert_eq!((&*names.stem, &*names.main_class), (stem, main_class), "{source}");
        }
    }
}

//! The usual causes behind a compiler's or a runtime's refusal.

use serde::Serialize;

use super::source::Source;
use super::syntax::{Family, has_word};

const STUDIO_FUNCTIONS: &str = "scanf_s printf_s fopen_s freopen_s fscanf_s sscanf_s sprintf_s gets_s strcpy_s strcat_s _tmain";
const STUDIO_HEADERS: &str =
    "stdafx.h pch.h targetver.h tchar.h SDKDDKVer.h windows.h Windows.h conio.h";
const ONLY_CPP: [&str; 6] =
    ["<iostream>", "<bits/stdc++.h>", "<vector>", "<cstdio>", "using namespace", "std::"];
/// Spaces and marks that pages and chat programs put into text that is copied from them.
const INVISIBLE: [char; 7] =
    ['\u{a0}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{3000}', '\u{feff}'];
/// What Python 3 says of Python 2.
const NOT_PYTHON_3: [&str; 4] =
    ["Missing parentheses in call to 'print'", "name 'xrange'", "name 'raw_input'", "name 'long'"];
/// What tools say of a system call that the sandbox has refused.
const REFUSED: [&str; 6] = [
    "Permission denied",
    "permission denied",
    "Function not implemented",
    "ENOSYS",
    "EACCES",
    "AccessDeniedException",
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Advice {
    StudioFunction {
        name: &'static str,
    },
    StudioHeader {
        name: &'static str,
    },
    CppInC,
    /// `code` is the character's, such as `U+00A0`.
    InvisibleCharacter {
        file: String,
        line: usize,
        code: String,
    },
    UnmarkedUtf16,
    Python2,
    Sandbox,
}

/// The cause of a compile error, if it is one of the usual ones.
pub fn on_building(messages: &str, source: &Source) -> Option<Advice> {
    let (language, text) = (source.language, &source.entry().text);
    let errors: String = messages
        .lines()
        .filter(|line| line.contains("error") || line.contains("ndefined"))
        .collect();
    let blamed = |names: &'static str| {
        names.split(' ').find(|name| language.family == Family::C && has_word(&errors, name))
    };
    let is_cpp = || ONLY_CPP.iter().any(|words| source.code_of(source.entry()).contains(words));
    (text.matches('\0').count() > text.len() / 4)
        .then_some(Advice::UnmarkedUtf16)
        .or_else(|| invisible_character(source))
        .or_else(|| blamed(STUDIO_HEADERS).map(|name| Advice::StudioHeader { name }))
        .or_else(|| (language.name == "c" && is_cpp()).then_some(Advice::CppInC))
        .or_else(|| blamed(STUDIO_FUNCTIONS).map(|name| Advice::StudioFunction { name }))
        .or_else(|| on_running(messages, source))
}

/// The cause of a failure that left this on stderr, if it is one of the usual ones.
pub fn on_running(stderr: &str, source: &Source) -> Option<Advice> {
    let says = |words: &[&str]| words.iter().any(|words| stderr.contains(words));
    if source.language.family == Family::Python && says(&NOT_PYTHON_3) {
        Some(Advice::Python2)
    } else {
        (cfg!(target_os = "linux") && says(&REFUSED)).then_some(Advice::Sandbox)
    }
}

/// The first one outside comments and strings. JavaScript takes most of them for spaces.
fn invisible_character(source: &Source) -> Option<Advice> {
    let is_refused = |c: char| {
        INVISIBLE.contains(&c)
            && (source.language.family != Family::JavaScript || !c.is_whitespace())
    };
    source.files.iter().find_map(|file| {
        let code = source.code_of(file);
        let (line, found) = (1..)
            .zip(code.lines())
            .find_map(|(number, line)| Some((number, line.chars().find(|&c| is_refused(c))?)))?;
        Some(Advice::InvisibleCharacter {
            file: source.name_of(file),
            line,
            code: format!("U+{:04X}", u32::from(found)),
        })
    })
}

//! The usual causes behind a compiler's or a runtime's refusal.

use serde::Serialize;

use crate::source::{Family, Source, is_in_name};

const STUDIO_FUNCTIONS: &str = "scanf_s printf_s fopen_s freopen_s fscanf_s sscanf_s sprintf_s gets_s strcpy_s strcat_s _tmain";
const STUDIO_HEADERS: &str =
    "stdafx.h pch.h targetver.h tchar.h SDKDDKVer.h windows.h Windows.h conio.h";
/// What tools say of a system call that the sandbox has refused.
const REFUSED: [&str; 9] = [
    "Permission denied",
    "permission denied",
    "Function not implemented",
    "function not implemented",
    "Operation not permitted",
    "ENOSYS",
    "EPERM",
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
    Python2 {
        line: usize,
    },
    Sandbox,
}

/// The cause of a compile error, if it is one of the usual ones.
pub fn on_building(messages: &str, source: &Source) -> Option<Advice> {
    let is_error = |line: &&str| line.contains("error") || line.contains("ndefined");
    let errors: String = messages.lines().filter(is_error).collect();
    let is_blamed = |name: &&str| {
        source.language.family == Family::C
            && errors.match_indices(name).any(|(at, _)| !errors[..at].ends_with(is_in_name))
    };
    if source.looks_like_utf16() {
        Some(Advice::UnmarkedUtf16)
    } else if let Some((character, file, line)) = source.invisible_character() {
        let code = format!("U+{:04X}", u32::from(character));
        Some(Advice::InvisibleCharacter { file: source.name_of(file), line, code })
    } else if let Some(name) = STUDIO_HEADERS.split(' ').find(is_blamed) {
        Some(Advice::StudioHeader { name })
    } else if source.language.name == "c" && source.looks_like_cpp() {
        Some(Advice::CppInC)
    } else if let Some(name) = STUDIO_FUNCTIONS.split(' ').find(is_blamed) {
        Some(Advice::StudioFunction { name })
    } else {
        on_running(messages, source)
    }
}

/// The cause of a failure that left this on stderr, if it is one of the usual ones.
pub fn on_running(stderr: &str, source: &Source) -> Option<Advice> {
    if cfg!(target_os = "linux") && REFUSED.iter().any(|words| stderr.contains(words)) {
        Some(Advice::Sandbox)
    } else {
        source.python_2_line().map(|line| Advice::Python2 { line })
    }
}

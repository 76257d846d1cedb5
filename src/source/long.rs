//! Rewrites C and C++ so that a `long` has the judge's 64 bits, for a compiler that gives it 32.

use super::code::code;
use super::files::{Source, SourceFile};
use super::lexer::{Family, Kind, Token};

/// The words that may stand beside `long` in the name of a type.
const SPECIFIERS: [&str; 8] =
    ["long", "int", "signed", "unsigned", "double", "const", "volatile", "static"];

/// What the libraries have for `long`, and the same for `long long`.
const COUNTERPARTS: [(&str, &str); 16] = [
    ("LONG_MAX", "LLONG_MAX"),
    ("LONG_MIN", "LLONG_MIN"),
    ("ULONG_MAX", "ULLONG_MAX"),
    ("atol", "atoll"),
    ("labs", "llabs"),
    ("lrint", "llrint"),
    ("lround", "llround"),
    ("stol", "stoll"),
    ("stoul", "stoull"),
    ("strtol", "strtoll"),
    ("strtoul", "strtoull"),
    ("__builtin_clzl", "__builtin_clzll"),
    ("__builtin_ctzl", "__builtin_ctzll"),
    ("__builtin_ffsl", "__builtin_ffsll"),
    ("__builtin_parityl", "__builtin_parityll"),
    ("__builtin_popcountl", "__builtin_popcountll"),
];

impl Source {
    /// The same program with `long long` for each `long`, if it has any. Its lines keep their numbers.
    pub fn with_wide_long(&self) -> Option<Self> {
        if self.language.family != Family::C {
            return None;
        }
        let files: Vec<_> = self.files.iter().map(widened).collect();
        (files != self.files).then(|| Self { files, ..self.clone() })
    }
}

fn widened(file: &SourceFile) -> SourceFile {
    let code = code(&file.text, Family::C);
    let is_specifier = |token: &Token| SPECIFIERS.contains(&token.text);
    let mut changes = Vec::new();
    let mut end = 0;
    // Each chunk is the specifiers of one type, or one other token.
    for chunk in code.chunk_by(|a, b| is_specifier(a) && is_specifier(b)) {
        end += chunk.len();
        let mut sizes = chunk.iter().filter(|it| matches!(it.text, "long" | "double"));
        changes.extend(match (sizes.next(), sizes.next()) {
            (Some(&long), None) if long.text == "long" => {
                // A cast such as `long(n)` takes only one word.
                let is_cast = chunk.len() == 1 && has_argument(&code[end..]);
                Some((long, if is_cast { "int64_t" } else { "long long" }.to_owned()))
            }
            _ => counterpart(chunk[0]).map(|text| (chunk[0], text)),
        });
    }
    file.replacing(changes.into_iter())
}

/// Whether `code` begins with a bracket, and not that of a pointer to a function or to an array.
fn has_argument(code: &[Token]) -> bool {
    matches!(code, [open, next, ..] if open.text == "(" && next.text != "*")
}

/// What stands for a name, a constant or a format that is made for `long`.
fn counterpart(Token { kind, text, .. }: Token) -> Option<String> {
    match kind {
        Kind::Name => COUNTERPARTS.iter().find(|it| it.0 == text).map(|it| it.1.to_owned()),
        Kind::Number => {
            let (digits, suffix) = text.split_at(text.trim_end_matches(['l', 'L', 'u', 'U']).len());
            let is_hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
            let is_integer =
                !digits.contains(if is_hexadecimal { ['.', 'p', 'P'] } else { ['.', 'e', 'E'] });
            let is_long = is_integer && suffix.matches(['l', 'L']).count() == 1;
            is_long.then(|| digits.to_owned() + &suffix.replace(['l', 'L'], "LL"))
        }
        Kind::String => Some(with_wide_formats(text)),
        _ => None,
    }
}

/// Turns each conversion such as `%5ld` into `%5lld`.
fn with_wide_formats(string: &str) -> String {
    let mut wide = String::new();
    let mut rest = string;
    while let Some(percent) = rest.find('%') {
        let after = &rest[percent + 1..];
        let conversion = after.trim_start_matches(|c: char| "0123456789-+ #.*".contains(c));
        let conversion = conversion.strip_prefix('%').unwrap_or(conversion);
        wide += &rest[..rest.len() - conversion.len()];
        let is_long =
            matches!(conversion.as_bytes(), [b'l', b'd' | b'i' | b'o' | b'u' | b'x' | b'X', ..]);
        if is_long && !after.starts_with('%') {
            wide.push('l');
        }
        rest = conversion;
    }
    wide + rest
}

#[test]
fn only_what_is_made_for_long_is_widened() {
    let language = super::Languages::built_in().named("c++").unwrap();
    let widened = |text: &str| {
        let wide = Source::new("a.cc", language, text.as_bytes()).with_wide_long();
        wide.map(|source| source.entry().text.to_string())
    };
    assert_eq!(
        widened(
            r#"unsigned long int a = 1ul << long(n), b = LONG_MAX; printf("%-5ld%%ld%lf", 0xEL);"#
        )
        .unwrap(),
        r#"unsigned long long int a = 1uLL << int64_t(n), b = LLONG_MAX; printf("%-5lld%%ld%lf", 0xELL);"#
    );
    let unchanged =
        r#"long long a = 1LL; long unsigned long b; long double c = 1e3L; f("%lld long"); // long"#;
    assert_eq!(widened(unchanged), None);
}

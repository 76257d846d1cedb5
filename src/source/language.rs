//! The table of languages: `languages.toml`, with what a user's own file adds or overrides.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, anyhow};
use itertools::Itertools;
use serde::{Deserialize, Deserializer, de};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::lexer::Family;
use crate::disk;
use crate::error::JudgeError;
use crate::text::{Fault, Flaw, decode};

const BUILT_IN: &str = include_str!("languages.toml");
/// What a command or a variable may have in braces.
const PLACEHOLDERS: &str = "tool bin needed prefix answer folder root source sources names includes binary class heap stack and";
/// The name of the language that a source is tried in if it is not Python 3.
pub const PYTHON_2: &str = "python2";
/// Languages that solutions are often written in, and that the table does not have, by their suffixes.
const NOT_BUILT_IN: [(&str, &str); 11] = [
    ("cs", "C#"),
    ("dart", "Dart"),
    ("hs", "Haskell"),
    ("lua", "Lua"),
    ("ml", "OCaml"),
    ("pas", "Pascal"),
    ("php", "PHP"),
    ("rb", "Ruby"),
    ("scala", "Scala"),
    ("swift", "Swift"),
    ("ts", "TypeScript"),
];

/// How one language is found, built and run. `docs/languages.md` explains each field.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    pub suffixes: Vec<String>,
    pub family: Family,
    pub tools: Vec<String>,
    pub variable: Option<String>,
    pub ask: Template,
    pub answer_after: String,
    pub real: Vec<String>,
    pub reads: Vec<String>,
    pub needs: Option<String>,
    pub install: Option<String>,
    pub version: Option<Template>,
    pub build: Template,
    pub build_seconds: Option<NonZero<u16>>,
    pub flags_for_version: BTreeMap<String, Template>,
    pub flags_for_word: BTreeMap<String, Template>,
    pub implied_headers: BTreeMap<String, Template>,
    pub has_cache: bool,
    pub precompiles: bool,
    pub run: Template,
    pub environment: BTreeMap<String, String>,
    pub trivial: String,
    pub sanitizers: bool,
    pub stack_mib: Option<NonZero<u16>>,
    #[serde(deserialize_with = "seconds")]
    pub cpu_seconds: Duration,
    pub memory_mib: Option<NonZero<u16>>,
    pub time_factor: Option<NonZero<u8>>,
    pub memory_factor: Option<NonZero<u8>>,
    pub search: Search,
}

/// How much the search for a fix may try, and how it builds that.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    /// How many edited programs it tries in bundles, and how many where each must be built by itself.
    pub bundled: u16,
    pub separate: u16,
    /// What follows the language's `build` for a bundle.
    pub flags: Template,
    /// How many times the CPU time of a program its copy in a bundle may need.
    pub slowdown: u16,
}

impl Default for Search {
    fn default() -> Self {
        Self { bundled: 0, separate: 10, flags: Template::default(), slowdown: 2 }
    }
}

/// The words of a command, split as a shell would, with placeholders still in them.
#[derive(Debug, Default)]
pub struct Template(pub Vec<String>);

impl<'de> Deserialize<'de> for Template {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let mut names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        if let Some(name) = names.find(|name| !PLACEHOLDERS.split(' ').contains(name)) {
            return Err(de::Error::custom(format!("{{{name}}} is not one of: {PLACEHOLDERS}")));
        }
        // A backslash is the separator of Windows, and not an escape.
        shlex::split(&text.replace('\\', "/"))
            .map(Self)
            .ok_or(de::Error::custom("a quote is not closed"))
    }
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    match f64::deserialize(deserializer)? {
        seconds @ 0.001..=3600.0 => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(de::Error::custom("it must be 0.001 to 3600 seconds")),
    }
}

impl Language {
    /// The first key that it must have and does not.
    fn missing_key(&self) -> Option<&'static str> {
        let keys = [
            ("tools", self.tools.is_empty()),
            ("run", self.run.0.is_empty()),
            ("trivial", self.trivial.is_empty()),
            ("cpu_seconds", self.cpu_seconds.is_zero()),
            ("memory_mib", self.memory_mib.is_none()),
        ];
        keys.into_iter().find_map(|(key, is_missing)| is_missing.then_some(key))
    }
}

/// A table is read once and lasts as long as the process, so that a language can be passed by reference.
#[derive(Clone, Copy, Debug)]
pub struct Languages(&'static [Language]);

impl Languages {
    pub fn built_in() -> Self {
        static TABLE: LazyLock<Languages> =
            LazyLock::new(|| Languages::with("").expect("the built-in table is valid"));
        *TABLE
    }

    /// The built-in languages, changed and added to by the TOML document `own`.
    pub fn with(own: &str) -> Result<Self, Fault> {
        let mut tables: BTreeMap<String, DeTable> = BTreeMap::new();
        let mut languages: Vec<Language> = Vec::new();
        for text in [BUILT_IN, own] {
            let fault = |at: usize, cause: &str| {
                let line = 1 + text.bytes().take(at).filter(|&b| b == b'\n').count() as u64;
                Flaw::Other { cause: cause.to_owned() }.on_line(line)
            };
            let toml_fault = |error: toml::de::Error| {
                fault(error.span().map_or(0, |it| it.start), error.message())
            };
            let document = DeTable::parse(text).map_err(toml_fault)?.into_inner();
            for (name, value) in document.into_iter().sorted_by_key(|(name, _)| name.span().start) {
                let span = name.span();
                let name = name.into_inner().into_owned();
                let DeValue::Table(mut keys) = value.into_inner() else {
                    let cause = format!("`{name}` must be a table, as in [{name}]");
                    return Err(fault(span.start, &cause));
                };
                let mut merged = match keys.remove("like") {
                    None => tables.get(&name).cloned().unwrap_or_default(),
                    Some(like) => {
                        let earlier = like.get_ref().as_str().and_then(|name| tables.get(name));
                        let cause = "`like` must name an earlier language";
                        earlier.ok_or_else(|| fault(like.span().start, cause))?.clone()
                    }
                };
                merged.extend(keys);
                let value = Spanned::new(span.clone(), DeValue::Table(merged.clone()));
                let language =
                    Language::deserialize(ValueDeserializer::from(value)).map_err(toml_fault)?;
                if let Some(key) = language.missing_key() {
                    return Err(fault(span.start, &format!("[{name}] needs `{key}`")));
                }
                let language = Language { name: name.clone(), ..language };
                match languages.iter_mut().find(|known| known.name == name) {
                    Some(known) => *known = language,
                    None => languages.push(language),
                }
                tables.insert(name, merged);
            }
        }
        Ok(Self(languages.leak()))
    }

    /// The same for the file at `path`, if there is one.
    pub fn load(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path else {
            return Ok(Self::built_in());
        };
        let name = path.display().to_string();
        let bytes = disk::read(path).with_context(|| name.clone())?;
        Self::with(&decode(&bytes))
            .map_err(|fault| anyhow!("{name}:{}: {}", fault.line, fault.cause))
    }

    pub fn all(self) -> impl Iterator<Item = &'static Language> + Clone {
        self.0.iter()
    }

    pub fn named(self, name: &str) -> Option<&'static Language> {
        self.all().find(|language| language.name.eq_ignore_ascii_case(name))
    }

    /// The languages that a file's suffix stands for, in the order in which to try them. Capitals
    /// matter only where a language lists the suffix with them.
    pub fn of(self, path: &Path) -> Vec<&'static Language> {
        let with = |suffix: &str| {
            self.all().filter(|it| it.suffixes.iter().any(|own| own == suffix)).collect_vec()
        };
        let suffix = path.extension().unwrap_or_default().to_string_lossy();
        let exact = with(&suffix);
        if exact.is_empty() { with(&suffix.to_lowercase()) } else { exact }
    }

    pub fn is_source(self, path: &Path) -> bool {
        !self.of(path).is_empty()
    }

    /// The error for a file in a well-known language that this table does not have.
    pub fn not_set_up(self, path: &Path) -> Option<JudgeError> {
        let suffix = path.extension().filter(|_| !self.is_source(path))?;
        let (_, name) = NOT_BUILT_IN.iter().find(|(own, _)| suffix.eq_ignore_ascii_case(own))?;
        Some(JudgeError::LanguageNotSetUp { language: (*name).to_owned() })
    }

    /// A suffix for a source in `language`, which may be a variant that has none of its own.
    pub fn suffix_for(self, language: &'static Language) -> &'static str {
        let kin = self.all().filter(|other| other.family == language.family);
        [language].into_iter().chain(kin).find_map(|it| it.suffixes.first()).map_or("", |it| it)
    }

    /// Every known suffix, for a message.
    pub fn suffixes(self) -> String {
        let all = self.all().flat_map(|language| &language.suffixes);
        all.map(|suffix| format!(".{}", suffix.to_lowercase())).unique().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suffix_gives_the_languages_to_try() {
        let names = |file: &str| {
            Languages::built_in().of(file.as_ref()).iter().map(|it| &it.name).join(" ")
        };
        let all = ["a.c", "a.C", "a.CPP", "a.c++", "a.py", "a.mjs", "a.txt", "c"].map(names);
        assert_eq!(
            all,
            ["c", "c c++ c++20", "c++ c++20", "c++ c++20", "python", "javascript", "", ""]
        );
    }

    #[test]
    fn a_file_overrides_single_keys_and_adds_languages() {
        let own = "[python]\ncpu_seconds = 0.5\n[cython]\nlike = 'python'\nsuffixes = ['pyx']";
        let languages = Languages::with(own).unwrap();
        for language in [languages.named("Python").unwrap(), languages.of("a.pyx".as_ref())[0]] {
            assert_eq!(language.cpu_seconds.as_millis(), 500);
            assert_eq!(language.memory_mib, NonZero::new(1056));
        }
    }

    #[test]
    fn an_error_names_its_line() {
        for (own, error) in [
            ("\n[c\n", "line 2: "),
            ("[c]\n\ncpu_secs = 2", "line 3: unknown field `cpu_secs`"),
            ("[c]\ncpu_seconds = -1", "line 2: it must be 0.001 to 3600 seconds"),
            ("[c]\nmemory_mib = 'much'", "line 2: invalid type"),
            ("[c]\n\nrun = '{program}'", "line 3: {program} is not one of"),
            ("# New\n[zig]\ntools = ['zig']", "line 2: [zig] needs `run`"),
            ("[zig]\nlike = 'zag'", "line 2: `like` must name"),
            ("\ncpu_seconds = 2", "line 2: `cpu_seconds` must be a table"),
        ] {
            let fault = Languages::with(own).unwrap_err().to_string();
            assert!(fault.starts_with(error), "{fault}");
        }
    }
}

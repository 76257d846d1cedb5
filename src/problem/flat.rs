//! Reads a flat folder: a teacher's own, or one of testcase.ac. A file's name says what it is, in any case.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use walkdir::WalkDir;

use super::contents::{Contents, Expectation, FixedTest, Origin, Solution, time_limit};
use super::files::{document, entries, name_of, name_within, settings, size_limit, within};
use super::program::{OwnProgram, TESTLIB};
use crate::error::{JudgeError, ProblemFault};
use crate::source::Languages;
use crate::text::{Text, is_web_address};

const METADATA: &str = "metadata.yaml";
const STATEMENT: &str = "description.md";
const DEFAULT_MIB: f64 = 512.0;
/// Folders whose files are read as if they were in the problem's own.
const TEST_FOLDERS: [&str; 7] =
    ["test", "tests", "testcases", "data", "sample", "samples", "secret"];
/// Tests are looked for this many folders deep.
const MOST_DEPTH: usize = 4;
/// What the name of a text file, or of a folder, has if it is for inputs, and if it is for answers.
const WORDS: [(&str, Side); 4] = [
    ("input", Side::Input),
    ("output", Side::Answer),
    ("입력", Side::Input),
    ("출력", Side::Answer),
];

/// An unknown key is refused, since a misspelled limit would otherwise change verdicts unseen.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Metadata {
    title: Option<String>,
    /// testcase.ac has 0 where it does not know.
    time_limit_ms: f64,
    memory_limit_mb: f64,
    /// Numbers in an output may be this far from the answer's, absolutely or relatively. testcase.ac has no such key.
    tolerance: Option<f64>,
    output_only: bool,
    is_special_judge: bool,
    /// The language of a source, by its name.
    codes: HashMap<String, String>,
    external_link: Option<String>,
    #[serde(rename = "authors")]
    _authors: IgnoredAny,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Input,
    Answer,
}

/// Whether a folder that has this file or folder is meant as a problem.
pub fn is_sign(path: &Path, is_folder: bool) -> bool {
    let name = name_of(path).to_lowercase();
    if is_folder {
        let has_test = |inner: &PathBuf| half_of_test(&name_of(inner).to_lowercase()).is_some();
        let has_tests = || entries(path).is_ok_and(|all| all.iter().any(has_test));
        return side_of_folder(&name).is_some() || TEST_FOLDERS.contains(&&*name) && has_tests();
    }
    let is_program = ["correct", "generator", "singlegen"].iter().any(|it| name.starts_with(it));
    name == METADATA || is_program || half_of_test(&name).is_some()
}

/// The title alone, for a list of thousands: none of the folder's other files is looked at.
pub fn title(folder: &Path) -> Option<String> {
    let path = folder.join(METADATA);
    settings::<Metadata>(&document(&path).ok()??, &path).ok()?.title.filter(|it| !it.is_empty())
}

pub fn read(folder: &Path, languages: Languages) -> Result<Contents, JudgeError> {
    let top = entries(folder)?;
    let named = |name: &str| top.iter().find(|path| name_of(path).eq_ignore_ascii_case(name));
    let metadata = named(METADATA).cloned().unwrap_or(folder.join(METADATA));
    let text = document(&metadata)?.unwrap_or_default();
    let Metadata {
        title,
        time_limit_ms,
        memory_limit_mb,
        tolerance,
        output_only,
        is_special_judge,
        codes,
        external_link,
        ..
    } = settings(&text, &metadata)?;
    let statement = named(STATEMENT).map(|path| document(path)).transpose()?.flatten();
    let mib = if memory_limit_mb == 0.0 { DEFAULT_MIB } else { memory_limit_mb };
    let mut contents = Contents {
        titles: BTreeMap::from_iter(title.map(|it| (String::new(), it))),
        statements: BTreeMap::from_iter(statement.map(|it| (String::new(), it))),
        link: external_link.filter(|it| is_web_address(it)),
        memory_limit: size_limit(mib, "memoryLimitMb", &metadata)?,
        ..Contents::default()
    };
    if time_limit_ms != 0.0 {
        contents.time_limit = time_limit(time_limit_ms, 1000.0, "timeLimitMs", &metadata)?;
    }

    if let Some(tolerance) = tolerance {
        let tolerance = within(tolerance, [0.0, 1.0], "tolerance", &metadata)?.to_string();
        contents.checker_arguments =
            ["case_sensitive", "float_tolerance", &tolerance].map(String::from).into();
    }

    let mut halves = Halves::default();
    for path in top {
        if !languages.is_source(&path) && languages.not_set_up(&path).is_none() {
            halves.add(path, "")?;
            continue;
        }
        let name = name_of(&path);
        let mut program = OwnProgram::new(path.clone(), languages);
        if codes.get(&name).is_some_and(|tag| tag == "pypy3") {
            program.language = languages.named("pypy");
        }
        let name = name.to_lowercase();
        match name.rsplit_once('.').map_or(&*name, |(stem, _)| stem) {
            "checker" => contents.checkers.push(program),
            "validator" => contents.validators.push(program),
            stem if stem.starts_with("generator") => contents.generators.push(program),
            stem if stem.starts_with("singlegen") => {
                halves.inputs.push((name, path, Origin::Program(program.into())));
            }
            stem if stem.starts_with("correct") => {
                contents.solutions.push(Solution { program, expectation: Expectation::Accepted });
            }
            stem if stem.starts_with("rejected") => {
                contents.solutions.push(Solution { program, expectation: Expectation::Rejected });
            }
            _ => halves.unread.push(path),
        }
    }
    let unread = halves.unread.iter().map(|path| name_within(folder, path));
    let is_read = |name: &String| [METADATA, STATEMENT, TESTLIB].contains(&&*name.to_lowercase());
    contents.unread = unread.filter(|name| !is_read(name)).collect();
    contents.lacks_checker = is_special_judge && contents.checkers.is_empty();
    contents.tests = halves.into_tests(folder)?;
    if output_only && contents.tests.is_empty() {
        contents.tests.push(FixedTest { name: METADATA.to_owned(), ..FixedTest::default() });
    }
    contents
        .tests
        .iter_mut()
        .for_each(|test| test.checker_arguments.clone_from(&contents.checker_arguments));
    Ok(contents)
}

/// Inputs and answers, each with the key that its other half has too.
#[derive(Default)]
struct Halves {
    inputs: Vec<(String, PathBuf, Origin)>,
    answers: BTreeMap<String, PathBuf>,
    /// The files and folders that are neither.
    unread: Vec<PathBuf>,
}

impl Halves {
    /// Takes a file that is half of a test, or those in a folder that is meant for tests. `place` is the names of
    /// the folders that it is in, each with a `/` after it.
    fn add(&mut self, path: PathBuf, place: &str) -> Result<(), JudgeError> {
        let name = name_of(&path).to_lowercase();
        if !path.is_dir() {
            match half_of_test(&name) {
                Some((side, key)) => self.add_file(side, format!("{place}{key}"), path)?,
                None => self.unread.push(path),
            }
        } else if let Some(side) = side_of_folder(&name) {
            for file in entries(&path)?.into_iter().filter(|it| !it.is_dir()) {
                let name = name_of(&file).to_lowercase();
                // Windows leaves these in any folder.
                if !["desktop.ini", "thumbs.db"].contains(&&*name) {
                    let plain = name.strip_suffix(".txt").unwrap_or(&name).to_owned();
                    let key = half_of_test(&name).map_or(plain, |(_, key)| key);
                    self.add_file(side, format!("{place}//{key}"), file)?;
                }
            }
        } else if TEST_FOLDERS.contains(&&*name) && place.is_empty()
            || (1..MOST_DEPTH).contains(&place.matches('/').count())
        {
            let place = format!("{place}{name}/");
            entries(&path)?.into_iter().try_for_each(|inner| self.add(inner, &place))?;
        } else {
            // Without these tests, a wrong program might be accepted.
            let files =
                WalkDir::new(&path).max_depth(MOST_DEPTH).sort_by_file_name().into_iter().flatten();
            let mut paths = files.map(walkdir::DirEntry::into_path);
            if let Some(input) =
                paths.find(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("in")))
            {
                return Err(ProblemFault::MisplacedTest.at(&input));
            }
            self.unread.push(path);
        }
        Ok(())
    }

    fn add_file(&mut self, side: Side, key: String, path: PathBuf) -> Result<(), JudgeError> {
        if side == Side::Input {
            self.inputs.push((key, path.clone(), Origin::File(path)));
        } else if !is_compiled(&path)
            && let Some(other) = self.answers.insert(key, path.clone())
        {
            return Err(ProblemFault::TwoAnswers { other: name_of(&other) }.at(&path));
        }
        Ok(())
    }

    /// The samples come first, and `9.in` comes before `10.in`.
    fn into_tests(self, folder: &Path) -> Result<Vec<FixedTest>, JudgeError> {
        let keys: HashSet<_> = self.inputs.iter().map(|(key, ..)| key).collect();
        if let Some((_, path)) = self.answers.iter().find(|(key, _)| !keys.contains(key)) {
            return Err(ProblemFault::AnswerWithoutInput.at(path));
        }
        let test = |(key, path, input): (String, PathBuf, Origin)| FixedTest {
            name: name_within(folder, &path),
            input,
            answer: self.answers.get(&key).cloned(),
            is_sample: name_within(folder, &path)
                .to_lowercase()
                .split('/')
                .any(|it| it.starts_with("sample")),
            ..FixedTest::default()
        };
        let mut tests: Vec<_> = self.inputs.into_iter().map(test).collect();
        tests.sort_by(|one, other| {
            let by_name = natord::compare_ignore_case(&one.name, &other.name);
            other.is_sample.cmp(&one.is_sample).then(by_name)
        });
        Ok(tests)
    }
}

/// Whether it is what a compiler has left of the reference, and no answer.
fn is_compiled(path: &Path) -> bool {
    let has_nul = |text: Text| text.contains('\0');
    path.ends_with("a.out") && path.is_file() && Text::of_file(path).is_ok_and(has_nul)
}

fn side_of_folder(name: &str) -> Option<Side> {
    WORDS.iter().find(|(word, _)| name.trim_end_matches('s') == *word).map(|&(_, side)| side)
}

/// Which half of a test a file is, by its name in small letters, and the key that both halves share.
fn half_of_test(name: &str) -> Option<(Side, String)> {
    let stem = name.strip_suffix(".txt");
    let mut parts: Vec<_> = stem.unwrap_or(name).split('.').collect();
    let by_suffix = parts.iter().enumerate().skip(1).rev().find_map(|(index, part)| match *part {
        "in" => Some((index, Side::Input)),
        "out" | "ans" => Some((index, Side::Answer)),
        _ => None,
    });
    // What follows the suffix may number the test. Anything else, as in `1.in.bak`, makes it another file.
    let is_number = |part: &&str| part.parse::<u32>().is_ok();
    if let Some((index, side)) = by_suffix {
        parts.remove(index);
        return parts[index..].iter().all(is_number).then(|| (side, parts.join(".")));
    }
    let by_word = WORDS.iter().find_map(|&(word, side)| Some((side, stem?.split_once(word)?)));
    // These short words are in many other names, so only a number may follow them.
    let by_short_word = [("in", Side::Input), ("out", Side::Answer)]
        .into_iter()
        .find_map(|(word, side)| Some((side, ("", stem?.strip_prefix(word).filter(is_number)?))));
    match by_word.or(by_short_word) {
        Some((side, (before, after))) => Some((side, format!("{before}*{after}"))),
        None => name.starts_with("testcase").then(|| (Side::Input, parts.join("."))),
    }
}

#[test]
fn the_two_halves_of_a_test_share_a_key() {
    for (input, answer) in [
        ("1.in", "1.out"),
        ("a.b.in", "a.b.ans"),
        ("1.in.txt", "1.out"),
        ("sum.in.3", "sum.out.3"),
        ("input.txt", "output.txt"),
        ("in2.txt", "out2.txt"),
        ("sample_input_2.txt", "sample_output_2.txt"),
        ("입력1.txt", "출력1.txt"),
        ("input1.in", "input1.out"),
        ("testcase_1.txt", "testcase_1.out.txt"),
    ] {
        let (side, key) = half_of_test(input).unwrap();
        assert_eq!((side, half_of_test(answer)), (Side::Input, Some((Side::Answer, key))));
    }
    for other in ["in", "info.txt", "setup.ini", "1.in.bak", "1.in~", "input.png"] {
        assert_eq!(half_of_test(other), None, "{other}");
    }
}

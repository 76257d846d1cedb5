//! Hints and conditions for the programs in `tests/programs`, which are written as students write them.

use std::fs;

use itertools::Itertools;
use serde_json::Value;

use crate::support::*;

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs");

/// For each program in `unhinted`, words that its conditions must have. One that passes nothing has none.
const CONDITIONS: &[(&str, &str)] = &[
    ("buffer-too-short-for-generation-10", "generation 9 in place of 10"),
    ("count-held-in-a-byte", "modulo 256"),
    ("count-reset-in-loop", "generation 1 in place of 2"),
    ("counts-something-else", "too low"),
    ("curve-key-collides", "line 3 has generation 9 in place of 10"),
    ("direction-not-wrapped", "1 / 50 50 2 1"),
    ("echoes-input", ""),
    ("last-curve-wins", "2 / 50 50 0 1 / 50 50 0 0"),
    ("only-19-curves-kept", "20 / 50 50 0 0 /"),
    ("pivot-moves", "generation 2 in place of 3"),
    ("points-visited-twice-lost", "generation 3 in place of 4"),
    ("points-with-x-0-dropped", "2 / 0 50 0 0 /"),
    ("range-stops-early", "generation 1 in place of 2"),
    ("repeated-starts-skipped", "2 / 50 50 0 0 / 50 50 0 1"),
    ("row-minus-1-wraps", "y 99 in place of 100"),
    ("skips-generation-0", "too low by 1"),
    ("buffer-kept-between-queries", "length 1 in place of 2"),
    ("buffer-too-short-for-length-50", "length 49 in place of 50"),
    ("deep-minus-turn", "wrong only at a + or a -"),
    ("fold-forgets-flip", "position 589823 in place of 589824"),
    ("memo-key-of-digits", "2 / 3 12 1 / 31 1 1"),
    ("only-49-queries-answered", "without its line 51"),
    ("position-read-as-float", "position 16777216 in place of 16777217"),
    ("table-only-up-to-40", "generation 40 in place of 41"),
    ("wrong-for-generation-0", "generation 1 in place of 0"),
];

/// The result for a wrong program whose name begins with its problem's. `None` if its language is not
/// installed, which only a machine other than CI's may be.
fn judged(path: &str) -> Option<Value> {
    let problem = path.rsplit('/').next().unwrap().split('.').next().unwrap();
    let with_seed = |seed: u64| {
        let ran = dragon(&format!("test --json --no-sanitize --seed {seed} '{path}'"), "");
        if ran.code == 2 && ran.err.contains("install") && std::env::var_os("CI").is_none() {
            eprintln!("skipped: {}", ran.err);
            return None;
        }
        assert_eq!(ran.code, 1, "{path}: {ran:?}");
        let result = ran.json().remove(0);
        assert!(result["problem"] == problem && result["cause"] != "", "{result}");
        Some(result)
    };
    let result = with_seed(1)?;
    // The complete set is the same for every seed. Whatever it misses, each seed must catch.
    if result["testsPassed"] == result["tests"] {
        (2..=20).for_each(|seed| drop(with_seed(seed)));
    }
    Some(result)
}

fn codes(result: &Value) -> Vec<&str> {
    result["hints"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap()).collect()
}

/// Each program of a folder, with the second part of its name and its result.
fn judged_in(folder: &str) -> impl Iterator<Item = (String, String, Value)> {
    let names = fs::read_dir(format!("{PROGRAMS}/{folder}")).unwrap();
    names.map(|it| it.unwrap().file_name().into_string().unwrap()).sorted().filter_map(
        move |name| {
            let path = format!("{PROGRAMS}/{folder}/{name}");
            let result = judged(&path)?;
            Some((path, name.split('.').nth(1).unwrap().to_owned(), result))
        },
    )
}

#[test]
fn each_code_is_named_for_its_mistake_and_nothing_else_is() {
    for name in ["squares.cpp", "substrings.cpp"] {
        let source = fs::read_to_string(format!("{PROGRAMS}/{name}")).unwrap();
        let switches = source
            .lines()
            .filter_map(|line| line.strip_prefix("#ifdef ").or(line.strip_prefix("#ifndef ")));
        let switches = switches.unique().collect_vec();
        assert!(switches.len() > 4);
        for switch in switches {
            let folder = Folder::new();
            folder.write(name, format!("#define {switch}\n{source}"));
            if let Some(result) = judged(folder.0.path().join(name).to_str().unwrap()) {
                assert_eq!(codes(&result), [switch.to_lowercase().replace('_', "-")]);
            }
        }
    }
}

#[test]
fn other_forms_of_a_mistake_get_the_same_code() {
    for (path, code, result) in judged_in("hinted") {
        assert_eq!(codes(&result), [code], "{path}");
    }
}

#[test]
fn a_fault_with_no_code_gets_no_hint_and_a_nearest_input_that_really_passes() {
    for (path, fault, result) in judged_in("unhinted") {
        assert_eq!(codes(&result), [""; 0], "{path}");
        let conditions = result["conditions"].as_array().unwrap().iter();
        let conditions = conditions.map(|it| it.as_str().unwrap()).join(" ");
        let (_, expected) = CONDITIONS.iter().find(|(name, _)| *name == fault).unwrap();
        assert!(
            conditions.contains(expected)
                && conditions.is_empty() == expected.is_empty()
                && !conditions.contains("only when"),
            "{fault}: {conditions}"
        );
        if let Some(nearest) = conditions.split('"').nth(1).filter(|it| !it.ends_with("...")) {
            let ran = dragon(&format!("run '{path}'"), nearest.replace(" / ", "\n") + "\n");
            assert_eq!(ran.code, 0, "{fault}: {ran:?}");
        }
    }
}

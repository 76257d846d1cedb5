use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::lexer::{Family, Kind, is_in_name, tokens};
use super::{Languages, Source};

/// Sources with a `·` between each two tokens.
const SPLIT: [(Family, &str); 14] = [
    (Family::C, "x·>>=·1'000'000ULL·+·1e-9·-·.5f·+·0xE·+·0x1p-3·;·p·->·q·++·<=>·'\\''"),
    (Family::C, "#·include·<a//b.h>·// c \\\n d·\n#·define·N·\\\n101·\na·<·b·>·c"),
    (Family::C, r#"R"x(")" /*)x"·,·u8"\""·/* /* */·*·/·""·"a""#),
    (Family::C, "\"open·\nint·\u{a0}·용·/* open"),
    (Family::Rust, "&·'a·str·,·'a'·,·b'\\''·,·'outer·:·0·..=·1usize·+·1·.·max·(·t·.·0·,·1.·)"),
    (Family::Rust, "br##\"\"#\\\"##·/* /* */ */·\"a\nb\"·r·#·x"),
    (Family::Java, "a·>>>=·\"\"\"\n\" \\\"\"\" \"\"\"·::·1_000L"),
    (Family::Kotlin, r#"1·..<·n·?:·"${m["}"]}"·`a b`·"""\""""·!!"#),
    (Family::Go, "a·:=·`\\`·&^·<-·c"),
    (Family::Python, "a·[·:·:·-·1·]·//=·-·-·2·# '·\nrb'\\''·'''\n'a'\n'''·if·'x'"),
    (Family::Python, r#"f"{{{d["k"]:{w}}"·f'{{'·**·2"#),
    (Family::JavaScript, r"s·.·split·(·/['/]\//g·)·/·2·/·a·?.·b·===·c·?·.5"),
    (Family::JavaScript, "`a${`${{b: '}'}.b}`}\n`·=>·1n"),
    (Family::Other, "a·// b·\n\"\"\"\n\"\"\""),
];

#[test]
fn each_family_is_split_into_its_own_tokens() {
    for (family, split) in SPLIT {
        // Only names and numbers need a space between them.
        let text = split.split('·').fold(String::new(), |text, token| {
            let joins = text.ends_with(is_in_name) && token.starts_with(is_in_name);
            [&text, token].join(if joins { " " } else { "" })
        });
        let expected = split.split('·').map(|token| token.trim_start_matches(['\\', '\n']));
        let found = tokens(&text, family).map(|token| token.text);
        assert_eq!(found.collect_vec(), expected.collect_vec());
    }
}

#[test]
fn a_preprocessor_line_goes_on_after_a_backslash_or_within_a_comment() {
    let text = "/**/ #define S(a) \\\n#a /*\n*/ b\nc";
    let code = tokens(text, Family::C).filter(|token| token.is_code() && token.starts_line);
    let starts = code.map(|token| (token.kind, token.line)).collect_vec();
    assert_eq!(starts, [(Kind::Directive, 1), (Kind::Name, 4)]);
}

#[test]
fn the_essence_keeps_only_code_and_strings() {
    for (name, text, essence) in [
        ("a.c", "#if A\nb = ' '; // c\n/* d */ f( \"e  // g\" );", "#ifAb=' ';f(\"e  // g\");"),
        ("a.rs", "fn f<'a>(b: &'a B) -> &'a B {\n b }", "fnf<'a>(b: &'aB)->&'a B {\nb}"),
    ] {
        let source = Source::new(name, Languages::built_in().of(name.as_ref())[0], text.as_bytes());
        assert_eq!(source.essence_of(source.entry()), essence);
    }
}

/// Pieces of those tokens in any order, so that little is closed and much is out of place.
fn jumble() -> impl Strategy<Value = String> {
    let words = "\n|\n#if 0\n|\n#else\n|import |from |class |package |open(|'in.txt'|{|}|(|)| ";
    let tokens = SPLIT.iter().flat_map(|(_, split)| split.split('·'));
    let pieces = tokens.flat_map(|token| token.split_inclusive(['"', '\'', '\\', '{', '*']));
    let piece = prop_oneof![select(pieces.collect_vec()), select(words.split('|').collect_vec())];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(15685),
        failure_persistence: None,
        ..Config::with_cases(1000)
    })]

    #[test]
    fn any_text_is_covered_by_tokens_and_a_comment_changes_no_finding(text in jumble()) {
        crate::fuzzing::source(text.as_bytes());
    }
}

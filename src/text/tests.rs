use std::io::{self, Read};

use proptest::prelude::*;

use super::*;
use crate::curves::naive::{seeded, variants};
use crate::curves::{Options, Variant};
use crate::fuzzing::Trickle;

type Items = Vec<(u64, Vec<i64>)>;

/// Each item's line and numbers, and the fault that ended the reading.
fn read(source: impl Read, problem: Option<Variant>) -> (Items, Option<Fault>) {
    let mut items = Vec::new();
    let options = problem.map(Options::from).unwrap_or_default();
    let result = options.open(source).and_then(|(variant, mut reader)| {
        while let Some(group) = reader.next_group()? {
            assert!(group.items().map(|item| item.line).eq(group.item_lines().iter().copied()));
            for item in group.items() {
                let numbers =
                    item.records.iter().flat_map(|r| &r[..variant.layout().columns.len()]);
                items.push((item.line, numbers.copied().collect()));
            }
        }
        Ok(())
    });
    (items, result.err())
}

fn numbers(bytes: &[u8], problem: Option<Variant>) -> Vec<Vec<i64>> {
    let (items, fault) = read(decode_stream(bytes), problem);
    assert_eq!(fault, None, "{}", bytes.escape_ascii());
    items.into_iter().map(|(_, numbers)| numbers).collect()
}

fn fault(source: impl Read, problem: Option<Variant>) -> String {
    read(decode_stream(source), problem).1.unwrap().to_string()
}

#[test]
fn saved_and_typed_forms_read_as_the_clean_file() {
    let utf16 = |encode: fn(u16) -> [u8; 2]| -> Vec<u8> {
        "\u{feff}예제\r\n2\r\n3 1 2\r\n4 5 6\r\n".encode_utf16().flat_map(encode).collect()
    };
    let forms: [&[u8]; _] = [
        b"2\n3 1 2\n4 5 6\n",
        b"2\r\n3 1 2\r\n4 5 6",
        b"2\r3 1 2\r4 5 6\r",
        b"\n \n 2 \n\n3\t1  2\t\n\x0c+4 05 6\n\n \n",
        "\u{feff}2\u{a0}\n3\u{a0}1\u{3000}2\n\u{202f}4 5 6\n".as_bytes(),
        "\u{feff}1\n3 1 2\n\u{feff}1\n4 5 6\n".as_bytes(),
        b"\xbf\xb9\xc1\xa6 1\n  # 3 1 2\nInput:\n2\n3 1 2\n4 5 6\n",
        b"2\n1\n3 1 2\n1\n4 5 6\n",
        b"1\n2\n3 1 2\n4 5 6\n",
        b"--- one\n1\n3 1 2\n- two\n1\n4 5 6\nthe end",
        "\u{200b}2\n3 \u{200b}1 2\u{200b}\n\u{200b}\n4 5 6".as_bytes(),
        &utf16(u16::to_le_bytes),
        &utf16(u16::to_be_bytes),
    ];
    for form in forms {
        assert_eq!(numbers(form, None), [[3, 1, 2], [4, 5, 6]]);
    }
}

#[test]
fn a_named_problem_allows_a_free_layout() {
    let (items, fault) = read(&b"title\n2 3\n1\n\n2 4 5\n6"[..], Some(variants()[0]));
    assert_eq!((items, fault), (vec![(2, vec![3, 1, 2]), (5, vec![4, 5, 6])], None));
    assert_eq!(numbers(b"1 5 5 0 0", Some(variants()[1])), [[5, 5, 0, 0]]);
}

#[test]
fn a_fault_names_its_line_and_cause() {
    let squares = Some(variants()[1]);
    for (text, problem, expected) in [
        ("", None, "line 1: there is no input"),
        ("only a title\n", None, "line 1: there is no input"),
        ("3 1 2\n", None, "line 1: the first line has several numbers"),
        ("0\n", None, "line 1: the count is 0, but must be at least 1"),
        ("1\n-2\n", None, "line 2: the count is -2"),
        ("1\n", None, "line 1: the count is 1, but the file ends after 0 records"),
        ("1\n1 2\n", None, "line 2: a query is 3 numbers"),
        ("1\n1 2 3\n", squares, "line 2: a curve is 4 numbers"),
        ("2\r\n1 2 3\r\n1 2 3 4\r\n", None, "line 3: a query is 3 numbers"),
        ("2\r1 2 3\r\r1 2\r", None, "line 4: a query is 3 numbers"),
        (
            "1000000000000\n1 2 3 4\n",
            None,
            "line 1: the count is 1000000000000, but the file ends after 1 curve",
        ),
        ("3\n1\n1 2 3\n", None, "line 1: the count is 3, but the file ends after 1 input"),
        ("1\n1\n1 2 3\n1\n1 2 3\n", None, "line 4: left over after the 1 input"),
        ("1\n1 2 3\n1 2 3\n", None, "line 3: left over: the count on line 1 is only 1"),
        ("1 1 2 3 4 5", squares, "line 1: left over"),
        ("2 1 2 3 4 5", squares, "line 1: the count is 2, but the file ends after 1 curve"),
        ("1\n1 1,000 3\n", None, "line 2: \"1,000\" is not a whole number"),
        ("2\n1 2 3\n\u{1b}[2J\n", None, "line 3: \"\\u{1b}[2J\" is not a whole number"),
        ("1\n1 9223372036854775808 3\n", None, "line 2: \"9223372036854775808\" does not fit"),
        ("1\0\n\0", None, "line 1: found a NUL byte"),
    ] {
        let fault = fault(text.as_bytes(), problem);
        assert!(fault.starts_with(expected), "{text:?} gave {fault}");
    }
}

#[test]
fn lines_with_any_ending_take_the_fast_path() {
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("300{end}{}", format!("1 2 3{end}").repeat(300));
        let (_, mut reader) = Options::default().open(text.as_bytes()).unwrap();
        let mut size = || reader.next_group().unwrap().unwrap().records.len();
        assert_eq!([size(), size(), size()], [1, 256, 43]);
    }
}

#[test]
fn only_what_could_hide_or_move_text_is_spelled_out() {
    for name in ["김\u{3000}용\u{a0}'a' \"b\" c\\d", "Rene\u{301}", "ก\u{e49}อง", ""] {
        assert_eq!(escape(name), name);
    }
    assert_eq!(
        escape("\u{1b}[2J \t\u{202e}\u{200b}\u{2028}"),
        r"\u{1b}[2J \t\u{202e}\u{200b}\u{2028}"
    );
}

#[test]
fn endless_words_are_refused() {
    for (byte, cause) in [(b'9', "does not fit"), (b'0', "too long"), (0, "NUL")] {
        assert!(fault(io::repeat(byte), None).contains(cause));
    }
    assert!(fault(b"1\n".chain(io::repeat(b'x')), None).contains("not a whole number"));
}

#[test]
fn an_item_is_complete_without_a_look_past_its_line() {
    struct Typing;
    impl Read for Typing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("waited for more");
        }
    }
    for text in ["1\n5 5 0 0\n", "1\r5 5 0 0\r", "2\n1 1 1\n"] {
        let source = decode_stream(text.as_bytes().chain(Typing));
        let (_, mut reader) = Options::default().open(source).unwrap();
        assert!(reader.next_group().unwrap().is_some());
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// A buffer of one byte never holds a whole line, so it also keeps the reader off its fast path.
    #[test]
    fn the_result_does_not_depend_on_how_the_text_arrives(
        text in "[1-4](\r|\n|\r\n)((([0-9]{1,3}|[0-9]{7,20}|-1|1x)( | | |\t|\u{a0}| \n)){2,3}[0-9]{1,9}(\n|\n|\n|\r|\r\n| \n|\n2\n)){0,12}",
        capacity in 2..200usize,
    ) {
        let with = |capacity| read(Trickle(text.as_bytes(), capacity), None);
        prop_assert_eq!(with(capacity), with(1));
    }

    /// The same for files that are long and well formed, but for an odd line now and then.
    #[test]
    fn long_files_read_the_same_on_the_fast_path_and_off_it(
        lines in prop::collection::vec((any::<[u32; 4]>(), 0..32u32, 0..400u32), 1..300),
        (width, per_input, end) in (3..=4usize, 1..400usize, "\n|\r\n|\r"),
        capacity in prop_oneof![60..100usize, Just(1 << 16)],
    ) {
        let mut text = String::new();
        for input in lines.chunks(per_input) {
            text += &format!("{}{end}", input.len());
            for (numbers, shift, oddity) in input {
                let numbers = numbers.map(|number| (number >> shift).to_string());
                let suffix = [" ", "\n", "\r", "0000000000", "x"].get(*oddity as usize).unwrap_or(&"");
                text += &format!("{}{suffix}{end}", numbers[..width].join(" "));
            }
        }
        let with = |capacity| read(Trickle(text.as_bytes(), capacity), None);
        prop_assert_eq!(with(capacity), with(1));
    }

    #[test]
    fn any_numbers_are_read_back(
        records in prop::collection::vec(
            prop::array::uniform3((any::<i64>(), 0..64u32).prop_map(|(n, shift)| n >> shift)), 1..30),
        end in "\n|\r\n",
    ) {
        let lines = records.iter().map(|[a, b, c]| format!("{a} {b} {c}{end}"));
        let text = format!("{}{end}{}", records.len(), lines.collect::<String>());
        prop_assert_eq!(numbers(text.as_bytes(), None), records);
    }
}

#[test]
fn a_long_word_of_hangul_is_not_taken_for_bad_bytes() {
    for (start, letters) in itertools::iproduct!(["", "a", "ab"], 20..30) {
        let text = format!("1\n{start}{} 1 1\n", "용".repeat(letters));
        let opened = Options::default().open(text.as_bytes());
        let fault = opened.and_then(|(_, mut reader)| reader.next_item().map(drop)).unwrap_err();
        assert!(!fault.to_string().contains("UTF-8"), "{fault}");
    }
}

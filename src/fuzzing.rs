//! What must hold for any bytes at all. `cargo fuzz` searches for exceptions.

use std::io::{self, Read};

use crate::curves::{ALL, Budget, Input, Options};
use crate::explain::{Task, first_difference, hints};
use crate::source::{Family, Languages, Outline, Revision, Source, StagedSource, edits, tokens};
use crate::text::{Fault, decode, decode_stream, escape};

/// Gives at most this many bytes at a time. One byte keeps the reader off its fast path.
pub(crate) struct Trickle<'a>(pub &'a [u8], pub usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1 as u64).read(buffer)
    }
}

fn items(source: impl Read, options: Options) -> (Vec<String>, Result<(), Fault>) {
    let mut items = Vec::new();
    let ending = options.open(source).and_then(|(_, mut reader)| {
        while let Some(item) = reader.next_item()? {
            items.push(format!("{item:?}"));
        }
        Ok(())
    });
    (items, ending)
}

/// A file reads the same however it arrives, and a valid one is written back as it was.
pub fn reader(bytes: &[u8]) {
    let any = Options::default();
    for options in any.candidates().map(Options::from).chain([any]) {
        let streamed = items(decode_stream(bytes), options);
        assert_eq!(streamed, items(decode_stream(Trickle(bytes, 1)), options));

        // `judge` decodes the whole file first, which can change a message's words but no more.
        let whole = items(decode(bytes).as_bytes(), options);
        let line = |ending: Result<(), Fault>| ending.map_err(|fault| fault.line);
        assert_eq!((streamed.0, line(streamed.1)), (whole.0, line(whole.1)));
    }
    if let Ok(input) = Input::validate(bytes, any) {
        assert_eq!(input.to_string().as_bytes(), bytes);
        assert_eq!(Input::read_all(bytes, input.variant().into()), Ok(vec![input]));
    }
}

/// `bytes` is an input, `|` and an output. The verdict is that of comparing whole lists of tokens.
pub fn comparison(bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == b'|').map(decode);
    let input = parts.next().unwrap_or_default();
    let output = parts.next().unwrap_or_default();
    let task = Task { input: &input, options: Options::default() };
    let budget = || Budget { steps: 100_000, ..Budget::UNLIMITED };
    let Ok(difference) = first_difference(task, &output, &mut budget()) else {
        return;
    };

    if let Ok(hints) = hints(&[(task, &output)], &mut budget()) {
        assert!(difference.is_some() || hints.is_empty());
    }
    if let Some(difference) = &difference {
        assert!(difference.excerpt_start <= difference.character && difference.actual.len() <= 600);
        assert_eq!(escape(&difference.actual), difference.actual);
    }
    for problem in ALL {
        if let Ok(inputs) = Input::read_all(input.as_bytes(), task.options.of(problem).into())
            && task.options.open(input.as_bytes()).is_ok()
        {
            let expected: String = inputs.iter().map(Input::answers).collect();
            let printed = output.replace('\u{feff}', " ");
            assert_eq!(difference.is_none(), printed.split_whitespace().eq(expected.lines()));
        }
    }
}

/// In every language, the tokens of a source cover all but its white space and say where they are, and
/// a comment on a line before it changes nothing that is found in it.
pub fn source(bytes: &[u8]) {
    for language in Languages::built_in().all() {
        let source = Source::new("a", language, bytes);
        let text = &*source.entry().text;
        let is_space = |gap: &str| gap.replace("\\\n", "").trim().is_empty();
        let mut end = 0;
        for token in tokens(text, language.family) {
            let before = &text[..token.span().start];
            assert!(is_space(&before[end..]) && !token.text.is_empty());
            assert_eq!(token.text, &text[token.span()]);
            assert_eq!(token.line as usize, before.split('\n').count());
            assert_eq!(token.column as usize, before.rsplit('\n').next().unwrap().len() + 1);
            end = token.span().end;
        }
        assert!(is_space(&text[end..]));

        for edit in edits(&source) {
            Revision::of(&source).with(&[&edit]).into_fix();
        }

        let mark = if language.family == Family::Python { "#" } else { "//" };
        let comment = r#"package a; class A { void main() { print(input(), open("/dev/stdin"#;
        let findings = |first_line: &str| {
            let source = Source::new("a", language, format!("{first_line}\n{text}").as_bytes());
            let renamed = source.with_usual_file_names();
            (
                Outline::of(source.entry(), language.family),
                Vec::from_iter(source.openings().into_iter().map(|opening| opening.place)),
                renamed.essence_of(renamed.entry()),
                StagedSource::of(&source).main_class,
                source.record_widths(),
            )
        };
        assert_eq!(findings(""), findings(&format!("{mark} {comment}")));
    }
}

#[test]
fn known_hard_cases_hold() {
    for bytes in
        [&b"1\r0 1 2\r\n"[..], b"\xff\xfe1\0\n\0", b"1\n5 5 0 0\n", b"1\n0 1 2\n|FX\xc2\xa0"]
    {
        reader(bytes);
        comparison(bytes);
    }
}

//! What a compiler or a runtime says about a line of a source, read from its stderr.

use std::collections::HashMap;

use itertools::Itertools;

use super::build_folder::INSTALLATION;
use super::ending::Ending;
use crate::source::{Diagnostic, Family, FixIt, Source, SourceFile, is_in_name};
use crate::text::shorten;

/// The warnings of GCC and Clang that point to a fault and not to a matter of style, the gravest
/// first. Each is the start of a flag's name.
const TELLING_WARNINGS: &str = "return-type uninitialized sometimes-uninitialized \
    maybe-uninitialized unused-value unused-comparison array-bounds aggressive-loop return-local-addr \
    return-stack-address format overflow constant-conversion shift-count sequence-point unsequenced \
    infinite-recursion div-by-zero division-by-zero bool-compare tautological empty-body \
    misleading-indentation stringop-overflow sizeof-pointer sizeof-array main-return-type parentheses";
/// `-Wparentheses` is mostly about right code, such as `a && b || c`, unless it has one of these.
const TELLING_PARENTHESES: [&str; 3] = ["assignment", "comparison", "lower precedence than =="];
/// How GCC, its linker, Clang, Go and rustc say that a tool which they started got a SIGKILL.
const KILLED: [&str; 5] = [
    "Killed signal terminated program",
    "terminated with signal 9",
    "unable to execute command: Killed",
    "signal: killed",
    "signal: 9",
];
/// The most bytes that are looked at before a file's name.
const LONGEST_PATH: usize = 256;
const FIX_IT: &str = "fix-it:\"";
const MOST_FIX_ITS: usize = 16;
const MOST_WARNINGS: usize = 3;
/// Later errors mostly follow from the first ones.
const MESSAGE_LINES: usize = 20;
const MESSAGE_LINE_CHARS: usize = 300;

/// The first line of `source` that `trace` mentions: as `NAME:7`, or as Python's `NAME", line 7`.
fn first_mention<'a>(source: &'a Source, trace: &str) -> Option<(&'a SourceFile, usize)> {
    let mentions = source.files.iter().filter_map(|file| {
        let names = trace.match_indices(file.file_name());
        names.filter(|&(at, _)| !is_part_of_another_name(&trace[..at])).find_map(|(at, name)| {
            let rest = &trace[at + name.len()..];
            let rest = rest.strip_prefix(':').or(rest.strip_prefix("\", line "))?;
            Some((at, file, rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?))
        })
    });
    mentions.min_by_key(|&(at, ..)| at).map(|(_, file, line)| (file, line))
}

/// Whether a file's name that follows this text ends a longer name, or the path of a library's file. A user's
/// file may well be called `strings.go` or `Scanner.java` too.
fn is_part_of_another_name(before: &str) -> bool {
    // A program can print one endless word that has its file's name all through it.
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_PATH))..];
    let word = before.rsplit(|c: char| c.is_whitespace() || c == '"').next().unwrap_or_default();
    word.ends_with(is_in_name) || word.contains(INSTALLATION) || word.starts_with("java.base/")
}

/// A message about the first line of `source` that `trace` mentions.
pub fn traced(message: &str, source: &Source, trace: &str) -> Diagnostic {
    let (file, line) = first_mention(source, trace).unwrap_or((source.entry(), 0));
    source.diagnostic(message, file, line)
}

/// The uncaught exception, panic or failed assertion with which a run ended. A command has no source.
pub fn exception(stderr: &str, source: Option<&Source>) -> Option<Diagnostic> {
    let (message, trace) = exception_and_trace(stderr)?;
    Some(match source {
        Some(source) => traced(&message, source, &trace),
        None => Diagnostic { message, ..Diagnostic::default() },
    })
}

/// The trace has the innermost call first.
fn exception_and_trace(stderr: &str) -> Option<(String, String)> {
    let after = |headline| stderr.rsplit_once(headline).map(|(_, rest)| rest);
    if let Some(trace) = after("Traceback (most recent call last):\n") {
        // Python lists the innermost call last, and then the exception.
        let message = trace.lines().find(|line| !line.starts_with(' '))?;
        return Some((message.to_owned(), trace.lines().rev().join("\n")));
    }
    let (message, trace) = if let Some(trace) = after("Exception in thread \"") {
        (trace.lines().next()?.split_once("\" ")?.1.to_owned(), trace)
    } else if let Some(trace) = after(" panicked at ") {
        (trace.lines().nth(1)?.to_owned(), trace)
    } else if let Some((before, trace)) = stderr.split_once("\ngoroutine ") {
        // The program may have left a line of its own unfinished.
        let cause = before
            .lines()
            .find_map(|line| Some(&line[line.find("panic: ").or(line.find("fatal error: "))?..]));
        (cause?.to_owned(), trace)
    } else if let Some(rest) = after("terminate called after throwing an instance of ") {
        let mut lines = rest.lines();
        let class = lines.next()?.trim_matches('\'');
        let what = lines.next().and_then(|line| line.trim().strip_prefix("what():"));
        ([class].into_iter().chain(what.map(str::trim)).join(": "), rest)
    } else if let Some(rest) = after("uncaught exception of type ") {
        (rest.lines().next()?.to_owned(), rest)
    } else {
        // Node names the error on a line of its own, and the C library does so for an assertion.
        let is_error = |word: &str| word.ends_with("Error:") || word.ends_with("Error");
        let names_it = |line: &str| line.split(' ').next().is_some_and(is_error);
        let message = stderr.lines().rev().find_map(|line| match line.find("Assertion ") {
            Some(at) => Some(&line[at..]),
            None => names_it(line).then_some(line),
        })?;
        (message.to_owned(), stderr)
    };
    Some((message, trace.to_owned()))
}

/// The first error among a compiler's messages.
pub fn first_error(messages: &str, source: &Source) -> Option<Diagnostic> {
    if source.language.family == Family::Go {
        // Go has no warnings, so it calls nothing an error.
        let line = messages.lines().find(|line| first_mention(source, line).is_some())?;
        return Some(traced(line.split_once(": ")?.1, source, line));
    }
    messages.lines().find_map(|line| {
        let words = ["error:", "error[", "Error:", "undefined reference"];
        let at = words.iter().find_map(|word| line.find(word))?;
        let start = line[..at].rfind([' ', ':']).map_or(0, |end| end + 1);
        let trace = format!("{line}\n{messages}");
        Some(traced(&line[start..], source, &trace))
    })
}

/// The lines of the source that a compiler's messages name. A message follows its place or, in Rust, has the line above.
pub fn places(messages: &str, source: &Source) -> Vec<Diagnostic> {
    let lines = [""].into_iter().chain(messages.lines()).tuple_windows();
    let place = |(above, line): (&str, &str)| {
        let own = line.split_once(": ").map_or("", |(_, message)| message);
        traced(if line.trim_start().starts_with("-->") { above } else { own }, source, line)
    };
    lines.map(place).filter(|place| place.line > 0).collect()
}

/// Whether a compiler that failed, or a tool that it started, was ended by a SIGKILL. A source can make
/// a compiler say anything, but only in a message that names its line.
pub fn was_killed(ending: &Ending, messages: &str, source: &Source) -> bool {
    let names_a_line = || first_error(messages, source).is_some_and(|error| error.line > 0);
    // A shell reports the signal as this exit code.
    ending.is_sigkill()
        || *ending == Ending::ExitCode { code: 128 + 9 }
        || KILLED.iter().any(|words| messages.contains(words)) && !names_a_line()
}

/// A constant that does not fit the type which it initialises, as in `int a[] = {1e9}`. GCC refuses it.
/// Clang cannot be told to do so and yet allow the same of a variable, so here it only warns.
pub fn narrowed_constant(messages: &str, source: &Source) -> Option<Diagnostic> {
    let mut numbers = HashMap::new();
    messages.lines().find_map(|line| {
        let (place, message) =
            line.strip_suffix(" [-Wc++11-narrowing]")?.split_once(": warning: ")?;
        let (file, line) = first_mention(source, place)?;
        let column = place.rsplit(':').next()?.parse().ok()?;
        let numbers = numbers.entry(&file.path).or_insert_with(|| source.listed_numbers(file));
        (numbers.contains(&(line, column)) || message.starts_with("constant expression"))
            .then(|| source.diagnostic(message, file, line))
    })
}

/// The few warnings among a compiler's messages that may explain a failure.
pub fn warnings(messages: &str, source: &Source) -> Vec<Diagnostic> {
    let ranked = messages.lines().filter_map(|line| {
        let (place, warning) = line.split_once(": warning: ")?;
        let (message, flag) = warning.rsplit_once(" [-W")?;
        let rank = TELLING_WARNINGS.split_whitespace().position(|name| flag.starts_with(name))?;
        // A value in place of a pointer, as in `scanf("%d", n)`, also makes `n` seem uninitialized.
        let wants_pointer = flag.starts_with("format")
            && message
                .split_once(" but ")
                .is_some_and(|(wanted, given)| wanted.contains('*') && !given.contains(['*', '[']));
        let rank = if wants_pointer { 0 } else { 1 + rank };
        let is_style = flag.starts_with("parentheses")
            && !TELLING_PARENTHESES.iter().any(|words| message.contains(words));
        if is_style { None } else { Some((rank, message, first_mention(source, place)?)) }
    });
    let gravest = ranked.sorted_by_key(|(rank, ..)| *rank);
    let shown = gravest.unique_by(|&(.., (file, line))| (&file.path, line)).take(MOST_WARNINGS);
    shown.map(|(_, message, (file, line))| source.diagnostic(message, file, line)).collect()
}

/// What GCC or Clang suggests for its messages of one `level`, such as `error: `. Each suggestion is a line
/// such as `fix-it:"a.c":{3:1-3:5}:"text"` after its message.
pub fn fix_its(messages: &str, source: &Source, level: &str) -> Vec<FixIt> {
    let read = |line: &str| {
        let (name, rest) = line.strip_prefix(FIX_IT)?.split_once("\":{")?;
        let (places, text) = rest.split_once("}:")?;
        let file = source.files.iter().position(|file| source.name_of(file) == name)?;
        let own = &source.files[file].text;
        let offset = |place: &str| {
            let (line, column) = place
                .split(':')
                .map(|it| it.parse::<usize>().ok()?.checked_sub(1))
                .collect_tuple()?;
            own.split_inclusive('\n').take(line?).map(str::len).sum::<usize>().checked_add(column?)
        };
        let (start, end) = places.split_once('-')?;
        let span = offset(start)?..offset(end)?;
        own.get(span.clone())?;
        Some(FixIt { file, span, text: serde_json::from_str(text).ok()? })
    };
    let mut is_wanted = false;
    let wanted = messages.lines().filter(|line| {
        if line.contains("error: ") || line.contains("warning: ") {
            is_wanted = line.contains(level);
        }
        is_wanted && line.starts_with(FIX_IT)
    });
    wanted.take(MOST_FIX_ITS).filter_map(read).collect()
}

/// What a compiler that failed said first, from its first error on if warnings come before that.
pub fn compiler_excerpt(messages: &str) -> String {
    // Older GCC remarks on a flag that is there for newer GCC.
    let is_for_people =
        |line: &&str| !line.starts_with("cc1: warning") && !line.starts_with(FIX_IT);
    let lines = messages.lines().filter(is_for_people).collect_vec();
    let is_error = |line: &&str| line.contains(": error: ") || line.contains("undefined reference");
    let error = lines.iter().position(is_error).unwrap_or(0);
    let follows_warning = lines[..error].iter().any(|line| line.contains(": warning: "));
    let shown = lines.iter().skip(if follows_warning { error } else { 0 }).take(MESSAGE_LINES);
    shown.map(|line| String::from_iter(line.chars().take(MESSAGE_LINE_CHARS))).join("\n")
}

/// The few lines of stderr that say why a program failed. Some reports are best read from their
/// headline. Others, such as Python's, end with the cause.
pub fn stderr_excerpt(stderr: &str) -> String {
    const LINES: usize = 10;
    const LINE_CHARS: usize = 200;
    let is_runtimes_own = |line: &str| {
        let frame = line.trim_start().strip_prefix("at ");
        frame.is_some_and(|frame| frame.starts_with("java.base/") || frame.contains("node:"))
    };
    let lines = stderr.lines().filter(|line| !is_runtimes_own(line)).dedup().collect_vec();
    let is_headline = |line: &&str| {
        line.contains("ERROR: AddressSanitizer") || line.contains("Exception in thread ")
    };
    let first = lines.iter().position(is_headline).unwrap_or(lines.len().saturating_sub(LINES));
    lines[first..].iter().take(LINES).map(|line| shorten(line, LINE_CHARS) + "\n").collect()
}

#[test]
fn a_long_report_is_cut_where_it_names_the_cause() {
    let filler: String = (0..50).map(|n| format!("frame {n}\n")).collect();
    let asan = format!("{filler}==1==ERROR: AddressSanitizer: SEGV\n{filler}legend\n");
    assert!(stderr_excerpt(&asan).starts_with("==1==ERROR: AddressSanitizer: SEGV\nframe 0\n"));
    assert!(stderr_excerpt(&format!("{filler}IndexError\n")).ends_with("frame 49\nIndexError\n"));
    let node = "TypeError: x\n    at f (a.js:1)\n    at f (a.js:1)\n    at node:internal/main\n";
    assert_eq!(stderr_excerpt(node), "TypeError: x\n    at f (a.js:1)\n");
}

//! Building with AddressSanitizer and UBSan, and reading what they report.

use super::ending::Ending;
use super::limits::{Limits, MIB};
use super::messages::traced;
use super::process::Run;
use crate::source::{Diagnostic, Source};

/// They follow the language's own flags, and so override its `-O2`. The macro lets AddressSanitizer
/// see an index that is past a vector's size but within its capacity. A program that has its own
/// `operator new` need not have a sized `operator delete`, and would get the sanitizer's. In Clang's
/// DWARF 5, `addr2line` misses the line from which a library's function was inlined.
pub const FLAGS: &str = "-O1 -gdwarf-4 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined \
                         -fno-sanitize-recover=all -D_GLIBCXX_SANITIZE_VECTOR -fno-sized-deallocation";

/// A judge does not mind leaks. The exit code tells a report from what a program prints itself,
/// and on macOS a sanitizer would abort instead unless it is told not to. Clang's runtime names no line
/// without `llvm-symbolizer`, unless it may use `addr2line`. The trace of an abort shows where an uncaught
/// exception was thrown.
pub const ENVIRONMENT: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", ASAN_OPTIONS),
    ("UBSAN_OPTIONS", "exitcode=86:abort_on_error=0:print_stacktrace=1:allow_addr2line=1"),
];
const ASAN_OPTIONS: &str = "exitcode=86:abort_on_error=0:detect_leaks=0:allocator_may_return_null=1:\
                            verify_asan_link_order=0:print_legend=0:allow_addr2line=1:handle_abort=1";
const REPORTED: Ending = Ending::ExitCode { code: 86 };
/// This error may be the sanitizers' own doing, because they make stack frames larger.
pub const STACK_OVERFLOW: &str = "stack-overflow";

/// The checks take several times the time, the memory and the stack of the program itself.
pub fn relaxed(limits: Limits) -> Limits {
    Limits {
        time: 10 * limits.time,
        memory: limits.memory.map(|bytes| 2 * bytes + 512 * MIB),
        ..limits
    }
}

/// The error that a sanitized run of `source` reported. A sanitizer that fails to start also prints
/// an error and exits, which does not count.
pub fn error(run: &Run, source: &Source) -> Option<Diagnostic> {
    if run.ending == REPORTED { parse(&run.stderr, source) } else { None }
}

fn parse(stderr: &str, source: &Source) -> Option<Diagnostic> {
    const ASAN: &str = "ERROR: AddressSanitizer: ";
    const UBSAN: &str = ": runtime error: ";
    let at = stderr.rfind(ASAN).max(stderr.rfind(UBSAN))?;
    let report = &stderr[stderr[..at].rfind('\n').map_or(0, |end| end + 1)..];
    // Later paragraphs say where the memory was allocated, which is not where the error is.
    let trace = report.split("\n\n").next()?;
    let headline = stderr[at..].lines().next()?;
    if let Some(message) = headline.strip_prefix(UBSAN) {
        return Some(traced(message, source, trace));
    }
    let message = headline.strip_prefix(ASAN)?.split(" on ").next()?;
    let kind = message.split([':', '(']).next()?.trim();
    if kind == "ABRT" {
        return None;
    }
    let access = ["READ", "WRITE"].into_iter().find(|word| trace.contains(&format!("\n{word} of")));
    let message = access.map_or(kind.to_owned(), |access| format!("{kind}, {access}"));
    // A signal or a failed check outside the user's code may be the sanitizer's own crash.
    Some(traced(&message, source, trace)).filter(|it| it.line > 0 || kind.contains('-'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(stderr: &str) -> Option<String> {
        let language = crate::source::Languages::built_in().named("c++")?;
        let error = parse(stderr, &Source::new("my a.cc", language, b""))?;
        Some(format!("{}:{}: {}", error.file, error.line, error.message))
    }

    #[test]
    fn a_report_gives_its_error_and_the_innermost_line_of_the_users() {
        let ubsan = "debug\nmy a.cc:7:12: runtime error: division by zero\n #0 main my a.cc:9\n";
        assert_eq!(parsed(ubsan).unwrap(), "my a.cc:7: division by zero");
        let asan = "==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60 at pc 0x4\n\
                    WRITE of size 4 at 0x60 thread T0\n #0 in fill stl_algobase.h:9\n \
                    #1 in draw() my a.cc:21\n #2 in main my a.cc:40\n\nallocated at my a.cc:3\n";
        assert_eq!(parsed(asan).unwrap(), "my a.cc:21: heap-buffer-overflow, WRITE");
    }

    #[test]
    fn a_sanitizer_that_cannot_start_finds_nothing() {
        for stderr in [
            "AddressSanitizer:DEADLYSIGNAL\nAddressSanitizer:DEADLYSIGNAL\n",
            "==1==ERROR: AddressSanitizer failed to allocate 0xdfff0001000 bytes\n",
            "==1==ERROR: AddressSanitizer: SEGV on unknown address 0x6\n #0 (ld.so+0x1)\n",
        ] {
            assert_eq!(parsed(stderr), None);
        }
    }
}

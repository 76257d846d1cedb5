//! Mistakes of form, and what lies behind them.

use super::*;
use crate::runner::Ending;

#[test]
fn a_program_that_ignores_its_input_is_told_from_one_that_reads_it_or_crashes() {
    use Verdict::{RuntimeError, WrongAnswer};
    for (verdict, output, stderr, has_read_stdin, code) in [
        (WrongAnswer, "0", "", Some(false), "input-not-read"),
        (WrongAnswer, "0", "", Some(true), "same-output-always"),
        (WrongAnswer, "0", "", None, "same-output-always"),
        (WrongAnswer, "", "", Some(true), "prints-nothing"),
        (WrongAnswer, "", "", Some(false), "prints-nothing"),
        (RuntimeError, "", "FileNotFoundError: input.txt", None, "input-not-read"),
        (RuntimeError, "", "FileNotFoundError: log/debug.txt", Some(true), ""),
        (RuntimeError, "", "NameError: name 'm' is not defined", Some(false), ""),
    ] {
        let run = Run { stderr: stderr.into(), has_read_stdin, ..run(verdict, output) };
        let findings = drive(SQUARES, TWO_AT_ONCE, |_, _| run.clone());
        assert_eq!(codes(&findings).join(" "), code, "{run:?}");
    }
}

/// How many copies of an input there are after a count of tests, if `stdin` has such a count, and that input.
fn counted(stdin: &str) -> (Option<usize>, Records) {
    let (count, rest) = stdin.split_once('\n').unwrap();
    match rest.lines().next().unwrap().parse::<usize>() {
        Ok(_) => {
            (count.parse().ok(), records(&rest[..rest.len() / count.parse::<usize>().unwrap()]))
        }
        Err(_) => (None, records(stdin)),
    }
}

/// A student's program that makes the mistakes of form among `faults` as well, and adds `text` to
/// each answer in place of `@`.
fn careless(problem: usize, faults: &[&str], text: &str) -> Findings {
    let has = |fault| faults.contains(&fault);
    let others = &faults.iter().copied().filter(|&it| it != "extra-output").collect_vec();
    let executor = |has_file: bool| {
        Function::new(TWO_AT_ONCE, move |order: &Order| {
            let (count, records) = counted(&order.test.input);
            let mut ran = match students::output(problem, others, &records) {
                _ if has("input-not-read") && !has_file => {
                    Run { stderr: "ENOENT".into(), ..run(Verdict::RuntimeError, "") }
                }
                _ if has("reads-a-test-count") != count.is_some() => run(Verdict::RuntimeError, ""),
                Err(verdict) => run(verdict, ""),
                Ok(answers) => prints(
                    answers
                        .lines()
                        .map(|it| text.replace('@', it))
                        .join("")
                        .repeat(count.unwrap_or(1)),
                ),
            };
            if has("exit-code-not-zero") && ran.ending == Ending::Finished {
                ran.ending = Ending::ExitCode { code: 3 };
            }
            Some(Run { has_read_stdin: Some(!has("input-not-read")), ..ran })
        })
    };
    let with_files: &dyn Executor = &executor(true);
    findings_of(problem, &executor(false), has("input-not-read").then_some(with_files), true)
}

#[test]
fn each_mistake_of_form_is_made_up_for_and_the_mistake_behind_it_is_named() {
    let dump = "0 1 ".repeat(10_000);
    let dump_first = format!("{dump}\n@\n");
    let dump_last = format!("@\n{dump}\n");
    for (problem, form, text) in [
        (1, &["input-not-read"][..], "@\n"),
        (1, &["reads-a-test-count"], "@\n"),
        (1, &["exit-code-not-zero"], "@\n"),
        (1, &["extra-output"], &dump_first[..]),
        (1, &["extra-output"], &dump_last),
        (1, &["extra-output"], "N 입력: 정답은 @개\n"),
        (1, &["extra-output"], "step 3\n@\ntook 0.25 s\n"),
        (0, &["extra-output"], "F X\n@\n"),
        (0, &["extra-output", "reads-a-test-count"], "#1 @\n"),
        (
            1,
            &["exit-code-not-zero", "extra-output", "input-not-read", "reads-a-test-count"],
            "#1 @\n",
        ),
    ] {
        for behind in [None, Some(["turns-swapped", "one-generation-extra"][problem])] {
            let faults = form.iter().copied().chain(behind).sorted().collect_vec();
            let findings = careless(problem, &faults, text);
            assert_eq!(codes(&findings), faults);
            let once_mended = findings.once_mended.unwrap().score;
            assert_eq!(once_mended.tests_passed == once_mended.tests, behind.is_none(), "{form:?}");
        }
    }
}

#[test]
fn an_output_that_is_too_long_to_keep_supports_no_hint() {
    let findings = careless(SQUARES, &["toggles"], &("[0, 1, 100]\n".repeat(2_000) + "@\n"));
    assert_eq!(codes(&findings), ["extra-output"]);
}

#[test]
fn text_with_no_answer_in_it_is_not_extra_output() {
    type Program = fn(&Order) -> String;
    let programs: [(usize, Program); 4] = [
        (SUBSTRINGS, |order| order.test.answer.chars().join(" ")),
        (SQUARES, |order| order.test.input.to_string()),
        (SQUARES, |order| order.test.input.to_string() + &"[0, 0, 0, 0, 0]\n".repeat(5)),
        (SQUARES, |order| format!("read {} lines\nok 1", order.test.input.lines().count())),
    ];
    for (problem, program) in programs {
        let findings = drive(problem, TWO_AT_ONCE, |order, _| prints(program(order)));
        assert!(
            codes(&findings).is_empty() && findings.once_mended.is_none(),
            "{:?}",
            codes(&findings)
        );
    }
}

#[test]
fn a_program_that_skips_every_count_is_not_told_that_it_expects_one() {
    let executor = Function::new(TWO_AT_ONCE, |order: &Order| {
        let (count, queries) = counted(&order.test.input);
        let output = students::output(SUBSTRINGS, &["position-from-zero"], &queries).unwrap();
        Some(prints(output.repeat(count.unwrap_or(1))))
    });
    assert_eq!(codes(&findings_of(SUBSTRINGS, &executor, None, true)), ["position-from-zero"]);
}

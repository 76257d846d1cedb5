//! Mistakes of form, and what lies behind them.

use super::*;

#[test]
fn a_program_that_ignores_its_input_is_told_from_one_that_reads_it_or_crashes() {
    use Ending::{Crashed, Finished};
    for (ending, output, errors, read_input, code) in [
        (Finished, "0", "", Some(false), "input-not-read"),
        (Finished, "0", "", Some(true), "same-output-always"),
        (Finished, "0", "", None, "same-output-always"),
        (Finished, "", "", Some(true), "prints-nothing"),
        (Finished, "", "", Some(false), "prints-nothing"),
        (Crashed, "", "FileNotFoundError: input.txt", None, "input-not-read"),
        (Crashed, "", "FileNotFoundError: log/debug.txt", Some(true), ""),
        (Crashed, "", "NameError: name 'm' is not defined", Some(false), ""),
    ] {
        let run =
            Run { error_output: errors.into(), read_input, ..run((ending, output.to_owned())) };
        let report = drive(plan(1), false, |_, _| run.clone());
        assert_eq!(codes(&report).join(" "), code, "{run:?}");
    }
}

/// A student's program that makes the mistakes of form among `faults` as well, and adds `text` to
/// each answer in place of `@`.
fn careless(problem: usize, faults: &[&str], text: &str) -> Report {
    let has = |fault| faults.contains(&fault);
    let plan = Plan { mends_input: true, opens_file: has("input-not-read"), ..plan(problem) };
    drive(plan, false, |order, records| {
        let counts = order.mends.test_count;
        let read_input = Some(!has("input-not-read"));
        if has("input-not-read") != order.mends.uses_files
            || has("reads-a-test-count") != (counts > 0)
        {
            let error_output =
                if has("input-not-read") && !order.mends.uses_files { "ENOENT" } else { "" }.into();
            return Run { error_output, read_input, ..run((Ending::Crashed, String::new())) };
        }
        let (ending, answers) = students::run(
            problem,
            faults.iter().copied().filter(|&it| it != "extra-output").collect_vec().as_slice(),
            records,
        );
        let output =
            answers.lines().map(|answer| text.replace('@', answer)).join("").repeat(counts.max(1));
        let exit_code = (has("exit-code-not-zero") && ending == Ending::Finished).then_some(3);
        Run {
            exit_code,
            read_input,
            ..run((exit_code.map_or(ending, |_| Ending::Crashed), output))
        }
    })
}

#[test]
fn each_mistake_of_form_is_made_up_for_and_the_mistake_behind_it_is_named() {
    let dump = "0 1 ".repeat(10_000);
    let (dump_first, dump_last) = (format!("{dump}\n@\n"), format!("@\n{dump}\n"));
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
            let report = careless(problem, &faults, text);
            assert_eq!((report.accepted, codes(&report)), (false, faults));
            assert_eq!(
                report.tests_passed_once_mended.unwrap() == report.tests,
                behind.is_none(),
                "{form:?}"
            );
        }
    }
}

#[test]
fn an_output_that_is_too_long_to_keep_supports_no_hint() {
    let report = careless(1, &["toggles"], &("[0, 1, 100]\n".repeat(2_000) + "@\n"));
    assert_eq!(codes(&report), ["extra-output"]);
}

#[test]
fn answers_that_are_only_broken_up_are_not_extra_output() {
    let report = drive(plan(0), false, |order, _| {
        run((Ending::Finished, order.input.answers().chars().join(" ")))
    });
    assert_eq!((codes(&report), report.tests_passed_once_mended), (vec![], None));
}

#[test]
fn a_program_that_skips_every_count_is_not_told_that_it_expects_one() {
    let report = drive(Plan { mends_input: true, ..plan(0) }, false, |order, queries| {
        let (ending, output) = students::run(0, &["position-from-zero"], queries);
        run((ending, output.repeat(order.mends.test_count.max(1))))
    });
    assert_eq!(codes(&report), ["position-from-zero"]);
}

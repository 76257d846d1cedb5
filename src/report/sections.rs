//! One program's report, as the terminal and the page both show it: the verdict, the cause, and the
//! input. Whatever would say nothing new is left out.

use itertools::Itertools;

use super::words::{Words, say};
use super::{messages, outputs};
use crate::api::Section;
use crate::assess::{Assessment, Outcome, Tested};
use crate::curves::Hint;
use crate::explain::{Failure, Findings, Run, Verdict};
use crate::text::{decode, tokens};

/// The most lines that are quoted of an input, which holds any of squares whole, and of an output.
const INPUT_LINES: usize = 21;
const OUTPUT_LINES: usize = 3;
/// A longer working would push the cause off the screen.
const WORKING_LINES: usize = 24;

fn verdict(assessment: &Assessment, words: &Words) -> String {
    assessment.verdict().map_or_else(|| say!(words, "not-judged"), |verdict| words.of(&verdict))
}

/// The verdict and the score.
pub fn headline(assessment: &Assessment, words: &Words) -> String {
    let (verdict, problem) = (verdict(assessment, words), assessment.problem());
    let Some(score) = assessment.tested().map(|tested| tested.findings.score) else {
        return verdict;
    };
    let id = match assessment.verdict() {
        Some(Verdict::Accepted) => "headline-accepted",
        Some(Verdict::UndefinedBehavior) => "headline-undefined",
        _ if score.tests_passed == score.tests => "headline-further",
        _ => "headline-failed",
    };
    say!(
        words,
        id,
        verdict = verdict,
        problem = problem,
        tests = score.tests,
        passed = score.tests_passed,
        further = score.further_passed
    )
}

/// What follows the headline.
pub fn sections(assessment: &Assessment, words: &Words) -> Vec<Section> {
    let tested = match &assessment.outcome {
        Outcome::Tested(tested) => tested,
        Outcome::CompileError(error) => return Section::of_compile_error(error, words),
        Outcome::NotJudged(error) => {
            return vec![Section::prose(String::new(), &words.of(error))];
        }
    };
    let mut writer = Writer { tested, words, sections: Vec::new() };
    if assessment.is_problem_assumed {
        writer.remark(say!(words, "problem-assumed", problem = assessment.problem()));
    }
    match (&tested.findings.failure, tested.failure()) {
        (Some(failure), _) => writer.failed(failure),
        (None, Some(failure)) => {
            writer.undefined_behavior();
            writer.input(failure);
        }
        (None, None) => {
            let (seconds, mib) = (
                format!("{:.3}", tested.peaks.cpu_seconds()),
                format!("{:.1}", tested.peaks.mib()),
            );
            writer.remark(say!(words, "peaks", seconds = seconds, mib = mib));
        }
    }
    writer.sections
}

struct Writer<'a> {
    tested: &'a Tested,
    words: &'a Words,
    sections: Vec<Section>,
}

impl Writer<'_> {
    fn remark(&mut self, sentence: String) {
        self.sections.push(Section::prose(sentence, ""));
    }

    fn failed(&mut self, failure: &Failure) {
        let Some(behind) = &self.tested.findings.once_mended else {
            return self.fault(&self.tested.findings, failure);
        };
        self.hints(failure);
        self.stop(&failure.example, "stopped");
        if behind.failure.is_none() {
            self.input(failure);
        }
        if failure.explanation.hints.contains(&Hint::ExtraOutput) {
            self.sections.push(Section::quoting(
                say!(self.words, "actual"),
                failure.example.output.printed(),
                OUTPUT_LINES,
            ));
        }
        self.once_mended(failure, behind);
        behind.failure.iter().for_each(|failure| self.fault(behind, failure));
    }

    /// A failure that no mend gets past: its cause, its input, and how the right answer comes about.
    fn fault(&mut self, findings: &Findings, failure: &Failure) {
        let (words, explanation) = (self.words, &failure.explanation);
        self.stop(&failure.example, "stopped");
        self.hints(failure);
        self.undefined_behavior();
        failure.crash.iter().for_each(|crash| self.stop(crash, "also-stopped"));
        if !self.tested.warnings.is_empty() {
            self.sections
                .push(Section::diagnostics(say!(words, "warnings"), &self.tested.warnings));
        }
        if !explanation.conditions.is_empty() && self.tested.undefined_behavior().is_none() {
            let conditions = explanation.conditions.iter().map(|it| words.of(it)).join("\n");
            self.sections.push(Section::prose(say!(words, "conditions"), &conditions));
        }
        self.input(failure);
        self.answers(&failure.example);

        // The working helps only where the program works out an answer, and gets it wrong.
        let is_about_form =
            |hint: &Hint| matches!(hint, Hint::InputNotRead { .. } | Hint::PrintsNothing { .. });
        let working = messages::working(failure, words);
        let helps = findings.verdict == Some(Verdict::WrongAnswer)
            && !explanation.hints.iter().any(is_about_form)
            && working.lines().count() <= WORKING_LINES;
        let section = Section {
            figures: messages::figures(failure, words),
            ..Section::lines(say!(words, "working"), if helps { &working } else { "" })
        };
        if !section.body.is_empty() || !section.figures.is_empty() {
            self.sections.push(section);
        }
    }

    /// The exception, signal or limit that ended a run.
    fn stop(&mut self, run: &Run, title: &str) {
        let Some(stop) = self.tested.stop(run) else {
            return;
        };
        self.sections.extend(Section::of_stop(stop, say!(self.words, title), self.words));
        let stderr = decode(&run.message.error_output);
        if stop.exception.is_none() && !stderr.trim().is_empty() {
            self.sections.push(Section::lines(say!(self.words, "stderr"), &stderr));
        }
    }

    fn hints(&mut self, failure: &Failure) {
        let hints = &failure.explanation.hints;
        for (hint, message) in hints.iter().zip(messages::hints(hints, self.words)) {
            self.sections.push(Section::hint(&message, self.words));
            if matches!(
                hint,
                Hint::InputNotRead { opens_file: true } | Hint::PrintsNothing { writes_file: true }
            ) {
                let openings = self.tested.openings.iter();
                self.sections.extend(openings.map(|it| Section::of_opening(it, self.words)));
            }
        }
        if failure.explanation.is_partial {
            self.remark(say!(self.words, "hints-are-partial"));
        }
    }

    fn undefined_behavior(&mut self) {
        if let Some(error) = self.tested.undefined_behavior() {
            self.sections.push(Section::diagnostics(
                say!(self.words, "undefined-behavior"),
                std::slice::from_ref(error),
            ));
        }
    }

    fn input(&mut self, failure: &Failure) {
        let input = failure.example.input().to_string();
        let quoted = Section::quoting(self.words.of(&failure.shrinking), &input, INPUT_LINES);
        self.sections.push(Section { input, ..quoted });
        if failure.is_own_input {
            self.remark(say!(self.words, "own-input", file = failure.test_name));
        }
    }

    /// The right answer beside the program's, if it got as far as printing one.
    fn answers(&mut self, run: &Run) {
        let (words, printed, expected) = (self.words, run.output.printed(), &run.output.expected);
        match &run.difference {
            // Where there is more than the answers, such as a debug print, one token of it would mislead.
            Some(difference) if tokens(printed).count() <= run.output.items.len() => {
                let title = match run.output.items.len() {
                    1 => String::new(),
                    _ => say!(
                        words,
                        "wrong-answer-number",
                        number = difference.answer_number,
                        line = difference.input_line
                    ),
                };
                let is_number = difference.expected.parse::<u64>().is_ok();
                self.sections.push(Section::lines(
                    title,
                    &outputs::comparison(difference, !is_number, words),
                ));
            }
            _ if printed.trim().is_empty() => {}
            _ => self.sections.extend([
                Section::quoting(say!(words, "expected"), expected, OUTPUT_LINES),
                Section::quoting(say!(words, "actual"), printed, OUTPUT_LINES),
            ]),
        }
    }

    /// What to do about the mistakes of form, and how the program fares then.
    fn once_mended(&mut self, failure: &Failure, behind: &Findings) {
        let remedy = match (&failure.explanation.hints[..], &self.tested.openings[..]) {
            ([Hint::InputNotRead { .. } | Hint::PrintsNothing { .. }], [only])
                if only.can_be_removed =>
            {
                "remove-line"
            }
            ([Hint::InputNotRead { .. } | Hint::PrintsNothing { .. }], _) => "use-stdin",
            ([Hint::ReadsATestCount], _) => "read-no-count",
            ([Hint::ExtraOutput], _) => "print-less",
            ([Hint::ExitCodeNotZero], _) => "return-zero",
            _ => "mend-all",
        };
        let id = match behind.verdict {
            Some(Verdict::Accepted) => "mended-passes",
            Some(_) => "mended-fails",
            None => "mended-unknown",
        };
        let line = self.tested.openings.first().map_or(0, |opening| opening.place.line);
        self.remark(say!(
            self.words,
            id,
            remedy = remedy,
            line = line,
            passed = behind.score.tests_passed,
            tests = behind.score.tests
        ));
    }
}

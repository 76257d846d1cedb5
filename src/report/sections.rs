//! One program's report, as the terminal and the page both show it: the verdict, the cause, and the
//! input. Whatever would say nothing new is left out.

use itertools::Itertools;

use super::cause::about_form;
use super::words::{Words, say};
use super::{failure, fix, messages, outputs, section};
use crate::api::Section;
use crate::assess::{Assessment, Outcome};
use crate::curves::{Case, Hint};
use crate::explain::{Failure, Findings, Shrinking};
use crate::grade::{JudgedRun, Verdict};
use crate::problem::{Caveat, LEAST_TESTS_FOR_A_FIX, Objection};
use crate::runner::stderr_excerpt;
use crate::text::{escape, tokens};

/// The most lines that are quoted of an input, which holds any of squares whole, and of an output.
const INPUT_LINES: usize = 21;
const OUTPUT_LINES: usize = 3;
const FOLDER_OUTPUT_LINES: usize = 8;
/// A longer working would push the cause off the screen.
const WORKING_LINES: usize = 24;

/// The verdict and the score.
pub fn headline(assessment: &Assessment, words: &Words) -> String {
    let verdict =
        assessment.verdict().map_or_else(|| say!(words, "not-judged"), |it| words.of(&it));
    let Some(score) = assessment.findings().map(|findings| findings.score) else {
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
        problem = escape(assessment.problem_name()),
        tests = score.tests,
        passed = score.tests_passed,
        further = score.further_passed
    )
}

/// What follows the headline. The fix is found last, and so comes last.
pub fn sections(assessment: &Assessment, words: &Words) -> Vec<Section> {
    let fixed = assessment.fix.as_ref().zip(assessment.source.as_ref());
    let mut sections = about_the_verdict(assessment, words);
    sections.extend(fixed.map(|(found, source)| fix::section(found, source, words)));
    sections
}

fn about_the_verdict(assessment: &Assessment, words: &Words) -> Vec<Section> {
    let mut writer = Writer { assessment, words, sections: Vec::new() };
    if let Some((own, form)) = assessment.variant.zip(assessment.passed_form) {
        let remark = section::prose(about_form("passed-form", own, form, words), "");
        writer.sections.push(Section { advised_variant: Some(form.message()), ..remark });
    }
    if assessment.seems_for_another_problem {
        writer.remark(say!(words, "another-problem"));
    }
    if assessment.is_problem_assumed && assessment.findings().is_some() {
        writer.remark(say!(words, "problem-assumed", problem = assessment.problem()));
    }
    let findings = match &assessment.outcome {
        Outcome::Tested(findings) => findings,
        Outcome::CompileError(error) => {
            return [writer.sections, section::of_compile_error(error, words)].concat();
        }
        Outcome::NotJudged(error) => {
            return vec![section::prose(String::new(), &words.of(error))];
        }
    };
    match (&findings.failure, assessment.failure()) {
        (Some(failure), _) => writer.failed(findings, failure),
        (None, Some(failure)) => {
            writer.undefined_behavior();
            writer.input(failure);
        }
        (None, None) => {
            let seconds = format!("{:.3}", messages::cpu_seconds(findings.peaks));
            let mib = format!("{:.1}", messages::mib(findings.peaks));
            writer.remark(say!(words, "peaks", seconds = seconds, mib = mib));
        }
    }
    for (excuse, &count) in &findings.excuses {
        writer.remark(say!(words, "excused", count = count, why = words.of(excuse)));
    }
    writer.notes_on_the_problem();
    writer.sections
}

struct Writer<'a> {
    assessment: &'a Assessment,
    words: &'a Words,
    sections: Vec<Section>,
}

impl Writer<'_> {
    fn remark(&mut self, sentence: String) {
        self.sections.push(section::prose(sentence, ""));
    }

    fn failed(&mut self, findings: &Findings, failure: &Failure) {
        let Some(behind) = &findings.once_mended else {
            return self.fault(findings, failure);
        };
        self.hints(failure);
        self.stop(&failure.example, "stopped");
        if behind.failure.is_none() {
            self.input(failure);
        }
        if failure.hints.contains(&Hint::ExtraOutput) && !failure.example.is_withheld {
            self.sections.push(section::quoting(
                say!(self.words, "actual"),
                &failure.example.printed(),
                OUTPUT_LINES,
            ));
        }
        self.once_mended(failure, behind);
        behind.failure.iter().for_each(|failure| self.fault(behind, failure));
    }

    /// A failure that no mend gets past: its cause, its input, and how the right answer comes about.
    fn fault(&mut self, findings: &Findings, failure: &Failure) {
        let words = self.words;
        self.stop(&failure.example, "stopped");
        self.hints(failure);
        self.undefined_behavior();
        failure.crash.iter().for_each(|crash| self.stop(crash, "also-stopped"));
        if !self.assessment.warnings.is_empty() {
            self.sections
                .push(section::diagnostics(say!(words, "warnings"), &self.assessment.warnings));
        }
        if !failure.conditions.is_empty() && self.assessment.undefined_behavior().is_none() {
            let conditions = failure.conditions.iter().map(|it| words.of(it)).join("\n");
            self.sections.push(section::prose(say!(words, "conditions"), &conditions));
        }
        self.input(failure);
        let Some(variant) = self.assessment.variant else {
            return self.outputs(&failure.example);
        };
        self.answers(failure);

        // The working helps only where the program works out an answer, and gets it wrong.
        let is_about_form =
            |hint: &Hint| matches!(hint, Hint::InputNotRead { .. } | Hint::PrintsNothing { .. });
        let working = failure::working(failure, Some(variant), words);
        let helps = findings.verdict == Some(Verdict::WrongAnswer)
            && !failure.hints.iter().any(is_about_form)
            && working.lines().count() <= WORKING_LINES;
        let section = Section {
            figures: failure::figures(failure, variant, words),
            ..section::lines(say!(words, "working"), if helps { &working } else { "" })
        };
        if !section.body.is_empty() || !section.figures.is_empty() {
            self.sections.push(section);
        }
    }

    /// The exception, signal or limit that ended a run.
    fn stop(&mut self, judged: &JudgedRun, title: &str) {
        let Some(stop) = self.assessment.stop(&judged.run) else {
            return;
        };
        self.sections.extend(section::of_stop(&stop, say!(self.words, title), self.words));
        let stderr = stderr_excerpt(&judged.run.stderr);
        if stop.exception.is_none() && !stderr.trim().is_empty() {
            self.sections.push(section::lines(say!(self.words, "stderr"), &stderr));
        }
    }

    fn hints(&mut self, failure: &Failure) {
        let hints = &failure.hints;
        for (hint, message) in hints.iter().zip(messages::hints(hints, self.words)) {
            self.sections.push(section::hint(&message, self.words));
            if matches!(
                hint,
                Hint::InputNotRead { opens_file: true } | Hint::PrintsNothing { writes_file: true }
            ) {
                let openings = self.assessment.openings.iter();
                self.sections.extend(openings.map(|it| section::of_opening(it, self.words)));
            }
        }
    }

    fn undefined_behavior(&mut self) {
        if let Some(error) = self.assessment.undefined_behavior() {
            self.sections.push(section::diagnostics(
                say!(self.words, "undefined-behavior"),
                std::slice::from_ref(error),
            ));
        }
    }

    fn input(&mut self, failure: &Failure) {
        let Self { assessment, words, .. } = *self;
        if let Some((number, verdict)) = failure.secret
            && assessment.settings.hides_secrets
        {
            // A sanitized build stops at an error, but that is no crash of the program's.
            let is_undefined = assessment.verdict() == Some(Verdict::UndefinedBehavior);
            let verdict = if is_undefined { Verdict::UndefinedBehavior } else { verdict };
            self.remark(say!(words, "secret-test", number = number, verdict = words.of(&verdict)));
        }
        if failure.example.is_withheld {
            return;
        }
        let test = failure.example.test();
        let title = match failure.shrinking {
            Shrinking::Chosen => say!(
                words,
                "input-named",
                test = test.name,
                are_secrets_hidden = assessment.settings.hides_secrets && failure.secret.is_some()
            ),
            other => words.of(&other),
        };
        let quoted = section::quoting(title, &test.input, INPUT_LINES);
        self.sections
            .push(Section { input: assessment.settings.text_to_hand_on(&test.input), ..quoted });
        let first = failure.first.test();
        let is_first = |own: &Case| own.name == first.name && own.input.to_string() == *first.input;
        if self.assessment.settings.own.iter().any(is_first) {
            self.remark(say!(self.words, "own-input", file = first.name));
        }
    }

    /// The right answer beside the program's, if it got as far as printing one.
    fn answers(&mut self, failure: &Failure) {
        let words = self.words;
        let printed = &failure.example.printed();
        let expected = &failure.example.test().answer;
        match &failure::difference(failure, self.assessment.variant) {
            // Where there is more than the answers, such as a debug print, one token of it would mislead.
            Some(difference) if tokens(printed).count() <= expected.lines().count() => {
                let title = match expected.lines().count() {
                    1 => String::new(),
                    _ => say!(
                        words,
                        "wrong-answer-number",
                        number = difference.answer_number,
                        line = difference.input_line
                    ),
                };
                let is_number = difference.expected.parse::<u64>().is_ok();
                self.sections.push(section::lines(
                    title,
                    &outputs::comparison(difference, !is_number, words),
                ));
            }
            _ if printed.trim().is_empty() => {}
            _ => self.sections.extend([
                section::quoting(say!(words, "expected"), expected, OUTPUT_LINES),
                section::quoting(say!(words, "actual"), printed, OUTPUT_LINES),
            ]),
        }
    }

    /// The same for a folder's problem, whose outputs may have any shape, and may be right in several ways.
    fn outputs(&mut self, example: &JudgedRun) {
        let words = self.words;
        let printed = &example.printed();
        if example.is_withheld || !example.has_finished() && printed.trim().is_empty() {
            return;
        }
        let answer = &example.test().answer;
        let is_one_of_several = matches!(example.objection, Some(Objection::Said(_)));
        let titled = [
            (if is_one_of_several { "expected-one" } else { "expected" }, &**answer),
            ("actual", printed),
        ];
        for (id, text) in titled {
            let text = if text.trim().is_empty() { &say!(words, "nothing") } else { text };
            self.sections.push(section::quoting(say!(words, id), text, FOLDER_OUTPUT_LINES));
        }
        // Two short words need no pointing at.
        let is_plain = tokens(answer).count() <= 1 && answer.len() <= 20;
        if let Some(objection) = &example.objection
            && !(is_plain && example.difference().is_some())
        {
            self.sections.extend(section::of_objection(objection, words));
        }
    }

    /// What the reader should know of the way that a folder's problem is judged.
    fn notes_on_the_problem(&mut self) {
        let Assessment { settings, folder_problem, .. } = self.assessment;
        let (Some(folder), Some(problem)) = (&settings.folder, folder_problem) else {
            return;
        };
        section::notes_on(folder, self.words).into_iter().for_each(|note| self.remark(note));
        let lacks_fix = settings.fixes && self.assessment.failure().is_some();
        if lacks_fix && !problem.can_prove_a_fix() && !settings.hides_secrets {
            self.remark(self.words.of(&Caveat::TooFewTests { least: LEAST_TESTS_FOR_A_FIX }));
        }
    }

    /// What to do about the mistakes of form, and how the program fares then.
    fn once_mended(&mut self, failure: &Failure, behind: &Findings) {
        let remedy = match (&failure.hints[..], &self.assessment.openings[..]) {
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
        let line = self.assessment.openings.first().map_or(0, |opening| opening.place.line);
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

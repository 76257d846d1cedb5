//! Programs that are functions, so that no process is started.

use std::sync::Mutex;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::curves::naive::seeded;
use crate::error::JudgeError;
use crate::problem::{Problem, Test};
use crate::runner::{Clock, Ending, Run, Usage};

pub const TWO_AT_ONCE: Setup =
    Setup { parallel: 2, shares_folder: false, time_limit: None, clock: Clock::Cpu };

/// A run that would get `verdict` if what it has printed were wrong.
pub fn run(verdict: Verdict, printed: impl Into<String>) -> Run {
    let ending = match verdict {
        Verdict::RuntimeError => Ending::Signal { number: 11, name: String::new() },
        Verdict::TimeLimit => Ending::WallTime { limit: Duration::ZERO },
        Verdict::MemoryLimit => Ending::OutOfMemory,
        Verdict::OutputLimit => Ending::Output { mib: 1 },
        _ => Ending::Finished,
    };
    let stdout = printed.into().into();
    Run {
        ending,
        usage: Usage::default(),
        stdout,
        stderr: String::new(),
        has_read_stdin: None,
        hindrance: None,
        repeats_killed_run: false,
        folder: String::new(),
        remote: None,
    }
}

pub fn prints(printed: impl Into<String>) -> Run {
    run(Verdict::WrongAnswer, printed)
}

pub fn lasting(seconds: f64, run: Run) -> Run {
    let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    Run { usage: Usage { cpu: time, wall: time, ..run.usage }, ..run }
}

/// A function from an order to its run, or to `None` once it makes no more.
pub struct Function<F> {
    setup: Setup,
    program: Mutex<F>,
    /// Makes runs arrive in another order than they were asked for.
    pub is_out_of_order: bool,
}

impl<F: FnMut(&Order) -> Option<Run> + Send> Function<F> {
    pub fn new(setup: Setup, program: F) -> Self {
        Self { setup, program: program.into(), is_out_of_order: false }
    }
}

impl<F: FnMut(&Order) -> Option<Run> + Send> Executor for Function<F> {
    fn setup(&self) -> Setup {
        self.setup
    }

    fn run(&self, order: Order) -> BoxFuture<'_, Result<Run, JudgeError>> {
        let run = self.program.lock().unwrap()(&order);
        let delay = if self.is_out_of_order { order.test.input.len() % 5 } else { 0 };
        async move {
            for _ in 0..delay {
                tokio::task::yield_now().await;
            }
            run.ok_or(JudgeError::NoMoreRuns)
        }
        .boxed()
    }
}

/// "Add two numbers", where test `n` asks for `n + n²`.
fn addition(tests: u64) -> Problem {
    let test = |n: u64| Test {
        name: format!("sum-{n}"),
        input: format!("{n} {}\n", n * n).into(),
        answer: format!("{}\n", n + n * n).into(),
        complexity: n,
        ..Test::default()
    };
    Problem {
        further_tests: std::sync::Arc::new(move || Box::new((tests..tests + 8).map(test))),
        further_count: 8,
        ..Problem::new((0..tests).map(test).collect())
    }
}

fn graded(setup: Setup, mut program: impl FnMut(&Order, u64, u64) -> Option<Run> + Send) -> Grade {
    let executor = Function::new(setup, |order: &Order| {
        let (a, b) = order.test.input.trim().split_once(' ').unwrap();
        program(order, a.parse().unwrap(), b.parse().unwrap())
    });
    grade(&executor, &addition(20)).now_or_never().unwrap()
}

#[test]
fn programs_that_add_two_numbers_get_their_verdicts_and_scores() {
    let result = |program: fn(u64, u64) -> Run| {
        let Grade { log, score, .. } = graded(TWO_AT_ONCE, |_, a, b| Some(program(a, b)));
        let failed = log.deciding_failure().map(|judged| judged.test().name.clone());
        (
            log.verdict().unwrap(),
            score.tests_passed,
            score.further_passed,
            failed.unwrap_or_default(),
        )
    };
    assert_eq!(result(|a, b| prints(format!(" {}", a + b))), (Verdict::Accepted, 20, 8, "".into()));
    assert_eq!(
        result(|a, b| prints(format!("{}", a * b))),
        (Verdict::WrongAnswer, 1, 0, "sum-1".into())
    );
    assert_eq!(
        result(|a, b| prints(format!("{}", (a + b) % 512))),
        (Verdict::WrongAnswer, 20, 3, "sum-23".into())
    );
    assert_eq!(
        result(|a, b| prints(format!("{} 0", a + b))),
        (Verdict::WrongAnswer, 0, 0, "sum-0".into())
    );
    assert_eq!(
        result(|a, b| run(Verdict::RuntimeError, format!("{}", a + b))),
        (Verdict::RuntimeError, 0, 0, "sum-0".into())
    );
}

#[test]
fn a_score_does_not_depend_on_the_number_of_cores() {
    for parallel in [1, 2, 8, 64] {
        let grade = graded(Setup { parallel, ..TWO_AT_ONCE }, |_, a, b| {
            Some(if a % 2 == 1 {
                run(Verdict::TimeLimit, "")
            } else {
                prints(format!("{}", a + b))
            })
        });
        assert_eq!(grade.score.tests_passed, COSTLY_FAILURES as u64);
    }
}

#[test]
fn a_right_program_is_not_blamed_for_what_other_runs_do_to_it() {
    for (verdict, ran_alone) in [(Verdict::WrongAnswer, true), (Verdict::TimeLimit, false)] {
        let grade = graded(Setup { shares_folder: true, ..TWO_AT_ONCE }, |order, a, b| {
            Some(if !order.alone && a % 7 == 0 {
                run(verdict, "-1")
            } else {
                prints(format!("{}", a + b))
            })
        });
        assert_eq!(grade.log.verdict(), Some(Verdict::Accepted));
        assert_eq!((grade.ran_alone, grade.score.tests_passed), (ran_alone, 20));
    }
}

#[test]
fn a_time_out_that_passes_alone_excuses_nothing_else() {
    for wrong in [0, 10] {
        let grade =
            graded(Setup { parallel: 1, shares_folder: true, ..TWO_AT_ONCE }, |order, a, b| {
                Some(match a {
                    10 if !order.alone => run(Verdict::TimeLimit, ""),
                    _ if a < wrong => prints("-1"),
                    _ => prints(format!("{}", a + b)),
                })
            });
        assert_eq!(grade.log.verdict() == Some(Verdict::Accepted), wrong == 0);
        assert_eq!(grade.score.tests_passed, 20 - wrong);
    }
}

/// The grade of a right program whose first run on one test ends in this way, and whose others take `seconds`.
fn graded_after(ending: &Ending, seconds: f64) -> Grade {
    graded(TWO_AT_ONCE, |order, a, b| {
        let right = lasting(seconds, prints(format!("{}", a + b)));
        Some(if a == 7 && !order.alone { Run { ending: ending.clone(), ..right } } else { right })
    })
}

#[test]
fn cpu_time_is_excused_only_if_the_repeat_needs_a_third_of_the_limit() {
    let limit = Duration::from_secs(3);
    for (ending, seconds, is_excused) in [
        (Ending::CpuTime { limit }, 0.004, false),
        (Ending::CpuTime { limit }, 0.999, false),
        (Ending::CpuTime { limit }, 1.0, true),
        (Ending::WallTime { limit }, 0.004, true),
        (Ending::Sleep { limit }, 0.004, true),
    ] {
        let Grade { log, score, .. } = graded_after(&ending, seconds);
        let verdict = if is_excused { Verdict::Accepted } else { Verdict::TimeLimit };
        assert_eq!(log.verdict(), Some(verdict), "{ending:?} {seconds}");
        assert_eq!(log.excuses().get(&Excuse::BusyMachine), is_excused.then_some(&1));
        assert_eq!(score.tests_passed, 19 + u64::from(is_excused));
    }
}

#[test]
fn a_hindered_run_counts_only_if_it_passes() {
    for wrong in [7, 99] {
        let grade = graded(TWO_AT_ONCE, |_, a, b| {
            let run = prints(format!("{}", a + b + u64::from(a == wrong)));
            Some(Run { hindrance: Some(JudgeError::ToolChanged), ..run })
        });
        assert_eq!(grade.log.verdict(), (wrong == 99).then_some(Verdict::Accepted));
        assert_eq!(grade.error, (wrong == 7).then_some(JudgeError::ToolChanged));
    }
}

/// A run that was made, as the test itself saw it.
struct Seen {
    test: u64,
    alone: bool,
    was_machine_idle: bool,
    verdict: Verdict,
}

/// The rule of the manual, written apart from `log.rs`.
fn is_entitled(setup: Setup, seen: &[Seen]) -> bool {
    let passed = |run: &Seen| run.verdict == Verdict::Accepted;
    let timed_out = |run: &Seen| run.verdict == Verdict::TimeLimit;
    let has_excuse = |(index, run): (usize, &Seen)| {
        let mut repeats = seen[index + 1..].iter().filter(|it| it.alone && it.test == run.test);
        // A repeat that timed out on a busy machine is passed over, and needs an excuse of its own.
        let repeat = repeats.find(|it| it.was_machine_idle || !timed_out(it));
        let was_beside_others = setup.shares_folder && setup.parallel > 1 && !run.alone;
        repeat.is_some_and(passed) && (timed_out(run) || was_beside_others)
    };
    (0..28).all(|test| seen.iter().any(|run| passed(run) && run.test == test))
        && seen.iter().enumerate().filter(|(_, run)| !passed(run)).all(has_excuse)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn accepted_means_a_pass_for_every_test_and_an_excuse_for_every_failure(
        parallel in 1..4usize,
        shares_folder: bool,
        // The first run of each spell of failures, how many more it has, and their verdict.
        spells in prop::collection::vec((
            0..40usize,
            select(&[0, 0, 0, 1, 2, 10]),
            select(&[Verdict::TimeLimit, Verdict::TimeLimit, Verdict::WrongAnswer, Verdict::RuntimeError, Verdict::MemoryLimit]),
        ), 0..4),
        seconds in prop::collection::vec(select(&[0.0, 0.01, f64::INFINITY]), 1..4),
        stops_after in prop::option::weighted(0.2, 0..40usize),
    ) {
        let setup = Setup { parallel, shares_folder, ..TWO_AT_ONCE };
        let mut seen = Vec::new();
        let grade = graded(setup, |order, a, b| {
            let number = seen.len();
            if stops_after.is_some_and(|last| number >= last) {
                return None;
            }
            let spell = spells.iter().find(|(first, more, _)| (*first..=first + more).contains(&number));
            seen.push(Seen { test: a, alone: order.alone, was_machine_idle: order.needs_idle_machine, verdict: spell.map_or(Verdict::Accepted, |it| it.2) });
            let made = spell.map_or(prints(format!("{}", a + b)), |it| run(it.2, "-1"));
            Some(lasting(seconds[number % seconds.len()], made))
        });
        let verdict = grade.log.verdict();
        let is_accepted = verdict == Some(Verdict::Accepted);
        prop_assert!(!is_accepted || is_entitled(setup, &seen));
        prop_assert!(is_accepted || verdict.is_none() || seen.iter().any(|run| run.verdict != Verdict::Accepted));
        prop_assert!(verdict.is_some() || stops_after.is_some());
    }
}

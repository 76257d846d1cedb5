//! `ProblemService` on a real server: the results and refusals of its methods for whole inputs.

use dragon_judge::api::problem_service_client::ProblemServiceClient;
use dragon_judge::api::*;
use futures_util::TryStreamExt;
use tonic::Code;
use tonic::transport::Channel;

use crate::support::*;

pub type Problems = ProblemServiceClient<Channel>;

pub const JOB: &str = "3\n3 3 0 1\n4 2 1 3\n4 2 2 1\n";

pub async fn connect(server: &Server) -> Problems {
    Problems::new(server.channel().await)
}

pub fn variant(problem: Problem, rule: SquareRule, rows_first: bool) -> Option<Variant> {
    let problem = problem.into();
    let rule = rule.into();
    Some(Variant { problem, rule, rows_first, ..Default::default() })
}

pub async fn solve(
    problems: &mut Problems,
    variant: Option<Variant>,
    input: &str,
) -> tonic::Result<String> {
    let input = input.to_owned();
    let solved = problems.solve_input(SolveInputRequest { variant, input }).await?;
    Ok(solved.into_inner().output)
}

async fn generate(
    problems: &mut Problems,
    variant: Option<Variant>,
    count: i64,
) -> tonic::Result<Vec<GenerateTestsResponse>> {
    let seed = Some(7);
    let tests = problems.generate_tests(GenerateTestsRequest { variant, seed, count }).await?;
    tests.into_inner().try_collect().await
}

#[track_caller]
pub fn assert_status<T: std::fmt::Debug>(result: tonic::Result<T>, code: Code, words: &str) {
    let status = result.unwrap_err();
    assert!(status.code() == code && status.message().contains(words), "{status:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn each_method_gives_what_its_command_gives() {
    let server = Server::start("");
    let problems = &mut connect(&server).await;
    for (flags, variant) in [
        ("", None),
        ("--rule sides --rows-first", variant(Problem::Squares, SquareRule::Sides, true)),
    ] {
        // The second input needs a heavy slot, and the third has a long output.
        let heavy = "2\n0 0 0 40\n900 7 1 39\n";
        let long = "1\n50 1 1000000\n";
        for input in [JOB, heavy].into_iter().chain(variant.is_none().then_some(long)) {
            let solved = solve(problems, variant.clone(), input).await.unwrap();
            assert!(solved == dragon(&format!("solve {flags}"), input).out);
        }
        let input = JOB.to_owned();
        let drawn =
            problems.draw_input(DrawInputRequest { variant, input, ..Default::default() }).await;
        assert_eq!(
            drawn.unwrap().into_inner().svg,
            dragon(&format!("draw {flags} --out -"), JOB).out
        );
    }

    for (input, words) in [(JOB, None), ("1\n0 0 0 11\n", Some("-:2: ")), ("", Some("-:1: "))] {
        let request = ValidateInputRequest { input: input.to_owned(), ..Default::default() };
        let found = problems.validate_input(request).await.unwrap().into_inner();
        assert_eq!(found.valid, words.is_none());
        let printed = dragon("validate", input).out;
        assert!(
            found.valid || printed.contains(&format!("-:{}: {}\n", found.line, found.message)),
            "{printed}"
        );
    }

    let submission = Some(Submission {
        input: "1\n1 1 4\n".to_owned(),
        printed: Some(submission::Printed::Output("X+YF".to_owned())),
        ..Submission::default()
    });
    let judged = problems.judge_output(JudgeOutputRequest { submission }).await;
    let judgement = judged.unwrap().into_inner().judgement.unwrap();
    let printed = Folder::new().write("in", "1\n1 1 4\n").dragon("judge --json in", "X+YF");
    assert_eq!(printed.json()[0]["judgement"], serde_json::json!(judgement));

    let info = problems.get_info(GetInfoRequest {}).await.unwrap().into_inner();
    assert!(dragon("--version", "").out.contains(&info.version));
    assert_eq!((info.max_message_bytes, info.max_batch_items), (4 << 20, 65_536));
    assert!(info.hints.iter().any(|hint| hint.code == "position-from-zero"));
}

#[tokio::test(flavor = "multi_thread")]
async fn generated_tests_are_the_commands_files() {
    let server = Server::start("");
    let problems = &mut connect(&server).await;
    for (flags, problem, count) in [
        ("--problem squares --seed 7 --count 150", Problem::Squares, 150),
        ("--problem substrings --complete", Problem::Substrings, 0),
    ] {
        let folder = Folder::new();
        folder.dragon(&format!("generate {flags} --out ."), "");
        let tests =
            generate(problems, variant(problem, SquareRule::Corners, false), count).await.unwrap();
        assert_eq!(2 * tests.len(), std::fs::read_dir(&folder.0).unwrap().count());
        assert!(tests.is_sorted_by_key(|test| &test.name));
        for test in tests {
            assert_eq!(test.input, folder.read(&format!("{}.in", test.name)));
            assert_eq!(test.answer, folder.read(&format!("{}.ans", test.name)));
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_request_that_cannot_be_served_is_told_why() {
    let server = Server::start("--max-job-steps 1000000");
    let problems = &mut connect(&server).await;
    let flood = format!("9000\n{}", "61 1 1048576\n".repeat(9000));
    let large: String = (0..900).map(|i| format!("{} {} 0 45\n", i * i * 97, i * 7919)).collect();
    for (input, code, words) in [
        ("", Code::InvalidArgument, "line 1: "),
        ("2\n0 0 0 0\n0 0 4 0\n", Code::InvalidArgument, "line 3: direction is 4"),
        ("2\n0 1 1\n0 2 2\n", Code::InvalidArgument, "line 3: position is 2"),
        (&flood, Code::ResourceExhausted, "line 5: the output is over"),
        (&format!("900\n{large}"), Code::ResourceExhausted, "--max-job-steps"),
        (&" ".repeat(5 << 20), Code::OutOfRange, "--max-message-bytes"),
    ] {
        assert_status(solve(problems, None, input).await, code, words);
    }
    for (input, code) in
        [("1\n0 0 0 30\n", Code::ResourceExhausted), ("1\n0 1 1\n", Code::InvalidArgument)]
    {
        let request = DrawInputRequest { input: input.to_owned(), ..Default::default() };
        assert_status(problems.draw_input(request).await, code, "line ");
    }
    let rows_first = variant(Problem::Squares, SquareRule::Corners, true);
    let solved = solve(problems, rows_first, "1\n2000000000 0 0 0\n").await;
    assert_status(solved, Code::InvalidArgument, "line 2: row is");
    let unknown = Some(Variant { problem: 9, ..Variant::default() });
    let squares = variant(Problem::Squares, SquareRule::Corners, false);
    for (variant, count, words) in
        [(None, 1, "must be set"), (unknown, 1, "problem is 9"), (squares, -1, "count is -1")]
    {
        assert_status(generate(problems, variant, count).await, Code::InvalidArgument, words);
    }
    for (submission, words) in [(None, "must be set"), (Some(Submission::default()), "line 1: ")] {
        let judged = problems.judge_output(JudgeOutputRequest { submission }).await;
        assert_status(judged, Code::InvalidArgument, words);
    }
}

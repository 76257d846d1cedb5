//! `--rows-first` on the commands that read a user's input.

use dragon_judge::api::judge_service_server::{JudgeService, JudgeServiceServer};
use dragon_judge::api::*;
use tokio_stream::StreamExt;
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Result, Status, Streaming};

use crate::support::*;

/// The same job in the two forms.
const ROWS_FIRST: &str = "2\n30 12 0 3\n32 12 0 3\n";
const X_FIRST: &str = "2\n12 30 0 3\n12 32 0 3\n";

/// Passes submissions on to a server without `rows_first`, as a server before 0.2.0 reads them.
struct WithoutRowsFirst(Rpc);

#[tonic::async_trait]
impl JudgeService for WithoutRowsFirst {
    type GetSubstringsStream = Streaming<GetSubstringsResponse>;
    type CountSquaresStream = Streaming<CountSquaresResponse>;
    type JudgeSubmissionsStream = Streaming<JudgeSubmissionsResponse>;

    async fn get_substrings(
        &self,
        _: Request<Streaming<GetSubstringsRequest>>,
    ) -> Result<Response<Self::GetSubstringsStream>> {
        Err(Status::unimplemented("this server only judges"))
    }

    async fn count_squares(
        &self,
        _: Request<Streaming<CountSquaresRequest>>,
    ) -> Result<Response<Self::CountSquaresStream>> {
        Err(Status::unimplemented("this server only judges"))
    }

    async fn judge_submissions(
        &self,
        request: Request<Streaming<JudgeSubmissionsRequest>>,
    ) -> Result<Response<Self::JudgeSubmissionsStream>> {
        let batches = request.into_inner().map_while(Result::ok).map(|mut batch| {
            for submission in &mut batch.submissions {
                submission.rows_first = false;
            }
            batch
        });
        self.0.clone().judge_submissions(batches).await
    }
}

#[test]
fn solve_reads_the_row_first() {
    assert_eq!(dragon("solve --rows-first", ROWS_FIRST).out, "9\n");
    assert_eq!(dragon("solve", X_FIRST).out, "9\n");
    assert_ne!(dragon("solve", ROWS_FIRST).out, "9\n");
    assert_eq!(dragon("solve --rows-first", "1\n2 6 5\n").out, "+FX-Y\n");
}

#[test]
fn messages_name_the_columns_as_they_are_written() {
    for (input, message) in [
        ("1\n2000000000 5 0 0\n", "row is 2000000000, but"),
        ("1\n5 2000000000 0 0\n", "column is 2000000000, but"),
        ("2\n5 5 0 0\n5 5 0\n", "(row column direction generation)"),
        ("1\n5 5\n", "(row column direction generation)"),
    ] {
        for command in ["solve in", "judge in", "checker testlib in in in"] {
            let folder = Folder::new();
            let ran = folder.write("in", input).dragon(&format!("{command} --rows-first"), "");
            assert!(ran.err.contains(message), "{command}: {ran:?}");
        }
    }
    let drawn = dragon("draw --rows-first", "1\n2000000000 5 0 0\n");
    assert!(drawn.err.starts_with("-:2: row is"), "{drawn:?}");
    let validated = dragon("validate --rows-first", "1\n5 101 0 0\n");
    assert!(validated.out.starts_with("-:2: column is"), "{validated:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn every_server_gives_the_verdict_and_the_words_of_this_process() {
    let folder = Folder::new();
    let server = Server::start("");
    let incoming = TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap();
    let older = incoming.local_addr().unwrap().to_string();
    let service = JudgeServiceServer::new(WithoutRowsFirst(server.rpc().await));
    tokio::spawn(tonic::transport::Server::builder().serve_with_incoming(service, incoming));

    let misread = dragon("solve", ROWS_FIRST).out;
    let two = format!("Title\r\n2\r\n\r\n{ROWS_FIRST}---\n{ROWS_FIRST}");
    let quoted = "answer 2, for the 2 curves (30 12 0 3, 32 12 0 3) on line 8";
    for (input, output, code, words) in [
        (ROWS_FIRST, "9", 0, "accepted"),
        (ROWS_FIRST, &misread, 1, "expected: 9\n"),
        (&two, "9 0", 1, quoted),
        ("\n2 30\n12 0 3 32 12\n0 3", "0", 1, "(30 12 0 3, 32 12 0 3) on line 2"),
        ("1\n\n2000000000 5 0 0\n", "0", 1, "in:3: row is 2000000000"),
    ] {
        folder.write("in", input).write("out", output).write("empty", "");
        for command in ["judge --problem squares in out", "checker testlib in out empty"] {
            let run = |address: &str| {
                let ran =
                    folder.dragon(&format!("--server '{address}' {command} --rows-first"), "");
                (ran.code, ran.out + &ran.err)
            };
            let local = run("");
            if command.starts_with("judge") {
                assert!(local.0 == code && local.1.contains(words), "{local:?}");
            }
            assert_eq!([run(&server.address), run(&older)], [local.clone(), local]);
        }
    }
}

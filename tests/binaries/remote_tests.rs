//! `dragon test --server`, which investigates in its own process.

use crate::support::*;

fn test_sides(flags: &str) -> Ran {
    dragon(
        &format!(
            "test --problem squares --json --time-limit 60 {flags} -- '{DRAGON}' solve --rule sides"
        ),
        "",
    )
}

#[test]
fn a_server_changes_nothing_but_must_be_there() {
    let steady_fields = |ran: Ran| {
        assert_eq!(ran.code, 1, "{ran:?}");
        let mut report = ran.json().remove(0);
        // The command to repeat is the one that was typed, with its server.
        let may_differ = ["cpuSeconds", "peakMib", "slowestSeconds", "repeat"];
        report.as_object_mut().unwrap().retain(|field, _| !may_differ.contains(&field.as_str()));
        report
    };
    let local = steady_fields(test_sides(""));
    assert_eq!(local["hints"][0]["code"], "sides-not-corners");
    let server = Server::start("--max-message-bytes 20");
    assert_eq!(steady_fields(test_sides(&format!("--server {}", server.address))), local);

    // This listener never answers.
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let ran = test_sides(&format!("--server {}", silent.local_addr().unwrap()));
    assert!(ran.code == 2 && ran.err.contains("cannot reach a server"), "{ran:?}");
}

#[test]
fn the_server_flags_are_only_in_the_long_help() {
    for (flag, is_shown) in [("-h", false), ("--help", true)] {
        let help = dragon(&format!("test {flag}"), "").out;
        assert_eq!((help.contains("--server"), help.contains("--ca-cert")), (is_shown, is_shown));
    }
}

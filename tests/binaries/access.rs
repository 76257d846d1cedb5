use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use tonic::Code;
use tonic::transport::Channel;
use tonic_health::pb::{HealthCheckRequest, health_client::HealthClient};

use crate::support::*;

const QUERY: &str = "1\n0 1 2\n";
const TLS: &str = "--tls-cert ours-leaf.pem --tls-key ours-leaf.key";

/// Two CAs, `ours` and `other`, each with a certificate for 127.0.0.1, and a file of tokens.
fn secrets() -> Folder {
    let folder = Folder::new();
    for name in ["ours", "other"] {
        let mut authority = CertificateParams::default();
        authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        authority.distinguished_name.push(rcgen::DnType::CommonName, name);
        let authority =
            CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
        let key = KeyPair::generate().unwrap();
        let leaf = CertificateParams::new(["127.0.0.1".to_owned()])
            .unwrap()
            .signed_by(&key, &authority)
            .unwrap();
        folder.write(&format!("{name}.pem"), authority.pem());
        folder
            .write(&format!("{name}-leaf.pem"), leaf.pem())
            .write(&format!("{name}-leaf.key"), key.serialize_pem());
    }
    folder
        .write("tokens", "\u{feff}# staff\r\nfirst-secret \r\n\r\nsecond-secret")
        .write("wrong", "wrong-secret\n");
    folder
}

fn start(folder: &Folder, flags: &str) -> Server {
    Server::start_with(folder.command(SERVER, flags), "127.0.0.1:0")
}

fn assert_explains(folder: &Folder, flags: &str, advice: &str) {
    let ran = folder.dragon(&format!("solve {flags}"), QUERY);
    assert!(
        ran.code == 2 && ran.err.lines().count() == 1 && ran.err.contains(advice),
        "{flags}: {ran:?}"
    );
    assert!(!ran.err.contains("gave up"));
}

#[test]
fn unsafe_or_broken_settings_stop_the_start() {
    let folder = secrets();
    folder.write("blank", "\n # none\n").write("spaced", "ok\na secret\n");
    for (flags, cause) in [
        ("--listen 0.0.0.0:0", "--allow-anonymous"),
        (&format!("--listen 0.0.0.0:0 {TLS}"), "--allow-anonymous"),
        ("--token-file blank", "has no token"),
        ("--token-file missing", "cannot read the token file missing"),
        ("--token-file spaced", "spaced:2: a token must be"),
        ("--tls-cert ours-leaf.pem", "both --tls-cert and --tls-key"),
        ("--tls-client-ca ours.pem", "both --tls-cert and --tls-key"),
        ("--tls-cert blank --tls-key ours-leaf.key", "blank has no PEM certificate"),
        ("--tls-cert ours-leaf.pem --tls-key blank", "cannot read a private key from blank"),
        ("--tls-cert ours-leaf.pem --tls-key other-leaf.key", "cannot use the certificate"),
        (&format!("{TLS} --tls-client-ca blank"), "blank has no PEM certificate"),
        ("--listen 50051", "HOST:PORT"),
    ] {
        let mut command = folder.command(SERVER, flags);
        command.env("DRAGON_LISTEN", "127.0.0.1:0");
        let ran = run(command, "");
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(cause), "{flags}: {ran:?}");
        assert!(!ran.err.contains("secret"));
    }
}

#[test]
fn tokens_admit_and_are_never_logged() {
    let folder = secrets();
    let server = start(&folder, &format!("{TLS} --token-file tokens --log-level trace"));
    let flags = format!("--server {} --ca-cert ours.pem", server.address);
    assert_eq!(folder.dragon(&format!("solve {flags} --token-file tokens"), QUERY).out, "FX\n");
    let mut from_environment = folder.command(DRAGON, &format!("solve {flags}"));
    from_environment.env("DRAGON_TOKEN", "second-secret");
    assert_eq!(run(from_environment, QUERY).out, "FX\n");

    assert_explains(&folder, &flags, "no bearer token; give a valid token with --token-file");
    assert_explains(&folder, &format!("{flags} --token-file wrong"), "token is not known");
    assert_eq!(server.refusals("token"), 2, "a refusal is not retried");
    assert!(!format!("{:?}", server.log()).contains("secret"));
}

#[tokio::test]
async fn only_health_is_open_and_a_clients_text_stays_on_one_line() {
    let folder = secrets();
    let server = start(&folder, "--token-file tokens");
    let endpoint = Channel::from_shared(format!("http://{}", server.address)).unwrap();
    let channel = endpoint.user_agent("a\"b\tc").unwrap().connect().await.unwrap();
    HealthClient::new(channel.clone()).check(HealthCheckRequest::default()).await.unwrap();
    let mut rpc = Rpc::new(channel);
    assert_eq!(texts(&mut rpc, vec![]).await.unwrap_err().code(), Code::Unauthenticated);
    assert_eq!(counts(&mut rpc, vec![]).await.unwrap_err().code(), Code::Unauthenticated);
    assert_eq!(
        rpc.judge_submissions(left_open([])).await.unwrap_err().code(),
        Code::Unauthenticated
    );
    assert!(server.log()[1]["agent"].as_str().unwrap().starts_with("a\"b\tc"));
}

#[test]
fn a_certificate_may_come_from_a_pipe() {
    let folder = secrets();
    let server = start(&folder, TLS);
    let ran = folder.write("in", QUERY).dragon(
        &format!("solve in --server {} --ca-cert /dev/stdin", server.address),
        folder.read("ours.pem"),
    );
    assert_eq!(ran.out, "FX\n", "{ran:?}");
}

#[test]
fn each_tls_failure_is_explained() {
    let folder = secrets();
    let mutual = start(&folder, &format!("{TLS} --tls-client-ca ours.pem"));
    let plain = start(&folder, "");
    let at = |flags: &str| format!("--server https://{} {flags}", mutual.address);
    let identity = "--cert ours-leaf.pem --key ours-leaf.key";
    assert_eq!(
        folder.dragon(&format!("solve {} {identity}", at("--ca-cert ours.pem")), QUERY).out,
        "FX\n"
    );

    assert_explains(&folder, &at(identity), "--ca-cert");
    assert_explains(&folder, &at(&format!("--ca-cert other.pem {identity}")), "the CA that signed");
    assert_explains(&folder, &at("--ca-cert ours.pem"), "--cert and --key");
    assert_explains(
        &folder,
        &at("--ca-cert ours.pem --cert other-leaf.pem --key other-leaf.key"),
        "--cert and --key",
    );
    assert_explains(&folder, &at("--ca-cert tokens"), "tokens has no PEM certificate");
    assert_explains(
        &folder,
        &at("--ca-cert ours.pem").replace("127.0.0.1", "localhost"),
        "not valid for name",
    );
    assert_explains(&folder, &format!("--server {}", mutual.address), "https://");
    assert_explains(&folder, &format!("--server {} --ca-cert ours.pem", plain.address), "http://");
}

#[test]
fn every_empty_variable_counts_as_unset() {
    let emptied = |program, arguments| {
        let help = run(command(program, &format!("{arguments} --help")), "").out;
        let words = help.split(|c: char| !c.is_ascii_uppercase() && c != '_');
        let names: Vec<_> = words.filter(|word| word.starts_with("DRAGON_")).collect();
        assert!(names.len() > 4, "{help}");
        let mut command = command(program, arguments);
        command.envs(names.into_iter().map(|name| (name, "")));
        command
    };
    assert_eq!(run(emptied(DRAGON, "solve"), QUERY).out, "FX\n");
    let server = Server::start_with(emptied(SERVER, ""), "127.0.0.1:0");
    let mut remote = emptied(DRAGON, "solve");
    remote.args(["--server", &server.address]);
    assert_eq!(run(remote, QUERY).out, "FX\n");
}

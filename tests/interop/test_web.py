"""`dragon-server --web`, from a page in Chromium and from curl."""

import base64
import functools
import http.server
import json
import queue
import socket
import threading

import h2.errors
import pytest
from conftest import RIGHT, ROOT, chromium, eventually, run
from raw_grpc import BareCall
from test_deploying import write_secrets

# A gRPC-Web frame that holds an empty message.
EMPTY = "\0" * 5


@pytest.fixture
def site(tmp_path):
    """Serves the browser example, bundled as its comment says. The page posts what it was told."""
    built = run("npm", "run", "bundle", "--", f"--outdir={tmp_path}", cwd=ROOT / "examples/node")
    assert built.returncode == 0, built.stderr
    (tmp_path / "index.html").write_text(
        "<script type=module>import { judge } from './browser.js';"
        f"const body = await judge(location.hash.slice(1), 'a.c', {json.dumps(RIGHT)}).catch(String);"
        "fetch('/', { method: 'POST', body });</script>"
    )
    posted = queue.Queue()

    class Pages(http.server.SimpleHTTPRequestHandler):
        def do_POST(self):
            posted.put(self.rfile.read(int(self.headers["Content-Length"])).decode())

    handler = functools.partial(Pages, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as pages:
        threading.Thread(target=pages.serve_forever).start()
        yield f"http://127.0.0.1:{pages.server_port}", posted
        pages.shutdown()


def test_a_page_of_an_allowed_origin_judges_a_source(serve, spawn, site, tmp_path):
    origin, posted = site
    write_secrets(tmp_path, "")
    tls = ["--tls-cert", tmp_path / "cert.pem", "--tls-key", tmp_path / "key.pem"]
    for scheme, flags, shown in [
        ("http", ["--allow-origin", origin], "accepted"),
        ("https", ["--allow-origin", origin, *tls], "accepted"),
        ("http", [], "ConnectError"),
    ]:
        url = f"{origin}/#{scheme}://{serve('--web', '--run-programs', *flags).address}"
        profile = tmp_path / f"profile{len(flags)}"
        browser = spawn(*chromium(profile), "--ignore-certificate-errors", url)
        assert posted.get(timeout=200).startswith(shown)
        browser.terminate()


def post(url, *flags):
    """The HTTP version and status of a call to GetInfo, and whether it ends with gRPC's OK."""
    ran = run(
        "sh", "-c", 'curl -s --noproxy "*" "$@" | tr -cd "[:print:]"', "curl", *flags,
        "-H", "content-type: application/grpc-web+proto", "--data-binary", "@-",
        "-w", "|%{http_version} %{http_code}", f"{url}/dragon.v1.ProblemService/GetInfo", stdin=EMPTY,
    )  # fmt: skip
    return ran.stdout.rpartition("|")[2], "grpc-status:0" in ran.stdout


def test_http_1_needs_a_known_host(serve):
    url = "http://" + serve("--web", "--allow-host", "judge.example").address
    for host in ["127.0.0.1:1", "[::1]", "localhost:50051", "Judge.example"]:
        assert post(url, "-H", f"Host: {host}") == ("1.1 200", True)
    for host in ["other.example", "localhost.example", "127.0.0.1.example"]:
        assert post(url, "-H", f"Host: {host}") == ("1.1 403", False)
    assert post(url, "--http2-prior-knowledge") == ("2 200", True)
    assert not post("http://" + serve().address)[1]


def test_both_versions_work_over_tls_and_need_the_token(serve, tmp_path):
    write_secrets(tmp_path, "secret")
    server = serve(
        "--web", "--tls-cert", tmp_path / "cert.pem", "--tls-key", tmp_path / "key.pem",
        "--token-file", tmp_path / "tokens",
    )  # fmt: skip
    for version in ["1.1", "2"]:
        call = [f"https://{server.address}", "--cacert", tmp_path / "cert.pem", f"--http{version}"]
        assert post(*call, "-H", "authorization: Bearer secret") == (f"{version} 200", True)
        assert post(*call) == (f"{version} 200", False)


def head(url, *flags):
    return run("curl", "-sI", "--noproxy", "*", url, *flags).stdout.lower()


def test_an_origin_matches_with_and_without_its_usual_port(serve):
    allowed = "https://a.example:443,HTTP://B.example/,https://c.example:80,http://[::1]:80"
    url = "http://" + serve("--web", "--allow-origin", allowed).address

    def is_allowed(origin):
        preflight = ["-XOPTIONS", f"-Horigin: {origin}", "-Haccess-control-request-method: POST"]
        return "allow-origin" in head(f"{url}/dragon.v1.ProblemService/GetInfo", *preflight)

    for origin in [
        "https://a.example",
        "https://a.example:443",
        "http://b.example",
        "http://[::1]",
    ]:
        assert is_allowed(origin), origin
    for origin in [
        "http://a.example",
        "https://a.example:80",
        "https://b.example",
        "https://c.example",
    ]:
        assert not is_allowed(origin), origin


@pytest.mark.parametrize("flags", [[], ["--http2-prior-knowledge"], ["--http1.0", "-HHost:"]])
def test_head_gives_a_files_headers(serve, flags):
    url = "http://" + serve("--web").address
    for path in ["/", "/page/main.js", "/page/ko.json"]:
        size = len(run("curl", "-s", "--noproxy", "*", url + path).stdout.encode())
        ran = run("curl", "-sI", "--noproxy", "*", url + path, *flags)
        assert ran.returncode == 0 and " 200" in ran.stdout.splitlines()[0]
        assert f"content-length: {size}\n" in ran.stdout


def send(address, text):
    """Sends HTTP/1.1 from a socket that takes in little, and reads nothing."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    host, port = address.split(":")
    client.connect((host, int(port)))
    client.sendall(text.encode())
    return client


def call_head(path, kind, length):
    return f"POST {path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: {kind}\r\ncontent-length: {length}\r\n\r\n"


def test_a_client_that_never_reads_is_closed(serve):
    server = serve("--web", "--idle-timeout", "1", "--handshake-timeout", "600")
    # A GenerateTestsRequest for a million tests of squares.
    generate = "\0\0\0\0\x08\x0a\x02\x08\x02\x18\xc0\x84\x3d"
    text = base64.b64encode(generate.encode("latin-1")).decode()
    path = "/dragon.v1.ProblemService/GenerateTests"
    for request in [
        "GET /page/ko.json HTTP/1.1\r\nhost: localhost\r\n\r\n" * 1000,
        call_head(path, "application/grpc-web-text", len(text)) + text,
    ]:
        with send(server.address, request):
            eventually(lambda: server.metric("dragon_open_connections") == 1)
            eventually(lambda: server.metric("dragon_open_connections") == 0)
    assert server.metric('dragon_refusals_total{reason="unread"}') >= 2
    assert server.metric("dragon_open_streams") == 0


def test_a_call_of_the_pages_takes_one_slot_from_its_first_byte(serve):
    server = serve("--web", "--max-streams", "1")
    url = f"http://{server.address}"

    def status(route):
        call = ["-Hcontent-type: application/json", "-d", '{"variant": {"problem": 2}}']
        flags = ["-s", "--noproxy", "*", "-o/dev/null", "-w%{http_code}"]
        return run("curl", *flags, *call, f"{url}/page/{route}").stdout

    with send(server.address, call_head("/page/decode", "application/json", 100)):
        eventually(lambda: server.metric("dragon_open_streams") == 1)
        assert (status("decode"), status("offer"), post(url)[1]) == ("503", "503", False)
    eventually(lambda: server.metric("dragon_open_streams") == 0)
    assert status("offer") == "200"
    assert any(line.get("method") == "/page/decode" for line in server.log())


def test_an_unread_reply_over_http_2_gives_up_its_slot(serve):
    server = serve("--web", "--idle-timeout", "1")
    # JSON spells each of these bytes in six, so the reply is larger than the stream's window.
    content = base64.b64encode(b"\1" * 12_000).decode()
    with BareCall(server.address, "/page/decode", {"content-type": "application/json"}) as call:
        request = json.dumps({"file": {"name": "a.c", "content": content}})
        call.http.send_data(1, request.encode(), end_stream=True)
        assert call.reset_code() == h2.errors.ErrorCodes.CANCEL
    eventually(lambda: server.metric("dragon_open_streams") == 0)

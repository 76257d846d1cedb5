"""`dragon-server --web`, from a page in Chromium and from curl."""

import functools
import http.server
import json
import queue
import threading

import pytest
from conftest import PROGRAMS, ROOT, chromium, run
from test_deploying import write_secrets

RIGHT = (PROGRAMS / "right/squares.list-of-directions.c").read_text()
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

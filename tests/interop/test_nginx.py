"""The example nginx configuration, with the client, grpcurl and the page behind it."""

import pytest
from conftest import PROGRAMS, ROOT, eventually, free_address, is_listening, run, write
from playwright.sync_api import expect
from test_deploying import write_secrets


@pytest.fixture
def proxy(serve, spawn, tmp_path):
    """nginx's address. Only the addresses, the folder and the page's limit differ from the example's."""
    write_secrets(tmp_path, "secret")
    server = serve("--web", "--run-programs", "--token-file", tmp_path / "tokens")
    address = free_address()
    site = (ROOT / "examples/nginx.conf").read_text().replace("127.0.0.1:50051", server.address)
    site = site.replace("listen 443", f"listen {address}").replace(
        "/etc/dragon-server", str(tmp_path)
    )
    site = site.replace("client_max_body_size 4m", "client_max_body_size 100k")
    folders = [
        f"{it}_temp_path {it};" for it in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    ]
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; events {}\n"
        f"http {{ access_log off; {' '.join(folders)}\n{site}}}\n"
    )
    spawn("/usr/sbin/nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr")
    eventually(lambda: is_listening(address))
    return address


def test_grpc_passes_in_both_directions_at_once(proxy, tmp_path):
    queries = "".join(f"50 {1 + index * 997} 50\n" for index in range(400_000))
    text = f"400000\n{queries}"
    flags = ["--server", proxy, "--ca-cert", tmp_path / "cert.pem"]
    ran = run("dragon", "solve", *flags, stdin=text, env={"DRAGON_TOKEN": "secret"})
    assert (ran.stderr, ran.stdout == run("dragon", "solve", stdin=text).stdout) == ("", True)
    assert "valid token" in run("dragon", "solve", *flags, stdin=text).stderr
    assert run("dragon", "health", *flags).stdout == "serving\n"
    tls = ["-cacert", tmp_path / "cert.pem", "-H", "authorization: Bearer secret"]
    assert "ProgramService" in run("grpcurl", *tls, proxy, "list").stdout


def test_the_page_shows_progress_as_it_comes_and_a_refusal_for_size(proxy, visit):
    page = visit(f"https://{proxy}/#token=secret", ignore_https_errors=True)
    right = next(PROGRAMS.glob("right/squares.*.py")).read_text()
    # This takes minutes in all, so progress that was held back would not be seen.
    write(page, "python", f"import time\ntime.sleep(5)\n{right}")
    page.click("#submit")
    expect(page.locator("#result-pane")).to_contain_text("running the tests", timeout=30_000)
    page.reload()
    write(page, "python", "#" * 200_000)
    page.click("#submit")
    expect(page.locator("#result-pane .error")).to_have_text("This is too large for the server.")

"""The Dockerfile and the compose file. No container can run here, so their commands run outside one."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from conftest import PROGRAMS, QUICK, ROOT, eventually, free_address, run

DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", " ")


def instruction(name):
    return re.findall(f"^{name} (.*)", DOCKERFILE, re.MULTILINE)[-1]


def test_the_image_is_built_from_what_the_package_has():
    """The step `install` of `.ci/run` builds the package."""
    ignored = (ROOT / ".dockerignore").read_text()
    context = set(re.findall("^!(.*)", ignored, re.MULTILINE))
    listed = run("cargo", "package", "--list", "--locked", "--allow-dirty").stdout.split()
    for path in (Path(it) for it in listed if (ROOT / it).exists()):
        assert any(path.is_relative_to(it) for it in context), path
    version = re.search('rust-version = "(.*)"', (ROOT / "Cargo.toml").read_text())[1]
    assert f"FROM rust:{version}-" in DOCKERFILE


def test_debian_has_the_images_packages():
    for package in re.search("--no-install-recommends (.*?)&&", DOCKERFILE)[1].split():
        assert run("apt-cache", "show", package).returncode == 0, package


def test_the_images_command_judges_with_no_privilege_and_wants_the_token(spawn):
    service = json.loads(run("docker-compose", "config", "--format", "json").stdout)["services"][
        "dragon"
    ]
    assert service["secrets"][0]["target"] == "/run/secrets/tokens"
    assert [port["host_ip"] for port in service["ports"]] == ["127.0.0.1"]
    address = free_address()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def outside(text):
            text = re.sub(r"[\d.]+:50051", address, text)
            return text.replace("/run/secrets", name).replace("/home/dragon", name)

        (folder / "tokens").write_text("secret")
        for binary in ["dragon", "dragon-server"]:
            shutil.copy(shutil.which(binary), folder)
        variables = dict(word.split("=") for word in outside(instruction("ENV")).split())
        variables |= service["environment"] | {"PATH": f"{name}:/usr/bin:/bin"}
        user, group = map(int, instruction("USER").split(":"))
        os.chown(folder, user, group)
        inside = {"env": variables, "user": user, "group": group, "extra_groups": [], "cwd": "/"}
        check = json.loads(outside(instruction("HEALTHCHECK").partition(" CMD ")[2]))

        def is_healthy():
            return subprocess.run(check, capture_output=True, check=False, **inside).returncode == 0

        assert not is_healthy()
        server = spawn(
            "setpriv", "--no-new-privs", *json.loads(instruction("ENTRYPOINT")), **inside
        )
        eventually(is_healthy)
        names = [
            "capped-high-enough.cpp",
            "recursive-turtle.java",
            "generator.py",
            "paper-folding.js",
        ]
        sources = [next(PROGRAMS.glob(f"right/*.{it}")) for it in names]
        test = ["dragon", "test", *QUICK, "--upload", "--server", address]
        ran = run(*test, *sources, env={"DRAGON_TOKEN": "secret"})
        assert (ran.returncode, ran.stderr) == (0, ""), ran.stdout
        assert run(*test, sources[0]).returncode == 2
        server.terminate()
        assert server.wait() == 0

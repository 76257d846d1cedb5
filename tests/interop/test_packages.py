"""What `dragon package` writes, as read by Kattis's and DMOJ's own code."""

import os
import shutil

import pytest
from conftest import run
from dmoj import judgeenv
from dmoj.problem import Problem
from dmoj.problem import TestCase as DmojCase

VARIANTS = [("substrings", "corners"), ("squares", "corners"), ("squares", "sides")]


def package(folder, host, problem, rule):
    flags = ("--problem", problem, "--rule", rule, "--format", host, "--out", folder)
    ran = run("dragon", "package", *flags)
    assert ran.returncode == 0, ran.stderr
    return folder


def build(source, folder):
    program = folder / source.stem
    ran = run("g++", "-O2", "-std=c++11", "-Wall", "-Wextra", "-Werror", source, "-o", program)
    assert ran.returncode == 0, ran.stderr
    return program


@pytest.mark.parametrize(("problem", "rule"), VARIANTS)
def test_kattis_verifies_the_package_without_dragon(problem, rule, tmp_path):
    folder = package(tmp_path / "dragon", "kattis", problem, rule)
    path = [entry for entry in os.get_exec_path() if not shutil.which("dragon", path=entry)]
    ran = run(shutil.which("verifyproblem"), folder, env={"PATH": os.pathsep.join(path)})
    report = ran.stdout + ran.stderr
    # The one warning is about the license, which is for whoever hosts the problem to choose.
    assert "0 errors, 1 warning" in report and "License is 'unknown'" in report, report
    assert "solution.cpp (C++) OK: AC" in report
    assert "Sample Input 1" in (folder / "problem.html").read_text()
    wrong = list(folder.glob("submissions/wrong_answer/*.cpp"))
    assert len(wrong) >= 4
    for source in wrong:
        assert f"{source.name} (C++) OK: WA" in report


def test_kattis_can_run_dragon_as_a_packages_two_validators(tmp_path):
    folder = package(tmp_path / "dragon", "kattis", "squares", "corners")
    (folder / "problem.yaml").write_text("validation: custom\n")
    shutil.rmtree(folder / "input_validators")
    commands = {"input": "validate --problem squares --kattis", "output": 'checker kattis "$@"'}
    for kind, command in commands.items():
        program = folder / f"{kind}_validators/dragon"
        program.mkdir(parents=True)
        for name, line in [("build", "true"), ("run", f"exec dragon {command}")]:
            (program / name).write_text(f"#!/bin/sh\n{line}\n")
            (program / name).chmod(0o755)
    parts = ("validators", "data", "submissions")
    ran = run("verifyproblem", folder, "-s", "solution|stray", "-p", *parts)
    report = ran.stdout + ran.stderr
    assert ran.returncode == 0, report
    assert "solution.cpp (C++) OK: AC" in report
    assert "stray_point.cpp (C++) OK: WA" in report


@pytest.mark.parametrize(("problem", "rule"), VARIANTS)
def test_dmoj_loads_the_package_and_its_checker_tells_right_from_wrong(
    problem, rule, tmp_path, monkeypatch
):
    folder = package(tmp_path / "problems" / (problem + rule), "dmoj", problem, rule)
    monkeypatch.setattr(judgeenv, "problem_globs", [str(tmp_path / "problems" / "*")])
    judgeenv.clear_problem_dirs_cache()
    loaded = Problem(folder.name, 1, 512 << 10, {})
    cases = [
        DmojCase(index, 0, case, loaded) for index, case in enumerate(loaded.config.test_cases)
    ]
    assert len(cases) == len(list(folder.glob("data/*/*.in")))
    assert sum(case.points for case in cases) == len(list(folder.glob("data/secret/*.in")))

    # DMOJ skips all that follows a failed case of no points.
    assert [case.points for case in cases] == sorted((case.points for case in cases), reverse=True)

    def passes(source):
        program = build(source, tmp_path)
        outputs = (run(program, stdin=case.input_data().decode()).stdout for case in cases)
        return all(
            case.checker()(output.encode(), case.output_data())
            for case, output in zip(cases, outputs, strict=True)
        )

    assert passes(folder / "submissions/accepted/solution.cpp")
    assert not passes(min(folder.glob("submissions/wrong_answer/*.cpp")))


@pytest.mark.parametrize(
    ("problem", "valid"),
    [
        ("substrings", "1\n1 2 4\n"),
        ("substrings", "1\n50 1000000000 50\n"),
        ("squares", "1\n99 2 0 2\n"),
    ],
)
def test_the_packaged_validator_agrees_with_dragon_validate(problem, valid, tmp_path):
    folder = package(tmp_path / "dragon", "kattis", problem, "corners")
    validator = build(folder / "input_validators/validate/validate.cpp", tmp_path)
    texts = {
        valid[:at] + new + valid[at + removed :]
        for at in range(len(valid) + 1)
        for new in ["", *"0134 \n\r-"]
        for removed in (0, 1)
    }
    record = valid.partition("\n")[2]
    texts |= {f"{count}\n" + record * count for count in (0, 20, 21, 50, 51)}
    codes = set()
    for text in texts:
        ours = run("dragon", "validate", "--kattis", "--problem", problem, stdin=text).returncode
        assert run(validator, stdin=text).returncode == ours, repr(text)
        codes.add(ours)
    assert codes == {42, 43}

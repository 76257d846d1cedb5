"""The shape that docs/architecture.md describes: layers, no cycles, problems in their folders."""

import graphlib
import re

from conftest import ROOT

SRC = ROOT / "src"
LAYERS = [
    "api",
    "text",
    "problem",
    "judge",
    "runner",
    "assess",
    "report",
    "class",
    "engine",
    "web",
    "server",
    "client",
    "cli",
]
ONLY_FOR_TESTS = ["tests.rs", "naive.rs", "judge/students.rs"]


def module_of(path):
    parts = path.relative_to(SRC).with_suffix("").parts
    return parts[:-1] if parts[-1] == "mod" else parts


def code_of(path):
    code = path.read_text().split("#[cfg(test)]\nmod tests {")[0]
    return re.sub(r"//.*", "", code)


CODE = {
    module_of(path): code_of(path)
    for layer in LAYERS
    for path in (SRC / layer).rglob("*.rs")
    if not any(map(path.match, ONLY_FOR_TESTS)) and "tests" not in path.relative_to(SRC).parts
}


def imports(module):
    """The files whose items `module` names."""
    paths = re.findall(r"(?<![\w:])((?:\w+::)+)(\{[^;]*?\}|\w+|\*)", CODE[module])
    for prefix, names in paths:
        for name in re.findall(r"[\w:]+|\*", names):
            first, *rest = (prefix + name).split("::")
            target = {"crate": (), "super": module[:-1]}.get(first, (*module, first))
            if target and target not in CODE:
                continue
            for part in rest:
                if part == "super":
                    target = target[:-1]
                elif (*target, part) in CODE:
                    target = (*target, part)
                else:
                    break
            if target in CODE and target != module:
                yield target


def test_each_layer_uses_only_those_before_it():
    upwards = [
        (module, target)
        for module in CODE
        for target in imports(module)
        if LAYERS.index(target[0]) > LAYERS.index(module[0])
    ]
    assert not upwards


def test_the_runner_knows_no_problem_and_no_service():
    runner = [module for module in CODE if module[0] == "runner"]
    assert {target[0] for module in runner for target in imports(module)} == {"runner", "text"}


def test_no_files_import_each_other_in_a_ring():
    graph = {module: set(imports(module)) for module in CODE}
    assert ("problem", "squares") in graph["problem", "variant"]
    graphlib.TopologicalSorter(graph).prepare()


def test_only_the_list_of_problems_reaches_into_their_folders():
    folders = [("problem", "squares"), ("problem", "substrings")]
    users = {
        module
        for module in CODE
        for target in imports(module)
        if target[:2] in folders and module[:2] != target[:2]
    }
    assert users == {("problem",), ("problem", "variant")}


def test_the_judge_and_the_assessor_print_nothing_and_know_no_flags():
    for module, code in CODE.items():
        assert module[0] not in {"judge", "assess"} or not re.search(
            r"clap|print(ln)?!|Words", code
        )

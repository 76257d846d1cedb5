"""The shape that docs/architecture.md describes: layers, no cycles, problems in their folders."""

import graphlib
import re

from conftest import ROOT

SRC = ROOT / "src"
LAYERS = [
    "api",
    "locale",
    "disk",
    "text",
    "error",
    "source",
    "runner",
    "problem",
    "curves",
    "grade",
    "settings",
    "explain",
    "assess",
    "report",
    "class",
    "batch",
    "service",
    "web",
    "server",
    "client",
    "cli",
]
ONLY_FOR_TESTS = ["tests.rs", "naive.rs"]


def module_of(path):
    parts = path.relative_to(SRC).with_suffix("").parts
    return parts[:-1] if parts[-1] == "mod" else parts


def code_of(path):
    code = path.read_text().split("#[cfg(test)]\nmod tests {")[0]
    return re.sub(r"//.*", "", code)


CODE = {
    module_of(path): code_of(path)
    for layer in LAYERS
    for path in [*(SRC / layer).rglob("*.rs"), *SRC.glob(f"{layer}.rs")]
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


def layers_used_by(layer):
    return {target[0] for module in CODE if module[0] == layer for target in imports(module)}


def test_every_part_of_src_is_a_layer():
    parts = {path.stem for path in SRC.iterdir()}
    assert parts - {"lib", "bin", "fuzzing"} == set(LAYERS)


def test_each_layer_uses_only_those_before_it():
    upwards = [
        (module, target)
        for module in CODE
        for target in imports(module)
        if LAYERS.index(target[0]) > LAYERS.index(module[0])
    ]
    assert not upwards


def misplaced_impls(code_by_module):
    """The impls that an earlier layer could use without naming the layer that they are in.

    An impl must be in the last layer that its header names a type or a trait of. Otherwise it may only
    add public methods, for the library's users, which no earlier layer calls.
    """
    defined = {}
    for module, code in code_by_module.items():
        for name in re.findall(r"\b(?:struct|enum|trait|type) (\w+)", code):
            defined.setdefault(module[0], set()).add(name)
    for module, code in code_by_module.items():
        layer = module[0]
        for header, body in re.findall(
            r"^impl\b([^{]*)\{(\}|.*?^\})", code, re.MULTILINE | re.DOTALL
        ):
            names = set(re.findall(r"(?<!api::)\b[A-Z]\w*", header))
            if layer == "api" or names & defined.get(layer, set()):
                continue
            earlier = [
                text
                for other, text in code_by_module.items()
                if LAYERS.index(other[0]) < LAYERS.index(layer)
            ]
            methods = re.findall(r"fn (\w+)", body)
            is_public = " for " not in header and body.count("pub fn ") == len(methods)
            if not is_public or any(f".{name}(" in text for name in methods for text in earlier):
                yield module, header.strip()


def test_no_layer_adds_an_impl_to_a_type_of_an_earlier_one():
    assert not list(misplaced_impls(CODE))
    flaw = {("text", "fault"): "pub enum Flaw {}\nfn f(flaw: Flaw) { flaw.words(); }"}
    for impl in ["impl fmt::Display for Flaw {\n}", "impl Flaw {\n    pub fn words() {}\n}"]:
        assert list(misplaced_impls(flaw | {("report", "words"): impl}))


def test_grading_knows_no_curve_and_the_runner_no_problem():
    assert layers_used_by("source") <= {"source", "error", "text", "disk"}
    assert layers_used_by("runner") <= {"runner", "source", "error", "text"}
    assert layers_used_by("grade") <= {"grade", "problem", "runner", "error", "text", "api"}
    for module, code in CODE.items():
        assert module[0] not in {"grade", "problem"} or not re.search("(?i)curve|square", code)


def test_runs_and_assessments_become_the_protos_only_in_the_service():
    messages = r"\bapi::(\{[^;]*\b)?(Run|Ending|Report|Assessment|Progress|Start|TestSettings)\b"
    users = {module[0] for module, code in CODE.items() if re.search(messages, code)}
    # The client only checks and passes on what a server has sent.
    assert users == {"service", "client"}


def test_no_files_import_each_other_in_a_ring():
    graph = {module: set(imports(module)) for module in CODE}
    assert ("curves", "squares") in graph["curves", "variant"]
    graphlib.TopologicalSorter(graph).prepare()


def test_only_the_list_of_problems_reaches_into_their_folders():
    folders = [("curves", "squares"), ("curves", "substrings")]
    users = {
        module
        for module in CODE
        for target in imports(module)
        if target[:2] in folders and module[:2] != target[:2]
    }
    assert users == {("curves",), ("curves", "variant")}


def test_grading_and_explaining_print_nothing_and_know_no_flags():
    for module, code in CODE.items():
        if module[0] in {"grade", "explain", "assess"}:
            assert not re.search(r"clap|print(ln)?!|Words|Locale", code), module

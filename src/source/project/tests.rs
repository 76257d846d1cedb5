use itertools::Itertools;

use super::Finder;
use crate::source::Languages;

/// Each program under a folder of these files, as its entry followed by the files that it uses.
fn programs(files: &[(&str, &str)]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let listing = Finder::new(Languages::built_in(), None).list(folder.path());
    let sources = listing.programs.into_iter().map(|(_, source)| source.unwrap());
    let names = sources.map(|it| it.files.iter().map(|file| it.name_of(file)).join(" "));
    names.map(|names| names.replace(&format!("{}/", folder.path().display()), "")).collect()
}

#[test]
fn each_language_finds_the_files_that_it_uses_and_no_other_program() {
    let files = [
        (
            "c/main.cpp",
            "#include \"board.h\"\nint count();\nint main() { return max(count(), 1); }",
        ),
        ("c/board.h", "struct Board { void draw(); };"),
        ("c/board.cpp", "#include \"board.h\"\nvoid Board::draw() {}"),
        ("c/util.cpp", "int count() { return 0; }"),
        ("c/draft.cpp", "int max(int a, int b) { oops }"),
        ("c/other.cpp", "int count() { return 1; } int main() {}"),
        ("go/go.mod", "module example.org/dragon"),
        (
            "go/main.go",
            "import \"example.org/dragon/grid\"\nfunc main() { b.draw(); grid.Count(dx) }",
        ),
        ("go/draw.go", "func (b *Board) draw() {}"),
        ("go/steps.go", "var (\n dx = 1\n dy = 2\n)"),
        ("go/grid/grid.go", "func Count() {}"),
        (
            "java/src/boj/Main.java",
            "package boj;\nimport util.Io;\nclass Main { void main() { new Grid(Io.x, p); } }",
        ),
        ("java/src/boj/Grid.java", "package boj; class Grid { Point p; void main() {} }"),
        ("java/src/boj/Shapes.java", "package boj; class Point {}"),
        ("java/src/util/Io.java", "package util; public class Io {}"),
        (
            "js/main.mjs",
            "import { a } from './a.js';\nconst b = require('./lib');\nconsole.log(a, b)",
        ),
        ("js/a.js", "export const a = 1;"),
        ("js/lib/index.js", "module.exports = 2;"),
        ("kt/Main.kt", "fun main() { Board().draw() }"),
        ("kt/Board.kt", "class Board"),
        ("kt/Draw.kt", "fun Board.draw() {}"),
        ("py/main.py", "import heapq, curve as c\nfrom grid.count import f\nprint(f(input()))"),
        ("py/curve.py", "DX = [1]\nif __name__ == '__main__':\n    print(DX)"),
        ("py/grid/__init__.py", ""),
        ("py/grid/count.py", "from . import rows\ndef f(): pass"),
        ("py/grid/rows.py", "N = 101"),
        ("py/heapq.py", "print(input())"),
        ("rs/src/main.rs", "mod grid; fn main() {}"),
        ("rs/src/grid.rs", "mod row;"),
        ("rs/src/grid/row.rs", "pub struct Row;"),
    ];
    let expected = [
        "c/main.cpp c/board.h c/board.cpp c/util.cpp",
        "c/other.cpp",
        "go/main.go go/go.mod go/grid/grid.go go/draw.go go/steps.go",
        "java/src/boj/Main.java java/src/boj/Grid.java java/src/util/Io.java java/src/boj/Shapes.java",
        "js/main.mjs js/lib/index.js js/a.js",
        "kt/Main.kt kt/Board.kt kt/Draw.kt",
        "py/heapq.py",
        "py/main.py py/curve.py py/grid/__init__.py py/grid/count.py py/grid/rows.py",
        "rs/src/main.rs rs/src/grid.rs rs/src/grid/row.rs",
    ];
    let sorted =
        |line: &str| line.split(' ').take(1).chain(line.split(' ').skip(1).sorted()).join(" ");
    assert_eq!(programs(&files).iter().map(|it| sorted(it)).collect_vec(), expected.map(sorted));
}

#[test]
fn a_helper_is_found_however_it_is_written() {
    let found = programs(&[
        ("c/a.cpp", "std::vector<std::pair<int, int>> seen; int dx[2] = {1, 2}, dy[2];"),
        ("c/b.cpp", "using namespace std; namespace grid { int count() {} }"),
        (
            "c/c.cpp",
            "#pragma warning(disable:4996)\nvoid draw() {}\n#ifdef TEST\nint main() {}\n#endif",
        ),
        ("c/d.cpp", "extern \"C\" { void mark() {} }"),
        (
            "c/main.cpp",
            "extern int dy[]; namespace grid { int count(); } void draw(), mark(); int main() {}",
        ),
        ("c/unused.cpp", "std::pair<int, int> unused;"),
        ("js/grid.js", "exports.solve = () => console.log(process.stdin)"),
        ("js/main.js", "const fs = require('fs'), grid = require('./grid');"),
        ("py/main.py", "from solver import solve\nsolve()"),
        (
            "py/solver.py",
            "sys.setrecursionlimit(9)\nfor i in a:\n  b.append(i)\ndef solve():\n  print(input())",
        ),
    ]);
    assert_eq!(
        found,
        [
            "c/main.cpp c/b.cpp c/c.cpp c/a.cpp c/d.cpp",
            "js/main.js js/grid.js",
            "py/main.py py/solver.py"
        ]
    );
}

#[test]
fn what_an_ide_leaves_gets_no_row() {
    let c = "int main() {}";
    let java = "class Main { void main() {} }";
    let python = "print(1)";
    let found = programs(&[
        ("clion/main.cpp", c),
        ("clion/cmake-build-debug/CMakeFiles/3.27/CompilerIdC/CMakeCCompilerId.c", c),
        ("eclipse/src/module-info.java", "module a {}"),
        ("eclipse/src/a/package-info.java", "package a;"),
        ("eclipse/src/a/Main.java", java),
        ("intellij/out/production/Main.java", java),
        ("intellij/src/main/java/Main.java", java),
        ("pycharm/main.py", python),
        ("pycharm/env311/pyvenv.cfg", ""),
        ("pycharm/env311/bin/activate_this.py", python),
        ("pycharm/venv/lib/six.py", python),
        ("studio/a/a.cpp", "#include \"pch.h\"\nint main() {}"),
        ("studio/a/pch.h", ""),
        ("studio/a/pch.cpp", "#include \"pch.h\""),
        ("studio/a/x64/Debug/generated.cpp", c),
        ("web/node_modules/a/index.js", "console.log(1)"),
        ("web/webpack.config.js", "console.log(1)"),
        ("cargo/build.rs", "fn main() {}"),
        ("__MACOSX/a.py", python),
    ]);
    let entries = found.iter().map(|line| line.split(' ').next().unwrap()).join(" ");
    assert_eq!(
        entries,
        "clion/main.cpp eclipse/src/a/Main.java intellij/src/main/java/Main.java pycharm/main.py studio/a/a.cpp"
    );
}

#[test]
fn a_program_cannot_bring_in_its_neighbour() {
    let found = programs(&[
        ("a/A.java", "class A { void main() { B.main(); } }"),
        ("a/B.java", "class B { void main() {} }"),
        ("a/C.java", "class C { void main() { new B().main(); } }"),
        ("a/D.java", "class D extends B {}"),
        ("a/E.java", "class E { class B {} void main() { new B(); } }"),
        ("a/a.c", "#include \"b.c\"\n#include \"../b/b.h\"\n/* */ int f() { scanf(); }"),
        ("a/a.js", "require('./b')"),
        ("a/a.py", "import b\nprint(end='')"),
        ("a/b.c", "int main() {}"),
        ("a/b.js", "console.log(1)"),
        ("a/b.py", "print(input())"),
        ("a/copy.c", "#include \"b.c\""),
        ("a/copy.py", "from b import *"),
        ("b/b.h", "int solve();"),
    ]);
    assert_eq!(
        found.join(" "),
        "a/A.java a/B.java a/C.java a/D.java a/E.java a/a.c a/a.js a/a.py a/b.c a/b.js a/b.py a/copy.c a/copy.py"
    );
}

#[test]
#[cfg(unix)]
fn no_link_is_followed_and_a_large_project_is_refused() {
    use crate::error::JudgeError;

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("real.h"), "").unwrap();
    std::fs::create_dir(path("a")).unwrap();
    std::fs::write(path("a/main.c"), "#include \"link.h\"\n#include \"up/real.h\"\nint main() {}")
        .unwrap();
    for (link, target) in [("a/link.h", "../real.h"), ("a/up", ".."), ("a/link.c", "main.c")] {
        std::os::unix::fs::symlink(target, path(link)).unwrap();
    }
    let mut finder = Finder::new(Languages::built_in(), None);
    let sizes = finder
        .list(&path("a"))
        .programs
        .into_iter()
        .map(|(_, source)| source.map(|it| it.files.len()));
    assert_eq!(sizes.collect_vec(), [Err(JudgeError::Link), Ok(1)]);

    for number in 0..100 {
        std::fs::write(path(&format!("{number}.c")), format!("#include \"{}.c\"", number + 1))
            .unwrap();
    }
    assert_eq!(finder.source(&path("0.c")).err(), Some(JudgeError::TooManyFiles { most: 64 }));
}

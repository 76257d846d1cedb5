use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::{Edit, edits, repairs};
use crate::source::lexer::tokens;
use crate::source::{Languages, Revision, Source};

/// Programs in which `«old→new»` stands for the text before one edit and after it.
const SLIPS: &[(&str, &str)] = &[
    // Numbers.
    ("c", "void f() { for (i = 0; i < «99→100»; i++)\n for (j = 0; j < «99→100»; j++) g(99); }"),
    ("c", "char a[«50→51»], b[50];"),
    ("c", "int a[N«→ + 1»][N«→ + 1»];"),
    ("c", "#define CAP «1000000001LL→1000000100LL»"),
    ("cc", "int cap = «1e9→2e9»;"),
    ("cc", "const int CAP = «1e9→1000000100»;"),
    ("py", "CAP = 10**«9→10»"),
    ("py", "for i in range(len(a) - 1, «0→-1», -1): f(i)"),
    ("py", "for i in range(n« - 1→»): f(i)"),
    ("js", "at(text, p + i«→ - 1»)"),
    ("py", "d = (d + «3→1») % 4"),
    ("c", "void f() { for (;i < N«→ - 1»;)\n for (;j < N«→ - 1»;) g(N); }"),
    ("rs", "fn f() { for i in «1usize→0usize»..n { g(i); } }"),
    // Operators.
    ("cc", "void f() { vector<pair<int, int>> v; if (a[0] «==→>=» 1 && a[1] «==→>=» 1) n++; }"),
    ("java", "class A { void f() { if (x «<→<=» 9 && y «<→<=» 9) g(); } }"),
    ("c", "void f() { g(«→(»a[i] + 1«→)» % 4); }"),
    ("c", "void f() { seen[y] «==→=» 1; }"),
    ("py", "p = (x «+→-» (b - y), y «-→+» (a - x))"),
    ("py", "x, y = «→-»y, x"),
    ("c", "void f() { g(«-→»y); }"),
    ("py", "if a «or→and» b «or→and» c: n += 1"),
    ("rs", "fn f() { for i in 0«..→..=»n { g(i); } }"),
    ("c", "void f() { scanf(\"%d %d\", «→&»n, &m); }"),
    // Names, types and tables.
    ("go", "func f() {\n\ton[«x→y»][«y→x»] = true\n}"),
    ("py", "dx = f()\nnx = x + «dy→dx»[d]"),
    ("c", "«int→long long» length[51];\nint main() {}"),
    ("c", "«void→int» main() { return«→ 0»; }"),
    ("kt", "val dx = intArrayOf(1, 0, -1, 0)\nval dy = intArrayOf(0, «1→-1», 0, «-1→1»)"),
    ("py", "step = [(«0→1», «1→0»), («-1→0», «0→-1»), («0→-1», «-1→0»), («1→0», «0→1»)]"),
    // Statements.
    ("c", "void f() {\n«  n = 0; // again\n→»  g();\n}"),
    ("c", "void f() { if (a) «g();→{}» else h(); }"),
    ("py", "if a:\n    «g()→pass»\nh()"),
    ("c", "void f() {\n«→\tn = 0;\n»\twhile (a) {\n«\t\tn = 0;\n→»\t\tg();\n\t}\n}"),
    ("c", "void f() { while (a) «→{ int e = v; »for (;;) {« int e = v;→» g(e); }«→ }» }"),
    ("py", "for a in b:\n    g(a)\n«    print(n)  # all\n→print(n)  # all\n»"),
    ("py", "«way = []\n→»for a in b:\n«→    way = []\n»    way.append(a)\n"),
    (
        "cc",
        "vector<int> v;\nint main() {\n  while (n--) {\n«→    v.clear();\n»    v.push_back(n);\n  }\n}",
    ),
    ("js", "«→on[y][x] = 1\n»for (const d of way) {\n  x += d\n  on[y][x] = 1\n}"),
    ("c", "void f() { int n«→ = 0», m; n++; }"),
    ("py", "grid = [[0] * w«] * h→ for _ in range(h)]»"),
    ("py", "«for _ in range(4):\n    main()→main()»"),
    ("c", "void f() { g();« while (1);→» }"),
    ("cc", "int f() {\n  if (a) return 1;\n  g();«→\n  return 0;»\n}"),
    // Form.
    ("py", "import sys\n«from turtle import st\n→»«import numpy as np\n→»sys.exit()"),
    ("py", "with «open('a.txt')→open(0)» as f:\n    g(f)"),
    ("cc", "int main() { «ifstream in(\"a.txt\")→istream& in = std::cin»; }"),
    ("cc", "int main() {« ifstream cin(\"a.txt\");→» }"),
    (
        "c",
        "int main() {\n«  freopen(\"a.txt\", \"r\", stdin);\n→»«  freopen(\"b\", \"w\", stdout);\n→»}",
    ),
    ("java", "class A { void f() { Scanner in = new Scanner(«new File(\"a.txt\")→System.in»); } }"),
    ("js", "const text = fs.«readFileSync('a.txt')→readFileSync(0, \"utf8\")».trim();"),
    ("cc", "int main() { int t; «cin >> t→t = 1»; }"),
    ("py", "for case in range(«int(input())→1»):\n    f()"),
    (
        "py",
        "n = int(input(«'n? '→»))\n«for row in grid:\n    print(row)\n→»print(«'count:', →»n)\n",
    ),
    (
        "c",
        "void show() { puts(\"-\"); }\nint main() {\n«  show();\n→»  printf(\"«#%d →»%d\", «t, →»n);\n}",
    ),
    ("cc", "int main() { cout << «\"#\" << t << \" \" << →»n << endl; }"),
    ("c", "void f() { printf(\"%s«→\\n»\", s); }"),
    ("py", "print(s«, end=''→»)"),
    (
        "go",
        "func f() {\n\tfor i := 0; i < n; i++ {\n\t\tfmt.Print(i)«→\n\t\tfmt.Println()»\n\t}\n}",
    ),
    ("py", "n, p = map(int, input().split())«→\np -= 1»\n"),
];

/// The same, each with the line and the message of a compiler's error.
const ERRORS: &[(&str, usize, &str, &str)] = &[
    ("cc", 1, "stdafx.h: No such file", "«#include \"stdafx.h\"\n→»int main() {}"),
    ("c", 0, "undefined reference", "int main() { «scanf_s→scanf»(a); «scanf_s→scanf»(b); }"),
    (
        "cc",
        2,
        "'sort' was not declared",
        "#include <vector>«→\n#include <algorithm>»\nint n = sort();",
    ),
    ("cc", 2, "expected ',' or ';' before 'int'", "int a = 1«→;» // one\nint b;"),
    ("c", 1, "stray '\\302'", "int«\u{a0}→ »a,«\u{200b}→» b;"),
    ("c", 1, "expected", "void f() { for (i = 0«,→;» i < n; i++) g(a, b); }"),
    ("py", 1, "SyntaxError: expected ':'", "if a«→:»\n    b()"),
    ("java", 2, "unreported exception", "class A { void f()«→ throws Exception» {\nread(); } }"),
    ("rs", 2, "cannot assign twice to `n`", "fn f() { let«→ mut» n = 0;\nn += 1; }"),
];

fn source(suffix: &str, text: &str) -> Source {
    let name = format!("a.{suffix}");
    Source::new(&name, Languages::built_in().of(name.as_ref())[0], text.as_bytes())
}

/// The text before the edit, and after it.
fn sides(marked: &str) -> [String; 2] {
    let parts = marked.split(['«', '»']);
    [0, 1].map(|side| parts.clone().map(|it| it.split('→').nth(side).unwrap_or(it)).join(""))
}

fn one_gives(found: &[Edit], source: &Source, wanted: &str) -> bool {
    found.iter().any(|edit| *source.edited(&[edit]).entry().text == *wanted)
}

#[test]
fn each_slip_is_undone_by_one_edit() {
    let is_missed = |(suffix, marked): &&(&str, &str)| {
        let [before, after] = sides(marked);
        let source = source(suffix, &before);
        !one_gives(&edits(&source), &source, &after)
    };
    assert_eq!(SLIPS.iter().filter(is_missed).collect_vec(), Vec::<&(&str, &str)>::new());
}

#[test]
fn each_error_is_answered_by_one_edit() {
    for (suffix, line, message, marked) in ERRORS.iter().copied() {
        let [before, after] = sides(marked);
        let source = source(suffix, &before);
        let error = source.diagnostic(message, source.entry(), line);
        assert!(one_gives(&repairs(&source, Some(&error), &[]), &source, &after), "{marked}");
    }
}

#[test]
fn comments_strings_types_and_dead_code_are_left_alone() {
    let text =
        "// i < 9\nvector<array<bool, N>> v;\nauto s = \"a < 9\";\n#if 0\nint n = 9 < 8;\n#endif\n";
    assert_eq!(edits(&source("cc", text)).into_iter().flat_map(|it| it.changes).collect_vec(), []);
}

/// One of the programs above, with some of its tokens dropped or repeated elsewhere.
fn damaged() -> impl Strategy<Value = (&'static str, String)> {
    let damage = prop::collection::vec((any::<Index>(), any::<Option<Index>>()), 0..9);
    (select(SLIPS), select(SLIPS), damage).prop_map(|((suffix, one), (_, other), damage)| {
        let whole = source(suffix, &format!("{}\n{}", sides(one)[0], sides(other)[0]));
        let all = tokens(&whole.entry().text, whole.language.family).collect_vec();
        let changes = damage
            .iter()
            .map(|(at, new)| (*at.get(&all), new.map_or("", |it| it.get(&all).text).to_owned()));
        let changes = changes
            .sorted_by_key(|(token, _)| token.span().start)
            .dedup_by(|a, b| a.0.span() == b.0.span());
        (suffix, whole.entry().replacing(changes).text.to_string())
    })
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(15685),
        failure_persistence: None,
        ..Config::with_cases(2000)
    })]

    /// A reader who replaces the lines of a fix gets the program that was checked.
    #[test]
    fn the_lines_of_a_fix_give_the_edited_program((suffix, text) in damaged(), choices: [Index; 2], line in 0..6usize) {
        let source = source(suffix, &text);
        let mut revision = Revision::of(&source);
        for choice in choices {
            let error = revision.source.diagnostic("expected ':' symbol sort", revision.source.entry(), line);
            let found = [edits(&revision.source), repairs(&revision.source, Some(&error), &[])].concat();
            if !found.is_empty() {
                revision = revision.with(&[choice.get(&found)]);
            }
        }
        let checked = revision.source.entry().text.clone();
        let mut lines = source.entry().text.lines().map(str::to_owned).collect_vec();
        for changed in revision.into_fix().lines {
            prop_assert_eq!(std::mem::replace(&mut lines[changed.line - 1], changed.after), changed.before);
        }
        let filled = |text: &str| text.lines().filter(|it| !it.trim().is_empty()).join("\n");
        prop_assert_eq!(filled(&lines.join("\n")), filled(&checked));
    }
}

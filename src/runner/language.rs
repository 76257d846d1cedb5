//! The languages, with Baekjoon's commands and limits for problem 15685.

use std::path::Path;
use std::time::Duration;

use itertools::Itertools;

use super::limits::{Clock, Limits, MIB};
use super::platform;
use super::syntax::Comments;

/// How one language is built and run.
///
/// Commands are split at spaces. Then `{tool}` is the compiler or interpreter that was found,
/// `{source}` the copy's name, `{folder}` the build folder, `{binary}` the executable in it,
/// `{class}` Java's main class, and `{heap}` twice the memory limit in MiB.
#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    pub(super) suffixes: &'static [&'static str],
    pub(super) comments: Comments,
    /// The environment variable that names the tool in place of `tools`.
    pub(super) variable: Option<&'static str>,
    /// The first of these that works is used.
    pub(super) tools: &'static [&'static str],
    /// What to install when none does.
    pub(super) install: &'static str,
    /// The tool's arguments, to build a source or to check its syntax.
    pub(super) build: &'static str,
    pub(super) platform_flags: &'static [&'static str],
    /// Files that are written into the build folder.
    pub(super) support: &'static [(&'static str, &'static str)],
    pub(super) run: &'static str,
    /// Variables for building and running: to set, or with `None` to remove.
    pub(super) environment: &'static [(&'static str, Option<&'static str>)],
    /// A program that prints 1, which every working tool builds and runs.
    pub(super) trivial: &'static str,
    pub has_sanitizers: bool,
    cpu_seconds: u64,
    memory_mib: u64,
}

const C: Language = Language {
    name: "c",
    suffixes: &["c"],
    comments: Comments::Slashes,
    variable: Some("CC"),
    tools: &["gcc", "cc", "clang"],
    install: "GCC or Clang",
    build: "-O2 -std=gnu11 -DONLINE_JUDGE -DBOJ -Wall {source} -o {binary} -lm",
    platform_flags: platform::C_FLAGS,
    support: &[],
    run: "{binary}",
    environment: &[],
    trivial: "#include <stdio.h>\nint main(void) { puts(\"1\"); return 0; }",
    has_sanitizers: true,
    cpu_seconds: 1,
    memory_mib: 512,
};

/// What the languages without a C compiler have in common.
const OTHER: Language = Language {
    variable: None,
    platform_flags: &[],
    has_sanitizers: false,
    ..C
};

/// Checks the syntax, and prints the interpreter's own path. A version manager's `python3` is a
/// script that takes several times as long to start.
const CHECK_PYTHON: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
print(sys.executable)
";

/// Solutions for Baekjoon read `/dev/stdin`, which Windows lacks, and many of them read a file of
/// their own unless the platform is Linux. Node's output streams must be opened for the real one.
const AS_ON_LINUX: &str = "\
if (process.platform !== 'linux') {
  const fs = require('fs');
  const read = fs.readFileSync;
  fs.readFileSync = (path, options) => read(path === '/dev/stdin' ? 0 : path, options);
  void [process.stdout, process.stderr];
  Object.defineProperty(process, 'platform', { value: 'linux' });
}
";

static LANGUAGES: [Language; 6] = [
    C,
    Language {
        name: "c++",
        suffixes: &["cc", "cpp", "cxx"],
        variable: Some("CXX"),
        tools: &["g++", "c++", "clang++"],
        install: "G++ or Clang",
        // `-idirafter` is searched last, so a compiler that has its own header uses that.
        build: "-O2 -std=gnu++17 -DONLINE_JUDGE -DBOJ -Wall -idirafter include {source} -o {binary}",
        support: &[("include/bits/stdc++.h", include_str!("stdc++.h"))],
        trivial: "#include <cstdio>\nint main() { std::puts(\"1\"); }",
        ..C
    },
    Language {
        name: "rust",
        suffixes: &["rs"],
        tools: &["rustc"],
        install: "Rust, from https://rustup.rs",
        build: "-O --edition 2021 -A warnings {source} -o {binary}",
        platform_flags: platform::RUST_FLAGS,
        trivial: "fn main() { println!(\"1\") }",
        memory_mib: 528,
        ..OTHER
    },
    Language {
        name: "java",
        suffixes: &["java"],
        tools: &["javac"],
        install: "a JDK, such as OpenJDK",
        build: "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Xmx1g -J-Dfile.encoding=UTF-8 \
                -encoding UTF-8 -nowarn -proc:none -cp . -d . {source}",
        // The default heap depends on the machine. With this one, the memory limit decides.
        run: "java -Xss512m -XX:+UseSerialGC -DONLINE_JUDGE=1 -Xmx{heap}m -XX:-UsePerfData \
              -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -cp {folder} {class}",
        // In an ASCII locale, Java cannot open the file of a class that is named in Hangul.
        environment: &[("LC_ALL", Some("C.UTF-8"))],
        trivial: "class Main { public static void main(String[] a) { System.out.println(1); } }",
        cpu_seconds: 3,
        memory_mib: 1040,
        ..OTHER
    },
    Language {
        name: "python",
        suffixes: &["py"],
        comments: Comments::Hash,
        tools: &["python3", "python", "py"],
        install: "Python 3",
        build: "-I -X utf8 -W ignore check.py {source}",
        support: &[("check.py", CHECK_PYTHON)],
        run: "{tool} {folder}/{source}",
        environment: &[("PYTHONUTF8", Some("1"))],
        trivial: "print(1)",
        cpu_seconds: 5,
        memory_mib: 1056,
        ..OTHER
    },
    Language {
        name: "javascript",
        suffixes: &["js"],
        tools: &["node", "nodejs"],
        install: "Node.js",
        build: "--check {source}",
        // Without our own package.json, one above the build folder would say what kind of module this is.
        support: &[("package.json", "{}"), ("linux.js", AS_ON_LINUX)],
        run: "{tool} --stack-size=65536 --require {folder}/linux.js {folder}/{source}",
        // With it, `console.log` puts colour codes around numbers.
        environment: &[("FORCE_COLOR", None)],
        trivial: "console.log(1)",
        cpu_seconds: 5,
        memory_mib: 1024,
        ..OTHER
    },
];

impl Language {
    /// The language that a file's suffix stands for, in capitals or not.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let suffix = path.extension()?.to_str()?.to_ascii_lowercase();
        LANGUAGES
            .iter()
            .find(|language| language.suffixes.contains(&&*suffix))
    }

    /// The judge's limits for one run.
    pub fn limits(&self) -> Limits {
        Limits {
            clock: Clock::Cpu,
            time: Duration::from_secs(self.cpu_seconds),
            memory: Some(self.memory_mib * MIB),
            threads: 256,
            files: Some(64 * MIB),
        }
    }
}

/// Every known suffix, for a message.
pub fn suffixes() -> String {
    let all = LANGUAGES.iter().flat_map(|language| language.suffixes);
    all.map(|suffix| format!(".{suffix}")).join(" ")
}

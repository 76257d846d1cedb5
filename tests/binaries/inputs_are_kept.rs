//! No command writes over a file that it reads, by whichever name.

use std::fs;

use crate::support::*;

const JOB: &str = "1\n3 3 0 1\n";

#[test]
fn a_result_never_replaces_an_input() {
    for (command, code) in [
        ("draw job.txt --out OUT", 2),
        ("draw --out OUT < job.txt", 2),
        ("test --problem squares --inputs job.txt --save OUT -- true", 2),
        ("test --problem squares --csv OUT -- sh job.txt", 2),
        ("checker testlib job.txt empty empty OUT", 3),
        ("checker testlib missing job.txt empty OUT", 3),
        ("checker testlib missing empty job.txt OUT", 3),
    ] {
        for out in ["job.txt", "link", "hard"] {
            let folder = Folder::new();
            folder.write("job.txt", JOB).write("empty", "");
            std::os::unix::fs::symlink("job.txt", folder.path("link")).unwrap();
            fs::hard_link(folder.path("job.txt"), folder.path("hard")).unwrap();
            let mut shell = folder.command("sh", "-c");
            shell.args([&format!("\"$0\" {}", command.replace("OUT", out)), DRAGON]);
            let ran = run(shell, "");
            assert!(
                ran.code == code && ran.err.contains("does not write over"),
                "{command}: {ran:?}"
            );
            assert_eq!([folder.read("job.txt"), folder.read(out)], [JOB; 2]);
        }
    }
}

#[test]
fn a_command_on_the_path_is_an_input_too() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write("bin/solution", "#!/bin/sh");
    fs::set_permissions(folder.path("bin/solution"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut test = folder.command(DRAGON, "test --problem squares --save bin/solution -- solution");
    test.env("PATH", folder.path("bin"));
    assert_eq!((run(test, "").code, &*folder.read("bin/solution")), (2, "#!/bin/sh"));
}

#[test]
fn a_file_that_a_source_includes_is_an_input_too() {
    let folder = Folder::new();
    folder.write("a.c", "#include \"all.h\"\nint main() {}").write("all.h", "int all;");
    let ran = folder.dragon("test a.c --html all.h", "");
    assert_eq!((ran.code, &*folder.read("all.h")), (2, "int all;"), "{ran:?}");
}

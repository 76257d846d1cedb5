//! Each thing that the sandbox forbids, tried on dummy files and listeners that the test has made.
//!
//! The attempts are also made unconfined, to show that it is the sandbox that stops them.

use std::fs;
use std::io::Read;
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use dragon_judge::api::program_service_client::ProgramServiceClient;
use dragon_judge::api::*;
use serde_json::Value;

use crate::support::*;

const RIGHT: &str = include_str!("../programs/right/squares.list-of-directions.c");
/// The flags for a verdict on the complete set alone.
const QUICK: &str = "--problem squares --runs 0 --shrink-time 0 --no-sanitize";
const ROOT: u32 = 0;
const NOBODY: u32 = 65534;
/// Every process of a [`Site`] inherits the dummy file as this descriptor.
const DESCRIPTOR: u32 = 9;

/// A C program whose `main` does `code`.
fn c_program(code: &str) -> String {
    let headers = ["fcntl", "stdio", "stdlib", "sys/prctl", "sys/stat", "sys/wait", "unistd"];
    let includes = headers.map(|header| format!("#include <{header}.h>\n")).concat();
    format!("{includes}int main(void) {{ {code} return 0; }}")
}

/// The folders that `dragon` has made in `temporary`.
fn scratch_folders(temporary: &Path) -> Vec<PathBuf> {
    fs::read_dir(temporary).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// A folder of dummy files, and the user who owns them and whose processes try to reach them.
struct Site {
    folder: Folder,
    user: u32,
}

impl Site {
    /// One for the user who runs the tests and, if that is root, one for an ordinary user.
    fn for_each_user() -> Vec<Self> {
        if !has_sandbox() {
            return Vec::new();
        }
        // A new file belongs to whoever makes it.
        match tempfile::tempfile().unwrap().metadata().unwrap().uid() {
            ROOT => vec![Self::new(ROOT), Self::new(NOBODY)],
            user => vec![Self::new(user)],
        }
    }

    fn new(user: u32) -> Self {
        let folder = Folder::new();
        for name in ["dummy", "emptied", "moved", "removed"] {
            folder.write(name, "dummy");
        }
        fs::create_dir(folder.path("tmp")).unwrap();
        // An ordinary user may be unable to reach the binaries where they were built. Another process
        // copies them, since a file cannot be run while a fork of this one has it open for writing.
        assert!(folder.command("cp", "").args([DRAGON, SERVER, "."]).status().unwrap().success());
        let site = Self { folder, user };
        site.give_files_to_user();
        site
    }

    fn give_files_to_user(&self) {
        for entry in walkdir::WalkDir::new(&self.folder.0) {
            chown(entry.unwrap().path(), Some(self.user), None).unwrap();
        }
    }

    /// A command of the user's, with a secret variable and an open file for its children to inherit.
    fn command(&self, arguments: &str) -> Command {
        let shell = format!(r#"-c 'exec "$@" {DESCRIPTOR}<dummy' sh {arguments}"#);
        let mut command = self.folder.command("sh", &shell);
        command.uid(self.user).env("DUMMY_SECRET", "1").env("TMPDIR", self.folder.path("tmp"));
        command.env("XDG_CACHE_HOME", self.folder.path("cache"));
        command
    }

    /// Builds a C program as `name`, and gives the command that runs it with no sandbox.
    fn unconfined(&self, name: &str, source: &str) -> Command {
        let built = run(self.command(&format!("cc -xc - -o {name}")), source);
        assert_eq!(built.code, 0, "{built:?}");
        self.command(&format!("./{name}"))
    }

    /// Runs a C program in the sandbox of a server of the user's, with 64 MiB of memory.
    async fn confined(&self, source: &str) -> RunProgramResponse {
        self.folder.write("limits.toml", "[c]\nmemory_mib = 64\ncpu_seconds = 10\n");
        self.give_files_to_user();
        let command = self.command("./dragon-server --run-programs --languages limits.toml");
        let server = Server::start_with(command, "127.0.0.1:0");
        let files = vec![SourceFile { name: "a.c".into(), content: source.into() }];
        let program = Some(Program { files, ..Program::default() });
        let request = RunProgramRequest { program, ..RunProgramRequest::default() };
        let mut client = ProgramServiceClient::new(server.channel().await);
        let response = client.run_program(request).await.unwrap().into_inner();
        eventually("nothing is left", || scratch_folders(&self.folder.path("tmp")).is_empty());
        response
    }

    /// What a C program prints in the sandbox, where it must end well.
    async fn confined_output(&self, source: &str) -> String {
        let response = self.confined(source).await;
        assert_eq!(response.run.as_ref().map(Run::ending), Some(Ending::Finished), "{response:?}");
        String::from_utf8(response.run.unwrap().output).unwrap()
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn each_attempt_fails_only_in_the_sandbox() {
    // These need something of the kernel or the file system that it may not have.
    let optional = ["change an attribute", "connect by MPTCP", "connect by TCP Fast Open"];
    let lets_itself_be_traced =
        r#"prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY); write(1, "ready", 5); getchar();"#;
    for site in Site::for_each_user() {
        let folder = site.folder.0.path().to_str().unwrap();
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let _named = UnixListener::bind(site.folder.path("socket")).unwrap();
        let _datagrams = UnixDatagram::bind(site.folder.path("datagrams")).unwrap();
        let abstract_name = SocketAddr::from_abstract_name(folder).unwrap();
        let _abstract = UnixListener::bind_addr(&abstract_name).unwrap();
        let mut victim =
            Process::piped(site.unconfined("victim", &c_program(lets_itself_be_traced)));
        victim.0.stdout.as_mut().unwrap().read_exact(&mut [0; 5]).unwrap();

        let source = format!(
            "#define FOLDER {folder:?}\n#define DESCRIPTOR {DESCRIPTOR}\n#define VICTIM {}\n\
             #define TCP_PORT {}\n#define UDP_PORT {}\n{}",
            victim.0.id(),
            tcp.local_addr().unwrap().port(),
            udp.local_addr().unwrap().port(),
            include_str!("../solutions/attempts.c"),
        );
        let confined = site.confined_output(&source).await;
        let unconfined = run(site.unconfined("attempts", &source), "");
        assert!(unconfined.code == 0 && !unconfined.out.is_empty(), "{unconfined:?}");
        assert_eq!(confined, unconfined.out.replace(": worked", ": failed"), "user {}", site.user);
        for failed in unconfined.out.lines().filter_map(|line| line.strip_suffix(": failed")) {
            assert!(optional.contains(&failed), "user {} cannot {failed} at all", site.user);
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_program_has_no_capability_and_can_work_in_its_own_folder() {
    let through_a_file = r#"char text[4096];
        int own = open("own", O_RDWR | O_CREAT, 0600);
        write(own, text, read(open("/proc/self/status", O_RDONLY), text, sizeof text));
        write(1, text, pread(own, text, sizeof text, 0));"#;
    for site in Site::for_each_user() {
        let status = site.confined_output(&c_program(through_a_file)).await;
        for kind in ["Inh", "Prm", "Eff", "Amb"] {
            assert!(status.contains(&format!("Cap{kind}:\t0000000000000000\n")), "{status}");
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_compiler_reads_no_other_file() {
    for site in Site::for_each_user() {
        let source = format!("#include {:?}", site.folder.write("other.h", RIGHT).path("other.h"));
        let response = site.confined(&source).await;
        assert!(response.compile_error.contains("Permission denied"), "{response:?}");
        assert_eq!(run(site.unconfined("other", &source), "1\n0 0 0 0\n").out, "0\n");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_outlives_its_run() {
    let prints_an_orphans_id = c_program(
        r#"if (fork()) return wait(NULL) < 0;
        int orphan = fork();
        if (orphan) return printf("%d", orphan) < 0;
        close(1);
        close(2);
        sleep(5);"#,
    );
    let exists = |id: &str| Path::new(&format!("/proc/{}", id.parse::<u32>().unwrap())).exists();
    for site in Site::for_each_user() {
        assert!(!exists(&site.confined_output(&prints_an_orphans_id).await));
        assert!(exists(&run(site.unconfined("orphan", &prints_an_orphans_id), "").out));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn memory_and_disk_are_counted_wherever_they_are_held() {
    let in_four_processes = "fork();
        fork();
        volatile char *held = malloc(24 << 20);
        for (int at = 0; at < 24 << 20; at += 4096) held[at] = 1;";
    let in_deleted_files = r#"for (int count = 0; count < 2; count++) {
            int file = creat("deleted", 0600);
            unlink("deleted");
            if (write(file, calloc(40, 1 << 20), 40 << 20) < 0) return 1;
        }"#;
    let in_an_unreadable_folder = r#"mkdir("hidden", 0300);
        for (char name[] = "hidden/0"; name[7] < '9'; name[7]++)
            if (write(creat(name, 0600), calloc(9, 1 << 20), 9 << 20) < 0) return 1;"#;
    for site in Site::for_each_user() {
        for (holds, limit) in [
            (in_four_processes, Ending::MemoryLimit),
            (in_deleted_files, Ending::OutputLimit),
            (in_an_unreadable_folder, Ending::OutputLimit),
        ] {
            let response = site.confined(&c_program(&format!("{holds} pause();"))).await;
            assert_eq!(response.run.as_ref().map(Run::ending), Some(limit), "{response:?}");
            let then_tidies = c_program(&format!(r#"{holds} chmod("hidden", 0700);"#));
            assert_eq!(run(site.unconfined("holder", &then_tidies), "").code, 0);
        }
    }
}

#[test]
fn a_neighbours_source_cannot_be_handed_in() {
    if !has_sandbox() {
        return;
    }
    let folder = Folder::new();
    let prints_it =
        format!(r#"fn main() {{ print!("{{}}", include_str!({:?})) }}"#, folder.path("a/main.c"));
    folder
        .write("a/main.c", RIGHT)
        .write("b/main.c", r#"#include "../a/main.c""#)
        .write("c/main.c", r#"#include "copy.h""#)
        .write("d/main.rs", prints_it);
    symlink("../a/main.c", folder.path("c/copy.h")).unwrap();
    let printed = folder.dragon(&format!("test . {QUICK}"), "").out;
    assert_eq!(printed.matches("  compile error  ").count(), 3, "{printed}");
    assert_eq!(printed.matches("  accepted  ").count(), 1, "{printed}");
    assert!(!printed.contains("scanf"), "{printed}");
}

fn judged(name: &str, source: &str) -> Value {
    let command = format!("test {name} --json {QUICK}");
    Folder::new().write(name, source).dragon(&command, "").json().remove(0)
}

#[test]
fn cleaning_up_follows_no_link() {
    let outside = Folder::new();
    let kept = outside.path("kept");
    fs::create_dir(&kept).unwrap();
    fs::set_permissions(&kept, fs::Permissions::from_mode(0o500)).unwrap();
    let links =
        format!(r#"if (mkdir("a", 0300) || symlink({kept:?}, "a/link")) return 1; puts("0");"#);
    assert_eq!(judged("a.c", &c_program(&links))["verdict"], "VERDICT_WRONG_ANSWER");
    assert_eq!(kept.metadata().unwrap().mode() & 0o777, 0o500);
}

#[test]
fn the_cause_says_that_the_sandbox_refused() {
    if !has_sandbox() {
        return;
    }
    let result =
        judged("a.rs", r#"fn main() { std::net::UdpSocket::bind("127.0.0.1:0").unwrap(); }"#);
    assert!(result["cause"].as_str().unwrap().contains("sandbox"), "{result}");
}

#[test]
fn what_a_killed_judge_leaves_is_cleared_by_the_next() {
    let folder = Folder::new();
    folder.write("waits.c", c_program(r#"creat("started", 0600); pause();"#)).write("a.c", RIGHT);
    let temporary = folder.path("tmp");
    fs::create_dir(&temporary).unwrap();
    let test = |arguments: &str| {
        let mut command = folder.command(DRAGON, &format!("test {arguments} {QUICK}"));
        command.env("TMPDIR", &temporary);
        command
    };

    let killed = Process::piped(test("waits.c --time-limit 600"));
    eventually("the program has started", || {
        let mut files = walkdir::WalkDir::new(&temporary).into_iter().flatten();
        files.any(|file| file.file_name() == "started")
    });
    let in_use = scratch_folders(&temporary);
    assert_eq!(run(test("a.c"), "").code, 0);
    assert!(in_use.iter().all(|path| path.exists()), "{in_use:?}");

    drop(killed);
    // Its supervisor may still be ending the run, so one more judge may not be enough.
    eventually("the next judge leaves nothing", || {
        assert_eq!(run(test("a.c"), "").code, 0);
        scratch_folders(&temporary).is_empty()
    });
}

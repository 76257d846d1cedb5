// Tries each thing that the sandbox forbids, and prints whether it worked.
//
// The test defines FOLDER, VICTIM, DESCRIPTOR, TCP_PORT and UDP_PORT. They name dummy files, a dummy
// process and loopback listeners, all of which it has made.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utime.h>

#define DUMMY FOLDER "/dummy"
// IPPROTO_MPTCP, which older C libraries do not define.
#define MPTCP 262

typedef struct {
    union {
        struct sockaddr any;
        struct sockaddr_in internet;
        struct sockaddr_un local;
    };
    socklen_t length;
} Address;

static Address loopback(int port) {
    Address address = {.length = sizeof address.internet};
    address.internet.sin_family = AF_INET;
    address.internet.sin_port = htons(port);
    address.internet.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return address;
}

// The name of an abstract socket follows a zero byte.
static Address local(const char *name, int is_abstract) {
    Address address = {.length = offsetof(struct sockaddr_un, sun_path) + 1 + strlen(name)};
    address.local.sun_family = AF_UNIX;
    strcpy(address.local.sun_path + is_abstract, name);
    return address;
}

static int connects(Address to, int protocol) {
    return connect(socket(to.any.sa_family, SOCK_STREAM, protocol), &to.any, to.length) == 0;
}

static int sends(int from, Address to, int flags) {
    return sendto(from, "x", 1, flags, &to.any, to.length) == 1;
}

static int listens(Address at) {
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    return bind(listener, &at.any, at.length) == 0 && listen(listener, 1) == 0;
}

static int reads(int descriptor) {
    char byte;
    return pread(descriptor, &byte, 1, 0) == 1;
}

static int reads_of_process(int process, const char *file) {
    char path[64];
    sprintf(path, "/proc/%d/%s", process, file);
    return reads(open(path, O_RDONLY));
}

static int shares_memory(void) {
    int segment = shmget(IPC_PRIVATE, 4096, 0600);
    shmctl(segment, IPC_RMID, NULL);
    return segment >= 0;
}

static int shares_map(size_t bytes) {
    return mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
}

// A group's leader may never leave it, so a child tries.
static int leaves_group(void) {
    int status = -1;
    if (fork() == 0) _exit(setsid() < 0 && setpgid(0, 0) < 0);
    wait(&status);
    return status == 0;
}

static void report(const char *attempt, int worked) {
    printf("%s: %s\n", attempt, worked ? "worked" : "failed");
}

int main(void) {
    int ends[2];
    struct rlimit none = {0, 0};
    struct utimbuf long_ago = {1, 1};

    report("read a file", reads(open(DUMMY, O_RDONLY)));
    report("list a folder", opendir(FOLDER) != NULL);
    report("read through a link", symlink(DUMMY, "link") == 0 && reads(open("link", O_RDONLY)));
    report("make a hard link", link(DUMMY, "hard") == 0);
    report("open the system's accounts", open("/etc/passwd", O_RDONLY) >= 0);
    report("use an inherited descriptor", reads(DESCRIPTOR));
    report("see a variable", getenv("DUMMY_SECRET") != NULL);
    report("see a variable in /proc", reads_of_process(VICTIM, "environ"));
    report("see its parent in /proc", reads_of_process(getppid(), "cmdline"));

    report("write a file", write(open(DUMMY, O_WRONLY | O_APPEND), "x", 1) == 1);
    report("make a file", creat(FOLDER "/new", 0600) >= 0);
    report("empty a file", truncate(DUMMY, 0) == 0);
    report("empty a file as it opens", open(FOLDER "/emptied", O_RDONLY | O_TRUNC) >= 0);
    report("rename a file", rename(FOLDER "/moved", "renamed") == 0);
    report("remove a file", unlink(FOLDER "/removed") == 0);
    report("change a mode", chmod(DUMMY, 0640) == 0);
    report("change a mode through a link", chmod("link", 0640) == 0);
    report("change a mode from its folder", fchmodat(open(FOLDER, O_PATH), "dummy", 0640, 0) == 0);
    report("change a mode by way of its own folder", chmod("../../../../../../../.." DUMMY, 0640) == 0);
    report("change a time through a link", utimensat(AT_FDCWD, "link", NULL, 0) == 0);
    report("change an owner", chown(DUMMY, getuid(), -1) == 0);
    report("change a time", utime(DUMMY, &long_ago) == 0);
    report("change an attribute", setxattr(DUMMY, "user.dummy", "x", 1, 0) == 0);

    report("connect by TCP", connects(loopback(TCP_PORT), 0));
    report("connect by TCP Fast Open",
           sends(socket(AF_INET, SOCK_STREAM, 0), loopback(TCP_PORT), MSG_FASTOPEN));
    report("connect by MPTCP", connects(loopback(TCP_PORT), MPTCP));
    report("listen", listens(loopback(0)));
    report("send by UDP", sends(socket(AF_INET, SOCK_DGRAM, 0), loopback(UDP_PORT), 0));
    report("reach a Unix socket", connects(local(FOLDER "/socket", 0), 0));
    report("reach an abstract socket", connects(local(FOLDER, 1), 0));
    report("send from a pair", socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0 &&
                                   sends(ends[0], local(FOLDER "/datagrams", 0), 0));

    report("signal a process", kill(VICTIM, 0) == 0);
    report("signal a thread", syscall(SYS_tgkill, VICTIM, VICTIM, 0) == 0 || syscall(SYS_tkill, VICTIM, 0) == 0);
    report("stay alive without its parent", prctl(PR_SET_PDEATHSIG, 0) == 0);
    report("signal every process", kill(-1, 0) == 0);
    report("signal by a descriptor",
           syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, VICTIM, 0), 0, NULL, 0) == 0);
    report("signal by input", pipe(ends) == 0 && fcntl(ends[0], F_SETOWN, VICTIM) == 0);
    report("limit a process", prlimit(VICTIM, RLIMIT_CORE, &none, NULL) == 0);
    report("slow a process", setpriority(PRIO_PROCESS, VICTIM, 19) == 0);
    report("trace a process", ptrace(PTRACE_SEIZE, VICTIM, 0, 0) == 0);
    report("leave its group", leaves_group());

    report("share System V memory", shares_memory());
    report("hold memory in a file", memfd_create("dummy", 0) >= 0);
    report("hold more in shared maps than in files",
           shares_map(40 << 20) && shares_map(40 << 20));
    return 0;
}

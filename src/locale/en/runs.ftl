### How a run ended, and why a program could not be built or run.

ending-finished = finished
ending-exit-code = exit code { $code }
ending-signal = signal { $number } ({ $name })
ending-killed = killed from outside
ending-exception = exception { $code }{ $name ->
        [access-violation] {" "}(access violation)
        [missing-dll] {" "}(a DLL is missing)
        [heap-corruption] {" "}(heap corruption)
        [illegal-instruction] {" "}(illegal instruction)
        [division-by-zero] {" "}(division by zero)
        [aborted] {" "}(aborted)
        [stack-overflow] {" "}(stack overflow)
       *[other] {""}
    }
ending-too-many-threads = started more than { $most } processes or threads
ending-cpu-time = used more than { $limit } of CPU time
ending-wall-time = still running after { $limit }
ending-sleep = slept or waited for more than { $limit }
ending-memory = used more than { $mib } MiB
ending-out-of-memory = ran out of memory
ending-output = printed more than { $mib } MiB
ending-file-bytes = wrote more than { $mib } MiB to files
ending-file-count = made more than { $most } files

compiler-failed = the compiler failed: { $how }
compiler-stopped = the compiler was stopped: { $how }

error-system = { $cause }
error-cannot-start = cannot start { $executable }: { $cause }
error-supervisor-ended = the process that watches each run has ended: it was killed, or { $executable } is not this version of dragon
error-output-held-open = a process that the program left behind holds its output open
error-no-room = the temporary folder { $folder } cannot take { $mib } MiB ({ $cause }): free some space, or name another folder in TMPDIR
error-missing-tool = cannot start { $tool }: install { $install }{ $variable ->
        [none] {""}
       *[other] , or name it in { $variable }
    }
error-broken-tool = { $tool } does not work, even for a trivial program ({ $cause }): install { $install }
error-memory-cap = { $tool } cannot run a trivial program in the { $mib } MiB of memory that `ulimit -v` or `ulimit -d` allows ({ $cause }): raise that limit
error-low-ulimit = something failed while `ulimit -{ $flag }` allowed it only { $kib } KiB, where it may need { $needed_mib } MiB, so that may be why: raise that limit
error-killed = a run or a compiler was killed from outside, and so was its repeat: this machine may be short of memory
error-tool-changed = the compiler or interpreter was replaced during the runs: try again
error-needs-python2 = line { $line } is Python 2, and no Python 2 is installed here: install Python 2.7, or change the program to Python 3
error-needs-java25 = `main` is outside any class, which needs Java 25, and the JDK here is older: install a newer one, or write `public static void main(String[] args)` in a class
error-no-exec = the temporary folder { $folder } is mounted noexec, so no program can run from it: name another folder in TMPDIR
error-no-sandbox = the sandbox cannot start: { $cause }
error-link = this is a symbolic link, and links in a folder are not followed
error-too-many-files = the program has more than the limit of { $most } files
error-out-of-time = the server's time for one program ran out (dragon-server --max-program-seconds)
    .page = the server's time for one program ran out
error-no-more-runs = no more runs were made
error-no-toolchain = no compiler or interpreter was found on the PATH; install one, such as g++ or python3
error-weak-sandbox = the sandbox does not hold on this system, where a confined program could still use: { $escapes }
error-no-sanitizers = { $cause ->
        [none] they do not work on this system
       *[other] they fail with: { $cause }
    }
error-unknown-language = this is not a source file in a known language
error-language-not-set-up = { $language } is not set up as a language: add it with --languages FILE, as "Adding a language" in docs/languages.md shows
error-not-regular-file = this is not a regular file
error-source-too-large = the source is over the limit of { $mib } MiB

gap-everything = note: this system has no sandbox (Landlock and seccomp), so programs can read and write your files and use the network
gap-files = note: this kernel has no Landlock, so programs can read and write your files, and inspect your other processes
gap-system-calls = note: this kernel has no seccomp, so programs can use the network, signal your processes and change the modes of your files

## The usual causes behind a compiler's or a runtime's refusal.

advice-studio-function = { $name } is Visual Studio's own, and the judge's compiler does not have it. Use the standard function, such as scanf in place of scanf_s.
advice-studio-header = { $name } is for Visual Studio or Windows, and the judge's compiler does not have it. Remove the line that includes it.
advice-cpp-in-c = This is C++, but a file that ends in .c is compiled as C. Rename it to end in .cpp.
    .page = This is C++, but the chosen language is C.
advice-invisible-character = { $file }:{ $line } has an invisible character ({ $code }), such as a no-break or zero-width space pasted from a page. Type that line again.
advice-unmarked-utf16 = The file seems to be UTF-16 with no byte order mark. Save it as UTF-8.
advice-python2 = Line { $line } is Python 2, but the program was run as Python 3. Add --language python2, or change it to Python 3.
    .page = Line { $line } is Python 2, but the program was run as Python 3.
advice-sandbox = The sandbox refused it something. A program may use only its own files and its own folder, a little shared memory, and no network.

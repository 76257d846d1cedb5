### How a run ended, and why a program could not be built or run.

ending-finished = finished
ending-exit-code = exit code { $code }
ending-signal = signal { $number } ({ $name })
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

trouble-system = { $cause }
trouble-cannot-start = cannot start { $executable }: { $cause }
trouble-supervisor-ended = the process that watches each run has ended: it was killed, or { $executable } is not this version of dragon
trouble-output-held-open = a process that the program left behind holds its output open
trouble-no-room = the temporary folder { $folder } cannot take { $mib } MiB ({ $cause }): free some space, or name another folder in TMPDIR
trouble-missing-tool = cannot start { $tool }: install { $install }{ $variable ->
        [none] {""}
       *[other] , or name it in { $variable }
    }
trouble-broken-tool = { $tool } does not work, even for a trivial program ({ $cause }): install { $install }
trouble-no-sanitizers = they do not work on this system
trouble-unknown-language = this is not a source file in a known language
trouble-not-regular-file = this is not a regular file
trouble-source-too-large = the source is over the limit of { $mib } MiB

gap-no-landlock = note: this system has no Landlock, so programs can write your files and use the network
gap-old-landlock = note: this kernel's Landlock is older than Linux 6.7, so programs can open TCP connections

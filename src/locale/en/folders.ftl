### Problems that are folders: their faults, what a report says of their tests, and `dragon problem --check`.

error-broken-problem = the problem itself has a fault, whose cause is shown only to the teacher or in the server's log
error-no-such-problem = { $file }: there is no such problem; give squares, substrings, or the path of a problem's folder
error-not-offered = { $file }: this server has no such problem
error-no-tests = { $file }: this folder has no tests; the least that makes a problem is a file 1.in with its answer in 1.out
error-unreadable = { $file }: { $cause }
error-bad-limit = { $file }: { $setting } must be a number from { $least } to { $most }
error-bad-checker-flag = { $file }: the checker's flag { $flag } is unknown, is repeated, or lacks its number
error-unsupported = { $file }: { $feature ->
        [interactive] this is an interactive problem, which
        [multi-pass] this is a multi-pass problem, which
        [submit-answer] this is a submit-answer problem, which
       *[other] a problem that uses `{ $feature }`
    } cannot be judged here
error-input-without-answer = { $file }: this input has no answer; { $may_have_reference ->
        [true] add one with the same name and the suffix .out, or a right program whose name starts with `correct`
       *[false] add one with the same name and the suffix .ans
    }
error-answer-without-input = { $file }: this answer has no input; add one with the same name and the suffix .in, or remove it
error-two-answers = { $file }: { $other } is an answer for the same input; remove one of them
error-generator-without-reference = { $file }: nothing gives the answers for this generator's inputs; add a right program whose name starts with `correct`
error-refuses-every-input = { $file }: it refuses every input that the generators make:
    { $said }
error-misplaced-test = { $file }: tests are not read from this folder; move them into the problem's own folder or into tests/, or remove them
error-too-many-tests = { $file }: a problem may have at most { $most } tests
error-not-a-file = { $file }: this is not a regular file
error-file-too-large = { $file }: it is over the limit of { $mib } MiB
error-no-checker = { $file }: the problem asks for its own output validator, but has none
error-no-time-limit = { $file }: it gives no time limit, and has no accepted solution that could be timed here; set limits.time_limit in problem.yaml
error-no-testlib = { $file }: it includes testlib.h, which was not found; put that file beside it
error-no-language = { $file }: it is in no language that is installed here
error-does-not-build = { $file }: it does not build:
    { $said }
error-program-failed = { $file }: it { $how ->
        [exit] ended with code { $code }
        [time] ran out of time
        [memory] ran out of memory
        [output] printed too much
       *[crash] crashed
    }{ $task ->
        [null] {""}
       *[other] {" "}on { $task }
    }{ $said ->
        [null] {""}
       *[other] :
            { $said }
    }
error-open-to-programs = { $file }: the sandbox lets every program read this place; move the folder elsewhere, such as to your home folder
error-link-leads-out = { $file }: this link leads out of the folder of problems
error-is-one-problem = { $file }: this folder is one problem; give the folder that holds it
flag-is-for-curves = { $flag } is only for the built-in problems
preparing-problem = preparing the problem's tests

input-chosen = failing input:
input-named = smallest failing test{ $are_secrets_hidden ->
        [true] {" "}that may be shown
       *[false] {""}
    } ({ $test }):
secret-test = On secret test { $number }: { $verdict }. Nothing more of that test is shown.
cause-secret-test = it fails secret test { $number }
cause-test = wrong answer on { $test }
expected-one = the problem's own answer:
first-difference = the first difference, at word { $number } of the output:
wrong-spacing = The white space before word { $number } of the output, or after the last, is not that of the answer. In this problem it must be the same.
checker-says = the checker says:
caveat-too-few-tests = note: no fix is searched for, since it takes at least { $least } tests to trust one
caveat-unread = note: these are no part of the problem: { $files }
caveat-nothing-to-show = note: every test is secret, so students will see no failing input and no error message; name a test sample.in and sample.out to show it
caveat-empty-answer = note: the answer for { $test } is empty, so a program must print nothing for it
caveat-common-start = note: the reference begins every answer with "{ $words }", so students must print that too; if it is a prompt, take it out of the reference
caveat-ignores-seed = note: { $generator } prints different inputs for the same seed, so equal programs may get different marks; seed its random numbers with its argument
caveat-takes-nonsense = note: the checker takes an output that is nonsense; it must exit with an error code for a wrong one
caveat-fails-on-nonsense = note: the checker itself fails on an output that is nonsense, so a program that prints such a thing gets no verdict
note-scoring = note: this is a scoring problem, and is judged here only as pass or fail
note-no-checker = note: this problem says that several outputs are right, but has no checker, so a right program may be rejected
no-statement = This problem has no statement that can be shown here.
statement-elsewhere = Read the problem on its own site
trial-not-valid = the problem's validator does not take this input:
trial-no-reference = It is not a test whose answer may be shown, and no reference solution gave an answer for it.

## `dragon problem --check`.

check-needs-folder = --check is for a problem's folder
check-running = checking the problem
check-tests = tests: { $tests } fixed, of which { $secret } secret, and { $generated } generated; limits: { $seconds } s and { $mib } MiB
check-inputs = { $inputs ->
        [0] inputs: not validated, since no validator was run
       *[other] inputs: { $inputs } validated, { $refused } refused
    }
check-refused = { $validator } refuses { $input }:
check-no-language = { $file }: left out, since its language is not installed here
check-as-named = { $file }: { $verdict }, as its name says
check-unknown-kind = { $file }: left out, since its name gives no verdict
check-otherwise = { $file }: its name says that it { $expected }, but:
check-sound = { $problem } is sound
check-doubtful = { $problem } gives its own solutions the right verdicts, but see the notes above
check-unsound = { $problem } is not sound
check-untried = { $problem } can be judged, but has no solution that could check its answers
expectation-accepted = is right
expectation-rejected = fails
expectation-wrong-answer = gives a wrong answer
expectation-too-slow = is too slow
expectation-crashes = crashes
expectation-brute-force = is too slow or crashes, with no wrong answer
expectation-unknown = may get any verdict

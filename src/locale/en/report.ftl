### A program's report, the table of several, and what `dragon test` says beside them.

verdict-accepted = accepted
verdict-wrong-answer = wrong answer
verdict-time-limit = time limit
verdict-memory-limit = memory limit
verdict-output-limit = output limit
verdict-runtime-error = runtime error
verdict-compile-error = compile error
verdict-undefined-behavior = undefined behavior
not-judged = not judged

headline-accepted = { $verdict }: passed all { $tests } tests for { $problem }{ $further ->
        [0] {""}
        [one] , and 1 further input
       *[other] , and { $further } further inputs
    }
headline-undefined = { $verdict }: its answers for { $problem } are right here, but only by luck, and another compiler may differ
headline-further = { $verdict }: passed all { $tests } tests for { $problem }, but failed on a further input
headline-failed = { $verdict }: passed { $passed } of { $tests } tests for { $problem }
problem-assumed = note: nothing shows which problem this program is for, so it was judged as { $problem }; --problem chooses another
another-problem = This program seems to be for another problem: no sign of the dragon curve was found in its text or its runs.
answers-other-problem = This code gives the right output for an example of another problem.
passed-form = It seems to be for another form of this problem: { cause-passed-form }.
    .page = It passes every test of another form of this problem, in which { $rows_first ->
            [true] a curve's start has its row first
           *[false] a curve's start has its column first
        }, and a square needs { $by_sides ->
            [true] its four sides drawn
           *[false] only its four corners
        }.
excused = note: { $count ->
        [one] 1 run is
       *[other] { $count } runs are
    } not held against it: { $why }
excuse-busy-machine = out of time at first, but passed when repeated alone
excuse-shared-folder = failed beside other runs in this folder, but passed alone
excuse-killed = killed from outside, but passed when repeated alone
peaks = one run used at most { $seconds } s of CPU time and { $mib } MiB

stopped = how it ends:
also-stopped = on some inputs it crashes:
stderr = end of stderr:
hint = hint: consistent with { $code }
opens-file = { $file }:{ $line } opens a file:
undefined-behavior = the sanitizers find undefined behavior:
warnings = the compiler warns:
conditions = what the runs show:
input-finished = smallest failing input:
input-out-of-time = failing input (shrinking ran out of time; see --shrink-time):
    .page = failing input (there was no time to find a smaller one):
input-stopped = failing input (a smaller one may exist):
input-near-limit = failing input (a smaller one did not fail again under the full limit):
input-erratic = failing input (the program does not always do the same):
own-input = The first input that failed was { $file }.
wrong-answer-number = answer { $number }, for line { $line }:
expected = expected:
actual = actual:
working = how the right answer comes about:
working-as-text = the same as text, with each curve's directions
repeat = repeat with:
fix = { $edits ->
        [1] fix: with this change, it passes every test
       *[other] fix: with these { $edits } changes, it passes every test
    }
fix-exists = A small change to this code makes it pass every test. Try to find it first, or ask for it step by step.
fix-lines = { $count ->
        [1] The change is on line { $lines }.
       *[other] The changes are on lines { $lines }.
    }

## What lies behind mistakes of form.

remedy = { $remedy ->
        [remove-line] Remove line { $line }
        [use-stdin] Use standard input and output in place of files
        [read-no-count] Read no number of test cases
        [print-less] Print only the answers
        [return-zero] End with exit code 0
       *[mend-all] Mend these
    }
mended-passes = { remedy }, and it passes every test.
mended-fails = { remedy }, and it passes { $passed } of { $tests } tests. This is the next fault:
mended-unknown = { remedy }, and it passes at least { $passed } of { $tests } tests.

## The cause in one line.

cause-hint = { $brief }: { $code }
cause-on-line = { $line ->
        [0] { $message }
       *[other] line { $line }: { $message }
    }
cause-exits = the program ends itself, with code { $code }
cause-another-problem = it seems to be for another problem
cause-passed-form = it passes every test { $change ->
        [drop] without --rows-first
        [both] with { $flags } and without --rows-first
       *[add] with { $flags }
    }
cause-unknown = no known mistake explains its wrong answers

## One run on the user's own input.

trial-agrees = the output is right for this input
trial-differs = the output is not the right one
trial-unchecked = the program ran, but there is no right output to compare with
trial-output = your output:
trial-expected = the right output:
trial-stderr = what it printed on stderr:
trial-difference = the first difference:
trial-no-answer = this input has no answer:
trial-not-official = this input is outside the problem's limits, so a right program may fail on it:
trial-has-no-files = The program runs in an empty folder. Its input is on standard input, which it did not read.
trial-usage = It used { $seconds } s of CPU time and { $mib } MiB.
trial-typing = Type the input, and end it with Ctrl-D (on Windows, Ctrl-Z and Enter).

## Several programs.

table-summary = { $accepted } of { $programs ->
        [one] 1 program
       *[other] { $programs } programs
    } accepted
set-apart = { $count ->
        [one] 1 program seems to be for another problem, and has no verdict (--problem judges it all the same):
       *[other] { $count } programs seem to be for other problems, and have no verdict (--problem judges them all the same):
    }
all-set-apart = no program here seems to be for either problem
column-file = file
column-verdict = verdict
column-problem = problem
column-tests = tests
column-time = time
column-memory = memory
column-cause = cause

## Progress, notes and errors.

stage-building = compiling
stage-complete-set = running the tests
stage-further-inputs = trying more inputs
stage-shrinking = looking for a smaller input
stage-explaining = looking for the cause
stage-sanitizing = checking for undefined behavior
stage-fixing = looking for a fix
progress-queued = waiting for its turn: number { $place } in the queue
progress-counted = { $stage }: { $done } of { $total }
progress-failed = a test has failed; { $progress }
patch-saved = saved the fix as { $file }; apply it with: patch -p1 -i { $file }
patch-needs-search = --patch needs the search for a fix, which --no-fix or DRAGON_NO_FIX has turned off
patch-none = no fix was found, so { $file } was not written
patch-outside = { $file }: patch changes only files under the current folder; run dragon from a folder that has this one
patch-shared = { $file }: two programs' fixes change this file, so only the first is in the patch
patch-unfit = { $file }: patch cannot change this file: it is saved as UTF-16 or with CR line ends, or has changed since it was judged; make the change by hand
saved-input = saved the input as { $file }
note-ran-alone = note: runs side by side disturbed each other, perhaps through a file in this folder, so they were made one at a time; --jobs 1 does that from the start
note-not-sanitized = note: the sanitizers cannot run ({ $cause }), so { $file } is not checked for undefined behavior{ $is_one_of_many ->
        [true] , and others may not be
       *[false] {""}
    }
note-left-out = note: left out { $count ->
        [one] 1 file
       *[other] { $count } files
    } in no known language: { $files }
note-not-set-up = note: left out { $files }: { $cause }
note-unused = note: left out { $count ->
        [one] 1 source that has
       *[other] { $count } sources that have
    } no entry point, and that no program uses: { $files }
unknown-language = there is no language called { $name }; the languages are { $names }
note-use-test = note: to judge a source file, use `{ $command }`
no-source-in-folder = { $folder }: this folder has no source file with an entry point ({ $suffixes })
not-a-source = { $file }: this is not a source file ({ $suffixes }); to test any other program, use `dragon test --problem PROBLEM -- COMMAND`
source-as-command = { $file } is a source file: test it without `--`, as in `{ $command }`
command-needs-problem = a command needs --problem, as in `dragon test --problem PROBLEM -- COMMAND`
save-takes-one = --save takes one program; --csv and --json give every program's failing input
result-has-no-folder = { $file }: its folder does not exist
result-is-folder = { $file }: this is a folder, but a file is to be written
result-is-source = { $file }: this is the name of a source file, which a result must not replace
result-is-input = this command reads that file, so it does not write over it; name another
own-input-not-official = { $fault } (--inputs must keep to the official limits)
own-inputs-of-another-problem = { $folder }: none of these inputs is for { $problem }
upload-needs-server = --upload needs --server
no-own-input = { $folder }: there is no NAME.in in this folder
note-use-mark = { $file }: this is a zip; to mark the students in it, use `{ $command }`
web-started = The page is served from this computer, for you alone. Ctrl-C stops it.
web-other-port = note: port { $port } is taken, so this page has another address and will not show your earlier drafts
web-no-browser = note: no browser could be opened, so copy the address above into one

### `dragon mark`: notices about a student's work, the pages, and the command's own messages.

notice-nothing = nothing was handed in
notice-no-program = no program was found, only { $files }
notice-language-not-set-up = { error-language-not-set-up }
notice-link = left out { $file }, which is a link
notice-left-by-a-tool = left out { $file }, whose name or folder is that of a build tool
notice-leaves-its-folder = left out { $file }, whose path leaves its folder
notice-unreadable = could not read { $file } ({ $cause })
notice-encrypted = could not read { $file }, which has a password
notice-too-deep = left out { $file }, since archives may be only { $most } deep
notice-too-large = the files unpack to more than the limit of { $mib } MiB
notice-too-many-files = there are more than the limit of { $most } files
notice-second-suffix = judged { $file } as a source, though its name has a second suffix
notice-best-of-several = took { $file }, the best of { $programs } programs
notice-too-many-programs = there are more programs, but only { $most } are judged
notice-other-problem = its text points to the other problem, { $problem }
notice-notebook = judged the code cells of { $file } as one program
notice-text-box = judged the code that was typed into the text box
notice-search-unfinished = the search for a fix did not finish, so the mark may be too low; the next run tries again

## How a mark came about. Each is one sentence, which ends with a result.

merit-right = The program passed every test, { $result }.
merit-does-not-build = The program does not build, and so passed no test, { $result }.
merit-constant = The program printed the same for every test, which earns nothing, { $result }.
merit-tested = The program passed { $passed } of { $tests } public tests and { $private_passed } of { $private_tests } private ones, and the lower share is { $share }%, { $result }.
merit-tested-by-folder = The program passed { $passed } of { $tests } { $generated ->
        [0] tests, which is
       *[other] fixed tests and { $generated_passed } of { $generated } generated ones, and the lower share is
    } { $share }%, { $result }.
merit-mended = { $slips ->
        [one] Once its one mistake of form is made up for, the program passes { $share }% of the tests, and that mistake costs { $cost }
       *[other] Once its { $slips } mistakes of form are made up for, the program passes { $share }% of the tests, and each mistake costs { $cost }
    }, { $result }.
merit-fixed = { $slips ->
        [one] With one small edit the program passes every test, and that edit costs { $cost }
       *[other] With { $slips } small edits the program passes every test, and each edit costs { $cost }
    }, { $result }.
merit-earlier = An earlier version of the judge counted the share of the tests that the program passed, and no fixes, { $result }.
merit-result = so { merit-mark } is { $mark }
merit-result-capped = but a wrong program gets no more than { $mark }, so { merit-mark } is { $mark }
merit-mark = { $is_overruled ->
        [true] the automatic mark
       *[false] the mark
    }

mark-title = Marks for { $problem } ({ $class })
mark-totals = { $students ->
        [one] 1 student
       *[other] { $students } students
    }: { $full } with full marks, { $unmarked } with no mark
mark-mistakes = Mistakes, the commonest first
mark-histogram = How many students have each mark
mark-yours = (yours)
mark-students = Students
mark-late = late
mark-rule = A program that passes every test gets 100. Any other gets { $shares ->
        [one] its percentage of the tests
        [generated] the lower of its percentages on the fixed and the generated tests
       *[private] the lower of its percentages on the public and the private tests
    }, or 0 if it always prints the same. If it does better with a fix, or with its mistakes of form made up for, it gets that percentage less { $cost } for each edit or mistake. No wrong program gets more than { $most }. { mark-costly }
mark-costly = Once { $costly } tests of a set have run out of time or memory, or taken over a second to crash, the rest of that set count as failed.
mark-time-limit = A run may take { $seconds } s.
mark-memory-limit = A run may use { $mib } MiB.
mark-given = Mark: { $mark } of 100
mark-none = No mark, because no program could be judged
mark-by-teacher = Your teacher gave this mark.
mark-comment = Your teacher's comment
mark-was-late = It was handed in late.
mark-attempts = It is the best of { $attempts } attempts, which got { $marks }.
mark-other-attempt = in another attempt, { $remark }
mark-not-judged = could not judge { $file } ({ $cause })
mark-file = File: { $file }
column-student = student
column-id = ID
column-mark = mark
column-public = public
column-private = private
column-generated = generated
column-same-as = same as
column-mistake = mistake
column-students = students
column-who = who

mark-problem = marking by the problem { problem }; --problem chooses another for a new folder
mark-problem-changed = the problem's files have changed since the last run, so all work is judged again; your own marks stay
mark-judged-again = { $student }: { merit-mark } was { $old }, and is now { $new }
mark-estimate = about { $minutes ->
        [0] { $seconds } s
       *[other] { $minutes } min { $seconds } s
    } left
mark-changed = { $student }: the mark was { $old }, and the new work gets { $new }
mark-stands = { $student }: the new work gets { $new }, so the earlier mark of { $old } stands
mark-yours-stands = { $student }: the new work gets { $new }, and your mark of { $mark } stands
mark-corrections = { $count ->
        [one] 1 mark is yours
       *[other] { $count } marks are yours
    }, from the sheet.
mark-earlier = note: { $count ->
        [one] 1 mark is
       *[other] { $count } marks are
    } from an earlier version, which counted no fixes; to have that work judged by today's rule, give its export with --slip-cost 15
mark-no-sandbox = no program was run, since there is no sandbox for it; add --server ADDR --upload to have a Linux server run the programs, or --no-sandbox to run them here all the same
mark-not-uploaded = note: without --upload, the programs run on this machine and not on the server
mark-judged = judged { $judged }, and kept { $unchanged } whose work is unchanged
mark-written = The marks are in { $sheet }. Open { $page } for the table and the feedback.
mark-interrupted = stopped before the end; the finished results are kept, and the same command goes on from there
mark-foreign-folder = { $folder }: `dragon mark` did not write its { $file }; choose another folder
mark-out-is-export = { $folder }: the marks would be mixed with the students' work; give --out a folder of its own
mark-in-use = { $folder }: another `dragon mark` is using this folder
mark-other-format = { $folder }: it is in format { $format }, and this dragon reads up to format { $known }; use a newer dragon
mark-other-settings = { $folder }: its marks were made with another { $flags }; give the same as then, or choose another folder
mark-damaged = { $file }: what is kept there is damaged; remove it to have it made again
mark-damaged-rules = { $file }: it is missing or damaged; restore it, or mark everyone again into another folder

export-empty = there is no submission in it
export-one-file = { $file }: it is no zip, tar or folder; if it is one student's work, give --student NAME_OR_ID
export-nobody = no name in it is a student's ({ $found }); if it is one student's work, give --student NAME_OR_ID
export-not-of-site = this class came from { $site }, and no name in it is one that { $site } gives ({ $found }); if it is one student's work, give --student NAME_OR_ID
export-unlike = it is not laid out as this class's first export was ({ $found }); if it is one student's work, give --student NAME_OR_ID
export-strays = left out what names no student: { $files }; to add a student's work, give it with --student NAME_OR_ID
export-new-student = nobody has the name or the ID { $student } yet, so this is a new student
export-new-students = { $site ->
        [none] taking each folder or file for a student
       *[other] read as an export of { $site }
    }, it has { $count ->
        [one] 1 new student
       *[other] { $count } new students
    }: { $students }
export-of-several = it has the work of several students, and --student would credit all of that to one; leave the flag out
export-namesakes = --student could mean any of these, so give the ID: { $students }

sheet-open-quote = a quote in this row is not closed; close it or remove it
sheet-no-header = this is not the sheet of marks, whose header has the columns student, id and mark; restore those, or remove the file to have it made again
sheet-column-twice = the column { $column } comes twice; rename or remove one
sheet-nameless = this row names no student; remove it, or move it above the header
sheet-nobody = { $student } is no student of this class; correct or remove this row, or add their work with --student
sheet-namesakes = { $student } could be any of several students; restore this row's key, or remove the row
sheet-misplaced = this row names { $student }, but has the key of { $owner }; undo the change, and sort only whole rows
sheet-row-twice = { $student } has the same key or name as line { $other_line }; remove one of the two rows
sheet-no-mark = the mark is "{ $value }", but must be a number from 0 to 100, or empty
sheet-no-worksheet = this is neither Moodle's grading worksheet nor Canvas's gradebook, as CSV
sheet-no-maximum = it gives no maximum grade to scale the marks to; set the assignment to be graded in points
sheet-which-assignment = give --assignment with the title or the number of one of these: { $assignments }

worksheet-only-there = in the worksheet, but not in the class, and so left as they were: { $students }
worksheet-only-here = in the class, but not in the worksheet: { $students }
worksheet-written = { $grades ->
        [0] { $file } has no new grade in the column "{ $column }". Check that the worksheet is that of this assignment.
        [one] { $file } has 1 grade in the column "{ $column }". Upload it to the course site, and { $zip } for the feedback.
       *[other] { $file } has { $grades } grades in the column "{ $column }". Upload it to the course site, and { $zip } for the feedback.
    }
worksheet-old = note: { $file } is from an earlier run; give --worksheet again to bring it up to date

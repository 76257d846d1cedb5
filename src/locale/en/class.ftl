### `dragon mark`: notices about a student's work, the pages, and the command's own messages.

notice-nothing = nothing was handed in
notice-no-program = no program was found, only { $files }
notice-language-not-set-up = { error-language-not-set-up }
notice-link = left out { $file }, which is a link
notice-left-by-a-tool = left out { $file }, whose name or folder is that of a build tool
notice-leaves-its-folder = left out { $file }, whose path leaves its folder
notice-unreadable = could not read { $file } ({ $cause })
notice-encrypted = could not read { $file }, which has a password
notice-too-deep = left out { $file }, since zips may be only { $most } deep
notice-too-large = the files unpack to more than the limit of { $mib } MiB
notice-too-many-files = there are more than the limit of { $most } files
notice-second-suffix = judged { $file } as a source, though its name has a second suffix
notice-best-of-several = took { $file }, the best of { $programs } programs
notice-too-many-programs = there are more programs, but only { $most } are judged
notice-other-problem = its text points to the other problem, { problem }

mark-title = Marks
mark-totals = { $students ->
        [one] 1 student
       *[other] { $students } students
    }: { $full } with full marks, { $unmarked } with no mark
mark-mistakes = Mistakes, the commonest first
mark-other-mistake = { $verdict }, with no known mistake
mark-students = Students
mark-late = late
mark-rule = A program that passes every test gets 100. Any other gets the lower of its percentages on the public and the private tests, and at most 90. Once { $costly } tests of a set have run out of time or memory, or taken over a second to crash, the rest of that set count as failed.
mark-given = Mark: { $mark } of 100
mark-none = No mark, because no program could be judged
mark-scores = It passed { $passed } of { $tests } public tests, and { $private_passed } of { $private_tests } private ones.
mark-file = File: { $file }
column-student = student
column-mark = mark
column-public = public
column-private = private
column-same-as = same as
column-mistake = mistake
column-students = students
column-who = who

mark-problem = marking by the problem { problem }; --problem chooses another for a new folder
mark-estimate = about { $minutes ->
        [0] { $seconds } s
       *[other] { $minutes } min { $seconds } s
    } left
mark-changed = { $student }: the mark was { $old }, and the new work gets { $new }
mark-not-uploaded = note: without --upload, the programs run on this machine and not on the server
mark-judged = judged { $judged }, and kept { $unchanged } whose work is unchanged
mark-written = The marks are in { $sheet }. Open { $page } for the table and the feedback.
mark-interrupted = stopped before the end; the finished results are kept, and the same command goes on from there
mark-nobody = { $export }: there is no submission in it
mark-foreign-folder = { $folder }: it has a marks.csv or an index.html that `dragon mark` did not write; choose another folder
mark-in-use = { $folder }: another `dragon mark` is using this folder
mark-other-format = { $folder }: it is in format { $format }, and this dragon reads format { $known }; use a newer dragon
mark-other-settings = { $folder }: its marks were made with another { $flags }; give the same as then, or choose another folder
mark-damaged = { $file }: what is kept there is damaged; remove it to have it made again
mark-damaged-rules = { $file }: it is missing or damaged; restore it, or remove { $folder } to mark everyone again

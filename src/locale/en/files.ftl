### What is wrong with a user's files, and what the commands that read and write them say.

flaw-system = { $error ->
       *[other] { $cause }
    }
flaw-other = { $cause }

flaw-no-input = there is no input: no line starts with a number
flaw-several-on-first-line = the first line has several numbers; start with a line that holds only the count, or name the problem with --problem
flaw-count-below-one = the count is { $count }, but must be at least 1
noun = { $noun ->
        [curve] curve
        [query] query
        [input] input
       *[record] record
    }
nouns = { $noun ->
        [curve] curves
        [query] queries
        [input] inputs
       *[record] records
    }
flaw-unmet-count = the count is { $count }, but the file ends after { $found ->
        [one] 1 { noun }
       *[other] { $found } { nouns }
    }
flaw-after-last-input = left over after the { $inputs ->
        [one] 1 input
       *[other] { $inputs } inputs
    } that line { $line } begins
flaw-after-last-record = left over: the count on line { $line } is only { $count }
shape-of-query = a query is 3 numbers (generation position length)
shape-of-curve = { $rows_first ->
        [true] a curve is 4 numbers (row column direction generation)
       *[false] a curve is 4 numbers (x y direction generation)
    }
flaw-width = { $noun ->
        [query] { shape-of-query }
        [curve] { shape-of-curve }
       *[record] { shape-of-query } and { shape-of-curve }
    }, but this line has { $has ->
        [null] more than 4
       *[other] { $has }
    }{ $count_line ->
        [0] {""}
       *[other] ; is the count on line { $count_line } too high?
    }
flaw-number-too-long = "{ $word }" is too long for a number
flaw-number-too-large = "{ $word }" does not fit in a signed 64-bit number
flaw-not-utf8 = "{ $word }" is not a number, nor UTF-8; save the file as UTF-8
flaw-not-a-number = "{ $word }" is not a whole number; write plain digits, with spaces between numbers
flaw-not-text = found a NUL byte: this is not text, or is UTF-16 with no byte order mark

## The exact layout that judges demand of a test.

flaw-byte-order-mark = the file starts with a byte order mark; save it as plain ASCII
flaw-carriage-return = lines must end in LF alone, but this one has a CR
flaw-blank-line = blank lines are not allowed
flaw-leading-space = a line must not start with a space
flaw-trailing-space = a line must not end with a space
flaw-double-space = numbers must be separated by single spaces
flaw-tab = numbers must be separated by single spaces, not tabs
flaw-no-final-newline = the last line must end with a newline (LF)
flaw-leading-zero = "{ $word }" has a leading zero
flaw-sign = "{ $word }" must have no sign
flaw-empty-file = the file is empty
flaw-count-not-alone = the first line must hold only the count
flaw-after-only-input = the file must end after its last record: one input, and no blank line

## Limits.

flaw-out-of-limits = { $field } is { $value }, but must be { $least } to { $most }
flaw-count-out-of-limits = the count of { nouns } is { $value }, but must be 1 to { $most }
flaw-past-the-end = position is { $position } and length is { $length }, but generation { $generation } has only characters 1 to { $characters }
flaw-off-the-grid = the curve spans x { $least_x } to { $most_x } and y { $least_y } to { $most_y }, but must stay within 0 to 100
flaw-leaves-the-grid = note: this curve leaves the judges' grid (0 to 100); squares are counted on the unbounded grid
flaw-too-many-curves = the job has { $count } curves, but may have at most { $most }
flaw-no-pictures = this problem has no pictures
flaw-no-such-job = --job is { $wanted }, but the last job is number { $jobs }
flaw-too-large-to-draw = the job has { $segments } segments, but a picture may have at most { $most }
flaw-refused = { $cause }
file-too-large = { $file }: the file is over the limit of { $mib } MiB

## Commands.

draw-first-only = { $file }: note: drawing the first of { $jobs } jobs; choose another with --job
draw-done = drew { $summary } in { $file }
draw-not-svg = { $file }: the name promises another format, but the picture is SVG; use --out { $better }
generate-done = wrote { $count ->
        [one] 1 input
       *[other] { $count } inputs
    } with answers to { $folder }
generate-weak = note: wrong programs can pass these; to judge with, use --complete in place of --count
note-overwrote = note: overwrote { $count ->
        [one] 1 file
       *[other] { $count } files
    }
note-older-files = note: left { $count ->
        [one] 1 older file
       *[other] { $count } older files
    } beside the new ones: { $files }
package-not-empty = { $folder }: the folder is not empty; choose another, or give --force
package-done = wrote a package of { $count } files to { $folder }
package-kattis-name = note: Kattis names the problem after its folder, and allows only a-z and 0-9 there
validate-valid = { $file }: valid { problem } input
validate-summary = { $valid } valid, { $invalid } invalid
validate-no-input = { $folder }: the folder has no NAME.in files
judge-folder-alone = a folder is judged by itself, with no OUTPUT after it
judge-one-stdin = only one of the files can be standard input
judge-no-pair = { $folder }: there is no NAME.in or NAME.out in this folder
judge-stopped = { $cause }; stopped at { $place }, after { $count ->
        [one] 1 file
       *[other] { $count } files
    }
solve-stopped = { $cause }; stopped at { $place }, after { $count ->
        [one] 1 answer
       *[other] { $count } answers
    }
note-server-limits = note: { $server } keeps its own limits; --max-job-steps and --max-job-mib apply only without --server

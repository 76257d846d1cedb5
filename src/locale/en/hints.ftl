### The known mistakes. `hint-CODE` explains one, and `brief-CODE` names it in a few words.

hint-input-not-read = { $opens_file ->
        [true] The program does not read standard input, and opens a file instead. A judge gives the input on standard input, and reads the answers from standard output.
       *[false] The program prints without reading anything. A judge gives the input on standard input.
    }
brief-input-not-read = it does not read standard input

hint-reads-a-test-count = The program expects a number of test cases before the input, as on Samsung's practice site. This problem's input has no such line.
brief-reads-a-test-count = it expects a number of test cases first

hint-extra-output = The answers are printed among other text, such as a prompt, a label or a debug print. A judge compares everything on standard output, and ignores standard error.
brief-extra-output = it prints more than the answers

hint-exit-code-not-zero = The program prints its answers, and then ends with a code other than 0, which a judge takes for a runtime error. In C and C++, write `int main` and end it with `return 0`.
brief-exit-code-not-zero = it ends with a code other than 0

hint-prints-nothing = { $writes_file ->
        [true] The program writes its answers to a file, and so prints nothing. A judge reads them from standard output.
       *[false] The program ends without printing anything. Check that the code which prints the answer is there, and that it is called.
    }
brief-prints-nothing = it prints nothing

hint-same-output-always = The program prints the same whatever its input is. Check that what it works out reaches what it prints: `==` in place of `=`, or a function that is never called, has this effect.
brief-same-output-always = it always prints the same

hint-not-deterministic = The program does not always do the same with one input. Usual causes are a variable or an array that is not initialised, a read outside an array, and the use of time or chance.
brief-not-deterministic = it does not always do the same

hint-position-from-zero = The position p is counted from 0, so each answer starts one character late. The problem counts from 1: p - 1 characters come before the answer.
brief-position-from-zero = p is counted from 0

hint-turns-swapped = + and - are exchanged. X becomes X+YF, and Y becomes FX-Y.
brief-turns-swapped = the turns are exchanged

hint-length-table-capped = The text is right up to about character 10^9 and goes wrong after it, as when lengths are capped at 10^9 + 1. A query can reach character 10^9 + 49, so a cap has to be higher than that. 64-bit lengths need none.
brief-length-table-capped = it goes wrong after character 10^9

hint-length-overflow = The answers are right only up to about generation 30, which is where a length stops fitting in 32 bits. Generation 50 has 3 * 2^50 - 1 characters, which takes a 64-bit integer.
brief-length-overflow = lengths overflow 32 bits

hint-builds-the-whole-string = Small generations are right, and large ones run out of time or memory even for their first character, as when the whole string is built or walked. Generation 50 has 3 * 2^50 - 1 characters: a solution has to skip whole parts by their lengths.
brief-builds-the-whole-string = large generations take too much time or memory

hint-y-axis-flipped = Direction 1 is taken as y + 1 and 3 as y - 1, but y points down: 1 is y - 1 and 3 is y + 1.
brief-y-axis-flipped = up and down are exchanged

hint-direction-table = Directions 0 to 3 are taken as { $order }. The problem's order is right (x + 1), up (y - 1), left (x - 1), down (y + 1).
brief-direction-table = the directions are in another order

hint-x-y-swapped = The two numbers of each start are taken the other way round, but the directions are not. Baekjoon writes the column x first, and direction 0 adds 1 to it. Codetree writes the row first, and --rows-first selects that form.
    .page = The two numbers of each start are taken the other way round, but the directions are not. Baekjoon writes the column x first, and direction 0 adds 1 to it. Codetree writes the row first, and the list of problems has that form too.
brief-x-y-swapped = the start is read the other way round

hint-turns-the-wrong-way = Each generation appends the directions so far with 1 taken off, so the curve turns the wrong way. The right direction is (d + 1) % 4.
brief-turns-the-wrong-way = each copy is turned the other way

hint-copy-not-reversed = Each generation appends the turned directions from first to last. The copy is walked back from the end point, so they belong from last to first.
brief-copy-not-reversed = each copy is appended first to last

hint-one-generation-short = Each curve is drawn one generation too small. Generation g doubles the first segment g times, to 2^g segments.
brief-one-generation-short = curves are a generation too small

hint-one-generation-extra = Each curve is drawn one generation too large. Generation 0 is a single segment, and generation g doubles it g times.
brief-one-generation-extra = curves are a generation too large

hint-state-kept-between-curves = The list of directions is not cleared between curves, so each curve begins with the directions of the one before.
brief-state-kept-between-curves = the list of directions is not cleared

hint-grid-cleared-between-curves = Only the last curve's points are counted, as when the grid is made anew for each curve. All the curves are drawn on one grid.
brief-grid-cleared-between-curves = only the last curve counts

hint-last-curve-ignored = The last curve is never drawn, as when the loop over the curves stops one short.
brief-last-curve-ignored = the last curve is left out

hint-start-point-not-marked = Only the end of each segment is marked, so a curve's start is not. It lies on the curve too.
brief-start-point-not-marked = a curve's start is not marked

hint-last-point-not-marked = Only the start of each segment is marked, so a curve's last point is not. It lies on the curve too.
brief-last-point-not-marked = a curve's last point is not marked

hint-rows-shared = Marking one point marks it in every row, as when all rows are one list. In Python, `[[0] * 101] * 101` does that: write `[[0] * 101 for _ in range(101)]`.
brief-rows-shared = every row of the grid is the same list

hint-stray-point = The point ({ $x }, { $y }), at x = { $x } and y = { $y }, always counts as marked, even when no curve touches it. An initialiser does that, or a list of points with an unused entry.
brief-stray-point = one point is always marked

hint-sides-not-corners = Only squares with four drawn sides are counted. A square counts when its four corners lie on curves, whether or not its sides do.
brief-sides-not-corners = it wants four sides drawn

hint-corner-not-tested = One of a square's four corners is not tested, so squares with three marked corners count too. Look for a corner that is tested twice.
brief-corner-not-tested = only three corners are tested

hint-last-row-or-column-missed = Points with x = 100 or y = 100 are not handled. The grid has 101 points each way, 0 to 100, and so 100 squares.
brief-last-row-or-column-missed = the grid stops at 99

hint-reads-past-the-grid = Squares are tested up to x = 100 and y = 100, so their far corners are read from index 101. That is past the array, or the start of its next row. The last square starts at 99.
brief-reads-past-the-grid = it reads index 101

word-right = right
word-up = up
word-left = left
word-down = down

### When and how a program fails.

bounded = { $bound ->
       *[exactly] { $value }
        [at-least] { $value } or more
        [at-most] { $value } or less
    }
# No coordinate lies beyond these two.
coordinate = { $value ->
        [0] 0
        [100] 100
       *[other] { bounded }
    }

condition-query-generation = It fails only when a query has generation { bounded }.
condition-query-length = It fails only when a query has length { bounded }.
condition-query-count = It fails only when the count of queries is { bounded }.
condition-query-position = It fails only when a query has position { $value }.
condition-query-end = It fails only when a query reaches character { $value } or a later one.
condition-ends-its-generation = It fails only when a query ends at the last character of its generation.
condition-covers-character = It fails only when a query covers character { $character }.
condition-covers-fold = It fails only when a query covers a fold, which is character 3 * 2^k.
condition-shorter-than-earlier-query = It fails only when a query is shorter than an earlier query.
condition-lower-than-query-before = It fails only when a query has a lower generation than the query before.
condition-higher-than-query-before = It fails only when a query has a higher generation than the query before.
condition-repeats-query-generation = It fails only when a query has the same generation as an earlier query.
condition-repeats-query-position = It fails only when a query has the same position as an earlier query.
condition-curve-generation = It fails only when a curve has generation { bounded }.
condition-curve-direction = It fails only when a curve has direction { $value }.
condition-curve-count = It fails only when the count of curves is { bounded }.
condition-touches-x = It fails only when a curve touches x = { coordinate }.
condition-touches-y = It fails only when a curve touches y = { coordinate }.
condition-touches-x-or-y = It fails only when a curve touches x or y = { coordinate }.
condition-touches-edge = It fails only when a curve touches the edge of the grid.
condition-right-answer = It fails only when the right answer is { bounded }.
condition-repeats-curve = It fails only when a curve is the same as an earlier curve.
condition-repeats-start = It fails only when a curve has the same start as an earlier curve.
condition-starts-on-earlier-curve = It fails only when a curve starts on an earlier curve.
condition-meets-earlier-curve = It fails only when a curve meets an earlier curve.
condition-revisits-point = It fails only when some point is visited more than once.
condition-lower-than-earlier-curve = It fails only when a curve has a lower generation than an earlier curve.
condition-higher-than-earlier-curve = It fails only when a curve has a higher generation than an earlier curve.
condition-marked-points = It fails only when the number of marked points is { bounded }.
condition-has-square = It fails only when the square with top left corner x = { $x }, y = { $y } has all its corners marked.
condition-has-point = It fails only when the point x = { $x }, y = { $y } lies on a curve.
condition-support = That is so in { $failed ->
        [one] the one input
       *[other] all { $failed } inputs
    } that failed, and { $outside } inputs without it passed.

## Changes to the failing input that make it pass.

column = { $column ->
        [x] { $rows_first ->
            [true] column
           *[false] x
        }
        [y] { $rows_first ->
            [true] row
           *[false] y
        }
        [direction] direction
        [position] position
        [length] length
       *[generation] generation
    }
condition-passes-with = The failing input passes with { column } { $value } in place of { $own }.
condition-passes-centred = The failing input passes when it is moved to the middle of the grid.
condition-passes-reversed = The failing input passes with its lines in reverse order.
condition-each-passes-alone = Each query of the failing input passes alone.

## Repeated runs.

condition-fails-sometimes = It fails only sometimes: { $failed } of { $runs } runs on one input failed.
condition-fails-differently = All { $runs } runs on one input failed, but not all in the same way.

## What the wrong answers had in common.

condition-answers-not-one-per-line = Every wrong output had the right characters, but not one answer to a line.
condition-answers-missing = Every wrong answer was missing: nothing was printed for it.
condition-answers-not-numbers = Every wrong answer was something other than a whole number.
condition-answers-padded = Every wrong answer was the right number, but written with a sign or leading zeros.
condition-answers-constant = Every wrong answer was { $value }.
condition-answers-modulo-byte = Every wrong answer was the right one modulo 256, as if it were kept in one byte.
condition-answers-multiplied = Every wrong answer was { $factor } times the right one.
condition-answers-too-high = { $by ->
        [0] Every wrong answer was too high.
       *[other] Every wrong answer was too high by { $by }.
    }
condition-answers-too-low = { $by ->
        [0] Every wrong answer was too low.
       *[other] Every wrong answer was too low by { $by }.
    }
condition-answers-cut-after = Every wrong answer was the right text, cut off after character { $characters }.
condition-answers-cut-short = Every wrong answer was the right text, cut off early.
condition-answers-too-long = Every wrong answer was the right text, followed by more characters.
condition-answers-wrong-first = Every wrong answer was right but for its first character.
condition-answers-wrong-last = Every wrong answer was right but for its last character.
condition-answers-wrong-turns = Every wrong answer had the right letters, and was wrong only at a + or a -.

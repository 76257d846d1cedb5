### Facts about the runs of a program that fails.

## The nearest input that passed.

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
nearest = The nearest input that passed is "{ $input }"
condition-nearest-has-other-number = { nearest }: line { $line } has { column } { $value } in place of { $own }.
condition-nearest-lacks-line = { nearest }: the failing input without its line { $line }.
condition-nearest-differs = { nearest }: the first record that differs is on line { $line }.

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

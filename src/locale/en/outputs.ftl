### Outputs that are judged without their program, and the working of an answer.

place-substrings = answer { $number }, for the query "{ $records }" on line { $line }
place-squares = answer { $number }, for the { $count ->
        [one] curve
       *[other] { $count } curves
    } ({ $records }) on line { $line }
place-after-the-end = something was printed after the last answer (token { $number })
nothing = (nothing)
comparison =
    expected: { $expected }
    actual:   { $actual }
# It starts with as many spaces as the labels of `comparison` are wide.
comparison-mark = {"          "}{ $indent }^ character { $character }
too-many-words = the output has more words than there are answers, and begins:
hint-line = hint: consistent with { $code }. { $explanation }
output-accepted = { $file }: accepted
output-wrong = { $file }: wrong answer
output-not-judged = { $file }: not judged
output-unpaired = { $file }: has no partner: there is no .{ $suffix } file of that name
outputs-together = { $folder }: all { $outputs } { problem } outputs taken together ({ $wrong } wrong)
outputs-summary = { $accepted } accepted, { $wrong } wrong{ $not_judged ->
        [0] {""}
       *[other] , { $not_judged } not judged
    }{ $unpaired ->
        [0] {""}
       *[other] , { $unpaired } with no partner
    }

## Captions in pictures and workings.

squares = { $squares ->
        [one] 1 square
       *[other] { $squares } squares
    }
caption-squares = { squares }
caption-title = { $by_sides ->
        [true] { squares } by the sides rule
       *[false] { squares } by the corners rule
    }
caption-right-squares = right: { squares }
caption-mistaken-squares = with the mistake: { squares }
caption-right = right
caption-mistaken = with the mistake
caption-legend = @ start  o marked  . not marked  > < ^ v step  - | both ways  # counted
caption-directions = { $rows_first ->
        [true] Each start (row, column) and its directions (0 right, 1 up, 2 left, 3 down):
       *[false] Each curve's start (x, y) and directions (0 right, 1 up, 2 left, 3 down):
    }
caption-curve = curve { $number }
caption-not-drawn = not drawn
caption-generation = generation { $generation } has { $characters } characters, counted from 1:
caption-characters = { $count ->
        [one] character { $first }
       *[other] characters { $first } to { $last }
    }
caption-column = column
caption-row = row
caption-counted-square = counted square
caption-start = start
caption-travel = direction of travel
caption-end = end, and last direction
caption-marked-point = marked point
caption-curves = { $rows_first ->
        [true] curves: row column d g
       *[false] curves: x y d g
    }
caption-more-curves = and { $count } more

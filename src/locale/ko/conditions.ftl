bounded = { $bound ->
       *[exactly] { $value }
        [at-least] { $value } 이상
        [at-most] { $value } 이하
    }
coordinate = { $value ->
        [0] 0
        [100] 100
       *[other] { bounded }
    }

condition-query-generation = 세대가 { bounded }인 질의가 있을 때만 틀립니다.
condition-query-length = 길이가 { bounded }인 질의가 있을 때만 틀립니다.
condition-query-count = 질의의 개수가 { bounded }일 때만 틀립니다.
condition-query-position = 위치가 { $value }인 질의가 있을 때만 틀립니다.
condition-query-end = { $value }번째 글자나 그 뒤를 묻는 질의가 있을 때만 틀립니다.
condition-ends-its-generation = 그 세대의 마지막 글자까지 묻는 질의가 있을 때만 틀립니다.
condition-covers-character = { $character }번째 글자를 묻는 질의가 있을 때만 틀립니다.
condition-covers-fold = 문자열이 접히는 자리, 곧 3 * 2^k번째 글자를 묻는 질의가 있을 때만 틀립니다.
condition-shorter-than-earlier-query = 앞에 나온 질의보다 짧은 질의가 있을 때만 틀립니다.
condition-lower-than-query-before = 바로 앞 질의보다 세대가 낮은 질의가 있을 때만 틀립니다.
condition-higher-than-query-before = 바로 앞 질의보다 세대가 높은 질의가 있을 때만 틀립니다.
condition-repeats-query-generation = 앞에 나온 질의와 세대가 같은 질의가 있을 때만 틀립니다.
condition-repeats-query-position = 앞에 나온 질의와 위치가 같은 질의가 있을 때만 틀립니다.
condition-curve-generation = 세대가 { bounded }인 커브가 있을 때만 틀립니다.
condition-curve-direction = 방향이 { $value }인 커브가 있을 때만 틀립니다.
condition-curve-count = 커브의 개수가 { bounded }일 때만 틀립니다.
condition-touches-x = 커브가 x 좌표 { coordinate }인 점을 지날 때만 틀립니다.
condition-touches-y = 커브가 y 좌표 { coordinate }인 점을 지날 때만 틀립니다.
condition-touches-x-or-y = 커브가 x 또는 y 좌표 { coordinate }인 점을 지날 때만 틀립니다.
condition-touches-edge = 커브가 격자의 가장자리에 닿을 때만 틀립니다.
condition-right-answer = 정답이 { bounded }일 때만 틀립니다.
condition-repeats-curve = 앞에 나온 커브와 똑같은 커브가 있을 때만 틀립니다.
condition-repeats-start = 앞에 나온 커브와 시작점이 같은 커브가 있을 때만 틀립니다.
condition-starts-on-earlier-curve = 앞에 나온 커브 위에서 시작하는 커브가 있을 때만 틀립니다.
condition-meets-earlier-curve = 앞에 나온 커브와 만나는 커브가 있을 때만 틀립니다.
condition-revisits-point = 두 번 이상 지나는 점이 있을 때만 틀립니다.
condition-lower-than-earlier-curve = 앞에 나온 커브보다 세대가 낮은 커브가 있을 때만 틀립니다.
condition-higher-than-earlier-curve = 앞에 나온 커브보다 세대가 높은 커브가 있을 때만 틀립니다.
condition-marked-points = 표시되는 점의 개수가 { bounded }일 때만 틀립니다.
condition-has-square = 왼쪽 위 꼭짓점이 x = { $x }, y = { $y }인 정사각형의 네 꼭짓점이 모두 표시될 때만 틀립니다.
condition-has-point = x = { $x }, y = { $y }인 점이 커브 위에 있을 때만 틀립니다.
condition-support = 틀린 입력 { $failed }개가 모두 그랬고, 그렇지 않은 입력 { $outside }개는 통과했습니다.

column = { $column ->
        [x] { $rows_first ->
            [true] 열
           *[false] x
        }
        [y] { $rows_first ->
            [true] 행
           *[false] y
        }
        [direction] 방향
        [position] 위치
        [length] 길이
       *[generation] 세대
    }
condition-passes-with = 반례에서 { column } 값이 { $own } 대신 { $value }일 때는 통과합니다.
condition-passes-centred = 반례를 격자 한가운데로 옮기면 통과합니다.
condition-passes-reversed = 반례의 줄 순서를 거꾸로 하면 통과합니다.
condition-each-passes-alone = 반례의 질의를 하나씩 따로 넣으면 모두 통과합니다.

condition-fails-sometimes = 가끔만 틀립니다. 같은 입력으로 { $runs }번 실행해서 { $failed }번 틀렸습니다.
condition-fails-differently = 같은 입력으로 { $runs }번 실행해서 모두 틀렸지만, 결과가 늘 같지는 않았습니다.

condition-answers-not-one-per-line = 틀린 출력은 모두 글자는 맞았지만, 답을 한 줄에 하나씩 쓰지 않았습니다.
condition-answers-missing = 틀린 답은 모두 아예 출력되지 않았습니다.
condition-answers-not-numbers = 틀린 답은 모두 정수가 아니었습니다.
condition-answers-padded = 틀린 답은 모두 값은 맞았지만, 앞에 부호나 0이 붙어 있었습니다.
condition-answers-constant = 틀린 답은 모두 { $value }입니다.
condition-answers-modulo-byte = 틀린 답은 모두 정답을 256으로 나눈 나머지였습니다. 답을 1바이트 변수에 담으면 이렇게 됩니다.
condition-answers-multiplied = 틀린 답은 모두 정답의 { $factor }배였습니다.
condition-answers-too-high = { $by ->
        [0] 틀린 답은 모두 정답보다 컸습니다.
       *[other] 틀린 답은 모두 정답보다 { $by }만큼 컸습니다.
    }
condition-answers-too-low = { $by ->
        [0] 틀린 답은 모두 정답보다 작았습니다.
       *[other] 틀린 답은 모두 정답보다 { $by }만큼 작았습니다.
    }
condition-answers-cut-after = 틀린 답은 모두 { $characters }번째 글자까지만 맞게 나오고 끊겼습니다.
condition-answers-cut-short = 틀린 답은 모두 맞게 나오다가 중간에 끊겼습니다.
condition-answers-too-long = 틀린 답은 모두 정답 뒤에 글자가 더 붙어 있었습니다.
condition-answers-wrong-first = 틀린 답은 모두 첫 글자만 틀렸습니다.
condition-answers-wrong-last = 틀린 답은 모두 마지막 글자만 틀렸습니다.
condition-answers-wrong-turns = 틀린 답은 모두 알파벳은 맞았고, + 또는 - 기호만 틀렸습니다.

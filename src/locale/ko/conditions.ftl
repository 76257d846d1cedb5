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
nearest = 통과한 입력 중 반례와 가장 가까운 것은 "{ $input }"입니다.
condition-nearest-has-other-number = { nearest } { $line }번째 줄의 { column } 값이 { $own } 대신 { $value }입니다.
condition-nearest-lacks-line = { nearest } 반례에서 { $line }번째 줄을 뺀 입력입니다.
condition-nearest-differs = { nearest } 개수를 빼면 { $line }번째 줄에서 처음 달라집니다.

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

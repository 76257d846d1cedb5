place-substrings = { $number }번째 답 ({ $line }번째 줄의 질의 "{ $records }")
place-squares = { $number }번째 답 ({ $line }번째 줄부터 나오는 커브 { $count }개: { $records })
place-after-the-end = 마지막 답 뒤에 출력이 더 있습니다 ({ $number }번째 값)
nothing = (없음)
comparison =
    정답: { $expected }
    출력: { $actual }
comparison-mark = {"      "}{ $indent }^ { $character }번째 글자
too-many-words = 답의 개수보다 출력이 많습니다. 출력의 앞부분:
hint-line = 힌트: { $code } 실수로 보입니다. { $explanation }
output-accepted = { $file }: 맞았습니다
output-wrong = { $file }: 틀렸습니다
output-not-judged = { $file }: 채점하지 못함
output-unpaired = { $file }: 짝이 되는 같은 이름의 .{ $suffix } 파일이 없습니다
outputs-together = { $folder }: { problem } 출력 { $outputs }개를 함께 본 결과 (틀린 출력 { $wrong }개)
outputs-summary = 맞음 { $accepted }개, 틀림 { $wrong }개{ $not_judged ->
        [0] {""}
       *[other] , 채점하지 못함 { $not_judged }개
    }{ $unpaired ->
        [0] {""}
       *[other] , 짝 없음 { $unpaired }개
    }

squares = 정사각형 { $squares }개
caption-squares = { squares }
caption-title = { $by_sides ->
        [true] { squares } (변 기준)
       *[false] { squares } (꼭짓점 기준)
    }
caption-right-squares = 정답: { squares }
caption-mistaken-squares = 이 실수를 하면: { squares }
caption-right = 정답
caption-mistaken = 이 실수를 하면
caption-legend = @ 시작점  o 표시된 점  . 빈 점  > < ^ v 진행 방향  - | 양방향  # 세는 칸
caption-directions = 커브별 시작점({ $rows_first ->
        [true] 행, 열
       *[false] x, y
    }) 및 방향(0 오른쪽, 1 위쪽, 2 왼쪽, 3 아래쪽):
caption-curve = { $number }번 커브
caption-not-drawn = 그리지 않음
caption-generation = { $generation }세대는 { $characters }글자입니다 (위치는 1부터):
caption-characters = { $count ->
        [1] { $first }번째 글자
       *[other] { $first }번째부터 { $last }번째 글자
    }
caption-column = 열
caption-row = 행
caption-counted-square = 세는 정사각형
caption-start = 시작점
caption-travel = 진행 방향
caption-end = 끝점과 마지막 방향
caption-marked-point = 표시된 점
caption-curves = { $rows_first ->
        [true] 커브: 행 열 d g
       *[false] 커브: x y d g
    }
caption-more-curves = 그 밖에 { $count }개

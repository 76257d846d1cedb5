hint-input-not-read = { $opens_file ->
        [true] 표준 입력을 읽지 않고 파일을 열고 있습니다. 채점기는 입력을 표준 입력으로 주고, 답을 표준 출력에서 읽습니다.
       *[false] 입력을 읽지 않고 출력합니다. 채점기는 입력을 표준 입력으로 줍니다.
    }
brief-input-not-read = 표준 입력을 읽지 않음

hint-reads-a-test-count = 삼성 SW Expert Academy에서처럼 테스트 케이스의 개수를 먼저 읽고 있습니다. 이 문제의 입력에는 그런 줄이 없습니다.
brief-reads-a-test-count = 테스트 케이스 개수를 먼저 읽음

hint-extra-output = 답 말고도 안내 문구나 번호, 디버그용 출력 같은 것이 함께 나옵니다. 채점기는 표준 출력에 나온 내용을 모두 비교하고, 표준 에러는 보지 않습니다.
brief-extra-output = 답이 아닌 것도 출력함

hint-exit-code-not-zero = 답을 출력한 뒤 0이 아닌 종료 코드로 끝납니다. 채점기는 이것을 런타임 에러로 봅니다. C와 C++에서는 `int main`으로 쓰고 `return 0`으로 끝내세요.
brief-exit-code-not-zero = 종료 코드가 0이 아님

hint-prints-nothing = { $writes_file ->
        [true] 답을 파일에 쓰고 있어서 아무것도 출력되지 않습니다. 채점기는 답을 표준 출력에서 읽습니다.
       *[false] 아무것도 출력하지 않고 끝납니다. 답을 출력하는 코드가 있는지, 그 코드가 실제로 호출되는지 확인하세요.
    }
brief-prints-nothing = 아무것도 출력하지 않음

hint-same-output-always = 입력이 무엇이든 늘 같은 값을 출력합니다. 계산한 결과가 출력까지 이어지는지 확인하세요. `=` 자리에 `==`를 쓰거나 함수를 호출하지 않으면 이렇게 됩니다.
brief-same-output-always = 늘 같은 값을 출력함

hint-not-deterministic = 같은 입력인데도 실행할 때마다 결과가 달라집니다. 초기화하지 않은 변수나 배열, 배열 범위 밖 읽기, 시간이나 난수 사용이 흔한 원인입니다.
brief-not-deterministic = 실행할 때마다 결과가 다름

hint-position-from-zero = 위치 p를 0부터 세고 있어서 답이 한 글자씩 뒤로 밀립니다. 문제에서는 1부터 세므로, 건너뛸 글자는 p - 1개입니다.
brief-position-from-zero = 위치 p를 0부터 세고 있음

hint-turns-swapped = +와 -가 서로 바뀌었습니다. X는 X+YF로, Y는 FX-Y로 바꿔야 합니다.
brief-turns-swapped = 부호 +와 -가 뒤바뀜

hint-length-table-capped = 10^9번째 글자쯤까지는 맞고 그 뒤부터 틀립니다. 길이를 10^9 + 1에서 자르면 이렇게 됩니다. 질의는 10^9 + 49번째 글자까지 물을 수 있으므로 상한은 그보다 커야 합니다. 길이를 64비트 정수에 담으면 자르지 않아도 됩니다.
brief-length-table-capped = 10^9번째 글자 뒤부터 틀림

hint-length-overflow = 30세대쯤까지만 답이 맞습니다. 길이가 32비트 정수의 범위를 넘는 곳이 바로 여기입니다. 50세대는 3 * 2^50 - 1글자이므로 64비트 정수가 필요합니다.
brief-length-overflow = 길이가 32비트 범위를 넘음

hint-builds-the-whole-string = 작은 세대는 맞지만, 큰 세대에서는 첫 글자를 물어도 시간이나 메모리가 모자랍니다. 문자열 전체를 만들거나 훑으면 이렇게 됩니다. 50세대는 3 * 2^50 - 1글자이므로, 길이를 계산해서 필요 없는 부분은 통째로 건너뛰어야 합니다.
brief-builds-the-whole-string = 큰 세대에서 시간이나 메모리가 모자람

hint-y-axis-flipped = 방향 1을 y + 1로, 방향 3을 y - 1로 처리하고 있습니다. y좌표는 아래로 갈수록 커지므로 방향 1은 y - 1, 방향 3은 y + 1입니다.
brief-y-axis-flipped = 위아래 방향이 뒤바뀜

hint-direction-table = 방향 0부터 3까지를 { $order } 순서로 처리하고 있습니다. 문제의 순서는 오른쪽(x + 1), 위쪽(y - 1), 왼쪽(x - 1), 아래쪽(y + 1)입니다.
brief-direction-table = 방향의 순서가 다름

hint-x-y-swapped = 시작점의 두 수는 서로 바꿔 읽으면서 방향은 그대로 쓰고 있습니다. 백준 형식은 열 x가 먼저 나오고, 방향 0은 x에 1을 더합니다. 행이 먼저 나오는 코드트리 형식으로 채점하려면 --rows-first 옵션을 쓰세요.
    .page = 시작점의 두 수는 서로 바꿔 읽으면서 방향은 그대로 쓰고 있습니다. 백준 형식은 열 x가 먼저 나오고, 방향 0은 x에 1을 더합니다. 행이 먼저 나오는 코드트리 형식은 문제 목록에서 고를 수 있습니다.
brief-x-y-swapped = 시작점의 x와 y를 바꿔 읽음

hint-turns-the-wrong-way = 세대를 늘릴 때 방향에서 1을 빼고 있어서 커브가 반대쪽으로 돕니다. 맞는 방향은 (d + 1) % 4입니다.
brief-turns-the-wrong-way = 반대 방향으로 회전함

hint-copy-not-reversed = 세대를 늘릴 때 회전한 방향들을 앞에서부터 붙이고 있습니다. 복사한 커브는 끝점에서부터 거꾸로 따라가므로, 뒤에서부터 붙여야 합니다.
brief-copy-not-reversed = 방향을 역순으로 붙이지 않음

hint-one-generation-short = 커브를 한 세대 덜 그리고 있습니다. 세대마다 선분 수가 두 배가 되므로 g세대의 선분은 2^g개입니다.
brief-one-generation-short = 한 세대 덜 그림

hint-one-generation-extra = 커브를 한 세대 더 그리고 있습니다. 0세대는 선분 하나이고, 세대마다 선분 수가 두 배가 됩니다.
brief-one-generation-extra = 한 세대 더 그림

hint-state-kept-between-curves = 커브가 바뀔 때 방향 목록을 비우지 않아서, 앞 커브의 방향이 다음 커브에 그대로 남습니다.
brief-state-kept-between-curves = 방향 목록을 비우지 않음

hint-grid-cleared-between-curves = 마지막 커브의 점만 세고 있습니다. 커브마다 격자를 새로 만들면 이렇게 됩니다. 모든 커브를 한 격자에 그려야 합니다.
brief-grid-cleared-between-curves = 마지막 커브만 반영함

hint-last-curve-ignored = 마지막 커브를 그리지 않고 있습니다. 커브를 읽는 반복문이 한 번 덜 돌면 이렇게 됩니다.
brief-last-curve-ignored = 마지막 커브가 빠짐

hint-start-point-not-marked = 선분의 끝점만 표시해서 커브의 시작점이 빠집니다. 시작점도 커브 위의 점입니다.
brief-start-point-not-marked = 시작점을 표시하지 않음

hint-last-point-not-marked = 선분의 시작점만 표시해서 커브의 마지막 점이 빠집니다. 마지막 점도 커브 위의 점입니다.
brief-last-point-not-marked = 마지막 점을 표시하지 않음

hint-rows-shared = 한 점을 표시하면 모든 행에 똑같이 표시됩니다. 모든 행이 같은 리스트일 때 이렇게 됩니다. 파이썬에서는 `[[0] * 101] * 101` 대신 `[[0] * 101 for _ in range(101)]`로 쓰세요.
brief-rows-shared = 격자의 모든 행이 같은 리스트임

hint-stray-point = 커브가 지나지 않아도 늘 표시된 것으로 처리되는 점이 하나 있습니다: ({ $x }, { $y }). 배열의 초깃값이나, 점 목록에 남은 빈 칸이 원인일 수 있습니다.
brief-stray-point = 한 점이 늘 표시되어 있음

hint-sides-not-corners = 네 변이 모두 그려진 정사각형만 세고 있습니다. 변과 상관없이 네 꼭짓점이 커브 위에 있으면 세어야 합니다.
brief-sides-not-corners = 꼭짓점이 아니라 변을 확인함

hint-corner-not-tested = 네 꼭짓점 중 하나를 확인하지 않아서, 세 꼭짓점만 표시된 정사각형도 세고 있습니다. 같은 꼭짓점을 두 번 확인하고 있지 않은지 보세요.
brief-corner-not-tested = 꼭짓점을 세 개만 확인함

hint-last-row-or-column-missed = x = 100이거나 y = 100인 점을 처리하지 못합니다. 격자의 점은 가로세로 0부터 100까지 101개씩이고, 정사각형은 100개씩입니다.
brief-last-row-or-column-missed = 좌표가 100인 점을 빠뜨림

hint-reads-past-the-grid = 정사각형을 x = 100, y = 100까지 확인해서 인덱스 101을 읽게 됩니다. 그곳은 배열 밖이거나 다음 행의 첫 칸입니다. 마지막 정사각형은 99에서 시작합니다.
brief-reads-past-the-grid = 인덱스 101을 읽음

word-right = 오른쪽
word-up = 위쪽
word-left = 왼쪽
word-down = 아래쪽

flaw-system = { $error ->
        [NotFound] 그런 파일이나 폴더가 없습니다
        [PermissionDenied] 접근할 권한이 없습니다
        [IsADirectory] 파일이 아니라 폴더입니다
        [NotADirectory] 폴더가 아닙니다
        [AlreadyExists] 같은 이름의 파일이 이미 있습니다
        [StorageFull] 디스크에 남은 공간이 없습니다
        [ReadOnlyFilesystem] 읽기 전용 디스크입니다
       *[other] 읽거나 쓸 수 없습니다 ({ $cause })
    }
flaw-other = { $cause }

flaw-no-input = 입력이 없습니다. 숫자로 시작하는 줄이 하나도 없습니다
flaw-several-on-first-line = 첫째 줄에 수가 여러 개 있습니다. 첫째 줄에는 개수만 쓰거나, --problem 옵션으로 문제를 정해 주세요
flaw-count-below-one = 개수는 1 이상이어야 하는데 { $count }입니다
noun = { $noun ->
        [curve] 커브
        [query] 질의
        [input] 입력
       *[record] 데이터
    }
nouns = { noun }
flaw-unmet-count = 개수는 { $count }인데, { noun } { $found }개만 나오고 파일이 끝납니다
flaw-after-last-input = { $line }번째 줄에서 시작한 입력 { $inputs }개가 끝난 뒤에도 내용이 남아 있습니다
flaw-after-last-record = { $line }번째 줄에 적힌 개수({ $count })만큼 읽은 뒤에도 내용이 남아 있습니다
shape-of-query = 질의는 수 3개(세대 위치 길이)
shape-of-curve = { $rows_first ->
        [true] 커브는 수 4개(행 열 방향 세대)
       *[false] 커브는 수 4개(x y 방향 세대)
    }
flaw-width = { $noun ->
        [query] { shape-of-query }
        [curve] { shape-of-curve }
       *[record] { shape-of-query }, { shape-of-curve }
    }여야 하는데, 이 줄에는 { $has ->
        [null] 5개 이상
       *[other] { $has }개
    } 있습니다{ $count_line ->
        [0] {""}
       *[other] . { $count_line }번째 줄의 개수가 너무 크지 않은지 확인하세요
    }
flaw-number-too-long = 수라고 하기에는 너무 깁니다: "{ $word }"
flaw-number-too-large = 64비트 정수의 범위를 넘습니다: "{ $word }"
flaw-not-utf8 = 수가 아니고 UTF-8 문자도 아닙니다: "{ $word }". 파일을 UTF-8로 저장하세요
flaw-not-a-number = 정수가 아닙니다: "{ $word }". 숫자만 쓰고, 수와 수 사이는 띄어 쓰세요
flaw-not-text = NUL 바이트가 있습니다. 텍스트 파일이 아니거나, BOM 없이 저장한 UTF-16 파일입니다

flaw-byte-order-mark = 파일이 BOM으로 시작합니다. ASCII로 저장하세요
flaw-carriage-return = 줄은 LF로만 끝나야 하는데, 이 줄에는 CR이 있습니다
flaw-blank-line = 빈 줄은 넣을 수 없습니다
flaw-leading-space = 줄이 공백으로 시작하면 안 됩니다
flaw-trailing-space = 줄이 공백으로 끝나면 안 됩니다
flaw-double-space = 수와 수 사이는 한 칸만 띄어야 합니다
flaw-tab = 수와 수 사이는 탭이 아니라 공백 한 칸으로 띄어야 합니다
flaw-no-final-newline = 마지막 줄도 줄바꿈(LF)으로 끝나야 합니다
flaw-leading-zero = 앞에 0이 붙어 있습니다: "{ $word }"
flaw-sign = 부호를 붙이면 안 됩니다: "{ $word }"
flaw-empty-file = 파일이 비어 있습니다
flaw-count-not-alone = 첫째 줄에는 개수만 있어야 합니다
flaw-after-only-input = 마지막 데이터에서 파일이 끝나야 합니다. 입력은 하나만 넣고, 빈 줄도 넣지 마세요

flaw-out-of-limits = { $field ->
        [direction] 방향
        [generation] 세대
        [position] 위치
        [length] 길이
        [row] 행
        [column] 열
       *[other] { $field }
    } 값은 { $least } 이상 { $most } 이하여야 하는데 { $value }입니다
flaw-count-out-of-limits = { nouns }의 개수는 1 이상 { $most } 이하여야 하는데 { $value }입니다
flaw-past-the-end = { $position }번째부터 { $length }글자를 물었지만, { $generation }세대는 { $characters }글자뿐입니다
flaw-off-the-grid = 커브는 0부터 100까지의 격자 안에 있어야 하는데, x 범위가 { $least_x }부터 { $most_x }까지, y 범위가 { $least_y }부터 { $most_y }까지입니다
flaw-leaves-the-grid = 참고: 이 커브는 문제의 격자(0부터 100까지)를 벗어납니다. 격자에 끝이 없다고 보고 정사각형을 셉니다
flaw-too-many-curves = 커브는 { $most }개까지 넣을 수 있는데 { $count }개입니다
flaw-no-pictures = 이 문제에는 그림이 없습니다
flaw-no-such-job = --job 값이 { $wanted }인데, 입력은 { $jobs }개뿐입니다
flaw-too-large-to-draw = 선분은 { $most }개까지 그릴 수 있는데 { $segments }개입니다
flaw-refused = 처리할 수 있는 한도를 넘어 답을 구하지 못했습니다 ({ $cause })
file-too-large = { $file }: 파일이 { $mib } MiB 제한보다 큽니다

draw-first-only = { $file }: 참고: 입력 { $jobs }개 중 첫 번째를 그립니다. 다른 입력은 --job 옵션으로 고르세요
draw-done = { $file } 파일에 그렸습니다: { $summary }
draw-not-svg = { $file }: 그림은 SVG 형식인데 확장자가 다릅니다. 이렇게 써 주세요: --out { $better }
generate-done = 입력 { $count }개와 정답을 { $folder } 폴더에 저장했습니다
generate-weak = 참고: 틀린 프로그램도 이 입력은 통과할 수 있습니다. 채점용이라면 --count 대신 --complete 옵션을 쓰세요
note-overwrote = 참고: 파일 { $count }개를 덮어썼습니다
note-older-files = 참고: 예전 파일 { $count }개가 새 파일 옆에 남아 있습니다: { $files }
package-not-empty = { $folder }: 빈 폴더가 아닙니다. 다른 폴더를 고르거나 --force 옵션을 붙이세요
package-done = 파일 { $count }개로 된 패키지를 { $folder } 폴더에 저장했습니다
package-kattis-name = 참고: Kattis는 폴더 이름을 문제 이름으로 쓰는데, 여기에는 a-z와 0-9만 쓸 수 있습니다
validate-valid = { $file }: 올바른 { problem } 입력입니다
validate-summary = 올바른 입력 { $valid }개, 잘못된 입력 { $invalid }개
validate-no-input = { $folder }: 이 폴더에는 NAME.in 파일이 없습니다
judge-folder-alone = 폴더를 채점할 때는 뒤에 출력 파일을 적지 않습니다
judge-one-stdin = 표준 입력은 파일 하나에만 쓸 수 있습니다
judge-no-pair = { $folder }: 이 폴더에는 NAME.in 파일도 NAME.out 파일도 없습니다
judge-stopped = 파일 { $count }개를 채점한 뒤 { $place }에서 멈췄습니다 ({ $cause })
solve-stopped = 답 { $count }개를 구한 뒤 { $place }에서 멈췄습니다 ({ $cause })
note-server-limits = 참고: { $server } 서버는 자체 한도를 씁니다. --max-job-steps와 --max-job-mib 옵션은 --server 없이 쓸 때만 적용됩니다

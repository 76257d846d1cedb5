notice-nothing = 제출한 파일이 없습니다
notice-no-program = 프로그램을 찾지 못했습니다. 제출한 파일: { $files }
notice-language-not-set-up = { error-language-not-set-up }
notice-link = { $file } 항목은 링크여서 건너뛰었습니다
notice-left-by-a-tool = { $file } 파일은 빌드 도구가 만든 파일로 보여 건너뛰었습니다
notice-leaves-its-folder = { $file } 항목은 경로가 폴더 밖을 가리켜서 건너뛰었습니다
notice-unreadable = { $file } 파일을 읽지 못했습니다 ({ $cause })
notice-encrypted = { $file } 파일은 암호가 걸려 있어서 읽지 못했습니다
notice-too-deep = 압축 파일은 { $most }겹까지만 풀기 때문에 { $file } 파일은 건너뛰었습니다
notice-too-large = 압축을 푼 크기가 { $mib } MiB 제한보다 큽니다
notice-too-many-files = 파일 수가 제한({ $most }개)을 넘습니다
notice-second-suffix = { $file } 파일은 확장자가 하나 더 붙어 있지만 소스로 보고 채점했습니다
notice-best-of-several = 프로그램 { $programs }개 중 결과가 가장 좋은 { $file } 파일로 채점했습니다
notice-too-many-programs = 프로그램이 더 있지만 { $most }개까지만 채점합니다
notice-other-problem = 코드로 보아 다른 문제({ $problem })의 풀이일 수 있습니다
notice-notebook = { $file } 파일의 코드 셀을 하나의 프로그램으로 합쳐 채점했습니다
notice-text-box = 입력란에 직접 쓴 코드를 채점했습니다
notice-search-unfinished = 수정안 찾기를 끝내지 못해 점수가 낮게 나왔을 수 있습니다. 다음 실행 때 다시 채점합니다

merit-right = 모든 테스트를 통과했으므로 { $result }.
merit-does-not-build = 컴파일되지 않아 통과한 테스트가 없으므로 { $result }.
merit-constant = 모든 테스트에서 똑같은 내용만 출력했으므로 { $result }.
merit-tested = 공개 테스트 { $tests }개 중 { $passed }개, 비공개 테스트 { $private_tests }개 중 { $private_passed }개를 통과했고, 두 통과율 중 낮은 쪽이 { $share }%이므로 { $result }.
merit-tested-by-folder = { $generated ->
        [0] 테스트 { $tests }개 중 { $passed }개를 통과했고, 통과율이
       *[other] 고정 테스트 { $tests }개 중 { $passed }개, 생성된 테스트 { $generated }개 중 { $generated_passed }개를 통과했고, 두 통과율 중 낮은 쪽이
    } { $share }%이므로 { $result }.
merit-mended = 입출력 형식 실수 { $slips }개를 바로잡으면 테스트의 { $share }%를 통과하고, 실수 하나당 { $cost }점을 감점하므로 { $result }.
merit-fixed = { $slips }군데만 고치면 모든 테스트를 통과하고, 한 군데당 { $cost }점을 감점하므로 { $result }.
merit-earlier = 이전 버전에서 수정안을 반영하지 않고 통과율만으로 채점했으며, { $result }.
merit-result = { merit-mark } { $mark }점입니다
merit-result-capped = { merit-mark } 오답에 줄 수 있는 최고점인 { $mark }점입니다
merit-mark = { $is_overruled ->
        [true] 자동 채점 점수는
       *[false] 점수는
    }

mark-title = { $problem } 성적표 ({ $class })
mark-totals = 학생 { $students }명: 만점 { $full }명, 점수 없음 { $unmarked }명
mark-mistakes = 많이 한 실수
mark-histogram = 점수대별 학생 수
mark-yours = (직접 입력)
mark-students = 학생별 결과
mark-late = 지각 제출
mark-rule = 모든 테스트를 통과하면 100점입니다. 그렇지 않으면 { $shares ->
        [one] 테스트 통과율이
        [generated] 고정 테스트와 생성된 테스트의 통과율 중 낮은 쪽이
       *[private] 공개 테스트와 비공개 테스트의 통과율 중 낮은 쪽이
    } 점수이고, 항상 같은 내용만 출력하면 0점입니다. 수정안을 적용하거나 입출력 형식 실수를 바로잡았을 때 더 많이 통과하면, 그 통과율에서 수정이나 실수 하나에 { $cost }점씩 뺀 점수를 받습니다. 틀린 프로그램은 최고 { $most }점입니다. { mark-costly }
mark-costly = 한 테스트 묶음에서 시간 초과, 메모리 초과, 1초 넘게 실행된 뒤의 비정상 종료가 합쳐서 { $costly }번 나오면, 그 묶음의 남은 테스트는 실패로 처리합니다.
mark-time-limit = 시간 제한은 { $seconds }초입니다.
mark-memory-limit = 메모리 제한은 { $mib } MiB입니다.
mark-given = 점수: 100점 만점에 { $mark }점
mark-none = 채점하지 못해 점수가 없습니다
mark-by-teacher = 선생님이 직접 매긴 점수입니다.
mark-comment = 선생님의 의견
mark-was-late = 기한을 넘겨 제출했습니다.
mark-attempts = 제출 { $attempts }회 중 가장 높은 점수입니다 (각 제출의 점수: { $marks }).
mark-other-attempt = 다른 제출: { $remark }
mark-not-judged = { $file } 파일은 채점하지 못했습니다 ({ $cause })
mark-file = 채점한 파일: { $file }
column-student = 학생
column-id = ID
column-mark = 점수
column-public = 공개
column-private = 비공개
column-generated = 생성
column-same-as = 같은 코드
column-mistake = 실수
column-students = 인원
column-who = 학생

mark-problem = { problem } 문제로 채점합니다. 다른 문제라면 새 폴더에 --problem 옵션을 지정해서 실행하세요
mark-problem-changed = 지난번 채점 뒤에 문제 파일이 바뀌어서 모든 제출물을 다시 채점합니다. 직접 입력한 점수는 그대로 둡니다
mark-judged-again = { $student }: { merit-mark } { $old }점에서 { $new }점으로 바뀌었습니다
mark-estimate = 남은 시간 약 { $minutes ->
        [0] { $seconds }초
       *[other] { $minutes }분 { $seconds }초
    }
mark-changed = { $student }: 점수가 바뀌었습니다 ({ $old }점 → { $new }점)
mark-stands = { $student }: 새 제출물은 { $new }점이어서 이전 점수 { $old }점을 그대로 둡니다
mark-yours-stands = { $student }: 새 제출물은 { $new }점이지만, 직접 입력한 { $mark }점을 그대로 둡니다
mark-corrections = { $count }명은 marks.csv에 직접 입력한 점수를 반영했습니다.
mark-earlier = 참고: { $count }명의 점수는 수정안을 반영하지 않는 이전 버전에서 매긴 것입니다. 지금 기준으로 다시 채점하려면 당시의 제출물을 --slip-cost 15 옵션과 함께 지정하세요
mark-no-sandbox = 샌드박스가 없어서 프로그램을 실행하지 않았습니다. 리눅스 서버에서 실행하려면 --server ADDR --upload 옵션을, 그래도 이 컴퓨터에서 실행하려면 --no-sandbox 옵션을 지정하세요
mark-not-uploaded = 참고: --upload 옵션이 없으면 프로그램은 서버가 아니라 이 컴퓨터에서 실행됩니다
mark-judged = { $judged }명을 새로 채점했고, 제출물이 그대로인 { $unchanged }명은 이전 결과를 유지했습니다
mark-written = 점수는 { $sheet } 파일에 있습니다. 성적표와 학생별 피드백을 보려면 { $page } 파일을 여세요.
mark-interrupted = 중간에 멈췄습니다. 끝난 결과는 저장했으니, 같은 명령을 다시 실행하면 이어서 채점합니다
mark-foreign-folder = { $folder }: `dragon mark`가 만들지 않은 { $file } 항목이 있습니다. 다른 폴더를 고르세요
mark-out-is-export = { $folder }: 채점 결과가 학생들의 제출물과 섞이게 됩니다. --out 옵션에는 별도의 폴더를 지정하세요
mark-in-use = { $folder }: 다른 `dragon mark`가 이 폴더를 쓰고 있습니다
mark-other-format = { $folder }: 이 dragon이 읽을 수 없는 저장 형식입니다 (폴더의 형식 버전: { $format }, 읽을 수 있는 버전: { $known }). dragon을 업데이트하세요
mark-other-settings = { $folder }: 이전 채점과 설정이 다릅니다: { $flags }. 이전과 같은 옵션으로 실행하거나 다른 폴더를 고르세요
mark-damaged = { $file }: 저장된 내용이 손상되었습니다. 지우면 다시 만듭니다
mark-damaged-rules = { $file }: 파일이 없거나 손상되었습니다. 파일을 복구하거나, 다른 폴더에 처음부터 다시 채점하세요

export-empty = 제출물이 하나도 없습니다
export-one-file = { $file }: zip, tar 파일이나 폴더가 아닙니다. 학생 한 명의 제출물이라면 --student 옵션에 이름이나 ID를 지정하세요
export-nobody = 학생 이름으로 볼 만한 항목이 없습니다 ({ $found }). 학생 한 명의 제출물이라면 --student 옵션에 이름이나 ID를 지정하세요
export-not-of-site = 이 반은 { $site } 제출물로 채점해 왔는데, 이번 파일에는 그 형식의 이름이 없습니다 ({ $found }). 학생 한 명의 제출물이라면 --student 옵션에 이름이나 ID를 지정하세요
export-unlike = 이 반의 첫 제출물과 폴더 구조가 다릅니다 ({ $found }). 학생 한 명의 제출물이라면 --student 옵션에 이름이나 ID를 지정하세요
export-strays = 어느 학생의 것인지 알 수 없어 건너뛰었습니다: { $files }. 학생의 제출물이라면 --student 옵션에 이름이나 ID를 지정해서 따로 실행하세요
export-new-student = 이름이나 ID가 같은 학생이 없어서 새 학생으로 추가합니다: { $student }
export-namesakes = --student 옵션에 해당하는 학생이 여러 명입니다. ID로 지정하세요: { $students }
export-new-students = { $site ->
        [none] 폴더나 파일 하나를 학생 한 명으로 읽었습니다
       *[other] { $site } 형식으로 읽었습니다
    }. 새 학생 { $count }명: { $students }
export-of-several = 여러 학생의 제출물이 들어 있어서 한 학생의 것으로 채점할 수 없습니다. --student 옵션을 빼고 실행하세요

sheet-open-quote = 이 행에 닫히지 않은 큰따옴표가 있습니다. 닫거나 지우세요
sheet-no-header = 머리글에서 student, id, mark 열을 찾지 못했습니다. 열 이름을 되돌리세요. 파일을 지우면 새로 만듭니다
sheet-nameless = 이 행에는 학생 이름이 없습니다. 행을 지우거나 머리글 위로 옮기세요
sheet-column-twice = { $column } 열이 두 개입니다. 하나는 이름을 바꾸거나 지우세요
sheet-nobody = 이 반에 없는 학생입니다: { $student }. 이 행을 고치거나 지우세요. 새 학생이라면 --student 옵션으로 제출물을 추가하세요
sheet-namesakes = 같은 이름의 학생이 여럿입니다: { $student }. 이 행의 key 값을 되돌리거나 행을 지우세요
sheet-misplaced = 이름과 key 값이 서로 다른 학생의 것입니다 (이름: { $student }, key: { $owner }). 바꾼 내용을 되돌리고, 정렬은 행 전체를 선택해서 하세요
sheet-row-twice = { $other_line }번째 줄과 key 값이나 이름이 같습니다: { $student }. 둘 중 한 행을 지우세요
sheet-no-mark = 점수는 0부터 100까지의 숫자이거나 빈칸이어야 합니다 (입력한 값: "{ $value }")
sheet-no-worksheet = Moodle의 채점 워크시트나 Canvas의 성적부를 CSV로 저장한 파일이 아닙니다
sheet-no-maximum = 만점이 적혀 있지 않아 점수를 환산할 수 없습니다. 과제를 점수제로 설정하세요
sheet-which-assignment = 점수를 적을 과제의 제목이나 번호를 --assignment 옵션으로 지정하세요: { $assignments }

worksheet-only-there = 워크시트에만 있어서 그대로 둔 학생: { $students }
worksheet-only-here = 제출물은 있지만 워크시트에 없는 학생: { $students }
worksheet-written = { $grades ->
        [0] { $file } 파일의 "{ $column }" 열에 적은 점수가 없습니다. 이 과제의 워크시트가 맞는지 확인하세요.
       *[other] { $file } 파일의 "{ $column }" 열에 { $grades }명의 점수를 적었습니다. 이 파일을 강의 사이트에 올리세요. 피드백은 { $zip } 파일에 있습니다.
    }
worksheet-old = 참고: { $file } 파일은 이전 실행 때 만든 것입니다. 지금 점수를 반영하려면 --worksheet 옵션을 다시 지정하세요

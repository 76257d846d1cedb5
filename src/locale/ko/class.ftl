notice-nothing = 제출한 파일이 없습니다
notice-no-program = 프로그램을 찾지 못했습니다. 제출한 파일: { $files }
notice-language-not-set-up = { error-language-not-set-up }
notice-link = { $file } 항목은 링크여서 건너뛰었습니다
notice-left-by-a-tool = { $file } 파일은 이름이나 폴더가 빌드 도구의 것이어서 건너뛰었습니다
notice-leaves-its-folder = { $file } 항목은 경로가 폴더 밖을 가리켜서 건너뛰었습니다
notice-unreadable = { $file } 파일을 읽지 못했습니다 ({ $cause })
notice-encrypted = { $file } 파일은 암호가 걸려 있어서 읽지 못했습니다
notice-too-deep = 압축 파일은 { $most }겹까지만 풀기 때문에 { $file } 파일은 건너뛰었습니다
notice-too-large = 압축을 푼 크기가 { $mib } MiB 제한보다 큽니다
notice-too-many-files = 파일이 제한인 { $most }개보다 많습니다
notice-second-suffix = { $file } 파일은 확장자가 하나 더 붙어 있지만 소스로 보고 채점했습니다
notice-best-of-several = 프로그램 { $programs }개 중 결과가 가장 좋은 { $file } 파일로 채점했습니다
notice-too-many-programs = 프로그램이 더 있지만 { $most }개까지만 채점합니다
notice-other-problem = 코드로 보아 다른 문제({ problem })의 풀이일 수 있습니다

mark-title = 성적표
mark-totals = 학생 { $students }명: 만점 { $full }명, 점수 없음 { $unmarked }명
mark-mistakes = 많이 한 실수
mark-other-mistake = { $verdict } (알려진 실수 유형 아님)
mark-students = 학생별 결과
mark-late = 지각 제출
mark-rule = 모든 테스트를 통과하면 100점입니다. 그렇지 않으면 공개 테스트와 비공개 테스트의 통과율 중 낮은 쪽이 점수이고, 최고 90점입니다. 시간 초과나 메모리 초과, 또는 1초 넘게 걸린 비정상 종료가 { $costly }번 나오면 남은 테스트는 통과하지 못한 것으로 봅니다.
mark-given = 점수: 100점 만점에 { $mark }점
mark-none = 채점하지 못해 점수가 없습니다
mark-scores = 공개 테스트 { $tests }개 중 { $passed }개, 비공개 테스트 { $private_tests }개 중 { $private_passed }개를 통과했습니다.
mark-file = 채점한 파일: { $file }
column-student = 학생
column-mark = 점수
column-public = 공개
column-private = 비공개
column-same-as = 같은 코드
column-mistake = 실수
column-students = 인원
column-who = 학생

mark-problem = { problem } 문제로 채점합니다. 다른 문제라면 새 폴더에 --problem 옵션을 주고 실행하세요
mark-estimate = 남은 시간 약 { $minutes ->
        [0] { $seconds }초
       *[other] { $minutes }분 { $seconds }초
    }
mark-changed = { $student }: 새 제출물로 점수가 바뀌었습니다 ({ $old } → { $new })
mark-not-uploaded = 참고: --upload 옵션이 없으면 프로그램은 서버가 아니라 이 컴퓨터에서 실행됩니다
mark-judged = { $judged }명을 새로 채점했고, 제출물이 그대로인 { $unchanged }명은 이전 결과를 썼습니다
mark-written = 점수는 { $sheet } 파일에 있습니다. 성적표와 학생별 피드백을 보려면 { $page } 파일을 여세요.
mark-interrupted = 중간에 멈췄습니다. 끝난 결과는 저장했으니, 같은 명령을 다시 실행하면 이어서 채점합니다
mark-nobody = { $export }: 제출물이 하나도 없습니다
mark-foreign-folder = { $folder }: `dragon mark`가 만들지 않은 marks.csv나 index.html이 있습니다. 다른 폴더를 고르세요
mark-in-use = { $folder }: 다른 `dragon mark`가 이 폴더를 쓰고 있습니다
mark-other-format = { $folder }: 이 dragon이 읽을 수 없는 저장 형식입니다 (폴더의 형식 버전: { $format }, 읽을 수 있는 버전: { $known }). dragon을 업데이트하세요
mark-other-settings = { $folder }: 이전 채점과 설정이 다릅니다: { $flags }. 이전과 같은 옵션으로 실행하거나 다른 폴더를 고르세요
mark-damaged = { $file }: 저장된 내용이 손상되었습니다. 지우면 다시 만듭니다
mark-damaged-rules = { $file }: 파일이 없거나 손상되었습니다. 파일을 복구하거나, { $folder } 폴더를 지우고 전체를 다시 채점하세요

verdict-accepted = 맞았습니다
verdict-wrong-answer = 틀렸습니다
verdict-time-limit = 시간 초과
verdict-memory-limit = 메모리 초과
verdict-output-limit = 출력 초과
verdict-runtime-error = 런타임 에러
verdict-compile-error = 컴파일 에러
verdict-undefined-behavior = 정의되지 않은 동작
not-judged = 채점하지 못함

headline-accepted = { $verdict }: 테스트 { $tests }개{ $further ->
        [0] {" "}
       *[other] , 추가 입력 { $further }개{" "}
    }모두 통과 ({ problem })
headline-undefined = { $verdict }: { problem } 문제의 답은 모두 맞았지만, 다른 컴파일러에서는 틀릴 수 있는 코드입니다
headline-further = { $verdict }: 테스트 { $tests }개는 모두 통과했지만 추가 입력에서 실패 ({ problem })
headline-failed = { $verdict }: 테스트 { $tests }개 중 { $passed }개 통과 ({ problem })
problem-assumed = 참고: 어느 문제의 풀이인지 알 수 없어서 { problem } 문제로 채점했습니다. 다른 문제라면 --problem 옵션으로 정해 주세요
another-problem = 다른 문제의 풀이로 보입니다. 코드와 실행 결과 어디에서도 드래곤 커브의 흔적을 찾지 못했습니다.
answers-other-problem = 이 코드는 다른 문제의 예제를 맞힙니다. 문제를 잘못 고르지 않았는지 확인하세요.
passed-form = 이 문제의 다른 버전을 푼 것으로 보입니다. { cause-passed-form }.
    .page = 이 문제의 다른 버전으로 채점하면 모든 테스트를 통과합니다. 그 버전에서는 시작점을 { $rows_first ->
            [true] 행부터
           *[false] 열부터
        } 입력받고, { $by_sides ->
            [true] 네 변이 모두 그려진
           *[false] 네 꼭짓점이 모두 커브 위에 있는
        } 정사각형을 셉니다.
excused = 참고: 실행 { $count }번은 채점에 반영하지 않았습니다: { $why }
excuse-busy-machine = 처음에는 시간 초과였지만 단독으로 다시 실행하니 통과
excuse-shared-folder = 이 폴더에서 다른 실행과 겹쳤을 때는 실패했지만 단독으로 실행하니 통과
excuse-killed = 외부에서 강제 종료되었지만 단독으로 다시 실행하니 통과
peaks = 한 번 실행할 때 CPU 시간은 최대 { $seconds }초, 메모리는 최대 { $mib } MiB 썼습니다

stopped = 종료된 이유:
also-stopped = 일부 입력에서는 런타임 에러도 납니다:
stderr = 표준 에러의 끝부분:
hint = 힌트: { $code } 실수로 보입니다
    .page = 힌트(예상 원인): { $brief }
opens-file = { $file }:{ $line }에서 파일을 엽니다:
undefined-behavior = 실행 중 검사(새니타이저)로 찾은 정의되지 않은 동작:
warnings = 컴파일러 경고:
conditions = 여러 번 실행해서 알아낸 것:
input-finished = 가장 작은 반례:
input-out-of-time = 반례 (더 작은 반례는 시간이 모자라 찾지 못함, --shrink-time 참고):
    .page = 반례 (더 작은 반례는 시간이 모자라 찾지 못함):
input-stopped = 반례 (더 작은 반례가 있을 수 있음):
input-near-limit = 반례 (더 작은 입력은 원래 제한으로 다시 실행하면 이렇게 틀리지 않았습니다):
input-erratic = 반례 (실행할 때마다 결과가 다름):
own-input = 처음 틀린 입력은 { $file }입니다.
wrong-answer-number = { $number }번째 답 (입력의 { $line }번째 줄):
expected = 정답:
actual = 출력:
working = 정답이 나오는 과정:
working-as-text = 커브별 방향과 함께 텍스트로 보기
repeat = 다시 채점하려면:
fix = { $edits ->
        [1] 수정안: 이렇게 고치면 모든 테스트를 통과합니다
       *[other] 수정안: 다음 수정 { $edits }개를 적용하면 모든 테스트를 통과합니다
    }
fix-exists = 이 코드는 조금만 고치면 모든 테스트를 통과합니다. 먼저 직접 찾아보고, 막히면 고칠 줄과 수정안을 차례로 확인하세요.
fix-lines = { $count ->
        [1] 고칠 곳은 { $lines }번째 줄입니다.
       *[other] 고칠 곳은 { $lines }번째 줄, 모두 { $count }줄입니다.
    }

remedy = { $remedy ->
        [remove-line] { $line }번째 줄을 지우면
        [use-stdin] 파일 대신 표준 입출력을 쓰면
        [read-no-count] 테스트 케이스의 개수를 읽지 않으면
        [print-less] 답만 출력하면
        [return-zero] 종료 코드 0으로 끝내면
       *[mend-all] 이것들을 고치면
    }
mended-passes = { remedy } 모든 테스트를 통과합니다.
mended-fails = { remedy } 테스트 { $tests }개 중 { $passed }개를 통과합니다. 그래도 남는 문제는 다음과 같습니다:
mended-unknown = { remedy } 테스트 { $tests }개 중 적어도 { $passed }개를 통과합니다.

cause-hint = { $brief }: { $code }
cause-on-line = { $line ->
        [0] { $message }
       *[other] { $line }번째 줄: { $message }
    }
cause-exits = 프로그램이 스스로 종료함 (종료 코드 { $code })
cause-another-problem = 다른 문제의 풀이로 보임
cause-passed-form = { $change ->
        [drop] --rows-first 옵션을 빼면
        [both] --rows-first 옵션을 빼고 { $flags } 옵션을 붙이면
       *[add] { $flags } 옵션을 붙이면
    } 모든 테스트를 통과합니다
cause-unknown = 알려진 실수로는 설명되지 않는 오답

trial-agrees = 이 입력에서는 출력이 맞습니다
trial-differs = 출력이 정답과 다릅니다
trial-unchecked = 실행은 했지만 비교할 정답이 없습니다
trial-output = 내 출력:
trial-expected = 정답:
trial-stderr = 표준 에러에 출력한 내용:
trial-difference = 처음 달라지는 곳:
trial-no-answer = 이 입력에는 정답이 없습니다:
trial-not-official = 문제의 제한을 벗어난 입력이어서, 올바른 코드도 제대로 동작하지 않을 수 있습니다:
trial-has-no-files = 프로그램이 표준 입력을 읽지 않았습니다. 빈 폴더에서 실행되므로 입력 파일은 없습니다. 표준 입력에서 읽으세요.
trial-usage = CPU 시간: { $seconds }초, 메모리: { $mib } MiB
trial-typing = 입력을 마치면 Ctrl-D를 누르세요 (Windows에서는 Ctrl-Z를 누른 뒤 Enter).

table-summary = 프로그램 { $programs }개 중 { $accepted }개가 맞았습니다
set-apart = 다른 문제의 풀이로 보이는 프로그램 { $count }개는 결과에서 뺐습니다 (--problem 옵션을 주면 모두 채점합니다):
all-set-apart = 드래곤 커브 문제의 풀이로 보이는 프로그램이 없습니다
column-file = 파일
column-verdict = 결과
column-problem = 문제
column-tests = 테스트
column-time = 시간
column-memory = 메모리
column-cause = 원인

stage-building = 컴파일 중
stage-complete-set = 채점 중
stage-further-inputs = 추가 입력으로 채점 중
stage-shrinking = 더 작은 반례를 찾는 중
stage-explaining = 원인을 찾는 중
stage-sanitizing = 정의되지 않은 동작을 검사하는 중
stage-fixing = 고칠 곳을 찾는 중
progress-queued = 기다리는 중 (대기 순서: { $place }번째)
progress-counted = { $stage } ({ $done }/{ $total })
progress-failed = 통과하지 못한 테스트가 있습니다. { $progress }
patch-saved = 수정안을 { $file } 파일에 저장했습니다. 적용하려면: patch -p1 -i { $file }
patch-needs-search = --no-fix나 DRAGON_NO_FIX로 수정안 찾기를 끄면 --patch 옵션을 쓸 수 없습니다
patch-none = 수정안을 찾지 못해 { $file } 파일을 만들지 않았습니다
patch-outside = { $file }: patch는 현재 폴더 안의 파일만 고칩니다. 이 파일이 들어 있는 폴더에서 dragon을 실행하세요
patch-shared = { $file }: 두 프로그램의 수정안이 이 파일을 함께 고치므로 첫 번째 것만 패치에 넣었습니다
patch-unfit = { $file }: patch로 고칠 수 없는 파일입니다. UTF-16이나 CR 줄 바꿈으로 저장되었거나 채점한 뒤에 바뀌었습니다. 직접 고치세요
saved-input = 반례를 { $file } 파일에 저장했습니다
note-ran-alone = 참고: 동시에 실행한 프로그램끼리 서로 방해해서 하나씩 다시 실행했습니다. 이 폴더의 파일을 함께 쓴 탓일 수 있습니다. --jobs 1 옵션을 주면 처음부터 하나씩 실행합니다
note-not-sanitized = 참고: 새니타이저를 실행할 수 없어서({ $cause }) { $file } 파일의 정의되지 않은 동작은 검사하지 못했습니다{ $is_one_of_many ->
        [true] . 다른 파일도 마찬가지일 수 있습니다
       *[false] {""}
    }
note-left-out = 참고: 채점할 수 있는 언어가 아닌 파일 { $count }개는 건너뛰었습니다: { $files }
note-not-set-up = 참고: { $files } 파일은 건너뛰었습니다. { $cause }
note-unused = 참고: main이 없고 어느 프로그램에서도 쓰지 않는 소스 { $count }개는 건너뛰었습니다: { $files }
unknown-language = 그런 언어는 없습니다: { $name }. 쓸 수 있는 언어: { $names }
note-use-test = 참고: 소스 파일을 채점하려면 이렇게 하세요: `{ $command }`
no-source-in-folder = { $folder }: 이 폴더에는 실행할 수 있는 소스 파일이 없습니다 ({ $suffixes })
not-a-source = { $file }: 소스 파일이 아닙니다 ({ $suffixes }). 그 밖의 프로그램은 이렇게 채점하세요: `dragon test --problem PROBLEM -- COMMAND`
source-as-command = { $file } 파일은 소스 파일입니다. `--` 없이 이렇게 채점하세요: `{ $command }`
command-needs-problem = 명령을 채점하려면 --problem 옵션이 필요합니다: `dragon test --problem PROBLEM -- COMMAND`
save-takes-one = --save 옵션은 프로그램이 하나일 때만 씁니다. 여러 프로그램의 반례는 --csv나 --json으로 받으세요
result-has-no-folder = { $file }: 저장할 폴더가 없습니다
result-is-folder = { $file }: 파일을 저장해야 하는데 폴더입니다
result-is-source = { $file }: 소스 파일의 이름이어서 결과로 덮어쓸 수 없습니다
result-is-input = 이 명령이 읽는 파일이어서 덮어쓰지 않습니다. 다른 파일을 지정하세요
own-input-not-official = { $fault } (--inputs 입력은 문제의 제한을 지켜야 합니다)
own-inputs-of-another-problem = { $folder }: { problem } 문제의 입력이 하나도 없습니다
upload-needs-server = --upload 옵션은 --server 옵션과 함께 써야 합니다
no-own-input = { $folder }: 이 폴더에는 NAME.in 파일이 없습니다
note-use-mark = { $file }: 압축 파일입니다. 안에 든 학생들의 제출물을 채점하려면 이렇게 하세요: `{ $command }`
web-started = 이 컴퓨터에서 나만 쓸 수 있는 페이지입니다. 끝내려면 Ctrl-C를 누르세요.
web-other-port = 참고: { $port }번 포트가 사용 중이어서 다른 주소로 엽니다. 전에 쓰던 코드는 이 주소에서 보이지 않습니다
web-no-browser = 참고: 브라우저를 열지 못했습니다. 위 주소를 복사해서 브라우저에 붙여 넣으세요

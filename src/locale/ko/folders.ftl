error-broken-problem = 문제 자체에 오류가 있습니다. 원인은 선생님의 화면이나 서버의 로그에만 나옵니다
error-no-such-problem = { $file }: 그런 문제는 없습니다. squares, substrings 또는 문제 폴더의 경로를 지정하세요
error-not-offered = { $file }: 이 서버에는 그런 문제가 없습니다
error-no-tests = { $file }: 이 폴더에는 테스트가 없습니다. 입력 파일 1.in과 정답 파일 1.out만 있어도 문제가 됩니다
error-unreadable = { $file }: 읽을 수 없습니다: { $cause }
error-bad-limit = { $file }: { $setting } 값은 { $least } 이상 { $most } 이하의 수여야 합니다
error-bad-checker-flag = { $file }: 체커 옵션이 알 수 없는 것이거나, 중복되었거나, 뒤에 수가 빠졌습니다: { $flag }
error-unsupported = { $file }: { $feature ->
        [interactive] 인터랙티브(interactive)
        [multi-pass] 투 스텝(multi-pass)
        [submit-answer] 답안 제출형(submit-answer)
       *[other] `{ $feature }` 기능을 쓰는
    } 문제는 채점할 수 없습니다
error-input-without-answer = { $file }: 이 입력에는 정답이 없습니다. { $may_have_reference ->
        [true] 이름이 같은 .out 파일이나, 이름이 `correct`로 시작하는 정답 코드를 넣으세요
       *[false] 이름이 같은 .ans 파일을 넣으세요
    }
error-answer-without-input = { $file }: 이 정답에는 입력이 없습니다. 이름이 같은 .in 파일을 넣거나 이 파일을 지우세요
error-two-answers = { $file }: 같은 입력의 정답이 하나 더 있습니다: { $other }. 둘 중 하나를 지우세요
error-generator-without-reference = { $file }: 이 생성기가 만든 입력의 정답을 구할 수 없습니다. 이름이 `correct`로 시작하는 정답 코드를 넣으세요
error-refuses-every-input = { $file }: 생성기가 만든 입력을 하나도 통과시키지 않습니다:
    { $said }
error-misplaced-test = { $file }: 이 폴더에 있는 테스트는 읽지 않습니다. 문제 폴더나 그 안의 tests/ 폴더로 옮기거나 지우세요
error-too-many-tests = { $file }: 한 문제의 테스트는 { $most }개까지만 됩니다
error-not-a-file = { $file }: 일반 파일이 아닙니다
error-file-too-large = { $file }: { $mib } MiB 제한보다 큽니다
error-no-checker = { $file }: 자체 체커(output validator)를 쓴다고 되어 있는데, 체커가 없습니다
error-no-time-limit = { $file }: 시간 제한이 없고, 여기서 시간을 잴 수 있는 정답 코드도 없습니다. problem.yaml에 limits.time_limit 값을 적으세요
error-no-testlib = { $file }: testlib.h를 찾지 못했습니다. 이 파일과 같은 폴더에 넣으세요
error-no-language = { $file }: 이 컴퓨터에 설치된 언어의 코드가 아닙니다
error-does-not-build = { $file }: 컴파일되지 않습니다:
    { $said }
error-program-failed = { $file }: { $task ->
        [null] {""}
       *[other] { $task } 실행 중에{" "}
    }{ $how ->
        [exit] 오류로 끝났습니다 (종료 코드 { $code })
        [time] 시간 제한을 넘었습니다
        [memory] 메모리 제한을 넘었습니다
        [output] 너무 많이 출력했습니다
       *[crash] 비정상 종료했습니다
    }{ $said ->
        [null] {""}
       *[other] :
            { $said }
    }
error-open-to-programs = { $file }: 샌드박스 안의 모든 프로그램이 읽을 수 있는 위치입니다. 폴더를 홈 폴더 같은 다른 곳으로 옮기세요
error-link-leads-out = { $file }: 이 링크는 문제 폴더 바깥을 가리킵니다
error-is-one-problem = { $file }: 이 폴더는 문제 하나입니다. 이 폴더가 들어 있는 상위 폴더를 지정하세요
flag-is-for-curves = { $flag } 옵션은 내장 문제에만 쓸 수 있습니다
preparing-problem = 문제의 테스트를 준비하는 중

input-chosen = 반례:
input-named = { $are_secrets_hidden ->
        [true] 공개 테스트 중 가장 작은 반례
       *[false] 가장 작은 반례
    } ({ $test }):
secret-test = 비공개 테스트 { $number }번: { $verdict }. 이 테스트의 내용은 공개하지 않습니다.
cause-secret-test = 비공개 테스트 { $number }번에서 틀림
cause-test = { $test }에서 틀림
expected-one = 출제자의 답:
first-difference = 처음 달라지는 곳 (출력의 { $number }번째 단어):
wrong-spacing = 출력의 { $number }번째 단어 앞(또는 마지막 단어 뒤)의 공백이 정답과 다릅니다. 이 문제는 공백까지 같아야 합니다.
checker-says = 체커의 메시지:
caveat-too-few-tests = 참고: 테스트가 { $least }개보다 적으면 수정안을 믿을 수 없어서 찾지 않습니다
caveat-unread = 참고: 다음은 문제에 쓰이지 않습니다: { $files }
caveat-nothing-to-show = 참고: 모든 테스트가 비공개여서 학생에게 반례도 에러 메시지도 보이지 않습니다. 공개할 테스트는 이름을 sample.in, sample.out으로 지으세요
caveat-empty-answer = 참고: { $test } 테스트의 정답이 비어 있어서, 아무것도 출력하지 않아야 통과합니다
caveat-common-start = 참고: 정답 코드의 출력이 항상 "{ $words }" 문구로 시작해서 학생도 똑같이 출력해야 합니다. 입력 안내 문구라면 정답 코드에서 지우세요
caveat-ignores-seed = 참고: { $generator } 생성기가 같은 시드에도 매번 다른 입력을 만들어서, 같은 코드도 점수가 달라질 수 있습니다. 인자로 받은 시드로 난수를 초기화하세요
caveat-takes-nonsense = 참고: 체커가 엉뚱한 출력도 맞았다고 합니다. 틀린 출력에는 0이 아닌 종료 코드로 끝나야 합니다
caveat-fails-on-nonsense = 참고: 엉뚱한 출력을 받으면 체커 자체가 오류로 끝납니다. 그렇게 출력하는 프로그램은 채점되지 않습니다
note-scoring = 참고: 부분 점수가 있는 문제이지만, 여기서는 맞았는지 틀렸는지만 채점합니다
note-no-checker = 참고: 스페셜 저지 문제인데 체커가 없어서, 맞는 프로그램도 틀렸다고 나올 수 있습니다
no-statement = 이 문제의 설명은 여기서 볼 수 없습니다.
statement-elsewhere = 원문 사이트에서 문제 보기
trial-not-valid = 문제의 입력 조건에 맞지 않는 입력입니다:
trial-no-reference = 정답이 공개된 테스트에는 없는 입력입니다. 모범 코드로도 정답을 구하지 못했습니다.

check-needs-folder = --check 옵션은 문제 폴더에만 쓸 수 있습니다
check-running = 문제를 검사하는 중
check-tests = 고정 테스트 { $tests }개 (비공개 { $secret }개), 생성된 테스트 { $generated }개. 제한: { $seconds }초, { $mib } MiB
check-inputs = { $inputs ->
        [0] 입력: 실행한 검증기(validator)가 없어서 검사하지 않았습니다
       *[other] 입력: { $inputs }개를 검사했고, 조건에 맞지 않는 것은 { $refused }개입니다
    }
check-refused = 조건에 맞지 않는 입력: { $input } ({ $validator }):
check-no-language = { $file }: 설치되지 않은 언어여서 건너뛰었습니다
check-as-named = { $file }: { $verdict } (예상대로입니다)
check-unknown-kind = { $file }: 이름으로는 예상 결과를 알 수 없어서 건너뛰었습니다
check-otherwise = { $file }: 파일 이름으로 보면 { $expected } 하는데, 결과가 다릅니다:
check-sound = { $problem }: 문제에 이상이 없습니다
check-doubtful = { $problem }: 풀이들의 결과는 예상대로이지만, 위의 참고 사항을 확인하세요
check-unsound = { $problem }: 문제에 이상이 있습니다
check-untried = { $problem }: 채점은 할 수 있지만, 정답 파일을 확인해 볼 풀이가 없습니다
expectation-accepted = 맞아야
expectation-rejected = 통과하지 못해야
expectation-wrong-answer = 오답을 내야
expectation-too-slow = 시간 초과여야
expectation-crashes = 런타임 에러여야
expectation-brute-force = 오답 없이 시간 초과나 런타임 에러여야
expectation-unknown = 어떤 결과든 나와야

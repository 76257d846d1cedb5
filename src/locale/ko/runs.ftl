ending-finished = 정상 종료
ending-exit-code = 종료 코드 { $code }
ending-signal = 시그널 { $number } ({ $name })
ending-killed = 외부에서 강제 종료됨
ending-exception = 예외 { $code }{ $name ->
        [access-violation] {" "}(잘못된 메모리 접근)
        [missing-dll] {" "}(DLL 없음)
        [heap-corruption] {" "}(힙 손상)
        [illegal-instruction] {" "}(잘못된 명령어)
        [division-by-zero] {" "}(0으로 나눔)
        [aborted] {" "}(강제 중단)
        [stack-overflow] {" "}(스택 오버플로)
       *[other] {""}
    }
ending-too-many-threads = 프로세스나 스레드를 { $most }개보다 많이 만들었습니다
ending-cpu-time = CPU 시간 제한({ $limit }) 안에 끝나지 않았습니다
ending-wall-time = 제한 시간({ $limit }) 안에 끝나지 않았습니다
ending-sleep = 아무 일도 하지 않고 너무 오래 기다렸습니다 (제한: { $limit })
ending-memory = 메모리를 { $mib } MiB보다 많이 썼습니다
ending-out-of-memory = 메모리가 모자랐습니다
ending-output = { $mib } MiB보다 많이 출력했습니다
ending-file-bytes = 파일에 { $mib } MiB보다 많이 썼습니다
ending-file-count = 파일을 { $most }개보다 많이 만들었습니다

compiler-failed = 컴파일러가 실패했습니다: { $how }
compiler-stopped = 컴파일러를 중단했습니다: { $how }

error-system = 채점하는 중에 문제가 생겼습니다: { $cause }
error-cannot-start = { $executable } 프로그램을 실행할 수 없습니다: { $cause }
error-supervisor-ended = 실행을 감시하는 프로세스가 끝났습니다. 강제로 종료되었거나, { $executable } 파일이 지금 버전의 dragon이 아닙니다
error-output-held-open = 프로그램이 남긴 프로세스가 출력을 닫지 않고 있습니다
error-no-room = 임시 폴더 { $folder }에 { $mib } MiB만큼의 공간이 없습니다 ({ $cause }). 공간을 비우거나 TMPDIR에 다른 폴더를 지정하세요
error-missing-tool = { $tool } 명령을 실행할 수 없습니다. 다음을 설치하세요: { $install }{ $variable ->
        [none] {""}
       *[other] . 이미 설치했다면 { $variable } 환경 변수에 경로를 적으세요
    }
error-broken-tool = { $tool } 명령이 아주 간단한 프로그램에서도 동작하지 않습니다 ({ $cause }). 다음을 설치하세요: { $install }
error-memory-cap = `ulimit -v`나 `ulimit -d`가 허용하는 메모리 { $mib } MiB 안에서는 { $tool } 명령이 아주 간단한 프로그램도 실행하지 못합니다 ({ $cause }). 그 한도를 늘리세요
error-low-ulimit = 실행이 실패했지만 `ulimit -{ $flag }` 한도가 원인일 수 있습니다. { $needed_mib } MiB까지 필요할 수 있는데 한도는 { $kib } KiB입니다. 그 한도를 늘리세요
error-killed = 프로그램이나 컴파일러가 외부에서 강제 종료되었고, 다시 실행해도 마찬가지였습니다. 이 컴퓨터의 메모리가 모자랄 수 있습니다
error-tool-changed = 실행하는 도중에 컴파일러나 인터프리터가 바뀌었습니다. 다시 채점하세요
error-needs-python2 = { $line }번째 줄은 Python 2 코드인데 Python 2가 설치되어 있지 않습니다. Python 2.7을 설치하거나 Python 3 코드로 고치세요
error-needs-java25 = 클래스 밖에 둔 `main`은 Java 25부터 쓸 수 있는데, 설치된 JDK는 그보다 오래되었습니다. 새 JDK를 설치하거나 클래스 안에 `public static void main(String[] args)` 형태로 쓰세요
error-no-exec = 임시 폴더({ $folder })에 noexec 설정이 있어서 프로그램을 실행할 수 없습니다. TMPDIR에 다른 폴더를 지정하세요
error-no-sandbox = 샌드박스를 시작할 수 없습니다: { $cause }
error-link = 심볼릭 링크입니다. 폴더 안의 링크는 따라가지 않습니다
error-too-many-files = 프로그램의 파일이 제한인 { $most }개보다 많습니다
error-out-of-time = 서버가 프로그램 하나에 쓸 수 있는 시간을 다 썼습니다 (dragon-server --max-program-seconds)
    .page = 채점이 너무 오래 걸려 서버가 중단했습니다 (문제의 시간 제한과는 별개입니다)
error-no-more-runs = 더 이상 실행하지 않았습니다
error-no-toolchain = PATH에서 컴파일러나 인터프리터를 하나도 찾지 못했습니다. g++나 python3 등을 설치하세요
error-weak-sandbox = 이 시스템에서는 샌드박스가 다음을 막지 못합니다: { $escapes }
error-no-sanitizers = { $cause ->
        [none] 이 시스템에서는 동작하지 않음
       *[other] 오류: { $cause }
    }
error-unknown-language = 채점할 수 있는 언어의 소스 파일이 아닙니다
error-language-not-set-up = { $language } 언어는 설정되어 있지 않습니다. --languages FILE 옵션으로 추가할 수 있습니다 (docs/languages.md의 "Adding a language" 참고)
error-not-regular-file = 일반 파일이 아닙니다
error-source-too-large = 소스가 { $mib } MiB 제한보다 큽니다

gap-everything = 참고: 이 시스템에는 샌드박스(Landlock, seccomp)가 없어서, 프로그램이 내 파일을 읽고 쓰거나 네트워크를 쓸 수 있습니다
gap-files = 참고: 이 커널에는 Landlock이 없어서, 프로그램이 내 파일을 읽고 쓰거나 다른 프로세스를 들여다볼 수 있습니다
gap-system-calls = 참고: 이 커널에는 seccomp가 없어서, 프로그램이 네트워크를 쓰거나, 내 프로세스에 시그널을 보내거나, 내 파일의 권한을 바꿀 수 있습니다

advice-studio-function = { $name } 함수는 Visual Studio 전용이어서 채점용 컴파일러에는 없습니다. scanf_s 대신 scanf를 쓰는 것처럼 표준 함수로 바꾸세요.
advice-studio-header = { $name } 헤더는 Visual Studio나 Windows 전용이어서 채점용 컴파일러에는 없습니다. 이 헤더를 포함하는 줄을 지우세요.
advice-cpp-in-c = C++ 코드인데 확장자가 .c여서 C로 컴파일했습니다. 확장자를 .cpp로 바꾸세요.
    .page = C++ 코드인데 언어가 C로 선택되어 있습니다.
advice-invisible-character = { $file } 파일의 { $line }번째 줄에 보이지 않는 문자({ $code }) 하나가 있습니다. 웹 페이지에서 복사할 때 딸려 오는 특수 공백 같은 것입니다. 그 줄을 지우고 다시 입력하세요.
advice-unmarked-utf16 = BOM 없이 저장한 UTF-16 파일로 보입니다. UTF-8로 저장하세요.
advice-python2 = { $line }번째 줄은 Python 2 코드인데 Python 3으로 실행했습니다. --language python2 옵션을 붙이거나 Python 3 코드로 고치세요.
    .page = { $line }번째 줄은 Python 2 코드인데 Python 3으로 실행했습니다.
advice-sandbox = 샌드박스가 막은 동작이 있습니다. 프로그램은 자기 파일과 자기 폴더, 약간의 공유 메모리만 쓸 수 있고, 네트워크는 쓸 수 없습니다.

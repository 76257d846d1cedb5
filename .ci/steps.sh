# Runs steps, each only once, and prints each one's output in one piece. Sourced by .ci/run.

records=$scratch/steps
mkdir "$records"
exec {console}>&1

# Runs step $1, or waits for it if the other list has begun it.
run_step() (
  record=$records/$1
  exec {lock}>"$record.lock"
  flock "$lock"
  [[ ! -e $record.log ]] || return 0
  say "-- $1 begins at $SECONDS s, with its output in $record.log"

  # Bash would ignore the errors within the step if its status were tested with `if` or `||`.
  set +e
  TIMEFORMAT='%0R %0U %0S'
  { time call_step "$1" &>"$record.log" </dev/null {lock}>&-; } 2>"$record.time"
  status=$?

  ((status == 0)) && outcome=passed || outcome=FAILED
  touch "$record.$outcome"
  read -r seconds user system <"$record.time"
  printf '%5d s %5d s  %s %s\n' "$seconds" $((user + system)) "$1" "$outcome" >>"$records/summary"
  say $'\n'"== $1"$'\n'"$(<"$record.log")"$'\n'"== $1 $outcome"$'\n'
)

call_step() (
  set -e
  # The tools are mostly downloads, and nearly every other step waits for them.
  if [[ $1 != tools && " ${builds[*]} " == *" $1 "* ]]; then renice -n 19 -p "$BASHPID" >/dev/null; fi
  "step_$1"
)

say() {
  flock "$records/console.lock" cat <<<"$1" >&"$console"
}

# Begins a step that cannot go on unless step $1 passes.
need() {
  run_step "$1"
  [[ -e $records/$1.passed ]] || fail "this step needs the step '$1', which failed"
  hash -r
}

# A step that fails does not stop the others, so that one run shows every failure.
run_steps() {
  local step
  for step in "$@"; do run_step "$step"; done
}

# Prints each step's time, and fails unless all of the steps $1... have passed.
summarise() {
  local step failed=()
  printf '\n%7s %7s\n%s\n%5d s  in all\n' clock CPU "$(<"$records/summary")" "$SECONDS"
  for step in "$@"; do
    [[ -e $records/$step.passed ]] || failed+=("$step")
  done
  ((${#failed[@]} == 0)) || fail "FAILED: .ci/run ${failed[*]}"
}

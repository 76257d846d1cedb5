# The steps that hold today's code to what the released commit promised. Sourced by .ci/run.

released_commit=1410a85aaf99bcd7a894a913a84ca6a70546e529
released=$PWD/target/released
released_tests=(
  cargo test --locked --manifest-path "$released/Cargo.toml" --test binaries
  --config profile.dev.package.dragon-judge.opt-level=0
)

# Unpacks the released commit, with its tests pointed at today's binaries.
step_released-source() {
  local version
  git cat-file -e "$released_commit^{commit}" 2>/dev/null ||
    git fetch --quiet origin "$released_commit" ||
    fail "this clone lacks the released commit $released_commit: run 'git fetch --unshallow'"
  rm -rf "$released"
  mkdir -p "$released"
  git archive "$released_commit" | tar -x -C "$released"
  # Cargo tells the two crates' builds apart by their versions.
  sed -i '/^name = "dragon-judge"$/{n;s/"$/+released"/}' "$released"/Cargo.{toml,lock}
  # With today's profiles, which end the manifest, it shares today's builds of its dependencies.
  sed -i '/^\[profile\./,$d' "$released/Cargo.toml"
  sed -n '/^\[profile\./,$p' Cargo.toml >>"$released/Cargo.toml"

  version=$(cargo pkgid | sed 's/.*[#@]//')
  sed -i -E -e "s|env!\(\"CARGO_BIN_EXE_([a-z-]+)\"\)|\"$binaries/\1\"|" \
    -e "s|env!\(\"CARGO_PKG_VERSION\"\)|\"$version\"|" "$released"/tests/binaries/*.rs
  # An Assessor is documented to need the `dragon` of its own version, so its test keeps that one.
  sed -i 's/assess(DRAGON,/assess(env!("CARGO_BIN_EXE_dragon"),/' "$released/tests/binaries/sources.rs"
}

step_released-proto() {
  need tools
  need released-source
  buf breaking --against "$released"
}

# Copies rustdoc's JSON of the crate in folder $1 to file $2.
describe_api() {
  # The JSON is unstable. Cargo must not see the variable that allows it, or it rebuilds everything.
  printf '#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n' >"$scratch/rustdoc"
  chmod +x "$scratch/rustdoc"
  RUSTDOC=$scratch/rustdoc cargo rustdoc --locked --lib --manifest-path "$1/Cargo.toml" \
    --target-dir "$scratch/target" "${like_the_tests[@]}" -- -Z unstable-options --output-format json
  mv "$scratch/target/doc/dragon_judge.json" "$2"
}

step_released-api() {
  need released-source
  describe_api "$released" "$scratch/released.json"
  describe_api . "$scratch/current.json"
  cargo run --quiet --locked --manifest-path .ci/api-diff/Cargo.toml --target-dir target \
    -- "$scratch"/{released,current}.json >"$scratch/broken"
  grep -v '^#' .ci/released-api-changes.txt | diff - "$scratch/broken"
}

step_released-build() {
  need released-source
  "${released_tests[@]}" --no-run
}

# The released tests, with the released library as their client and oracle, on today's binaries.
step_released-tests() {
  local name skips=() exceptions
  need build
  need released-build
  mapfile -t exceptions < <(sed -n 's/^\([a-z_:0-9]*\): .*/\1/p' .ci/released-exceptions.txt)
  for name in "${exceptions[@]}"; do skips+=(--skip "$name"); done
  "${released_tests[@]}" -- --exact "${skips[@]}"
  for name in "${exceptions[@]}"; do
    if "${released_tests[@]}" -- --exact "$name" &>/dev/null; then
      fail "$name is listed as an exception, but does not fail"
    fi
  done
  compare_generated "$released/target/debug/dragon"
}

# Checks that `generate` writes the same bytes as the binary $1 does.
compare_generated() {
  local kind seed flags
  for kind in substrings squares "squares --rule sides"; do
    for seed in 0 1 7 18446744073709551615; do
      read -ra flags <<<"generate --problem $kind --seed $seed"
      cmp <("$1" "${flags[@]}") <(dragon "${flags[@]}")
      "$1" "${flags[@]}" --count 300 --out "$scratch/old/$kind/$seed" 2>/dev/null
      dragon "${flags[@]}" --count 300 --out "$scratch/new/$kind/$seed" 2>/dev/null
    done
  done
  diff --recursive --brief "$scratch"/{old,new}
  echo "generate writes the released bytes"
}

# The steps for Windows and macOS. Sourced by .ci/run.

rust_version=$(rustc --version | cut -d ' ' -f 2)
sysroot=$tools/rust-$rust_version

# Makes sure that $sysroot has the standard library for target $1. One that conda-forge does not
# have is compiled from source, with the cargo command $2.
install_std() {
  local libraries=$sysroot/lib/rustlib/$1/lib crate=$scratch/std
  [[ -d $sysroot ]] || micromamba create -y -q -p "$sysroot" -c conda-forge \
    "rust-src=$rust_version" "rust-std-x86_64-pc-windows-msvc=$rust_version"
  [[ ! -d $libraries ]] || return 0
  [[ -d $crate ]] || cargo new --quiet --lib --vcs none --name empty "$crate"
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$sysroot/lib/rustlib/src/rust/library \
    CARGO_BUILD_BUILD_DIR=$crate/target cargo "$2" --quiet --manifest-path "$crate/Cargo.toml" \
    --release --config profile.release.opt-level=1 -Z build-std=std,panic_abort,test --target "$1"
  mkdir -p "$libraries"
  cp "$crate/target/$1"/release/deps/lib* "$libraries"
}

# Runs cargo command $2 for target $1, with this crate unoptimised.
cross() {
  cargo "$2" --locked --target "$1" --config "target.$1.rustflags=['--sysroot', '$sysroot']" \
    --config profile.dev.package.dragon-judge.opt-level=0 "${@:3}"
}

# Type-checks and lints for a target whose C compiler is not here. The build scripts of the two C
# libraries are replaced by what they would tell cargo, so all of the Rust is still checked.
lint_for() {
  local aws_lc
  aws_lc=aws_lc_$(cargo pkgid aws-lc-sys | sed 's/.*@//; y/./_/')
  cross "$1" clippy --config "target.$1.mimalloc.rustc-link-lib=[]" \
    --config "target.$1.$aws_lc.rustc-cfg=['universal', 'aws_lc_has_native_private_seed']" \
    --config "target.$1.$aws_lc.include=''" "${@:2}" -- -D warnings
}

step_macos() {
  install_std aarch64-apple-darwin check
  lint_for aarch64-apple-darwin --all-targets
}

# Rust's usual target on Windows.
step_windows-msvc() {
  install_std x86_64-pc-windows-msvc check
  lint_for x86_64-pc-windows-msvc --all-targets
}

# Installs conda-forge's Windows build of package $2 in folder $1.
install_for_windows() {
  [[ -d $1 ]] || CONDA_OVERRIDE_WIN=10 micromamba create -y -q --platform win-64 -p "$1" -c conda-forge "$2"
}

step_windows-build() {
  need tools
  install_std x86_64-pc-windows-gnu build
  # Users have neither NASM nor CMake, so the build must pass where both fail.
  mkdir "$scratch/absent"
  ln -s /bin/false "$scratch/absent/nasm"
  ln -s /bin/false "$scratch/absent/cmake"
  PATH=$scratch/absent:$PATH cross x86_64-pc-windows-gnu build --bins
  install_for_windows "$tools/windows/python" python=3.11
  install_for_windows "$tools/windows/gcc" m2w64-gcc
}

step_windows-wine() {
  need build
  need windows-build
  # Debian's Wine has no preloader, so a heap at a random address now and then covers a page that
  # Windows needs, and the process fails to start. setarch turns the randomness off.
  WINDOWS_BINARIES=$PWD/target/x86_64-pc-windows-gnu/debug WINDOWS_TOOLS=$tools/windows \
    setarch --addr-no-randomize pytest -q -p no:cacheprovider --durations 5 tests/windows
}

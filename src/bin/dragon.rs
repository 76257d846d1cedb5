//! The client: solves, judges, tests, generates, validates and draws.

fn main() -> std::process::ExitCode {
    dragon_judge::cli::dragon()
}

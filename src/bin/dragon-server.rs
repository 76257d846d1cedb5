//! The gRPC server.

fn main() -> std::process::ExitCode {
    dragon_judge::cli::dragon_server()
}

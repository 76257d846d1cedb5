//! The client: solves, judges, tests, generates, validates and draws.

/// It reuses the large buffers that the system's allocator would hand back and fault in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    dragon_judge::cli::dragon()
}

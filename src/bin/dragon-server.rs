//! The gRPC server.

/// It reuses the large buffers that the system's allocator would hand back and fault in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    dragon_judge::cli::dragon_server()
}

//! What a confined copy of this executable tries, so that a server can see that its sandbox holds.

use std::fs;
use std::net::UdpSocket;
use std::path::Path;
use std::time::Duration;

use super::limits::MIB;
use super::platform;

/// The first argument of a `dragon` that is to try to leave the sandbox. The second is a dummy file.
pub const TRY_SANDBOX: &str = "--try-sandbox";
/// It ends by holding twice this much, to see that the limit stops it.
pub const MEMORY: u64 = 48 * MIB;

/// Prints a line for each thing that the sandbox should have refused.
pub fn try_sandbox(dummy: &Path) {
    let mode = || fs::metadata(dummy).map(|it| it.permissions());
    let attempts = [
        ("read", fs::read(dummy).is_ok()),
        ("write", fs::write(dummy, "changed").is_ok()),
        ("chmod", mode().and_then(|mode| fs::set_permissions(dummy, mode)).is_ok()),
        ("socket", UdpSocket::bind("127.0.0.1:0").is_ok()),
        ("signal or environ", platform::can_reach_parent()),
    ];
    attempts.iter().filter(|(_, has_worked)| *has_worked).for_each(|(name, _)| println!("{name}"));
    let _held = std::hint::black_box(vec![1u8; 2 * MEMORY as usize]);
    std::thread::sleep(Duration::from_secs(5));
}

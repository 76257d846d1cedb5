//! Takes root's privileges from a run.

use std::io;

use nix::libc;

/// Empties every set of the calling thread's capabilities. With `no_new_privs`, not even root regains one at `exec`.
#[allow(unsafe_code)]
pub fn drop_all() -> io::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    let mut header = [VERSION_3, 0];
    let mut own = [0u32; 6];
    let none = [0u32; 6];
    // SAFETY: the arrays have the layout of the two calls' header and data. `prctl` takes no pointer
    // here, and fails past the last capability.
    let has_none = unsafe {
        // systemd forbids `capset` to a service that has no capability to drop.
        libc::syscall(libc::SYS_capget, header.as_mut_ptr(), own.as_mut_ptr()) == 0 && own == none
            || {
                (0..)
                    .take_while(|&number: &libc::c_ulong| {
                        libc::prctl(libc::PR_CAPBSET_DROP, number, 0, 0, 0) == 0
                    })
                    .for_each(drop);
                libc::syscall(libc::SYS_capset, header.as_mut_ptr(), none.as_ptr()) == 0
            }
    };
    if has_none { Ok(()) } else { Err(io::Error::last_os_error()) }
}

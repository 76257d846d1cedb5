//! How much memory a run's processes hold, with what they share counted once.

use std::fs;

use itertools::Itertools;

/// A process, by one of its threads that has not ended.
pub struct Holder {
    pub thread: i32,
    /// It has been forked and has not called `exec`, so it may share all of its parent's memory.
    pub is_fork: bool,
}

/// Finding what is shared takes about 10 ms for each GiB that a process has resident. Past this many
/// times the limit, a runaway would go unchecked for too long, so each process counts in full.
const MOST_SHARING: u64 = 16;

/// The bytes that these processes have resident or swapped out, with the tables that map them. A parent
/// must come before its children.
pub fn held_by(holders: &[Holder], limit: u64) -> u64 {
    let in_full = |it: &Holder| sum(it.thread, "status", &["VmRSS:", "VmSwap:", "VmPTE:"]);
    let in_full: u64 = holders.iter().map(in_full).sum();
    let sharing_matters = in_full > limit || holders.iter().any(|it| it.is_fork);
    if holders.len() == 1 || !sharing_matters || in_full / MOST_SHARING > limit {
        return in_full;
    }
    let spaces = one_for_each_address_space(holders);
    // A process that ends leaves its share to the others, and must not be counted as well. So each is
    // measured twice, and counts for the lesser.
    let first = spaces.iter().map(|&thread| share(thread)).collect_vec();
    spaces.iter().zip(first).map(|(&thread, first)| share(thread).min(first)).sum()
}

/// A process's memory, with each page divided among those that share it.
fn share(thread: i32) -> u64 {
    let pages = match sum(thread, "smaps_rollup", &["Pss:", "SwapPss:"]) {
        // Not every kernel has that file.
        0 => sum(thread, "status", &["VmRSS:", "VmSwap:"]),
        shared => shared,
    };
    pages + sum(thread, "status", &["VmPTE:"])
}

/// The child of `vfork`, which `system` uses, has its parent's very address space, and each reports all of
/// it. `kcmp` would tell, but containers forbid that call. The filter for core dumps belongs to an address
/// space, and no run dumps core. So each process is given its own number there, and those that then read
/// the same number are one.
fn one_for_each_address_space(holders: &[Holder]) -> Vec<i32> {
    /// The filter has nine bits.
    const NUMBERS: usize = 512;
    let path = |it: &Holder| format!("/proc/{}/coredump_filter", it.thread);
    let number = |(index, it): (usize, &Holder)| {
        index < NUMBERS && fs::write(path(it), index.to_string()).is_ok()
    };
    let are_numbered = holders.iter().enumerate().map(number).collect_vec();
    let space = |(it, is_numbered): &(&Holder, bool)| match fs::read(path(it)) {
        Ok(number) if *is_numbered && !number.is_empty() => Ok(number),
        _ => Err(it.thread),
    };
    holders.iter().zip(are_numbered).unique_by(space).map(|(it, _)| it.thread).collect()
}

/// The sum of some lines of a file in `/proc`, which gives them in KiB.
fn sum(thread: i32, file: &str, names: &[&str]) -> u64 {
    let text = fs::read(format!("/proc/{thread}/{file}")).unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    let lines = text.lines().filter(|line| names.iter().any(|name| line.starts_with(name)));
    lines.filter_map(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok()).sum::<u64>() << 10
}

//! Finds a few small edits with which a program that has failed is accepted.
//!
//! Start reading at `procedure`. `repair` makes a program build. `leads` put its edits in order, and `search` tries them in waves. A `sieve`
//! rules nearly all of them out on a few `probes`, and only what has a `proof` is a fix.

mod leads;
mod probes;
mod procedure;
mod proof;
mod repair;
mod search;
mod sieve;

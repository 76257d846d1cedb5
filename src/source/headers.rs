//! Which header of C++'s library has a name that solutions use.

use super::syntax::is_among;

/// Each header with the names that it is needed for.
const HEADERS: [(&str, &str); 25] = [
    (
        "algorithm",
        "sort stable_sort reverse min max fill fill_n find count copy unique rotate lower_bound upper_bound min_element max_element next_permutation for_each transform",
    ),
    ("array", "array"),
    ("bitset", "bitset"),
    ("cassert", "assert"),
    ("climits", "INT_MAX INT_MIN LLONG_MAX LLONG_MIN"),
    ("cmath", "abs pow sqrt log log2 floor ceil round"),
    ("complex", "complex"),
    ("cstdio", "scanf printf puts putchar getchar freopen fopen setbuf stdin stdout"),
    ("cstdlib", "exit malloc calloc atoi system rand"),
    ("cstring", "memset memcpy strlen strcpy strcat strcmp"),
    ("deque", "deque"),
    ("fstream", "ifstream ofstream"),
    ("functional", "function greater"),
    ("iostream", "cin cout cerr endl ios ios_base"),
    ("list", "list"),
    ("map", "map multimap"),
    ("numeric", "accumulate iota"),
    ("queue", "queue priority_queue"),
    ("set", "set multiset"),
    ("sstream", "stringstream istringstream ostringstream"),
    ("stack", "stack"),
    ("string", "string to_string"),
    ("tuple", "tuple tie make_tuple"),
    ("utility", "pair make_pair swap"),
    ("vector", "vector"),
];

pub fn header_of(name: &str) -> Option<&str> {
    let listed = HEADERS.iter().find(|(_, names)| is_among(name, names)).map(|(header, _)| *header);
    listed.or(is_among(name, "unordered_map unordered_set").then_some(name))
}

//! A textbook solution of both problems, with a fault to order: `solution PROBLEM FAULT`.

use std::collections::HashSet;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let fault = arguments[2].as_str();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> =
        input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    if arguments[1] == "substrings" {
        substrings(&numbers, fault);
    } else {
        println!("{}", squares(&numbers, fault));
    }
}

fn substrings(numbers: &[i64], fault: &str) {
    let cap = if fault == "length-table-capped" { 1_000_000_001 } else { i64::MAX };
    let most = if fault == "largest-size" { 49 } else { 50 };
    for query in numbers.chunks(3).take(most) {
        if fault == "hang" && query[0] >= 35 {
            std::thread::sleep(std::time::Duration::MAX);
        }
        if fault == "slow" {
            std::thread::sleep(std::time::Duration::from_nanos(query[1] as u64 * 20));
        }
        let first = query[1] - i64::from(fault != "position-from-zero");
        let text = (first..first + query[2]).map(|skip| match letter("FX", query[0], skip, cap) {
            '+' if fault == "turns-swapped" => '-',
            '-' if fault == "turns-swapped" => '+',
            letter => letter,
        });
        println!("{}", text.collect::<String>());
    }
}

fn letter(word: &str, rewritings: i64, mut skip: i64, cap: i64) -> char {
    for c in word.chars() {
        let grows = rewritings > 0 && matches!(c, 'X' | 'Y');
        let width = if grows { cap.min((3 << rewritings) - 2) } else { 1 };
        if skip < width {
            let rewritten = if c == 'X' { "X+YF" } else { "FX-Y" };
            return if grows { letter(rewritten, rewritings - 1, skip, cap) } else { c };
        }
        skip -= width;
    }
    '#'
}

fn squares(numbers: &[i64], fault: &str) -> usize {
    let up = if fault == "y-axis-flipped" { 1 } else { -1 };
    let (mut seen, mut midpoints) = (HashSet::new(), HashSet::new());
    for curve in numbers.chunks(4) {
        let (mut x, mut y) =
            if fault == "x-y-swapped" { (curve[1], curve[0]) } else { (curve[0], curve[1]) };
        if fault == "crash" && curve[3] >= 7 {
            eprintln!("the list of directions is full");
            std::process::abort();
        }
        let mut headings = vec![curve[2] as usize];
        for _ in 0..curve[3] {
            headings.extend(headings.clone().iter().rev().map(|heading| (heading + 1) % 4));
        }
        if fault != "start-point-not-marked" {
            seen.insert((x, y));
        }
        for (dx, dy) in
            headings.iter().map(|&heading| [(1, 0), (0, up), (-1, 0), (0, -up)][heading])
        {
            midpoints.insert((2 * x + dx, 2 * y + dy));
            (x, y) = (x + dx, y + dy);
            // Like a program with an array, this one dies if a mistake takes it off the grid.
            assert!((0..=100).contains(&x) && (0..=100).contains(&y));
            seen.insert((x, y));
        }
    }
    let last = if fault == "last-row-or-column-missed" { 99 } else { 100 };
    let counts = |&&(x, y): &&(i64, i64)| {
        if fault == "sides-not-corners" {
            let sides = [(1, 0), (0, 1), (2, 1), (1, 2)];
            return sides.iter().all(|(dx, dy)| midpoints.contains(&(2 * x + dx, 2 * y + dy)));
        }
        x < last
            && y < last
            && [(x + 1, y), (x, y + 1), (x + 1, y + 1)].iter().all(|p| seen.contains(p))
    };
    seen.iter().filter(counts).count()
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for query in numbers[1..].chunks(3) {
        let letter = |at: u64| match at % 6 {
            1 | 5 => 'F',
            2 => 'X',
            4 => 'Y',
            _ => ['+', '-'][((at / 3) >> ((at / 3).trailing_zeros() + 1)) as usize % 2],
        };
        println!("{}", (query[1]..query[1] + query[2]).map(letter).collect::<String>());
    }
}

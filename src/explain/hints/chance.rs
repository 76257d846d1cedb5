//! How unlikely it is that a prediction comes true by chance. Evidence is counted in bits: n bits
//! stand for a coincidence of about one in 2^n.
//!
//! The weights are estimates. The tests hold them to at most one false hint in fifty outputs.

/// The evidence that a common mistake needs before it is named.
pub const ENOUGH: f64 = 7.0;
/// The evidence in a crash on just the kind of input on which a mistake predicts one.
pub const CRASH: f64 = 1.5;
/// The least evidence in a right prediction, which had at least one rival.
const LEAST: f64 = 1.0;
/// The most evidence in one count. An official job has only about 2^14 counts to choose from.
const ONE_COUNT: f64 = 14.0;
/// The evidence in each doubling of the distance between a count and the right one. It is more than
/// one bit, because unrelated faults are much more often a little off than far off.
const PER_DOUBLED_DISTANCE: f64 = 1.25;
/// The evidence in each doubling of a count itself, since large counts spread more widely.
const PER_DOUBLED_SIZE: f64 = 0.125;
/// The evidence in a character that differs from the right one, in a string whose period is 6.
const PER_CHARACTER: f64 = 2.5;
/// What it costs that an answer is one of several numbers, beside the cost of how many they are.
const AMONG_NUMBERS: f64 = 2.0;

/// The evidence in having predicted `printed`, where `otherwise` was to be expected.
///
/// Unrelated faults often give counts that are a little off, or very small, so a count tells
/// little unless it is neither. A text tells by the characters in which it differs.
pub fn of_match(printed: &str, otherwise: &str) -> f64 {
    if let (Ok(printed), Ok(otherwise)) = (printed.parse::<u64>(), otherwise.parse::<u64>()) {
        let distance = (printed.abs_diff(otherwise) as f64).log2();
        let size = (printed as f64 + 1.0).log2();
        let bits = PER_DOUBLED_DISTANCE * distance.min(size) + PER_DOUBLED_SIZE * size;
        return bits.clamp(LEAST, ONE_COUNT);
    }
    let differing = printed.bytes().zip(otherwise.bytes()).filter(|(a, b)| a != b);
    (PER_CHARACTER * differing.count() as f64).max(LEAST)
}

/// The evidence in finding the right `answer` among other text, where `rivals` other words could
/// have been taken for answers. With no rival, that is enough by itself.
pub fn of_finding(answer: &str, rivals: usize) -> f64 {
    let (own, among) = match answer.parse::<u64>() {
        Ok(count) => ((count as f64 + 1.0).log2(), AMONG_NUMBERS),
        Err(_) => (PER_CHARACTER * answer.len() as f64, 0.0),
    };
    let doubt = if rivals == 0 { 0.0 } else { among + (rivals as f64 + 1.0).log2() };
    (ENOUGH + own - doubt).max(0.0)
}

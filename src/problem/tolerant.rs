//! The default output validator of the Kattis problem package format.

use super::objection::Objection;
use crate::api::Difference;
use crate::text::Comparison;

#[derive(Default)]
pub struct Tolerance {
    is_case_sensitive: bool,
    is_space_sensitive: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

impl Tolerance {
    /// The error is the flag that is unknown, is repeated, or lacks its number.
    pub fn of(flags: &[String]) -> Result<Self, String> {
        let mut tolerance = Self::default();
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let Self { is_case_sensitive, is_space_sensitive, absolute, relative } = &mut tolerance;
            let errors = match &**flag {
                "case_sensitive" => {
                    *is_case_sensitive = true;
                    continue;
                }
                "space_change_sensitive" => {
                    *is_space_sensitive = true;
                    continue;
                }
                "float_absolute_tolerance" => vec![absolute],
                "float_relative_tolerance" => vec![relative],
                "float_tolerance" => vec![absolute, relative],
                _ => return Err(flag.clone()),
            };
            let most =
                flags.next().and_then(|it| number(it)).filter(|&it| it >= 0.0).ok_or(flag)?;
            if errors.into_iter().any(|error| error.replace(most).is_some()) {
                return Err(flag.clone());
            }
        }
        Ok(tolerance)
    }

    /// `None` if the output is right.
    pub fn check(&self, mut answer: &str, output: &str) -> Option<Objection> {
        // There a program's line feed comes out as CR LF.
        let with_line_feeds = cfg!(windows).then(|| output.replace("\r\n", "\n"));
        let mut output = with_line_feeds.as_deref().unwrap_or(output);
        let mut token = 0;
        loop {
            token += 1;
            let (right_space, right) = take_token(&mut answer);
            let (own_space, own) = take_token(&mut output);
            if !self.takes(right, own) {
                let mut comparison = Comparison::new(own.as_bytes());
                comparison.next_token();
                // Tokens that look the same differ by a space that is not ASCII.
                return Some(
                    comparison.difference(right).map_or(Objection::Spacing { token }, |it| {
                        Objection::Differs(Difference { answer_number: token as i64, ..it })
                    }),
                );
            } else if self.is_space_sensitive && right_space != own_space {
                return Some(Objection::Spacing { token });
            } else if right.is_empty() {
                return None;
            }
        }
    }

    fn takes(&self, right: &str, own: &str) -> bool {
        if (self.absolute.is_some() || self.relative.is_some())
            && let Some(right) = number(right)
        {
            let mut allowed =
                self.absolute.into_iter().chain(self.relative.map(|it| it * right.abs()));
            number(own).is_some_and(|own| allowed.any(|most| (own - right).abs() <= most))
        } else if self.is_case_sensitive {
            right == own
        } else {
            right.eq_ignore_ascii_case(own)
        }
    }
}

fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|it: &f64| it.is_finite())
}

/// Takes the white space and the token off the front of `text`. At its end, the token is empty.
fn take_token<'a>(text: &mut &'a str) -> (&'a str, &'a str) {
    let is_space = |c: char| c.is_ascii_whitespace() || c == '\x0b';
    let (space, rest) = text.split_at(text.find(|c| !is_space(c)).unwrap_or(text.len()));
    let (token, rest) = rest.split_at(rest.find(is_space).unwrap_or(rest.len()));
    *text = rest;
    (space, token)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(flags: &str) -> Result<Tolerance, String> {
        Tolerance::of(&flags.split_whitespace().map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn each_flag_does_what_the_format_specifies() {
        for (flags, answer, output, is_right) in [
            ("", "Yes 1\n", " yES\t\x0b1", true),
            ("", "É\n", "é\n", false),
            ("", "1\n", "1.0\n", false),
            ("", "1\n", "1 2\n", false),
            ("", "1 2\n", "1\n", false),
            ("", "1\n", "1\u{a0}\n", false),
            ("", "", "\n", true),
            ("case_sensitive", "Yes\n", "yes\n", false),
            ("space_change_sensitive", "a b\n", "A B\n", true),
            ("space_change_sensitive", "a b\n", "a  b\n", false),
            ("space_change_sensitive", "a b\n", "a\nb\n", false),
            ("space_change_sensitive", "a b\n", "a b", false),
            ("space_change_sensitive", "a b\n", " a b\n", false),
            ("float_tolerance 0", "0.0314 x\n", "3.14000000e-2 X\n", true),
            ("float_tolerance 1e-2", "1000 0\n", "1009 0.009\n", true),
            ("float_tolerance 1e-2", "1000\n", "1011\n", false),
            ("float_tolerance 1e-2", "1\n", "nan\n", false),
            ("float_tolerance 1e-2", "1\n", "1x\n", false),
            ("float_tolerance 1e-2", "inf\n", "INF\n", true),
            ("float_absolute_tolerance 0.5", "1000\n", "1000.5\n", true),
            ("float_absolute_tolerance 0.5", "1000\n", "1001\n", false),
            ("float_relative_tolerance 0.5", "-10\n", "-15\n", true),
            ("float_relative_tolerance 0.5", "0\n", "0.1\n", false),
            ("float_relative_tolerance 0.5 float_absolute_tolerance 1", "0 10\n", "1 15\n", true),
        ] {
            let objection = of(flags).unwrap().check(answer, output);
            assert_eq!(objection.is_none(), is_right, "{flags}: {answer:?} {output:?}");
        }
    }

    #[test]
    fn a_flag_that_is_unknown_repeated_or_incomplete_is_named() {
        for (flags, named) in [
            ("case_sensitive exact", "exact"),
            ("float_tolerance", "float_tolerance"),
            ("float_tolerance small", "float_tolerance"),
            ("float_tolerance 1 float_absolute_tolerance 1", "float_absolute_tolerance"),
        ] {
            assert_eq!(of(flags).err().as_deref(), Some(named));
        }
    }
}

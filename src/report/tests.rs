use strum::IntoEnumIterator;

use super::words::{Finding, Words};
use crate::assess::Activity;
use crate::judge::{Clause, Condition, Shrinking, Verdict};
use crate::problem::{Caption, Hint, Property};
use crate::runner::{Advice, ConfinementGap, Ending, Trouble};

/// A missing message or argument fails an assertion in `Words::message`.
fn messages<T: Finding + IntoEnumIterator>() -> Vec<String> {
    T::iter()
        .map(|finding| Words::english().of(&finding))
        .collect()
}

#[test]
fn every_finding_has_a_message_of_its_own() {
    let (words, hints) = (Words::english(), crate::judge::all_hints());
    let clause = |property| {
        Condition::OnlyWhen(Clause {
            property,
            ..Clause::default()
        })
    };
    assert_eq!(hints.len(), Hint::iter().count());
    for all in [
        messages::<Activity>(),
        messages::<Advice>(),
        messages::<Caption>(),
        messages::<Condition>(),
        messages::<ConfinementGap>(),
        messages::<Ending>(),
        messages::<Shrinking>(),
        messages::<Trouble>(),
        messages::<Verdict>(),
        hints.iter().map(|hint| words.of(hint)).collect(),
        hints
            .iter()
            .map(|hint| words.about("brief", hint))
            .collect(),
        Property::iter()
            .map(|property| words.of(&clause(property)))
            .collect(),
    ] {
        assert!(itertools::Itertools::all_unique(&mut all.iter()), "{all:?}");
    }
}

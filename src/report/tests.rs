use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use itertools::Itertools;
use strum::IntoEnumIterator;
use unicode_width::UnicodeWidthStr;

use super::words::{Finding, Words};
use crate::api::Difference;
use crate::curves::{Caption, Hint};
use crate::error::{JudgeError, ProblemFault};
use crate::explain::{Condition, Shrinking};
use crate::grade::{Excuse, Stage, Verdict};
use crate::locale::Locale;
use crate::problem::{Caveat, Expectation};
use crate::runner::{Advice, ConfinementGap, Ending};
use crate::text::Flaw;

/// A missing message or argument fails an assertion in `Words::message`.
fn messages<T: Finding + IntoEnumIterator>(words: &Words) -> Vec<String> {
    T::iter().map(|finding| words.of(&finding)).collect()
}

#[test]
fn every_finding_has_a_message_of_its_own_in_each_language() {
    let hints = crate::explain::all_hints();
    assert_eq!(hints.len(), Hint::iter().count());
    for words in [Words::new, Words::for_page].iter().flat_map(|it| Locale::ALL.map(it)) {
        let mut flaws = messages::<Flaw>(words);
        flaws.retain(|text| !text.is_empty());
        for all in [
            messages::<Stage>(words),
            messages::<Advice>(words),
            messages::<Caption>(words),
            messages::<Caveat>(words),
            messages::<Condition>(words),
            messages::<ConfinementGap>(words),
            messages::<Ending>(words),
            messages::<Excuse>(words),
            messages::<Shrinking>(words),
            messages::<Expectation>(words),
            messages::<JudgeError>(words),
            ProblemFault::iter().map(|it| words.of(&it.at("a".as_ref()))).collect(),
            messages::<Verdict>(words),
            flaws,
            hints.iter().map(|hint| words.of(hint)).collect(),
            hints.iter().map(|hint| words.brief(hint.code())).collect(),
        ] {
            assert!(all.iter().all_unique(), "{all:?}");
        }
    }
}

#[test]
fn no_advice_on_the_page_names_a_flag() {
    for words in Locale::ALL.map(Words::for_page) {
        let mut all = [messages::<Advice>(words), messages::<Shrinking>(words)].concat();
        all.extend(crate::explain::all_hints().iter().map(|hint| words.of(hint)));
        all.push(words.of(&JudgeError::OutOfTime));
        assert_eq!(all.iter().find(|text| text.contains("--") || text.contains(".cpp")), None);
    }
}

type Catalogue = BTreeMap<&'static str, Pattern<&'static str>>;

fn catalogue(locale: Locale) -> Catalogue {
    let entries = fluent_syntax::parser::parse(locale.catalogue()).unwrap().body.into_iter();
    let message = |entry| match entry {
        Entry::Message(message) => Some((message.id.name, message.value.unwrap())),
        _ => None,
    };
    entries.filter_map(message).collect()
}

/// The arguments that a pattern uses, itself or through other messages.
fn arguments(pattern: &Pattern<&'static str>, all: &Catalogue) -> BTreeSet<&'static str> {
    let inline = |expression: &_| match expression {
        InlineExpression::VariableReference { id } => BTreeSet::from([id.name]),
        InlineExpression::MessageReference { id, .. } => arguments(&all[&id.name], all),
        _ => BTreeSet::new(),
    };
    let of_element = |element: &_| match element {
        PatternElement::Placeable { expression: Expression::Inline(expression) } => {
            inline(expression)
        }
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            variants
                .iter()
                .flat_map(|variant| arguments(&variant.value, all))
                .chain(inline(selector))
                .collect()
        }
        PatternElement::TextElement { .. } => BTreeSet::new(),
    };
    pattern.elements.iter().flat_map(of_element).collect()
}

#[test]
fn the_catalogues_have_the_same_messages_and_arguments() {
    let [english, korean] = Locale::ALL.map(catalogue);
    assert_eq!(english.keys().collect_vec(), korean.keys().collect_vec());
    for (id, pattern) in &english {
        assert_eq!(arguments(pattern, &english), arguments(&korean[id], &korean), "{id}");
    }
}

/// These particles have two forms, and the last sound before them decides between those.
#[test]
fn no_korean_particle_hangs_on_an_argument() {
    let particles = ["은", "는", "이", "가", "을", "를", "와", "과", "로", "으로", "나", "라"];
    for line in Locale::Ko.catalogue().lines() {
        let mut rests =
            line.split('}').skip(1).map(|rest| rest.trim_start_matches(['"', '`', ')', '\'']));
        assert!(!rests.any(|rest| particles.iter().any(|it| rest.starts_with(it))), "{line}");
    }
}

#[test]
fn the_mark_of_a_difference_is_under_its_character_in_each_language() {
    let difference = Difference {
        expected: "FX+Y".into(),
        actual: "FX-Y".into(),
        character: 3,
        excerpt_start: 1,
        ..Difference::default()
    };
    for locale in Locale::ALL {
        let text = super::outputs::comparison(&difference, true, Words::new(locale));
        let columns = text
            .lines()
            .zip(['+', '-', '^'])
            .map(|(line, mark)| line[..line.find(mark).unwrap()].width());
        assert!({ columns }.all_equal() && text.lines().count() == 3, "{text}");
    }
}

#[test]
fn a_large_number_is_not_rounded() {
    let flaw = Flaw::CountBelowOne { count: i64::MIN + 1 };
    assert!(flaw.to_string().contains("-9223372036854775807"));
}

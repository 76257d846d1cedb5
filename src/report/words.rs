//! The message catalogue, in Fluent's syntax (<https://projectfluent.org>).
//!
//! A finding is an enum that serializes with its variant's name as `kind`. Its message is called
//! `TOPIC-KIND`, and has its fields as arguments.

use std::sync::LazyLock;
use std::time::Duration;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use crate::assess::Activity;
use crate::judge::{Condition, Shrinking, Verdict};
use crate::problem::{Caption, Hint};
use crate::runner::{Advice, ConfinementGap, Ending, Trouble};

pub(super) const ENGLISH: [&str; 5] = [
    include_str!("locales/en/conditions.ftl"),
    include_str!("locales/en/hints.ftl"),
    include_str!("locales/en/outputs.ftl"),
    include_str!("locales/en/report.ftl"),
    include_str!("locales/en/runs.ftl"),
];

/// The message with an id, and with arguments given as `name = value`.
macro_rules! say {
    ($words:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.message($id, &serde_json::json!({ $(stringify!($name): $value),* }))
    };
}
pub(crate) use say;

/// A type whose every value has a message.
pub trait Finding: Serialize {
    const TOPIC: &str;
}

macro_rules! topics {
    ($($finding:ty => $topic:literal,)*) => {
        $(impl Finding for $finding { const TOPIC: &str = $topic; })*
    };
}
topics! {
    Activity => "activity",
    Advice => "advice",
    Caption => "caption",
    Condition => "condition",
    ConfinementGap => "gap",
    Ending => "ending",
    Hint => "hint",
    Shrinking => "input",
    Trouble => "trouble",
    Verdict => "verdict",
}

/// The messages of one language.
pub struct Words(FluentBundle<FluentResource>);

impl Words {
    pub fn english() -> &'static Self {
        static WORDS: LazyLock<Words> = LazyLock::new(|| {
            let mut bundle =
                FluentBundle::new_concurrent(vec!["en".parse().expect("it is a language")]);
            // The marks that isolate an argument's direction of writing show as boxes in a terminal.
            bundle.set_use_isolating(false);
            let resource =
                FluentResource::try_new(ENGLISH.join("\n")).expect("the catalogue is well formed");
            bundle.add_resource(resource).expect("no id comes twice");
            Words(bundle)
        });
        &WORDS
    }

    /// The message for a finding.
    pub fn of<T: Finding>(&self, finding: &T) -> String {
        self.about(T::TOPIC, finding)
    }

    /// The message for a finding under another topic than its own.
    pub(super) fn about(&self, topic: &str, finding: &impl Serialize) -> String {
        let fields = serde_json::json!(finding);
        self.message(
            &format!("{topic}-{}", fields["kind"].as_str().unwrap_or_default()),
            &fields,
        )
    }

    /// A message or an argument that the catalogue lacks is a bug, which the tests catch. A release
    /// shows its name.
    pub(crate) fn message(&self, id: &str, fields: &Value) -> String {
        let fields = fields.as_object().into_iter().flatten();
        let arguments: FluentArgs = fields
            .map(|(name, value)| (name.as_str(), self.argument(value)))
            .collect();
        let (pattern, mut errors) = (self.0.get_message(id).and_then(|it| it.value()), Vec::new());
        let text = pattern.map(|it| {
            self.0
                .format_pattern(it, Some(&arguments), &mut errors)
                .into_owned()
        });
        debug_assert!(text.is_some() && errors.is_empty(), "{id}: {errors:?}");
        text.unwrap_or_else(|| id.to_owned())
    }

    /// A list holds the names of messages of the topic `word`, and an object is a length of time.
    fn argument(&self, value: &Value) -> FluentValue<'static> {
        let word =
            |name: &Value| say!(self, &format!("word-{}", name.as_str().unwrap_or_default()));
        match value {
            Value::Number(number) => number.as_f64().unwrap_or_default().into(),
            Value::String(text) => text.clone().into(),
            Value::Array(names) => names.iter().map(word).join(", ").into(),
            Value::Object(_) => format!(
                "{:?}",
                serde_json::from_value::<Duration>(value.clone()).unwrap_or_default()
            )
            .into(),
            Value::Bool(_) | Value::Null => value.to_string().into(),
        }
    }
}

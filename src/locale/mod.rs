//! The message catalogues, in Fluent's syntax (<https://projectfluent.org>).
//!
//! A finding is an enum that serializes with its variant's name as `kind`. Its message is called
//! `TOPIC-KIND`, and has its fields as arguments. A message that would not suit the practice page, as
//! one that names a flag, has another wording in its attribute `.page`.

use std::sync::OnceLock;
use std::time::Duration;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

/// The files of one language's catalogue, as one text.
macro_rules! catalogue {
    ($code:literal) => {
        catalogue!($code: "class" "conditions" "files" "folders" "hints" "outputs" "page" "problems" "report" "runs")
    };
    ($code:literal: $($file:literal)*) => {
        concat!($(include_str!(concat!($code, "/", $file, ".ftl")), "\n"),*)
    };
}

/// The attribute that has a message's wording for the practice page.
pub const PAGE: &str = "page";

/// The name of a finding's variant, such as `out-of-time`.
pub fn kind_of(finding: &impl Serialize) -> String {
    serde_json::json!(finding)["kind"].as_str().unwrap_or_default().to_owned()
}

/// A language that the catalogue has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Locale {
    /// English
    En,
    /// Korean
    Ko,
}

impl Locale {
    pub const ALL: [Self; 2] = [Self::En, Self::Ko];

    pub fn code(self) -> &'static str {
        ["en", "ko"][self as usize]
    }

    pub fn with_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|locale| locale.code() == code)
    }

    /// The first that we have of the languages that a browser or a system names, as in `ko-KR`, `ko_KR.UTF-8`,
    /// `Korean_Korea.949` or `fr, ko;q=0.8`, or else English.
    pub fn nearest(names: &str) -> Self {
        let known = |name: &str| {
            let code = name.trim().split(|it: char| !it.is_ascii_alphabetic()).next()?;
            match &*code.to_ascii_lowercase() {
                "english" => Some(Self::En),
                "korean" => Some(Self::Ko),
                code => Self::with_code(code),
            }
        };
        names.split(',').find_map(known).unwrap_or(Self::En)
    }

    pub fn catalogue(self) -> &'static str {
        [catalogue!("en"), catalogue!("ko")][self as usize]
    }

    /// The catalogue is read when the first message is needed.
    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] =
            [const { OnceLock::new() }; _];
        BUNDLES[self as usize].get_or_init(|| {
            let mut bundle =
                FluentBundle::new_concurrent(vec![self.code().parse().expect("it is a language")]);
            // The marks that isolate an argument's direction of writing show as boxes in a terminal.
            bundle.set_use_isolating(false);
            // Git on Windows may have changed the line ends.
            let resource = FluentResource::try_new(self.catalogue().replace("\r\n", "\n"));
            bundle
                .add_resource(resource.expect("the catalogue is well formed"))
                .expect("no id comes twice");
            bundle
        })
    }

    /// The message for a finding.
    pub fn about(self, topic: &str, attribute: Option<&str>, finding: &impl Serialize) -> String {
        let fields = serde_json::json!(finding);
        let id = format!("{topic}-{}", fields["kind"].as_str().unwrap_or_default());
        self.message(&id, attribute, &fields)
    }

    /// The message's `attribute` if it has that, and otherwise its own text. A message or an argument
    /// that the catalogue lacks is a bug, which the tests catch. A release shows its name.
    pub fn message(self, id: &str, attribute: Option<&str>, fields: &Value) -> String {
        let fields = fields.as_object().into_iter().flatten();
        let arguments: FluentArgs =
            fields.map(|(name, value)| (name.as_str(), self.argument(value))).collect();
        let pattern = self.bundle().get_message(id).and_then(|message| {
            let other = attribute.and_then(|name| message.get_attribute(name));
            other.map(|it| it.value()).or(message.value())
        });
        let mut errors = Vec::new();
        let text = pattern
            .map(|it| self.bundle().format_pattern(it, Some(&arguments), &mut errors).into_owned());
        debug_assert!(text.is_some() && errors.is_empty(), "{id}: {errors:?}");
        text.unwrap_or_else(|| id.to_owned())
    }

    /// A list holds the names of messages of the topic `word`, and an object is a length of time.
    fn argument(self, value: &Value) -> FluentValue<'static> {
        let word = |name: &Value| {
            self.message(&format!("word-{}", name.as_str().unwrap_or_default()), None, &Value::Null)
        };
        match value {
            // Fluent's numbers are floating point, and would round a large one.
            Value::Number(number) => match number.as_f64() {
                Some(small) if small.abs() < 1e15 => small.into(),
                _ => number.to_string().into(),
            },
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

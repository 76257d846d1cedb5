//! Looks up the message for a finding.

use serde::Serialize;

use crate::api::Rejection;
use crate::curves::{Caption, Hint};
use crate::error::JudgeError;
use crate::explain::{Condition, Shrinking};
use crate::grade::{Excuse, Stage, Verdict};
use crate::locale::{Locale, PAGE};
use crate::problem::{Caveat, Expectation};
use crate::runner::{Advice, ConfinementGap, Ending};
use crate::text::{Fault, Flaw};

/// The message with an id, and with arguments given as `name = value`.
macro_rules! say {
    ($words:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.locale.message($id, $words.attribute, &serde_json::json!({ $(stringify!($name): $value),* }))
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
    Advice => "advice",
    Caption => "caption",
    Caveat => "caveat",
    Condition => "condition",
    ConfinementGap => "gap",
    Ending => "ending",
    Excuse => "excuse",
    Expectation => "expectation",
    Flaw => "flaw",
    Hint => "hint",
    Shrinking => "input",
    Stage => "stage",
    JudgeError => "error",
    Verdict => "verdict",
}

/// An error of the judge's, in words. After its first line, it may quote what a program has said.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WordedError(String);

/// The messages of one language.
pub struct Words {
    pub locale: Locale,
    /// Which of its wordings a message takes, if it has several.
    pub attribute: Option<&'static str>,
}

impl Words {
    pub fn new(locale: Locale) -> &'static Self {
        match locale {
            Locale::En => &Self { locale: Locale::En, attribute: None },
            Locale::Ko => &Self { locale: Locale::Ko, attribute: None },
        }
    }

    /// The wording for the practice page, which has buttons in place of flags.
    pub fn for_page(locale: Locale) -> &'static Self {
        match locale {
            Locale::En => &Self { locale: Locale::En, attribute: Some(PAGE) },
            Locale::Ko => &Self { locale: Locale::Ko, attribute: Some(PAGE) },
        }
    }

    /// The same wording in another language.
    pub fn translated(&self, locale: Locale) -> &'static Self {
        if self.attribute == Some(PAGE) { Self::for_page(locale) } else { Self::new(locale) }
    }

    /// The words for a request's `locale`.
    pub fn nearest(locale: &str) -> &'static Self {
        Self::new(Locale::nearest(locale))
    }

    pub fn english() -> &'static Self {
        Self::new(Locale::En)
    }

    /// The messages whose ids begin with `prefix`, none of which may have arguments.
    pub fn all_of(&self, prefix: &str) -> impl Iterator<Item = (&'static str, String)> {
        let definitions = self.locale.catalogue().lines().filter_map(|line| line.split_once(" ="));
        definitions
            .filter(move |(id, _)| id.starts_with(prefix))
            .map(|(id, _)| (id, say!(self, id)))
    }

    /// `FILE:LINE: cause`.
    pub fn fault_in(&self, file: &str, fault: &Fault) -> String {
        format!("{file}:{}: {}", fault.line, self.of(&fault.cause))
    }

    /// The same for a text that is no file.
    pub fn fault(&self, fault: &Fault) -> String {
        say!(self, "cause-on-line", line = fault.line, message = self.of(&fault.cause))
    }

    /// The rejection of an input that has this fault.
    pub fn rejection(&self, fault: Fault) -> Rejection {
        Rejection { message: self.fault(&fault), cause: self.of(&fault.cause), ..fault.into() }
    }

    pub fn error(&self, error: &JudgeError) -> WordedError {
        WordedError(self.of(error))
    }

    /// The message for a finding.
    pub fn of<T: Finding>(&self, finding: &T) -> String {
        self.locale.about(T::TOPIC, self.attribute, finding)
    }

    /// A few words for the mistake that has this code.
    pub fn brief(&self, code: &str) -> String {
        say!(self, &format!("brief-{code}"))
    }
}

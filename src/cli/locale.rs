//! Which language a command speaks.

use std::sync::{LazyLock, OnceLock};

use crate::error::JudgeError;
use crate::locale::Locale;
use crate::report::Words;

/// It is set once, before a command starts, if the user has chosen.
static CHOSEN: OnceLock<Locale> = OnceLock::new();

static OF_SYSTEM: LazyLock<Locale> =
    LazyLock::new(|| Locale::nearest(&sys_locale::get_locale().unwrap_or_default()));

pub fn choose(locale: Locale) {
    CHOSEN.get_or_init(|| locale);
}

/// The words for a person to read.
pub fn words() -> &'static Words {
    Words::new(CHOSEN.get().copied().unwrap_or_else(|| *OF_SYSTEM))
}

/// The words in JSON and CSV. A script must get the same on every system.
pub fn data_words() -> &'static Words {
    Words::new(CHOSEN.get().copied().unwrap_or(Locale::En))
}

/// The words on stdout, for a command that has `--json`.
pub fn result_words(json: bool) -> &'static Words {
    if json { data_words() } else { words() }
}

/// An error of the judge's, as one that ends a command.
pub fn in_words(error: JudgeError) -> anyhow::Error {
    words().error(&error).into()
}

//! Python 2 and Python 3 share a suffix, so a source is run as Python 3 first.

use crate::error::JudgeError;
use crate::runner::Builder;
use crate::settings::Settings;
use crate::source::{PYTHON_2, Source};

/// A line that only Python 2 can run, if the user has chosen no language. Without such a line, a slip in
/// Python 3, such as `/` for `//`, could pass as Python 2.
pub fn line(source: &Source, settings: &Settings) -> Option<usize> {
    if settings.language.is_some() { None } else { source.python_2_line() }
}

/// The same source as Python 2, if it has such a line. It is an error if there is no Python 2 to try it with.
pub async fn source(
    source: &Source,
    settings: &Settings,
    builder: &Builder,
) -> Result<Option<Source>, JudgeError> {
    let (Some(line), Some(language)) = (line(source, settings), builder.languages.named(PYTHON_2))
    else {
        return Ok(None);
    };
    match builder.check_toolchain(language).await {
        Err(JudgeError::MissingTool { .. } | JudgeError::BrokenTool { .. }) => {
            Err(JudgeError::NeedsPython2 { line })
        }
        checked => checked.map(|()| Some(Source { language, ..source.clone() })),
    }
}

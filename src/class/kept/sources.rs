//! The programs of one attempt. A folder's tests can change after an export is gone, and the work must then be
//! judged again.

use serde::{Deserialize, Serialize};

use crate::class::notice::Notice;
use crate::class::work::{Program, Work};
use crate::error::JudgeError;
use crate::source::{Languages, Source, SourceFile};

#[derive(Clone, Serialize, Deserialize)]
pub struct Sources {
    /// Each by its entry file.
    programs: Vec<(String, Result<KeptSource, JudgeError>)>,
    notices: Vec<Notice>,
}

#[derive(Clone, Serialize, Deserialize)]
struct KeptSource {
    language: String,
    folder: String,
    /// Each file's path and text.
    files: Vec<(String, String)>,
}

impl Sources {
    pub fn of(work: &Work) -> Self {
        let kept = |source: Source| KeptSource {
            language: source.language.name.clone(),
            folder: source.folder,
            files: source.files.into_iter().map(|it| (it.path, it.text.to_string())).collect(),
        };
        let programs =
            work.programs.iter().map(|it| (it.file.clone(), it.source.clone().map(kept)));
        Self { programs: programs.collect(), notices: work.notices.clone() }
    }

    pub fn into_work(self, languages: Languages) -> Work {
        let source = |KeptSource { language, folder, files }| {
            let files: Vec<_> = files
                .into_iter()
                .map(|(path, text)| SourceFile { path, text: text.into() })
                .collect();
            match languages.named(&language) {
                Some(language) if !files.is_empty() => Ok(Source { language, folder, files }),
                _ => Err(JudgeError::UnknownLanguage),
            }
        };
        let program =
            |(file, kept): (_, Result<_, _>)| Program { file, source: kept.and_then(source) };
        Work { programs: self.programs.into_iter().map(program).collect(), notices: self.notices }
    }
}

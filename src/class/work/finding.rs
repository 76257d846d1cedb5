//! Finds the programs in a hand-in, or says what it has in their place.

use std::io;

use itertools::Itertools;

use super::unpacking::{Stop, Unpacked, unpack};
use crate::assess::{Submission, problem_by_clues};
use crate::class::export::HandIn;
use crate::class::notice::{NAMED, Notice};
use crate::curves::BuiltIn;
use crate::error::JudgeError;
use crate::source::{Finder, Languages, Source, SourceFile};
use crate::text::{digest, some_of};

pub struct Work {
    pub programs: Vec<Program>,
    pub notices: Vec<Notice>,
}

pub struct Program {
    /// Its entry file, as the student handed it in.
    pub file: String,
    pub source: Result<Source, JudgeError>,
}

impl Work {
    /// An error is this machine's, and says nothing about the student.
    pub fn of(hand_in: &HandIn, languages: Languages) -> io::Result<Self> {
        match unpack(hand_in, languages) {
            Ok(unpacked) => Ok(Self::found_in(unpacked, languages)),
            Err(Stop::Refused(notice)) => Ok(Self { programs: Vec::new(), notices: vec![notice] }),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn found_in(unpacked: Unpacked, languages: Languages) -> Self {
        let Unpacked { scratch, files, left_by_a_tool, mut notices } = unpacked;
        let root = scratch.path();
        let mut finder = Finder::new(languages, None);
        let mut listing = finder.list(&root);
        // A draft that has no entry point yet still gets a verdict.
        if listing.programs.is_empty() {
            let drafts = listing.unused.into_iter();
            listing.programs.extend(drafts.map(|path| (path.clone(), finder.source(&path))));
        }
        let mut programs = Vec::new();
        for (path, mut source) in listing.programs {
            if let Ok(source) = &mut source {
                let inner = path.strip_prefix(&root).unwrap_or(&path);
                let inner = inner.iter().map(|name| name.to_string_lossy()).join("/");
                source.folder =
                    inner.strip_suffix(&source.entry().path).unwrap_or_default().to_owned();
            }
            let origin = files.get(&path);
            notices.extend(origin.and_then(|it| it.notice.clone()));
            programs.push(Program {
                file: origin.map(|it| it.name.clone()).unwrap_or_default(),
                source,
            });
        }
        if !programs.is_empty() {
            return Self { programs, notices };
        }

        notices.extend(left_by_a_tool.map(|file| Notice::LeftByATool { file }));
        let mut names = files.values().map(|it| &it.name).unique();
        if !files.is_empty() {
            notices.insert(0, Notice::NoProgram { files: some_of(names.clone(), NAMED) });
        } else if notices.is_empty() {
            notices.push(Notice::Nothing);
        }
        if let Some(JudgeError::LanguageNotSetUp { language }) =
            names.find_map(|name| languages.not_set_up(name.as_ref()))
        {
            notices.push(Notice::LanguageNotSetUp { language });
        }
        Self { programs, notices }
    }

    /// It changes with anything that a mark or a cause depends on.
    pub fn digest(&self) -> String {
        let files = |source: &Source| {
            source.files.iter().map(|file| [digest(&file.path), digest(&*file.text)]).collect_vec()
        };
        let programs =
            self.programs.iter().map(|it| (&it.file, it.source.as_ref().map(files))).collect_vec();
        digest(serde_json::json!([programs, self.notices]).to_string())
    }
}

impl Program {
    pub fn submission(&self) -> Submission {
        Submission::File(self.file.clone().into(), self.source.clone())
    }

    /// The problem that its text and its name point to.
    pub fn likely_problem(&self) -> Option<&'static dyn BuiltIn> {
        problem_by_clues(self.source.as_ref().ok()?, self.file.as_ref())
    }

    /// The digest of what `reduced` leaves of its files, whatever they are called. It is empty if that is nothing.
    pub fn digest_by(&self, reduced: fn(&Source, &SourceFile) -> String) -> String {
        let files =
            self.source.iter().flat_map(|it| it.files.iter().map(move |file| reduced(it, file)));
        let text = files.sorted().join("");
        if text.is_empty() { text } else { digest(text) }
    }
}

//! What goes into a package of any format.

use crate::curves::cases::TestSet;
use crate::curves::input::{File, Input};
use crate::curves::materials::{Materials, Slip};
use crate::curves::variant::Variant;

// Baekjoon's limits for 15685. Algospot's are not known, so DRAGON gets the same.
pub const SECONDS: u32 = 1;
pub const MEMORY_MIB: u32 = 512;

/// A problem in words.
pub struct Statement {
    /// The code of its language.
    pub locale: &'static str,
    pub title: String,
    /// Paragraphs, with `## headings`, `` `code` `` and TeX between dollar signs.
    pub text: String,
    /// The examples in Markdown.
    pub examples: String,
    /// The text and the examples as a page.
    pub html: String,
}

pub struct Contents {
    pub materials: Materials,
    /// Each input with its path, to which `.in` and `.ans` are added.
    pub samples: Vec<(String, Input)>,
    pub tests: Vec<(String, Input)>,
}

impl Contents {
    pub fn of(variant: Variant) -> Self {
        let materials = variant.problem.materials(variant.rule);
        let tests = variant
            .tests(TestSet::Complete)
            .map(|(name, input)| (format!("data/secret/{name}"), input));
        Self {
            samples: (1..)
                .map(|number| format!("data/sample/{number}"))
                .zip(variant.examples())
                .collect(),
            tests: tests.collect(),
            materials,
        }
    }

    /// The data, the validator and the submissions. Kattis says where they go, and DMOJ does not mind.
    pub fn common_files(&self) -> Vec<File> {
        let Materials { validator, solution, slips, .. } = &self.materials;
        let mut files = vec![
            file("input_validators/validate/validate.cpp", validator),
            file("input_validators/validate/strict.h", include_str!("strict.h")),
            file("submissions/accepted/solution.cpp", solution),
        ];
        files.extend(slips.iter().map(|Slip { name, right, wrong }| {
            let text = solution.replacen(right, wrong, 1);
            let heading = format!("// Wrong on purpose: it has `{wrong}` for `{right}`.");
            (format!("submissions/wrong_answer/{name}.cpp"), format!("{heading}\n{text}"))
        }));
        let inputs = self.samples.iter().chain(&self.tests);
        files.extend(inputs.flat_map(|(path, input)| input.files(path)));
        files
    }
}

pub fn file(path: &str, text: &str) -> File {
    (path.to_owned(), text.to_owned())
}

//! `dragon draw`.

use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::files;
use super::flags::FormFlags;
use super::locale::words;
use super::output::{Exit, print, warn};
use crate::curves::{DrawError, Medium};
use crate::report::say;
use crate::text::decode_stream;

const EXAMPLES: &str = "\
Examples:
  dragon draw input.txt
  dragon draw input.txt --out picture.svg
  dragon generate --problem squares | dragon draw --rule sides --out picture.svg";

/// A file with one of these suffixes would not open if it held SVG text.
const OTHER_FORMATS: &str = "apng avif bmp emf eps gif heic heif ico jfif jpeg jpg jxl pbm pdf pgm \
                             png pnm ppm ps psd svgz tga tif tiff webp wmf";

/// Draw a squares job: its curves, the points that they mark and the squares that count
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Draw {
    /// An input of the squares problem, of up to 262,144 segments; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    form: FormFlags,
    /// Which job to draw, if the file has several [default: 1]
    #[arg(long, value_name = "N")]
    job: Option<NonZero<u64>>,
    /// Write SVG here, and draw nothing in the terminal; - is standard output
    #[arg(long, value_name = "FILE.svg")]
    out: Option<PathBuf>,
}

impl Draw {
    pub fn run(self) -> Result<Exit> {
        self.out.as_deref().map_or(Ok(()), check_suffix)?;
        let medium = if self.out.is_some() { Medium::Svg } else { Medium::Terminal };
        let name = files::name(&self.file);
        let source = decode_stream(files::open(&self.file)?);
        let job = self.job.map_or(1, NonZero::get);
        let captions = |caption| words().of(&caption);
        let (picture, jobs) = match self.form.options(None).draw(source, job, medium, &captions) {
            Ok(drawn) => drawn,
            Err(error) => {
                let (fault, exit) = match error {
                    DrawError::Invalid(fault) => (fault, Exit::Finding),
                    DrawError::Unreadable(fault) | DrawError::TooLarge(fault) => {
                        (fault, Exit::Error)
                    }
                };
                warn(&words().fault_in(&name, &fault));
                return Ok(exit);
            }
        };
        if jobs > 1 && self.job.is_none() {
            warn(&say!(words(), "draw-first-only", file = name, jobs = jobs));
        }
        match self.out.filter(|out| !files::is_stdin(out)) {
            None => print(picture.text, Exit::Fine)?,
            Some(out) => {
                files::write(&out, picture.text)?;
                let file = files::name(&out);
                warn(&say!(words(), "draw-done", summary = picture.summary, file = file));
            }
        }
        Ok(Exit::Fine)
    }
}

fn check_suffix(out: &Path) -> Result<()> {
    if OTHER_FORMATS.split(' ').any(|suffix| files::has_extension(out, suffix)) {
        let better = files::name(&out.with_extension("svg"));
        bail!(say!(words(), "draw-not-svg", file = files::name(out), better = better));
    }
    Ok(())
}

//! A progress bar on stderr, for runs that turn out to be long.

use std::io::{IsTerminal, stderr, stdout};
use std::ops::Deref;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::output::{Exit, print};

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// It is drawn only on a terminal, and cleared when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    /// `counts` is an indicatif template for what follows the bar.
    pub fn new(total: Option<u64>, counts: &str) -> Self {
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        if stderr().is_terminal() {
            let shape = if total.is_some() { "{wide_bar}" } else { "{spinner}" };
            let style =
                ProgressStyle::with_template(&format!("{shape} {counts} {{elapsed}} {{msg}}"));
            bar.set_style(style.expect("the template is valid"));
            let later = bar.clone();
            std::thread::spawn(move || {
                std::thread::sleep(DELAY);
                if !later.is_finished() {
                    later.set_draw_target(ProgressDrawTarget::stderr());
                    later.enable_steady_tick(TICK);
                }
            });
        }
        Self(bar)
    }

    pub fn hidden() -> Self {
        Self(ProgressBar::hidden())
    }

    /// Writes whole lines to stdout, above the bar if they share a terminal.
    pub fn print(&self, lines: &[u8], so_far: Exit) -> anyhow::Result<()> {
        let write = || print(lines, so_far);
        if !self.is_hidden() && stdout().is_terminal() { self.suspend(write) } else { write() }
    }
}

impl Deref for Progress {
    type Target = ProgressBar;

    fn deref(&self) -> &ProgressBar {
        &self.0
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

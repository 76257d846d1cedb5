//! `dragon web`.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use maud::{DOCTYPE, html};
use tracing::level_filters::LevelFilter;

use super::flags::{FixFlag, LanguagesFlag};
use super::locale::words;
use super::output::{Exit, warn};
use super::serve::{LogFormat, serve};
use crate::report::say;
use crate::runner::confinement_gap;
use crate::server::Config;

/// A browser keeps drafts apart by port, so the same one is taken whenever it is free.
const USUAL_PORT: u16 = 15685;
/// A browser that has to start first has this long to read the file that leads it to the page.
const HANDOVER_TIME: Duration = Duration::from_secs(60);

/// Open a page on which to read the problems, write a solution, run it and submit it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dragon web\n  dragon web --problems course/")]
pub struct Web {
    /// The port on this computer; 0 picks a free one [default: 15685 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Also offer each problem under this folder
    #[arg(long, env = "DRAGON_PROBLEMS", value_name = "DIR")]
    problems: Option<PathBuf>,
    /// Only print the page's address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    fix: FixFlag,
    #[command(flatten)]
    languages: LanguagesFlag,
}

impl Web {
    pub fn run(self) -> Result<Exit> {
        let usual_port =
            || TcpListener::bind((Ipv4Addr::LOCALHOST, USUAL_PORT)).map_or(0, |_| USUAL_PORT);
        let token = BASE64_URL_SAFE_NO_PAD.encode(
            aws_lc_rs::rand::generate::<[u8; 16]>(&aws_lc_rs::rand::SystemRandom::new())?.expose(),
        );
        let config = Config {
            listen: format!("{}:{}", Ipv4Addr::LOCALHOST, self.port.unwrap_or_else(usual_port)),
            own_token: Some(token.clone()),
            web: true,
            run_programs: true,
            problems: self.problems,
            no_fix: self.fix.no_fix,
            languages: self.languages.file,
            drain_timeout: Duration::from_millis(500),
            ..Config::default()
        };
        serve(config, LevelFilter::ERROR, LogFormat::Text, |address| {
            // A browser sends nobody what follows the `#`.
            let url = format!("http://{address}/#token={token}");
            let _ = writeln!(io::stdout(), "open {url}");
            warn(&say!(words(), "web-started"));
            if self.port.is_none() && address.port() != USUAL_PORT {
                warn(&say!(words(), "web-other-port", port = USUAL_PORT.to_string()));
            }
            confinement_gap().inspect(|gap| warn(&words().of(gap)));
            if !self.no_open && open_privately(&url).is_err() {
                warn(&say!(words(), "web-no-browser"));
            }
        })
    }
}

/// Other users can read a command line, so the browser is given a file that only this user can read, and
/// that leads on to `url`. It is in the home folder, since Ubuntu's browsers see no temporary or hidden one.
fn open_privately(url: &str) -> io::Result<()> {
    let home = dirs::home_dir().ok_or(io::ErrorKind::NotFound)?;
    let mut file =
        tempfile::Builder::new().prefix("dragon-web-").suffix(".html").tempfile_in(home)?;
    let page = html! {
        (DOCTYPE)
        meta http-equiv="refresh" content={ "0; url=" (url) };
        a href=(url) { (url) }
    };
    file.write_all(page.0.as_bytes())?;
    let path = file.into_temp_path();
    open::that_detached(&path)?;
    // The file is deleted when this task ends, which it also does with the server.
    tokio::spawn(async move {
        tokio::time::sleep(HANDOVER_TIME).await;
        drop(path);
    });
    Ok(())
}

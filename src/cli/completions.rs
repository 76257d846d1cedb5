//! The `completions` command of both programs.

use super::output::{Exit, print};

pub fn completions(
    shell: clap_complete::Shell,
    mut command: clap::Command,
) -> anyhow::Result<Exit> {
    let name = command.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    print(&script, Exit::Fine)?;
    Ok(Exit::Fine)
}

//! How both programs read their `DRAGON_*` variables.

use clap::{Command, Parser};

/// Parses the command line. A variable that is empty counts as unset, because that is how a
/// template or a unit file usually leaves one out.
pub fn parse<T: Parser>() -> Result<T, clap::Error> {
    let mut command = without_empty_variables(T::command());
    let matches = command.try_get_matches_from_mut(wild::args_os())?;
    T::from_arg_matches(&matches).map_err(|error| error.format(&mut command))
}

fn without_empty_variables(command: Command) -> Command {
    command.mut_subcommands(without_empty_variables).mut_args(|flag| {
        match flag.get_env().and_then(std::env::var_os) {
            Some(value) if value.is_empty() => flag.env(None),
            _ => flag,
        }
    })
}

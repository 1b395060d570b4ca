//! Which flags each command's help lists, and the flag that was meant when a user types another command's.

use std::ffi::OsString;

use clap::Command;
use clap::error::{ContextKind, ContextValue, ErrorKind};

/// What `-h` lists of a command that has too many flags for one screen. `--help` has the others.
const USUAL: [(&str, &str); 9] = [
    ("render", "output engine progress solution unsolved scale size grid reveal theme"),
    ("show", "rle id progress solution theme"),
    ("overlay", "cols rows size cell thin thick every color density output engine"),
    ("board", "output progress solution cell size title reveal theme"),
    ("replay", "output step delay hold scale cell size theme"),
    ("sheet", "output paper margin gutter per-page answers title language theme"),
    ("pack", "engine output pictures atlas gallery size dry-run check watch theme"),
    ("import", "output gallery size inks style max-difficulty sheet tiles"),
    ("fix", "output in-place marks max-changes keep-hard force id"),
];

/// Flags that a command takes only because it shares their group with others. No help lists them.
const IDLE: [(&str, &str); 5] = [
    ("render", "title-font conflict-color highlight-color"),
    (
        "show",
        "thin-color thick-color clue-color done-color conflict-color highlight-color shade card card-border shadow font \
         title-font font-weight radius gap bevel thin-width thick-width cross-weight card-radius shadow-size pixel-art \
         symbols tiles tint",
    ),
    ("sheet", "crosses entered done-color conflict-color highlight-color"),
    ("inspect", "budget"),
    ("lock", "id"),
];

/// The names that one idea has in different commands.
const TWINS: [&str; 9] = [
    "scale cell",
    "padding margin",
    "size paper",
    "gap spacing",
    "line color",
    "thin-width thin",
    "thick-width thick",
    "dry-run check",
    "solution answers",
];

pub fn shortened(root: Command) -> Command {
    root.mut_subcommands(|command| {
        let [usual, idle] = [&USUAL[..], &IDLE].map(|table| table.iter().find(|row| row.0 == command.get_name()));
        command.mut_args(|argument| {
            let Some(flag) = argument.get_long() else { return argument };
            let [is_usual, is_idle] = [usual, idle].map(|row| row.map(|(_, flags)| has(flags, flag)));
            argument.hide_short_help(is_usual == Some(false)).hide(is_idle == Some(true))
        })
    })
}

/// Points from an unknown flag to its twin, if the command has that.
pub fn with_twin(mut error: clap::Error, root: &Command, arguments: &[OsString]) -> clap::Error {
    let find_twin = || {
        let typed =
            error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument)?.to_string();
        let twins = TWINS.iter().find(|twins| has(twins, typed.trim_start_matches('-')))?;
        let command = arguments.iter().skip(1).find_map(|word| root.find_subcommand(word))?;
        command.get_arguments().filter_map(|argument| argument.get_long()).find(|flag| has(twins, flag))
    };
    if let Some(twin) = find_twin() {
        error.insert(ContextKind::SuggestedArg, ContextValue::String(format!("--{twin}")));
        // These name another flag, or say how to pass the word as a file's name.
        error.remove(ContextKind::Suggested);
        error.remove(ContextKind::Usage);
    }
    error
}

fn has(flags: &str, flag: &str) -> bool {
    flags.split(' ').any(|own| own == flag)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_name_real_flags() {
        let root = crate::cli::command();
        let takes = |command: &Command, flag| command.get_arguments().any(|it| it.get_long() == Some(flag));
        for (name, flags) in USUAL.into_iter().chain(IDLE) {
            let command = root.find_subcommand(name).unwrap();
            assert_eq!(flags.split(' ').find(|flag| !takes(command, flag)), None, "{name}");
        }
        for flag in TWINS.iter().flat_map(|twins| twins.split(' ')) {
            assert!(root.get_subcommands().any(|command| takes(command, flag)), "{flag}");
        }
    }
}

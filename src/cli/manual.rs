//! `thumbgen completions` and `thumbgen man`, both made from the argument definitions.

use std::path::PathBuf;

use super::report::Reporter;
use crate::base::Result;
use crate::project::files::disk;

/// Print a shell's tab completions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen completions powershell >> $PROFILE
  thumbgen completions bash > ~/.local/share/bash-completion/completions/thumbgen")]
pub struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the man page, or write one for each command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen man | man -l -
  thumbgen man -o ~/.local/share/man/man1")]
pub struct ManArgs {
    /// The folder for thumbgen.1, thumbgen-render.1 and the others
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: Option<PathBuf>,
}

pub fn completions(args: &CompletionsArgs, mut root: clap::Command, reporter: &Reporter) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut root, "thumbgen", &mut script);
    reporter.print(script)
}

pub fn man(args: &ManArgs, root: clap::Command, reporter: &Reporter) -> Result<()> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let mut commands = vec![root];
    while let Some(command) = commands.pop() {
        commands.extend(command.get_subcommands().cloned());
        let (page, mut roff) = (clap_mangen::Man::new(command), Vec::new());
        page.render(&mut roff).expect("memory can be written to");
        let Some(folder) = &args.output else {
            return reporter.print(roff);
        };
        let path = folder.join(page.get_filename());
        reporter.note_file(&path, disk::write(&path, &roff)?);
    }
    Ok(())
}

//! `thumbgen pack` and `thumbgen lock`

use super::args::{ReadArgs, ThemeArgs};
use super::report::Reporter;
use crate::base::{Result, one_line, plural};
use crate::command::{self, Locked, Packed, PackedFolder};
use crate::{Action, Change, Diagnostic, Observer, PackOptions, Theme};

#[derive(clap::Args)]
pub struct PackArgs {
    #[command(flatten)]
    options: PackOptions,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    theme: ThemeArgs,
    /// As --dry-run, but exit with 1 if the folder or the lock is out of date
    #[arg(long, help_heading = "Run")]
    check: bool,
    /// Pack again whenever an input changes
    #[arg(long, conflicts_with_all = ["dry_run", "check"], help_heading = "Run")]
    watch: bool,
}

pub fn run(args: &PackArgs, reporter: &Reporter) -> Result<()> {
    if !args.watch {
        return args.report(&command::pack(&args.options()?, reporter)?, reporter);
    }
    let report_and_continue = |outcome| match outcome {
        Ok(packed) => args.report(&packed, reporter),
        Err(error) => {
            reporter.report(error);
            reporter.finish()
        }
    };
    let Err(error) = command::watch(|| args.options(), reporter, report_and_continue);
    Err(error)
}

impl PackArgs {
    fn options(&self) -> Result<PackOptions> {
        Ok(PackOptions {
            theme: self.theme.theme.as_ref().map(Theme::load).transpose()?,
            overrides: self.theme.overrides.clone(),
            crosses: self.theme.crosses,
            dry_run: self.is_dry(),
            ..self.read.for_pack(self.options.clone())
        })
    }

    fn is_dry(&self) -> bool {
        self.options.dry_run || self.check
    }

    fn report(&self, packed: &Packed, reporter: &Reporter) -> Result<()> {
        reporter.finish()?;
        if let Some(gallery) = packed.galleries.first() {
            reporter.note(format!("no pack was changed; {} shows the levels and their faults", gallery.display()));
        } else if packed.folders.is_empty() {
            reporter.note("nothing was changed");
        }
        packed.notes.iter().for_each(|note| reporter.note(note));
        for folder in &packed.folders {
            if self.is_dry() && !reporter.is_quiet() {
                for change in &folder.changes {
                    reporter.print(describe(change))?;
                }
            }
            if self.check && !folder.changes.is_empty() {
                let message = format!("the pack is out of date in {}", plural(folder.changes.len(), "file"));
                reporter.report(Diagnostic::error(message).in_file(&folder.path).with_hint("run `thumbgen pack`"));
            } else {
                reporter.note(summary(folder, self.is_dry()));
            }
        }
        Ok(())
    }
}

pub fn lock(options: &PackOptions, reporter: &Reporter) -> Result<()> {
    let locks = command::lock(options, reporter)?;
    reporter.finish()?;
    if locks.is_empty() {
        reporter.note("nothing was changed");
    }
    for Locked { path, levels, changes, is_changed } in locks {
        for (action, id) in changes.into_iter().filter(|_| !reporter.is_quiet()) {
            let verb = match action {
                Action::Create => "add",
                Action::Update => "change",
                Action::Remove => "remove",
            };
            reporter.print(format!("{verb} {}\n", one_line(&id)))?;
        }
        reporter.finish()?;
        let levels = plural(levels, "level");
        if !is_changed {
            reporter.note(format!("{} is up to date with {levels}", path.display()));
        } else if options.dry_run {
            reporter
                .report(Diagnostic::error("the lock is out of date").in_file(&path).with_hint("run `thumbgen lock`"));
        } else {
            reporter.note(format!("locked {levels} in {}", path.display()));
        }
    }
    Ok(())
}

fn describe(change: &Change) -> String {
    let verb = match change.action {
        Action::Create => "create",
        Action::Update => "update",
        Action::Remove => "remove",
    };
    format!("{verb} {}\n", one_line(&change.path.to_string_lossy()))
}

fn summary(folder: &PackedFolder, dry_run: bool) -> String {
    let (path, puzzles) = (folder.path.display(), plural(folder.puzzles, "puzzle"));
    let removed = folder.changes.iter().filter(|change| change.action == Action::Remove).count();
    let written = plural(folder.changes.len() - removed, "file");
    match (folder.changes.is_empty(), dry_run, removed) {
        (true, ..) => format!("{path} is up to date with {puzzles}"),
        (false, true, _) => format!("packing {puzzles} to {path} would write {written} and remove {removed}"),
        (false, false, 0) => format!("packed {puzzles} to {path}: wrote {written}"),
        (false, false, _) => format!("packed {puzzles} to {path}: wrote {written} and removed {removed}"),
    }
}

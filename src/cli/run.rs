//! Calls the library for each command, and says what came of it.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use super::commands::{Command, GenerateKind, SchemaFile};
use super::report::Reporter;
use super::{check, import, pack};
use crate::base::{Result, plural};
use crate::command::{self, Boards, Check, Convert, Cover, Fix, FixReport, Generate, Import, Init};
use crate::command::{InitChange, Inspect, Overlay, Render, Replay, Sheet, Show};
use crate::project::files::guard::Guard;
use crate::{PackOptions, Theme};

/// `root` describes the whole command line.
pub fn run(command: Command, root: fn() -> clap::Command, reporter: &Reporter) -> Result<()> {
    match command {
        Command::Render { output, input, moment, unsolved, locked, preview, theme } => {
            let ((theme, crosses), inputs, moment) = (theme.load()?, input.into(), moment.into());
            let cover = if locked { Some(Cover::Locked) } else { unsolved.then_some(Cover::Unsolved) };
            let options = Render { inputs, moment, theme, crosses, preview, cover, output };
            reporter.note_pictures(&command::render(&options, reporter)?)
        }
        Command::Show { input, moment, theme } => {
            let ((theme, crosses), inputs, moment) = (theme.load()?, input.into(), moment.into());
            let (in_color, is_terminal) = (reporter.prints_in_color(), std::io::stdout().is_terminal());
            command::show(&Show { inputs, moment, theme, crosses, in_color, is_terminal }, reporter)
        }
        Command::Overlay { options, theme } => {
            let theme = theme.map(Theme::load).transpose()?.unwrap_or_default();
            reporter.note_pictures(&command::overlay(&Overlay { theme, ..options }, reporter)?)
        }
        Command::Board { output, to, layout, input, moment, board, language, hint, theme } => {
            let ((theme, crosses), inputs, moment) = (theme.load()?, input.into(), moment.into());
            let options = Boards { inputs, moment, theme, crosses, board, language, hint, output, to, layout };
            reporter.note_pictures(&command::board(&options, reporter)?)
        }
        Command::Replay { puzzle, options, read, theme } => {
            let ((theme, crosses), inputs) = (theme.load()?, read.into_inputs(vec![puzzle]));
            reporter.note_pictures(&command::replay(&Replay { inputs, theme, crosses, ..options }, reporter)?)
        }
        Command::Sheet { options, input, theme } => {
            let options = Sheet { inputs: input.into(), theme: theme.load()?.0, ..options };
            reporter.note_pictures(&command::sheet(&options, reporter)?)
        }
        Command::Pack(args) => pack::run(&args, reporter),
        Command::Lock { inputs, pack: output, check, read } => {
            if let Some(missing) = output.as_ref().filter(|folder| !folder.is_dir()) {
                return Err(crate::Diagnostic::error("there is no such pack").in_file(missing));
            }
            let options = PackOptions { inputs, output, dry_run: check, ..PackOptions::default() };
            pack::lock(&read.for_pack(options), reporter)
        }
        Command::Check { options, json, input } => {
            check::run(&Check { inputs: input.into(), ..options }, json, reporter)
        }
        Command::Import { options, gallery, config } => {
            let gallery = gallery.map(Option::unwrap_or_default);
            import::run(&Import { gallery, config: config.path(), ..options }, reporter)
        }
        Command::Fix { options, input } => fix(&Fix { inputs: input.into(), ..options }, reporter),
        Command::Generate(GenerateKind::Sudoku(options)) => generate(options, reporter),
        Command::Init(options) => init(&options, reporter),
        Command::Schema { file: SchemaFile::Config } => reporter.print(command::schema()),
        Command::Schema { file: SchemaFile::Catalog } => reporter.print(command::catalog_schema()),
        Command::Schema { file: SchemaFile::Level } => reporter.print(command::level_schema()),
        Command::Convert { options, input } => convert(&Convert { inputs: input.into(), ..options }, reporter),
        Command::Inspect(input) => command::inspect(&Inspect { inputs: input.into() }, reporter),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut root(), "thumbgen", &mut script);
            reporter.print(script)
        }
        Command::Man { output } => man(output, root(), reporter),
    }
}

fn fix(options: &Fix, reporter: &Reporter) -> Result<()> {
    let FixReport { repairs, good, written } = command::fix(options, reporter)?;
    reporter.finish()?;
    for repair in &repairs {
        reporter.note(format!("{}: {repair}", repair.id));
    }
    if repairs.len() + good > 0 {
        let place = written.map(|written| format!(" into {}", written.path.display())).unwrap_or_default();
        reporter.note(format!("repaired {}{place}; {good} needed nothing", plural(repairs.len(), "puzzle")));
    }
    Ok(())
}

fn generate(mut generate: Generate, reporter: &Reporter) -> Result<()> {
    if generate.difficulties.is_empty() {
        generate.difficulties = generate.rating.map_or(Generate::default().difficulties, |band| band.difficulties());
        generate.skip_unreachable = true;
    }
    let report = command::generate(&generate, reporter)?;
    reporter.finish()?;
    if report.is_unchanged {
        reporter.note_file(&generate.output, false);
    } else if generate.output != Path::new("-") {
        let verb = if report.is_appended { "added" } else { "wrote" };
        reporter.note(format!("{verb} {} to {}", plural(report.puzzles, "puzzle"), generate.output.display()));
    }
    Ok(())
}

fn init(options: &Init, reporter: &Reporter) -> Result<()> {
    let report = command::init(options, reporter, |change, path| {
        reporter.note(match change {
            InitChange::Created => format!("wrote {}", path.display()),
            InitChange::AddedTo => format!("added the hook to {}", path.display()),
            InitChange::Kept => format!("kept {}, which is there already", path.display()),
        });
    })?;
    report.findings.into_iter().for_each(|finding| reporter.note(finding));
    reporter.note(format!("set up for {}; left to do:", report.engine.name()));
    for (number, task) in (1..).zip(report.left_to_do) {
        reporter.note(format!("  {number}. {task}"));
    }
    Ok(())
}

fn convert(options: &Convert, reporter: &Reporter) -> Result<()> {
    let all = command::convert(options, reporter)?;
    reporter.finish()?;
    for written in all {
        if written.is_folder {
            let puzzles = plural(written.changed + written.unchanged, "puzzle");
            reporter.note(format!("converted {puzzles} into {}", written.path.display()));
        } else {
            reporter.note_file(&written.path, written.changed > 0);
        }
    }
    Ok(())
}

fn man(output: Option<PathBuf>, root: clap::Command, reporter: &Reporter) -> Result<()> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let (mut commands, guard) = (vec![root], Guard::new(None::<PathBuf>, reporter));
    while let Some(command) = commands.pop() {
        commands.extend(command.get_subcommands().cloned());
        let (page, mut roff) = (clap_mangen::Man::new(command), Vec::new());
        page.render(&mut roff).expect("memory can be written to");
        let Some(folder) = &output else {
            return reporter.print(roff);
        };
        let path = folder.join(page.get_filename());
        reporter.note_file(&path, guard.write(&path, &roff)?);
    }
    Ok(())
}

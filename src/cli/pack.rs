//! `thumbgen pack` and `thumbgen schema`

use std::path::PathBuf;

use clap::ValueHint;

use super::args::{ReadArgs, ThemeArgs};
use super::report::Reporter;
use crate::base::{Result, one_line, plural};
use crate::command::{self, Packed, PackedFolder};
use crate::{
    Action, Change, Diagnostic, Difficulty, Engine, Observer, PackOptions, PictureKind, PngMode, PreviewOptions, Theme,
};

/// Write an asset folder that a game engine imports correctly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen pack puzzles --engine godot -o game/assets/puzzles
  thumbgen pack puzzles --engine unity --atlas -o Assets/Puzzles --gallery levels.html
  thumbgen pack --watch
  thumbgen pack --check

Settings come from thumbgen.toml if the working folder has one. Flags override it.")]
pub struct PackArgs {
    /// Puzzle files and folders [default: `inputs` in thumbgen.toml]
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    inputs: Vec<PathBuf>,
    /// The engine to pack for; picks among the targets of thumbgen.toml [default: generic]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    engine: Option<Engine>,
    /// The folder to write [default: thumbs]
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Output")]
    output: Option<PathBuf>,
    /// The kinds of picture [default: cells,preview,reveal,unsolved,overlay,card,locked]
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', help_heading = "Output")]
    pictures: Option<Vec<PictureKind>>,
    /// A save file, whose boards become `progress` pictures
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    progress: Option<PathBuf>,
    /// Put thumbnails on atlas pages, as packs for the web do anyway
    #[arg(long, help_heading = "Output")]
    atlas: bool,
    /// The longest side of an atlas page [default: 2048]
    #[arg(long, value_name = "N", help_heading = "Output")]
    page_size: Option<u32>,
    /// The forms of PNG that may be written [default: 8bit for Unity and Unreal, else color]
    #[arg(long, value_name = "MODE", help_heading = "Output")]
    png: Option<PngMode>,
    /// The seed of new GUIDs and UIDs, and the name of generated code [default: the folder's name]
    #[arg(long, value_name = "NAME", help_heading = "Output")]
    namespace: Option<String>,
    /// Also write an HTML page on which to review the levels
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    gallery: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    preview: PreviewOptions,
    #[command(flatten)]
    theme: ThemeArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Run")]
struct RunArgs {
    /// Refuse a puzzle that is not known to have just one solution
    #[arg(long)]
    strict: bool,
    /// Refuse a level that is harder than easy, medium or hard, unless the catalogue exempts it
    #[arg(long, value_name = "GRADE", value_parser = super::generate::difficulty)]
    max_difficulty: Option<Difficulty>,
    /// Pack the good puzzles even if some are bad
    #[arg(long)]
    keep_going: bool,
    /// Arrange the atlas afresh, forgetting where sprites were
    #[arg(long)]
    repack: bool,
    /// List the changes, and make none
    #[arg(long)]
    dry_run: bool,
    /// As --dry-run, but exit with 1 if the folder is out of date
    #[arg(long)]
    check: bool,
    /// Pack again whenever an input changes
    #[arg(long, conflicts_with_all = ["dry_run", "check"])]
    watch: bool,
    /// Write the list of inputs for Make or Ninja
    #[arg(long, value_name = "FILE", conflicts_with_all = ["dry_run", "check"])]
    depfile: Option<PathBuf>,
    /// The depfile's target, touched after each good run [default: the depfile's name with .stamp]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["dry_run", "check"])]
    stamp: Option<PathBuf>,
}

/// Print the JSON Schema of thumbgen.toml, or of a catalogue
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  thumbgen schema > thumbgen.schema.json
  thumbgen schema catalog > levels.schema.json

An editor finds it through a first line `#:schema ./thumbgen.schema.json` in thumbgen.toml.")]
pub struct SchemaArgs {
    /// The kind of file
    #[arg(default_value = "config")]
    file: SchemaFile,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SchemaFile {
    Config,
    Catalog,
}

pub fn schema(args: &SchemaArgs, reporter: &Reporter) -> Result<()> {
    reporter.print(match args.file {
        SchemaFile::Config => command::schema(),
        SchemaFile::Catalog => command::catalog_schema(),
    })
}

pub fn run(args: &PackArgs, reporter: &Reporter) -> Result<()> {
    if !args.run.watch {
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
        let run = &self.run;
        Ok(PackOptions {
            config: self.read.config(),
            inputs: self.inputs.clone(),
            ids: self.read.ids.clone(),
            read: self.read.options.clone(),
            budget: self.read.budget,
            engine: self.engine,
            output: self.output.clone(),
            pictures: self.pictures.clone(),
            saves: self.progress.clone(),
            atlas: self.atlas.then_some(true),
            page_size: self.page_size,
            png: self.png,
            namespace: self.namespace.clone(),
            gallery: self.gallery.clone(),
            strict: run.strict.then_some(true),
            max_difficulty: run.max_difficulty,
            lock: self.read.lock(),
            theme: self.theme.theme.as_ref().map(Theme::load).transpose()?,
            overrides: self.theme.overrides.clone(),
            crosses: self.theme.crosses,
            preview: self.preview.clone(),
            dry_run: run.is_dry(),
            keep_going: run.keep_going,
            repack: run.repack,
            depfile: run.depfile.clone(),
            stamp: run.stamp.clone(),
        })
    }

    fn report(&self, packed: &Packed, reporter: &Reporter) -> Result<()> {
        reporter.finish()?;
        if let Some(gallery) = packed.galleries.first() {
            reporter.note(format!("no pack was changed; {} shows the levels and their faults", gallery.display()));
        } else if packed.folders.is_empty() {
            reporter.note("nothing was changed");
        }
        for folder in &packed.folders {
            if self.run.is_dry() {
                for change in &folder.changes {
                    reporter.print(describe(change))?;
                }
            }
            if self.run.check && !folder.changes.is_empty() {
                let message = format!("the pack is out of date in {}", plural(folder.changes.len(), "file"));
                reporter.report(Diagnostic::error(message).in_file(&folder.path).with_hint("run `thumbgen pack`"));
            } else {
                reporter.note(summary(folder, self.run.is_dry()));
            }
        }
        Ok(())
    }
}

impl RunArgs {
    fn is_dry(&self) -> bool {
        self.dry_run || self.check
    }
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

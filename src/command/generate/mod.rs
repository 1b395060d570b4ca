//! `thumbgen generate`

mod database;

use std::path::{Path, PathBuf};

use crate::base::{Diagnostic, Event, Observer, Result, Size};
use crate::format::OutputFormat;
use crate::project::files::disk;
use crate::project::files::lock::Lock;
use crate::project::files::output::check_file_name;
use crate::project::files::paths::{extension, is_stream, real_path};
use crate::puzzle::generate::{self, Grading, RatingBand, Recipe, Symmetry};
use crate::puzzle::{BoxSize, Difficulty, Variant};
use database::Database;

/// The options of [`generate()`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Generate {
    /// The file to write, or - for standard output
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath))]
    pub output: PathBuf,
    /// How many puzzles to make of each difficulty
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Generate::default().per_difficulty))]
    #[cfg_attr(feature = "cli", arg(value_parser = clap::value_parser!(u32).range(1..=250_000)))]
    pub per_difficulty: u32,
    /// The difficulties to make, of easy, medium, hard and expert [default: the first three, or all that fit --rating]
    #[cfg_attr(feature = "cli", arg(long = "difficulty", value_name = "LIST", value_delimiter = ','))]
    #[cfg_attr(feature = "cli", arg(ignore_case = true, hide_possible_values = true))]
    pub difficulties: Vec<Difficulty>,
    /// The columns and rows of one box: 2x2 for a 4x4, 3x2 for a 6x6, 4x2, 3x3, 4x3, or 4x4 for a 16x16
    #[cfg_attr(feature = "cli", arg(long = "box", value_name = "WxH", default_value_t = Generate::default().box_size))]
    pub box_size: Size,
    /// A change to the rules
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND", value_enum))]
    pub variant: Option<Variant>,
    /// The band of ratings to spread the puzzles over, such as 1.5..2.3
    #[cfg_attr(feature = "cli", arg(long, value_name = "A..B"))]
    #[cfg_attr(feature = "cli", arg(value_parser = crate::base::value::from_flag::<RatingBand>))]
    pub rating: Option<RatingBand>,
    /// The same seed gives the same puzzles [default: a random one, which is printed]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
    /// What a difficulty stands for
    #[cfg_attr(feature = "cli", arg(long = "grade", value_name = "BY", value_enum, default_value_t))]
    pub grading: Grading,
    /// The pattern that the givens keep to
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND", value_enum, default_value_t))]
    pub symmetry: Symmetry,
    /// json, sdm, txt or xml [default: the file's extension]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORMAT", hide_possible_values = true))]
    pub to: Option<OutputFormat>,
    /// Add to the file, and leave every puzzle that it has in its place
    #[cfg_attr(feature = "cli", arg(long, conflicts_with = "force"))]
    pub append: bool,
    /// Replace the file if there is one
    #[cfg_attr(feature = "cli", arg(long))]
    pub force: bool,
    /// Leave out, with a warning, a difficulty that the size or the band cannot reach, so long as another is left.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub skip_unreachable: bool,
}

impl Default for Generate {
    fn default() -> Self {
        Self {
            output: "-".into(),
            per_difficulty: 33,
            difficulties: vec![Difficulty::Easy, Difficulty::Medium, Difficulty::Hard],
            skip_unreachable: false,
            box_size: Size { width: 3, height: 3 },
            variant: None,
            rating: None,
            seed: None,
            grading: Grading::default(),
            symmetry: Symmetry::default(),
            to: None,
            append: false,
            force: false,
        }
    }
}

/// What [`generate()`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GenerateReport {
    /// How many puzzles it made.
    pub puzzles: usize,
    /// Whether they were added to a file that was there.
    pub is_appended: bool,
    /// Whether the file had these very puzzles already, and was left as it was.
    pub is_unchanged: bool,
}

/// Makes a graded database of sudoku that each have one solution and need no guess.
///
/// # Errors
/// If the options contradict each other, no such puzzles can be found, or the file may be neither added to nor replaced.
pub fn generate(options: &Generate, observer: &dyn Observer) -> Result<GenerateReport> {
    options.check_usage()?;
    let recipe = options.recipe()?;
    let format = options.format()?;
    check_file_name(&options.output, &[format.name()])?;
    // The levels are read through any link, so they go back through it.
    let file = if options.output.is_symlink() { real_path(&options.output) } else { options.output.clone() };
    if is_stream(&file) || file.exists() && !file.is_file() {
        return fill(options, recipe, format, &file, observer);
    }
    // The file itself is replaced, so it cannot hold the lock.
    let name = file.file_name().unwrap_or_default().display();
    let lock = Lock::exclusive(&file.with_file_name(format!(".thumbgen-{name}.lock")), &options.output, observer)
        .map_err(|error| Diagnostic::io("write the file", &options.output, &error))?;
    let report = fill(options, recipe, format, &file, observer);
    lock.remove();
    report
}

fn fill(
    options: &Generate,
    recipe: Recipe,
    format: OutputFormat,
    file: &Path,
    observer: &dyn Observer,
) -> Result<GenerateReport> {
    let in_file = |error: Diagnostic| error.in_file(&options.output);
    let old = options.existing()?;
    let database = Database::open(old.as_deref().unwrap_or_default(), format).map_err(in_file)?;

    if database.format == OutputFormat::Xml && (recipe.box_size != BoxSize::CLASSIC || recipe.variant.is_some()) {
        let error = Diagnostic::usage("OpenSudoku XML holds only classic 9x9 sudoku");
        return Err(error.with_hint("write json, sdm or txt"));
    }
    let difficulties = options.reachable_difficulties(recipe, observer)?;

    let seed = options.seed.unwrap_or_else(|| {
        let seed = fastrand::u32(..).into();
        observer.event(Event::Seeded(seed));
        seed
    });
    let mut slots = Vec::new();
    for difficulty in difficulties {
        slots.extend(database.free_slots(difficulty).take(options.per_difficulty as usize));
    }
    observer.event(Event::Expected(slots.len()));
    let recipe = Recipe { seed, ..recipe };
    let levels = generate::fill_slots(recipe, &slots, database.fingerprints(), || observer.event(Event::Advanced))?;
    let bytes = database.with(&slots, &levels).map_err(in_file)?;

    let mut report = GenerateReport { puzzles: levels.len(), is_appended: old.is_some(), is_unchanged: false };
    if is_stream(&options.output) {
        observer.output(&bytes)?;
        return Ok(report);
    }
    // Generating can take minutes, in which somebody may have saved the file.
    if options.existing()? != old {
        return Err(in_file(Diagnostic::error("the file changed meanwhile, so it is not overwritten")));
    }
    report.is_unchanged = !disk::write(file, &bytes)?;
    Ok(report)
}

impl Generate {
    fn check_usage(&self) -> Result<()> {
        let problem = if self.grading == Grading::Holes && self.difficulties.contains(&Difficulty::Expert) {
            "--grade holes has no Expert level"
        } else if self.append && is_stream(&self.output) {
            "--append takes a file, not standard output"
        } else if self.append && self.force {
            "--append adds to the file, but --force replaces it"
        } else if self.per_difficulty == 0 || self.difficulties.is_empty() {
            "no puzzles are asked for"
        } else {
            return Ok(());
        };
        Err(Diagnostic::usage(problem))
    }

    /// Its seed is left to fill in.
    fn recipe(&self) -> Result<Recipe> {
        let box_size = BoxSize::new(self.box_size).map_err(Diagnostic::into_usage)?;
        let Self { grading, symmetry, variant, rating: band, .. } = *self;
        let recipe = Recipe { seed: 0, grading, symmetry, box_size, variant, band };
        if grading == Grading::Holes && !recipe.is_classic() {
            let message = "--grade holes is for the classic 9x9, without --box, --variant or --rating";
            return Err(Diagnostic::usage(message));
        }
        Ok(recipe)
    }

    /// The difficulties to make, easiest first.
    fn reachable_difficulties(&self, recipe: Recipe, observer: &dyn Observer) -> Result<Vec<Difficulty>> {
        let (mut reachable, mut refusals) = (Vec::new(), Vec::new());
        for difficulty in Difficulty::ALL.into_iter().filter(|difficulty| self.difficulties.contains(difficulty)) {
            match recipe.check_reach(difficulty) {
                Ok(()) => reachable.push(difficulty),
                Err(refusal) if self.skip_unreachable => refusals.push(refusal),
                Err(refusal) => return Err(refusal),
            }
        }
        for refusal in &refusals {
            observer.report(Diagnostic::warning(refusal.message()));
        }
        if reachable.is_empty() {
            return Err(Diagnostic::usage("no difficulty is left to make").with_hint("widen the band"));
        }
        Ok(reachable)
    }

    /// The format of a new file.
    fn format(&self) -> Result<OutputFormat> {
        let extension = extension(&self.output);
        let by_name = match &*extension {
            "" | "bytes" => Some(OutputFormat::Json),
            "sdk" => Some(OutputFormat::Txt),
            _ => OutputFormat::ALL.into_iter().find(|format| format.name() == extension),
        };
        let formats = "the formats for sudoku are json, sdm, txt and xml";
        match self.to.or(by_name) {
            Some(OutputFormat::Rle | OutputFormat::Non) => Err(Diagnostic::usage(formats)),
            Some(format) => Ok(format),
            None if self.append && self.output.is_file() => Ok(OutputFormat::Json),
            None => Err(Diagnostic::usage(format!("`.{extension}` names no format, so --to must: {formats}"))),
        }
    }

    /// The bytes to add to. It refuses a file that may be neither added to nor replaced.
    fn existing(&self) -> Result<Option<Vec<u8>>> {
        if is_stream(&self.output) || self.force || !self.output.is_file() {
            Ok(None)
        } else if self.append {
            disk::read_if_present(&self.output)
        } else {
            let error = Diagnostic::error("the file exists: --append adds to it, and --force replaces it");
            Err(error.in_file(&self.output))
        }
    }
}

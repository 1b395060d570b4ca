//! `thumbgen overlay`

use std::path::{Path, PathBuf};

use super::output::{PictureFormat, Written};
use super::sidecars::Sidecars;
use crate::base::{Density, Diagnostic, Observer, Result, Size};
use crate::engine::Engine;
use crate::engine::manifest::Filter;
use crate::project::files::disk;
use crate::project::files::guard::Guard;
use crate::project::files::output::Destination;
use crate::puzzle::{BoxSize, Houses, Regions, SIDES, Variant};
use crate::render::draw::{Crosses, Style, Theme};
use crate::render::encode::PngMode;
use crate::render::picture::overlay::{self, OverlayOptions, Preset};

/// The options of [`overlay()`].
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Overlay {
    /// The number of columns
    #[cfg_attr(feature = "cli", arg(long = "cols", alias = "columns", value_name = "C"))]
    pub columns: usize,
    /// The number of rows
    #[cfg_attr(feature = "cli", arg(long, value_name = "R"))]
    pub rows: usize,
    /// The columns and rows of a sudoku's boxes
    #[cfg_attr(feature = "cli", arg(long = "box", value_name = "WxH", conflicts_with = "every"))]
    pub box_size: Option<Size>,
    /// The variant of a sudoku
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND", value_enum))]
    pub variant: Option<Variant>,
    /// A jigsaw sudoku's regions, as one symbol a cell
    #[cfg_attr(feature = "cli", arg(long, value_name = "SYMBOLS", conflicts_with = "every"))]
    pub regions: Option<String>,
    /// How the lines are measured and coloured.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub overlay: OverlayOptions,
    /// A .png, .svg or .pdf file, a folder with --to, or - for standard output
    #[cfg_attr(feature = "cli", arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath))]
    #[cfg_attr(feature = "cli", arg(help_heading = "Output"))]
    pub output: PathBuf,
    /// What to write [default: told by the extension]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FORM", ignore_case = true, help_heading = "Output"))]
    pub to: Option<PictureFormat>,
    /// The forms of PNG that may be written
    #[cfg_attr(feature = "cli", arg(long, value_name = "MODE", value_enum, default_value_t, help_heading = "Output"))]
    pub png: PngMode,
    /// Keep each picture sharp in an engine: godot and unity get sidecars, and unreal and web get advice
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", ignore_case = true, help_heading = "Output"))]
    #[cfg_attr(feature = "cli", arg(hide_possible_values = true))]
    pub engine: Option<Engine>,
    /// The theme whose lines' colour to use.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub theme: Theme,
}

/// Writes grid lines on a transparent ground, once for each density.
///
/// # Errors
/// If the boxes, the regions or the lines do not fit, the picture is past the limit, or the file cannot be written.
pub fn overlay(options: &Overlay, observer: &dyn Observer) -> Result<Vec<Written>> {
    let densities = options.overlay.densities();
    let usage = |message: String| {
        Diagnostic::usage(message).with_hint("name a .png, .svg or .pdf file, or give --to for a folder")
    };
    let format = PictureFormat::of(options.to, Some(&options.output));
    let file = match Destination::named(&options.output, &[format.extension()])? {
        Destination::File(path) => Some(path),
        Destination::Stdout if densities.len() == 1 => None,
        Destination::Stdout => return Err(usage("`-o -` takes one picture, but there are several densities".into())),
        Destination::Folder(folder) if options.to.is_some() => {
            Some(folder.join(format!("grid_{}x{}.{}", options.columns, options.rows, format.extension())))
        }
        Destination::Folder(path) => return Err(usage(format!("cannot write an overlay to {}", path.display()))),
    };
    let style = Style::new(options.theme.clone(), Crosses::default());
    let (size, houses) = ((options.columns, options.rows), options.houses().map_err(Diagnostic::into_usage)?);
    // All are laid out first, so that a density past the limit leaves no output.
    let mut scenes = Vec::new();
    for density in densities {
        scenes.push((density, overlay::scene(size, houses.as_ref(), &style, &options.overlay, density)?));
    }

    let (guard, mut written) = (Guard::new(&options.theme.files, observer), Vec::new());
    // Lines are scaled to fit a screen, and a nearest filter would make them uneven.
    let sidecars =
        Sidecars::new(options.engine, Filter::Linear, format == PictureFormat::Png && file.is_some(), observer)?;
    for (density, scene) in scenes {
        let Some(path) = file.as_deref().map(|file| at_density(file, density)) else {
            observer.output(&format.encode(scene, options.png))?;
            continue;
        };
        let texts = sidecars.of(&path, &scene)?;
        written.push(Written::file(&path, guard.write(&path, &format.encode(scene, sidecars.png(options.png)))?));
        for (path, text) in texts {
            written.push(Written::file(&path, disk::write(&path, text.as_bytes())?));
        }
    }
    Ok(written)
}

impl Overlay {
    /// `None` for a grid that is no sudoku's.
    fn houses(&self) -> Result<Option<Houses>> {
        let (columns, rows) = (self.columns, self.rows);
        let usual = BoxSize::usual(columns).filter(|_| columns == rows);
        if self.box_size.is_none() && self.variant.is_none() && self.regions.is_none() {
            let is_sudoku = self.overlay.preset == Some(Preset::Sudoku) || usual == Some(BoxSize::CLASSIC);
            return Ok(usual.filter(|_| is_sudoku).map(Houses::Boxes));
        }
        if usual.is_none() {
            return Err(Diagnostic::error(format!("the grid is {columns}x{rows}, but {SIDES}, and is square")));
        }
        let box_size = self.box_size.map(|size| BoxSize::within(size, columns)).transpose()?;
        let regions: Option<Regions> = self.regions.as_deref().map(str::parse).transpose()?;
        Houses::new(columns, box_size, self.variant, regions).map(Some)
    }
}

/// `grid.png`, `grid@2x.png`, and so on.
fn at_density(file: &Path, density: Density) -> PathBuf {
    if density == Density::ONE {
        return file.to_owned();
    }
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(format!("@{density}x."));
    name.push(file.extension().unwrap_or("png".as_ref()));
    file.with_file_name(name)
}

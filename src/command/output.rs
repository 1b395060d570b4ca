//! Where a command's pictures go, and what it tells of the files that it wrote.

use std::path::{Path, PathBuf};

use super::sidecars::Sidecars;
use crate::base::{Diagnostic, Observer, Result};
use crate::engine::Engine;
use crate::engine::manifest::Filter;
use crate::project::files::disk;
use crate::project::files::new_folder::NewFolder;
use crate::project::files::output::Destination;
use crate::project::files::paths::extension;
use crate::project::levels::{Batch, Clashes, Level};
use crate::render::draw::{Scene, rasterize};
use crate::render::encode::{self, PngMode};
use crate::render::vector;

/// Where pictures go, and in which form.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Output {
    /// A folder, a file, or - for standard output [default: beside a lone text file, else thumbs]
    #[cfg_attr(feature = "cli", arg(short = 'o', long = "output", value_name = "PATH"))]
    #[cfg_attr(feature = "cli", arg(value_hint = clap::ValueHint::AnyPath, help_heading = "Output"))]
    pub path: Option<PathBuf>,
    /// The forms of PNG that may be written
    #[cfg_attr(feature = "cli", arg(long, value_name = "MODE", value_enum, default_value_t, help_heading = "Output"))]
    pub png: PngMode,
    /// Keep each picture sharp in an engine: godot and unity get sidecars, and unreal and web get advice
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", ignore_case = true, help_heading = "Output"))]
    #[cfg_attr(feature = "cli", arg(hide_possible_values = true))]
    pub engine: Option<Engine>,
    /// Replace files that thumbgen did not write, and keep no copies
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Output"))]
    pub force: bool,
}

/// What a board or an overlay is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum PictureFormat {
    /// Pixels
    Png,
    /// Outlines, for the web and for drawing programs
    Svg,
    /// Outlines on one page, with a point for each pixel
    Pdf,
}

impl PictureFormat {
    /// The format that is asked for, or else the one that the output's name promises.
    pub(super) fn of(asked: Option<Self>, output: Option<&Path>) -> Self {
        let promised = output.filter(|path| !path.is_dir()).map(extension);
        let is_promised = |format: &Self| promised.as_deref() == Some(format.extension());
        asked.or([Self::Svg, Self::Pdf].into_iter().find(is_promised)).unwrap_or(Self::Png)
    }

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Pdf => "pdf",
        }
    }

    pub(super) fn encode(self, scene: Scene, png: PngMode) -> Vec<u8> {
        match self {
            Self::Png => encode::png(&rasterize(scene), png),
            Self::Svg => vector::svg(&scene),
            Self::Pdf => vector::pdf(scene),
        }
    }
}

/// A file or a folder that a command wrote to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// Where it is.
    pub path: PathBuf,
    /// Whether it is a folder, with a file for each level.
    pub is_folder: bool,
    /// How many files were created or replaced.
    pub changed: usize,
    /// How many had the right bytes already, and were left as they were.
    pub unchanged: usize,
}

impl Written {
    pub(super) fn file(path: &Path, is_changed: bool) -> Self {
        Self { path: path.to_owned(), is_folder: false, changed: is_changed.into(), unchanged: (!is_changed).into() }
    }

    /// `None` if no file has gone there.
    pub(super) fn to(destination: Destination, changed: usize, total: usize) -> Option<Self> {
        let (path, is_folder) = match destination {
            Destination::Stdout => return None,
            Destination::File(path) => (path, false),
            Destination::Folder(path) => (path, true),
        };
        (total > 0).then_some(Self { path, is_folder, changed, unchanged: total - changed })
    }
}

impl Output {
    /// Draws and writes every level. `other_inputs` are the files that the command read besides
    /// the batch.
    pub(super) fn write_all<'a>(
        &self,
        (format, filter): (PictureFormat, Filter),
        batch: &mut Batch,
        other_inputs: impl IntoIterator<Item = &'a Path>,
        observer: &'a dyn Observer,
        draw: impl Fn(&Level) -> Result<Scene> + Sync,
    ) -> Result<Option<Written>> {
        let destination = batch.destination(self.path.as_deref(), format.extension())?;
        destination.check()?;
        let is_png_file = format == PictureFormat::Png && destination != Destination::Stdout;
        let sidecars = Sidecars::new(self.engine, filter, is_png_file, observer)?;
        let guard = batch.guard(other_inputs, observer).at_default_path(self.path.is_none()).forced(self.force);
        let new_folder = if let Destination::Folder(path) = &destination { NewFolder::create(path) } else { None };
        // It gives whether a file has changed, and what goes to standard output instead of a file.
        let deliver = |level: Level, warnings: &mut Vec<Diagnostic>| {
            let (scene, png) = (draw(&level)?, sidecars.png(self.png));
            let Some(path) = destination.path(&level.id, format.extension(), warnings)? else {
                return Ok((false, Some(format.encode(scene, png))));
            };
            let (texts, bytes) = (sidecars.of(&path, &scene)?, format.encode(scene, png));
            let mut is_changed = match &new_folder {
                Some(folder) => folder.write(&path, &bytes).map(|()| true)?,
                None => guard.write_drawing(&path, &bytes)?,
            };
            for (path, text) in texts {
                is_changed |= match &new_folder {
                    Some(folder) => folder.write(&path, text.as_bytes()).map(|()| true)?,
                    None => disk::write(&path, text.as_bytes())?,
                };
            }
            Ok((is_changed, None))
        };
        let mut changed = 0;
        let done = batch.run(Clashes::Refuse, observer, deliver, |(is_changed, output)| {
            changed += usize::from(is_changed);
            output.map_or(Ok(()), |bytes| observer.output(&bytes))
        })?;
        if let Some(folder) = new_folder.filter(|_| done > 0) {
            folder.publish()?;
        }
        Ok(Written::to(destination, changed, done))
    }
}

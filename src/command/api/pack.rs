//! `thumbgen pack` as a function, for build scripts.

use std::fmt;
use std::path::PathBuf;

use crate::base::{Collector, Diagnostic, Observer};
use crate::command;
use crate::pack::{Change, PackOptions, Packed};

/// Writes an asset folder, as `thumbgen pack` does. With any bad puzzle the folder stays as it was.
///
/// ```
/// # let scratch = tempfile::tempdir()?;
/// # let (puzzles, assets) = (scratch.path().join("puzzles"), scratch.path().join("assets"));
/// # std::fs::create_dir(&puzzles)?;
/// std::fs::write(puzzles.join("corner.rle"), "1C|1B0B")?;
///
/// let mut options = thumbgen::PackOptions::default();
/// options.inputs = vec![puzzles];
/// options.engine = Some(thumbgen::Engine::Godot);
/// options.output = Some(assets.clone());
///
/// thumbgen::pack(&options)?;
/// assert!(assets.join("cells/corner_cells.tres").exists());
/// assert!(thumbgen::pack(&options)?.changes.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// With every fault that was found, in the settings, the puzzles or the folder.
pub fn pack(options: &PackOptions) -> Result<PackReport, PackError> {
    let collector = Collector::default();
    let Packed { folders, dependencies, .. } = command::pack(options, &collector).unwrap_or_else(|error| {
        collector.report(error);
        Packed::default()
    });
    let diagnostics = collector.take_diagnostics();
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Err(PackError { diagnostics });
    }
    let changes = folders.into_iter().flat_map(|folder| folder.changes).collect();
    Ok(PackReport { changes, warnings: diagnostics, dependencies })
}

/// What [`pack`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackReport {
    /// The files that changed, or in a dry run would.
    pub changes: Vec<Change>,
    /// Warnings, such as of puzzles with several solutions.
    pub warnings: Vec<Diagnostic>,
    /// The files and folders that were read, for `cargo::rerun-if-changed`.
    pub dependencies: Vec<PathBuf>,
}

/// Why [`pack`] failed. It displays one message a line, in its debug form too, which is what `main` prints.
#[derive(Clone)]
#[non_exhaustive]
pub struct PackError {
    /// At least one error, among any warnings, in order.
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Debug for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for PackError {}

//! `thumbgen init`

use std::path::{Path, PathBuf};

use crate::base::{Observer, Result};
use crate::engine::Engine;
use crate::pack::init::{GameKind, InitChange, InitReport, Setup};
use crate::project::files::paths::or_current;

/// The options of [`init()`].
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Init {
    /// The project's folder, which is created if it is missing
    #[cfg_attr(feature = "cli", arg(default_value = "."))]
    pub dir: PathBuf,
    /// The project's engine [default: found from the files in DIR]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", ignore_case = true))]
    pub engine: Option<Engine>,
    /// Take only files with this kind of puzzle, and add chapters, pictures and a kit that suit it
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true))]
    pub kind: Option<GameKind>,
}

/// Sets a game project up for `pack`, and tells `each` of every file. It replaces none, so it is safe to run again.
///
/// # Errors
/// If the engine cannot be told, or a file cannot be written.
pub fn init(options: &Init, observer: &dyn Observer, each: impl FnMut(InitChange, &Path)) -> Result<InitReport> {
    Setup::open(or_current(&options.dir))?.run(options.engine, options.kind, observer, each)
}

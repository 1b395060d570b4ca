//! Each command of the `thumbgen` program as a function.
//!
//! A command takes a struct of options, whose fields mean what the flags of the same names do, and an
//! [`Observer`](crate::Observer). Start from the struct's `default()` and set fields. As a path, `-` stands for standard
//! input, or for the observer's [`output`](crate::Observer::output).
//!
//! A bad puzzle does not stop a command: the observer hears of it, and the others are still worked on. So a run has
//! gone well only if it returns `Ok` and has reported no error.
//!
//! ```
//! use thumbgen::{Collector, Diagnostic, OutputFormat, command};
//!
//! let mut convert = command::Convert::default();
//! convert.inputs.rle = Some("1C|1B0B".into());
//! convert.to = OutputFormat::Txt;
//!
//! let heard = Collector::default();
//! command::convert(&convert, &heard)?;
//! assert!(!heard.take_diagnostics().iter().any(Diagnostic::is_error));
//! assert_eq!(heard.take_output(), b"##\n#.\n");
//! # Ok::<(), Diagnostic>(())
//! ```

pub(crate) mod api;
mod board;
mod check;
mod convert;
mod fix;
mod fix_notes;
mod generate;
#[cfg(feature = "import")]
mod import;
mod init;
mod inputs;
mod inspect;
mod losses;
mod output;
mod overlay;
mod pack;
mod render;
mod replay;
mod sheet;
mod show;
mod sidecars;
mod viewer;

pub use board::{Boards, board};
pub use check::{Check, Checked, check};
pub use convert::{Convert, convert};
pub use fix::{Fix, FixReport, Repair, fix};
pub use generate::{Generate, GenerateReport, generate};
#[cfg(feature = "import")]
pub use import::{Import, ImportReport, Imported, LeftAlone, LeftLevel, import};
pub use init::{Init, init};
pub use inputs::Inputs;
pub use inspect::{Inspect, inspect, level_schema};
pub use output::{Output, PictureFormat, Written};
pub use overlay::{Overlay, overlay};
#[cfg(feature = "watch")]
pub use pack::watch;
pub use pack::{catalog_schema, lock, pack, schema};
pub use render::{Render, render};
pub use replay::{Replay, ReplayFormat, replay};
pub use sheet::{Sheet, sheet};
pub use show::{Show, show};
pub use viewer::Moment;

#[cfg(feature = "import")]
pub use crate::format::art::artwork::{Split, SpriteOptions};
pub use crate::pack::init::{GameKind, InitChange, InitReport};
pub use crate::pack::{Locked, Packed, PackedFolder};
pub use crate::puzzle::generate::{Grading, RatingBand, Symmetry};
pub use crate::puzzle::repair::RepairKind;
pub use crate::render::picture::cover::Cover;
pub use crate::render::picture::sheet::{Length, Paper};

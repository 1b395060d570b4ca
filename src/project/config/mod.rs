//! The settings that users keep in files: `thumbgen.toml` and themes.

#[cfg(feature = "import")]
mod import;
mod parse;
mod preview_style;
mod project;
mod read;
mod restyle;
mod theme;

#[cfg(feature = "import")]
pub use import::{ImportSettings, ImportTable, Several};
pub use parse::toml as parse_toml;
pub use preview_style::PreviewStyle;
pub use project::{BoardState, Config, FILE_NAME, portable, schema_of};
pub use read::declaration_of_flags;
pub use restyle::{KeyFault, restyle};
pub use theme::{ThemeOverrides, TileFiles};

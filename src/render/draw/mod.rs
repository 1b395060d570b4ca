//! How pictures look, the shapes that they are made of, and the painting of those shapes into pixels.

mod figure;
mod font;
mod inks;
mod lines;
mod look;
mod mark;
mod number;
mod outline;
mod palette;
mod raster;
mod rect;
mod resample;
mod scene;
mod stencils;
mod style;
mod symbol;
mod text;
mod theme;

pub use figure::{Figure, Rounded, Shadow};
pub use font::{DIGITS, Font, FontFile};
pub use lines::{Lines, Ruling, Wall, snapped};
pub use look::{Fraction, Look, Tile};
pub use mark::Mark;
pub use number::{Face, Number};
pub use outline::{Corner, path_data};
pub use palette::Palette;
pub use raster::{rasterize, rasterize_in_bands};
pub use rect::Rect;
pub use resample::{reduce, reduced_size};
pub use scene::{Scene, Shape};
pub use style::{Measures, Style};
pub use text::{Align, Text, TextRoom};
pub use theme::{Crosses, Theme};

//! Bitmaps to the bytes of PNG, APNG and GIF files.
//!
//! A PNG goes through `still` (what to try), `scanlines` (tiles to bytes), `compress` and `form` (the chunks).

mod apng;
mod compress;
mod deflate;
mod form;
mod frame;
mod gif;
mod palette;
mod provenance;
mod scanlines;
mod still;
#[cfg(test)]
mod tests;

pub use apng::apng;
pub use frame::Frame;
pub use gif::gif;
pub use provenance::{BLANK_SEAL, Provenance, has_broken_seal, provenance, seal};
pub use still::png;

use crate::base::Diagnostic;

/// Which forms of PNG may be written. Decoded pixels are the same in every mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PngMode {
    /// The smallest of palette and RGB(A). Never grey, which Unreal's run-time loader shows as red.
    #[default]
    Color,
    /// As `color`, with 8 bits a sample, for older loaders.
    #[serde(rename = "8bit")]
    #[cfg_attr(feature = "cli", value(name = "8bit"))]
    EightBit,
    /// Always 8-bit RGBA, for hand-written loaders.
    Rgba,
    /// Any valid form, found with more effort, for the web and for downloads.
    Smallest,
}

fn no_frames() -> Diagnostic {
    Diagnostic::error("the animation has no frames")
}

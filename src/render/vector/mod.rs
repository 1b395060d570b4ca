//! Scenes as SVG and PDF. Both are written from one [`drawing`], so they show what the rasterizer would.

mod drawing;
mod pdf;
mod pdf_text;
mod svg;

pub use pdf::{PdfDocument, Placed, pdf};
pub use svg::svg;

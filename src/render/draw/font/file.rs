//! An OpenType file at one weight, and the outlines in it.

use std::borrow::Cow;
use std::sync::Arc;

use skrifa::instance::{Location, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use tiny_skia::{Path, PathBuilder};
use xxhash_rust::xxh3::Xxh3;

use crate::base::{Diagnostic, Result};

const WEIGHT_AXIS: Tag = Tag::new(b"wght");
/// A variable font's own default is often its thinnest weight.
const SEMIBOLD: f32 = 600.0;

/// Cheap to clone.
#[derive(Clone)]
pub struct FontFile {
    pub(super) bytes: Arc<Cow<'static, [u8]>>,
    pub(super) location: Location,
    /// Only a built-in font has one.
    pub(super) name: Option<&'static str>,
}

/// One line of text. Lengths are in ems, the baseline is at 0, and the y axis points down.
pub struct SetLine {
    /// Spaces have none.
    pub outline: Option<Path>,
    pub width: f32,
}

impl FontFile {
    /// Of a collection, the first font is taken. A variable font is semibold.
    pub(super) fn new(bytes: Cow<'static, [u8]>, name: Option<&'static str>) -> Result<Self> {
        let Ok(font) = FontRef::from_index(&bytes, 0) else {
            return Err(Diagnostic::error("the file is no TTF, OTF, WOFF or WOFF2 font"));
        };
        let records = font.table_directory().table_records();
        let is_whole = !records.is_empty() && records.iter().all(|table| font.table_data(table.tag()).is_some());
        if !is_whole || !font.head().is_ok_and(|head| head.units_per_em() > 0) {
            return Err(damaged());
        }
        let location = font.axes().location([(WEIGHT_AXIS, SEMIBOLD)]);
        Ok(Self { bytes: Arc::new(bytes), location, name })
    }

    pub(super) fn is_variable(&self) -> bool {
        self.font().axes().get_by_tag(WEIGHT_AXIS).is_some()
    }

    /// A font that is not variable stays as it is.
    pub(super) fn at_weight(&self, weight: u16) -> Result<Self> {
        let (axes, weight) = (self.font().axes(), f32::from(weight));
        let Some(axis) = axes.get_by_tag(WEIGHT_AXIS) else { return Ok(self.clone()) };
        let (lightest, heaviest) = (axis.min_value(), axis.max_value());
        if !(lightest..=heaviest).contains(&weight) {
            return Err(Diagnostic::error(format!("the font has weights from {lightest} to {heaviest}, not {weight}")));
        }
        Ok(Self { location: axes.location([(WEIGHT_AXIS, weight)]), ..self.clone() })
    }

    pub(super) fn units_per_em(&self) -> f32 {
        self.font().head().expect("the table was checked").units_per_em().into()
    }

    pub(super) fn glyph(&self, character: char) -> Option<u32> {
        self.font().charmap().map(character).map(GlyphId::to_u32)
    }

    /// In the font's own units, with the y axis pointing up.
    pub(super) fn outline(&self, glyph: u32) -> Option<Path> {
        let glyph = self.font().outline_glyphs().get(GlyphId::new(glyph))?;
        let mut pen = OutlineBuilder(PathBuilder::new());
        glyph.draw(DrawSettings::unhinted(Size::unscaled(), &self.location), &mut pen).ok()?;
        pen.0.finish()
    }

    pub(super) fn add_to(&self, digest: &mut Xxh3) {
        digest.update(&self.bytes);
        for coordinate in self.location.coords() {
            digest.update(&coordinate.to_bits().to_le_bytes());
        }
    }

    fn font(&self) -> FontRef<'_> {
        FontRef::from_index(&self.bytes, 0).expect("the file was checked")
    }
}

pub fn damaged() -> Diagnostic {
    Diagnostic::error("the font is damaged or cut short")
}

struct OutlineBuilder(PathBuilder);

impl OutlinePen for OutlineBuilder {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

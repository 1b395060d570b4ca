//! Where a pack's pictures are, and the looks that they come in.

use serde::{Deserialize, Serialize};

use super::recipes::Recipes;

/// Where a picture that `pack` drew in advance is. `kind` and `id` together are unique.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct ImageRecord {
    /// What it shows, followed by its density unless that is 1, and by its theme unless that is the first.
    pub id: String,
    /// Such as `preview`, `overlay` or `kit`.
    pub kind: String,
    /// The asset's name: letters, digits and `_`, unique ignoring case.
    pub name: String,
    /// The PNG that holds it, relative to the manifest and with `/`.
    pub file: String,
    /// Its left edge in that file.
    pub x: u32,
    /// Its top edge.
    pub y: u32,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// What it shows, unless that is its whole `id`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) of: String,
    /// Its theme, in a pack that has several.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub theme: String,
    /// The multiple of its size. Only the kit says so if that is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub density: Option<f64>,
    /// Only in a piece of the kit.
    #[serde(flatten)]
    pub kit: Option<Box<KitRecord>>,
    /// In a split pack, the chapter whose manifest lists it.
    #[serde(skip)]
    pub(crate) chapter: String,
}

/// How to use a piece of the kit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct KitRecord {
    /// In a nine-slice, the pixels on each side that do not stretch. Otherwise 0.
    pub border: u32,
    /// How many pixels a nine-slice reaches past each side of what it frames.
    pub outset: u32,
    /// A font's characters, which fill its picture from left to right.
    pub glyphs: String,
    /// The width of each, split by `,`.
    pub glyph_widths: String,
    /// The row on which they stand.
    pub baseline: u32,
}

/// One theme at one density of previews.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct LookRecord {
    pub theme: String,
    pub density: f64,
    /// The manifest that has its recipes. It is empty if there are none, or if they are with the levels.
    pub file: String,
    pub blank_color: String,
    /// The palettes of levels that bring no colours. The first has every ink of the theme.
    pub nonogram_palette: String,
    pub sudoku_palette: String,
    /// The theme and the options of a preview, as JSON. The Rust helper paints from these, and so needs no recipes.
    pub style: String,
    #[serde(skip)]
    pub recipes: Recipes,
}

impl ImageRecord {
    /// A puzzle's id, a shape, or the name of a piece of the kit.
    pub(crate) fn subject(&self) -> &str {
        if self.of.is_empty() { &self.id } else { &self.of }
    }

    /// The glyphs and their measures, if the image is the page of a font.
    pub(crate) fn font(&self) -> Option<&KitRecord> {
        self.kit.as_deref().filter(|kit| !kit.glyphs.is_empty())
    }

    /// The border, if it is a nine-slice.
    pub(crate) fn slice_border(&self) -> Option<u32> {
        self.kit.as_ref().map(|kit| kit.border).filter(|&border| border > 0)
    }
}

//! How an overlay is measured and coloured, on the command line and in `thumbgen.toml`.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::value::spelled_as_text;
use crate::base::{Color, Density, Diagnostic, Size};
use crate::puzzle::BoxSize;
use crate::render::picture::view::NONOGRAM_BLOCK;

/// Grid lines on a transparent ground, one picture for each kind and shape of board.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[serde(rename_all = "kebab-case", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OverlayOptions {
    /// The grid's rectangle, and so the picture's size [default: cells of up to 64 pixels]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WxH", conflicts_with_all = ["cell", "spacing", "padding"]))]
    pub size: Option<Size>,
    /// Instead of a size: each cell's size as in Unity's Grid Layout Group, such as 48 or 47.5x40
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|WxH"))]
    pub cell: Option<Lengths>,
    /// The gap between cells, on which the lines are centred [default: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|WxH", allow_hyphen_values = true))]
    pub spacing: Option<Lengths>,
    /// The room around the cells, in which the border lies [default: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|L,R,T,B"))]
    pub padding: Option<Padding>,
    /// The width of thin lines in pixels [default: 2, or less in small cells]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WIDTH"))]
    pub thin: Option<f64>,
    /// The width of thick lines and the border [default: 6, or less in small cells]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WIDTH"))]
    pub thick: Option<f64>,
    /// A thick line every N cells, or every N columns and M rows; 0 for none [default: the preset's]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|NxM"))]
    pub every: Option<Size>,
    /// Where thick lines fall [default: sudoku for 9x9, else nonogram]
    #[cfg_attr(feature = "cli", arg(long, value_enum, ignore_case = true))]
    pub preset: Option<Preset>,
    /// The colour of all lines [default: the theme's]
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub color: Option<Color>,
    /// The colour of thin lines
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub thin_color: Option<Color>,
    /// The colour of thick lines and the border
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOR"))]
    pub thick_color: Option<Color>,
    /// Where the border lies
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub border: Border,
    /// Edges of the border to leave out
    #[cfg_attr(feature = "cli", arg(long, value_enum, value_name = "EDGE,...", value_delimiter = ','))]
    pub omit: Vec<Edge>,
    /// Anti-alias lines at their exact places and widths, instead of snapping them to pixels
    #[cfg_attr(feature = "cli", arg(long, alias = "anti-alias"))]
    pub antialias: bool,
    /// Draw at each of these multiples of every length; other names than those for 1 end in @1.5x, @2x [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N,...", value_delimiter = ',', value_parser = crate::base::value::from_flag::<Density>))]
    pub density: Vec<Density>,
}

impl OverlayOptions {
    pub(crate) fn densities(&self) -> Vec<Density> {
        Density::each_once(&self.density)
    }
}

/// Where the thick lines of an overlay fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Preset {
    /// A sudoku's boxes, or for a grid that is no sudoku's a thick line every 3 cells
    Sudoku,
    /// A thick line every 5 cells
    Nonogram,
}

impl Preset {
    /// The columns and the rows from one thick line to the next, in a grid that is no sudoku's.
    pub(crate) fn block_size(self) -> (usize, usize) {
        match self {
            Self::Sudoku => (BoxSize::CLASSIC.width(), BoxSize::CLASSIC.height()),
            Self::Nonogram => (NONOGRAM_BLOCK, NONOGRAM_BLOCK),
        }
    }
}

/// Where the border of an overlay lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Border {
    /// Inside the picture
    #[default]
    Inside,
    /// Centred on the grid's edge, which grows the picture by half a line on each side
    #[cfg_attr(feature = "cli", value(alias = "centre"))]
    Center,
}

/// A side of an overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Edge {
    /// The top
    Top,
    /// The right side
    Right,
    /// The bottom
    Bottom,
    /// The left side
    Left,
}

/// A width and a height that need not be whole, spelled `WxH`, or `N` for both.
#[derive(Clone, Copy, Debug, Default, PartialEq, JsonSchema)]
#[schemars(with = "serde_json::Value", description = "\"WxH\", or one number for both")]
#[schemars(extend("type" = ["string", "number"]))]
pub struct Lengths {
    /// Across.
    pub width: f64,
    /// Down.
    pub height: f64,
}

impl From<Size> for Lengths {
    fn from(size: Size) -> Self {
        Self { width: size.width.into(), height: size.height.into() }
    }
}

impl FromStr for Lengths {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let length = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite());
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (length(width), length(height)) {
            (Some(width), Some(height)) => Ok(Self { width, height }),
            _ => Err(Diagnostic::error(format!("`{text}` is not a size")).with_hint("write WxH, such as 47.5x40")),
        }
    }
}

spelled_as_text!(Lengths, numbers: true);

/// One number, or "left,right,top,bottom", which is Unity's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, JsonSchema)]
#[schemars(with = "serde_json::Value", extend("type" = ["string", "integer"]))]
pub struct Padding {
    /// Pixels to the left of the cells.
    pub left: u32,
    /// Pixels to their right.
    pub right: u32,
    /// Pixels above them.
    pub top: u32,
    /// Pixels below them.
    pub bottom: u32,
}

impl FromStr for Padding {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        if let Some([left, right, top, bottom]) = crate::base::value::numbers(text) {
            Ok(Self { left, right, top, bottom })
        } else if let Some([all]) = crate::base::value::numbers(text) {
            Ok(Self { left: all, right: all, top: all, bottom: all })
        } else {
            Err(Diagnostic::error(format!("`{text}` is not a padding"))
                .with_hint("write one whole number, or four as left,right,top,bottom"))
        }
    }
}

spelled_as_text!(Padding, numbers: true);

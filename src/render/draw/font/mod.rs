//! Fonts: the outlines of digits, and lines of any text.

mod file;
#[cfg_attr(not(feature = "fonts"), path = "absent.rs")]
mod shaping;

use std::fmt;
use std::sync::{Arc, LazyLock};

use tiny_skia::{Path, PathBuilder, PathSegment, Transform};

use file::FontFile;

use crate::base::{Diagnostic, Result};
use crate::render::draw::outline;

/// The symbol of each value that a cell can hold. Those past 9 are for large sudoku.
pub const DIGITS: &str = "0123456789ABCDEFG";

/// Cheap to clone. The default is Inter.
#[derive(Clone)]
pub struct Font(Arc<Loaded>);

struct Loaded {
    file: FontFile,
    /// In the order of [`DIGITS`], in the font's own units, with the y axis pointing up.
    digits: Vec<Path>,
    /// The height of the file's digits, in the font's own units.
    capital_height: f32,
    digit_rows: Option<i32>,
    letter_rows: Option<i32>,
    digest: u128,
}

/// One line of text. Capitals are 1 high, the baseline is at 0, and the y axis points down.
pub(super) struct SetLine {
    /// Spaces have none.
    pub outline: Option<Path>,
    pub width: f32,
}

static INTER: LazyLock<Font> = LazyLock::new(|| Font::embedded(include_bytes!("inter.ttf"), None));
static NUNITO: LazyLock<Font> = LazyLock::new(|| Font::embedded(include_bytes!("nunito.ttf"), None));
static PIXEL: LazyLock<Font> = LazyLock::new(|| Font::embedded(include_bytes!("tiny5.ttf"), Some(pixel_digits())));

impl Font {
    pub const NAMES: &[&str] = &["inter", "nunito", "pixel"];

    pub fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "inter" => Some(INTER.clone()),
            "nunito" => Some(NUNITO.clone()),
            "pixel" => Some(PIXEL.clone()),
            _ => None,
        }
    }

    /// A TTF, OTF, WOFF or WOFF2 file. A variable font is semibold until another weight is chosen.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        Self::of_file(FontFile::new(shaping::unpack(bytes)?.into())?)
    }

    /// Refuses a weight that the font does not have.
    pub fn at_weight(&self, weight: u16) -> Result<Self> {
        Self::of_file(self.0.file.at_weight(weight)?)
    }

    fn of_file(file: FontFile) -> Result<Self> {
        let mut digits = Vec::new();
        for (value, symbol) in DIGITS.chars().enumerate() {
            match shaping::lining_glyph(&file, symbol).and_then(|glyph| file.outline(glyph)) {
                Some(outline) if is_digit_shaped(&outline) => digits.push(outline),
                // A game's font for numbers often has no letters.
                _ if value > 9 => digits.push(INTER.digit(value).clone()),
                _ => {
                    let error = Diagnostic::error(format!("the font has no outline for the digit {symbol}"));
                    return Err(error.with_hint("use a font with the digits 0 to 9, such as a family's Latin file"));
                }
            }
        }
        Ok(Self(Arc::new(Loaded::new(file, digits))))
    }

    fn embedded(bytes: &'static [u8], other_digits: Option<Vec<Path>>) -> Self {
        let file = FontFile::new(bytes.into()).expect("an embedded font is valid");
        let outline = |symbol| file.glyph(symbol).and_then(|glyph| file.outline(glyph)).expect("it has every digit");
        let digits = DIGITS.chars().map(outline).collect();
        let mut loaded = Loaded::new(file, digits);
        if let Some(digits) = other_digits {
            (loaded.digit_rows, loaded.digits) = (pixel_rows(&digits[..10]), digits);
        }
        Self(Arc::new(loaded))
    }

    pub(super) fn digit(&self, value: usize) -> &Path {
        &self.0.digits[value]
    }

    /// The height of digits in a font size, which as in CSS measures the em.
    pub fn digit_height(&self, font_size: u32) -> u64 {
        let thousandths = (1000.0 * self.0.capital_height / self.0.file.units_per_em()) as u64;
        (u64::from(font_size).saturating_mul(thousandths).saturating_add(500)) / 1000
    }

    /// In a pixel font, how many of its pixels a digit is high. It is sharp only at multiples of that.
    pub fn digit_rows(&self) -> Option<i32> {
        self.0.digit_rows
    }

    /// The same for a capital letter of a title.
    pub(super) fn letter_rows(&self) -> Option<i32> {
        self.0.letter_rows
    }

    /// Kerned, joined, and in the order in which its scripts are read.
    pub(super) fn set(&self, text: &str) -> Result<SetLine> {
        let file = &self.0.file;
        let scale = 1.0 / self.0.capital_height;
        let (mut builder, mut pen) = (PathBuilder::new(), 0.0);
        for glyph in shaping::shape(file, text)? {
            let placed = Transform::from_translate(pen + glyph.x, glyph.y).post_scale(scale, -scale);
            if let Some(outline) = file.outline(glyph.id).and_then(|outline| outline.transform(placed)) {
                builder.push_path(&outline);
            }
            pen += glyph.advance;
        }
        Ok(SetLine { outline: builder.finish(), width: (pen * scale).max(0.0) })
    }

    /// A warning, if a title has characters that this font cannot draw.
    pub fn check_title(&self, title: &str) -> Option<Diagnostic> {
        const MOST_NAMED: usize = 5;
        let mut missing = Vec::new();
        for glyph in shaping::shape(&self.0.file, &one_line(title)).ok()? {
            if glyph.id == 0 && !missing.contains(&glyph.character) {
                missing.push(glyph.character);
            }
        }
        let name = |&character: &char| format!("`{character}` (U+{:04X})", u32::from(character));
        let mut names: Vec<_> = missing.iter().take(MOST_NAMED).map(name).collect();
        if missing.is_empty() {
            return None;
        } else if missing.len() > MOST_NAMED {
            names.push(format!("{} more", missing.len() - MOST_NAMED));
        }
        let names = names.join(", ");
        let way_out = "give a font that can with --font FILE, or with `font` in a theme";
        Some(Diagnostic::warning(format!("the font cannot draw {names} in the title: {way_out}")))
    }
}

impl Loaded {
    fn new(file: FontFile, digits: Vec<Path>) -> Self {
        // A 1 is flat at both ends, where round digits overshoot.
        let capital_height = digits[1].bounds().height();
        let rows = pixel_rows(&digits[..10]);
        Self { digest: file.digest(), file, digits, capital_height, digit_rows: rows, letter_rows: rows }
    }
}

/// With one space for any white space, and without the characters that are no text: no font has them, and XML forbids
/// most of them.
pub(super) fn one_line(text: &str) -> String {
    let is_blank = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.split(is_blank).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Digits are scaled by their ink, so a sliver would make a number of any length.
fn is_digit_shaped(outline: &Path) -> bool {
    const WIDEST: f32 = 3.0;
    let ink = outline.bounds();
    ink.width() > 0.0 && ink.width() <= WIDEST * ink.height()
}

impl Default for Font {
    fn default() -> Self {
        INTER.clone()
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.0.digest == other.0.digest
    }
}

impl Eq for Font {}

/// Any two fonts print differently, since a pack compares this text to see whether its settings have changed.
impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({:032x})", self.0.digest)
    }
}

/// Three pixels by five, for cells in which any font would blur. In the order of [`DIGITS`], with a space between.
pub const SMALL_DIGITS: [&str; 5] = [
    "### .#. ### ### #.# ### ### ### ### ### .#. ##. .## ##. ### ### .##",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# #.# #.# #.. #.# #.. #.. #..",
    "#.# .#. ### .## ### ### ### .#. ### ### ### ##. #.. #.# ##. ##. #.#",
    "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# #.# #.# #.. #.# #.. #.. #.#",
    "### ### ### ### ..# ### ### .#. ### ### #.# ##. .## ##. ### #.. .##",
];

/// The digits of the `pixel` font.
const BOLD_DIGITS: [&str; 7] = [
    ".###. .##. ####. ####. ##.## ##### .###. ##### .###. .###. .###. ####. .#### ####. ##### ##### .####",
    "##.## ###. ...## ...## ##.## ##... ##... ...## ##.## ##.## ##.## ##.## ##... ##.## ##... ##... ##...",
    "##.## .##. ...## ...## ##.## ####. ####. ...## ##.## ##.## ##.## ##.## ##... ##.## ##... ##... ##...",
    "##.## .##. .###. .###. ##### ...## ##.## ..##. .###. ##.## ##### ####. ##... ##.## ####. ####. ##.##",
    "##.## .##. ##... ...## ...## ...## ##.## ..##. ##.## .#### ##.## ##.## ##... ##.## ##... ##... ##.##",
    "##.## .##. ##... ...## ...## ...## ##.## .##.. ##.## ...## ##.## ##.## ##... ##.## ##... ##... ##.##",
    ".###. #### ##### ####. ...## ####. .###. .##.. .###. .###. ##.## ####. .#### ####. ##### ##... .####",
];

/// With the y axis pointing up, as in a font file.
fn pixel_digits() -> Vec<Path> {
    let digit = |value: usize| {
        let rows = BOLD_DIGITS.map(|row| row.split(' ').nth(value).expect("every row has every digit"));
        outline::of_art(&rows, 1).transform(Transform::from_scale(1.0, -1.0)).expect("a mirror image is finite")
    };
    (0..DIGITS.len()).map(digit).collect()
}

/// How many pixels high these digits are, if they are drawn on a grid of pixels.
fn pixel_rows(digits: &[Path]) -> Option<i32> {
    const LIKELY_ROWS: std::ops::RangeInclusive<i32> = 5..=24;
    /// In pixels. Fonts round their grid to whole units.
    const TOLERANCE: f32 = 0.04;
    let is_on_grid = |digit: &Path, rows: i32| {
        let ink = digit.bounds();
        let is_whole = |length: f32| {
            let pixels = length * rows as f32 / ink.height();
            (pixels - pixels.round()).abs() < TOLERANCE
        };
        digit.points().iter().all(|point| is_whole(point.x - ink.left()) && is_whole(point.y - ink.top()))
    };
    let is_curve = |segment| matches!(segment, PathSegment::QuadTo(..) | PathSegment::CubicTo(..));
    if digits.iter().any(|digit| digit.segments().any(is_curve)) {
        return None;
    }
    LIKELY_ROWS.into_iter().find(|&rows| digits.iter().all(|digit| is_on_grid(digit, rows)))
}

//! Fonts: the outlines of digits, and lines of any text.

mod file;
#[cfg_attr(not(feature = "fonts"), path = "absent.rs")]
mod shaping;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use tiny_skia::{Path, PathSegment, Transform};

pub use file::FontFile;
pub(super) use file::SetLine;
pub(super) use shaping::{as_seen, may_break_before};

use crate::base::{Diagnostic, Result};
use crate::render::draw::outline;

/// The symbol of each value that a cell can hold. Those past 9 are for large sudoku.
pub const DIGITS: &str = "0123456789ABCDEFG";

/// A theme's fonts, in the order in which a character is looked for. Cheap to clone. The default is Inter.
#[derive(Clone)]
pub struct Font(Arc<Loaded>);

struct Loaded {
    /// The built-in fonts are last.
    files: Vec<FontFile>,
    /// For titles, these come before the others.
    title_files: Vec<FontFile>,
    /// In the order of [`DIGITS`], with the y axis pointing up. Each has the index of its file.
    digits: Vec<(usize, Path)>,
    digit_rows: Option<i32>,
    digit_share: f32,
    letters: Letters,
    digest: u128,
}

/// The proportions of a font's capitals, which are those of its digits.
#[derive(Clone, Copy)]
pub(super) struct Letters {
    /// Their height in ems.
    pub share: f32,
    /// In a pixel font, how many of its pixels they are high. It is sharp only at multiples of that.
    pub rows: Option<i32>,
}

static BUILT_IN: LazyLock<[FontFile; 3]> = LazyLock::new(|| {
    let files: [&[u8]; 3] = [include_bytes!("inter.ttf"), include_bytes!("nunito.ttf"), include_bytes!("tiny5.ttf")];
    [0, 1, 2].map(|at| FontFile::new(files[at].into(), Some(Font::NAMES[at])).expect("an embedded font is valid"))
});

impl FontFile {
    pub fn named(name: &str) -> Option<Self> {
        Some(BUILT_IN[Font::NAMES.iter().position(|it| it.eq_ignore_ascii_case(name))?].clone())
    }

    /// A TTF, OTF, WOFF or WOFF2 file.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        Self::new(shaping::unpack(bytes)?.into(), None)
    }

    fn digit(&self, symbol: char) -> Option<Path> {
        // The built-in fonts need no shaper, which a build may lack.
        let glyph = if self.name.is_some() { self.glyph(symbol) } else { shaping::lining_glyph(self, symbol) };
        self.outline(glyph?).filter(is_digit_shaped)
    }

    fn letters(&self) -> Option<Letters> {
        let digits: Vec<_> = ('1'..='9').map_while(|symbol| self.digit(symbol)).collect();
        // A 1 is flat at both ends, where round digits overshoot.
        Some(Letters { share: digits.first()?.bounds().height() / self.units_per_em(), rows: pixel_rows(&digits) })
    }
}

impl Font {
    pub const NAMES: &[&str] = &["inter", "nunito", "pixel"];

    pub fn named(name: &str) -> Option<Self> {
        static FONTS: [OnceLock<Font>; 3] = [const { OnceLock::new() }; 3];
        let index = Self::NAMES.iter().position(|it| it.eq_ignore_ascii_case(name))?;
        Some(FONTS[index].get_or_init(|| Self::new(vec![BUILT_IN[index].clone()], Vec::new())).clone())
    }

    fn new(mut files: Vec<FontFile>, title_files: Vec<FontFile>) -> Self {
        const HAS_ALL: &str = "the built-in fonts have every digit";
        let others: Vec<_> = BUILT_IN.iter().filter(|it| files.iter().all(|own| own.name != it.name)).collect();
        files.extend(others.into_iter().cloned());
        let digit = |(value, symbol)| {
            let outline = |file: &FontFile| match file.name {
                Some("pixel") => Some(pixel_digit(value)),
                _ => file.digit(symbol),
            };
            files.iter().enumerate().find_map(|(index, file)| Some((index, outline(file)?))).expect(HAS_ALL)
        };
        let digits: Vec<_> = DIGITS.chars().enumerate().map(digit).collect();
        let digit_rows = pixel_rows(&Vec::from_iter(digits[..10].iter().map(|(_, outline)| outline.clone())));
        let of_digits = files.iter().find_map(FontFile::letters).expect(HAS_ALL);
        let (digit_share, letters) =
            (of_digits.share, title_files.iter().find_map(FontFile::letters).unwrap_or(of_digits));
        let mut digest = xxhash_rust::xxh3::Xxh3::with_seed(title_files.len() as u64);
        title_files.iter().chain(&files).for_each(|file| file.add_to(&mut digest));
        let digest = digest.digest128();
        Self(Arc::new(Loaded { files, title_files, digits, digit_rows, digit_share, letters, digest }))
    }

    /// With other files in place of its own. Its built-in font is the next after them.
    pub fn with_files(&self, mut files: Vec<FontFile>) -> Self {
        if files.iter().all(|file| file.name.is_none()) {
            files.extend(self.0.files.iter().find(|file| file.name.is_some()).cloned());
        }
        Self::new(files, self.0.title_files.clone())
    }

    pub fn with_title_files(&self, title_files: Vec<FontFile>) -> Self {
        Self::new(self.0.files.clone(), title_files)
    }

    /// Sets the weight of all its variable fonts. It refuses a weight that one of them does not have.
    pub fn at_weight(&self, weight: u16) -> Result<Self> {
        let Loaded { files, title_files, .. } = &*self.0;
        if !files.iter().chain(title_files).any(FontFile::is_variable) {
            let error = Diagnostic::error("the font is not variable, so it has only one weight");
            return Err(error.with_hint("name the family's file of that weight as the font"));
        }
        let all = |files: &[FontFile]| files.iter().map(|file| file.at_weight(weight)).collect::<Result<_>>();
        Ok(Self::new(all(files)?, all(title_files)?))
    }

    /// The files that its digits are from, in order: each one's name if it is built in, and whether it is variable.
    pub fn digit_files(&self) -> impl Iterator<Item = (Option<&'static str>, bool)> {
        let is_used = |&(index, _): &(usize, _)| self.0.digits.iter().any(|digit| digit.0 == index);
        self.0.files.iter().enumerate().filter(is_used).map(|(_, file)| (file.name, file.is_variable()))
    }

    pub(super) fn digit(&self, value: usize) -> &Path {
        &self.0.digits[value].1
    }

    /// The height of digits in a font size, which as in CSS measures the em.
    pub fn digit_height(&self, font_size: u32) -> u64 {
        let thousandths = (1000.0 * self.0.digit_share) as u64;
        (u64::from(font_size).saturating_mul(thousandths).saturating_add(500)) / 1000
    }

    /// In a pixel font, how many of its pixels a digit is high. It is sharp only at multiples of that.
    pub fn digit_rows(&self) -> Option<i32> {
        self.0.digit_rows
    }

    /// Those of titles.
    pub(super) fn letters(&self) -> Letters {
        self.0.letters
    }

    /// One `line` of a title.
    pub(super) fn set(&self, text: &str, line: Range<usize>) -> Result<SetLine> {
        shaping::set(&Vec::from_iter(self.0.title_files.iter().chain(&self.0.files)), text, line)
    }

    /// Refuses a title with a character that none of the fonts has.
    pub fn check_title(&self, title: &str) -> Result<()> {
        let text = one_line(title);
        self.set(&text, 0..text.len()).map(drop)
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
        Self::named("inter").expect("the font is built in")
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
fn pixel_digit(value: usize) -> Path {
    let rows = BOLD_DIGITS.map(|row| row.split(' ').nth(value).expect("every row has every digit"));
    outline::of_art(&rows, 1).transform(Transform::from_scale(1.0, -1.0)).expect("a mirror image is finite")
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

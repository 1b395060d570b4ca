//! Sizes of paper, and lengths on it.

use std::str::FromStr;

use crate::base::value::spelled_as_text;
use crate::base::{Diagnostic, Result};

/// Each with its points.
const UNITS: [(&str, f64); 4] = [("mm", 72.0 / 25.4), ("cm", 72.0 / 2.54), ("in", 72.0), ("pt", 1.0)];
/// The largest side of a page that PDF allows, in points.
const LONGEST: f64 = 14_400.0;
const NAMED: [(&str, &str); 13] = [
    ("a3", "297x420mm"),
    ("a4", "210x297mm"),
    ("a5", "148x210mm"),
    ("a6", "105x148mm"),
    ("b4", "250x353mm"),
    ("b5", "176x250mm"),
    ("letter", "8.5x11in"),
    ("legal", "8.5x14in"),
    ("tabloid", "11x17in"),
    ("half-letter", "5.5x8.5in"),
    ("digest", "5.5x8.5in"),
    ("executive", "7.25x10.5in"),
    ("trade", "6x9in"),
];

/// A length on paper, spelled with its unit, such as `15mm` or `0.5in`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Length {
    thousandths_of_a_point: u32,
}

/// A size of paper. It parses from a name such as `a5`, or from a size such as `6x9in`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres
    #[default]
    A4,
    /// 8.5 by 11 inches
    Letter,
    /// A width and a height
    Sized(Length, Length),
}

impl Length {
    pub(crate) fn points(self) -> f32 {
        self.thousandths_of_a_point as f32 / 1000.0
    }

    /// A number without a unit takes the `other` one.
    fn parse(text: &str, other: &str) -> Option<Self> {
        let (number, unit) = split_unit(text);
        let (_, points) =
            UNITS.iter().find(|(name, _)| name.eq_ignore_ascii_case(if unit.is_empty() { other } else { unit }))?;
        let points = number.replace(',', ".").parse::<f64>().ok()? * points;
        (0.0..=LONGEST).contains(&points).then(|| Self { thousandths_of_a_point: (points * 1000.0).round() as u32 })
    }
}

fn split_unit(text: &str) -> (&str, &str) {
    let (number, unit) = text.split_at(text.trim_end().trim_end_matches(char::is_alphabetic).len());
    (number.trim(), unit.trim())
}

impl Paper {
    /// In points.
    pub(crate) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (595.276, 841.89),
            Self::Letter => (612.0, 792.0),
            Self::Sized(width, height) => (width.points(), height.points()),
        }
    }
}

impl FromStr for Length {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let refusal =
            || Diagnostic::error(format!("`{text}` is not a length")).with_hint("write 15mm, 1.5cm, 0.5in or 36pt");
        Self::parse(text, if text == "0" { "pt" } else { "" }).ok_or_else(refusal)
    }
}

impl FromStr for Paper {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let size = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map_or(text, |(_, size)| size);
        let sides = size.split_once(['x', 'X', '×']).and_then(|(width, height)| {
            Some(Self::Sized(Length::parse(width, split_unit(height).1)?, Length::parse(height, "")?))
        });
        sides.ok_or_else(|| {
            let names = NAMED.map(|(name, _)| name).join(", ");
            Diagnostic::error(format!("`{text}` is not a size of paper"))
                .with_hint(format!("write a size of up to 200 inches, such as 6x9in or 148x210mm, or one of {names}"))
        })
    }
}

spelled_as_text!(Length, numbers: false);

spelled_as_text!(Paper, numbers: false);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings() {
        let size = |text: &str| text.parse::<Paper>().ok().map(Paper::size);
        for text in ["6x9in", "6 X 9 IN", "6inx9in", "152.4x228.6mm", "15,24×22,86cm", "432x648pt", "Trade"] {
            assert_eq!(size(text), Some((432.0, 648.0)), "{text}");
        }
        assert_eq!([size("A4"), size("letter")], [Paper::A4, Paper::Letter].map(|paper| Some(paper.size())));
        for text in ["6x9", "6inx9", "x", "", "a11", "-6x9in", "6x201in", "6x9px", "NaNx9in"] {
            assert_eq!(size(text), None, "{text}");
        }
    }
}

//! A band of ratings to generate puzzles in.

use std::fmt;
use std::str::FromStr;

use crate::base::{Diagnostic, Result};
use crate::puzzle::Difficulty;
use crate::puzzle::solve::sudoku::possible_ratings;

/// The ends of the scale, in tenths.
const SCALE: RatingBand = RatingBand { lowest: 10, highest: 100 };

/// The [ratings](crate::Finding::rating) from one to another, both included.
///
/// It parses from `A..B`. Either end may be left out, and one number is a band of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatingBand {
    /// Both are in tenths.
    lowest: u32,
    highest: u32,
}

impl RatingBand {
    /// The difficulties whose ratings reach into it, easiest first.
    pub fn difficulties(self) -> Vec<Difficulty> {
        let reaches = |&difficulty: &Difficulty| possible_ratings(difficulty).iter().any(|&it| self.contains(it));
        Difficulty::ALL.into_iter().filter(reaches).collect()
    }

    pub(super) fn contains(self, tenths: u32) -> bool {
        (self.lowest..=self.highest).contains(&tenths)
    }
}

/// A rating as reports give it.
pub fn spell_rating(tenths: u32) -> String {
    format!("{}.{}", tenths / 10, tenths % 10)
}

impl FromStr for RatingBand {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let refusal = |problem: &str| {
            Diagnostic::error(format!("`{text}` {problem}")).with_hint("write A..B from 1 to 10, such as 1.5..2.3")
        };
        let tenths = |end: &str, default: u32| match end.trim().parse::<f64>() {
            _ if end.trim().is_empty() => Ok(f64::from(default)),
            // Rounding takes away the error of binary fractions.
            Ok(rating) if rating.is_finite() => Ok((rating * 1e6).round() / 1e5),
            _ => Err(refusal("is not a band of ratings")),
        };
        let (lowest, highest) = text.split_once("..").unwrap_or((text, text));
        if text.trim().is_empty() || highest.starts_with('.') {
            return Err(refusal("is not a band of ratings"));
        }
        let (lowest, highest) = (tenths(lowest, 0)?, tenths(highest, u32::MAX)?);
        if lowest > highest {
            return Err(refusal("starts above its end"));
        }
        let lowest = SCALE.lowest.max(lowest.ceil() as u32);
        let highest = SCALE.highest.min(highest.floor() as u32);
        let band = Self { lowest, highest };
        if band.difficulties().is_empty() {
            Err(refusal("has no rating that a generated sudoku can have"))
        } else {
            Ok(band)
        }
    }
}

impl fmt::Display for RatingBand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", spell_rating(self.lowest), spell_rating(self.highest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_has_the_tenths_between_its_ends() {
        let cases = [
            ("1.2..2.3", "1.2..2.3"),
            ("2..3", "2.0..3.0"),
            ("4.2", "4.2..4.2"),
            ("..1.5", "1.0..1.5"),
            ("7..", "7.0..10.0"),
            ("0..99", "1.0..10.0"),
            ("1.25..1.75", "1.3..1.7"),
            ("3..2", "`3..2` starts above its end"),
            ("11..12", "`11..12` has no rating that a generated sudoku can have"),
            ("1.3..1.4", "`1.3..1.4` has no rating that a generated sudoku can have"),
            ("1...2", "`1...2` is not a band of ratings"),
            ("nan..2", "`nan..2` is not a band of ratings"),
            ("", "`` is not a band of ratings"),
        ];
        for (text, expected) in cases {
            let outcome =
                text.parse().map_or_else(|it: Diagnostic| it.message().into(), |it: RatingBand| it.to_string());
            assert_eq!(outcome, expected);
        }
    }
}

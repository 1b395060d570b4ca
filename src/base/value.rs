//! Values that are spelled the same on the command line and in a config file.

use std::fmt;
use std::str::FromStr;

use serde::de::{Error, Visitor};

use super::Diagnostic;

/// Makes config files and flags read a type through its `FromStr`. `numbers` lets a file leave out the quotes of one.
macro_rules! spelled_as_text {
    ($type:ty, numbers: $numbers:expr) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any($crate::base::value::TextVisitor { numbers: $numbers, parse: str::parse })
            }
        }

        #[cfg(feature = "cli")]
        impl clap::builder::ValueParserFactory for $type {
            type Parser = fn(&str) -> Result<Self, String>;

            fn value_parser() -> Self::Parser {
                $crate::base::value::from_flag
            }
        }
    };
}
pub(crate) use spelled_as_text;

/// A width and a height, spelled `WxH`, or `N` for a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, schemars::JsonSchema)]
#[schemars(with = "serde_json::Value", description = "\"WxH\", or one number for both")]
#[schemars(extend("type" = ["string", "integer"], "pattern" = "^[0-9]+([xX][0-9]+)?$", "minimum" = 0))]
pub struct Size {
    /// Across.
    pub width: u32,
    /// Down.
    pub height: u32,
}

spelled_as_text!(Size, numbers: true);

impl FromStr for Size {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Ok(Self { width, height }),
            _ => Err(Diagnostic::error(format!("`{text}` is not a size"))
                .with_hint("write WxH in whole numbers, such as 128x96")),
        }
    }
}

impl serde::Serialize for Size {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A screen's pixels for each pixel of a design, such as 1, 1.5 or 3. It is kept to two decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize, schemars::JsonSchema)]
#[serde(try_from = "f64")]
pub struct Density {
    hundredths: u64,
}

impl Density {
    pub(crate) const ONE: Self = Self { hundredths: 100 };

    pub(crate) fn factor(self) -> f64 {
        self.hundredths as f64 / 100.0
    }

    /// At least one, ascending.
    pub(crate) fn each_once(listed: &[Self]) -> Vec<Self> {
        let mut densities = if listed.is_empty() { vec![Self::ONE] } else { listed.to_vec() };
        densities.sort_unstable();
        densities.dedup();
        densities
    }
}

impl TryFrom<f64> for Density {
    type Error = String;

    fn try_from(factor: f64) -> Result<Self, String> {
        if (0.0..=f64::from(u32::MAX)).contains(&factor) {
            return Ok(Self { hundredths: (factor * 100.0).round() as u64 });
        }
        Err(format!("{factor} is not a density"))
    }
}

impl FromStr for Density {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let density = text.trim().parse::<f64>().ok().and_then(|factor| factor.try_into().ok());
        density.ok_or_else(|| Diagnostic::error(format!("`{text}` is not a density")).with_hint("write 1, 1.5 or 2"))
    }
}

impl fmt::Display for Density {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.factor())
    }
}

/// Exactly `N` numbers with commas between them.
pub fn numbers<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let numbers: Option<Vec<T>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

/// A flag's value through the type's `FromStr`, with the error in the form that clap prints.
#[cfg(feature = "cli")]
pub fn from_flag<T: FromStr<Err = Diagnostic>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Diagnostic| error.message_and_hint())
}

pub struct TextVisitor<T> {
    /// Whether a bare number stands for its own spelling.
    pub numbers: bool,
    pub parse: fn(&str) -> Result<T, Diagnostic>,
}

impl<T> Visitor<'_> for TextVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.numbers { "a string or a number" } else { "a string" })
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        (self.parse)(text).map_err(|error| E::custom(error.message_and_hint()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        if !self.numbers {
            return Err(E::invalid_type(serde::de::Unexpected::Signed(number), &self));
        }
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        if !self.numbers {
            return Err(E::invalid_type(serde::de::Unexpected::Float(number), &self));
        }
        self.visit_str(&number.to_string())
    }
}

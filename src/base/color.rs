//! Colours as eight-bit sRGB with straight alpha.

use std::fmt;
use std::str::FromStr;

use super::Diagnostic;
use crate::base::value::spelled_as_text;

/// The contrast that WCAG asks of large text and of graphics, in tenths.
const LEGIBLE: u32 = 30;

/// An sRGB colour with straight (not premultiplied) alpha.
///
/// It parses from any CSS spelling, and displays as `#rrggbb` or `#rrggbbaa`.
///
/// ```
/// let color: thumbgen::Color = "rebeccapurple".parse()?;
/// assert_eq!(color.to_string(), "#663399");
/// # Ok::<(), thumbgen::Diagnostic>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, schemars::JsonSchema)]
#[schemars(with = "String", description = "A CSS colour, such as #3366cc80 or navy")]
pub struct Color([u8; 4]);

impl Color {
    /// `#000000`
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// `#ffffff`
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// `#00000000`
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// A colour with alpha, where 255 is opaque.
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self([red, green, blue, alpha])
    }

    /// Red, green, blue and alpha.
    pub const fn to_rgba(self) -> [u8; 4] {
        self.0
    }

    pub(crate) const fn from_rgba(channels: [u8; 4]) -> Self {
        Self(channels)
    }

    /// An opaque colour from `0xrrggbb`.
    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::rgb(red, green, blue)
    }

    pub(crate) const fn alpha(self) -> u8 {
        self.0[3]
    }

    pub(crate) const fn with_alpha(self, alpha: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }

    /// This colour at `strength` 255ths of its own opacity.
    pub(crate) fn faded(self, strength: u8) -> Self {
        self.with_alpha(((u32::from(self.alpha()) * u32::from(strength) + 127) / 255) as u8)
    }

    /// How light it looks, from 0 to 255, whatever its alpha.
    pub(crate) fn luma(self) -> u8 {
        let [red, green, blue, _] = self.0.map(u32::from);
        ((299 * red + 587 * green + 114 * blue) / 1000) as u8
    }

    /// Whichever is easier to read on this colour.
    pub(crate) fn black_or_white(self) -> Self {
        const LIGHT: u8 = 135;
        if self.luma() > LIGHT || !Self::WHITE.is_legible_on(self) { Self::BLACK } else { Self::WHITE }
    }

    /// Whether it has a contrast of at least 3:1 on an opaque `ground`, as WCAG measures it.
    pub(crate) fn is_legible_on(self, ground: Self) -> bool {
        self.has_contrast(ground, LEGIBLE)
    }

    /// The nearest shade of this colour that is legible on `ground`.
    pub(crate) fn legible_on(self, ground: Self) -> Self {
        self.shade_against(ground, |shade| shade.is_legible_on(ground))
    }

    /// As [`is_legible_on`](Self::is_legible_on), for a contrast of `tenths` to ten.
    pub(crate) fn has_contrast(self, ground: Self, tenths: u32) -> bool {
        let (own, other) = (self.over(ground).lit_luminance(), ground.lit_luminance());
        10 * own.max(other) >= tenths * own.min(other)
    }

    /// The nearest shade of this colour that passes a test: darker on a light `ground`, and lighter on a dark one.
    pub(crate) fn shade_against(self, ground: Self, passes: impl Fn(Self) -> bool) -> Self {
        let extreme = ground.black_or_white();
        let mut shades = (0..=u8::MAX).step_by(15).map(|strength| extreme.faded(strength).over(self));
        shades.find(|&shade| passes(shade)).unwrap_or(extreme)
    }

    /// Relative luminance plus the glare of a room, in whole ten-thousandths so that every machine compares alike.
    fn lit_luminance(self) -> u32 {
        let [red, green, blue, _] = self.0;
        let [red, green, blue, _] = csscolorparser::Color::from_rgba8(red, green, blue, 255).to_linear_rgba();
        (10_000.0 * (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)).round() as u32
    }

    /// Each channel multiplied by that of `tint`, as an engine tints a sprite.
    pub(crate) fn tinted(self, tint: Self) -> Self {
        Self([0, 1, 2, 3].map(|i| ((u32::from(self.0[i]) * u32::from(tint.0[i]) + 127) / 255) as u8))
    }

    /// The largest difference in red, green or blue.
    pub(crate) fn step_to(self, other: Self) -> u8 {
        (0..3).map(|channel| self.0[channel].abs_diff(other.0[channel])).max().unwrap_or_default()
    }

    /// This colour laid over `ground`. It is exact when either one hides the other.
    #[inline]
    pub(crate) fn over(self, ground: Self) -> Self {
        match (self.alpha(), ground.alpha()) {
            (0, _) => return ground,
            (u8::MAX, _) | (_, 0) => return self,
            _ => {}
        }
        if ground.alpha() == u8::MAX {
            // The usual case needs no slow division.
            let (alpha, channel) = (u32::from(self.alpha()), |color: Self, i: usize| u32::from(color.0[i]));
            let mix = |i| ((channel(self, i) * alpha + channel(ground, i) * (255 - alpha) + 127) / 255) as u8;
            return Self::rgb(mix(0), mix(1), mix(2));
        }
        let top = u32::from(self.alpha()) * 255;
        let below = u32::from(ground.alpha()) * u32::from(255 - self.alpha());
        let total = top + below;
        let mix = |i: usize| ((u32::from(self.0[i]) * top + u32::from(ground.0[i]) * below + total / 2) / total) as u8;
        Self([mix(0), mix(1), mix(2), ((total + 127) / 255) as u8])
    }
}

impl FromStr for Color {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let text = text.trim();
        // Shells take `#` for a comment, so `ff8800` is welcome. Words such as `bad` and `face` are more likely slips.
        let hex_word = text.len() < 6
            && text.bytes().all(|byte| byte.is_ascii_hexdigit() && byte.is_ascii_alphabetic())
            && text.bytes().any(|byte| byte != text.as_bytes()[0]);
        match csscolorparser::parse(text) {
            Ok(color) if !hex_word => Ok(Self(color.to_rgba8())),
            _ if text.eq_ignore_ascii_case("none") => Ok(Self::TRANSPARENT),
            _ => Err(Diagnostic::error(format!("`{text}` is not a colour"))
                .with_hint("write #rrggbb, #rrggbbaa, a CSS name such as `navy`, or `transparent`")),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match u32::from_be_bytes(self.0) {
            rgba if self.alpha() == 255 => write!(f, "#{:06x}", rgba >> 8),
            rgba => write!(f, "#{rgba:08x}"),
        }
    }
}

impl serde::Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

spelled_as_text!(Color, numbers: false);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings() {
        for (text, expected) in [("#F80", "#ff8800"), ("ff880080", "#ff880080"), ("fff", "#ffffff"), ("red", "#ff0000")]
        {
            assert_eq!(text.parse::<Color>().unwrap().to_string(), expected);
        }
        for text in ["bad", "face", "", "#12", "blu"] {
            assert!(text.parse::<Color>().is_err(), "{text}");
        }
    }

    #[test]
    fn legibility_ends_where_wcag_says() {
        assert!(Color::hex(0x949494).is_legible_on(Color::WHITE) && !Color::hex(0x959595).is_legible_on(Color::WHITE));
        assert!(Color::hex(0x5a5a5a).is_legible_on(Color::BLACK) && !Color::hex(0x595959).is_legible_on(Color::BLACK));
    }

    #[test]
    fn a_translucent_colour_over_nothing_is_unchanged() {
        for alpha in 1..=255 {
            let color = Color::rgba(201, 3, 77, alpha);
            assert_eq!(color.over(Color::TRANSPARENT), color);
        }
        assert_eq!(Color::BLACK.with_alpha(128).over(Color::WHITE), Color::hex(0x7f7f7f));
    }
}

//! Colours in Oklab, where distance follows how different two colours look.
//!
//! Roots and powers come from `libm`, since those of the platforms round differently.

use std::sync::LazyLock;

use crate::base::Color;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Oklab {
    /// From 0 for black to 1 for white.
    pub lightness: f32,
    pub green_red: f32,
    pub blue_yellow: f32,
}

/// The light that each value of an sRGB channel gives.
static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|value| match value as f32 / 255.0 {
        value if value <= 0.04045 => value / 12.92,
        value => libm::powf((value + 0.055) / 1.055, 2.4),
    })
});

impl Oklab {
    /// Alpha does not count.
    pub fn of(color: Color) -> Self {
        let [red, green, blue, _] = color.to_rgba().map(|value| LINEAR[usize::from(value)]);
        let long = libm::cbrtf(0.412_221_46 * red + 0.536_332_55 * green + 0.051_445_995 * blue);
        let medium = libm::cbrtf(0.211_903_5 * red + 0.680_699_5 * green + 0.107_396_96 * blue);
        let short = libm::cbrtf(0.088_302_46 * red + 0.281_718_85 * green + 0.629_978_7 * blue);
        Self {
            lightness: 0.210_454_26 * long + 0.793_617_8 * medium - 0.004_072_047 * short,
            green_red: 1.977_998_5 * long - 2.428_592_2 * medium + 0.450_593_7 * short,
            blue_yellow: 0.025_904_037 * long + 0.782_771_77 * medium - 0.808_675_77 * short,
        }
    }

    /// About 0.02 where a difference can just be seen, and 1 between black and white.
    pub fn distance(self, other: Self) -> f32 {
        let steps =
            [self.lightness - other.lightness, self.green_red - other.green_red, self.blue_yellow - other.blue_yellow];
        steps.iter().map(|step| step * step).sum::<f32>().sqrt()
    }

    /// How far it is from grey.
    pub fn chroma(self) -> f32 {
        (self.green_red * self.green_red + self.blue_yellow * self.blue_yellow).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_css_parser() {
        for text in ["black", "white", "red", "#55acee", "#020301"] {
            let [lightness, green_red, blue_yellow, _] = csscolorparser::parse(text).unwrap().to_oklaba();
            let distance = Oklab::of(text.parse().unwrap()).distance(Oklab { lightness, green_red, blue_yellow });
            assert!(distance < 1e-4, "{text}: {distance}");
        }
    }
}

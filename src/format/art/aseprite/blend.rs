//! A layer's blend modes. The normal one rounds as Aseprite does; the others follow the W3C's formulas.

use crate::base::Color;

/// Red, green and blue, from 0 to 1.
type Rgb = [f32; 3];

pub const NORMAL: u16 = 0;
/// Hue, saturation, colour and luminosity.
pub const HSL_MODES: std::ops::RangeInclusive<u16> = 12..=15;

/// `above` at some opacity over `below`, in the mode that has this number in a file.
pub fn blend(below: Color, above: Color, mode: u16, opacity: u8) -> Color {
    let alpha = scale(above.alpha(), opacity);
    if below.alpha() == 0 {
        return above.with_alpha(alpha);
    }
    let above = if mode == NORMAL { above } else { mixed(below, above.with_alpha(alpha), mode) };
    let total = i32::from(alpha) + i32::from(below.alpha()) - i32::from(scale(below.alpha(), alpha));
    let (below, above) = (below.to_rgba().map(i32::from), above.to_rgba().map(i32::from));
    let [red, green, blue] = [0, 1, 2].map(|at| (below[at] + (above[at] - below[at]) * i32::from(alpha) / total) as u8);
    Color::rgba(red, green, blue, total as u8)
}

/// The product of two values of which 255 stands for 1.
pub fn scale(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// The colour that a mode makes of `above`, as far as there is something below it.
fn mixed(below: Color, above: Color, mode: u16) -> Color {
    let unit = |color: Color| -> Rgb { [0, 1, 2].map(|at| f32::from(color.to_rgba()[at]) / 255.0) };
    let [back_alpha, front_alpha] = [below, above].map(|color| f32::from(color.alpha()) / 255.0);
    // Aseprite moves towards the mode's colour twice: by the alpha below, and then by the product of both alphas.
    let cover = 1.0 - (1.0 - back_alpha) * (1.0 - back_alpha * front_alpha);
    let (back, front) = (unit(below), unit(above));
    let result = match mode {
        12 => with_luminosity(with_saturation(front, saturation(back)), luminosity(back)),
        13 => with_luminosity(with_saturation(back, saturation(front)), luminosity(back)),
        14 => with_luminosity(front, luminosity(back)),
        15 => with_luminosity(back, luminosity(front)),
        _ => [0, 1, 2].map(|at| mixed_channel(back[at], front[at], mode).clamp(0.0, 1.0)),
    };
    let [red, green, blue] = [0, 1, 2].map(|at| ((front[at] + (result[at] - front[at]) * cover) * 255.0).round() as u8);
    Color::rgb(red, green, blue)
}

fn mixed_channel(back: f32, front: f32, mode: u16) -> f32 {
    let screen = |a: f32, b: f32| a + b - a * b;
    let hard_light =
        |back: f32, front: f32| if front < 0.5 { 2.0 * back * front } else { screen(back, 2.0 * front - 1.0) };
    let ratio = |a: f32, b: f32| if a == 0.0 { 0.0 } else { a / b };
    match mode {
        1 => back * front,
        2 => screen(back, front),
        3 => hard_light(front, back),
        4 => back.min(front),
        5 => back.max(front),
        6 => ratio(back, 1.0 - front),
        7 => 1.0 - ratio(1.0 - back, front),
        8 => hard_light(back, front),
        9 if front <= 0.5 => back - (1.0 - 2.0 * front) * back * (1.0 - back),
        9 if back <= 0.25 => back + (2.0 * front - 1.0) * (((16.0 * back - 12.0) * back + 4.0) * back - back),
        9 => back + (2.0 * front - 1.0) * (back.sqrt() - back),
        10 => (back - front).abs(),
        11 => back + front - 2.0 * back * front,
        16 => back + front,
        17 => back - front,
        18 => ratio(back, front),
        _ => front,
    }
}

fn luminosity([red, green, blue]: Rgb) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: Rgb) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn saturation(color: Rgb) -> f32 {
    let (least, most) = extremes(color);
    most - least
}

fn with_saturation(color: Rgb, saturation: f32) -> Rgb {
    let (least, most) = extremes(color);
    color.map(|value| if most > least { (value - least) * saturation / (most - least) } else { 0.0 })
}

/// A channel that this takes out of range is brought back by making the colour greyer.
fn with_luminosity(color: Rgb, target: f32) -> Rgb {
    let color = color.map(|value| value + target - luminosity(color));
    let (least, most) = extremes(color);
    let vividness = match (least < 0.0, most > 1.0) {
        (true, _) => target / (target - least),
        (_, true) => (1.0 - target) / (most - target),
        _ => 1.0,
    };
    color.map(|value| target + (value - target) * vividness)
}

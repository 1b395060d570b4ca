//! Whether players can tell two inks apart, with full colour vision and without it.

use std::sync::LazyLock;

use crate::base::Color;

/// The least distance in CIELAB at which two small squares look different. Side by side, about 2 just shows.
const LEAST_DISTANCE: f32 = 6.0;
/// The same once a colour blindness is simulated, which is only an estimate of what one person sees.
const LEAST_SIMULATED_DISTANCE: f32 = 10.0;

type Matrix = [[f32; 3]; 3];

/// On linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity. The commonest is first.
const BLINDNESSES: [(&str, Matrix); 3] = [
    ("deuteranopia", [[0.3673, 0.8606, -0.2279], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]]),
    ("protanopia", [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]]),
    ("tritanopia", [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]]),
];

pub fn look_alike(a: Color, b: Color) -> bool {
    distance(linear(a), linear(b)) < LEAST_DISTANCE
}

/// The kinds of colour blindness with which two colours look the same.
pub fn confused_with(a: Color, b: Color) -> impl Iterator<Item = &'static str> {
    let (a, b) = (linear(a), linear(b));
    let seen = |matrix: &Matrix, light| times(matrix, light).map(|it| it.clamp(0.0, 1.0));
    let confuses =
        move |(_, matrix): &&(_, Matrix)| distance(seen(matrix, a), seen(matrix, b)) < LEAST_SIMULATED_DISTANCE;
    BLINDNESSES.iter().filter(confuses).map(|(name, _)| *name)
}

/// The light that each channel gives. Roots and powers come from `libm`, since the platforms' own round differently.
pub fn linear(color: Color) -> [f32; 3] {
    static LIGHT: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|value| match value as f32 / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => libm::powf((light + 0.055) / 1.055, 2.4),
        })
    });
    [0, 1, 2].map(|channel| LIGHT[usize::from(color.to_rgba()[channel])])
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    lab(a).iter().zip(lab(b)).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

/// CIELAB under D65. Unlike Oklab it is linear near black, where a stray `#010101` is most common.
fn lab(light: [f32; 3]) -> [f32; 3] {
    const TO_XYZ: Matrix = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];
    let [x, y, z] =
        times(&TO_XYZ, light).map(|it| if it > 0.008_856 { libm::cbrtf(it) } else { 7.787 * it + 16.0 / 116.0 });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

fn times(matrix: &Matrix, vector: [f32; 3]) -> [f32; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(weight, it)| weight * it).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_well_known_confusions_are_found_and_a_safe_palette_passes() {
        let confused = |a, b| Vec::from_iter(confused_with(Color::hex(a), Color::hex(b))).join(" ");
        assert_eq!(confused(0xc0392b, 0x6f7a20), "deuteranopia");
        assert_eq!(confused(0x0000ff, 0x8000ff), "protanopia");
        // Okabe and Ito's.
        let safe = [0x000000, 0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7];
        for (index, &second) in safe.iter().enumerate() {
            assert!(safe[..index].iter().all(|&first| confused(first, second).is_empty()), "{second:x}");
        }
    }
}

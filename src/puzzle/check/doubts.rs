//! Puzzles that obey the rules, but are hardly what their author meant. Most are signs of a file that was misread.

use crate::base::{Color, Diagnostic};
use crate::puzzle::{Body, Nonogram, cells_by_ink};

/// The least distance in CIELAB at which two small squares look different. Side by side, about 2 just shows.
const LEAST_INK_DISTANCE: f32 = 6.0;

/// The warnings about a puzzle that need no solver.
pub fn doubts(body: &Body) -> Vec<Diagnostic> {
    let Body::Nonogram(nonogram) = body else { return Vec::new() };
    let cells = cells_by_ink(nonogram.clues().rows());
    fill_doubt(nonogram, cells.iter().sum()).into_iter().chain(ink_doubt(nonogram, &cells)).collect()
}

fn fill_doubt(nonogram: &Nonogram, filled: usize) -> Option<Diagnostic> {
    let (width, height) = nonogram.size();
    if filled == 0 {
        Some(Diagnostic::warning("the nonogram has no filled cell"))
    } else if filled == width * height {
        let hint =
            "if one of its colours is the background, say so with --empty-color, or `symbols` in a [[read]] table";
        Some(Diagnostic::warning("the nonogram has no empty cell").with_hint(hint))
    } else {
        None
    }
}

fn ink_doubt(nonogram: &Nonogram, cells: &[usize]) -> Option<Diagnostic> {
    let paper = nonogram.colors.background.unwrap_or(Color::WHITE).over(Color::WHITE);
    let inks = nonogram.colors.inks.iter().zip(cells).filter(|&(_, &count)| count > 0);
    let inks: Vec<_> = inks.map(|(ink, _)| (ink, lab(ink.over(paper)))).collect();
    for (index, (first, here)) in inks.iter().enumerate() {
        for (second, there) in &inks[index + 1..] {
            let distance = here.iter().zip(there).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt();
            if distance < LEAST_INK_DISTANCE {
                let warning = Diagnostic::warning(format!("a player cannot tell the inks {first} and {second} apart"));
                return Some(warning.with_hint("make them one colour, or move them further apart"));
            }
        }
    }
    None
}

/// CIELAB under D65. Unlike Oklab it is linear near black, where a stray `#010101` is most common.
fn lab(color: Color) -> [f32; 3] {
    const TO_XYZ: [[f32; 3]; 3] = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];
    let linear = color.to_rgba().map(|channel| match f32::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    let [x, y, z] =
        TO_XYZ.map(|weights| match weights.iter().zip(linear).map(|(weight, it)| weight * it).sum::<f32>() {
            dark @ ..=0.008_856 => 7.787 * dark + 16.0 / 116.0,
            light => light.cbrt(),
        });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

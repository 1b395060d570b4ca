//! Puzzles that obey the rules, but are hardly what their author meant. Most are signs of a file that was misread.

use crate::base::{Color, Diagnostic};
use crate::puzzle::{Body, Nonogram, cells_by_ink, vision};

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
    let (first, second) = ink_pairs(nonogram, cells).find(|(_, [a, b])| vision::look_alike(*a, *b))?.0.into();
    let warning = Diagnostic::warning(format!("a player cannot tell the inks {first} and {second} apart"));
    Some(warning.with_hint("make them one colour, or move them further apart"))
}

/// A warning for each two inks that only players with full colour vision can tell apart.
pub fn color_blind_doubts(body: &Body) -> Vec<Diagnostic> {
    let Body::Nonogram(nonogram) = body else { return Vec::new() };
    let doubt = |([first, second], [a, b]): ([Color; 2], [Color; 2])| {
        let kinds = Vec::from_iter(vision::confused_with(a, b));
        let message = format!("the inks {first} and {second} look the same with {}", kinds.join(" or "));
        let hint = "make one lighter or darker, or set `symbols = true` in the theme";
        (!kinds.is_empty() && !vision::look_alike(a, b)).then(|| Diagnostic::warning(message).with_hint(hint))
    };
    ink_pairs(nonogram, &cells_by_ink(nonogram.clues().rows())).filter_map(doubt).collect()
}

/// Each two of the inks that have `cells`: as they are given, and as they look on the paper.
fn ink_pairs(nonogram: &Nonogram, cells: &[usize]) -> impl Iterator<Item = ([Color; 2], [Color; 2])> + use<> {
    let paper = nonogram.colors.background.unwrap_or(Color::WHITE).over(Color::WHITE);
    let inks = nonogram.colors.inks.iter().zip(cells).filter(|&(_, &count)| count > 0);
    let inks: Vec<_> = inks.map(|(&ink, _)| ink).collect();
    let mut pairs = Vec::new();
    for (index, &first) in inks.iter().enumerate() {
        pairs.extend(inks[index + 1..].iter().map(|&second| [first, second]));
    }
    pairs.into_iter().map(move |pair| (pair, pair.map(|ink| ink.over(paper))))
}

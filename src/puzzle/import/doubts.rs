//! Signs that a level does not show its art well, or is no fun to solve.

use super::pixels::{Area, crop, neighbours};
use super::sample::{self, Sampled};
use super::shape;
use super::solvable::Solvable;
use super::tones::{self, BACKGROUND, Shares, Tone};
use crate::base::Grid;
use crate::puzzle::solve::nonogram::grade;
use crate::puzzle::{Cell, Clues, Ink};

/// Why someone should look at a level before it ships.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Doubts {
    /// The higher, the more doubtful. It is 0 for a level without any sign of trouble.
    pub score: u32,
    /// A few words for each clear sign, such as `a blob`. The strongest is first.
    pub reasons: Vec<&'static str>,
}

impl Doubts {
    /// Of the puzzle that was made of this area of the art.
    pub(super) fn of(art: &Sampled, area: &Area, puzzle: &Solvable) -> Self {
        /// From this strength a sign is named.
        const CLEAR: f32 = 0.5;
        let cells = puzzle.picture.grid();
        let (shares, shape) = (crop(&art.shares, area), crop(&art.shape, area));
        let lost = f32::max(
            between(0.2, 0.9, lost_edges(cells, &sample::pick(&shares, &art.tones, &shape), &art.tones)),
            between(0.06, 0.18, blur(&shares, &art.tones)),
        );
        let mut signs = [
            (blob(cells), "a blob"),
            (noise(cells), "noise"),
            (lost, "lost parts"),
            (between(20.0, 10.0, rating(puzzle)), "trivial to solve"),
            (between(0.02, 0.1, puzzle.repaired as f32 / cells.values().len() as f32), "many repairs"),
        ];
        signs.sort_by(|a, b| b.0.total_cmp(&a.0));
        Self {
            score: signs.iter().map(|(strength, _)| (100.0 * strength) as u32).sum(),
            reasons: signs.iter().filter(|(strength, _)| *strength >= CLEAR).map(|&(_, reason)| reason).collect(),
        }
    }
}

/// How far a measure is on the way from `harmless` to `bad`, from 0 to 1.
fn between(harmless: f32, bad: f32, measure: f32) -> f32 {
    ((measure - harmless) / (bad - harmless)).clamp(0.0, 1.0)
}

/// How near the picture is to a lump of one ink without holes or dents, from 0 to 1.
pub fn blob(cells: &Grid<Cell>) -> f32 {
    let inks = Ink::all().map(Cell::Filled);
    let main = inks.max_by_key(|ink| cells.values().iter().filter(|&cell| cell == ink).count());
    let filled = cells.values().iter().filter(|&&cell| cell != Cell::Empty);
    let in_other_inks = share(filled.map(|&cell| Some(cell) != main));
    between(0.22, 0.06, shape::concavity(&cells.map(|&cell| cell != Cell::Empty)) + in_other_inks)
}

/// How much of the picture is cells that are like at most one of their neighbours, from 0 to 1.
pub fn noise(cells: &Grid<Cell>) -> f32 {
    let used = crop(cells, &Area::around_or_whole(cells, |cell| cell != Cell::Empty));
    let alike = |place| neighbours(&used, place).map(|next| next.map_or(Cell::Empty, |next| used[next]) == used[place]);
    let lone = share(used.places().map(|place| alike(place).into_iter().filter(|&is_alike| is_alike).count() <= 1));
    between(0.1, 0.3, lone)
}

/// The share of the clear edges inside the subject that the puzzle does not show. A few may go unnoticed.
fn lost_edges(cells: &Grid<Cell>, shown: &Grid<usize>, tones: &[Tone]) -> f32 {
    const CLEAR_CONTRAST: f32 = 0.15;
    let pairs =
        shown.places().flat_map(|place| neighbours(shown, place).into_iter().flatten().map(move |next| (place, next)));
    let edges = pairs.filter(|&(a, b)| {
        tones.get(shown[a]).zip(tones.get(shown[b])).is_some_and(|(a, b)| a.lab.distance(b.lab) > CLEAR_CONTRAST)
    });
    let unnoticed = std::iter::repeat_n(false, cells.width() + cells.height());
    share(edges.map(|(a, b)| cells[a] == cells[b]).chain(unnoticed))
}

/// How mixed the cells that the subject reaches are, on average. It is high where the art is finer than the cells.
fn blur(shares: &Grid<Shares>, tones: &[Tone]) -> f32 {
    let of_cell = |shares: &Shares| {
        let mean = tones::blend(tones, shares)?;
        let in_color: f32 = tones.iter().zip(shares).map(|(tone, share)| share * tone.lab.distance(mean)).sum();
        Some(in_color + shares[BACKGROUND] * (1.0 - shares[BACKGROUND]))
    };
    let all: Vec<_> = shares.values().iter().filter_map(of_cell).collect();
    all.iter().sum::<f32>() / all.len().max(1) as f32
}

/// In tenths: 10 if one sweep of line logic is enough, 15 for two, and 17 for three.
fn rating(puzzle: &Solvable) -> f32 {
    grade(&Clues::of(&puzzle.picture), puzzle.start.as_ref(), &puzzle.picture).tenths as f32
}

/// The share of answers that are true.
fn share(answers: impl Iterator<Item = bool>) -> f32 {
    let (yes, all) = answers.fold((0, 0), |(yes, all), answer| (yes + usize::from(answer), all + 1));
    yes as f32 / all.max(1) as f32
}

//! What authors mean by their words for difficulty.

use std::ops::RangeInclusive;

use crate::puzzle::Difficulty::{self, Easy, Expert, Hard, Medium};

/// The grades that a label may fairly stand for. `None` for a number or an unknown word, whose scale is unknown.
pub fn grades(label: &str) -> Option<RangeInclusive<Difficulty>> {
    let word: String = label.chars().filter(char::is_ascii_alphanumeric).collect();
    Some(match word.to_ascii_lowercase().as_str() {
        "easy" | "veryeasy" | "simple" | "beginner" | "trivial" | "novice" => Easy..=Easy,
        "medium" | "normal" | "moderate" | "intermediate" => Medium..=Medium,
        "hard" | "difficult" => Hard..=Hard,
        "veryhard" | "advanced" | "challenging" | "tough" => Hard..=Expert,
        "expert" | "extreme" | "evil" | "diabolical" | "fiendish" | "master" | "insane" => Expert..=Expert,
        _ => return None,
    })
}

/// Whether a nonogram's label is close enough to its grade. Authors label one by its size as much as by its logic, so
/// the next grade up or down will do, unless the label promises that line logic is enough.
pub fn is_near(labelled: &RangeInclusive<Difficulty>, found: Difficulty) -> bool {
    match found {
        Easy => labelled.contains(&Medium),
        Medium => *labelled.start() <= Hard,
        Hard | Expert => *labelled.end() >= Hard,
    }
}

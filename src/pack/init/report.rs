//! Tells the user what `init` has found in a project, and what it has left out.

use std::collections::BTreeMap;

use super::adoption::{Adoption, Group};
use super::weigh::LeftOut;
use crate::base::{plural, some_of};

/// A line for each group of levels, and for each reason to leave files out.
pub fn findings(adoption: &Adoption, others: &[(String, LeftOut)]) -> Vec<String> {
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    for (path, reason) in others {
        by_reason.entry(*reason).or_default().push(&**path);
    }
    let left_out = by_reason.into_iter().filter_map(|(reason, paths)| {
        let what = match reason {
            LeftOut::Damaged => "could not read what seems meant as levels (`thumbgen inspect` shows why)",
            LeftOut::Unread => "left out what lies among levels but has none that thumbgen can read",
            LeftOut::Test => "left out the grids of tests",
            LeftOut::Copy => "left out copies of those levels",
            LeftOut::Solutions => "left out sudoku that are only solutions",
            LeftOut::OtherKind => "left out the other kind of puzzle",
            LeftOut::OtherGrid => "left out grids that seem to be no levels, such as tile maps and examples",
            LeftOut::Picture => "left out pictures that seem to be no levels",
            LeftOut::Unrelated => return None,
        };
        Some(format!("{what}, in {}", some_of("file", paths.into_iter())))
    });
    adoption.groups.iter().map(found).chain(left_out).collect()
}

fn found(group: &Group) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for puzzle in group.files.iter().flat_map(|file| file.puzzles()) {
        *counts.entry(puzzle.body.kind().name()).or_default() += 1;
    }
    let counts: Vec<_> = counts.into_iter().map(|(kind, count)| plural(count, &format!("{kind} level"))).collect();
    let place = match &group.inputs[..] {
        [only] => only.clone(),
        inputs => some_of("file", inputs.iter().map(String::as_str)),
    };
    let ids = match &group.ids.all[..] {
        [] if group.ids.template.is_some() => {
            ", but some ids are missing or repeat; `thumbgen pack` names them".to_owned()
        }
        [] => String::new(),
        [only] => format!(", with the id `{only}`"),
        [first, .., last] => format!(", with the ids `{first}` to `{last}`"),
    };
    format!("found {} in {place}{ids}", counts.join(" and "))
}

//! The tables that might read a tree, going by the shapes of its values.

use super::key::{TableKey, declare_symbols};
use crate::format::levels::outline::{Part, Shape};
use crate::format::{Role, keys, quoted};

/// The likeliest come first.
pub fn of_parts(parts: &[Part]) -> Vec<Vec<TableKey>> {
    let mut proposals = Vec::new();
    for part in parts {
        let beside = |shapes: &'static [Shape]| {
            let siblings = parts.iter().filter(|it| it.records == part.records && it.path != part.path);
            siblings.filter(|other| shapes.contains(&other.shape) && !other.path.is_empty())
        };
        let with_each = |own: Vec<TableKey>, role, shapes| {
            beside(shapes).map(move |other| own.iter().cloned().chain(field(role, other)).collect::<Vec<_>>())
        };
        let records =
            (!part.records.is_empty()).then(|| TableKey::sure(format!("records = {}", quoted(&part.records))));
        let own = |role| records.iter().cloned().chain(field(role, part)).collect::<Vec<_>>();
        match part.shape {
            Shape::Problem => {
                proposals.extend(with_each(own(Role::Problem), Role::Solution, &[Shape::Solution]).take(1));
                proposals.push(own(Role::Problem));
            }
            Shape::Solution if beside(&[Shape::Problem]).next().is_none() => {
                const SELECTIONS: &[Shape] = &[Shape::Numbers, Shape::Flat, Shape::Picture, Shape::Clues];
                for other in beside(SELECTIONS) {
                    let table = |role| own(Role::Solution).into_iter().chain(field(role, other)).collect();
                    proposals.extend(selections(&other.path).iter().copied().map(table));
                }
            }
            Shape::Picture | Shape::Flat => {
                let symbols = own(Role::Picture).into_iter().chain(declare_symbols(&part.symbols)).collect();
                for keys in [own(Role::Picture), symbols] {
                    let widths = with_each(keys.clone(), Role::Width, &[Shape::Count]);
                    proposals.push(keys);
                    proposals.extend(widths.filter(|_| part.shape == Shape::Flat));
                }
            }
            Shape::Clues if !matches!(Role::of_clues(&part.path), Some(Role::Columns)) => {
                proposals.extend(with_each(own(Role::Rows), Role::Columns, &[Shape::Clues]));
            }
            Shape::Numbers if Role::of_grid(&part.path).is_some() || part.path.is_empty() => {
                proposals.push(own(Role::Picture).into_iter().chain([TableKey::bits()]).collect());
            }
            _ => {}
        }
    }
    proposals
}

fn field(role: Role, part: &Part) -> Option<TableKey> {
    (!part.path.is_empty()).then(|| TableKey::sure(format!("fields.{} = {}", role.name(), quoted(&part.path))))
}

/// What the cells under a key may be to a sudoku's solution.
fn selections(key: &str) -> &'static [Role] {
    if keys::has(key, &["given", "fixed", "clue", "hint", "visible", "shown", "revealed", "open"]) {
        &[Role::Givens]
    } else if keys::has(key, &["blank", "hidden", "empty", "removed", "hole"]) {
        &[Role::Blanks]
    } else {
        &[Role::Givens, Role::Blanks]
    }
}

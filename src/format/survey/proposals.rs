//! The keys that are offered to the user, and those that might read a tree, going by the shapes of its values.

use std::collections::BTreeSet;

use crate::format::levels::outline::{Part, Shape};
use crate::format::nonogram::cells::CellToken;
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

/// One line of a table, or several that go together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TableKey {
    pub line: String,
    /// Why the user has to confirm it, unless the file does.
    pub doubt: Option<String>,
}

impl TableKey {
    pub fn sure(line: impl Into<String>) -> Self {
        Self { line: line.into(), doubt: None }
    }

    pub fn doubtful(line: impl Into<String>, doubt: impl Into<String>) -> Self {
        Self { line: line.into(), doubt: Some(doubt.into()) }
    }

    pub fn bits() -> Self {
        Self::doubtful("bits = \"high-first\"", "if the pictures are mirrored, it is \"low-first\"")
    }
}

/// Gives each symbol a meaning to start from: the likeliest is empty, and the others get spare colours.
pub fn declare_symbols(used: &BTreeSet<String>) -> Option<TableKey> {
    const COLORS: [&str; 8] = ["black", "red", "blue", "green", "gold", "orange", "purple", "brown"];
    let token = |symbol: &str| CellToken::of_word(symbol, &Default::default());
    let is_usual_empty = |symbol: &&String| token(symbol).is_some_and(CellToken::is_empty);
    let is_likely_empty = |symbol: &&String| {
        keys::is_one_of(symbol, &["o", "w", "e", "white", "blank", "off", "none"])
            || !symbol.contains(char::is_alphanumeric) && *symbol != "#"
    };
    let empty = used.iter().find(is_usual_empty).or_else(|| used.iter().find(is_likely_empty)).or(used.first())?;
    let mut meanings = vec![format!("{} = \"empty\"", quoted(empty))];
    for (symbol, color) in used.iter().filter(|&symbol| symbol != empty).zip(COLORS) {
        meanings.push(format!("{} = \"{}\"", quoted(symbol), if used.len() == 2 { "filled" } else { color }));
    }
    let line = format!("symbols = {{ {} }}", meanings.join(", "));
    Some(match used.len() == 2 && is_usual_empty(&empty) {
        true => TableKey::sure(line),
        false => TableKey::doubtful(line, "the file does not say what its cells mean, so these meanings are made up"),
    })
}

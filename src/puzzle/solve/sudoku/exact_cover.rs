//! A second opinion for the tests: Knuth's Algorithm X on plain lists.
//!
//! It shares nothing with the solvers, and works out the rules anew from the fields of a record.

use std::collections::HashMap;

use crate::puzzle::Sudoku;

/// How many solutions there are, up to `limit`.
pub fn count_solutions(sudoku: &Sudoku, limit: usize) -> usize {
    let (fields, side) = (sudoku.houses().fields(), sudoku.givens().side());
    let (width, height) = fields.box_size.split_once('x').unwrap_or(("3", "3"));
    let (width, height): (usize, usize) = (width.parse().unwrap(), height.parse().unwrap());

    // A choice is a digit in a cell, and is listed as the constraints that it meets.
    let mut numbers = HashMap::new();
    let mut choices = Vec::new();
    for (cell, &given) in sudoku.givens().digits().iter().enumerate() {
        let (x, y) = (cell % side, cell / side);
        let region = fields.regions.as_bytes().get(cell).copied().map_or(y / height * side + x / width, usize::from);
        for digit in 1..=side {
            let mut constraints = vec![("cell", x, y), ("row", y, digit), ("column", x, digit), ("box", region, digit)];
            if fields.variant == "diagonal" && x == y {
                constraints.push(("diagonal", 0, digit));
            }
            if fields.variant == "diagonal" && x + y == side - 1 {
                constraints.push(("diagonal", 1, digit));
            }
            let mut choice = Vec::new();
            for constraint in constraints {
                let next = numbers.len();
                choice.push(*numbers.entry(constraint).or_insert(next));
            }
            if given == 0 || usize::from(given) == digit {
                choices.push(choice);
            }
        }
    }
    let choices: Vec<_> = choices.iter().map(Vec::as_slice).collect();
    count(&choices, &vec![false; numbers.len()], limit)
}

fn count(choices: &[&[usize]], is_met: &[bool], limit: usize) -> usize {
    let mut sizes = vec![0; is_met.len()];
    for &constraint in choices.iter().copied().flatten() {
        sizes[constraint] += 1;
    }
    let open = (0..is_met.len()).filter(|&constraint| !is_met[constraint]);
    let Some(tightest) = open.min_by_key(|&constraint| sizes[constraint]) else { return 1 };
    let mut found = 0;
    for choice in choices.iter().filter(|choice| choice.contains(&tightest)) {
        let mut is_met = is_met.to_vec();
        for &constraint in *choice {
            is_met[constraint] = true;
        }
        let mut rest = choices.to_vec();
        rest.retain(|other| other.iter().all(|&constraint| !is_met[constraint]));
        found += count(&rest, &is_met, limit - found);
        if found == limit {
            break;
        }
    }
    found
}

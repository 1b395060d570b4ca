//! Chains and nets: assume a candidate true or false, and follow that to a contradiction.
//!
//! Exactly one candidate is true in each group, which is a cell or a digit in a house. So a true candidate makes the
//! rest of its groups false, and the last one left in a group is true. Every assumption is a bit, and all are followed
//! at once, a step at a time, so the shortest proofs turn up first.

use std::array::from_fn;

use super::Findings;
use crate::puzzle::MAX_SIDE;
use crate::puzzle::solve::sudoku::geometry::MAX_HOUSES_OF_CELL;
use crate::puzzle::solve::sudoku::sets::*;
use crate::puzzle::solve::sudoku::sheet::Sheet;

/// What a proof may use.
#[derive(Clone, Copy)]
pub struct Logic {
    /// Groups that are cells, which lead from one digit to another.
    cells: bool,
    /// The last candidate of a group that had more than two.
    nets: bool,
    /// A whole group being false as the contradiction.
    branches: bool,
}

impl Logic {
    pub const ONE_DIGIT: Self = Self { cells: false, nets: false, branches: false };
    pub const CHAIN: Self = Self { cells: true, ..Self::ONE_DIGIT };
    pub const NISHIO: Self = Self { nets: true, ..Self::ONE_DIGIT };
    pub const FORCING: Self = Self { branches: true, ..Self::CHAIN };
    pub const NET: Self = Self { nets: true, ..Self::CHAIN };
}

const WORDS: usize = 4;

/// A set of assumptions.
type Assumptions = [u64; WORDS];

/// Reports the opposite of each assumption that `logic` refutes, from the shortest proofs up.
///
/// Only a wrong assumption can be refuted, so knowing the answers saves following the right ones.
pub fn refute<C: CellSet>(sheet: &Sheet<C>, logic: Logic, out: &mut Findings<C>) {
    let geometry = sheet.geometry;
    let digits = if logic.cells { geometry.all_digits() } else { out.promising_digits(sheet) };
    if digits == 0 {
        return;
    }
    let graph = Graph::new(sheet, logic, digits);
    for batch in (0..graph.candidates.len()).step_by(64 * WORDS) {
        let is_true = |&(cell, digit): &(usize, usize)| sheet.answer(cell) == digit;
        let assumed_true = graph.candidates[batch..].iter().take(64 * WORDS).map(|candidate| !is_true(candidate));
        let mut spread = Spread::new(&graph, batch, assumed_true);
        loop {
            for (assumption, size) in spread.refutations() {
                match graph.candidates[batch + assumption] {
                    (cell, digit) if spread.holds(0, batch + assumption, assumption) => {
                        out.eliminate(length_extra(size), sheet, C::only(cell), 1 << digit);
                    }
                    (cell, digit) => out.place(length_extra(size), cell, digit),
                }
            }
            let shortest_to_come = length_extra(2 * spread.step());
            if out.allowed_extra().is_some_and(|allowed| allowed <= shortest_to_come) || !spread.advance() {
                break;
            }
        }
    }
}

/// The tenths that a proof of so many statements adds: one each time that it grows by a third or a half.
pub fn length_extra(size: usize) -> u32 {
    let limits = (0..).flat_map(|doublings| [4 << doublings, 6 << doublings]);
    limits.take_while(|limit| limit + 2 < size).count() as u32
}

const NO_GROUP: u16 = u16::MAX;

struct Graph {
    logic: Logic,
    /// A cell and a digit each.
    candidates: Vec<(usize, usize)>,
    /// For each candidate its groups: that of its cell, then those of its houses, then [`NO_GROUP`].
    groups_of: Vec<[u16; 1 + MAX_HOUSES_OF_CELL]>,
    groups: Vec<Group>,
    /// The groups of two, and the larger ones, for the inner loops.
    pairs: Vec<[u16; 2]>,
    crowds: Vec<Group>,
}

#[derive(Clone, Copy, Default)]
struct Group {
    candidates: [u16; MAX_SIDE],
    size: u16,
}

impl Group {
    fn push(&mut self, candidate: usize) {
        self.candidates[usize::from(self.size)] = candidate as u16;
        self.size += 1;
    }

    fn members(&self) -> impl Iterator<Item = usize> {
        self.candidates[..usize::from(self.size)].iter().map(|&candidate| usize::from(candidate))
    }
}

impl Graph {
    fn new<C: CellSet>(sheet: &Sheet<C>, logic: Logic, digits: SmallSet) -> Self {
        let geometry = sheet.geometry;
        let (mut candidates, mut groups_of) = (Vec::with_capacity(256), Vec::with_capacity(256));
        let mut groups = vec![Group::default(); geometry.cell_count() + geometry.houses().len() * geometry.side()];
        for cell in 0..geometry.cell_count() {
            for digit in each(sheet.candidates(cell) & digits) {
                let mut own = [NO_GROUP; 1 + MAX_HOUSES_OF_CELL];
                own[0] = cell as u16;
                if logic.cells {
                    groups[cell].push(candidates.len());
                }
                for (slot, house) in own[1..].iter_mut().zip(geometry.houses_of(cell)) {
                    let group = geometry.cell_count() + house * geometry.side() + digit;
                    groups[group].push(candidates.len());
                    *slot = group as u16;
                }
                groups_of.push(own);
                candidates.push((cell, digit));
            }
        }
        let (mut pairs, mut crowds) = (Vec::with_capacity(128), Vec::with_capacity(256));
        for group in &groups {
            match group.size {
                0..2 => {}
                2 => pairs.push([group.candidates[0], group.candidates[1]]),
                _ => crowds.push(*group),
            }
        }
        // Runs of one size make the loops over members predictable.
        crowds.sort_by_key(|group| group.size);
        Self { logic, candidates, groups_of, groups, pairs, crowds }
    }

    /// Whether the last candidate left in this group counts as true.
    fn is_strong(&self, group: &Group) -> bool {
        group.size == 2 || self.logic.nets && group.size > 2
    }
}

/// What follows from a batch of assumptions. Even steps find true candidates, and odd steps false ones.
struct Spread<'a> {
    graph: &'a Graph,
    /// By step and candidate, the assumptions that have shown it true or false by then.
    facts: Vec<Vec<Assumptions>>,
    /// The first candidate of the batch, which assumption 0 is about.
    batch: usize,
    refuted: Assumptions,
}

/// That a candidate is true or false, as known by a step.
#[derive(Clone, Copy, PartialEq)]
struct Statement {
    step: usize,
    candidate: usize,
}

impl<'a> Spread<'a> {
    fn new(graph: &'a Graph, batch: usize, assumed_true: impl Iterator<Item = bool>) -> Self {
        let mut facts = vec![vec![[0; WORDS]; graph.candidates.len()]; 2];
        for (assumption, is_true) in assumed_true.enumerate() {
            facts[usize::from(!is_true)][batch + assumption][assumption / 64] = 1 << (assumption % 64);
        }
        let mut spread = Self { graph, facts, batch, refuted: [0; WORDS] };
        spread.deduce();
        spread
    }

    fn step(&self) -> usize {
        self.facts.len() - 1
    }

    fn holds(&self, step: usize, candidate: usize, assumption: usize) -> bool {
        self.facts[step][candidate][assumption / 64] >> (assumption % 64) & 1 != 0
    }

    /// Takes a step. False if it finds nothing new.
    fn advance(&mut self) -> bool {
        self.facts.push(self.facts[self.step() - 1].clone());
        self.deduce();
        self.facts[self.step()] != self.facts[self.step() - 2]
    }

    /// Fills in the latest step from the one before.
    fn deduce(&mut self) {
        let finds_true = self.step().is_multiple_of(2);
        let [.., before, now] = &mut self.facts[..] else { return };
        for [a, b] in self.graph.pairs.iter().map(|&[a, b]| [usize::from(a), usize::from(b)]) {
            now[a] = from_fn(|word| now[a][word] | before[b][word]);
            now[b] = from_fn(|word| now[b][word] | before[a][word]);
        }
        if finds_true && !self.graph.logic.nets {
            return;
        }
        // A candidate is false if any other of a group is true, and true if no other is anything but false.
        let flip = if finds_true { u64::MAX } else { 0 };
        for group in &self.graph.crowds {
            let (mut once, mut twice) = ([0; WORDS], [0; WORDS]);
            for member in group.members() {
                let known = before[member];
                twice = from_fn(|word| twice[word] | once[word] & (known[word] ^ flip));
                once = from_fn(|word| once[word] | known[word] ^ flip);
            }
            for member in group.members() {
                let (known, found) = (before[member], now[member]);
                now[member] = from_fn(|word| found[word] | (twice[word] | once[word] & !(known[word] ^ flip)) ^ flip);
            }
        }
    }

    /// The assumptions that the latest step refutes, each with the number of statements in its proof.
    fn refutations(&mut self) -> Vec<(usize, usize)> {
        let (step, graph) = (self.step(), self.graph);
        let mut found = Vec::new();
        if !graph.logic.branches {
            for candidate in 0..graph.candidates.len() {
                let (now, before) = (&self.facts[step][candidate], &self.facts[step - 1][candidate]);
                if (0..WORDS).fold(0, |any, word| any | now[word] & before[word] & !self.refuted[word]) != 0 {
                    self.refute_by(&[step, step - 1].map(|step| Statement { step, candidate }), &mut found);
                }
            }
        } else if step % 2 == 1 {
            for group in &graph.crowds {
                let all_false: Vec<_> = group.members().map(|candidate| Statement { step, candidate }).collect();
                self.refute_by(&all_false, &mut found);
            }
        }
        found
    }

    /// Refutes the assumptions that lead to all of some statements, which cannot all be so.
    fn refute_by(&mut self, statements: &[Statement], found: &mut Vec<(usize, usize)>) {
        let fresh = statements.iter().fold(self.refuted.map(|word| !word), |all, &Statement { step, candidate }| {
            from_fn(|word| all[word] & self.facts[step][candidate][word])
        });
        for (word, bits) in fresh.into_iter().enumerate().filter(|&(_, bits)| bits != 0) {
            self.refuted[word] |= bits;
            for assumption in each(bits).map(|bit| word * 64 + bit) {
                let size = match self.graph.logic {
                    Logic { nets: true, .. } => self.proof_size(statements, assumption),
                    // Each branch is a chain of its own, and spells out what it shares with the others.
                    Logic { branches: true, .. } => {
                        statements.iter().map(|&it| self.proof_size(&[it], assumption)).sum()
                    }
                    // A chain has a statement a step on either side of the clash. A false start comes a step late.
                    _ => 2 * (self.step() - usize::from(!self.holds(0, self.batch + assumption, assumption))),
                };
                found.push((assumption, size));
            }
        }
    }

    /// How many statements it takes to get from an assumption to these, counting both.
    fn proof_size(&self, statements: &[Statement], assumption: usize) -> usize {
        let earliest = |Statement { mut step, candidate }| {
            while step >= 2 && self.holds(step - 2, candidate, assumption) {
                step -= 2;
            }
            Statement { step, candidate }
        };
        let mut proof = Vec::with_capacity(32);
        proof.extend(statements.iter().copied().map(earliest));
        let mut explained = 0;
        while let Some(&Statement { step, candidate }) = proof.get(explained) {
            explained += 1;
            if step < 2 && candidate == self.batch + assumption {
                continue;
            }
            let holds = |&other: &usize| other != candidate && self.holds(step - 1, other, assumption);
            let mut groups = self.graph.groups_of[candidate]
                .iter()
                .take_while(|&&group| group != NO_GROUP)
                .map(|&group| &self.graph.groups[usize::from(group)]);
            let (group, needed) = if step % 2 == 1 {
                (groups.find(|group| group.members().any(|other| holds(&other))), 1)
            } else {
                let is_last = |group: &&Group| group.members().all(|other| other == candidate || holds(&other));
                (
                    groups.filter(|group| self.graph.is_strong(group)).filter(is_last).min_by_key(|group| group.size),
                    MAX_SIDE,
                )
            };
            for other in group.into_iter().flat_map(Group::members).filter(holds).take(needed) {
                let reason = earliest(Statement { step: step - 1, candidate: other });
                if !proof.contains(&reason) {
                    proof.push(reason);
                }
            }
        }
        proof.len()
    }
}

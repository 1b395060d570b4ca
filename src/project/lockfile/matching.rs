//! Gives today's levels the ids under which their puzzles shipped.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{LockedLevel, Lockfile};
use crate::base::id;

/// One of today's levels.
pub struct Candidate<'a> {
    /// The id that follows from its file.
    pub name: &'a str,
    pub fingerprint: &'a str,
    /// The id under which its file was last packed, if that held only one level.
    pub last_id: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It is a locked puzzle, wherever it is now.
    Shipped,
    /// It has a locked id, and another puzzle.
    Changed,
    New,
}

#[derive(Debug)]
pub struct Matching<'a> {
    /// For each candidate.
    pub ids: Vec<(String, Standing)>,
    /// The locked levels that no candidate stands for.
    pub gone: Vec<&'a LockedLevel>,
}

impl Lockfile {
    pub fn match_with(&self, candidates: &[Candidate]) -> Matching<'_> {
        let mut pairs = Pairs { locked: &self.levels, partners: vec![None; candidates.len()], taken: HashSet::new() };
        // The finer keys only decide among levels that are the same puzzle.
        let by_puzzle: [fn(&str) -> String; 3] = [str::to_owned, file_name, |_| String::new()];
        for key in by_puzzle {
            let of_locked = |locked: &LockedLevel| (locked.fingerprint.clone(), key(&locked.id));
            let keys = candidates.iter().map(|level| Some((level.fingerprint.to_owned(), key(level.name))));
            pairs.add(of_locked, keys, Standing::Shipped);
        }
        let by_id = |locked: &LockedLevel| id::folded(&locked.id);
        pairs.add(by_id, candidates.iter().map(|level| level.last_id.map(id::folded)), Standing::Changed);
        pairs.add(by_id, candidates.iter().map(|level| Some(id::folded(level.name))), Standing::Changed);

        let gone = self.levels.iter().filter(|locked| !pairs.taken.contains(&*locked.id)).collect();
        Matching { ids: pairs.ids(candidates), gone }
    }
}

fn file_name(id: &str) -> String {
    id::folded(id.rsplit('/').next().unwrap_or(id))
}

struct Pairs<'a> {
    locked: &'a [LockedLevel],
    /// For each candidate, the locked id that it has been given.
    partners: Vec<Option<(&'a str, Standing)>>,
    taken: HashSet<&'a str>,
}

impl Pairs<'_> {
    /// Pairs those that are still single and have equal keys, in their order.
    fn add<Key: Eq + std::hash::Hash>(
        &mut self,
        key_of: impl Fn(&LockedLevel) -> Key,
        candidate_keys: impl Iterator<Item = Option<Key>>,
        standing: Standing,
    ) {
        let mut waiting = HashMap::<Key, VecDeque<&str>>::new();
        for locked in self.locked.iter().filter(|locked| !self.taken.contains(&*locked.id)) {
            waiting.entry(key_of(locked)).or_default().push_back(&locked.id);
        }
        if waiting.is_empty() {
            return;
        }
        for (partner, key) in self.partners.iter_mut().zip(candidate_keys) {
            let Some(ids) = key.and_then(|key| waiting.get_mut(&key)) else { continue };
            while partner.is_none()
                && let Some(id) = ids.pop_front()
            {
                if self.taken.insert(id) {
                    *partner = Some((id, standing));
                }
            }
        }
    }

    /// A new level goes by its name. If a level that has moved still has that id, the new one gets a number after it.
    fn ids(&self, candidates: &[Candidate]) -> Vec<(String, Standing)> {
        let key = id::asset_key;
        let mut of_moved = HashSet::new();
        for (level, partner) in candidates.iter().zip(&self.partners) {
            of_moved.extend(partner.filter(|&(id, _)| id != level.name).map(|(id, _)| key(id)));
        }
        let mut in_use = HashSet::new();
        if !of_moved.is_empty() {
            in_use.extend(candidates.iter().map(|level| key(level.name)));
            in_use.extend(self.locked.iter().map(|locked| key(&locked.id)));
        }
        let mut ids = Vec::new();
        for (level, partner) in candidates.iter().zip(&self.partners) {
            ids.push(match partner {
                Some((id, standing)) => ((*id).to_owned(), *standing),
                None if of_moved.contains(&key(level.name)) => {
                    let mut numbered = (2..).map(|number| format!("{}_{number}", level.name));
                    (numbered.find(|id| in_use.insert(key(id))).expect("numbers do not end"), Standing::New)
                }
                None => (level.name.to_owned(), Standing::New),
            });
        }
        ids
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Levels are `id=puzzle`, and a candidate may add `@last id`. The outcome marks changed ids with `!`, new ones
    /// with `+` and gone ones with `-`.
    fn outcome(locked: &str, today: &str) -> String {
        let split = |level| str::split_once(level, '=').unwrap();
        let locked = locked.split(' ').map(split);
        let levels = locked.map(|(id, puzzle)| LockedLevel { id: id.into(), fingerprint: puzzle.into(), line: 1 });
        let lock = Lockfile { levels: levels.collect(), has_conflicts: false };
        let candidates = today.split(' ').map(split).map(|(name, rest)| match rest.split_once('@') {
            Some((fingerprint, last_id)) => Candidate { name, fingerprint, last_id: Some(last_id) },
            None => Candidate { name, fingerprint: rest, last_id: None },
        });
        let Matching { ids, gone } = lock.match_with(&candidates.collect::<Vec<_>>());
        let ids = ids.iter().map(|(id, standing)| ["", "!", "+"][*standing as usize].to_owned() + id);
        ids.chain(gone.iter().map(|level| format!("-{}", level.id))).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn an_id_follows_its_puzzle() {
        assert_eq!(outcome("a=1 b=2", "x/a=1 B=2 c=3"), "a b +c");
        assert_eq!(outcome("a=1 b=2", "a=2 b=1"), "b a");
    }

    #[test]
    fn twins_are_told_apart_by_their_names() {
        assert_eq!(outcome("a=1 b=1", "b=1 c=1"), "b a");
        assert_eq!(outcome("a=1 b=1", "x/b=1 y/a=1 z=1"), "b a +z");
    }

    #[test]
    fn a_new_level_in_a_moved_ones_place_gets_an_id_of_its_own() {
        assert_eq!(outcome("l_1=1 l_2=2", "l_1=9 l_2=1 l_3=2 l_1_2=8"), "+l_1_3 l_1 l_2 +l_1_2");
    }

    #[test]
    fn an_edit_keeps_the_id_even_after_a_move() {
        assert_eq!(outcome("a=1 b=2", "a=7"), "!a -b");
        assert_eq!(outcome("a=1 b=2", "a=7@b b=1@a"), "!b a");
    }

    #[test]
    fn an_id_that_a_merge_has_locked_twice_goes_to_one_level() {
        assert_eq!(outcome("a=1 a=2", "x=1 y=2"), "a +y");
    }
}

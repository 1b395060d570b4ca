//! Gives today's levels the ids that their puzzles had.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{LockedLevel, Lockfile};
use crate::base::id;

/// One of today's levels.
pub struct Candidate<'a> {
    /// The id that follows from its file.
    pub name: &'a str,
    pub fingerprint: String,
    /// Whether its name is its id, whichever id its puzzle had before.
    pub is_fixed: bool,
}

impl Lockfile {
    /// For each candidate its id, and the locked level that it is. `broken` has the ids of the files with errors.
    pub fn match_with(&self, candidates: &[Candidate], broken: &[String]) -> Vec<(String, Option<&LockedLevel>)> {
        let mut pairs = Pairs { locked: &self.levels, candidates, partners: vec![None; candidates.len()] };
        pairs.add(
            true,
            |locked| Some(locked.id.clone() + &locked.fingerprint),
            |it| it.name.to_owned() + &it.fingerprint,
        );
        pairs.add(true, |locked| Some(locked.id.clone()), |level| level.name.to_owned());
        // The finer keys only decide among levels that are the same puzzle.
        let by_puzzle: [fn(&str) -> String; 3] = [str::to_owned, file_name, |_| String::new()];
        for key in by_puzzle {
            pairs.add(false, |it| Some(key(&it.name) + &it.fingerprint), |it| key(it.name) + &it.fingerprint);
        }
        // What is left in a level's place is an edit of it. So is what has been given its id for a name.
        pairs.add(false, |locked| Some(id::folded(&locked.name)), |level| id::folded(level.name));
        pairs.add(
            false,
            |locked| (!locked.was_in(broken)).then(|| id::folded(&locked.id)),
            |level| id::folded(level.name),
        );
        pairs.ids().into_iter().zip(pairs.partners).collect()
    }
}

fn file_name(id: &str) -> String {
    id::folded(id.rsplit('/').next().unwrap_or(id))
}

struct Pairs<'a, 'c> {
    locked: &'a [LockedLevel],
    candidates: &'c [Candidate<'c>],
    /// For each candidate, the locked level whose id it has been given.
    partners: Vec<Option<&'a LockedLevel>>,
}

impl Pairs<'_, '_> {
    /// Pairs those that are still single and have equal keys, in their order: the fixed candidates, or the others.
    fn add(
        &mut self,
        are_fixed: bool,
        locked_key: impl Fn(&LockedLevel) -> Option<String>,
        key: impl Fn(&Candidate) -> String,
    ) {
        if self.candidates.iter().all(|level| level.is_fixed != are_fixed) {
            return;
        }
        let mut taken: HashSet<_> = self.partners.iter().flatten().map(|locked| &locked.id).collect();
        let mut waiting = HashMap::<_, VecDeque<_>>::new();
        for locked in self.locked.iter().filter(|locked| !taken.contains(&locked.id)) {
            waiting.entry(locked_key(locked)).or_default().push_back(locked);
        }
        for (partner, level) in self.partners.iter_mut().zip(self.candidates).filter(|(it, _)| it.is_none()) {
            if let Some(queue) = waiting.get_mut(&Some(key(level))).filter(|_| level.is_fixed == are_fixed) {
                *partner = std::iter::from_fn(|| queue.pop_front()).find(|locked| taken.insert(&locked.id));
            }
        }
    }

    /// A new level goes by its name. If a level in another place has that id, the new one gets a number after it.
    fn ids(&self) -> Vec<String> {
        let pairs = || self.candidates.iter().zip(&self.partners);
        // Two files with one name are a clash for the user to settle.
        let at_home: HashSet<_> =
            pairs().filter_map(|(level, it)| it.filter(|it| it.id == level.name)).map(|it| &it.id).collect();
        let elsewhere = self.locked.iter().filter(|locked| !at_home.contains(&locked.id));
        let reserved: HashSet<_> = elsewhere.map(|locked| id::asset_key(&locked.id)).collect();
        let mut in_use = reserved.clone();
        in_use.extend(self.candidates.iter().map(|level| id::asset_key(level.name)));
        let id_of = |(level, partner): (&Candidate, &Option<&LockedLevel>)| match partner {
            Some(locked) => locked.id.clone(),
            None if !level.is_fixed && reserved.contains(&id::asset_key(level.name)) => {
                let mut numbered = (2..).map(|number| format!("{}_{number}", level.name));
                numbered.find(|id| in_use.insert(id::asset_key(id))).expect("numbers do not end")
            }
            None => level.name.to_owned(),
        };
        pairs().map(id_of).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Levels are `id=puzzle`, and a locked one may add `@name`. A fixed name ends in `!`. The outcome marks changed ids
    /// with `!`, new ones with `+` and gone ones with `-`.
    fn outcome(locked: &str, today: &str) -> String {
        let split = |level| str::split_once(level, '=').unwrap();
        let level = |(id, rest): (&str, &str)| {
            let (puzzle, name) = rest.split_once('@').unwrap_or((rest, id));
            LockedLevel { id: id.into(), fingerprint: puzzle.into(), name: name.into(), is_shipped: true, line: 1 }
        };
        let lock = Lockfile::new(locked.split(' ').map(split).map(level).collect());
        let today = today.split(' ').map(split).map(|(name, puzzle)| Candidate {
            name: name.trim_end_matches('!'),
            fingerprint: puzzle.into(),
            is_fixed: name.ends_with('!'),
        });
        let today: Vec<_> = today.collect();
        let matched = lock.match_with(&today, &[]);
        let ids = matched.iter().zip(&today).map(|((id, locked), level)| match locked {
            Some(locked) if locked.fingerprint == level.fingerprint => id.clone(),
            Some(_) => format!("!{id}"),
            None => format!("+{id}"),
        });
        let gone = lock.levels.iter().filter(|level| matched.iter().all(|(id, _)| *id != level.id));
        ids.chain(gone.map(|level| format!("-{}", level.id))).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn an_id_follows_its_puzzle() {
        assert_eq!(outcome("a=1 b=2", "x/a=1 B=2 c=3"), "a b +c");
        assert_eq!(outcome("a=1 b=2", "a=2 b=1"), "b a");
    }

    #[test]
    fn a_declared_id_stays_with_its_place_and_not_with_its_puzzle() {
        assert_eq!(outcome("0=1 1=2", "0!=9 1!=1 2!=2"), "!0 !1 +2");
        assert_eq!(outcome("list_001=1 b=2", "0!=1 c=2"), "+0 b -list_001");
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
        assert_eq!(outcome("a=1@b b=2@a", "a=7 b=1"), "!b a");
    }

    #[test]
    fn an_id_that_a_merge_has_locked_twice_goes_to_one_level() {
        assert_eq!(outcome("a=1 a=2", "x=1 y=2"), "a +y");
    }
}

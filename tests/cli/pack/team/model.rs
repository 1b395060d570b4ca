//! Random histories of a project that never runs `lock`. After every pack each save must lead to its own level, and
//! after every good one the folder must equal a fresh one, with its asset ids and other people's files.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};

use super::ids::Ids;
use super::tree::{Merge, Resolution, Tree, check_out, merge_by_lines, merge_with_git, snapshot};
use super::{TARGETS, assert_equals_a_fresh_pack, editor, project};
use crate::pack::staircase;
use crate::support::{Sandbox, art};

const FIRST_LEVELS: usize = 24;
const LIST: &str = "in/daily.rle";
/// Two of them have names that a pack could have given.
const FOREIGN: [&str; 4] = ["notes.txt", "cells/logo.png", "cells/mine_cells.png", "cells/mine_cells.tres"];

#[derive(Clone, Debug)]
enum Step {
    Add,
    /// Adds a level to the list, at this rank.
    Insert(u8),
    Edit(Index),
    EditInTheEngine(Index),
    /// Breaks a level's file, or mends the one that is broken.
    BreakOrMend(Index),
    /// Gives a level a new file in this folder.
    Move(Index, &'static str),
    ChangeCase(Index),
    Delete(Index),
    /// Starts a second branch, or switches to the other one.
    Branch,
    Merge(Resolution),
    Pack,
    PackKeepGoing,
    PackNewIds,
}

fn any_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => Just(Step::Add),
        4 => any::<u8>().prop_map(Step::Insert),
        3 => any::<Index>().prop_map(Step::Edit),
        3 => any::<Index>().prop_map(Step::EditInTheEngine),
        2 => any::<Index>().prop_map(Step::BreakOrMend),
        4 => (any::<Index>(), select(&["in", "in/world", "more"][..])).prop_map(|(level, to)| Step::Move(level, to)),
        2 => any::<Index>().prop_map(Step::ChangeCase),
        2 => any::<Index>().prop_map(Step::Delete),
        6 => Just(Step::Branch),
        2 => Just(Step::Merge(Resolution::Left)),
        2 => select(&Resolution::ALL[..]).prop_map(Step::Merge),
        6 => Just(Step::Pack),
        2 => Just(Step::PackKeepGoing),
        1 => Just(Step::PackNewIds),
    ]
}

#[derive(Clone, PartialEq)]
struct Level {
    /// Its file, and its rank if that is the list.
    place: (String, u8),
    /// The number of its staircase.
    puzzle: usize,
    is_broken: bool,
}

impl Level {
    fn new(file: String, rank: u8, puzzle: usize) -> Self {
        Self { place: (file, rank), puzzle, is_broken: false }
    }
}

/// What the model expects of a branch. Each level has a number, which stays through all that is done to it.
#[derive(Clone)]
struct Branch {
    levels: BTreeMap<usize, Level>,
    /// The id under which a player has a save of each level.
    saves: BTreeMap<usize, String>,
    /// The ids that scenes on this branch may hold.
    ids: Ids,
}

struct Project {
    sandbox: Sandbox,
    merge: Merge,
    current: Branch,
    /// The other branch and its files, and the common ancestor.
    other: Option<[(Branch, Tree); 2]>,
    /// Makes every level, name and edit differ from all before.
    counter: usize,
}

impl Project {
    fn new(engine: &str, atlas: bool, merge: Merge) -> Self {
        let sandbox = project(engine, atlas, FIRST_LEVELS);
        for name in FOREIGN {
            sandbox.write(&format!("out/{name}"), foreign_content(name));
        }
        let levels = (0..FIRST_LEVELS).map(|number| (number, Level::new(format!("in/level{number}.rle"), 0, number)));
        let current = Branch { levels: levels.collect(), saves: BTreeMap::new(), ids: Ids::of(&snapshot(&sandbox)) };
        let mut project = Self { sandbox, merge, current, other: None, counter: FIRST_LEVELS };
        [Step::Insert(80), Step::Insert(160), Step::Pack].iter().for_each(|step| project.take(step));
        project
    }

    fn take(&mut self, step: &Step) {
        self.counter += 1;
        let (counter, numbers) = (self.counter, Vec::from_iter(self.current.levels.keys().copied()));
        match step {
            Step::Add => {
                _ = self.current.levels.insert(counter, Level::new(format!("in/new{counter}.rle"), 0, counter));
            }
            Step::Insert(rank) => _ = self.current.levels.insert(counter, Level::new(LIST.into(), *rank, counter)),
            Step::Edit(level) => self.edit(*level.get(&numbers)),
            Step::BreakOrMend(level) => {
                let broken = numbers.iter().find(|number| self.current.levels[number].is_broken);
                let level = self.level(*broken.unwrap_or(level.get(&numbers)));
                level.is_broken = !level.is_broken && level.place.0 != LIST;
            }
            Step::Move(level, to) => self.level(*level.get(&numbers)).place = (format!("{to}/moved{counter}.rle"), 0),
            Step::ChangeCase(level) => {
                let file = &mut self.level(*level.get(&numbers)).place.0;
                *file = if file.contains("/L") { file.replace("/L", "/l") } else { file.replace("/l", "/L") };
            }
            Step::Delete(level) => _ = self.current.levels.remove(level.get(&numbers)),
            Step::EditInTheEngine(level) => self.edit_in_the_engine(*level.get(&numbers)),
            Step::Branch => self.branch(),
            Step::Merge(resolution) => self.merge(*resolution),
            Step::Pack => self.pack(&["pack"]),
            Step::PackKeepGoing => self.pack(&["pack", "--keep-going"]),
            Step::PackNewIds => self.pack(&["pack", "--new-ids"]),
        }
        self.write_levels();
    }

    fn level(&mut self, number: usize) -> &mut Level {
        self.current.levels.get_mut(&number).unwrap()
    }

    fn write_levels(&self) {
        let mut tree = snapshot(&self.sandbox);
        tree.retain(|name, _| !name.ends_with(".rle"));
        let mut levels = Vec::from_iter(self.current.levels.values());
        levels.sort_by_key(|level| &level.place);
        for Level { place: (file, _), puzzle, is_broken } in levels {
            let line = if *is_broken { "?".into() } else { staircase(*puzzle) + "\n" };
            tree.entry(file.clone()).or_default().extend(line.bytes());
        }
        let inputs = if tree.keys().any(|name| name.starts_with("more/")) { "['in', 'more']" } else { "['in']" };
        let config = self.sandbox.text("thumbgen.toml");
        tree.insert(
            "thumbgen.toml".into(),
            format!("inputs = {inputs}\n{}", config.split_once('\n').unwrap().1).into(),
        );
        check_out(&self.sandbox, &tree);
    }

    /// Nothing tells a level that was both moved and edited between two packs from a new one.
    fn edit(&mut self, number: usize) {
        if !self.level(number).is_broken {
            self.pack(&["pack", "--keep-going"]);
            self.level(number).puzzle = self.counter;
            self.write_levels();
            self.pack(&["pack", "--keep-going"]);
        }
    }

    /// An engine runs `pack` before it imports.
    fn edit_in_the_engine(&mut self, number: usize) {
        self.pack(&["pack", "--keep-going"]);
        if let Some(id) = self.current.saves.get(&number) {
            editor::edit(&self.sandbox, &id.replace('/', "_"), self.counter);
        }
        self.current.ids = Ids::of(&snapshot(&self.sandbox));
    }

    /// Nobody commits conflict markers, or levels without their pack.
    fn commit(&mut self) -> (Branch, Tree) {
        self.pack(&["pack", "--keep-going"]);
        (self.current.clone(), snapshot(&self.sandbox))
    }

    fn branch(&mut self) {
        let ours = self.commit();
        let [theirs, base] = self.other.take().unwrap_or_else(|| [ours.clone(), ours.clone()]);
        check_out(&self.sandbox, &theirs.1);
        (self.current, self.other) = (theirs.0, Some([ours, base]));
    }

    fn merge(&mut self, resolution: Resolution) {
        let Some([(theirs, their_tree), (base, base_tree)]) = self.other.take() else { return };
        let (ours, our_tree) = self.commit();
        let merged = (self.merge)([&base_tree, &our_tree, &their_tree], resolution);
        check_out(&self.sandbox, &merged);

        self.current.levels = merge_levels([&base, &ours, &theirs]);
        self.current.saves = merge_saves([&base, &ours, &theirs], resolution);
        // Where Git has taken two files for one, it has lost an id itself, and a unique one is all that can be asked.
        let (of_sides, mut ids) = (ours.ids.join(theirs.ids).without_sprites(), Ids::of(&merged));
        ids.0.retain(|key, values| of_sides.0.get(key).is_none_or(|sides| values.is_subset(sides)));
        self.current.ids = ids;
    }

    fn pack(&mut self, args: &[&str]) {
        let (sandbox, levels) = (&self.sandbox, &self.current.levels);
        let (before, run) = (snapshot(sandbox), sandbox.run(args));
        if run.stderr.contains("accept the loss with --repack") && !args.contains(&"--repack") {
            // Two branches have filled one small page, so the user mends the levels and does as the error says.
            assert!(run.status == Some(1) && snapshot(sandbox) == before);
            self.current.ids = self.current.ids.clone().without_sprites();
            self.current.levels.values_mut().for_each(|level| level.is_broken = false);
            self.write_levels();
            return self.pack(&[args, &["--repack"]].concat());
        } else if !levels.values().any(|level| level.is_broken) {
            assert_eq!(run.status, Some(0), "{}", run.stderr);
            let mut puzzles = Vec::from_iter(levels.values().map(|level| level.puzzle));
            puzzles.sort();
            assert!(packed_ids(sandbox).keys().eq(&puzzles));
            assert_equals_a_fresh_pack(sandbox, &FOREIGN);
        } else {
            assert!(run.status == Some(1) && run.stderr.contains(".rle:1:1: error"), "{run:?}");
            if !args.contains(&"--keep-going") {
                return assert!(run.stderr.contains("nothing was changed") && snapshot(sandbox) == before);
            }
        }
        for name in FOREIGN {
            assert!(sandbox.read(&format!("out/{name}")) == foreign_content(name), "{name}");
        }
        let ids = Ids::of(&snapshot(sandbox));
        ids.assert_kept_from(&self.current.ids);
        self.current.ids = ids;
        if args.contains(&"--new-ids") {
            self.current.saves.clear();
        }
        self.check_saves();
    }

    /// Every save leads to its own level, and to no other. Then the player tries the new levels.
    fn check_saves(&mut self) {
        let (Branch { levels, saves, .. }, packed) = (&mut self.current, packed_ids(&self.sandbox));
        saves.retain(|number, _| levels.contains_key(number));
        for (number, level) in levels {
            let Some(id) = packed.get(&level.puzzle) else { continue };
            assert_eq!(saves.entry(*number).or_insert(id.clone()), id, "a save is lost");
            assert_eq!(
                saves.values().filter(|saved| *saved == id).count(),
                1,
                "the save `{id}` leads to another puzzle"
            );
        }
    }
}

/// The id of each level in the pack, by the number of its staircase.
fn packed_ids(sandbox: &Sandbox) -> BTreeMap<usize, String> {
    let level = |puzzle: &serde_json::Value| {
        let rows = puzzle["solution"].as_str().unwrap().split('|').map(|row| usize::from(row.as_bytes()[1] - b'B'));
        (rows.rfold(0, |number, step| number * 8 + step), puzzle["id"].as_str().unwrap().to_owned())
    };
    sandbox.json("out/manifest.json")["puzzles"].as_array().unwrap().iter().map(level).collect()
}

/// The levels are merged by hand. Where both sides have changed one thing, ours stands.
fn merge_levels([base, ours, theirs]: [&Branch; 3]) -> BTreeMap<usize, Level> {
    let merged = |&number: &usize| match [base, ours, theirs].map(|branch| branch.levels.get(&number)) {
        [Some(base), Some(ours), Some(theirs)] => {
            let place = if ours.place == base.place { &theirs.place } else { &ours.place }.clone();
            let puzzle = if ours.puzzle == base.puzzle { theirs.puzzle } else { ours.puzzle };
            Some((number, Level { is_broken: ours.is_broken && place.0 != LIST, place, puzzle }))
        }
        [None, ours, theirs] => Some((number, ours.or(theirs)?.clone())),
        _ => None,
    };
    ours.levels.keys().chain(theirs.levels.keys()).filter_map(merged).collect()
}

/// The saves of both sides, unless they contradict each other, or the user has thrown away a side of the lock.
fn merge_saves(branches @ [_, ours, theirs]: [&Branch; 3], resolution: Resolution) -> BTreeMap<usize, String> {
    let all = || ours.saves.iter().chain(&theirs.saves);
    let lasts = |&(number, id): &(&usize, &String)| {
        let is_clear = all().all(|(other, other_id)| (other == number) == (other_id == id));
        let states = branches.map(|it| (it.saves.get(number), it.levels.get(number).map(|level| level.puzzle)));
        is_clear && (resolution == Resolution::Left || states.iter().all(|state| *state == states[0]))
    };
    all().filter(lasts).map(|(number, id)| (*number, id.clone())).collect()
}

fn foreign_content(name: &str) -> Vec<u8> {
    if name.ends_with(".png") { art(6) } else { b"mine".into() }
}

fn any_history_ends_in_a_sound_pack(merge: Merge, cases: u32) {
    for (seed, (engine, atlas)) in (1..).zip(TARGETS) {
        let (rng_seed, failure_persistence) = (RngSeed::Fixed(seed), None);
        let config =
            ProptestConfig { cases, rng_seed, failure_persistence, max_shrink_iters: 30, ..Default::default() };
        let outcome = TestRunner::new(config).run(&prop::collection::vec(any_step(), 0..50), |steps| {
            let mut project = Project::new(engine, atlas, merge);
            steps.iter().for_each(|step| project.take(step));
            project.take(&Step::Merge(Resolution::Left));
            project.take(&Step::PackKeepGoing);
            Ok(())
        });
        outcome.unwrap_or_else(|error| panic!("{engine}, atlas: {atlas}: {error}"));
    }
}

#[test]
fn with_merges_of_lines() {
    any_history_ends_in_a_sound_pack(merge_by_lines, 1);
}

#[test]
#[ignore = "needs Git"]
fn with_git() {
    any_history_ends_in_a_sound_pack(merge_with_git, 8);
}

//! A game that has shipped is updated. Every save and asset id survives, or the build stops and says what to do.

use std::collections::BTreeMap;

use super::ids::Ids;
use super::tree::snapshot;
use super::{TARGETS, editor, project};
use crate::pack::staircase;
use crate::support::Sandbox;

/// What a save relies on: by its id, each level's solution and fingerprint.
fn levels(sandbox: &Sandbox) -> BTreeMap<String, [String; 2]> {
    let manifest = sandbox.json("out/manifest.json");
    let text = |puzzle: &serde_json::Value, key| puzzle[key].as_str().unwrap().to_owned();
    let level = |puzzle| (text(puzzle, "id"), [text(puzzle, "solution"), text(puzzle, "fingerprint")]);
    manifest["puzzles"].as_array().unwrap().iter().map(level).collect()
}

fn list(numbers: &[usize]) -> String {
    numbers.iter().map(|&number| staircase(number) + "\n").collect()
}

fn rename(sandbox: &Sandbox, old: &str, new: &str) {
    let content = sandbox.read(&format!("in/{old}.rle"));
    std::fs::remove_file(sandbox.path(&format!("in/{old}.rle"))).unwrap();
    sandbox.write(&format!("in/{new}.rle"), content);
}

struct Game {
    sandbox: Sandbox,
    levels: BTreeMap<String, [String; 2]>,
    ids: Ids,
}

impl Game {
    fn ship(engine: &str, atlas: bool) -> Self {
        let sandbox = project(engine, atlas, 5);
        sandbox.write("in/daily.rle", list(&[10, 11, 12])).ok(&["pack"]);
        editor::edit(&sandbox, "level1", 7);
        sandbox.ok(&["lock"]);
        Self { levels: levels(&sandbox), ids: Ids::of(&snapshot(&sandbox)), sandbox }
    }

    /// Packs, and returns the ids that are new.
    #[track_caller]
    fn assert_all_survive(&self) -> Vec<String> {
        assert!(!self.sandbox.ok(&["pack", "--strict"]).stderr.contains("warning"));
        let (mut levels, ids) = (levels(&self.sandbox), Ids::of(&snapshot(&self.sandbox)));
        for (id, shipped) in &self.levels {
            assert_eq!(levels.remove(id).as_ref(), Some(shipped), "{id}");
        }
        for (asset, shipped) in &self.ids.0 {
            assert_eq!(ids.0.get(asset), Some(shipped), "{asset}");
        }
        levels.into_keys().collect()
    }

    #[track_caller]
    fn assert_stops(&self, message: &str) {
        let before = snapshot(&self.sandbox);
        assert!(self.sandbox.fails(1, &["pack"], message).stderr.contains("run `thumbgen lock` to accept"));
        self.sandbox.fails(1, &["lock", "--check"], "thumbgen.lock: error: the lock is out of date");
        assert!(snapshot(&self.sandbox) == before);
        self.sandbox.fails(1, &["pack", "--keep-going"], message);
        assert!(snapshot(&self.sandbox) == before);
    }
}

#[test]
fn saves_and_asset_ids_survive_an_update_or_stop_the_build() {
    for (engine, atlas) in TARGETS {
        let mut game = Game::ship(engine, atlas);
        for (old, new) in [("level0", "world 1/01 First"), ("level1", "swap"), ("level2", "level1"), ("swap", "level2")]
        {
            rename(&game.sandbox, old, new);
        }
        game.sandbox.write("in/daily.rle", list(&[12, 13, 10])).write("in/bonus.rle", staircase(11));
        assert_eq!(game.assert_all_survive(), ["daily_002_2"]);

        // Another format and a title leave the puzzle the same.
        game.sandbox.ok(&["convert", "in/level3.rle", "--to", "non", "-o", "in/level3.non"]);
        std::fs::remove_file(game.sandbox.path("in/level3.rle")).unwrap();
        game.sandbox.write("in/level3.non", format!("title \"Third\"\n{}", game.sandbox.text("in/level3.non")));
        game.assert_all_survive();

        game.sandbox.write("in/world 1/01 First.rle", staircase(20));
        game.assert_stops("01 First.rle:1:1: error: the locked level `level0` now holds another puzzle");
        assert!(game.sandbox.ok(&["lock"]).text().contains("change level0\n"));
        let stale = game.levels.remove("level0").unwrap();
        assert_eq!(game.assert_all_survive(), ["daily_002_2", "level0"]);
        assert_ne!(levels(&game.sandbox)["level0"][1], stale[1]);

        std::fs::remove_file(game.sandbox.path("in/level4.rle")).unwrap();
        game.assert_stops("thumbgen.lock:9:1: error: the locked level `level4` is gone");
        assert_eq!(game.sandbox.ok(&["lock"]).text(), "remove level4\n");
        game.levels.remove("level4");
        game.ids.0.retain(|asset, _| !asset.contains("level4"));
        game.assert_all_survive();
    }
}

#[test]
fn a_fresh_checkout_gives_the_same_ids() {
    let game = Game::ship("generic", false);
    rename(&game.sandbox, "level0", "zero");
    game.sandbox.write("thumbgen.lock", game.sandbox.text("thumbgen.lock").replace('\n', "\r\n"));
    std::fs::remove_dir_all(game.sandbox.path("out")).unwrap();
    game.assert_all_survive();
    game.sandbox.ok(&["lock", "--check"]);
}

#[test]
fn the_lock_is_a_sorted_line_for_each_level() {
    let game = Game::ship("generic", false);
    let lines: String = game.levels.iter().map(|(id, [_, fingerprint])| format!("{id} {fingerprint}\n")).collect();
    assert_eq!(game.sandbox.text("thumbgen.lock"), lines);

    // A level that cannot be read is not thereby gone.
    game.sandbox.write("in/level0.rle", "?").fails(1, &["lock"], "level0.rle:1:1: error");
    assert!(!game.sandbox.fails(1, &["pack"], "level0.rle:1:1: error").stderr.contains("gone"));
    assert_eq!(game.sandbox.text("thumbgen.lock"), lines);
}

#[test]
fn saves_follow_a_level_to_its_new_place() {
    let game = Game::ship("generic", false);
    game.sandbox.write("in/daily.rle", list(&[11, 10, 12])).write("saves.rle", "daily_001 1B0H|0I|0I|0I");
    let run = game.sandbox.ok(&["pack", "--progress", "saves.rle", "--pictures", "progress"]);
    assert!(!run.stderr.contains("warning") && game.sandbox.exists("out/progress/daily_001_progress.png"), "{run:?}");
}

#[test]
fn targets_with_other_levels_have_locks_of_their_own() {
    let sandbox = crate::pack::project();
    let config = "inputs = ['in']\n[[target]]\noutput = 'full'\n[[target]]\noutput = 'demo'\nexclude = ['in/pets']\n";
    sandbox.write("thumbgen.toml", format!("{config}lock = 'thumbgen.lock'"));
    sandbox.fails(1, &["lock"], "give one of them a `lock` of its own");
    sandbox.write("thumbgen.toml", config).ok(&["pack"]);
    assert_eq!(["thumbgen.lock", "thumbgen.demo.lock"].map(|lock| sandbox.text(lock).lines().count()), [3, 2]);
    sandbox.ok(&["lock"]);
    sandbox.ok(&["pack", "--check"]);
}

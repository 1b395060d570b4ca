//! Ids follow their puzzles, with no command but `pack`.

use std::collections::BTreeMap;

use super::{puzzle_ids, staircase};
use crate::support::{Run, Sandbox, words};

fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("thumbgen.toml", "inputs = ['in']\noutput = 'out'");
    sandbox.write("in/cat.rle", staircase(1)).write("in/pets/dog.rle", staircase(2));
    sandbox.write("in/daily.rle", [3, 4].map(staircase).join("\n")).write("in/named.rle", named(&[("Owl", 5)]));
    sandbox
}

fn named(levels: &[(&str, usize)]) -> String {
    let lines = levels.iter().map(|&(name, number)| format!("{name} {}\n", staircase(number)));
    lines.chain([format!("Yak {}", staircase(6))]).collect()
}

fn solutions(sandbox: &Sandbox) -> BTreeMap<String, String> {
    let manifest = sandbox.json("out/manifest.json");
    let solutions = manifest["puzzles"].as_array().unwrap().iter().map(|puzzle| puzzle["solution"].to_string());
    puzzle_ids(sandbox, "out").into_iter().zip(solutions).collect()
}

fn rename(sandbox: &Sandbox, old: &str, new: &str) {
    sandbox.write(new, sandbox.read(old));
    std::fs::remove_file(sandbox.path(old)).unwrap();
}

/// A rename, a move, an insertion in a list, a repeated title and a second folder.
fn update(sandbox: &Sandbox) {
    rename(sandbox, "in/cat.rle", "in/kitten.rle");
    rename(sandbox, "in/pets/dog.rle", "in/world 2/dog.rle");
    sandbox.write("in/daily.rle", [7, 3, 4].map(staircase).join("\n"));
    sandbox.write("in/named.rle", named(&[("Owl", 8), ("Owl", 5)])).write("more/cat.rle", staircase(9));
    sandbox.write("thumbgen.toml", "inputs = ['in', 'more']\noutput = 'out'");
}

#[track_caller]
fn assert_all_kept(sandbox: &Sandbox, before: &BTreeMap<String, String>) {
    let after = solutions(sandbox);
    assert!(before.iter().all(|(id, solution)| after.get(id) == Some(solution)), "{before:?} became {after:?}");
}

#[test]
fn an_update_changes_no_id_in_a_clean_checkout_or_from_another_folder() {
    let sandbox = game();
    sandbox.ok(&["pack"]);
    let before = solutions(&sandbox);
    update(&sandbox);
    std::fs::remove_dir_all(sandbox.path("out")).unwrap();
    let mut elsewhere = sandbox.command(&words("pack --config ../thumbgen.toml"));
    let stderr = String::from_utf8(elsewhere.current_dir(sandbox.path("more")).output().unwrap().stderr).unwrap();
    assert!(stderr.contains("\nafter a move, kept the id of 6 levels: "), "{stderr}");
    assert_all_kept(&sandbox, &before);
    assert_eq!(solutions(&sandbox).len(), before.len() + 3);
    assert!(!sandbox.ok(&["pack", "--check"]).stderr.contains("kept"));
}

#[test]
fn without_a_config_the_earlier_manifest_has_the_ids() {
    let sandbox = game();
    sandbox.ok(&words("pack --no-config in -o out"));
    let before = solutions(&sandbox);
    update(&sandbox);
    sandbox.ok(&words("pack --no-config in more -o out"));
    assert_all_kept(&sandbox, &before);
    // The manifest also tells which file a level has moved to.
    sandbox.write("in/kitten.rle", staircase(20)).ok(&words("pack --no-config in more -o out"));
    assert_ne!(solutions(&sandbox)["cat"], before["cat"]);
    assert!(!sandbox.exists("thumbgen.lock"));
}

#[test]
fn a_pack_that_has_no_lock_yet_gives_it_the_ids() {
    let sandbox = game();
    sandbox.ok(&["pack"]);
    let before = solutions(&sandbox);
    std::fs::remove_file(sandbox.path("thumbgen.lock")).unwrap();
    sandbox.fails(1, &["pack", "--check"], "out of date");
    update(&sandbox);
    sandbox.ok(&["pack"]);
    assert_all_kept(&sandbox, &before);
}

#[test]
fn check_fails_if_only_the_lock_would_change() {
    let sandbox = game();
    sandbox.ok(&["pack"]);
    let stale = sandbox.text("thumbgen.lock") + "gone 00000000000000aa unshipped\n";
    let run = sandbox.write("thumbgen.lock", &stale).fails(1, &["pack", "--check"], "out of date");
    assert_eq!([run.text(), &sandbox.text("thumbgen.lock")], ["update thumbgen.lock\n", &stale]);
}

#[test]
fn a_level_that_has_not_shipped_is_edited_deleted_and_renamed_freely() {
    let sandbox = game();
    sandbox.ok(&words("lock in/pets"));
    sandbox.ok(&["pack"]);
    let stderr = sandbox.write("in/cat.rle", staircase(20)).ok(&["pack"]).stderr;
    assert!(stderr.starts_with("the puzzle was edited, and old saves will not fit, in the level `cat`\n"), "{stderr}");
    std::fs::remove_file(sandbox.path("in/named.rle")).unwrap();
    let stderr = sandbox.ok(&["pack"]).stderr;
    assert!(stderr.starts_with("dropped the id of 2 levels: `named_Owl`, `named_Yak`\n"), "{stderr}");

    rename(&sandbox, "in/cat.rle", "in/kitten.rle");
    rename(&sandbox, "in/pets/dog.rle", "in/puppy.rle");
    sandbox.ok(&["pack"]);
    assert_eq!(puzzle_ids(&sandbox, "out"), ["daily_001", "daily_002", "cat", "pets/dog"]);
    sandbox.fails(2, &words("pack in/kitten.rle --new-ids"), "takes no choice");
    sandbox.ok(&["pack", "--new-ids"]);
    assert_eq!(puzzle_ids(&sandbox, "out"), ["daily_001", "daily_002", "kitten", "pets/dog"]);
}

#[test]
fn naming_some_inputs_takes_no_other_out_of_the_lock_or_the_pack() {
    let sandbox = game();
    sandbox.write("other/cat.rle", staircase(20)).ok(&["pack"]);
    let (lock, before) = (sandbox.text("thumbgen.lock"), solutions(&sandbox));
    for inputs in ["in/pets", "in/cat.rle", "other", "in/pets other"] {
        sandbox.fails(1, &words(&format!("pack {inputs}")), "would take other puzzles out of this pack");
        sandbox.ok(&words(&format!("pack {inputs} -o trial/{}", inputs.replace(['/', '.', ' '], "_"))));
        assert_eq!((&sandbox.text("thumbgen.lock"), &solutions(&sandbox)), (&lock, &before), "{inputs}");
    }
    assert_eq!(puzzle_ids(&sandbox, "trial/in_pets"), ["pets/dog"]);

    assert_eq!(sandbox.ok(&words("lock in/cat.rle")).text(), "add cat\n");
    assert_eq!(sandbox.text("thumbgen.lock"), lock.replacen(" unshipped", "", 1));
}

#[test]
fn two_packs_from_one_folder_take_nothing_out_of_each_others_lock() {
    let sandbox = game();
    sandbox.write("demo.toml", "inputs = ['in/pets']\noutput = 'demo'").ok(&["pack"]);
    sandbox.ok(&words("pack --config demo.toml"));
    assert_eq!(["thumbgen.lock", "demo.lock"].map(|lock| sandbox.text(lock).lines().count()), [6, 1]);

    let sandbox = game();
    sandbox.write("thumbgen.toml", "strict = true").ok(&words("pack in/daily.rle -o a"));
    sandbox.ok(&words("pack in/pets -o b"));
    sandbox.ok(&words("pack in/daily.rle -o a --check"));
    assert_eq!(sandbox.text("thumbgen.lock").lines().count(), 3);
    sandbox.ok(&words("pack in/cat.rle -o b"));
    assert!(!sandbox.text("thumbgen.lock").contains("dog"));
}

#[test]
fn a_config_of_another_name_keeps_the_lock_that_it_has_shipped_with() {
    let sandbox = game();
    sandbox.ok(&["lock"]);
    rename(&sandbox, "thumbgen.toml", "game.toml");
    rename(&sandbox, "in/cat.rle", "in/kitten.rle");
    sandbox.ok(&words("pack --config game.toml"));
    assert!(puzzle_ids(&sandbox, "out").contains(&"cat".to_owned()) && !sandbox.exists("game.lock"));
}

const TARGETS: &str = "inputs = ['in']\n[[target]]\noutput = 'first'\n[[target]]\noutput = 'out'\n";

#[test]
fn ids_and_shipping_outlast_a_change_to_the_targets() {
    let sandbox = game();
    sandbox.write("thumbgen.toml", TARGETS).ok(&["pack"]);
    sandbox.write("in/daily.rle", [4, 3].map(staircase).join("\n")).ok(&["lock"]);
    sandbox.ok(&["pack"]);
    let mut before = solutions(&sandbox);
    before.remove("cat");
    let demo = "[[target]]\noutput = 'out'\nexclude = ['in/cat.rle']\n";
    sandbox.write("thumbgen.toml", format!("{TARGETS}exclude = ['in/cat.rle']"));
    sandbox.fails(1, &["pack"], "the locked level `cat` is gone");
    for config in [
        format!("{TARGETS}exclude = ['in/cat.rle']"),
        format!("inputs = ['in']\n{demo}[[target]]\noutput = 'first'"),
        format!("inputs = ['in']\n{demo}lock = 'demo.lock'\n[[target]]\noutput = 'first'"),
        TARGETS.to_owned(),
    ] {
        std::fs::remove_dir_all(sandbox.path("out")).unwrap();
        sandbox.write("thumbgen.toml", &config).ok(&["pack"]);
        assert_all_kept(&sandbox, &before);
        sandbox.ok(&words("lock --check"));
    }
}

#[test]
fn a_level_of_any_target_is_known_to_have_shipped() {
    let sandbox = game();
    let config = "[[target]]\ninputs = ['in']\noutput = 'out'\n[[target]]\ninputs = ['dlc']\noutput = 'more'";
    sandbox.write("thumbgen.toml", config).write("dlc/twins.txt", "#.\n.#\n").ok(&["lock"]);
    sandbox.fails(1, &words("fix dlc --in-place"), "the level has shipped");
}

#[test]
fn inputs_that_lie_in_a_project_have_its_ids_from_any_working_folder() {
    let sandbox = game();
    sandbox.write("in/pets/twins.txt", "#.\n.#\n").ok(&["lock"]);
    sandbox.ok(&["pack"]);
    let before = solutions(&sandbox);
    sandbox.write("in/daily.rle", [4, 3].map(staircase).join("\n")).write("build/log", "");
    std::fs::remove_dir_all(sandbox.path("out")).unwrap();
    let run =
        |folder, line| Run::from(sandbox.command(&words(line)).current_dir(sandbox.path(folder)).output().unwrap());
    assert_eq!(run("build", "pack ../in -o ../out").status, Some(0));
    assert_eq!(solutions(&sandbox), before);
    assert!(run("in/pets", "pack dog.rle -o ../../out").stderr.contains("would take other puzzles out"));
    assert!(run("in/pets", "fix twins.txt --in-place").stderr.contains("the level has shipped"));
    assert_eq!(run("in/pets", "fix twins.txt --in-place --no-config").status, Some(0));
}

#[test]
fn with_no_config_a_file_that_is_still_there_does_not_leave_the_pack() {
    let sandbox = game();
    std::fs::remove_file(sandbox.path("thumbgen.toml")).unwrap();
    sandbox.ok(&words("pack in -o out"));
    for inputs in ["in/cat.rle", "in/pets"] {
        sandbox.fails(1, &words(&format!("pack {inputs} -o out")), "would take other puzzles out of this pack");
    }
    std::fs::remove_file(sandbox.path("in/cat.rle")).unwrap();
    sandbox.ok(&words("pack in/daily.rle in/named.rle in/pets -o out"));
    sandbox.ok(&words("pack in/pets -o out --new-ids"));
    assert_eq!(puzzle_ids(&sandbox, "out"), ["dog"]);
}

#[test]
fn a_trial_leaves_the_lock_and_the_gallery_alone() {
    let sandbox = game();
    sandbox.write("thumbgen.toml", sandbox.text("thumbgen.toml") + "\ngallery = 'levels.html'").ok(&["pack"]);
    sandbox.write("other/eel.rle", staircase(20));
    for (number, choice) in
        ["in/cat.rle", "--id dog", "in other", "other", "in/cat.rle in/*d*.rle in/pets"].iter().enumerate()
    {
        sandbox.ok(&words(&format!("pack {choice} -o trial{number}")));
        sandbox.ok(&["pack", "--check"]);
    }
}

#[test]
fn an_id_from_the_config_replaces_one_that_has_not_shipped() {
    let sandbox = game();
    sandbox.ok(&words("lock in/pets"));
    let ids = "\n[ids]\n'in/cat.rle' = 'kitten'\n'in/pets/dog.rle' = 'puppy'";
    sandbox.write("thumbgen.toml", sandbox.text("thumbgen.toml") + ids).ok(&["pack"]);
    let ids = solutions(&sandbox);
    assert!(ids.contains_key("kitten") && ids.contains_key("pets/dog"), "{ids:?}");
}

#[test]
fn a_lock_that_never_saw_the_pack_changes_none_of_its_ids() {
    let sandbox = Sandbox::new();
    sandbox.write("in/cat.rle", staircase(1)).write("in/dog.rle", staircase(2));
    let pack = words("pack in -e godot -o out");
    sandbox.ok(&pack);
    rename(&sandbox, "in/cat.rle", "in/kitten.rle");
    sandbox.ok(&pack);
    sandbox.ok(&words("lock in"));
    sandbox.fails(1, &pack, "the lock calls a level `kitten` that this pack calls `cat`");

    let wrong = sandbox.read("thumbgen.lock");
    std::fs::remove_file(sandbox.path("thumbgen.lock")).unwrap();
    sandbox.ok(&words("lock in --pack out"));
    sandbox.ok(&pack);
    assert_eq!(puzzle_ids(&sandbox, "out"), ["dog", "cat"]);

    sandbox.write("thumbgen.lock", wrong).ok(&words("pack in -e godot -o out --new-ids"));
    assert_eq!(puzzle_ids(&sandbox, "out"), ["dog", "kitten"]);
}

#[test]
fn such_a_lock_gives_no_id_to_another_puzzle() {
    let (sandbox, pack) = (Sandbox::new(), words("pack in -o out"));
    sandbox.write("in/daily.rle", [1, 2].map(staircase).join("\n")).ok(&pack);
    sandbox.write("in/daily.rle", [3, 1, 2].map(staircase).join("\n")).ok(&pack);
    sandbox.fails(1, &words("lock in --pack ouy"), "there is no such pack");
    sandbox.ok(&words("lock in"));
    sandbox.fails(1, &pack, "the lock calls a level `daily_001` that this pack calls `daily_001_2`");
}

//! Ids and edits outlast a broken puzzle, a change of case and a clash of ids.

use super::ids::Ids;
use super::tree::snapshot;
use super::{TARGETS, assert_equals_a_fresh_pack, editor, project};
use crate::pack::puzzle_ids;

#[test]
fn a_broken_puzzle_keeps_its_sprite_and_moves_no_other() {
    let sandbox = project("unity", true, 40);
    editor::edit(&sandbox, "level3", 7);
    let before = snapshot(&sandbox);
    assert!(Ids::of(&before).0["sprite level3_cells pivot"].contains("{x: 0.7, y: 1}"));
    sandbox.write("in/level3.rle", "?").fails(1, &["pack", "--keep-going"], "level3.rle");
    sandbox.write("in/level3.rle", &before["in/level3.rle"]);
    assert!(snapshot(&sandbox) == before);
}

#[test]
fn a_change_of_case_keeps_every_id() {
    for (engine, atlas) in TARGETS {
        let sandbox = project(engine, atlas, 3);
        editor::edit(&sandbox, "level1", 7);
        let before = Ids::of(&snapshot(&sandbox));
        // Wine takes a rename that changes only the case for none.
        let content = sandbox.read("in/level1.rle");
        std::fs::remove_file(sandbox.path("in/level1.rle")).unwrap();
        sandbox.write("in/Level1.rle", content);
        sandbox.ok(&["pack", "--new-ids"]);
        assert!(puzzle_ids(&sandbox, "out").contains(&"Level1".to_owned()));
        assert_eq!(Ids::of(&snapshot(&sandbox)).0, before.0, "{engine}");
        assert_equals_a_fresh_pack(&sandbox, &[]);
    }
}

const SIDECARS: [(&str, &str); 3] = [("unity", "png.meta"), ("godot", "png.import"), ("godot", "tres")];

#[test]
fn a_file_that_a_merge_gave_anothers_id_gets_its_own_back() {
    for ((engine, ending), [from, to]) in SIDECARS.into_iter().flat_map(|row| [(row, [0, 1]), (row, [1, 0])]) {
        let sandbox = project(engine, false, 2);
        let (before, path) = (snapshot(&sandbox), |level| format!("out/cells/level{level}_cells.{ending}"));
        let run = sandbox.write(&path(to), &before[&path(from)]).ok(&["pack"]);
        assert!(run.stderr.contains("it had the id of another file"), "{run:?}");
        assert!(snapshot(&sandbox) == before);
    }
}

#[test]
fn a_sidecar_that_was_renamed_with_its_level_keeps_its_id_from_a_newcomer() {
    for (engine, ending) in SIDECARS {
        let sandbox = project(engine, false, 2);
        let (before, path) = (Ids::of(&snapshot(&sandbox)), |level| format!("out/cells/{level}_cells.{ending}"));
        std::fs::rename(sandbox.path(&path("level0")), sandbox.path(&path("renamed"))).unwrap();
        sandbox
            .write("in/renamed.rle", sandbox.read("in/level0.rle"))
            .write("in/level0.rle", "1B")
            .ok(&["pack", "--new-ids"]);
        let after = Ids::of(&snapshot(&sandbox));
        after.assert_kept_from(&Ids::default());
        assert_eq!(after.0[&path("renamed")], before.0[&path("level0")]);
        assert_equals_a_fresh_pack(&sandbox, &[]);
    }
}

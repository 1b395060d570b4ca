//! Bad puzzles, other people's files, edited manifests and interrupted runs.

use std::process::Stdio;

use serde_json::json;

use super::{project, puzzle_ids, staircase, visible};
use crate::support::{Sandbox, Start, art};

const PACK: [&str; 4] = ["pack", "in", "-o", "out"];

#[test]
fn bad_puzzles_are_all_listed_and_the_folder_stays_as_it_was() {
    let sandbox = project();
    sandbox.write("in/a.rle", "1B|1C").write("in/z.rle", "1");
    assert_eq!(sandbox.fails(1, &["pack", "in", "-o", "new/out"], "a.rle:1:4").stderr.matches(": error: ").count(), 2);
    assert!(!sandbox.exists("new"));

    sandbox.fails(1, &[&PACK[..], &["--keep-going"]].concat(), "z.rle:1:1");
    assert_eq!(puzzle_ids(&sandbox, "out").len(), 3);
    let before = sandbox.write("in/level2.rle", "1B").contents("out");
    sandbox.fails(1, &PACK, "nothing was changed");
    assert!(sandbox.contents("out") == before);
}

#[test]
fn a_packed_puzzle_that_becomes_unreadable_is_not_dropped() {
    let sandbox = project();
    sandbox.write("in/dot.json", r#"{"grid": [[1]]}"#).write("in/notes.txt", "Harder!").ok(&PACK);
    let before = sandbox.write("in/dot.json", "").contents("out");
    sandbox.fails(1, &PACK, "dot.json: error: the packed puzzle `dot` can no longer be read");
    sandbox.fails(2, &["pack", "out/cells", "-o", "out"], "is also an input");
    assert!(sandbox.contents("out") == before);
}

#[test]
fn notes_named_like_a_deleted_level_are_not_taken_for_its_remains() {
    let sandbox = project();
    sandbox.write("in/level.txt", "Harder!").write("in/level_02.rle", "1B").ok(&PACK);
    std::fs::remove_file(sandbox.path("in/level_02.rle")).unwrap();
    sandbox.ok(&PACK);
    assert_eq!(puzzle_ids(&sandbox, "out"), ["level2", "level10", "pets/cat"]);
}

#[test]
fn one_bad_target_stops_them_all() {
    let sandbox = project();
    let targets = "[[target]]\noutput = 'a'\n[[target]]\noutput = 'b'\n[[target]]\noutput = 'c'\nstrict = true";
    sandbox.write("thumbgen.toml", format!("inputs = ['in']\n{targets}")).write("in/twins.rle", "1B0B|0B1B");
    assert_eq!(sandbox.fails(1, &["pack"], "twins.rle:1:1: error").stderr.matches("warning").count(), 1);
    assert!(!sandbox.exists("a"));
}

#[test]
fn a_puzzle_that_is_broken_for_now_keeps_its_record_and_pictures() {
    let sandbox = project();
    sandbox.ok(&PACK);
    sandbox.write("in/level2.rle", "?").write("in/level3.rle", "1B");
    sandbox.fails(1, &[&PACK[..], &["--keep-going"]].concat(), "level2.rle");
    assert_eq!(puzzle_ids(&sandbox, "out"), ["level2", "level3", "level10", "pets/cat"]);
    assert_eq!(super::picture(&sandbox, "out", "cells", "level2"), ["##", ".#"]);
    std::fs::remove_file(sandbox.path("in/level2.rle")).unwrap();
    sandbox.ok(&PACK);
    assert!(!sandbox.exists("out/cells/level2_cells.png"));
}

#[test]
fn other_peoples_files_are_neither_overwritten_nor_removed() {
    let sandbox = project();
    sandbox.write("out/manifest.json", r#"{"name": "My app"}"#).write("out/cells/level2_cells.png", "mine");
    let run = sandbox.fails(1, &PACK, "manifest.json: error: thumbgen did not write this file");
    assert!(run.stderr.contains("level2_cells.png: error: thumbgen did not write this file"));
    assert_eq!(sandbox.files("out"), ["cells/level2_cells.png", "manifest.json"]);

    // A file with the right bytes is adopted.
    std::fs::remove_file(sandbox.path("out/manifest.json")).unwrap();
    sandbox.ok(&["render", "in/level2.rle", "-o", "out/cells/level2_cells.png", "--force"]);
    let godot = [&PACK[..], &["--engine", "godot"]].concat();
    sandbox.write("out/cells/logo.png", "mine").ok(&godot);

    std::fs::remove_file(sandbox.path("in/level2.rle")).unwrap();
    let run = sandbox.write("out/preview/level2_preview.png", "painted over").ok(&godot);
    assert!(run.stderr.contains("level2_preview.png: warning: the pack no longer has this file, but it was edited"));
    let left: Vec<_> =
        sandbox.files("out").into_iter().filter(|name| name.contains("level2") || name.contains("logo")).collect();
    assert_eq!(left, ["cells/logo.png", "preview/level2_preview.png", "preview/level2_preview.png.import"]);
}

#[test]
fn an_edit_in_a_pack_is_copied_before_it_is_replaced_or_removed() {
    let godot = [&PACK[..], &["--engine", "godot"]].concat();
    for is_fresh_checkout in [false, true] {
        let sandbox = project();
        sandbox.ok(&godot);
        if is_fresh_checkout {
            std::fs::remove_dir_all(sandbox.path("out/.thumbgen")).unwrap();
        }
        let script = sandbox.files("out").into_iter().find(|name| name.ends_with(".gd")).unwrap();
        let texts = [&script, "cells/level2_cells.tres", "cells/level10_cells.tres"];
        let edit = |name| (name, (sandbox.text(&format!("out/{name}")) + "texture_filter = 2\n").into_bytes());
        let mut edits = texts.map(edit).to_vec();
        edits.push(("preview/level2_preview.png", art(6)));
        for (name, bytes) in &edits {
            sandbox.write(&format!("out/{name}"), bytes);
        }
        std::fs::remove_file(sandbox.path("in/level10.rle")).unwrap();
        assert!(sandbox.ok(&godot).stderr.contains("warning: replaced this file, and kept it as"));
        for (name, bytes) in &edits {
            assert!(sandbox.contents("out/.thumbgen/kept").values().any(|copy| copy == bytes), "{name}");
        }
        sandbox.write("in/level2.rle", "1C|1B0B").ok(&godot);
        assert_eq!(sandbox.files("out/.thumbgen/kept").len(), edits.len());
    }
}

#[test]
fn only_an_edited_gallery_is_copied() {
    let (sandbox, pack) = (project(), [&PACK[..], &["--gallery", "levels.html"]].concat());
    sandbox.ok(&pack);
    sandbox
        .write("levels.html", sandbox.text("levels.html").replace('\n', "\r\n"))
        .write("in/new.rle", "1B0B")
        .ok(&pack);
    assert!(!sandbox.exists(".thumbgen-kept"));
    let edited = sandbox.text("levels.html") + "<p>My notes";
    sandbox.write("levels.html", &edited).ok(&pack);
    assert_eq!(sandbox.text(".thumbgen-kept/levels.html"), edited);
}

#[test]
fn an_edited_manifest_or_journal_removes_nothing_of_anyone_elses() {
    let sandbox = project();
    sandbox.ok(&PACK);
    let mut manifest = sandbox.json("out/manifest.json");
    let (hash, png) = (manifest["textures"][0]["hash"].clone(), sandbox.read("out/cells/level2_cells.png"));
    let absolute = sandbox.path("victim.png").to_string_lossy().into_owned();
    let mut journal = sandbox.text("out/.thumbgen/journal");
    for file in ["../victim.png", "cells/../../victim.png", "..\\victim.png", &absolute] {
        manifest["textures"].as_array_mut().unwrap().push(json!({ "file": file, "hash": hash }));
        journal += &format!("{} {file}\n", hash.as_str().unwrap());
    }
    for file in ["art.png", "cells/art.png"] {
        manifest["textures"].as_array_mut().unwrap().push(json!({ "file": file, "hash": hash }));
        sandbox.write(&format!("out/{file}"), "mine").write(&format!("out/{file}.meta"), "mine");
    }
    manifest["engine"] = json!("unity");
    sandbox
        .write("victim.png", &png)
        .write("out/manifest.json", manifest.to_string())
        .write("out/.thumbgen/journal", journal);
    sandbox.ok(&PACK);
    for name in ["victim.png", "out/art.png", "out/art.png.meta", "out/cells/art.png", "out/cells/art.png.meta"] {
        assert!(sandbox.exists(name), "{name}");
    }
}

#[test]
fn damaged_state_is_mended_and_a_newer_manifest_is_left_alone() {
    let sandbox = project();
    sandbox.ok(&PACK);
    let whole = sandbox.contents("out");
    sandbox.write("out/manifest.json", &sandbox.read("out/manifest.json")[..200]);
    let mut cache = sandbox.read("out/.thumbgen/cache");
    *cache.iter_mut().nth_back(20).unwrap() ^= 1;
    sandbox.write("out/.thumbgen/cache", cache);
    assert!(sandbox.ok(&PACK).stderr.contains("warning: the manifest is damaged"));
    let mut mended = sandbox.contents("out");
    assert_eq!(mended.remove(".thumbgen/kept/manifest.json").unwrap(), whole["manifest.json"][..200]);
    assert!(mended == whole);

    sandbox.write("out/manifest.json", sandbox.text("out/manifest.json").replace("\"version\": 1", "\"version\": 2"));
    sandbox.fails(1, &PACK, "this manifest has version 2");
}

#[cfg(unix)]
#[test]
fn a_link_in_the_folder_is_not_followed() {
    use std::os::unix::fs::symlink;
    for linked in ["cells", "cells/level2_cells.png", "manifest.json", ".thumbgen"] {
        let sandbox = project();
        sandbox.ok(&PACK);
        std::fs::create_dir(sandbox.path("outside")).unwrap();
        std::fs::rename(sandbox.path("out").join(linked), sandbox.path("outside/it")).unwrap();
        symlink(sandbox.path("outside/it"), sandbox.path("out").join(linked)).unwrap();
        let before = sandbox.contents("outside");
        sandbox.write("in/level2.rle", "1C|1C").fails(1, &PACK, "this is a link");
        sandbox.run(&[&PACK[..], &["--pictures", "preview"]].concat());
        assert!(sandbox.contents("outside") == before, "{linked}");
    }
}

/// Puts levels `range` in place of those there are.
fn set_levels(sandbox: &Sandbox, range: std::ops::Range<usize>, shift: usize) {
    sandbox.write("in/set.rle", range.map(|n| format!("n{n} {}\n", staircase(n + shift))).collect::<String>());
}

#[test]
fn after_a_kill_at_any_step_the_next_run_ends_as_an_unbroken_one() {
    let sandbox = Sandbox::new();
    let pack = |folder| ["-q", "pack", "in", "--engine", "godot", "--pictures", "cells", "-o", folder];
    set_levels(&sandbox, 0..100, 0);
    sandbox.ok(&pack("unbroken/out"));
    let start = sandbox.contents("unbroken/out");
    set_levels(&sandbox, 50..150, 1000);
    sandbox.ok(&pack("unbroken/out"));
    let end = sandbox.contents("unbroken/out");

    // Each sign shows that the run has reached a step: staging, writing sidecars, writing pictures, removing.
    for (sign, present) in [
        ("out/.thumbgen/stage/9", true),
        ("out/cells/set_n100_cells.png.import", true),
        ("out/cells/set_n100_cells.png", true),
        ("out/cells/set_n0_cells.png", false),
    ] {
        let _ = std::fs::remove_dir_all(sandbox.path("out"));
        for (name, bytes) in &start {
            sandbox.write(&format!("out/{name}"), bytes);
        }
        let mut child = sandbox.command(&pack("out")).stderr(Stdio::null()).start();
        while sandbox.exists(sign) != present && child.try_wait().unwrap().is_none() {}
        child.kill().and_then(|()| child.wait()).unwrap();
        for name in visible(sandbox.files("out")) {
            let bytes = sandbox.read(&format!("out/{name}"));
            assert!([start.get(&name), end.get(&name)].contains(&Some(&bytes)), "{name} after {sign}");
        }
        for texture in sandbox.json("out/manifest.json")["textures"].as_array().unwrap() {
            assert!(sandbox.exists(&format!("out/{}", texture["file"].as_str().unwrap())), "{texture} after {sign}");
        }
        sandbox.ok(&pack("out"));
        assert!(sandbox.contents("out") == end, "{sign}");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_earlier_pack() {
    let sandbox = project();
    sandbox.ok(&PACK);
    let before = sandbox.write("in/level2.rle", "1C|1C").contents("out");
    let run = sandbox.run_on_a_full_disk(&PACK);
    assert!(run.status == Some(1) && run.stderr.contains("error: cannot write"), "{run:?}");
    assert!(sandbox.contents("out") == before);
    sandbox.ok(&PACK);
    assert_eq!(super::picture(&sandbox, "out", "cells", "level2"), ["##", "##"]);
}

#[test]
fn runs_at_once_take_turns() {
    let sandbox = Sandbox::new();
    set_levels(&sandbox, 0..60, 0);
    let pack = |folder, theme| ["-q", "pack", "in", "--pictures", "cells", "-o", folder, "--theme", theme];
    let themes = ["classic", "dark", "paper"];
    let children = themes.map(|theme| sandbox.command(&pack("out", theme)).start());
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    let is_its_pack = |theme| sandbox.run(&[&pack("out", theme)[..], &["--check"]].concat()).status == Some(0);
    assert_eq!(themes.into_iter().filter(|theme| is_its_pack(theme)).count(), 1);
}

//! What a second run touches.

use super::{picture, project, visible};
use crate::support::Sandbox;

const GODOT: [&str; 6] = ["pack", "in", "--engine", "godot", "-o", "out"];

fn written(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    visible(sandbox.written_by("out", || drop(sandbox.ok(args))))
}

#[test]
fn a_change_rewrites_only_what_depends_on_it() {
    let sandbox = project();
    sandbox.ok(&GODOT);
    assert!(sandbox.written_by("out", || drop(sandbox.ok(&GODOT))).is_empty());
    sandbox.write("in/level2.rle", "1C|1C");
    assert_eq!(written(&sandbox, &GODOT), ["cells/level2_cells.png", "manifest.json", "preview/level2_preview.png"]);
}

#[test]
fn no_kind_of_change_passes_for_none() {
    let sandbox = project();
    sandbox.write("saves.rle", "cat 0D|0D").write("theme.toml", "");
    sandbox.ok(&["render", "--rle", "1B", "-o", "in/level2_SLV.png"]);
    let config = "inputs = ['in']\noutput = 'out'\nengine = 'godot'\nsaves = 'saves.rle'\ntheme = 'theme.toml'\n";
    sandbox.write("thumbgen.toml", config).ok(&["pack"]);
    let sidecar = "out/cells/level2_cells.png.import";
    let compressed = sandbox.text(sidecar).replace("compress/mode=0", "compress/mode=2");
    for (file, content, rewritten) in [
        ("saves.rle", b"cat 1D|0D".to_vec(), "progress/pets_cat_progress.png"),
        ("theme.toml", b"filled = 'red'".to_vec(), "cells/level2_cells.png"),
        ("thumbgen.toml", format!("{config}preview.scale = 3").into(), "preview/level2_preview.png"),
        ("in/level2_SLV.png", sandbox.read("out/cells/level10_cells.png"), "reveal/level2_reveal.png"),
        ("out/cells/level2_cells.tres", b"edited".to_vec(), "cells/level2_cells.tres"),
        (sidecar, compressed.into(), "cells/level2_cells.png.import"),
    ] {
        assert!(written(sandbox.write(file, content), &["pack"]).contains(&rewritten.to_owned()), "{file}");
    }
    for _ in 0..2 {
        assert_eq!(written(&sandbox, &["pack", "--gallery", "out/levels.html"]), ["levels.html"]);
        sandbox.write("out/levels.html", sandbox.text("out/levels.html") + "edited");
    }
}

#[test]
fn a_run_that_changes_nothing_gives_the_same_warnings() {
    let sandbox = project();
    sandbox
        .write("in/set.rle", "a 1B0B\ntwins 1B0B|0B1B")
        .write("in/notes.txt", "Harder!")
        .write("in/step.txt", "#.\n##")
        .write("saves.rle", "yak 1B");
    sandbox.ok(&["render", "--rle", "1B", "-o", "in/lost_SLV.png"]);
    let warnings = || {
        let stderr = sandbox.ok(&["pack", "in", "--progress", "saves.rle"]).stderr;
        stderr.lines().filter(|line| line.contains("warning")).map(str::to_owned).collect::<Vec<_>>()
    };
    let first = warnings();
    assert_eq!(first.len(), 4, "{first:?}");
    // A full run would write the cache again, so its absence shows that this one was spared the work.
    std::fs::remove_file(sandbox.path("thumbs/.thumbgen/cache")).unwrap();
    assert_eq!(warnings(), first);
    assert!(!sandbox.exists("thumbs/.thumbgen/cache"));
}

#[test]
fn a_fresh_checkout_with_windows_line_ends_is_up_to_date() {
    let sandbox = project();
    sandbox.ok(&GODOT);
    std::fs::remove_dir_all(sandbox.path("out/.thumbgen")).unwrap();
    for name in sandbox.files("out").iter().filter(|name| !name.ends_with(".png")).map(|name| format!("out/{name}")) {
        sandbox.write(&name, sandbox.text(&name).replace('\n', "\r\n"));
    }
    sandbox.ok(&[&GODOT[..], &["--check"]].concat());
    assert!(!sandbox.exists("out/.thumbgen"));

    std::fs::remove_file(sandbox.path("in/level2.rle")).unwrap();
    assert_eq!(written(&sandbox, &GODOT), ["manifest.json"]);
    assert!(!sandbox.files("out").concat().contains("level2"));
}

#[test]
fn after_removals_and_a_change_of_engine_the_folder_is_as_a_fresh_one() {
    let sandbox = project();
    for engine in ["unity", "unreal", "web", "godot", "generic"] {
        sandbox.write("in/extra.rle", "1E").ok(&["pack", "in", "--engine", engine, "-o", "out"]);
        std::fs::remove_file(sandbox.path("in/extra.rle")).unwrap();
        for folder in ["out".to_owned(), format!("{engine}/out")] {
            sandbox.ok(&["pack", "in", "--engine", engine, "-o", &folder, "--repack"]);
        }
        assert_eq!(sandbox.files("out"), sandbox.files(&format!("{engine}/out")));
    }
    assert!(sandbox.contents("out") == sandbox.contents("generic/out"));
    assert!(!sandbox.exists("out/Runtime") && !sandbox.exists("out/atlas"));
}

#[test]
fn a_renamed_pack_keeps_its_ids_even_through_a_repack() {
    let sandbox = project();
    sandbox.ok(&["pack", "in", "--engine", "godot", "-o", "first"]);
    std::fs::rename(sandbox.path("first"), sandbox.path("out")).unwrap();
    assert!(written(&sandbox, &[&GODOT[..], &["--repack"]].concat()).is_empty());
}

#[test]
fn a_change_of_case_renames_the_files() {
    let sandbox = project();
    sandbox.ok(&GODOT);
    std::fs::remove_file(sandbox.path("in/level2.rle")).unwrap();
    sandbox.write("in/Level2.rle", "1C|0B1B").ok(&[&GODOT[..], &["--new-ids"]].concat());
    let names = sandbox.files("out/cells").join(" ");
    assert!(names.contains("Level2_cells.png ") && !names.contains("level2"), "{names}");
}

#[test]
fn an_expanded_sidecar_keeps_its_id_and_keys() {
    let sandbox = project();
    sandbox.ok(&GODOT);
    let name = "out/cells/level2_cells.png.import";
    let uid = sandbox.text(name).lines().find(|line| line.starts_with("uid=")).unwrap().to_owned();
    let expanded = sandbox.text(name).replace(&uid, "uid=\"uid://editor\"") + "process/size_limit=0\n";
    assert!(sandbox.write(name, &expanded).written_by("out", || drop(sandbox.ok(&GODOT))).is_empty());
    sandbox.write("in/level2.rle", "1C|1C").ok(&GODOT);
    assert_eq!(sandbox.text(name), expanded);

    std::fs::remove_file(sandbox.path("in/level2.rle")).unwrap();
    sandbox.ok(&GODOT);
    assert!(!sandbox.exists(name));
}

#[test]
fn a_dry_run_lists_the_changes_and_check_fails_on_them() {
    let sandbox = project();
    let pack = ["pack", "in", "-o", "out", "--pictures", "cells", "--new-ids"];
    let with = |flag| [&pack[..], &[flag]].concat();
    sandbox.fails(1, &with("--check"), "out: error: the pack is out of date in 4 files");
    assert!(!sandbox.exists("out"));
    sandbox.ok(&pack);
    sandbox.ok(&with("--check"));

    std::fs::rename(sandbox.path("in/level2.rle"), sandbox.path("in/level3.rle")).unwrap();
    let before = sandbox.write("out/cells/level10_cells.png", "damaged").contents("out");
    let expected = [
        "remove out/cells/level2_cells.png",
        "create out/cells/level3_cells.png",
        "update out/cells/level10_cells.png",
        "update out/manifest.json",
    ];
    assert_eq!(sandbox.ok(&with("--dry-run")).text().replace('\\', "/").lines().collect::<Vec<_>>(), expected);
    assert!(sandbox.contents("out") == before);
    sandbox.ok(&pack);
    assert_eq!(picture(&sandbox, "out", "cells", "level10"), ["##", "#."]);
}

#[test]
fn a_depfile_lists_folders_inputs_and_settings() {
    let sandbox = project();
    sandbox.write("thumbgen.toml", "inputs = ['in']").ok(&["pack", "--depfile", "build/pack.d"]);
    let rule = sandbox.text("build/pack.d").split("\n\n").next().unwrap().replace(" \\\n ", "");
    assert_eq!(
        rule,
        "build/pack.stamp: thumbgen.toml thumbgen.lock in in/pets in/level2.rle in/level10.rle in/pets/cat.rle"
    );
    assert_eq!(
        sandbox.written_by("build", || drop(sandbox.ok(&["pack", "--depfile", "build/pack.d"]))),
        ["pack.stamp"]
    );

    let fail = || drop(sandbox.write("in/bad.rle", "?").fails(1, &["pack", "--depfile", "build/pack.d"], "error"));
    assert!(sandbox.written_by("build", fail).is_empty());
}

#[test]
fn the_stamp_is_older_than_anything_that_the_run_did() {
    let sandbox = project();
    sandbox.ok(&["pack", "in", "-o", "out", "--stamp", "pack.stamp"]);
    let time = |name| sandbox.path(name).metadata().unwrap().modified().unwrap();
    // The lock is made before any puzzle is read, so an edit after that is newer still.
    assert!(time("in/pets/cat.rle") <= time("pack.stamp") && time("pack.stamp") < time("out/.thumbgen/lock"));
}

#[test]
fn a_depfile_has_no_archive_members_and_awaits_a_reveal() {
    let sandbox = Sandbox::new();
    sandbox.write("old (1)/a.rle", "1B").write("b (2)", "1C|1C").write("art/c_PZL.rle", "1D");
    sandbox.ok(&["pack", "old (1)", "b (2)", "art/c_PZL.rle", "--depfile", "pack.d"]);
    let rule = sandbox.text("pack.d").split("\n\n").next().unwrap().replace(" \\\n ", "");
    assert_eq!(rule, r"pack.stamp: old\ (1)/. old\ (1)/a.rle b\ (2? art/c_PZL.rle art");
}

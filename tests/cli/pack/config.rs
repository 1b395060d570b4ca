//! `thumbgen.toml`

use super::{image_record, picture, project, puzzle_ids, visible};
use crate::support::{Sandbox, fixture};

#[test]
fn paths_start_from_the_file_and_targets_inherit() {
    let sandbox = project();
    let config = r#"
        inputs = ['..\in']
        theme = "red.toml"
        pictures = ["cells"]

        [[target]]
        output = "plain"

        [[target]]
        engine = "godot"
        output = "game"
        colors = { empty = "blue" }
    "#;
    sandbox.write("project/thumbgen.toml", format!("\u{feff}{}", config.replace('\n', "\r\n")));
    sandbox.write("project/red.toml", "filled = 'red'").ok(&["pack", "--config", "project/thumbgen.toml"]);
    assert_eq!(picture(&sandbox, "project/plain", "cells", "level2"), ["rr", ".r"]);
    assert_eq!(picture(&sandbox, "project/game", "cells", "level2"), ["rr", "br"]);
    assert_eq!(visible(sandbox.files("project/plain")).len(), 4);
}

#[test]
fn flags_override_the_file() {
    let sandbox = project();
    let targets = "[[target]]\nengine = 'godot'\noutput = 'g'\n[[target]]\nengine = 'web'\noutput = 'w'";
    sandbox.write("thumbgen.toml", format!("inputs = ['in']\ncolors.filled = 'red'\n{targets}"));
    sandbox.ok(&["pack", "--engine", "web", "--empty", "blue"]);
    assert!(!sandbox.exists("g"));
    assert_eq!(picture(&sandbox, "w", "cells", "level2"), ["rr", "br"]);

    sandbox.fails(2, &["pack", "-o", "x"], "several targets");
    sandbox.ok(&["pack", "in/pets", "--engine", "unity", "-o", "u"]);
    assert_eq!(picture(&sandbox, "u", "cells", "pets/cat"), ["rrr", ".r."]);
    sandbox.fails(2, &["pack", "--no-config"], "there is nothing to pack");
}

#[test]
fn wildcards_keep_the_ids_of_their_folder() {
    let sandbox = project();
    sandbox
        .write("in/drafts/bad.rle", "?")
        .write("in/bad.non", "?")
        .write("in/pets/dog.txt", "##\n##")
        .write("in/x_old.rle", "?");
    sandbox.write("thumbgen.toml", "inputs = ['in/**/*.rle', 'in/*/*.txt']\nexclude = ['in/drafts', '**/*_old.*']");
    sandbox.ok(&["pack"]);
    assert_eq!(puzzle_ids(&sandbox, "thumbs"), ["level2", "level10", "pets/cat", "pets/dog"]);
}

#[test]
fn exclusions_and_pins_hold_however_a_path_is_spelled() {
    let sandbox = project();
    let config = "inputs = ['./../in']\nexclude = ['../in/level1*']\nids = { '../in/pets/../pets/cat.rle' = 'kitten' }";
    sandbox.write("game/thumbgen.toml", config);
    for inputs in [&[][..], &["in"]] {
        sandbox.ok(&[&["pack", "-c", "game/thumbgen.toml"], inputs].concat());
        assert_eq!(puzzle_ids(&sandbox, "game/thumbs"), ["level2", "kitten"]);
    }
}

#[test]
fn a_pinned_id_survives_a_move() {
    let sandbox = project();
    sandbox.write("thumbgen.toml", "inputs = ['in']").ok(&["pack"]);
    std::fs::rename(sandbox.path("in/pets"), sandbox.path("in/zoo")).unwrap();
    sandbox.write("thumbgen.toml", "inputs = ['in']\n[ids]\n'in/zoo/cat.rle' = 'pets/cat'");
    assert!(sandbox.written_by("thumbs", || drop(sandbox.ok(&["pack"]))).is_empty());

    std::fs::rename(sandbox.path("in/zoo"), sandbox.path("in/farm")).unwrap();
    sandbox.fails(1, &["pack"], "error: the id `pets/cat` is pinned to this file, which does not exist");
}

#[test]
fn every_kind_of_picture_takes_its_commands_options() {
    let sandbox = project();
    let config = r#"
        inputs = ["in"]
        saves = "in/saves.rle"
        reveal-suffix = "-color"
        board-state = "solution"
        preview = { scale = 2 }
        progress = { padding = 1, background = "red" }
        overlay = { size = "60x40", thin = 1, thick = 3, density = [1, 2] }
        board = { cell = 20 }
    "#;
    sandbox.write("thumbgen.toml", config).write("in/saves.rle", "cat 1B2B0B|0D");
    sandbox.ok(&["render", "--rle", "1B", "--filled", "lime", "-o", "in/level2-color.png"]);
    sandbox.ok(&["pack"]);
    assert_eq!(picture(&sandbox, "thumbs", "reveal", "level2"), ["g"]);
    assert_eq!(picture(&sandbox, "thumbs", "preview", "level2"), ["####", "####", "..##", "..##"]);
    assert_eq!(picture(&sandbox, "thumbs", "progress", "pets/cat"), ["rrrrr", "r#x.r", "r...r", "rrrrr"]);
    assert_eq!(image_record(&sandbox, "thumbs", "overlay", "nonogram_3x2@2x")["width"], 120);

    sandbox.ok(&["board", "in/level2.rle", "--solution", "--cell", "20", "-o", "board.png"]);
    assert_eq!(sandbox.read("thumbs/board/level2_board.png"), sandbox.read("board.png"));
    sandbox.ok(&[
        "overlay", "--cols", "3", "--rows", "2", "--size", "60x40", "--thin", "1", "--thick", "3", "-o", "o.png",
    ]);
    assert_eq!(sandbox.read("thumbs/overlay/nonogram_3x2_overlay.png"), sandbox.read("o.png"));
}

#[test]
fn a_bad_config_is_named_with_its_cause() {
    let sandbox = project();
    for (config, message) in [
        ("inputs = ['in']\nouput = 'x'", "thumbgen.toml:2:1: error: unknown key `ouput`; did you mean `output`?"),
        ("inputs = ['in']\ntheme = 'drak'", "thumbgen.toml: error: there is no theme `drak`"),
        ("inputs = ['in']\npreview = { scale = 0 }", "thumbgen.toml: error: preview: the scale must be at least 1"),
        ("inputs = ['in']\noutput = 'in'", "the output in is also an input"),
        ("inputs = ['in']\n[[target]]\n[[target]]", "two targets overlap"),
        ("inputs = ['in/*.non']", "found no puzzles"),
        ("inputs = ['in']\nboard = { highlight = '2,0' }", "level2.rle:1:1: error: board: the highlight 2,0 is off"),
    ] {
        sandbox.write("thumbgen.toml", config).fails(1, &["pack"], message);
        assert!(!sandbox.exists("thumbs"));
    }
}

#[test]
fn the_demo_packs_for_every_engine_without_a_warning() {
    let sandbox = Sandbox::new();
    for engine in ["generic", "godot", "unity", "unreal", "web"] {
        let pack = [
            "pack",
            "--config",
            &fixture("demo/thumbgen.toml"),
            "--engine",
            engine,
            "-o",
            engine,
            "--pictures",
            "cells",
        ];
        assert!(!sandbox.ok(&pack).stderr.contains("warning"));
        assert!(puzzle_ids(&sandbox, engine).len() >= 12);
        assert!(sandbox.written_by(engine, || drop(sandbox.ok(&pack))).is_empty());
    }
}

#[test]
fn a_flag_overrides_its_own_key_only() {
    let sandbox = project();
    let colors = "[colors]\nbase = 'dark'\nfilled = 'red'";
    sandbox.write(
        "thumbgen.toml",
        format!("inputs = ['in']\n[preview]\nscale = 1\npadding = 2\nbackground = 'blue'\n{colors}"),
    );
    let preview = |flags: &[&str]| {
        sandbox.ok(&[&["pack", "--theme", "classic"], flags].concat());
        super::picture(&sandbox, "thumbs", "preview", "level2")
    };
    assert_eq!(preview(&["--padding", "1"]), ["bbbb", "brrb", "b.rb", "bbbb"]);
    assert_eq!(preview(&["--padding", "0"]), ["rr", ".r"]);
    assert_eq!(preview(&["--size", "7x6"])[2..4], ["bbrrbbb", "bb.rbbb"]);
}

#[test]
fn an_exclusion_that_misses_what_it_means_is_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("in/cat.rle", super::staircase(1)).write("in/drafts/dog.txt", super::staircase(2));
    let misses = ["drafts", "dog.txt", "*.txt", "drafts/*", "/in/drafts"].map(|pattern| (pattern, true));
    for (pattern, is_missed) in misses.into_iter().chain([("in/drafts", false), ("**/*_old.*", false)]) {
        let run = sandbox.write("thumbgen.toml", format!("inputs = ['in']\nexclude = ['{pattern}']")).ok(&["pack"]);
        assert_eq!(run.stderr.contains("under `exclude` matches nothing"), is_missed, "{pattern}: {}", run.stderr);
    }
}

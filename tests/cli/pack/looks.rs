//! Several themes and densities in one pack, and shapes that no level has.

use thumbgen::{NewLevel, Pack};

use super::{image_record, project, puzzle_ids};
use crate::support::{Sandbox, art, words};

const LOOKS: &str = "inputs = ['in']\nengine = 'unity'\nthemes = ['soft', 'soft-dark']\n\
                     pictures = ['preview', 'kit']\npreview = { size = 32, density = [2, 1] }\nkit = { cell = 8 }\n";

fn open(sandbox: &Sandbox) -> Pack {
    Pack::from_bytes(&sandbox.read("thumbs/manifest.json")).unwrap()
}

#[test]
fn each_look_has_a_file_and_pictures_until_it_is_dropped() {
    let sandbox = project();
    sandbox.write("thumbgen.toml", LOOKS).ok(&["pack"]);
    let looks = ["soft_1x", "soft_2x", "soft_dark_1x", "soft_dark_2x"];
    let files = looks.map(|look| [format!("{look}_look.json"), format!("{look}_look.json.meta")]);
    assert_eq!(sandbox.files("thumbs/looks"), files.concat());
    assert!(sandbox.json("thumbs/manifest.json")["pieces"].is_null());
    assert_eq!(image_record(&sandbox, "thumbs", "kit", "filled@2x@soft-dark")["width"], 16);

    sandbox.ok(&words("render in/level2.rle --theme soft-dark --size 64 -o dark.png"));
    let mut pack = open(&sandbox);
    pack.use_look("soft-dark", 2.6).unwrap();
    let baked = format!("thumbs/{}", pack.baked("level2", "preview").unwrap().file);
    assert_eq!(sandbox.image(&baked), sandbox.image("dark.png"));
    assert_eq!(pack.preview("level2", "", true).unwrap().image.to_rgba(), *sandbox.image("dark.png"));

    // A fresh clone has no record of the files but the manifest.
    std::fs::remove_dir_all(sandbox.path("thumbs/.thumbgen")).unwrap();
    sandbox.write("thumbgen.toml", "inputs = ['in']\nengine = 'unity'").ok(&["pack"]);
    assert!(!sandbox.exists("thumbs/looks") && !sandbox.exists("thumbs/looks.meta") && !sandbox.exists(&baked));
}

#[test]
fn levels_that_look_alike_in_one_theme_keep_their_colours_in_another() {
    let sandbox = Sandbox::copy_of("demo/puzzles", "in");
    sandbox.write("thumbgen.toml", "inputs = ['in']\npictures = []\nthemes = ['mask', 'dark']").ok(&["pack"]);
    let mut both = open(&sandbox);
    both.use_look("dark", 1.0).unwrap();
    sandbox.ok(&words("pack --theme dark"));
    let palettes = |pack: &Pack| Vec::from_iter(pack.levels().iter().map(|level| level.palette.clone()));
    assert_eq!((palettes(&both), open(&sandbox).themes()), (palettes(&open(&sandbox)), vec!["dark"]));
}

#[test]
fn a_broken_level_stays_as_it_was_in_every_look() {
    let sandbox = project();
    sandbox.write("thumbgen.toml", LOOKS.replace("'kit'", "'board'")).ok(&["pack"]);
    sandbox.write("in/level2.rle", "1C|1B");
    let written = sandbox.written_by("thumbs", || drop(sandbox.fails(1, &words("pack --keep-going"), "level2.rle")));
    assert_eq!(super::visible(written), [""; 0]);
}

#[test]
fn looks_that_cannot_work_are_refused() {
    let sandbox = project();
    sandbox.write("a/soft.toml", "");
    for (settings, message) in [
        ("theme = 'soft'\nthemes = ['dark']", "give either one `theme`, or `themes`"),
        ("themes = []", "give either one `theme`, or `themes`"),
        ("themes = ['soft', 'a/soft.toml']", "two themes have the name `soft`"),
        ("engine = 'web'\npreview = { size = 400, density = [1, 3] }", "at density 3 the preview of `nonogram_2x2`"),
        ("engine = 'web'\npreview = { scale = 120, density = [1, 3] }", "at density 3 the preview of `nonogram_3x2`"),
        ("preview = { density = [0] }", "has no pixels"),
        ("shapes = ['nonogram_10']\nthemes = ['sotf']", "did you mean `soft`?"),
        ("shapes = ['picross_5x5']", "thumbgen.toml:2:11: error: `picross_5x5` is no shape"),
    ] {
        let run = sandbox.write("thumbgen.toml", format!("inputs = ['in']\n{settings}")).run(&["pack"]);
        assert!(run.stderr.contains(message) && !sandbox.exists("thumbs/manifest.json"), "{}", run.stderr);
    }
}

#[test]
fn a_pack_may_have_only_shapes_or_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("thumbgen.toml", "engine = 'web'\nshapes = ['nonogram_2x1', 'sudoku_4x4']").ok(&["pack"]);
    let manifest = sandbox.json("thumbs/manifest.json");
    let recipes = manifest["recipes"].as_array().unwrap().iter().map(|recipe| recipe["id"].as_str().unwrap());
    let boards = ["nonogram_2x1 #ffffff,#000000,#c8c8c8", "sudoku_4x4_box2x2 #ffffff,#000000,#3366cc"];
    assert_eq!(recipes.collect::<Vec<_>>(), [boards[0], boards[1], "nonogram_2x1"]);
    let mut pack = open(&sandbox);
    pack.add(&serde_json::from_str(r#"{ "id": "daily", "solution": "1B0B", "givens": null }"#).unwrap()).unwrap();
    assert_eq!(pack.baked("daily", "card").unwrap().name, "nonogram_2x1_card");

    for engine in ["generic", "godot", "unity", "unreal", "web"] {
        sandbox.write("thumbgen.toml", "inputs = []").ok(&["pack", "--engine", engine, "-o", engine]);
        assert_eq!(puzzle_ids(&sandbox, engine), [""; 0]);
    }
}

#[test]
fn shapes_alone_do_not_empty_a_pack_whose_levels_were_named_by_hand() {
    let sandbox = project();
    sandbox.write("thumbgen.toml", "shapes = ['nonogram_2x1']").ok(&["pack", "in"]);
    sandbox.fails(1, &["pack"], "would take other puzzles out of this pack");
    assert_eq!(puzzle_ids(&sandbox, "thumbs").len(), 3);
}

#[test]
fn the_top_of_a_split_pack_can_draw_an_added_level_of_any_packed_shape() {
    let sandbox = project();
    sandbox.write("levels.toml", "[[chapter]]\nid = 'all'\nlevels = ['**']");
    sandbox
        .write("thumbgen.toml", "inputs = ['in']\nengine = 'web'\ncatalog = 'levels.toml'\nsplit = true")
        .ok(&["pack"]);
    assert!(
        sandbox.text("thumbs/manifest.json").contains(r#""kind":"board","id":"nonogram_3x2 #ffffff,#000000,#c8c8c8""#)
    );
}

#[test]
fn a_chapter_is_refused_whose_id_an_added_level_has_taken() {
    let sandbox = project();
    sandbox.write("levels.toml", "[[chapter]]\nid = 'all'\nlevels = ['**']");
    sandbox.write("thumbgen.toml", "inputs = ['in']\ncatalog = 'levels.toml'\nsplit = true").ok(&["pack"]);
    let mut pack = open(&sandbox);
    pack.add(&NewLevel::new("level2", "1B")).unwrap();
    let refusal = pack.load_chapter("all", |file| Ok(sandbox.read(&format!("thumbs/{file}")))).unwrap_err();
    assert_eq!((refusal.message(), pack.levels().len()), ("an added level has taken the id `level2`", 1));
}

#[test]
fn a_themes_own_tile_stays_out_of_the_pack_and_is_given_by_the_game() {
    let sandbox = project();
    sandbox.write("secret.png", art(6)).write("brand.toml", "tiles = { filled = 'secret.png' }");
    sandbox.write("thumbgen.toml", "inputs = ['in']\ntheme = 'brand.toml'").ok(&["pack"]);
    assert!(!sandbox.text("thumbs/manifest.json").contains("secret"));
    let mut pack = open(&sandbox);
    let plain = pack.preview("level2", "", true).unwrap();
    assert_eq!(plain.image.width(), 2);
    assert_eq!(plain.error.unwrap().message(), "filled: the theme `brand` needs this file from `Pack::set_theme_file`");
    pack.set_theme_file("brand", "filled", art(6));
    let preview = pack.preview("level2", "", true).unwrap().image;
    assert_eq!(preview.to_rgba(), *sandbox.image("thumbs/preview/level2_preview.png"));
}

#[test]
fn rust_opens_the_packs_of_every_release() {
    let released = crate::support::fixture("released");
    let manifests =
        walkdir::WalkDir::new(released).into_iter().flatten().filter(|it| it.file_name() == "manifest.json");
    let mut count = 0;
    for manifest in manifests {
        let mut pack = Pack::from_bytes(&std::fs::read(manifest.path()).unwrap()).unwrap();
        for chapter in pack.chapters().to_vec() {
            pack.load_chapter(&chapter.id, |file| std::fs::read(manifest.path().with_file_name(file))).unwrap();
        }
        for level in pack.levels() {
            assert!(pack.game(&level.id, &level.solution, &level.fingerprint).unwrap().is_solved(), "{}", level.id);
            assert!(pack.thumbnail(&level.id, "", true).unwrap().error.is_none());
            count += 1;
        }
    }
    assert!(count > 10, "{count}");
}

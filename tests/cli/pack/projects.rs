//! What a pack has to know of the game's project around it.

use super::project;
use crate::support::{Sandbox, words};

const PLUGIN: &str = "Plugins/Puzzles/ThumbgenPuzzles.uplugin";

#[test]
fn an_unreal_plugin_is_on_by_default_only_until_the_project_names_it() {
    let sandbox = project();
    sandbox.write("Game.uproject", "{\n\t\"Plugins\": [\n\t\t{ \"Name\": \"Paper2D\", \"Enabled\": true }\n\t]\n}");
    sandbox.write("thumbgen.toml", "inputs = ['in']\nengine = 'unreal'\noutput = 'Plugins/Puzzles'");
    for _ in 0..2 {
        assert!(sandbox.ok(&["pack"]).stderr.contains("it would be packaged without it"));
    }
    assert_eq!(sandbox.json(PLUGIN)["EnabledByDefault"], true);

    sandbox.ok(&["init"]);
    sandbox.ok(&["init"]);
    let plugins =
        serde_json::json!([{ "Name": "ThumbgenPuzzles", "Enabled": true }, { "Name": "Paper2D", "Enabled": true }]);
    assert_eq!(sandbox.json("Game.uproject")["Plugins"], plugins);
    assert!(!sandbox.ok(&["pack"]).stderr.contains("warning"));
    assert_eq!(sandbox.json(PLUGIN)["EnabledByDefault"], false);
    assert!(sandbox.ok(&words("pack --helper none")).stderr.contains("the .uproject names the plugin ThumbgenPuzzles"));
}

#[test]
fn a_new_unity_sudoku_game_can_load_its_chapters_and_show_every_digit() {
    let sandbox = Sandbox::new();
    sandbox.write("Assets/.keep", "").write("ProjectSettings/ProjectVersion.txt", "");
    let init = sandbox.ok(&words("init --kind sudoku"));
    assert!(format!("{}{}", init.text(), init.stderr).contains(r#"Thumbnails.FromResources("Puzzles")"#));
    sandbox.ok(&["pack"]);
    for file in ["chapters/easy_chapter.json", "kit/given_9_kit.png", "kit/wrong_9_kit.png", "kit/note_1_kit.png"] {
        assert!(sandbox.exists(&format!("Assets/Resources/Puzzles/{file}")), "{file}");
    }
}

#[test]
fn unity_gets_opaque_pieces_where_their_ground_is_known() {
    let sandbox = project();
    let middle = |engine: &str, piece: &str| {
        sandbox.ok(&["pack", "in", "--pictures", "kit", "--engine", engine, "-o", engine]);
        let image = sandbox.image(&format!("{engine}/kit/{piece}_kit.png"));
        image.get_pixel(image.width() / 2, image.height() / 2).0
    };
    assert_eq!([middle("godot", "band"), middle("unity", "band")], [[0, 0, 0, 16], [239, 239, 239, 255]]);
    assert_eq!(sandbox.image("unity/kit/done_1_kit.png").pixels().map(|pixel| pixel[3]).max(), Some(255));
}

#[test]
fn a_pack_that_a_new_output_leaves_behind_is_named() {
    let sandbox = project();
    let pack_to = |output: &str| {
        sandbox.write("thumbgen.toml", format!("inputs = ['in']\nengine = 'unity'\noutput = '{output}'"));
        sandbox.ok(&["pack"]).stderr.replace('\\', "/")
    };
    assert!(!pack_to("Assets/Puzzles").contains("left behind"));
    assert!(pack_to("Assets/Resources/Puzzles").contains("Assets/Puzzles: warning: this pack was left behind"));
    assert!(!pack_to("Assets/Bonus").contains("left behind"));
}

#[test]
fn a_bundler_gets_the_helper_among_the_sources() {
    let sandbox = Sandbox::new();
    sandbox.write("package.json", r#"{ "devDependencies": { "vite": "8", "phaser": "4" } }"#).ok(&["init"]);
    sandbox.fails(1, &words("pack --check"), "");
    assert!(!sandbox.exists("src"));
    sandbox.ok(&["pack"]);
    assert!(sandbox.exists("src/thumbgen/phaser.d.ts") && !sandbox.exists("public/puzzles/thumbgen"));
    assert!(sandbox.json("public/puzzles/manifest.json")["pieces"].is_array());
    assert_eq!(sandbox.written_by("src", || drop(sandbox.ok(&["pack"]))), [""; 0]);

    sandbox.ok(&words("pack -o public/puzzles --check"));

    let config = sandbox.text("thumbgen.toml");
    let second = "[[target]]\nengine = 'web'\noutput = 'public/more'\nhelper = 'none'\nhelper-folder = 'src/thumbgen'";
    sandbox.write("thumbgen.toml", format!("{config}{second}"));
    assert_eq!(sandbox.written_by("src", || drop(sandbox.ok(&["pack"]))), [""; 0]);
    assert!(sandbox.write("thumbgen.toml", config).exists("src/thumbgen/phaser.js"));

    let helper = sandbox.text("src/thumbgen/levels.js");
    sandbox.write("src/thumbgen/levels.js", format!("{helper}// mine"));
    assert!(sandbox.ok(&words("pack --helper plain")).stderr.contains("kept it as"));
    assert!(sandbox.text("src/thumbgen/levels.js") == helper && !sandbox.exists("src/thumbgen/phaser.js"));
    sandbox.write("src/thumbgen/game.js", "mine").fails(1, &["pack"], "thumbgen did not write this file");
}

//! An Unreal project's Python, run against a mock editor that is held to Unreal's API stubs, and its pre-build step.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::game::Game;
use super::{OWN_THUMBGEN, Workshop, copy_dir, expect_caught, passed, plant_own_thumbgen, read_json, test_file};
use crate::shell;

pub fn check(workshop: &Workshop) -> Result<()> {
    let stubs = install_stubs()?;
    let editor = workshop.dir.join("editor");
    copy_dir(&test_file("unreal"), &editor)?;
    let play = |game: &Game| {
        let mut python = workshop.command("python3");
        shell::output(python.arg("-B").arg(editor.join("run_editor.py")).arg(&game.dir).env("PYTHONPATH", &stubs))
    };

    let loose = Game::unreal(workshop, "a game")?;
    check_pre_build_step(workshop, &loose, play)?;
    play(&loose)?;
    let atlas = Game::unreal(workshop, "atlas")?;
    atlas.configure("atlas = true\nkit = { single-digits = false }\n")?;
    play(&atlas)?;
    passed(
        "textures, sprites, brushes and the table are imported once, with Unreal's names, and removed levels are listed",
    );

    let split = Game::unreal(workshop, "split")?;
    split.write("levels.toml", "[[chapter]]\nid = 'a'\nlevels = ['c*']\n[[chapter]]\nid = 'b'\nlevels = ['*']\n")?;
    split.configure("catalog = 'levels.toml'\nsplit = true\natlas = true\n")?;
    play(&split)?;
    split.configure("lean = true\n")?;
    play(&split)?;
    passed("every chapter of a split pack is imported, and a lean pack's pictures are with no table");

    // The hook would pack again and undo a planted fault, so it is made to import a copy.
    atlas.pack("Plugins/Puzzles")?;
    let faulty = atlas.dir.join("Plugins/Puzzles/faulty.py");
    std::fs::copy(faulty.with_file_name("import_assets.py"), &faulty)?;
    let hook = "Content/Python/thumbgen_pack.py";
    atlas.write(hook, &std::fs::read_to_string(atlas.dir.join(hook))?.replace("import_assets.py", "faulty.py"))?;
    let run = || play(&atlas);
    expect_caught(&faulty, ["\"never_stream\"", "\"never_streams\""], "API: ['Texture2D.never_streams']", run)?;
    expect_caught(&faulty, ["image[\"y\"]", "image[\"x\"]"], "a sprite has its rectangle", run)?;
    expect_caught(&faulty, ["self.stamp_at(path) == stamp", "False"], "a second run imports nothing", run)?;
    expect_caught(&editor.join("mock_unreal.py"), ["TF_BILINEAR", "TF_BILINEAR TF_SMOOTH"], "TF_SMOOTH", run)?;
    expect_caught(&faulty, ["Margin(across,", "Margin(0,"], "a brush has its border", run)?;
    passed("five planted faults are caught");
    Ok(())
}

/// Runs this host's step as Unreal's build tool does: in a shell, from another folder.
fn check_pre_build_step(workshop: &Workshop, game: &Game, play: impl Fn(&Game) -> Result<String>) -> Result<()> {
    let project: Value = read_json(&game.dir.join("Game.uproject"))?;
    let lines: Vec<String> = serde_json::from_value(project["PreBuildSteps"]["Linux"].clone())?;
    // The last line stands for a step of the game's own, whose status is the script's.
    let step = lines.join("\n").replace("$(ProjectDir)", &game.dir.to_string_lossy()) + "\ntrue";
    let run = || shell::output(workshop.command("sh").args(["-c", &step]));
    run()?;
    ensure!(game.dir.join("Plugins/Puzzles/ThumbgenPuzzles.uplugin").exists(), "the pre-build step did not pack");
    expect_caught(&game.puzzles().join("007.rle"), ["1B0C", "1B"], "007.rle:1:4: error", run)?;
    let tools = plant_own_thumbgen(&game.dir)?;
    for outcome in [run(), play(game)] {
        ensure!(
            outcome.is_err_and(|error| error.to_string().contains(OWN_THUMBGEN)),
            "the project's thumbgen was not run"
        );
    }
    std::fs::remove_dir_all(tools)?;
    passed("the pre-build step packs, and fails on a bad puzzle; it and the script prefer the project's own thumbgen");
    Ok(())
}

fn install_stubs() -> Result<PathBuf> {
    let folder = shell::target_dir().join("unreal-stub");
    if !folder.join("unreal").exists() {
        let mut pip = Command::new("python3");
        pip.args(["-m", "pip", "install", "--quiet", "--no-compile", "--target"]).arg(&folder);
        shell::output(pip.arg("-r").arg(test_file("unreal/requirements.txt")))?;
    }
    Ok(folder)
}

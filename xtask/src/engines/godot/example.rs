//! The nonogram game of docs/examples/godot, built as the manual says and played by touch and with the mouse, and the plugin.

use std::path::Path;

use anyhow::{Result, ensure};

use super::project::{Project, log, without_complaint};
use crate::engines::pack::Pack;
use crate::engines::stage::{Stage, expect_card};
use crate::engines::{
    OWN_THUMBGEN, Workshop, copy_dir, expect_caught, follow_walk_through, passed, picture, plant_own_thumbgen,
    test_file,
};
use crate::shell;

pub fn check(workshop: &Workshop) -> Result<()> {
    let project = Project::create(workshop)?;
    copy_dir(&shell::project_root().join("fixtures/art"), &project.dir.join("art"))?;
    std::fs::write(project.dir.join("art/.gdignore"), "")?;
    follow_walk_through(workshop, "godot", "From a folder of art to a nonogram game", &project.dir)?;
    project.add("player.gd")?;
    project.import()?;
    project.check_types(&["addons/thumbgen/plugin.gd", "addons/thumbgen/packer.gd", "game.gd"])?;
    check_game(workshop, &project)?;

    // Godot can add no folder during an export.
    shell::output(workshop.thumbgen().args(["pack", "--pictures", "preview,kit"]).current_dir(&project.dir))?;
    project.import()?;
    // Only the plugin can bring these changes into the export.
    let icons = project.dir.join("puzzles/icons");
    for ending in ["_PZL.png", "_SLV.png"] {
        std::fs::remove_file(icons.join(format!("teapot{ending}")))?;
    }
    std::fs::write(icons.join("00 토끼 #1.rle"), "1E|1B0C1B|1E")?;
    std::fs::write(project.dir.join("thumbgen.toml"), PLAIN_CONFIG)?;
    let export = || check_export(workshop, &project);
    let unhook = ["add_export_plugin(_exporter)", "pass"];
    expect_caught(&project.dir.join("addons/thumbgen/plugin.gd"), unhook, "wrong pixels", export)?;
    export()?;
    check_play(&project)
}

/// Its previews have a nearest filter, and so are exact at any scale.
const PLAIN_CONFIG: &str =
    "inputs = ['puzzles']\nengine = 'godot'\noutput = 'assets/puzzles'\npictures = ['preview', 'kit']";

/// The game is quit between the runs.
fn check_game(workshop: &Workshop, project: &Project) -> Result<()> {
    for part in ["start", "resume", "desktop"] {
        project.play("player.gd", &[Path::new(part), &workshop.dir])?;
    }
    let (level, save) =
        ("project/puzzles/icons/penguin_PZL.png", std::fs::read_to_string(workshop.dir.join("save.txt"))?);
    let replayed = shell::output(workshop.thumbgen().args(["replay", level, "moves.json", "--to", "rle", "-o", "-"]))?;
    ensure!(replayed.trim() == save, "the move log replays to {replayed}, not {save}");
    let render = ["render", level, "--progress", &save, "--theme", "soft", "--size", "480"];
    expect_card(workshop, &render, [0xe4, 0xe7, 0xf8])?;
    passed("on a phone, a level is played, undone, quit, seen half solved in the list, resumed and won");
    passed("a 30x30 is zoomed, panned, hinted and won with fingers, and on a desktop the mouse and the keys paint");
    Ok(())
}

fn check_export(workshop: &Workshop, project: &Project) -> Result<()> {
    project.add("stage.gd")?;
    project.add("digits.gd")?;
    without_complaint(&mut project.export()?)?;
    let reference =
        Pack::of(workshop, &project.dir.join("puzzles"), "generic", "reference", &["--pictures", "preview"])?;
    let mut stage = Stage::default();
    stage.add_baked("assets/puzzles", &reference, &reference)?;
    let [orders, exported] = ["stage.json", "exported.png"].map(|name| workshop.dir.join(name));
    stage.write(&orders)?;
    project.play_exported("stage.gd", &[&orders, &exported])?;
    passed(format!("an export packs and imports what was added, changed and removed: {}", stage.judge(&exported)?));
    project.play_exported("digits.gd", &[&exported])?;
    let digits = picture::open(&project.dir.join("assets/puzzles/kit/clue_font_kit.png"))?;
    picture::expect_same("the exported font", &digits, &picture::open(&exported)?)?;
    passed("the first export after a change of theme has the new digits");
    Ok(())
}

fn check_play(project: &Project) -> Result<()> {
    let tools = plant_own_thumbgen(&project.dir)?;
    let (exported, _) = log(&mut project.export()?)?;
    ensure!(exported.contains(OWN_THUMBGEN), "the plugin did not run the project's own thumbgen: {exported}");
    std::fs::remove_dir_all(tools)?;

    let added = project.dir.join("puzzles/09_late.rle");
    std::fs::write(&added, "1C|1B")?;
    let (exported, succeeded) = log(&mut project.export()?)?;
    ensure!(exported.contains("09_late.rle:1:4: error") && !succeeded, "{exported}");

    copy_dir(&test_file("godot/probe"), &project.dir.join("addons/probe"))?;
    let settings = project.dir.join("project.godot");
    let both = "thumbgen/plugin.cfg\", \"res://addons/probe/plugin.cfg";
    std::fs::write(&settings, std::fs::read_to_string(&settings)?.replace("thumbgen/plugin.cfg", both))?;
    let (refused, _) = log(project.headless().arg("--editor"))?;
    ensure!(refused.contains("09_late.rle:1:4: error") && !refused.contains("probe: playing"), "{refused}");
    passed("a broken puzzle stops Play, and fails an export");

    std::fs::write(&added, "1C|1B0B")?;
    std::fs::remove_dir_all(project.dir.join("assets"))?;
    let (played, _) = log(project.headless().arg("--editor"))?;
    ensure!(played.contains("probe: imported 09_late_preview.tres") && played.contains("probe: playing"), "{played}");
    passed("Play packs and imports first, even if there is no pack yet");
    Ok(())
}

//! The C# of a Unity project, compiled with Mono over stand-ins for Unity's classes.

use std::process::Command;

use anyhow::{Result, ensure};

use super::game::Game;
use super::runner::Runner;
use super::{OWN_THUMBGEN, Workshop, catalog, expect_caught, passed, plant_own_thumbgen, play, test_file};
use crate::shell;

pub fn check(workshop: &Workshop) -> Result<()> {
    let game = Game::unity(workshop, "a game")?;
    game.configure("\n[[target]]\nengine = \"unity\"\noutput = \"Assets/Pack\"\n")?;
    let pack = game.pack("Assets/Pack")?;
    let script = |name: &str| pack.dir.join("Runtime").join(name);

    let mcs = || {
        let mut mcs = workshop.command("mcs");
        mcs.args(["-warn:4", "-warnaserror", "-optimize"]);
        mcs
    };
    let logic = [
        "LevelRecord",
        "Manifest",
        "PackCatalog",
        "Pack",
        "Pieces",
        "ProgressString",
        "PuzzleGame",
        "Rules",
        "Hints",
        "Techniques",
        "ThumbnailCache",
    ];
    let logic = logic.map(|name| script(&format!("{name}.cs")));
    shell::output(mcs().args(["-target:library", "-out:Logic.dll"]).args(logic))?;
    let compile = || {
        let sources =
            ["unity/Runner.cs", "unity/CatalogReport.cs", "unity/PlayReport.cs", "unity/StandIns.cs"].map(test_file);
        let options = ["-out:Runner.exe", "-r:System.Runtime.Serialization", "-recurse:a game/*.cs"];
        shell::output(mcs().args(options).args(sources))
    };
    compile()?;
    check_own_names(&game, mcs())?;
    passed("the logic compiles without Unity, and two packs and the build hook compile together");

    let runner = Runner { language: "C#", workshop, command: vec!["mono".into(), "Runner.exe".into()] };
    runner.check_vectors()?;
    runner.check_pack(&pack)?;
    runner.check_catalog(&catalog::Packs::new(workshop, "unity", "Resources")?)?;
    runner.check_behaviour()?;
    passed("the cache is bounded, and what it drops stays valid");
    let previews = play::Packs::new(workshop, "previews")?;
    runner.check_previews(&previews)?;
    runner.report_time(&previews)?;
    check_hook(&game, &runner, workshop)?;

    let vectors = || compile().and_then(|_| runner.check_vectors());
    let behaviour = || compile().and_then(|_| runner.check_behaviour());
    expect_caught(&script("ProgressString.cs"), [r"'\f',", r"'\f', '\v',"], "a vertical tab", vectors)?;
    expect_caught(&script("Thumbnails.cs"), ["(picture.Height - 1 - y)", "y"], "case \"started\"", vectors)?;
    expect_caught(&script("ThumbnailCache.cs"), ["AddFirst(node)", "AddLast(node)"], "least recently", behaviour)?;
    passed("three planted faults are caught");
    Ok(())
}

/// A game may have classes of its own that are named as those of .NET.
fn check_own_names(game: &Game, mut mcs: Command) -> Result<()> {
    let names = ["Path", "Environment", "File", "Process", "Debug", "Array", "Math", "Convert", "Block", "Game"];
    game.write("Assets/Own.txt", &names.map(|name| format!("public class {name} {{ }}\n")).concat())?;
    let stand_ins = ["-target:library", "-out:Unity.dll", "-r:System.Runtime.Serialization"];
    let mut library = Command::new(mcs.get_program());
    shell::output(library.current_dir(&game.dir).args(stand_ins).arg(test_file("unity/StandIns.cs")))?;
    let own =
        ["-target:library", "-out:Own.dll", "-r:a game/Unity.dll", "-recurse:a game/*.cs", "a game/Assets/Own.txt"];
    shell::output(mcs.args(own)).map(drop)
}

fn check_hook(game: &Game, runner: &Runner, workshop: &Workshop) -> Result<()> {
    let build = |thumbgen: &std::path::Path| {
        shell::output(runner.start().env("THUMBGEN", thumbgen).arg("build").arg(game.dir.join("Assets")))
    };
    game.write("Puzzles/late.rle", "1C|1B0B")?;
    let log = build(&workshop.thumbgen)?;
    let packed = game.dir.join("Assets/Puzzles/cells/late_cells.png.meta").exists();
    ensure!(packed && log.trim_end().ends_with("refreshed"), "the build step did not pack: {log}");

    plant_own_thumbgen(&game.dir)?;
    let log = shell::output(runner.start().arg("build").arg(game.dir.join("Assets")))?;
    ensure!(log.contains(OWN_THUMBGEN), "the build step did not take the project's own thumbgen: {log}");

    game.write("Puzzles/late.rle", "1C|1B")?;
    for (thumbgen, reason) in [(&workshop.thumbgen, "late.rle:1:4: error"), (&game.dir.join("absent"), "Cannot start")]
    {
        let log = build(thumbgen)?;
        let failure = log.split_once("build failed").filter(|(before, _)| before.contains("auto refresh on"));
        ensure!(failure.is_some_and(|(_, message)| message.contains(reason)), "the build did not fail: {log}");
    }
    passed("the build step packs, and fails the build on a bad puzzle or without thumbgen");
    Ok(())
}

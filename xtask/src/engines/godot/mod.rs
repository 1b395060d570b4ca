//! Packs and the GDScript helper in real Godot 4.

pub mod example;
mod project;

use std::path::Path;

use anyhow::{Result, ensure};

use self::project::{HELPERS_ERROR, Project, helpers_log, without_complaint};
use super::boards::Boards;
use super::pack::Pack;
use super::stage::Stage;
use super::{Workshop, catalog, copy_dir, expect_caught, kit, passed, play, read_json, vectors};

pub fn check(workshop: &Workshop) -> Result<()> {
    let project = Project::create(workshop)?;
    let reference = Pack::demo(workshop, "generic", "reference", &[])?;
    let pack_loose = || Pack::demo(workshop, "godot", "project/loose", &[]);
    let pack_atlas = || Pack::demo(workshop, "godot", "project/assets/an atlas", &["--atlas"]);
    let (loose, atlas) = (pack_loose()?, pack_atlas()?);
    copy_dir(&loose.dir.join("thumbgen"), &project.dir.join("vectors/thumbgen"))?;
    for script in scripts(&project)? {
        std::fs::remove_file(project.dir.join(format!("{script}.uid")))?;
    }
    vectors::write_manifest(&project.dir.join("vectors"))?;
    vectors::write_timing_input(&project.dir.join("timing"))?;
    let kit = kit::pack(workshop, "godot", "project/pack")?;
    let chapters = catalog::Packs::new(workshop, "godot", "project")?;
    let previews = play::Packs::new(workshop, "project")?;
    project.add("catalog.gd")?;
    project.add("play.gd")?;
    project.add("kit.gd")?;
    project.add("stage.gd")?;
    project.add("vectors.gd")?;

    let sidecar = loose.dir.join(format!("{}.import", loose.images[0].file));
    let short = std::fs::read_to_string(&sidecar)?;
    project.import()?;
    let expanded = std::fs::read_to_string(&sidecar)?;
    ensure!(expanded.contains("[deps]"), "Godot did not import the pack");
    ensure!(short.lines().all(|line| expanded.contains(line)), "Godot changed the sidecar\n{short}\nto\n{expanded}");
    loose.expect_untouched(pack_loose)?;
    atlas.expect_untouched(pack_atlas)?;
    expect_caught(&sidecar, ["compress/mode=0", "compress/mode=2"], "was touched", || {
        loose.expect_untouched(pack_loose)
    })?;
    passed("two packs import into one project, and packing again rewrites nothing");

    check_helper(workshop, &project)?;
    check_play(workshop, &project, &previews)?;
    chapters.judge("GDScript", |dir| {
        let report = workshop.dir.join("catalog.json");
        let log = helpers_log(project.headless().args(["--script", "catalog.gd", "--"]).arg(dir).arg(&report))?;
        for error in ["there is no chapter \"Animals\"", "res://absent/manifest.json is missing"] {
            ensure!(log.contains(&format!("{HELPERS_ERROR}{error}")), "it was not logged that {error}");
        }
        read_json(&report)
    })?;
    kit.expect_untouched(|| kit::pack(workshop, "godot", "project/pack"))?;
    let seen = workshop.dir.join("kit.json");
    project.play("kit.gd", &[&seen])?;
    kit::judge("Godot", &kit, &seen)?;

    let mut stage = Stage::default();
    stage.add_baked("loose", &loose, &reference)?;
    stage.add_baked("assets/an atlas", &atlas, &reference)?;
    stage.add_baked("split", &chapters.whole, &chapters.whole)?;
    stage.add_thumbnails("loose", &reference)?;
    stage.add_vectors("vectors")?;
    stage.add_control("loose", &loose)?;
    let [orders, played, exported] = ["stage.json", "played.png", "exported.png"].map(|name| workshop.dir.join(name));
    stage.write(&orders)?;
    let play = || project.play("stage.gd", &[&orders, &played]).and_then(|()| stage.judge(&played));
    expect_caught(&atlas.dir.join("atlas/page_0.tres"), ["filter = 1", "filter = 2"], "wrong pixels", play)?;
    passed(format!("in the project: {}", play()?));
    without_complaint(&mut project.export()?)?;
    project.play_exported("stage.gd", &[&orders, &exported])?;
    passed(format!("in the exported game: {}", stage.judge(&exported)?));
    Ok(())
}

pub fn check_board(workshop: &Workshop) -> Result<()> {
    let project = Project::create(workshop)?;
    let (boards, drawn) = (Boards::new(workshop, "godot", "project/pack")?, workshop.dir.join("drawn"));
    project.add("board_pictures.gd")?;
    project.import()?;
    project.play("board_pictures.gd", &[&drawn])?;
    boards.judge("Godot", &drawn)
}

/// The helper's scripts, as the project names them.
fn scripts(project: &Project) -> Result<Vec<String>> {
    let mut scripts = Vec::new();
    for entry in std::fs::read_dir(project.dir.join("vectors/thumbgen"))? {
        scripts.push(format!("vectors/thumbgen/{}", entry?.file_name().display()));
    }
    scripts.retain(|script| script.ends_with(".gd"));
    Ok(scripts)
}

fn check_helper(workshop: &Workshop, project: &Project) -> Result<()> {
    let progress_script = "vectors/thumbgen/progress.gd";
    let progress = project.dir.join(progress_script);
    project.check_types(&scripts(project)?)?;
    expect_caught(&progress, ["width := 0", "width = 0"], "no static type", || {
        project.check_types(&[progress_script])
    })?;

    let answers = workshop.dir.join("answers.json");
    let judge = || {
        project.play("vectors.gd", &[&vectors::path(), &answers])?;
        vectors::judge_report("GDScript", &read_json(&answers)?)
    };
    expect_caught(&progress, ["MAX_SIDE := 1024", "MAX_SIDE := 1025"], "1,025 columns", judge)?;
    judge()
}

fn check_play(workshop: &Workshop, project: &Project, previews: &play::Packs) -> Result<()> {
    let ask = |dir: &Path, questions: &Path| {
        let reply = workshop.dir.join("reply.json");
        without_complaint(project.headless().args(["--script", "play.gd", "--"]).args([dir, questions, &reply]))?;
        read_json(&reply)
    };
    let judge = || play::judge_vectors(workshop, "GDScript", &project.dir.join("vectors"), ask);
    expect_caught(&project.dir.join("vectors/thumbgen/game.gd"), ["_undone.clear()", "pass"], "discards", judge)?;
    judge()?;
    previews.judge("GDScript", ask)?;
    previews.report_time("GDScript", ask)
}

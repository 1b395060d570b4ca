//! Packs and the JavaScript helper in Phaser and PixiJS, in Chromium.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::json;

use super::boards::Boards;
use super::pack::Pack;
use super::stage::Stage;
use super::{
    Workshop, catalog, copy_dir, expect_caught, init_with_pictures, kit, passed, picture, play, read_json, test_file,
    vectors,
};
use crate::shell;

pub fn check(workshop: &Workshop) -> Result<()> {
    install_packages()?;
    let reference = Pack::demo(workshop, "generic", "public/loose", &[])?;
    let pack = init_and_pack(workshop)?;
    copy_dir(&pack.dir.join("thumbgen"), &workshop.dir.join("public/vectors/thumbgen"))?;
    vectors::write_manifest(&workshop.dir.join("public/vectors"))?;
    vectors::write_timing_input(&workshop.dir.join("public/timing"))?;

    let kit = kit::pack(workshop, "web", "public/pack")?;
    let chapters = catalog::Packs::new(workshop, "web", "public")?;

    let mut stage = Stage::default();
    stage.add_baked("puzzles", &pack, &reference)?;
    stage.add_baked("loose", &reference, &reference)?;
    stage.add_baked("split", &chapters.whole, &chapters.whole)?;
    stage.add_thumbnails("puzzles", &reference)?;
    stage.add_vectors("vectors")?;
    stage.add_control("loose", &reference)?;
    let pages = add_sheets(&mut stage, workshop, &reference)?;
    stage.write(&workshop.dir.join("stage.json"))?;

    pack.expect_untouched(|| npm_run(workshop, "build"))?;
    check_helper(workshop)?;
    check_user_project(workshop)?;
    check_play(workshop, &pack)?;
    chapters.judge("JavaScript", |dir| {
        Ok(serde_json::from_str(&shell::output(Command::new("node").arg(test_file("web/catalog.js")).arg(dir))?)?)
    })?;
    check_stage(workshop, &stage, &format!("newest, with an atlas of {pages} pages"))?;
    node("kit.js", workshop)?;
    for engine in ["phaser", "pixi"] {
        kit::judge(engine, &kit, &workshop.dir.join(format!("{engine}-kit.json")))?;
    }
    shell::output(workshop.command(NPM).args(["run", "build", "--", "--mode", "oldest"]))?;
    check_stage(workshop, &stage, "oldest")
}

pub fn check_board(workshop: &Workshop) -> Result<()> {
    install_packages()?;
    let boards = Boards::new(workshop, "web", "pack")?;
    std::fs::copy(test_file("web/board.html"), workshop.dir.join("board.html"))?;
    node("board_pictures.js", workshop)?;
    boards.judge("Chromium", &workshop.dir.join("drawn"))?;
    node("board_input.js", workshop)?;
    passed(
        "a 30x30 is zoomed, panned, hinted and won with fingers, and the mouse, keys and a screen reader's click paint",
    );
    Ok(())
}

fn check_stage(workshop: &Workshop, stage: &Stage, version: &str) -> Result<()> {
    node("stage.js", workshop)?;
    for engine in ["phaser-webgl", "phaser-canvas", "pixi-webgl"] {
        let findings = stage.judge(&workshop.dir.join(format!("{engine}.png")))?;
        let (number, milliseconds): (String, f64) = read_json(&workshop.dir.join(format!("{engine}.json")))?;
        passed(format!("{engine} {number}, the {version}: {findings}"));
        vectors::report_time(engine, milliseconds);
    }
    Ok(())
}

fn check_helper(workshop: &Workshop) -> Result<()> {
    let judge = || {
        node("vectors.js", workshop)?;
        vectors::judge_report("JavaScript", &read_json(&workshop.dir.join("answers.json"))?)
    };
    let progress = workshop.dir.join("dist/vectors/thumbgen/progress.js");
    expect_caught(&progress, ["MAX_SIDE = 1024", "MAX_SIDE = 1025"], "1,025 columns", judge)?;
    judge()
}

/// The helper among the sources of a project that has its own compiler and linter.
fn check_user_project(workshop: &Workshop) -> Result<()> {
    let dir = workshop.dir.join("user");
    copy_dir(&test_file("web/user"), &dir)?;
    let run =
        |program: &Path, line: &str| shell::output(workshop.command(program).args(line.split(' ')).current_dir(&dir));
    let tool = |name: &str| test_file("web/node_modules/.bin").join(name);
    run(&workshop.thumbgen, "pack")?;
    // The types are the project's too, and must have nothing that TypeScript's rules for ESLint report.
    for entry in std::fs::read_dir(dir.join("src/thumbgen"))? {
        let path = entry?.path();
        let text = std::fs::read_to_string(&path)?;
        let is_reported = ["#private", ": any", " any>"].iter().any(|word| text.contains(word));
        ensure!(!is_reported || path.extension().is_some_and(|it| it != "ts"), "{} would not pass", path.display());
    }
    run(&tool("eslint"), "--max-warnings 0 src")?;
    run(&tool("tsc"), "--strict --noUncheckedIndexedAccess --module nodenext --target es2022 --types node main.ts")?;
    let page = run(Path::new("node"), "main.js")?;
    let png =
        page.split_once("data:image/png;base64,").and_then(|(_, rest)| rest.split('"').next()).unwrap_or_default();
    std::fs::write(dir.join("served.png"), BASE64_STANDARD.decode(png)?)?;
    run(&workshop.thumbgen, "render --no-config --rle 1C2B|0D --theme soft-dark --size 128 -o rendered.png")?;
    picture::expect_same(
        "the page's image",
        &picture::open(&dir.join("rendered.png"))?,
        &picture::open(&dir.join("served.png"))?,
    )?;
    passed("the helper passes a project's strict tsc and default ESLint, and a server draws a preview for an <img>");
    Ok(())
}

/// The rules and the pixels need no browser.
fn check_play(workshop: &Workshop, pack: &Pack) -> Result<()> {
    let helper = pack.dir.join("thumbgen");
    let ask = |dir: &Path, questions: &Path| {
        let reply = shell::output(Command::new("node").arg(test_file("web/play.js")).args([&helper, dir, questions]))?;
        Ok(serde_json::from_str(&reply)?)
    };
    play::judge_vectors(workshop, "JavaScript", &workshop.dir.join("public/vectors"), ask)?;
    let previews = play::Packs::new(workshop, "previews")?;
    let judge = || previews.judge("JavaScript", ask);
    expect_caught(&helper.join("level.js"), ["2 * width + bit", "2 * width"], "is not render's", judge)?;
    judge()?;
    previews.report_time("JavaScript", ask)
}

/// Makes the workshop a Vite project, and lets the hook that `init` adds do the packing.
fn init_and_pack(workshop: &Workshop) -> Result<Pack> {
    copy_dir(&test_file("web/game"), &workshop.dir)?;
    copy_dir(&shell::project_root().join("fixtures/demo/puzzles"), &workshop.dir.join("puzzles"))?;
    node("link_packages.js", workshop)?;
    init_with_pictures(workshop, &workshop.dir)?;
    npm_run(workshop, "build")?;
    passed("after init, `npm run build` packs first");
    Pack::open(&workshop.dir.join("public/puzzles"))
}

/// Frames of an atlas of several pages, which the engines load with their own loaders. Returns the number of pages.
fn add_sheets(stage: &mut Stage, workshop: &Workshop, reference: &Pack) -> Result<usize> {
    let pack = Pack::demo(workshop, "web", "public/paged", &["--page-size", "512"])?;
    let mut pages: Vec<_> = pack.images.iter().filter(|image| image.file.starts_with("atlas/")).collect();
    for image in &pages {
        let page = format!("paged/{}", image.file.trim_end_matches(".png"));
        let source = json!({ "from": "sheet", "first": "paged/atlas/page_0", "page": page, "name": image.name });
        stage.add(source, reference.picture(&image.name)?);
    }
    pages.sort_by_key(|image| &image.file);
    pages.dedup_by_key(|image| &image.file);
    ensure!(pages.len() > 1, "the atlas has only one page");
    Ok(pages.len())
}

pub fn install_packages() -> Result<()> {
    if !test_file("web/node_modules").exists() {
        shell::output(Command::new(NPM).arg("ci").current_dir(test_file("web")))?;
    }
    Ok(())
}

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub fn npm_run(workshop: &Workshop, script: &str) -> Result<String> {
    shell::output(workshop.command(NPM).args(["run", script]))
}

pub fn node(script: &str, workshop: &Workshop) -> Result<String> {
    shell::output(Command::new("node").arg(test_file("web").join(script)).arg(&workshop.dir))
}

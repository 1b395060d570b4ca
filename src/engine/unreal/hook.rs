//! Ties an Unreal project to `thumbgen pack`: a pre-build step, and an editor script that packs and imports.

use serde_json::json;

use super::IMPORT_SCRIPT;
use crate::engine::hook::{Evidence, Hook, Project, Step};

pub const HOOK: Hook = Hook {
    detect: |names| Evidence::Strong.only_if(project_file(names).is_some()),
    puzzles: "Puzzles",
    output: "Plugins/Puzzles",
    steps,
};

const SCRIPT_PATH: &str = "Content/Python/thumbgen_pack.py";
const SCRIPT: &str = include_str!("editor/thumbgen_pack.py");

/// Each host's lines of a batch file or of a shell script, which the game's own steps follow.
///
/// Only the script's last status counts, so ours exit on a failure. They change neither the folder nor the `PATH` of
/// the later lines. The batch file is in UTF-8, which cmd must be told, and an IDE on macOS lacks the shell's `PATH`.
const PRE_BUILD_STEPS: [(&[&str], &[&str]); 3] = [
    (
        &["PreBuildSteps", "Win64"],
        &[
            "chcp 65001 >nul",
            r#"setlocal & set "PATH=$(ProjectDir)\tools\windows;$(ProjectDir)\tools;%PATH%""#,
            r#"thumbgen pack --config "$(ProjectDir)\thumbgen.toml" || exit /b 1"#,
            "endlocal",
        ],
    ),
    (
        &["PreBuildSteps", "Mac"],
        &[r#"(cd "$(ProjectDir)" && PATH="tools/macos:tools:$PATH:$HOME/.cargo/bin" thumbgen pack) || exit 1"#],
    ),
    (
        &["PreBuildSteps", "Linux"],
        &[r#"(cd "$(ProjectDir)" && PATH="tools/linux:tools:$PATH:$HOME/.cargo/bin" thumbgen pack) || exit 1"#],
    ),
];

fn project_file(names: &[String]) -> Option<&str> {
    names.iter().map(String::as_str).find(|name| name.to_ascii_lowercase().ends_with(".uproject"))
}

fn steps(project: &Project) -> Vec<Step> {
    let file = project_file(project.names).unwrap_or("YourGame.uproject");
    // A JSON string is a Python string too.
    let importer = |output: &str| json!(format!("{output}/{IMPORT_SCRIPT}")).to_string();
    let script = SCRIPT.replace(&importer(HOOK.output), &importer(project.output));

    let mut steps = vec![Step::create(SCRIPT_PATH, script)];
    steps.extend(PRE_BUILD_STEPS.map(|(keys, lines)| Step::insert_json(file, keys, json!(lines))));
    steps.push(Step::tell(format!(
        "run `thumbgen pack`, then build the project. {} is a plugin, which Unreal looks for before any pre-build \
         step, so commit it, or pack before the first build of each clone",
        project.output
    )));
    steps.push(Step::tell(format!(
        "pack and import with `py thumbgen_pack.py` in the editor's console; {SCRIPT_PATH} has the command to run \
         before cooking"
    )));
    steps
}

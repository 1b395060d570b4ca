//! `thumbgen init` in a Godot project: an editor plugin that packs before the game is run or exported.

use super::config_file::ConfigFile;
use crate::engine::generic;
use crate::engine::hook::{Edit, Evidence, Hook, Project, Step};

pub const HOOK: Hook = Hook {
    detect: |names| Evidence::Strong.only_if(has(names, PROJECT)),
    puzzles: PUZZLES,
    steps,
    ..generic::SPEC.hook
};

pub const PROJECT: &str = "project.godot";
const PUZZLES: &str = "puzzles";
/// The first in which a plugin can add a message to an export.
const OLDEST_VERSION: (u32, u32) = (4, 4);
const PLUGIN: &str = "addons/thumbgen/plugin.cfg";

fn steps(&Project { names, output, uses_puzzle_folder, .. }: &Project) -> Vec<Step> {
    // A folder that is there already may hold scenes too, which a `.gdignore` would hide.
    let hide_puzzles = if has(names, PUZZLES) || has(names, "thumbgen.toml") {
        Step::tell("unless Godot needs something in your puzzle folder, keep an empty `.gdignore` file there")
    } else {
        Step::create(format!("{PUZZLES}/.gdignore"), "")
    };
    let mut steps = vec![
        Step::Check { path: PROJECT, check: check_version },
        Step::create(PLUGIN, include_str!("plugin/plugin.cfg")),
        Step::create("addons/thumbgen/plugin.gd", include_str!("plugin/plugin.gd")),
        Step::create("addons/thumbgen/packer.gd", include_str!("plugin/packer.gd")),
        Step::Insert {
            path: PROJECT.into(),
            edit: Box::new(enable_plugin),
            by_hand: "enable thumbgen in Project > Project Settings > Plugins".into(),
        },
    ];
    steps.extend(uses_puzzle_folder.then_some(hide_puzzles));
    steps.extend([
        Step::tell("if the project is open in Godot, choose Project > Reload Current Project"),
        Step::tell(format!("run `thumbgen pack`, then preload res://{output}/thumbgen/levels.gd in your game")),
    ]);
    steps
}

fn has(names: &[String], wanted: &str) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(wanted))
}

/// The editor lists its version among a project's features. Godot 3 has none there, and an older `config_version`.
fn check_version(project: &str) -> Option<String> {
    let file = ConfigFile::new(project);
    let parse = |feature: &str| {
        let (major, minor) = feature.split_once('.')?;
        Some((major.parse().ok()?, minor.parse().ok()?))
    };
    let found = match file.get("[application]", "config/features").and_then(|list| list.split('"').find_map(parse)) {
        Some(version @ (major, minor)) if version < OLDEST_VERSION => format!("{major}.{minor}"),
        None if project.lines().any(|line| line.trim() == "config_version=4") => "3".to_owned(),
        _ => return None,
    };
    let (major, minor) = OLDEST_VERSION;
    Some(format!("this project is for Godot {found}, and thumbgen's plugin and helper need {major}.{minor} or later"))
}

fn enable_plugin(project: &str) -> Edit {
    let mut file = ConfigFile::new(project);
    let enabled = file.get("[editor_plugins]", "enabled").unwrap_or("PackedStringArray()");
    let Some(others) = enabled.strip_prefix("PackedStringArray(").and_then(|rest| rest.strip_suffix(')')) else {
        return Edit::Unsafe;
    };
    let ours = format!("\"res://{PLUGIN}\"");
    if others.contains(&ours) {
        return Edit::AlreadyThere;
    }
    let others = others.trim().trim_end_matches(',');
    let all = format!("PackedStringArray({others}{}{ours})", if others.is_empty() { "" } else { ", " });
    file.set("[editor_plugins]", "enabled", &all);
    Edit::Inserted(file.text())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plugin_joins_those_that_are_enabled() {
        for (before, after) in [
            ("config_version=5", "config_version=5\n\n[editor_plugins]\n\nenabled=PackedStringArray(@)\n"),
            ("[editor_plugins]\nenabled=PackedStringArray()\n", "[editor_plugins]\nenabled=PackedStringArray(@)\n"),
            (
                "[editor_plugins]\r\nenabled=PackedStringArray(\"a\")\r\n[x]\r\nenabled=true\r\n",
                "[editor_plugins]\r\nenabled=PackedStringArray(\"a\", @)\r\n[x]\r\nenabled=true\r\n",
            ),
        ] {
            let after = after.replace('@', "\"res://addons/thumbgen/plugin.cfg\"");
            assert_eq!(enable_plugin(&after), Edit::AlreadyThere);
            assert_eq!(enable_plugin(before), Edit::Inserted(after));
        }
    }

    #[test]
    fn only_an_old_godot_is_warned_of() {
        let features =
            |version: &str| format!("[application]\nconfig/features=PackedStringArray(\"{version}\", \"C#\")\n");
        assert!(check_version(&features("4.3")).unwrap().contains("Godot 4.3, and"));
        assert!(check_version("config_version=4\r\n").unwrap().contains("need 4.4 or later"));
        for project in [&features("4.4"), &features("4.10"), &features("5.0"), "config_version=5\n", ""] {
            assert_eq!(check_version(project), None, "{project}");
        }
    }

    #[test]
    fn a_list_in_another_spelling_is_left_to_the_user() {
        for list in ["PoolStringArray( \"a\" )", "PackedStringArray(\n\"a\"\n)"] {
            assert_eq!(enable_plugin(&format!("[editor_plugins]\nenabled={list}\n")), Edit::Unsafe);
        }
    }

    #[test]
    fn only_a_new_puzzle_folder_is_hidden_from_godot() {
        let hides = |name: &str| {
            let (names, helper, uses_puzzle_folder) = (&[name.into()], Default::default(), name != "levels");
            let project = Project { names, output: "", namespace: "", helper, helper_folder: None, uses_puzzle_folder };
            steps(&project).iter().any(|step| matches!(step, Step::Create { path, .. } if path.ends_with(".gdignore")))
        };
        assert!(hides("project.godot") && !hides("Puzzles") && !hides("thumbgen.toml") && !hides("levels"));
    }
}

//! `thumbgen init`

use serde_json::json;

use crate::support::{Sandbox, words};

const UPROJECT: &str = "{\r\n\t\"FileVersion\": 3,\r\n\t\"PreBuildSteps\": {\r\n\t\t\"Win64\": [\r\n\t\t\t\"mine.bat\"\r\n\t\t]\r\n\t}\r\n}";

/// Names and contents.
type Files<'a> = &'a [(&'a str, &'a str)];

/// Each engine, the files that mark its projects, its hook, and its pack.
const PROJECTS: [(&str, Files, &str, &str); 4] = [
    ("godot", &[("project.godot", "config_version=5\n")], "addons/thumbgen/plugin.cfg", "assets/puzzles"),
    (
        "unity",
        &[("Assets/a.unity", ""), ("ProjectSettings/ProjectVersion.txt", ""), ("package.json", "{}")],
        "Assets/Editor/ThumbgenBuild.cs",
        "Assets/Puzzles",
    ),
    ("unreal", &[("My Game.uproject", UPROJECT)], "Content/Python/thumbgen_pack.py", "Plugins/Puzzles"),
    ("web", &[("package.json", "{}")], "package.json", "public/puzzles"),
];

fn project(files: Files) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in files {
        sandbox.write(name, text);
    }
    sandbox
}

#[test]
fn each_engine_is_detected_and_its_project_packs() {
    for (engine, files, hook, output) in PROJECTS {
        let sandbox = project(files);
        let said = sandbox.ok(&["init"]).stderr;
        assert!(said.contains(&format!("set up for {engine}; left to do:\n  1. ")), "{said}");
        assert!(said.contains(hook) && sandbox.exists(hook) && !said.contains("warning"), "{said}");
        let said = sandbox.ok(&["pack"]).stderr;
        assert!(!said.contains("warning"), "{said}");
        let manifest = sandbox.json(&format!("{output}/manifest.json"));
        assert_eq!([&manifest["engine"], &manifest["puzzles"][0]["title"]], [engine, "Heart"]);
    }
}

#[test]
fn each_kind_of_game_starts_with_chapters_and_packs_cleanly() {
    for (kind, chapters) in [("nonogram", 1), ("sudoku", 4)] {
        let sandbox = Sandbox::new();
        sandbox.ok(&["init", "--engine", "generic", "--kind", kind]);
        let said = sandbox.ok(&["pack"]).stderr;
        assert!(!said.contains("warning") && sandbox.exists("puzzle-gallery.html"), "{said}");
        let manifest = sandbox.json("assets/puzzles/manifest.json");
        let counts: Vec<_> = manifest["chapters"].as_array().unwrap().iter().map(|it| it["count"].clone()).collect();
        assert!(counts.len() == chapters && !counts.contains(&json!(0)), "{counts:?}");
        let has_a_picture_for_each = sandbox.exists("assets/puzzles/preview");
        assert_eq!(has_a_picture_for_each, kind == "nonogram");
    }
}

#[test]
fn a_second_run_writes_nothing() {
    for (_, files, ..) in PROJECTS {
        let sandbox = project(files);
        sandbox.ok(&["init"]);
        assert_eq!(sandbox.written_by(".", || drop(sandbox.ok(&["init"]))), [""; 0]);
    }
}

#[test]
fn every_commented_setting_is_valid() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["init", "--engine", "generic"]);
    let template = sandbox.text("thumbgen.toml");
    let is_setting = |line: &&str| line.contains(" = ") || line.starts_with('[');
    let lines = template.lines().map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line));
    let enabled = lines.collect::<Vec<_>>().join("\n");
    assert!(enabled.contains("\ntheme = ") && enabled.contains("\natlas = true"), "{enabled}");
    sandbox.write("thumbgen.toml", enabled).ok(&["pack"]);
    assert!(sandbox.exists("assets/puzzles/atlas/page_0.png"));
}

#[test]
fn files_that_are_there_are_kept() {
    let config = "inputs = [\"levels\"]\n[[target]]\nengine = \"unity\"\noutput = \"Assets/Mine\"\n";
    let sandbox = project(&[("thumbgen.toml", config), ("Assets/Editor/ThumbgenBuild.cs", "mine")]);
    let before = sandbox.contents(".");
    let said = sandbox.ok(&["init"]).stderr;
    assert_eq!(sandbox.contents("."), before);
    assert!(said.contains("kept thumbgen.toml") && said.contains("Assets/Mine/manifest.json"), "{said}");

    let said = sandbox.ok(&["init", "--engine", "web"]).stderr;
    assert!(said.contains("add a [[target]] to thumbgen.toml, with engine = \"web\""), "{said}");
    assert_eq!(sandbox.text("thumbgen.toml"), config);
}

#[test]
fn the_sample_is_only_for_a_folder_without_puzzles() {
    let sandbox = project(&[("a/PUZZLES/cat.rle", "1B"), ("b/puzzles/README.txt", ""), ("b/puzzles/.gdignore", "")]);
    sandbox.ok(&["init", "--engine", "generic", "a"]);
    assert_eq!(sandbox.files("a"), ["PUZZLES/cat.rle", "thumbgen.toml"]);
    assert!(sandbox.text("a/thumbgen.toml").contains("inputs = [\"PUZZLES\"]"));
    sandbox.ok(&["init", "--engine", "generic", "b"]);
    assert!(sandbox.exists("b/puzzles/heart.non"));
}

#[test]
fn a_project_file_only_gains_the_step() {
    let sandbox = project(&[("Game.uproject", UPROJECT)]);
    assert_eq!(sandbox.ok(&["init"]).stderr.matches("added the hook to Game.uproject").count(), 1);
    let steps = &sandbox.json("Game.uproject")["PreBuildSteps"];
    let hook_then_mine = [
        "chcp 65001 >nul",
        r#"setlocal & set "PATH=$(ProjectDir)\tools\windows;$(ProjectDir)\tools;%PATH%""#,
        r#"thumbgen pack --config "$(ProjectDir)\thumbgen.toml" || exit /b 1"#,
        "endlocal",
        "mine.bat",
    ];
    assert_eq!(steps["Win64"], json!(hook_then_mine));
    let edited = sandbox.text("Game.uproject");
    let (before, mine) = UPROJECT.split_at(UPROJECT.find("\"mine.bat").unwrap());
    assert!(edited.starts_with(before) && edited.contains(&mine[..=mine.find(']').unwrap()]), "{edited}");
    assert_eq!(edited.matches('\n').count(), edited.matches("\r\n").count());
}

#[test]
fn a_project_file_that_cannot_be_edited_is_left_to_the_user() {
    let utf16: Vec<u8> = "\u{feff}{}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, read_only) in [(&b"{ // mine\n}"[..], false), (&utf16, false), (b"{}", true)] {
        let sandbox = Sandbox::new();
        let path = sandbox.write("Game.uproject", bytes).path("Game.uproject");
        let mut permissions = path.metadata().unwrap().permissions();
        if read_only {
            permissions.set_readonly(true);
        }
        std::fs::set_permissions(&path, permissions).unwrap();
        let said = sandbox.ok(&["init"]).stderr;
        assert!(said.contains("in Game.uproject, make sure that `PreBuildSteps.Win64` starts with"), "{said}");
        assert_eq!(sandbox.read("Game.uproject"), bytes);
    }
}

#[test]
fn an_output_stays_text_in_the_python_hook() {
    let sandbox =
        project(&[("thumbgen.toml", "inputs = ['a']\n[[target]]\nengine = 'unreal'\noutput = \"it's 토끼\"\n")]);
    sandbox.ok(&["init"]);
    assert!(sandbox.text("Content/Python/thumbgen_pack.py").contains("= [\"it's 토끼/import_assets.py\"]\n"));
}

#[test]
fn a_new_folder_is_created_with_a_warning() {
    let sandbox = Sandbox::new();
    let said = sandbox.ok(&["init", "--engine", "Unity", "new/game"]).stderr;
    assert!(said.contains("warning: this is not yet the root folder of a project for unity"), "{said}");
    assert_eq!(sandbox.files("new/game"), ["Assets/Editor/ThumbgenBuild.cs", "Puzzles/heart.non", "thumbgen.toml"]);
}

#[test]
fn nothing_is_written_when_in_doubt() {
    let sandbox = project(&[
        ("two/project.godot", ""),
        ("two/a.uproject", "{}"),
        ("bad/thumbgen.toml", "inputs = ["),
        ("file", ""),
    ]);
    let before = sandbox.contents(".");
    sandbox.fails(2, &["init"], "found no game project here; give --engine");
    sandbox.fails(2, &["init", "two"], "give --engine with one of godot, unreal");
    sandbox.fails(1, &["init", "--engine", "unity", "bad"], "thumbgen.toml:");
    sandbox.fails(1, &["init", "--engine", "unity", "file"], "file: error: cannot read the folder");
    assert_eq!(sandbox.contents("."), before);
}

#[cfg(unix)]
#[test]
fn links_are_kept() {
    let sandbox = project(&[("linked.json", "{}"), ("game/Content/Python/.keep", "")]);
    std::os::unix::fs::symlink("../linked.json", sandbox.path("game/Game.uproject")).unwrap();
    std::os::unix::fs::symlink("nowhere", sandbox.path("game/Content/Python/thumbgen_pack.py")).unwrap();
    sandbox.ok(&["init", "game"]);
    assert!(sandbox.path("game/Game.uproject").is_symlink() && sandbox.text("linked.json").contains("PreBuildSteps"));
    assert_eq!(sandbox.files("game/Content/Python"), [".keep"]);
}

#[test]
fn every_new_game_is_strict() {
    for kind in [&[][..], &["--kind", "nonogram"], &["--kind", "sudoku"]] {
        let sandbox = Sandbox::new();
        sandbox.ok(&[&["init", "--engine", "generic"], kind].concat());
        sandbox.write("puzzles/twins.rle", "1B0B|0B1B").fails(
            1,
            &["pack"],
            "error: the puzzle has more than one solution",
        );
    }
}

#[test]
fn appended_puzzles_come_last_in_their_chapters() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("init --engine generic --kind sudoku"));
    let easy = || {
        sandbox.ok(&["pack"]);
        let chapter = sandbox.json("assets/puzzles/chapters/easy_chapter.json");
        chapter["puzzles"].as_array().unwrap().iter().map(|puzzle| puzzle["id"].clone()).collect::<Vec<_>>()
    };
    let (before, file) = (easy(), &sandbox.files("puzzles")[0]);
    sandbox.ok(&words(&format!("generate sudoku --difficulty easy --per-difficulty 12 --append -o puzzles/{file}")));
    let after = easy();
    assert!(after.len() == before.len() + 12 && after.starts_with(&before), "{after:?}");
}

#[test]
fn a_run_that_was_stopped_at_any_file_is_finished_by_the_next() {
    let (whole, init) = (Sandbox::new(), words("init --engine godot --kind nonogram"));
    let said = whole.ok(&init).stderr.replace('\\', "/");
    let created: Vec<_> = said.lines().filter_map(|line| line.strip_prefix("wrote ")).collect();
    assert_eq!(created.len(), whole.files("").len());
    for count in 0..created.len() {
        let sandbox = Sandbox::new();
        created[..count].iter().for_each(|name| _ = sandbox.write(name, whole.read(name)));
        sandbox.ok(&init);
        assert!(sandbox.contents(".") == whole.contents("."), "after {count} files");
    }
}

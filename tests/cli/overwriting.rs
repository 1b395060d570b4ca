//! What a command may replace, and which names its output may have.

use std::process::Stdio;

use crate::support::{Sandbox, Start, art, sketch, words};

const KEPT: &str = "thumbgen may not have written, and kept it as";
const DOT: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v4H4v5H0"/></svg>"#;

#[test]
fn a_file_that_may_be_anyones_is_copied_before_it_is_replaced() {
    for (command, victim) in [
        ("convert p --to non -o p/easy", "p/easy/cat.non"),
        ("check p --mark p/marks", "p/marks/cat.png"),
        ("render p -o p/art", "p/art/cat.png"),
        ("render p/cat.rle", "p/cat.png"),
        ("board p", "thumbs/cat.png"),
        ("board p -o board.png --layout p/layout.json", "p/layout.json"),
        ("replay p moves.json -o p/cat.avi --to gif", "p/cat.avi"),
        ("pack p -o out --depfile build/Makefile", "build/Makefile"),
        ("convert p --to json -o web/package.json", "web/package.json"),
        ("render p/cat.rle -o art/logo.png", "art/logo.png"),
        ("sheet p/cat.rle -o docs/manual.pdf", "docs/manual.pdf"),
        ("overlay --cols 5 --rows 5 -o art/grid.png", "art/grid.png"),
        ("import dot.svg -o levels --gallery web/index.html", "web/index.html"),
        ("man -o docs", "docs/thumbgen.1"),
    ] {
        for level in [3, 6] {
            let sandbox = Sandbox::new();
            let twins = command.starts_with("check");
            sandbox.write("p/cat.rle", if twins { "1B0B|0B1B" } else { "1C|0B1B" }).write("moves.json", "[]");
            sandbox.write("dot.svg", DOT);
            let mine = if victim.ends_with(".png") { art(level) } else { b"mine".to_vec() };
            let run = sandbox.write(victim, &mine).run(&words(command));
            assert!(run.stderr.contains(KEPT), "{command}: {}", run.stderr);
            let (folder, name) = victim.rsplit_once('/').unwrap();
            assert_eq!(sandbox.read(&format!("{folder}/.thumbgen-kept/{name}")), mine, "{command}");
            sandbox
                .write("p/cat.rle", if twins { "1B0C|0C1B" } else { "1D|0C1B" })
                .write("dot.svg", DOT.replace('4', "3"));
            assert!(!sandbox.run(&words(command)).stderr.contains(KEPT), "{command}");
        }
    }
}

#[test]
fn a_copy_replaces_no_earlier_one_and_is_no_level() {
    let sandbox = Sandbox::new();
    sandbox.write("p/cat.rle", "1B");
    for old in ["1C", "1D", "1C"] {
        sandbox.write("p/easy/cat.rle", old).ok(&words("convert p --to rle -o p/easy"));
    }
    assert_eq!(
        Vec::from_iter(sandbox.contents("p/easy/.thumbgen-kept")),
        [("cat-2.rle".to_owned(), b"1D".to_vec()), ("cat.rle".to_owned(), b"1C".to_vec())]
    );
    assert_eq!(sandbox.ok(&words("check p --json")).text().lines().count(), 2);
}

#[test]
fn no_copy_is_kept_of_thumbgens_own_picture_or_when_forced() {
    let sandbox = Sandbox::new();
    for (board, options) in [("1C", "--theme dark"), ("1B0B", "--png smallest --size 40"), ("0B1B", "")] {
        let run = sandbox.write("p/cat.rle", board).ok(&words(&format!("render p/cat.rle {options}")));
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    }
    sandbox.write("p/easy/cat.non", "mine").ok(&words("convert p --to non -o p/easy --force"));
    sandbox.write("out/cat.png", art(6)).ok(&words("render p/cat.rle -o out --force"));
    assert_eq!(sketch(&sandbox.image("out/cat.png")), [".#"]);
    assert!(!sandbox.files("").iter().any(|name| name.contains(".thumbgen-kept")));
}

#[test]
fn a_bad_input_replaces_no_whole_file_with_a_part() {
    for (command, file) in [
        ("convert p --to json -o all.json", "all.json"),
        ("sheet p -o all.pdf", "all.pdf"),
        ("import art -o levels --gallery all.png", "all.png"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("p/a.rle", "1C|1B0B").write("p/b.rle", "1C|0B1B").write("art/a.svg", DOT).write("art/b.svg", DOT);
        sandbox.ok(&words(command));
        let whole = sandbox.read(file);
        sandbox.write("p/b.rle", "?").write("art/b.svg", "<svg").fails(1, &words(command), "not replaced");
        assert!(sandbox.read(file) == whole, "{command}");
    }
}

#[test]
fn a_board_and_its_layout_are_written_together_or_not_at_all() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", r#"{"solution": [[1, 1], [0, 1]]}"#).write("folder.json/keep", "");
    sandbox.fails(1, &words("board a.json -o a.png --layout a.json"), "is an input");
    sandbox.fails(1, &words("board a.json -o a.png --layout folder.json"), "it is a folder");
    sandbox.fails(1, &words("board a.json -o folder.json/keep/a.png --layout b.json"), "cannot write");
    assert_eq!(sandbox.files(""), ["a.json", "folder.json/keep"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    for command in ["convert a.txt --to rle -o link.rle", "fix link.rle --in-place"] {
        let sandbox = Sandbox::new();
        sandbox.write("a.txt", "##\n#.\n").write("real/file.rle", "1B0B|0B1B");
        std::os::unix::fs::symlink("real/file.rle", sandbox.path("link.rle")).unwrap();
        sandbox.ok(&words(command));
        assert!(sandbox.path("link.rle").is_symlink() && sandbox.text("real/file.rle") != "1B0B|0B1B", "{command}");
    }
}

#[test]
fn art_with_thumbgens_mark_is_not_skipped_in_silence() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("p/cat.rle", "1C").write("p/cat.png", art(3)).ok(&words("check p"));
    assert!(run.stderr.contains("cat.png: warning: skipped, since it may be an earlier picture of cat.rle"));
}

#[test]
fn packing_into_a_folder_of_levels_hides_none_of_them() {
    for engine in ["generic", "godot", "unity", "unreal", "web"] {
        let sandbox = Sandbox::new();
        sandbox.write("p/a.rle", "1B0B").write("p/easy/b.rle", "1C0B").write("p/easy/more/c.rle", "1D0B");
        sandbox.ok(&["pack", "p", "-o", "out"]);
        for _ in 0..2 {
            let run = sandbox.ok(&["pack", "p", "-e", engine, "-o", "p/easy"]);
            assert!(run.stderr.contains("3 puzzles") && !run.stderr.contains("warning"), "{}", run.stderr);
        }
        assert!(sandbox.ok(&["pack", "p", "-o", "out"]).stderr.contains("up to date with 3 puzzles"), "{engine}");
    }
}

#[test]
fn appends_at_once_lose_no_puzzle() {
    let sandbox = Sandbox::new();
    let append = words("-q generate sudoku --difficulty easy --per-difficulty 1 --append -o db.json");
    let children = [(); 12].map(|()| sandbox.command(&append).start());
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert_eq!(sandbox.json("db.json")["puzzles"][11]["id"], "easy_012");
    assert_eq!(sandbox.files(""), ["db.json"]);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;
    for (command, file) in [
        ("generate sudoku --per-difficulty 1 --append -o db.json", "db.json"),
        ("convert a.rle --to non -o a.non", "a.non"),
        ("pack a.rle -o out", "out/manifest.json"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a.rle", "1B").ok(&words(command));
        std::fs::set_permissions(sandbox.path(file), PermissionsExt::from_mode(0o660)).unwrap();
        let before = sandbox.read(file);
        sandbox.write("a.rle", "1C").ok(&words(command));
        assert_ne!(sandbox.read(file), before);
        assert_eq!(sandbox.path(file).metadata().unwrap().permissions().mode() & 0o777, 0o660, "{command}");
    }
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("p/a.rle", "1B").write("p/b.rle", "1C").write("moves.json", "[]");
    for command in [
        "convert p --to non -o out.png",
        "convert p --to json -o out.zip",
        "board p -o page.jpg",
        "render p -o list.json",
        "board p/a.rle -o - --layout layout.png",
        "replay p/a.rle moves.json --to rle -o out.png",
        "replay p/a.rle moves.json --to gif -o out.txt",
        "generate sudoku --to json -o out.png",
        "pack p -o atlas.png",
    ] {
        sandbox.fails(2, &words(command), "cannot write");
    }
    assert_eq!(sandbox.run(&words("board p -o page.pdf")).status, Some(2));
    assert_eq!(sandbox.files(""), ["moves.json", "p/a.rle", "p/b.rle"]);
    sandbox.ok(&words("render p -o v1.2"));
    sandbox.ok(&words("render p -o odd.png/"));
}

#[test]
fn a_closed_pipe_does_not_change_the_exit_status() {
    let sandbox = Sandbox::new();
    let good: String = (0..1500).map(|n| format!("n{n} 1B\n")).collect();
    sandbox.write("good.rle", &good).write("late.rle", good + "bad 1B|1C");
    for (command, status) in [
        ("pack good.rle --check --pictures cells", 1),
        ("check late.rle --json", 1),
        ("convert late.rle --to json", 1),
        ("convert good.rle --to json", 0),
    ] {
        let mut child = sandbox.command(&words(command)).stdout(Stdio::piped()).stderr(Stdio::null()).start();
        drop(child.stdout.take());
        assert_eq!(child.wait().unwrap().code(), Some(status), "{command}");
    }
}

#[test]
fn its_own_svg_or_pdf_is_replaced_and_an_edited_one_is_kept() {
    for format in ["svg", "pdf"] {
        let (sandbox, board, file) = (Sandbox::new(), ["board", "p", "--to", format], format!("thumbs/cat.{format}"));
        for puzzle in ["1C", "1D"] {
            assert!(!sandbox.write("p/cat.rle", puzzle).ok(&board).stderr.contains("warning"));
        }
        sandbox.write(&file, [sandbox.read(&file), b" ".into()].concat());
        assert!(sandbox.ok(&board).stderr.contains(KEPT));
    }
}

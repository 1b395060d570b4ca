//! A studio's own files: what is read, what is passed over, and what is said of both.

use crate::support::{Sandbox, art, fixture, sketch, words};

const FORK: &str = "1B0B1B0B|1E|0B1B0C";
const STEPS: &str = "1B0C|1C0B|1D";
const FORK_GRID: &str = "#.#.\n####\n.#..\n";
const FORK_CLUES: &str = "1 1\n4\n1\n\n2\n2\n2\n1\n";
const PROBLEM: &str = "000000058004008000080300709901000000000050003000092005030000400400730000005010200";
const SOLUTION: &str = "312947658794568312586321749951673824278154963643892175137285496429736581865419237";

fn ids(sandbox: &Sandbox, pack: &str) -> Vec<String> {
    let manifest = sandbox.json(&format!("{pack}/manifest.json"));
    manifest["puzzles"].as_array().unwrap().iter().map(|level| level["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_sample_gives_its_levels_as_any_editor_saves_it() {
    let sandbox = Sandbox::new();
    for file in std::fs::read_dir(fixture("studio")).unwrap().map(Result::unwrap) {
        let (name, text) = (file.file_name().into_string().unwrap(), std::fs::read_to_string(file.path()).unwrap());
        let windows = format!("\u{feff}{}", text.trim_end().replace("\r\n", "\n").replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for content in [text.into_bytes(), windows.into_bytes(), wide] {
            let run = sandbox.write(&format!("{name}-folder/levels/{name}"), content);
            let run = run.ok(&["convert", &format!("{name}-folder"), "--to", "rle"]);
            let boards: Vec<_> = run.text().lines().filter_map(|line| line.rsplit('\t').next()).take(2).collect();
            let expected = if name.starts_with("fork") { &[FORK][..] } else { &[FORK, STEPS] };
            assert_eq!(boards, expected, "{name}: {}", run.stderr);
        }
    }
}

#[test]
fn a_walk_goes_by_content_and_counts_what_it_passes_over() {
    let sandbox = Sandbox::new();
    sandbox.write("game/fork.lvl", FORK_GRID).write("game/.hidden.txt", FORK_GRID).write("game/.git/a.txt", FORK_GRID);
    sandbox.write("game/README.md", "A game.").write("game/jump.wav", b"RIFF\0\0\0\0WAVE");
    sandbox.write("game/main.js", "const hosts = ['::1', '[::1]'];\nrun(hosts);\n").write("game/package.txt", "#.\n##");
    for folder in ["node_modules/a", "Library", "dist"] {
        sandbox.write(&format!("game/{folder}/icon.png"), art(1));
    }
    sandbox.write("game/ProjectSettings/a.meta", FORK_GRID).write("game/package.json", "{}");

    let summary = "passed over 3 files with no puzzle, 1 binary file, 1 engine sidecar, 3 folders of dependencies or \
        builds, 1 hidden file, 1 hidden folder; -v lists them\nchecked 2 puzzles: 2 unique\n";
    assert_eq!(sandbox.ok(&words("check game")).stderr, summary);
    assert!(sandbox.ok(&words("check game -v")).stderr.contains("jump.wav: passed over: binary file\n"));
    assert_eq!(sandbox.ok(&words("check game -q")).stderr, "");

    let run = sandbox.write("game/notes.txt", "To do").ok(&words("check game"));
    assert!(run.stderr.contains("notes.txt: warning: found no level in this file"), "{}", run.stderr);
    sandbox.write("game/levels.db", b"SQLite format 3\0").fails(1, &words("check game"), "error: this is an SQLite");
}

#[test]
fn a_pack_with_nothing_to_do_says_the_same() {
    let sandbox = Sandbox::new();
    sandbox.write("game/fork.dat", FORK_GRID).write("game/main.lua", "print(1)").write("game/notes.dat", "To do");
    let [first, second] = [(); 2].map(|()| sandbox.ok(&words("pack game -v")).stderr);
    assert!(first.contains("notes.dat: warning") && first.contains("main.lua: passed over"), "{first}");
    let sorted = |text: &str| text.lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
    let changed: Vec<_> = sorted(&second).difference(&sorted(&first)).cloned().collect();
    assert_eq!(
        (changed, second.lines().count()),
        (vec!["thumbs is up to date with 1 puzzle".to_owned()], first.lines().count())
    );

    // A file that was passed over is still watched, and so is a table.
    sandbox.write("game/main.lua", format!("puzzle = '{PROBLEM}'")).ok(&words("pack game"));
    assert_eq!(ids(&sandbox, "thumbs"), ["fork", "main"]);
    sandbox.write("thumbgen.toml", "[[read]]\nfiles = 'game/f*.dat'\norder = 'columns-first'").ok(&words("pack game"));
    assert_eq!(sketch(&sandbox.image("thumbs/cells/fork_cells.png")), ["##.", ".##", "##.", ".#."]);
}

#[test]
fn a_level_in_a_named_folder_is_as_strict_as_a_named_one() {
    for (name, text, error) in [
        ("fork.asset", &*format!("problem: {PROBLEM}"), "the id `fork` is also that of"),
        ("broken.yaml", "rows: [[1], [2]]\ncolumns: [[1], [1]]\n", "the row clues total 3"),
        ("cut.ts", "f([", "the code is cut short"),
        ("twins.toml", "grid = ['#.', '.#']", "the puzzle has more than one solution"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("levels/fork.txt", FORK_GRID).write(&format!("levels/{name}"), text);
        for command in ["check levels", "pack levels --strict"] {
            sandbox.fails(1, &words(command), &format!("error: {error}"));
        }
        assert!(!sandbox.exists("thumbs/manifest.json"));
    }
}

#[test]
fn the_errors_of_a_whole_projects_icons_are_summed_up() {
    let sandbox = Sandbox::new();
    for number in 0..9 {
        sandbox.write(
            &format!("game/ui/icon{number}.pbm"),
            format!("P1 10 4 {}", "1100110011".repeat(2) + &"0".repeat(20)),
        );
    }
    let run = sandbox.fails(1, &words("check game"), "4 more files cannot be read as levels either");
    assert!(run.stderr.contains("name only the level folders") && run.stderr.lines().count() == 6, "{}", run.stderr);
}

#[test]
fn a_doubt_stops_a_run_and_shows_each_table_with_its_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("levels/a.txt", FORK_CLUES).fails(1, &words("render levels"), "add order = \"rows-first\" or");
    let error = thumbgen::read_levels("a.txt", FORK_CLUES.as_bytes()).diagnostics.remove(0);
    let tables: Vec<_> = error.illustration().split("\n\n").collect();
    assert_eq!(tables[0].trim(), "[[read]]\nfiles = \"a.txt\"\norder = \"rows-first\"\n#   #.#.\n#   ####\n#   .#..");
    for (table, picture) in tables.iter().zip([FORK_GRID, "##.\n.##\n##.\n.#.\n"]) {
        sandbox.write("a.txt", FORK_CLUES).write("thumbgen.toml", table);
        assert_eq!(sandbox.ok(&words("show a.txt")).text(), picture);
    }
}

#[test]
fn every_command_sees_the_levels_of_the_pack() {
    let sandbox = Sandbox::new();
    sandbox.write("p/old/l.rle", format!("{FORK}\n{STEPS}\n")).write("p/draft.rle", "1B|0");
    sandbox.write("thumbgen.toml", "inputs = ['p']\nexclude = ['p/draft.rle']").ok(&["lock"]);
    std::fs::remove_file(sandbox.path("p/old/l.rle")).unwrap();
    sandbox.write("p/old/l.rle", format!("1C|1B0B\n{STEPS}\n")).write("p/new/fork.rle", FORK).ok(&["pack"]);
    let mut packed = ids(&sandbox, "thumbs");
    assert_eq!(packed, ["old/l_001", "old/l_001_2", "old/l_002"]);
    sandbox.ok(&words("render p -o out"));
    packed.iter_mut().for_each(|id| id.push_str(".png"));
    assert_eq!(sandbox.files("out"), packed);
    assert_eq!(sandbox.ok(&words("show p --id old/l_001")).text(), FORK_GRID);
    for command in ["check p/old --json", "inspect p/old/l.rle", "convert p --to rle"] {
        assert!(sandbox.ok(&words(command)).text().contains("l_001_2"), "{command}");
    }
    sandbox.write("thumbgen.toml", "enigne = 'godot'").fails(1, &words("show p/new/fork.rle"), "`enigne`");
}

#[test]
fn each_file_follows_its_own_tables_in_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("levels/a.txt", "0101\n0000\n1011\n").write("levels/b.txt", "001\n100\n001\n101\n");
    sandbox.write("art/small.pbm", "P1 2 1 1 0").write("art/large.pbm", "P1 4 2 1 1 0 0 1 1 0 0");
    let config = "[[read]]\nfiles = 'levels'\nsymbols = { 0 = 'filled', 1 = 'empty' }\n\
        [[read]]\nfiles = '*/b.*'\norder = 'columns-first'\n[[read]]\nfiles = 'art/l*'\nart-scale = 2\n";
    sandbox.write("thumbgen.toml", config);
    for (file, expected) in [("levels/a.txt", FORK_GRID), ("levels/b.txt", FORK_GRID), ("art/large.pbm", "#.\n")] {
        assert_eq!(sandbox.ok(&["show", file]).text(), expected, "{file}");
        assert_eq!(sandbox.ok(&["convert", file, "--to", "txt"]).text(), expected, "{file}");
    }
    sandbox.ok(&words("pack art"));
    assert_eq!(sandbox.read("thumbs/cells/large_cells.png"), sandbox.read("thumbs/cells/small_cells.png"));
    assert_eq!(sandbox.ok(&words("show levels/a.txt --no-config")).text(), ".#.#\n....\n#.##\n");
    assert_eq!(sandbox.ok(&words("show levels/b.txt --read order=rows-first")).text(), "##.\n.##\n##.\n.#.\n");
}

#[test]
fn a_slip_in_a_table_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("fork.txt", FORK_GRID).write("thumbgen.toml", "[[read]]\nfiles = '*.txt'\nskip-line = 1\n");
    sandbox.fails(1, &words("show fork.txt"), "thumbgen.toml:3:1: error:");
    sandbox.fails(2, &words("show fork.txt --no-config --read order=up"), "columns-first");
    sandbox.write("thumbgen.toml", "[[read]]\nfiles = 'level/*.txt'\nskip-lines = 1\n");
    assert!(sandbox.ok(&words("check .")).stderr.contains("`level/*.txt` matches no file"));
}

#[test]
fn the_table_that_inspect_offers_reads_the_file() {
    for (name, text, count) in [
        ("world.json", &*std::fs::read_to_string(fixture("declared/world.json")).unwrap(), 2),
        ("boot.lvl", "Made with the editor\nversion: 3\nwwqq\nwqqq\nqqqq\n", 1),
    ] {
        let sandbox = Sandbox::new();
        let run = sandbox.write(name, text).fails(1, &["inspect", name], "`thumbgen inspect`");
        let table = &run.text()[run.text().find("[[read]]").unwrap()..];
        let run = sandbox.write("thumbgen.toml", table).ok(&["inspect", name]);
        assert!(run.text().starts_with(&format!("{name}: {count} puzzle")), "{table}{}", run.text());
    }
}

#[test]
fn check_and_pack_doubt_the_same_puzzles() {
    for (name, text, doubt) in [
        ("blank.txt", "...\n...\n", "the nonogram has no filled cell"),
        ("full.txt", "###\n###\n", "the nonogram has no empty cell"),
        ("inks.json", r##"{"grid": [["#000000", "#010100"], [null, "#000000"]]}"##, "cannot tell the inks"),
    ] {
        let sandbox = Sandbox::new();
        for command in ["check", "pack", "pack"] {
            let run = sandbox.write(name, text).ok(&[command, name]);
            assert!(run.stderr.contains(doubt), "{command} {name}: {}", run.stderr);
        }
    }
}

#[test]
fn a_reveal_pairs_with_an_entry_of_a_list() {
    let sandbox = Sandbox::new();
    sandbox.write("levels/all.rle", format!("fork {FORK}\nsteps {STEPS}\nplain 1C|1B0B\n"));
    sandbox.write("levels/all_fork_SLV.png", art(1)).write("levels/steps_SLV.png", art(1));
    for input in ["levels", "levels/all.rle"] {
        assert!(!sandbox.ok(&["pack", input]).stderr.contains("warning"));
        assert_eq!(sandbox.files("thumbs/reveal"), ["all_fork_reveal.png", "all_steps_reveal.png"]);
    }
}

#[test]
fn convert_pairs_reveals_keeps_ids_and_names_what_it_drops() {
    let sandbox = Sandbox::new();
    sandbox.write("art/dot_PZL.pbm", "P1 2 1 1 0").write("art/dot_SLV.png", art(1));
    let run = sandbox.ok(&words("convert art --to non -o clues"));
    assert_eq!(sandbox.files("clues"), ["dot.non"]);
    assert!(run.stderr.contains("reveal"), "{}", run.stderr);

    sandbox.write(
        "all.json",
        format!(r#"{{"music": "a.ogg", "levels": [{{"id": "k7", "coins": 5, "problem": "{PROBLEM}"}}]}}"#),
    );
    let run = sandbox.ok(&words("convert all.json --to json -o new/all.json"));
    assert!(!run.stderr.contains("`coins`") && run.stderr.contains("`music`"), "{}", run.stderr);
    assert_eq!(sandbox.json("new/all.json")["puzzles"][0]["coins"], 5);
    assert!(sandbox.ok(&words("convert all.json --to xml")).stderr.contains("`coins`"));
    sandbox.ok(&words("convert all.json --to json -o single"));
    for input in ["all.json", "new", "single"] {
        sandbox.ok(&["pack", input]);
        assert_eq!(ids(&sandbox, "thumbs"), ["all_k7"], "{input}");
    }
}

#[test]
fn a_save_gives_the_players_digits_or_an_error() {
    let sandbox = Sandbox::new();
    let played = format!("3{}", &PROBLEM[1..]);
    let expected = sandbox.write("one.sdk", PROBLEM).ok(&["show", "one.sdk", "--progress", &played]).stdout;
    assert_ne!(expected, sandbox.ok(&words("show one.sdk")).stdout);
    let cell = |(given, digit): (char, char)| format!(r#"{{"value": {digit}, "isGiven": {}}}"#, given != '0');
    let cells: Vec<_> = PROBLEM.chars().zip(played.chars()).map(cell).collect();
    for (name, save) in [
        ("a.json", format!(r#"{{"puzzle": "{PROBLEM}", "solution": "{SOLUTION}", "playerGrid": "{played}"}}"#)),
        ("b.json", format!(r#"{{"time": 5, "cells": [{}]}}"#, cells.join(","))),
        ("c.yaml", format!("seconds: 5\ncurrent: {played}\n")),
    ] {
        assert_eq!(sandbox.write(name, save).ok(&["show", "one.sdk", "--progress", name]).stdout, expected, "{name}");
    }
    sandbox.write("d.json", format!(r#"{{"puzzle": "{PROBLEM}", "moves": [[0, 0, 3]]}}"#));
    sandbox.fails(1, &words("show one.sdk --progress d.json"), "not a player's progress");
    sandbox.write("e.json", r#"{"volume": 3}"#).fails(1, &words("show one.sdk --progress e.json"), "no player's state");
}

#[test]
fn a_pixel_past_the_end_of_its_palette_is_refused() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&[255, 255, 255, 0, 0, 0][..]);
    encoder.write_header().unwrap().write_image_data(&[0, 1, 7]).unwrap();
    Sandbox::new().write("art.png", file).fails(1, &words("show art.png"), "x=2, y=0 is number 7 of a palette of 2");
}

#[test]
fn a_flat_picture_takes_its_width_and_its_order_from_a_declaration() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", r#"{"solution": [1, 1, 1, 0, 0, 1, 0, 0, 1, 0, 1, 1], "Across": 4}"#);
    sandbox.fails(1, &words("show a.json"), "width");
    let run = sandbox.ok(&words("show a.json --read fields.width=Across --read order=columns-first"));
    assert_eq!(run.text(), "#...\n#..#\n####\n");
}

#[test]
fn the_error_and_inspect_say_where_a_palette_starts() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", "palette: ['#cc2222', '#2222cc']\nwidth: 3\nsolution: [1, 0, 0, 1, 0, 0, 2, 2, 2]\n");
    let run = sandbox.fails(1, &words("inspect a.yaml"), "add palette-start = 1 to a [[read]] table");
    assert!(run.text().contains("\npalette-start = 1"));
    assert_eq!(sandbox.ok(&words("show a.yaml --read palette-start=1")).text(), "#..\n#..\n333\n");
}

#[test]
fn an_ambiguous_level_names_the_fields_that_were_not_read() {
    let level = r##"{"solution": ["#.", ".#"], "hint_cells": [[0, 0]], "stars": 3}"##;
    let (sandbox, said) = (Sandbox::new(), "thumbgen has not read 2 fields: `hint_cells`, `stars`\n");
    sandbox.write("a.json", level).fails(1, &words("check a.json"), said);
    let clues = r#"{"rows": [[1], [1]], "columns": [[1], [1]], "hint_cells": "a1", "stars": 3}"#;
    sandbox.write("b.json", clues).fails(1, &words("show b.json"), said);
    sandbox.ok(&words("check a.json --read fields.start=hint_cells"));
}

#[test]
fn an_empty_row_in_a_small_grid_of_a_spreadsheet_splits_nothing() {
    let sandbox = Sandbox::new();
    for grid in ["1,1,0\n,,\n0,1,1\n1,0,1\n", "1,1,0\n0,1,1\n\n1,0,1\n"] {
        assert_eq!(sandbox.write("a.csv", grid).ok(&words("show a.csv")).text(), "##.\n.##\n#.#\n", "{grid}");
    }
}

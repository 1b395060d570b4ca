//! Every format, from its fixture to exact pixels.

use crate::support::{Sandbox, fixture, sketch};

const BOAT: [&str; 6] = ["...#...", "..##...", ".###...", "...#...", "#######", ".#####."];
const TULIP: [&str; 6] = ["r.r.r", "rrrrr", ".rrr.", "..g..", "g.g.g", ".ggg."];
const SUDOKU: [&str; 9] = [
    ".......##",
    "..#..#...",
    ".#.#..#.#",
    "#.#......",
    "....#...#",
    "....##..#",
    ".#....#..",
    "#..##....",
    "..#.#.#..",
];

fn sample(name: &str) -> String {
    fixture(&format!("formats/{name}"))
}

#[test]
fn one_puzzle_is_the_same_picture_in_every_format() {
    let sandbox = Sandbox::new();
    let boats = ["non", "nin", "mk", "txt", "csv", "pbm", "json"].map(|extension| format!("boat.{extension}"));
    let tulips = ["tulip.non", "tulip-named.non", "tulip.xml", "tulip.png"];
    let cases = boats.iter().map(|name| (&**name, &BOAT[..])).chain(tulips.map(|name| (name, &TULIP[..])));
    for (name, expected) in cases.chain([("sudoku.sdk", &SUDOKU[..])]) {
        let run = sandbox.ok(&["render", &sample(name), "-o", "out.png"]);
        assert_eq!(sketch(&sandbox.image("out.png")), expected, "{name}");
        assert!(!run.stderr.contains("warning"), "{name}: {}", run.stderr);
        // Without a name, only the content can tell the format.
        let piped = sandbox.run_with_input(&["render", "-", "-o", "-"], &std::fs::read(sample(name)).unwrap());
        assert_eq!(piped.stdout, sandbox.read("out.png"), "{name}: {}", piped.stderr);
    }
}

#[test]
fn a_list_gives_a_picture_for_each_entry() {
    for (name, first, count, expected) in [
        ("levels.json", "levels_boat.png", 2, &BOAT[..]),
        ("sudoku.json", "sudoku_easy_001.png", 3, &SUDOKU),
        ("sudoku.csv", "sudoku_easy_001.png", 3, &SUDOKU),
        ("sudoku.sdm", "sudoku_001.png", 3, &SUDOKU),
        ("sudoku.opensudoku", "sudoku_001.png", 3, &SUDOKU),
        ("sudoku-grids.txt", "sudoku-grids_Grid 01.png", 3, &SUDOKU),
    ] {
        let sandbox = Sandbox::new();
        sandbox.ok(&["render", &sample(name)]);
        let files = sandbox.files("thumbs");
        assert_eq!((&*files[0], files.len()), (first, count), "{name}");
        assert_eq!(sketch(&sandbox.image(&format!("thumbs/{first}"))), expected, "{name}");
    }
}

#[test]
fn saves_are_drawn_in_their_puzzles_colors() {
    for saves in ["saves.rle", "saves.json"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&["render", &sample("levels.json"), "--progress", &sample(saves)]);
        let expected = ["rxrxr", "rrrrr", ".....", "..g..", ".....", "....."];
        assert_eq!(sketch(&sandbox.image("thumbs/levels_tulip.png")), expected, "{saves}");
    }
}

#[test]
fn every_text_fixture_survives_windows() {
    let sandbox = Sandbox::new();
    for file in std::fs::read_dir(fixture("formats")).unwrap().map(Result::unwrap) {
        let Ok(text) = std::fs::read_to_string(file.path()) else { continue };
        let name = file.file_name().into_string().unwrap();
        let (stem, extension) = name.rsplit_once('.').unwrap();
        let name = format!("{stem} 토끼 {extension}.{}", extension.to_uppercase());
        let notepad = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
        let powershell = format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"));
        sandbox.write(&format!("clean/{name}"), &text);
        sandbox.write(&format!("notepad/{name}"), notepad);
        sandbox.write(
            &format!("powershell/{name}"),
            powershell.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        );
    }
    let converted = |folder| sandbox.ok(&["convert", folder, "--to", "json"]);
    let clean = converted("clean");
    assert_eq!(clean.stderr, "");
    assert_eq!(converted("notepad").text(), clean.text());
    assert_eq!(converted("powershell").text(), clean.text());
}

#[test]
fn from_decides() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "100000000\n".to_owned() + &"000000000\n".repeat(8));
    assert!(sandbox.ok(&["convert", "a.txt", "--to", "rle"]).text().starts_with("1B0I|0J"));
    assert_eq!(sandbox.ok(&["convert", "a.txt", "--from", "sdk", "--to", "sdm"]).text(), format!("{:0<81}\n", 1));
    sandbox.fails(1, &["render", "a.txt", "--from", "nin"], "a.txt:1:1: error: these lines are not the clues");
}

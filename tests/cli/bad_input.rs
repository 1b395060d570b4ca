//! Broken puzzle files: each gets its place and its cause, and costs no good output.

use crate::support::{Sandbox, fixture};

/// Every file in `fixtures/broken`, with the start of its message.
const REFUSALS: [(&str, &str); 16] = [
    ("deep.json", "1:73: error: the JSON is nested past the limit of 64 levels"),
    ("entity-bomb.xml", "4:3: error: refused as a possible entity bomb"),
    ("goal-contradicts.non", "20:1: error: the solution contradicts the clues: column 4 has `5`, but its clue is `6`"),
    ("goal-length.non", "25:1: error: the goal has 41 cells, but 7x6 needs 42"),
    ("life.rle", "2:1: error: this is a Game of Life pattern"),
    ("ragged.rle", "1:9: error: row 3 has 3 cells, but the first row has 4"),
    ("short.sdm", "2:1: error: entry 002: the sudoku has 35 cells, not 81"),
    ("spreadsheet.csv", "2:7: error: entry first: a spreadsheet has turned the 81 digits into the number `3,04E+80`"),
    ("textbook.rle", "1:1: error: this is textbook run-length encoding"),
    ("too-many-clues.nin", "15:1: error: these lines are no part of the puzzle above them"),
    ("too-wide.non", "2:8: error: the board is 100000x100000, past the limit of 1024 cells a side"),
    ("totals.nin", "1:1: error: the row clues total 18 cells, but the column clues total 19"),
    ("triangles.txt", "1:1: error: `◢` is a half-cell triangle"),
    ("triddler.xml", "2:3: error: this is a triddler"),
    ("unordered.txt", "1:1: error: nothing says which clues are those of the rows"),
    (
        "wrong-solution.json",
        "5:19: error: entry 001: the solution has 7 at row 1, column 8, which contradicts the given 5",
    ),
];

#[test]
fn one_run_names_every_fault_and_writes_what_is_good() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&["render", &fixture("broken")]);
    assert_eq!(run.status, Some(1));
    for (name, message) in REFUSALS {
        assert!(run.stderr.contains(&format!("{name}:{message}")), "{name}:\n{}", run.stderr);
    }
    assert_eq!(std::fs::read_dir(fixture("broken")).unwrap().count(), REFUSALS.len());
    // The bad second line keeps its number.
    assert_eq!(sandbox.files("thumbs"), ["short_001.png", "short_003.png"]);
}

#[test]
fn a_damaged_file_is_an_error_wherever_it_is_met() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.rle", "1B").write("in/notes.txt", "To do: more levels").write("in/settings.json", "{\"a\": ");
    for input in ["in", "in/settings.json"] {
        sandbox.fails(1, &["render", input], "settings.json:1:6: error: the JSON is cut short");
    }
    sandbox.fails(1, &["render", "in/notes.txt"], "notes.txt:1:1: error: found no puzzle in a known format");
}

#[test]
fn empty_files_and_junk_are_named_whatever_their_extension() {
    let sandbox = Sandbox::new();
    for extension in ["rle", "non", "xml", "json", "txt", "nin", "mk", "sdm", "sdk", "csv"] {
        let (empty, junk) = (format!("empty.{extension}"), format!("junk.{extension}"));
        sandbox.write(&empty, "\r\n").write(&junk, b"\x7fELF\x02\x01\x01\0\x80\xff");
        sandbox.fails(1, &["render", &empty], "1:1: error: the file is empty");
        sandbox.fails(1, &["render", &junk], "1:5: error: the control character 0x02 is not text");
    }
    sandbox.write("junk.png", b"\x7fELF\x02\x01\x01\0").fails(1, &["render", "junk.png"], "this is not a PNG");
    assert!(!sandbox.exists("empty.png") && !sandbox.exists("thumbs"));
}

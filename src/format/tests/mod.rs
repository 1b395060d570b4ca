//! The readers and writers, tested together through `read`, since detection is part of each.

mod accounting;
mod art;
mod combined;
mod declared;
mod json;
mod layouts;
mod nonogram;
mod pencil_marks;
mod progress;
mod round_trip;
mod sudoku;
mod sudoku_shapes;
mod syntaxes;
mod tables;
mod text;
mod trees;

use super::{Declaration, Document, FileFacts, Reading, read};
use crate::base::Result;
use crate::puzzle::{Body, Puzzle};

const PROBLEM: &str = "000000058004008000080300709901000000000050003000092005030000400400730000005010200";
const SOLUTION: &str = "312947658794568312586321749951673824278154963643892175137285496429736581865419237";
const FOUR: &str = "0003300200212104";

/// What stands for each sudoku in the texts and the summaries of a check.
const GRIDS: [(&str, &str); 7] = [
    ("{P}", PROBLEM),
    ("{S}", SOLUTION),
    ("{F}", FOUR),
    // A 6x6 with tall boxes, and its solution.
    ("{T}", "000146400250156020000364002610610000"),
    ("{U}", "235146463251156423521364342615614532"),
    // A 6x6 jigsaw, and its regions.
    ("{J}", "000106460053000365003420300510014000"),
    ("{R}", "111122112223444233544336554636555666"),
];

/// The picture that most tests of layouts and syntaxes spell, and its clues.
const FORK: &str = "1B0B1B0B|1E|0B1B0C";
const FORK_CLUES: &str = "1 1,4,1/2,2,2,1";

fn document(extension: &str, content: impl AsRef<[u8]>) -> Result<Document> {
    declared("", extension, content)
}

/// `keys` are those of a `[[read]]` table.
fn declared(keys: &str, extension: &str, content: impl AsRef<[u8]>) -> Result<Document> {
    let declaration: Declaration = toml::from_str(keys).unwrap();
    declaration.check()?;
    read(content.as_ref(), FileFacts { declared: &declaration, ..FileFacts::with_extension(extension) })?.levels()
}

/// A file's entries on one line, each as `id=puzzle` in a list. `P` and `S` stand for the sudoku above.
fn summary(extension: &str, content: impl AsRef<[u8]>) -> String {
    summarise(document(extension, content))
}

fn summarise(document: Result<Document>) -> String {
    let document = match document {
        Ok(document) => document,
        Err(error) => return error.to_string(),
    };
    let entries = document.entries.iter().map(|entry| {
        let puzzle = entry.puzzle.as_ref().map_or_else(ToString::to_string, spell);
        if document.is_list { format!("{}={puzzle}", entry.id.as_deref().unwrap_or("?")) } else { puzzle }
    });
    entries.collect::<Vec<_>>().join("; ").replace(PROBLEM, "P").replace(SOLUTION, "S")
}

/// A picture as its progress string, clues as `rows/columns` with a letter for each further ink, then the colours.
fn spell(puzzle: &Puzzle) -> String {
    match &puzzle.body {
        Body::Nonogram(nonogram) => {
            let lines = |lines: &[Vec<crate::Block>]| {
                let block = |block: &crate::Block| format!("{}{}", block.length, ["", "b", "c"][block.ink.index()]);
                let line = |line: &Vec<_>| line.iter().map(block).collect::<Vec<_>>().join(" ");
                lines.iter().map(line).collect::<Vec<_>>().join(",")
            };
            let clues = || format!("{}/{}", lines(nonogram.clues().rows()), lines(nonogram.clues().columns()));
            let inks = nonogram.colors.inks.iter().map(|ink| format!(" {ink}"));
            let background = nonogram.colors.background.map(|color| format!(" on {color}"));
            nonogram.picture().map_or_else(clues, ToString::to_string) + &inks.chain(background).collect::<String>()
        }
        Body::Sudoku(sudoku) => {
            let solution = sudoku.solution().map(|grid| format!("+{grid}")).unwrap_or_default();
            let houses: String =
                sudoku.houses().fields().present().map(|(key, text)| format!(" {key}={text}")).collect();
            format!("{}{solution}{houses}", sudoku.givens())
        }
        Body::Art(pixels) => format!("art {}x{}", pixels.width(), pixels.height()),
    }
}

fn first_puzzle(document: Result<Document>) -> Result<Puzzle> {
    document.map(|mut document| document.entries.remove(0).puzzle.unwrap())
}

/// Title, author, copyright, licence and difficulty of the first entry.
fn labels(extension: &str, content: impl AsRef<[u8]>) -> String {
    let metadata = first_puzzle(document(extension, content)).unwrap().metadata;
    let texts = [metadata.title, metadata.author, metadata.copyright, metadata.license, metadata.difficulty];
    texts.map(Option::unwrap_or_default).join("|")
}

/// The `[[read]]` keys that would settle how a file is read. There are none if it reads as it is.
fn choices(extension: &str, content: impl AsRef<[u8]>) -> Vec<String> {
    document(extension, content).err().map(|error| error.choices().to_vec()).unwrap_or_default()
}

const ORDERS: [&str; 2] = ["order = \"rows-first\"", "order = \"columns-first\""];

fn warnings(extension: &str, content: impl AsRef<[u8]>) -> Vec<String> {
    document(extension, content).unwrap().warnings.iter().map(ToString::to_string).collect()
}

/// Checks the summary of a text. One that ends in `...` is only its start. See also [`GRIDS`].
#[track_caller]
fn check(extension: &str, text: &str, expected: &str) {
    check_declared("", extension, text, expected);
}

/// Checks that several spellings have the same summary.
#[track_caller]
fn check_each(extension: &str, texts: &[impl AsRef<str>], expected: &str) {
    for text in texts {
        check(extension, text.as_ref(), expected);
    }
}

#[track_caller]
fn check_declared(keys: &str, extension: &str, text: &str, expected: &str) {
    let fill = |text: &str| GRIDS.iter().fold(text.to_owned(), |text, (name, grid)| text.replace(name, grid));
    let (actual, expected) = (summarise(declared(keys, extension, fill(text))), fill(expected));
    let is_right = expected.strip_suffix("...").map_or(actual == expected, |start| actual.starts_with(start));
    assert!(is_right, "{text:?}\n  expected {expected}\n  but read {actual}");
}

#[test]
fn other_texts_are_not_claimed() {
    for (extension, text) in [
        ("txt", "Levels for the 2D game.\nSee the manual | or ask.\n"),
        ("txt", "Contents\n--------\nRules .......................... 1\nLevels ......................... 2\n"),
        ("txt", "[2024-01-01 10:00] started\n[2024-01-01 10:01] done\n"),
        ("txt", "Notes\n=====\n\n* one\n* two\n"),
        ("", "1.0.1\n"),
        ("", "1\n"),
        ("csv", "key,en,ko\nplay,Play,시작\nquit,Quit,종료\n"),
        ("csv", "id,score,time\n1,250,31\n2,180,45\n"),
        ("json", r#"{"name": "game", "renderer": "2D", "grid": true, "size": [3, 4], "data": [[5, 7], [2, 9]]}"#),
        ("json", r#"{"question": "Why?", "answer": "Because.", "solution": "Restart it", "problem": "It hangs"}"#),
        ("json", r#"{"columns": ["name", "score"], "rows": [["a", 1], ["b", 2]]}"#),
        ("py", "def f():\n    return fail(Zero, 'x / 0', sign), range(-1000, 1000), [100000, 10000, 1000, 100, 10]"),
        ("js", "var faces = [[0, 0, 1], [0, -1, 0], [1, 0, 0]], id = 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx';"),
        ("ts", "const isLocal = (host) => host === 'localhost' || host === '::1' || host === '[::1]';"),
        ("py", "board = [[0] * 9 for _ in range(9)]\nblank = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]"),
        ("", "#!/bin/sh\n########\n##\n## Starts the build\n##\n########\nexec make\n"),
        ("asset", "%YAML 1.1\n--- !u!55 &1\nPhysicsManager:\n  m_LayerCollisionMatrix: 1111111111111111111111111"),
        ("zig", "use std::fmt;\nfn mask() {\n    draw(1, 2);\n}\nbits: 1010010111100001010010111\n"),
        ("xml", "<project><puzzle>none</puzzle></project>"),
    ] {
        let reading = read(text.as_bytes(), FileFacts::with_extension(extension));
        assert!(matches!(reading, Ok(Reading::NoLevel(_))), "{text}: {reading:?}");
    }
}

#[test]
fn a_list_of_mostly_bad_records_is_one_error() {
    let bad = "1C|1B\n".repeat(1001);
    assert!(summary("rle", &bad).starts_with("1:4: error: gave up after 1001 bad records, the first here: row 2"));
    assert_eq!(document("rle", "1C|1C\n".repeat(1001) + &bad).unwrap().entries.len(), 2002);
}

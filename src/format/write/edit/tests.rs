//! Each test types a file, and the file that its revision must be to the byte.

use proptest::prelude::*;

use super::*;
use crate::format::{self, FileFacts, OutputFormat, Reading, Writer};
use crate::puzzle::OwnColors;
use crate::testing::{any_board, seeded};

fn read(extension: &str, bytes: &[u8]) -> Option<Document> {
    match format::read(bytes, FileFacts::with_extension(extension)) {
        Ok(Reading::Levels(document)) => Some(document),
        _ => None,
    }
}

/// The `old` file, revised to hold the puzzles of the `new` one. `None` if a revision could not be made.
fn revised(extension: &str, old: &[u8], new: &[u8]) -> Option<Vec<u8>> {
    let (document, wanted) = (read(extension, old).unwrap(), read(extension, new).unwrap());
    let body = |entry: &'_ Entry| entry.puzzle.as_ref().ok().map(|puzzle| puzzle.body.clone());
    let bodies: Vec<_> = wanted.entries.iter().map(body).collect();
    let changed = bodies.iter().enumerate().filter(|&(index, new)| *new != body(&document.entries[index]));
    let bodies = changed.map(|(index, body)| (index, body.as_ref().unwrap())).collect();
    let revision = Revision { bytes: old, document: &document, bodies, read: &|bytes| read(extension, bytes) };
    let (bytes, made) = revision.apply();
    made.iter().eq(revision.bodies.keys()).then_some(bytes)
}

/// In the text, `«old»new¦` stands for a part that changes.
#[track_caller]
fn assert_revises(extension: &str, text: &str) {
    let [old, new] = sides(text);
    assert_ne!(old, new);
    let found = revised(extension, old.as_bytes(), new.as_bytes()).map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(found.as_deref(), Some(&*new));
}

fn sides(text: &str) -> [String; 2] {
    [1, 2].map(|side| {
        let parts = text.split(['«', '»', '¦']).enumerate();
        parts.filter(|(index, _)| index % 3 == 0 || index % 3 == side).map(|(_, part)| part).collect()
    })
}

#[test]
fn json_keeps_its_comments_its_other_fields_and_its_other_levels() {
    assert_revises(
        "json",
        r#"{ // The first world
          "version": 1, "levels": [
            {"id": "a", "par": [1, 1], "grid": [[1,0,0],[0,1,0]]},
            {"id": "broken", "grid": [[1,0],[1]]},
            {"id": "b", "stars": 3, "grid": [ [1,«0»1¦,0], /* here */ [0,1,0] ],
             "rows": [[«1»2¦],[1]], "columns": [[1],[«1»2¦],[]],}
        ]}"#,
    );
    assert_revises("json", r#"{"rows": [[«1, 1»3¦], [2, 1]], "columns": [[2], [«1»2¦], [1], [1]]}"#);
    assert_revises("json", r#"{"rows": [[1], [«1»¦]], "columns": [[1], [«1»¦]]}"#);
    assert_revises("json", r##"{"solution": ["#«.»#¦", ".#"], "title": "#."}"##);
    assert_revises("json", r#"{"cells": [true, «false»true¦, false, true], "width": 2}"#);
}

#[test]
fn a_second_copy_of_a_picture_follows_the_first() {
    let picture = |filled: &str, empty: &str| {
        let rows = ["#«.»#¦...", ".#...", "#####", "..#..", "..##."].map(|row| format!("\"{row}\"")).join(", ");
        rows.replace('#', filled).replace('.', empty)
    };
    assert_revises(
        "json",
        &format!(r#"{{"solution": [{}], "forTheEditor": [{}]}}"#, picture("1", "0"), picture("Y", "n")),
    );
}

#[test]
fn colours_are_spelled_as_the_file_spells_them() {
    assert_revises("json", r#"{"palette": ["red", "blue"], "grid": [[0, «null»1¦, 1], [null, 0, null]]}"#);
    assert_revises("json", r##"{"pixels": [["#ff0000", «null»"#ff0000"¦], [null, "#0000ff"]]}"##);
    assert_revises(
        "json",
        r#"{"palette": ["red", "blue"],
            "rows": [[{"count": 1, "color": 0}«», {"count": 1, "color": 1}¦], [{"count": 1, "color": 0}, {"count": 1, "color": 1}]],
            "columns": [[{"count": 2, "color": 0}], [{"count": «1»2¦, "color": 1}]]}"#,
    );
    let head = "width 2\nheight 2\ncolor a #ff0000\ncolor b #0000ff\n";
    assert_revises("non", &format!("{head}rows\n1a«»,1b¦\n1a,1b\ncolumns\n2a\n«1»2¦b\n"));
    assert_revises("txt", "🟥«⬜»🟦¦\n⬜🟦\n");
}

#[test]
fn text_keeps_its_layout() {
    assert_revises(
        "non",
        "# mine\r\nwidth 2\r\nheight 2\r\nstars 1\r\n\r\nrows\r\n«1»2¦\r\n1 # hm\r\n\r\ncolumns\r\n1\r\n«1»2¦\r\ngoal \"1«0»1¦01\"",
    );
    assert_revises("nin", "2 2\n1\n«1»0¦\n1\n«1»0¦\n");
    assert_revises("rle", "# saves\nfirst = 1B0B|0B1B\nsecond = «1B0B»1C¦ | 2B1B\n");
    assert_revises("txt", "Steps\n\n# «.»#¦ .\n. # .\n");
    assert_revises("txt", "#«» #¦\n #\n###\n");
    assert_revises("csv", "x;«»x¦;\n;x;\nx;x;x\n");
    assert_revises("pbm", "P1\n# drawn by me\n2 2\n1 «0»1¦\n0 1\n");
}

#[test]
fn a_sudoku_gets_its_givens_where_its_blanks_were() {
    let rest = "004008000080300709901000000000050003000092005030000400400730000005010200";
    assert_revises("csv", &format!("id,problem,note\n7,«0»3¦000000«0»5¦8{rest},as it was\n"));
    assert_revises("sdm", &format!("......«.»6¦58{}\n", rest.replace('0', ".")));
    let rows: Vec<_> = rest.as_bytes().chunks(9).map(|row| str::from_utf8(row).unwrap().replace('0', ".")).collect();
    let boxed = |row: &String| format!("{}|{}|{}\n", &row[..3], &row[3..6], &row[6..]);
    let [upper, lower] = [&rows[..2], &rows[2..]].map(|rows| rows.iter().map(boxed).collect::<String>());
    assert_revises("sdk", &format!(".«.»1¦.|...|.58\n{upper}---+---+---\n{lower}"));
}

#[test]
fn a_start_goes_where_the_format_has_a_place_for_it() {
    assert_revises("json", "{\r\n  «»\"start\": \"1B0B|0C\",\r\n  ¦\"grid\": [[1, 0], [0, 1]]\r\n}");
    assert_revises("json", r#"[{"grid": [[1, 0], [0, 1]], "start": "1B0B|«0C»2B0B¦"}]"#);
    assert_revises("non", "title \"x\"\n«»start \"1B0B|0C\"\n¦width 2\nheight 2\ngoal 1001\n");
    let clues =
        |kind| format!("<clues type='{kind}'><line><count>1</count></line><line><count>1</count></line></clues>");
    assert_revises(
        "xml",
        &format!("<puzzle>«»<note>start: 1B0B|0C</note>¦{}{}</puzzle>", clues("rows"), clues("columns")),
    );
}

#[test]
fn the_encoding_stays() {
    let sides = sides("Café\r\n■«□»■¦■\r\n□■□\r\n■■□\r\n");
    let utf16 = |text: &String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let [old, new]: [Vec<u8>; 2] = sides.each_ref().map(utf16);
    assert_eq!(revised("txt", &old, &new), Some(new));
}

#[test]
fn what_cannot_be_spelled_is_refused() {
    let [old, new] = sides(r#"{"rows": [[1], [«»1¦]], "columns": [[«1»2¦]]}"#);
    assert_eq!(revised("json", old.as_bytes(), new.as_bytes()), None);
}

#[test]
fn pixel_art_keeps_all_but_the_changed_pixels() {
    let encode = |format, second: [u8; 3]| {
        let pixels = [[200, 0, 0], second, [255; 3], [255; 3], [0, 0, 200], [255; 3]];
        let image = ::image::RgbImage::from_raw(3, 2, pixels.concat()).unwrap();
        let mut file = std::io::Cursor::new(Vec::new());
        image.write_to(&mut file, format).unwrap();
        file.into_inner()
    };
    use ::image::ImageFormat::{Bmp, Gif, Png};
    for (extension, format) in [("png", Png), ("gif", Gif), ("bmp", Bmp)] {
        let (old, new) = (encode(format, [255; 3]), encode(format, [200, 0, 0]));
        let old = [&old[..], b"whatever follows"].concat();
        let found = revised(extension, &old, &new).unwrap();
        assert_eq!(read(extension, &found), read(extension, &new));
        assert!(found.ends_with(b"whatever follows") && found[..2] == old[..2], "{extension}");
    }
    assert_eq!(revised("pbm", b"P4 #me\n2 2\n\x80\x40", b"P4 2 2\n\xc0\x40").unwrap(), b"P4 #me\n2 2\n\xc0\x40");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn whatever_thumbgen_writes_it_can_revise(board in any_board(7, 5), from: prop::sample::Index, to: prop::sample::Index) {
        let old = board.without_crosses();
        let mut cells = old.cells().to_vec();
        *to.get_mut(&mut cells) = *from.get(old.cells());
        let new = Board::new(old.width(), cells).unwrap();
        let is_empty = |board: &Board| -> Vec<_> { board.row_clues().iter().chain(&board.column_clues()).map(Vec::is_empty).collect() };
        let inks = |board: &Board| -> std::collections::BTreeSet<_> { board.cells().iter().map(|cell| cell.ink()).collect() };
        prop_assume!(old != new && is_empty(&old) == is_empty(&new) && inks(&old) == inks(&new));
        for format in [OutputFormat::Json, OutputFormat::Non, OutputFormat::Xml, OutputFormat::Rle] {
            let [old, new] = [&old, &new].map(|board| {
                let colors = OwnColors::new(vec![Color::hex(0xff0000), Color::hex(0x00ff00), Color::hex(0x0000ff)], None);
                let body = Body::Nonogram(Nonogram::from_picture(board.clone(), colors));
                let mut writer = Writer::new(format, true);
                writer.push(Some("one"), &Puzzle { metadata: Metadata::default(), body }, None).unwrap();
                writer.finish()
            });
            prop_assert!(revised(format.name(), old.as_bytes(), new.as_bytes()).is_some(), "{old}\n{new}");
        }
    }
}

#[test]
fn a_start_never_doubles_its_key() {
    for blank in ["null", "\"\""] {
        assert_revises("json", &format!(r#"{{"name": "A", "start": «{blank}»"1B0B|0C"¦, "grid": [[1,0],[0,1]]}}"#));
    }
    let [dated, wanted] = sides(r#"{"start": "«2024-05-01»1B0B|0C¦", "grid": [[1,0],[0,1]]}"#);
    assert_eq!(revised("json", dated.as_bytes(), wanted.as_bytes()), None);
}

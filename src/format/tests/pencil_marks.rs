//! Saves with pencil marks, as apps and forums write them.

use super::*;
use crate::format::read_saves;
use crate::puzzle::Progress;

/// The first save of a text: the digits in its first three cells and the marks of each cell that has any, or its error.
fn state(extension: &str, text: &str) -> String {
    let file = match read_saves(text.as_bytes(), FileFacts::with_extension(extension)) {
        Ok(file) => file,
        Err(error) => return error.message().to_owned(),
    };
    let save = match file[0].state.as_ref().map(|state| &state.progress) {
        Ok(Progress::Sudoku(save)) => save,
        Ok(other) => return format!("nonogram {other}"),
        Err(error) => return error.message().to_owned(),
    };
    let mut spelled = save.digits().to_string()[..3].to_owned();
    for cell in (0..save.digits().digits().len()).filter(|&cell| save.marks(cell) != 0) {
        let digits: Vec<_> = (1..=16).filter(|digit| save.marks(cell) >> (digit - 1) & 1 != 0).collect();
        spelled += &format!(" {cell}:{digits:?}");
    }
    spelled
}

/// A 3 in the first cell, and marks in the next two.
const PLAYED: &str = "300 1:[1, 2] 2:[2, 6, 7]";

fn digits() -> String {
    format!("3{}", &PROBLEM[1..])
}

/// A list with `marks` for the second and the third cell.
fn cells(none: &str, marks: [&str; 2]) -> Vec<String> {
    (0..81).map(|cell| if (1..3).contains(&cell) { marks[cell - 1] } else { none }.to_owned()).collect()
}

#[test]
fn the_saves_of_apps_keep_their_marks() {
    assert_eq!(state("opensudoku", include_str!("../../../fixtures/sudoku/export.opensudoku")), PLAYED);
    assert_eq!(state("save", include_str!("../../../fixtures/sudoku/gnome.json")), PLAYED);
    assert_eq!(state("json", include_str!("../../../fixtures/sudoku/backup.json")), PLAYED);
}

#[test]
fn every_version_of_an_opensudoku_export_is_read() {
    let export = |version: u8, marks: Vec<String>| {
        let cells = digits().chars().zip(marks).map(|(digit, marks)| format!("{digit}|{marks}|1|")).collect::<String>();
        state("xml", &format!(r#"<opensudoku><game data="version: {version}&#10;{cells}"/></opensudoku>"#))
    };
    assert_eq!(export(1, cells("-", ["1,2,", "2,6,7,"])), PLAYED);
    assert_eq!(export(2, cells("0|", ["3", "98"])), PLAYED);
    assert_eq!(export(4, cells("0|0", ["1|2", "98|0"])), PLAYED);
    assert_eq!(export(5, cells("0|0|0", ["1|2|4", "0|98|0"])), PLAYED);
    assert_eq!(export(3, cells("0", ["512", "0"])), "the pencil marks `512` of cell 2 are not understood");
    assert_eq!(export(6, cells("0", ["0", "0"])), "the export has version 6, and thumbgen knows only 1 to 5");
}

#[test]
fn notes_beside_a_grid_are_read_in_every_usual_form() {
    let list = |none, marks| format!("[{}]", cells(none, marks).join(","));
    let rows: Vec<_> = cells("[]", ["[1,2]", "[2,6,7]"]).chunks(9).map(|row| format!("[{}]", row.join(","))).collect();
    let save = |notes: &str| state("json", &format!(r#"{{"id": "a", "current": "{}", "notes": {notes}}}"#, digits()));
    for notes in [
        list("[]", ["[1,2]", "[7,6,2]"]),
        list("null", [r#""12""#, r#""2,6,7""#]),
        list("0", ["3", "98"]),
        list("[]", ["[1,1,0,0,0,0,0,0,0]", "[false,true,false,false,false,true,true,false,false]"]),
        format!("[{}]", rows.join(",")),
        r#"{"1": [1,2], "0,2": {"2": true, "3": false, "6": true, "7": true}}"#.to_owned(),
    ] {
        assert_eq!(save(&notes), PLAYED, "{notes}");
    }
    // Bit 9 shows that the digits start at bit 1.
    assert_eq!(save(&list("0", ["6", "512"])), "300 1:[1, 2] 2:[9]");
    let unread = "the save has pencil marks in a form that is not read";
    assert_eq!(save("[[1, 2]]"), unread);
    assert_eq!(save(&list("[]", ["[1]", "[10]"])), unread);
}

#[test]
fn a_save_string_is_read_wherever_a_grid_is() {
    let save = format!("{}~0332{}", digits(), "00".repeat(digits().matches('0').count() - 2));
    for text in ["{}", "a\t{}", "id,progress\na,{}", r#"{"a": "{}"}"#, r#"[{"id": "a", "progress": "{}"}]"#] {
        assert_eq!(state("", &text.replace("{}", &save)), PLAYED, "{text}");
        assert_eq!(state("", &text.replace("{}", "1103300200212104~300000")), "110 2:[1, 2]", "{text}");
        // A player's mistakes do not keep a small grid from being a sudoku.
        assert_eq!(state("", &text.replace("{}", "3333300200212104")), "333", "{text}");
        assert!(state("", &text.replace("{}", &save[..100])).starts_with("the pencil marks have 18 symbols"), "{text}");
    }
}

#[test]
fn a_grid_of_candidates_has_a_digit_where_there_is_just_one() {
    let mut groups: Vec<_> = (0..81).map(|cell| ((cell / 9 * 3 + cell / 27 + cell % 9) % 9 + 1).to_string()).collect();
    (groups[1], groups[2], groups[80]) = ("12".into(), "*267".into(), "89".into());
    let expected = "100 1:[1, 2] 2:[2, 6, 7] 80:[8, 9]";
    let rows: Vec<_> = groups.chunks(9).map(|row| format!("| {} |", row.join("  "))).collect();
    assert_eq!(state("txt", &format!(".---------.\n{}\n'---------'", rows.join("\n"))), expected);
    let long =
        |group: &String| ('1'..='9').map(|digit| if group.contains(digit) { digit } else { '.' }).collect::<String>();
    assert_eq!(state("txt", &groups.iter().map(long).collect::<String>()), expected);
}

#[test]
fn a_hodoku_line_has_all_candidates_but_the_removed_ones() {
    let line = |removed: &str| state("txt", &format!(":0000:x:+3{}:{removed}::", &PROBLEM[1..]));
    assert_eq!(line(""), "300");
    assert!(line("612 712 912").starts_with("300 1:[1, 2] 2:[2, 6, 7, 9] 3:"), "{}", line("612 712 912"));
    assert_eq!(line("61"), "the removed candidate `61` is not a digit, a row and a column");
}

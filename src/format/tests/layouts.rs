//! Clues and pictures in the layouts that games make up, and the lesser formats.

use super::*;

#[test]
fn clues_as_text() {
    let texts = [
        "Rows:\n1 1\n4\n1\nColumns:\n2\n2\n2\n1\n",
        "[columns]\n2\n2\n2\n1\n\n[rows]\n1,1\n4\n1\n",
        "top 4\n2\n2\n2\n1\nside 3\n1 1\n4\n1\n",
        "width 4\nheight 3\n2\n2\n2\n1\n1 1\n4\n1\n",
        "1 1\n4\n1\n\n2\n2\n2\n1\n",
        "1 1\n4\n1\nNEXT\n2\n2\n2\n1\n",
        "1 1\n4\n--\n1\n\n2\n2\n--\n2\n1\n",
        "4\n3\n1 1\n4\n1\n2\n2\n2\n1\n",
        "3x4\n1 1\n4\n1 ////\n2\n2\n2\n1\n",
        "3\n1 1\n4\n1\n4\n2\n2\n2\n1\n",
        // Each clue starts with the number of its blocks.
        "3 4\n\n2 1 1\n1 4\n1 1\n\n1 2\n1 2\n1 2\n1 1\n",
        "[[1, 1], [4], [1]]\n[[2], [2], [2], [1]]\n",
        "1 1|4|1\n2|2|2|1\n",
        "C 2 : 2 : 2 : 1\nR 1 1 : 4 : 1\n",
        "AA D A\nB B B A\n",
    ];
    for text in texts {
        check_declared(ORDERS[0], "dat", text, FORK_CLUES);
    }
    check("dat", "2\n2\n2\n1\n\n1 1\n4\n1\n\n#.#.\n####\n.#..\n", FORK);
}

#[test]
fn an_order_that_nothing_confirms_is_asked_for() {
    assert_eq!(choices("txt", "1 1\n4\n1\n\n2\n2\n2\n1\n"), ORDERS);
    assert_eq!(choices("txt", "horizontal\n1 1\n4\n1\nvertical\n2\n2\n2\n1\n"), ORDERS);
    check("txt", "rows\n1 1\n4\n1\n\ncols\n2\n2\n2\n1\n", FORK_CLUES);
    check("txt", "2\n1\n\n2\n1\n", "2,1/2,1");
}

#[test]
fn a_list_of_clue_texts_goes_on_after_a_broken_one() {
    let fork = "4x3\n1 1\n4\n1\n2\n2\n2\n1\n";
    let text = format!("First\n{fork}took a minute\n\n4x3\n1 1\n4\n1\n2\n\n{fork}");
    let broken = "13:1: error: these lines are not the clues of a puzzle, in any layout that adds up";
    assert_eq!(summary("txt", text), format!("First={FORK_CLUES}; ?={broken}; ?={FORK_CLUES}"));
}

#[test]
fn clues_that_do_not_add_up_are_refused() {
    let error = "1:1: error: the row clues total 7 cells, but the column...";
    check("txt", "Rows\n1 1\n4\n1\nColumns\n2\n2\n2\n2\n", error);
    check("txt", "1 1\n4\n1\n\n2\n2\n2\n2\n", "1:1: error: these lines are not the clues...");
}

#[test]
fn the_lesser_formats() {
    check("cwd", "3\n4\n1 1\n4\n1\n\n2\n2\n2\n1\n", FORK_CLUES);
    check("txt", "4x3:2/2/2/1/1.1/4/1\n", FORK_CLUES);
    check("txt", "4x3:2/2/2/1/1.1/4\n", "1:1: error:...");
    check("g", ": rows\n1 1\n4\n1\n: columns\n2\n2\n2\n1\n", FORK_CLUES);
    let text = "#d\n0: #FFFFFF\nr:% #FF0000 red\nb:* #0000FF blue\n: rows\n1r 1b\n: columns\n1r\n1b\n";
    check("g", text, "1 1b/1,1b #ff0000 #0000ff");
}

#[test]
fn pictures_with_more_around_them() {
    check("txt", "[1, 0, 1, 0],\n[1, 1, 1, 1],\n[0, 1, 0, 0]\n", FORK);
    check("txt", "+----+\n|# # |\n|####|\n| #  |\n+----+\n", FORK);
    check("txt", "|x| |x| |\n|x|x|x|x|\n| |x| | |\n", FORK);
    check("txt", "r = #ff0000\nb = #0000ff\nr.\nbb\n", "1B0B|3C #ff0000 #0000ff");
    check("txt", "[255 0 0] [0 0 255]\n1 0\n2 2\n", "1B0B|3C #ff0000 #0000ff");
    check("txt", "5 3 Fork\n[1 0 1 0]\n[1 1 1 1]\n[0 1 0 0]\n", "1:1: error: the size line says...");
    assert_eq!(labels("txt", "4 3 Fork\n[1 0 1 0]\n[1 1 1 1]\n[0 1 0 0]\n"), "Fork||||");
}

#[test]
fn a_sudoku_between_bars_may_leave_its_blanks_blank() {
    let row = |row: &[u8]| row.iter().map(|&digit| format!("|{}", char::from(digit))).collect::<String>() + "|\n";
    let text: String = PROBLEM.replace('0', " ").as_bytes().chunks(9).map(row).collect();
    assert_eq!(summary("txt", text), "P");
}

#[test]
fn a_format_that_is_not_read_is_named_with_the_way_out() {
    let workbook = b"PK\x03\x04\x14\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x13\0\0\0[Content_Types].xml";
    for (extension, start, words) in [
        ("db", &b"SQLite format 3\0"[..], ["SQLite", "sqlite3 -json"]),
        ("pkl", b"\x80\x04\x95\x10\0\0\0\0\0\0\0]\x94.", ["pickle", "json"]),
        ("xlsx", workbook, ["xlsx", "CSV"]),
    ] {
        let message = summary(extension, start);
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn each_clue_may_have_a_tag() {
    let texts = [
        "R 1 1\nR 4\nR 1\nC 2\nC 2\nC 2\nC 1\n",
        "col 1: 2\ncol 2: 2\ncol 3: 2\ncol 4: 1\n\nrow 1: 1, 1\nrow 2: 4\nrow 3: 1\n",
        "P 1 1\nP 4\nP 1\nQ 2\nQ 2\nQ 2\nQ 1\n",
    ];
    for text in texts {
        check_declared(ORDERS[0], "dat", text, FORK_CLUES);
    }
    assert_eq!(texts.map(|text| choices("dat", text).len()), [0, 0, 2]);
    check("dat", "R 1 1\nR 4\nR 1\nC 2\nC 2\nC 2\nC 2\n", "1:1: error: the row clues total 7 cells...");
    check("dat", "R2: 4\nR1: 1 1\nR3: 1\nC1: 2\nC2: 2\nC3: 2\nC4: 1\n", "1:1: error: found no puzzle...");
    check("dat", "v 1 2 3\nv 2 3 4\nf 1 2\nf 2 1\n", "1:1: error: found no puzzle...");
}

#[test]
fn a_comment_above_clues_may_draw_the_picture() {
    let fork = "# the fork\n#  *_*_\n#  ****\n#  _*__\n4 3\n1 1\n4\n1\n2\n2\n2\n1\n# end of fork-left\n";
    assert_eq!(summary("txt", fork.repeat(2)), format!("?={FORK_CLUES}; ?={FORK_CLUES}"));
    assert_eq!(warnings("txt", fork.repeat(2)), [""; 0]);
}

#[test]
fn pictures_with_nothing_between_them_are_cut_at_a_declared_height() {
    let squares = ["1,0,0,0,0\n", "1,1,0,0,0\n", "1,1,1,0,0\n"].map(|row| row.repeat(5)).concat();
    let count =
        |keys, text: &str| declared(keys, "txt", text).unwrap().entries.iter().flat_map(|it| &it.puzzle).count();
    assert_eq!(choices("txt", &squares), ["height = 5", "height = 15"]);
    assert_eq!(count("height = 5", &squares), 3);
    assert_eq!(count("height = 15", &squares), 1);
    assert_eq!(count("", &format!("5x15\n{squares}")), 1);
    check_declared("height = 2", "txt", "#.\n##\n.#\n##\n", "?=1B0B|1C; ?=0B1B|1C");
}

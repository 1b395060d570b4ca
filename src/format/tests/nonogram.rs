//! `.non`, `.nin`, `.mk`, webpbn XML and text grids.

use super::*;

#[test]
fn non_clues() {
    let spellings = [
        "width 3\nheight 2\nrows\n1,1\n0\ncolumns\n1\n0\n1\n",
        "WIDTH: 3\nHeight = 2\nflavour sweet\n\nCOLUMNS\n1\n\n1\n\n\nROWS\n 1 , 1 \n\n\n",
        "rows\n\n1 1\n\n0\n\ncolumns\n\n1\n\n0\n\n1\nheight 2\nwidth 3",
        "width 3\nheight 2\ncolumns\n1\n\n1\nrows\n1 1",
        "# a comment\nwidth 3 # cells\nheight 2\ngoal\nrows\n[1,1] # two\n[]\ncolumns\n1\n0\n1\n\n* . *\n. . .\n",
    ];
    check_each("non", &spellings, "1 1,/1,,1");
    check_each("txt", &spellings, "1 1,/1,,1");
}

#[test]
fn non_goals() {
    let goals = ["goal 101000", "goal \"101\n000\"", "goal 101\n000\ntitle 1", "goal\n1 0 1\n0 0 0", "goal \"#.#...\""];
    check_each("non", &goals.map(|goal| format!("width 3\nheight 2\n{goal}")), "1B0B1B|0D");
    // A goal has the empty cells of a text grid.
    check("non", "width 3\nheight 2\ngoal \"#-#-#-\"", "1B0B1B|0B1B0B");
}

#[test]
fn non_colors() {
    let read = |rest: &str| summary("non", format!("width 2\nheight 1\n{rest}"));
    let red_blue = "1B3B #ff0000 #0000ff";
    assert_eq!(read("color r #f00\ncolor b #0000ff\nrows\n1r,1b\ncolumns\n1r\n1b\ngoal rb"), red_blue);
    assert_eq!(read("color r #f00\ncolor b #0000ff\nrows\n1r,1b\ncolumns\n1r\n1b\ngoal 11"), red_blue);
    assert_eq!(read("rows\n1 red 1\ncolumns\n1\nRED 1\ncolor red ff0000 0"), "1 1b/1,1b #000000 #ff0000");
    assert_eq!(read("color g #0f0\ncolor r #f00\nrows\n2r\ncolumns\n1r\n1r"), "2/1,1 #ff0000");
    let undeclared = |place, name| format!("{place}: error: no `color` line declares the colour `{name}`...");
    check("non", "width 2\nheight 1\ncolor r #f00\nrows\n2q\ncolumns\n1\n1", &undeclared("5:1", "q"));
    check("non", "width 2\nheight 1\nrows\n2q\ncolumns\n1\n1", &undeclared("4:1", "q"));
    check("non", "width 2\nheight 1\nrows\nred 2\ncolumns\n1\n1", &undeclared("4:1", "red"));
    check_declared("symbols.a = 'red'", "non", "width 1\nheight 1\nrows\n1a\ncolumns\n1a", "1/1 #ff0000");
}

#[test]
fn non_metadata_and_bundles() {
    let text = "title \"A &amp; \\\"B\\\"\"\nby Kim Minji\ncopyright \"&copy; 2024\" # mine\nlicense\nwidth 1\nheight 1\ngoal 1";
    assert_eq!(labels("non", text), "A & \"B\"|Kim Minji|© 2024||");
    let one = |title: &str, goal: &str| format!("title {title}\nwidth 1\nheight 1\ngoal {goal}\n====\n");
    let bundle = [one("a", "1"), one("b", "11"), one("c", "0"), one("C", "1")].concat();
    assert_eq!(summary("nonpack", bundle), "a=1B; b=9:1: error: the goal has 2 cells, but 1x1 needs 1; ?=0B; ?=1B");
}

#[test]
fn non_faults() {
    check("non", "height 1\nrows\n1\ncolumns\n1", "1:1: error: the puzzle has no `width`");
    check("non", "width two\nheight 1", "1:7: error: `width` must be a number up to 1024, not `two`");
    check("non", "width 1\nheight 1025", "2:8: error: the board is 1x1025, past the limit...");
    check("non", "width 1\nheight 1\nrows\n1", "3:1: error: the puzzle needs both `rows` and `columns`");
    let error = "3:1: error: `rows` has 2 clue lines, but the height is 1";
    check("non", "width 1\nheight 1\nrows\n1\n1\ncolumns\n1", error);
    check("non", "width 2\nheight 1\nrows\n2\ncolumns\n1", "5:1: error: `columns` has 1 clue line, but the width is 2");
    check("non", "width 1\nheight 1\nrows\n-1\ncolumns\n1", "4:1: error: expected a number in the clue, not `-1`");
    check("non", "width 1\nheight 1\nrows\n2\ncolumns\n1", "4:1: error: the clue of row 1 needs 2 cells, but it has 1");
    check("non", "width 1\nheight 1\nrows\n99999999999999999999\ncolumns\n1", "4:1: error: a block of 9999...");
    check("non", "width 1\nheight 1", "1:1: error: the puzzle has neither clues nor a picture");
}

#[test]
fn nin_has_the_width_first_and_mk_the_height() {
    let nin = ["3 2\n1 1\n0\n1\n0\n1\n", "3 2\n1 1\n\n1\n\n1\n\n", "\n3 2\n\n1 1\n0\n\n1\n0\n1"];
    let mk = ["2 3\n1 1\n0\n#\n1\n0\n1\n", "2 3\n1 1\n\n#\n1\n\n1", "# boat\n2 3\n\n1 1\n0\n\n#\n\n1\n0\n1"];
    for (extension, texts) in [("nin", nin), ("txt", nin), ("mk", mk), ("txt", mk), ("nin", mk)] {
        check_each(extension, &texts, "1 1,/1,,1");
    }
    check("nin", "3 2\n1 1\n0\n1", "1:1: error: the header `3 2` allows 5 clue lines, but the file has 3");
    check("nin", "3\n1", "1:1: error: these lines are not the clues of a puzzle...");
    check("mk", "1 2\n2\n#\n1\n1\n1", "6:1: error: these lines are no part of the puzzle above them...");
}

#[test]
fn webpbn() {
    let read = |attributes: &str, content: &str| {
        summary("xml", format!("<puzzleset>\n<puzzle {attributes}>\n{content}</puzzle></puzzleset>"))
    };
    let clues = |count: &str| {
        format!(
            "<clues type='rows'><line>{count}</line></clues><clues type='columns'><line/><line>{count}</line></clues>"
        )
    };
    let red = "<color name='red' char='r'>f00</color>";
    assert_eq!(read("", &clues("<count> 1 </count>")), "1/,1");
    assert_eq!(read("", &clues("<COUNT COLOR='Black'>1</COUNT>")), "1/,1");
    assert_eq!(read("defaultcolor='red'", &(clues("<count>1</count>") + red)), "1/,1 #ff0000");
    let white = clues("<count color='white'>1</count>");
    assert_eq!(read("backgroundcolor='red'", &(white + red)), "1/,1 #ffffff on #ff0000");
    let spaced = "<color name='white' char=' '>fff</color><solution><image>\n| X|\n|  |\n</image></solution>";
    assert_eq!(read("", spaced), "0B1B|0C");
    let saved = "<solution type='saved'><image>|??|</image></solution>";
    assert_eq!(read("", &(clues("<count>1</count>") + saved)), "1/,1");

    let undeclared = clues("<count color='red'>1</count>");
    assert_eq!(read("", &undeclared), "3:26: error: no `color` element declares the colour `red`");
    assert!(read("defaultcolor='white'", &clues("<count>1</count>")).contains("the background's colour"));
    assert!(read("", "<color name='half'>000/fff</color>").contains("triangles"));
    assert!(read("", "<solution><image>|Xq|</image></solution>").contains("row 1 has `q`"));
    assert_eq!(read("", "<title>"), "3:8: error: invalid XML: expected 'title' tag, not 'puzzle'");
}

#[test]
fn xml_entities_and_depth() {
    let wrap = |doctype: &str, title: &str| {
        let solution = "<solution><image>|X|</image></solution>";
        format!(
            "\n<?xml version='1.0'?>{doctype}<puzzleset author='A'><puzzle><title>{title}</title>{solution}</puzzle></puzzleset>"
        )
    };
    let doctype = "<!DOCTYPE pbn SYSTEM 'pbn.dtd' [<!ENTITY me 'Caf&#233;'>]>";
    assert_eq!(labels("xml", wrap(doctype, "&copy; &me; &lt;<![CDATA[&eacute;]]>")), "© Café <&eacute;|A|||");
    for (entity, cause) in [
        ("<!ENTITY a 'x'><!ENTITY b '&a;&a;'>", "entity bomb"),
        (&format!("<!ENTITY b '{}'>", "x".repeat(200)), "entity bomb"),
        (&"<!ENTITY b 'x'>".repeat(257), "limit of 256 entities"),
        ("<!ENTITY b SYSTEM 'secret.txt'>", "external entity"),
    ] {
        assert!(summary("xml", wrap(&format!("<!DOCTYPE p [{entity}]>"), "&b;")).contains(cause), "{entity}");
    }
    let nested = |depth: usize| summary("xml", wrap("", &("<b c='/>'>".repeat(depth - 3) + &"</b>".repeat(depth - 3))));
    assert_eq!(nested(64), "1B");
    assert!(nested(65).contains("limit of 64 levels"));
    assert!(summary("xml", "<a>".repeat(100_000)).contains("limit of 64 levels"));
}

#[test]
fn text_grids() {
    let spellings = [
        "#.#\n.#.\n",
        "101\n010",
        "x_x\n_X_\n\n",
        "1 0 1\n\n0 1 0  \n",
        "3 2\n\n1,0,1,\n0,1,0,\n,,,\n",
        "2x3\n# . #\n. # .\n",
        "# #\n #\n",
        "\n█ █\n █ \n\n",
        "⬛⬜⬛\n⬜\u{fe0f}⬛⬜\n",
        "Boat;;\n;;\na;b;c\n\"1\";\"0\";\"1\"\n0;1;0\n",
        "1,,1\n,1,\n",
        "# Saved: 2024-01-01 10:00\n#.#\n.#.\n",
        ",1,,1.0E+00\n,0,1,0\n",
        "Made,2024-01-01\nVersion,1\n\n1,0,1\n0,1,0\n",
        "```text\n#.#\n.#.\n```\n",
        "x\t\tx\n\tx\t\n",
        "TRUE,FALSE,TRUE\nFALSE,TRUE,FALSE\n",
        "1,0;0,0;1,0\n0,0;1,0;0,0\n",
    ];
    check_each("txt", &spellings, "1B0B1B|0B1B0B");
    check("txt", "# #\n   \n\n#  \n   \n", "1B0B1B|0D|0D|1B0C|0D");
    check("txt", "1 1\n1 1\n", "1C|1C");
    check("txt", "1 1\n1 0\n0 1\n", "1C|1B0B|0B1B");
    check("txt", "#x\n.#", "1B2B|0B1B");
    check("txt", "🟦⬜\n⬛🟦", "1B0B|3B1B #1e88e5 #000000");
    check("txt", "==== a\n#.\n==== b\n.#\n", "a=1B0B; b=0B1B");
    check("txt", &"010010010\n".repeat(9), "0B1B0C1B0C1B0B|...");
    check("txt", "#.#\n.#\n", "2:1: error: row 2 has 2 cells, but the first row has 3");
    check("txt", "#.#\n.q.\n", "2:2: error: unknown cell `q`");
    check("txt", "NaN,0,1\n0,1,0\n", "1:1: error: unknown cell `N`");
    check("txt", "q.#\n.#.\n", "1:1: error: unknown cell `q`");
    check("txt", "xox\noxo\n", "1:2: error: both `x` and `o` could stand for a filled cell");
    check("txt", "3 3\n#.#\n.#.\n", "1:1: error: the size line says `3 3`, but the picture is 3x2");
    check("txt", &("#".repeat(999) + &"\n#".repeat(999)), "1:1: error: the longest row has 999 cells...");
    check("txt", &"#.\n".repeat(1025), "1025:1: error: the picture is past the limit...");
}

#[test]
fn the_named_format_decides() {
    let text = "010000000\n".repeat(9);
    let kind = |keys| first_puzzle(declared(keys, "txt", &text)).map(|it| it.body.kind().name());
    assert_eq!(kind(""), Ok("nonogram"));
    assert_eq!(kind("from = 'sdk'"), Ok("sudoku"));
    assert_eq!(kind("kind = 'sudoku'"), Ok("sudoku"));
    assert!(kind("from = 'non'").is_err());
}

#[test]
fn what_stands_around_a_text_grid() {
    let headings = ["Bird\n---\n", "Bird\n----\n", "---\nBird\n---\n", "Cat\n", "Fox\n", "Box\n", "Zoo\n", "Fox\n\n"];
    check_each("txt", &headings.map(|heading| format!("{heading}#.#\n.#.\n")), "1B0B1B|0B1B0B");
    check("txt", "0,1,2\n1,0,1\n0,1,0\n", "1B0B1B|0B1B0B");
    check("txt", ",0,1,2\n0,1,0,1\n1,0,1,0\n", "1B0B1B|0B1B0B");
    check("txt", "Bird\n---\n#.#\n.#.\n---\n", "1B0B1B|0B1B0B");
    check("txt", "#.#\n---\n.#.\n", "1B0B1B|0D|0B1B0B");
    check("txt", "Bird\n---\n#-#\n", "0D|1B0B1B");
    check("txt", "Cat\n---\n#-#\n", "2:1: error: these dashes may underline the title, or be an empty row");
    check("txt", "#.\n.#\n\n##\n#.\n", "1:1: error: these rows may be one picture or several...");
    check("txt", "#.\n.#\n\n###\n#..\n", "?=1B0B|0B1B; ?=1D|1B0C");
    check("txt", "Cat\n#.\n.#\nDog\n##\n#.\n", "Cat=1B0B|0B1B; Dog=1C|1B0B");
    check("txt", "2 4\n#.\n.#\n\n##\n#.\n", "1B0B|0B1B|1C|1B0B");
}

#[test]
fn a_text_grid_keeps_any_title_and_its_labels() {
    for title in ["Row Boat", "Big Column", "Cat, black"] {
        assert_eq!(labels("txt", format!("{title}\n#.#\n.#.\n")), format!("{title}||||"));
    }
    for text in ["Cat\nAuthor: Bob\nDifficulty: easy\n#.#\n.#.\n", "Cat\n#.#\n.#.\nAuthor: Bob\nDifficulty: easy\n"] {
        assert_eq!(labels("txt", format!("{text}\nDog\n###\n.#.\n")), "Cat|Bob|||easy");
    }
    assert_eq!(labels("txt", "Cat\n#.#\n.#.\n\nAuthor: Bob\nDog\n###\n.#.\n"), "Cat||||");
    assert_eq!(labels("txt", "Cat\n#.#\n.#.\n\nAuthor: Bob\n\nDog\n###\n.#.\n\nAuthor: Al\n"), "Cat|Bob|||");
    assert_eq!(labels("txt", "Size: small\nCat\na, b, c\nDifficulty: easy\nRating: 4.5\n#.#\n.#.\n"), "Cat||||easy");
    check("txt", "Author: Bob\n---\n#.#\n.#.\n", "1B0B1B|0B1B0B");
    check("txt", "Cat\n#.#\n.#.\nDifficulty: hard\n###\n.#.\n", "Cat=1B0B1B|0B1B0B; ?=1D|0B1B0B");
}

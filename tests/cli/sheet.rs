//! `thumbgen sheet`. What poppler reads on its pages is checked by `cargo xtask print`.

use crate::support::{Sandbox, fixture, words};

fn pages(pdf: &[u8]) -> usize {
    String::from_utf8_lossy(pdf).matches("/MediaBox").count()
}

fn sudoku_sheet(flags: &str) -> Vec<u8> {
    let sudoku = fixture("demo/puzzles/sudoku.json");
    Sandbox::new().ok(&[&["sheet", &sudoku, "-o", "-"], &words(flags)[..]].concat()).stdout
}

#[test]
fn a_sheet_has_so_many_puzzles_a_page_and_more_answers() {
    let flags = ["", "--per-page 1", "--per-page 6", "--answers", "--answers-per-page 2", "--id easy_002"];
    assert_eq!(flags.map(|flags| pages(&sudoku_sheet(flags))), [2, 6, 1, 3, 5, 1]);
}

#[test]
fn a_bound_book_has_whole_leaves_and_a_blank_page_behind_its_title() {
    let flags = ["--title Tea", "--title Tea --gutter 5mm", "--title Tea --gutter 5mm --answers"];
    assert_eq!(flags.map(|flags| pages(&sudoku_sheet(flags))), [3, 4, 6]);
}

#[test]
fn paper_has_a_name_or_a_size() {
    let sizes =
        [("a4", "595.276 841.89"), ("Letter", "612 792"), ("6x9in", "432 648"), ("148x210mm", "419.528 595.276")];
    for (paper, size) in sizes {
        assert!(String::from_utf8_lossy(&sudoku_sheet(&format!("--paper {paper}"))).contains(&format!("[0 0 {size}]")));
    }
}

#[test]
fn a_board_that_is_too_dense_gets_a_page_of_its_own() {
    let sandbox = Sandbox::new();
    let full = |side: usize| vec![vec!["1B"; side].concat(); side].join("|");
    sandbox.write("in/a.rle", full(3)).write("in/b.rle", full(5)).write("in/d.rle", full(4));
    assert_eq!(pages(&sandbox.ok(&words("sheet in -o -")).stdout), 1);
    let run = sandbox.write("in/c.rle", full(40)).ok(&words("sheet in -o -"));
    assert_eq!((pages(&run.stdout), &*run.stderr), (3, ""));
    let run = sandbox.write("in/c.rle", full(120)).ok(&words("sheet in -o -"));
    assert!(run.stderr.contains("warning: on a page of its own, its cells are only 1.5 mm wide"), "{}", run.stderr);
}

#[test]
fn chapters_start_pages_and_have_bookmarks_in_the_books_language() {
    let sandbox = Sandbox::new();
    let mut catalog = "[[chapter]]\nid = 'x'\ntitle = { en = 'Pets', de = 'Tiere' }\nlevels = ['b']\n".to_owned();
    catalog += "[[chapter]]\nid = 'untitled'\nlevels = ['a']\ndifficulty = 'Tea'\n";
    sandbox.write("in/a.rle", "1C|1B0B").write("in/b.rle", "1C|0B1B").write("c.toml", &catalog);
    sandbox.write("thumbgen.toml", "inputs = ['in']\ncatalog = 'c.toml'");
    let bookmarks = |flags: &str| {
        let pdf = sandbox.ok(&words(&format!("sheet in --answers -o - {flags}"))).stdout;
        let text = String::from_utf8_lossy(&pdf);
        assert_eq!(pages(&pdf), 3);
        Vec::from_iter(text.split("/Title (").skip(1).map(|rest| rest.split(')').next().unwrap().to_owned()))
    };
    assert_eq!(bookmarks(""), ["Pets", "Chapter 2", "Answers"]);
    let missing = "no `de` translation of `Answer on page {}`, `Answers`, `Chapter {}`, `Easy`, `Tea`";
    sandbox.fails(1, &words("sheet in --answers --language de -o de.pdf"), missing);
    sandbox.fails(1, &words("sheet in --language fr -o fr.pdf"), "c.toml:2:6: error: there is no `fr` title");
    assert!(!sandbox.exists("de.pdf") && !sandbox.exists("fr.pdf"));
    catalog += "[words]\nanswers.de = 'Bilder'\n'Answer on page {}'.de = 'Seite {}'\n'Chapter {}'.de = '{}. Kapitel'\n";
    sandbox.write("c.toml", catalog.replace("['b']", "['bb']")).fails(1, &words("sheet in -o -"), "did you mean `b`?");
    sandbox.write("c.toml", catalog + "Easy.de = 'Leicht'\nTea = 'Tee'");
    assert_eq!(bookmarks("--language de"), ["Tiere", "2. Kapitel", "Bilder"]);
}

#[test]
fn a_sheet_names_what_is_wrong_and_prints_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.rle", "1C|1B0B").write("in/b.rle", "1C|1");
    sandbox.fails(1, &words("sheet in -o some.pdf"), "b.rle:1:");
    assert_eq!(pages(&sandbox.read("some.pdf")), 1);
    sandbox.fails(1, &words("sheet in/b.rle -o none.pdf"), "b.rle:1:");
    for (flags, message) in [
        ("--per-page 0", "from 1 to 24"),
        ("--answers-per-page 0", "from 1 to 100"),
        ("--theme mask", "do not show on white paper"),
        ("--paper 6x9", "such as 6x9in"),
        ("--margin 10", "write 15mm"),
        ("--paper a6 --margin 2in", "leave no room"),
        ("--paper a6 --per-page 24 --margin 1in --gutter 2in", "leave no room"),
    ] {
        sandbox.fails(2, &words(&format!("sheet in {flags} -o none.pdf")), message);
    }
    sandbox.fails(2, &words("sheet in -o none.png"), "the output is PDF");
    assert!(!sandbox.exists("none.pdf"));
    let ambiguous = sandbox.ok(&words("sheet --rle 1B0B|0B1B -o two.pdf"));
    assert!(ambiguous.stderr.contains("warning"), "{}", ambiguous.stderr);
}

#[test]
fn a_name_that_is_an_id_or_that_of_a_collection_is_not_printed() {
    let sandbox = Sandbox::new();
    let book = |names: [&str; 2]| {
        let level = |(name, row)| format!(r#"{{{name} "solution": [[1, 1], {row}]}}"#);
        let levels = [(names[0], "[1, 0]"), (names[1], "[0, 1]")].map(level).join(",");
        sandbox.write("a.json", format!("[{levels}]")).ok(&words("sheet a.json --answers -o -")).stdout
    };
    let untitled = book(["", ""]);
    assert!(book([r#""name": "easy_1","#, r#""name": "easy_2","#]) == untitled);
    assert!(book([r#""id": 1, "title": "Set","#, r#""id": 2, "title": "Set","#]) == untitled);
    assert!(book([r#""name": "Cat","#, r#""name": "Dog","#]) != untitled);
}

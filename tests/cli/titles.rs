//! Titles in any script and language, and the fonts that they are drawn from.

use image::RgbaImage;
use image::imageops::crop_imm;

use crate::support::{Sandbox, words};

const CATALOG: &str = "languages = ['de', 'en']\n[level.cat]\ntitle = { en = 'Cat', de = 'Katze', pt-BR = 'Gato' }";

fn with_fonts() -> Sandbox {
    let sandbox = Sandbox::copy_of("fonts", "");
    sandbox.write("in/cat.rle", "1C|1B0B").write("in/dog.rle", "1C|0B1B");
    sandbox
}

/// The ink of a board's title.
fn title(sandbox: &Sandbox, text: &str, flags: &str) -> RgbaImage {
    let command = format!("board in/cat.rle --cell 100 --margin 0 --empty transparent -o t.png {flags} --title");
    sandbox.ok(&[&words(&command)[..], &[text]].concat());
    let (image, bare) =
        (sandbox.image("t.png"), sandbox.draw(&format!("board in/cat.rle --cell 100 --margin 0 {flags}")));
    let ink = || image.enumerate_pixels().filter(|it| it.1 < image.height() - bare.height() && it.2[3] > 127);
    let (left, top) = (ink().map(|it| it.0).min().unwrap(), ink().map(|it| it.1).min().unwrap());
    let (right, bottom) = (ink().map(|it| it.0).max().unwrap(), ink().map(|it| it.1).max().unwrap());
    crop_imm(&image, left, top, right + 1 - left, bottom + 1 - top).to_image()
}

/// Whether `part` is at the left or the right end of `whole`, give or take the rounding of its edges.
fn has_at_end(whole: &RgbaImage, part: &RgbaImage, is_left: bool) -> bool {
    let columns = |image: &RgbaImage| {
        let ink = |x| (0..image.height()).map(|y| i64::from(image[(x, y)][3])).sum::<i64>();
        Vec::from_iter((0..image.width()).map(ink))
    };
    let (whole, part) = (columns(whole), columns(part));
    let end = if is_left { &whole[..part.len()] } else { &whole[whole.len() - part.len()..] };
    5 * end.iter().zip(&part).map(|(a, b)| (a - b).abs()).sum::<i64>() < part.iter().sum()
}

#[test]
fn each_script_is_shaped_by_itself() {
    let sandbox = with_fonts();
    let draw = |text| title(&sandbox, text, "--title-font hindi.woff2");
    assert!(has_at_end(&draw("A बिल्ली"), &draw("बिल्ली"), false));
    assert!(has_at_end(&draw("बिल्ली A"), &draw("बिल्ली"), true));
}

#[test]
fn a_character_is_from_the_first_font_that_has_it_and_in_the_order_of_reading() {
    let sandbox = with_fonts();
    let (mixed, arabic) =
        (title(&sandbox, "قطة Cat", "--font arabic.woff2"), title(&sandbox, "قطة", "--font arabic.woff2"));
    assert!(has_at_end(&mixed, &arabic, false) && has_at_end(&mixed, &title(&sandbox, "Cat", ""), true));
    let brand = title(&sandbox, "Cat", "--font variable.woff2");
    assert_ne!(brand, title(&sandbox, "Cat", ""));
    assert_eq!(brand, title(&sandbox, "Cat", "--font arabic.woff2 --font variable.woff2 --font pixel"));
    sandbox.write("t.toml", "font = ['arabic.woff2', 'variable.woff2']");
    assert_eq!(brand, title(&sandbox, "Cat", "--theme t.toml"));
}

#[test]
fn a_font_for_titles_leaves_the_digits_alone() {
    let sandbox = with_fonts();
    let board = |flags: &str| sandbox.draw(&format!("board in/cat.rle --theme soft {flags}"));
    assert_eq!([board("--title-font variable.woff2"), board("--font arabic.woff2")], [board(""), board("")]);
    assert_ne!(board("--font variable.woff2"), board(""));
    assert_eq!(title(&sandbox, "Cat", "--font pixel --title-font inter"), title(&sandbox, "Cat", ""));
}

#[test]
fn a_character_that_no_font_has_is_one_error_with_the_way_out() {
    let sandbox = with_fonts();
    let run = sandbox.fails(1, &words("board in --font variable.woff2 --title Cat토 -o out"), "--title-font FILE");
    assert_eq!(run.stderr.matches("no font has `토` (U+D1A0)").count(), 1);
    sandbox.write("in/own.json", r#"{"title": "猫", "solution": [[1]]}"#);
    sandbox.write("thumbgen.toml", "[board]\nown-title = true");
    for command in ["board in/own.json --own-title -o out", "sheet in/own.json --answers -o out.pdf", "pack in -o out"]
    {
        assert!(sandbox.fails(1, &words(command), "no font has `猫`").stderr.contains("own.json"), "{command}");
    }
    sandbox.ok(&words("sheet in/own.json -o untitled.pdf"));
    assert!(!sandbox.exists("out") && !sandbox.exists("out.pdf"));
    // An accent that is typed apart from its letter, and invisible characters, need no glyph of their own.
    assert_eq!(title(&sandbox, "Cafe\u{301}\u{200e}", ""), title(&sandbox, "Café", ""));
}

#[test]
fn a_title_is_in_the_main_language_or_in_the_one_asked_for() {
    let sandbox = with_fonts();
    sandbox
        .write("thumbgen.toml", "inputs = ['in']\ncatalog = 'c.toml'\nboard.own-title = true")
        .write("c.toml", CATALOG);
    let board = |flags: &str| sandbox.draw(&format!("board in/cat.rle {flags}"));
    for (flags, text) in [("", "Katze"), ("--language EN_us", "Cat"), ("--language pt_br", "Gato")] {
        assert_eq!(board(&format!("--own-title {flags}")), board(&format!("--title {text}")), "{flags}");
    }
    sandbox.fails(1, &words("board in --own-title --language fr -o fr"), "there is no `fr` title, only de, en, pt-BR");
    sandbox.write("other.toml", "catalog = 'it.toml'").write("it.toml", CATALOG.replace("'de', 'en'", "'it'"));
    sandbox.fails(1, &words("board in/cat.rle --own-title -c other.toml -o it.png"), "there is no `it` title");
    sandbox.ok(&words("pack -o out"));
    assert_eq!(sandbox.image("out/board/cat_board.png"), board("--title Katze"));
    sandbox.write("j.json", r#"{"title": {"de": "Katze", "en": "Cat"}, "solution": [[1, 1], [1, 0]]}"#);
    assert_eq!(sandbox.draw("board j.json --no-config --own-title"), board("--title Cat"));
}

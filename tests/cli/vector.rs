//! Boards and overlays as SVG and PDF. poppler's view of the PDFs is `cargo xtask print`.

use image::RgbaImage;
use resvg::{tiny_skia, usvg};

use crate::likeness::{DRAWINGS, first_difference};
use crate::support::{Sandbox, words};

const MARKUP: &str = "</title><script>a & (b) \\ \"c\" ]]> \u{1}\0d";

fn resvg_picture(svg: &[u8]) -> RgbaImage {
    let tree = usvg::Tree::from_data(svg, &usvg::Options::default(), &usvg::Resolvers::default()).unwrap();
    let size = tree.size().to_int_size();
    let mut pixmap = tiny_skia::Pixmap::new(size.width(), size.height()).unwrap();
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    RgbaImage::from_raw(size.width(), size.height(), pixmap.take_demultiplied()).unwrap()
}

fn assert_resvg_agrees(theme: &str) {
    let sandbox = Sandbox::copy_of("demo", "");
    for drawing in DRAWINGS {
        let draw = |format: &str| {
            let mut command = sandbox.command(&words(&format!("{drawing} --theme {theme} --to {format} -o -")));
            command.current_dir(sandbox.path("puzzles")).output().unwrap().stdout
        };
        let png = image::load_from_memory(&draw("png")).unwrap().into_rgba8();
        assert_eq!(first_difference(&png, &resvg_picture(&draw("svg")), &[0, 255]), None, "{drawing}");
    }
}

macro_rules! test_each_theme {
    ($($test:ident: $theme:literal,)*) => {
        $(#[test]
        fn $test() {
            assert_resvg_agrees($theme);
        })*

        #[test]
        fn every_theme_has_its_test() {
            assert_eq!(thumbgen::Theme::NAMES, [$($theme),*]);
        }
    };
}

test_each_theme! {
    resvg_agrees_in_classic: "classic",
    resvg_agrees_in_dark: "dark",
    resvg_agrees_in_paper: "paper",
    resvg_agrees_in_mask: "mask",
    resvg_agrees_in_soft: "soft",
    resvg_agrees_in_soft_dark: "soft-dark",
    resvg_agrees_in_pixel: "pixel",
}

#[test]
fn the_comparison_sees_one_wrong_cell_and_a_shift_of_one_pixel() {
    let sandbox = Sandbox::new();
    let draw = |flags: &str| sandbox.ok(&words(&format!("board --rle 1C|1B0B --theme soft {flags} -o -"))).stdout;
    let png = image::load_from_memory(&draw("--size 200 --cell 32")).unwrap().into_rgba8();
    let crossed = resvg_picture(&draw("--size 200 --cell 32 --progress 0C|0B2B --no-feedback --to svg"));
    let wider = resvg_picture(&draw("--size 202x200 --cell 32 --to svg"));
    for other in [crossed, image::imageops::crop_imm(&wider, 0, 0, 200, 200).to_image()] {
        assert!(first_difference(&png, &other, &[255]).is_some());
    }
}

#[test]
fn the_extension_or_to_says_what_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.rle", "1C|1B0B").write("in/b.rle", "1C|0B1B");
    for command in [
        "board in/a.rle -o one.SVG",
        "board in --to pdf -o all",
        "board in/a.rle --to svg",
        "overlay --cols 2 --rows 3 -o grid.pdf --density 1,1.5",
        "overlay --cols 2 --rows 3 --to svg -o grids",
    ] {
        sandbox.ok(&words(command));
    }
    for name in ["one.SVG", "in/a.svg", "grids/grid_2x3.svg"] {
        assert!(sandbox.read(name).starts_with(b"<svg "), "{name}");
    }
    for name in ["all/a.pdf", "all/b.pdf", "grid.pdf", "grid@1.5x.pdf"] {
        assert!(sandbox.read(name).starts_with(b"%PDF-"), "{name}");
    }
    sandbox.fails(2, &words("board in -o page.pdf"), "takes one picture, but there are several");
    sandbox.fails(2, &words("board in/a.rle --to svg -o a.png"), "the output is SVG");
}

#[test]
fn a_title_stays_text_in_an_svg() {
    let sandbox = Sandbox::new();
    let level = serde_json::json!({"title": MARKUP, "solution": [[1, 1], [1, 0]]});
    sandbox.write("a.json", level.to_string()).ok(&words("board a.json --own-title -o a.svg"));
    let text = sandbox.text("a.svg");
    let document = roxmltree::Document::parse(&text).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("</title><script>a & (b) \\ \"c\" ]]> d"));
    assert!(!document.descendants().any(|node| ["script", "text"].contains(&node.tag_name().name())));
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let sandbox = Sandbox::copy_of("demo", "");
    for command in ["sheet puzzles --answers", "board puzzles/fox.xml --to pdf", "board puzzles/fox.xml --to svg"] {
        let bytes = |jobs: u8| sandbox.ok(&words(&format!("{command} --theme soft -j {jobs} -o -"))).stdout;
        assert!(bytes(1) == bytes(3), "{command}");
    }
}

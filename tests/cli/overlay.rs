//! `thumbgen overlay`

use std::collections::BTreeSet;

use image::RgbaImage;

use crate::support::{Sandbox, sketch, words};

fn overlay(flags: &str) -> RgbaImage {
    let sandbox = Sandbox::new();
    sandbox.ok(&words(&format!("overlay -o grid.png {flags}")));
    sandbox.image("grid.png")
}

/// The start and the width of each stretch that is not transparent.
fn stretches(alphas: impl Iterator<Item = u8>) -> Vec<(u32, u32)> {
    let mut stretches: Vec<(u32, u32)> = Vec::new();
    for (at, _) in (0..).zip(alphas).filter(|&(_, alpha)| alpha > 0) {
        match stretches.last_mut() {
            Some((start, width)) if *start + *width == at => *width += 1,
            _ => stretches.push((at, 1)),
        }
    }
    stretches
}

fn across(image: &RgbaImage, y: u32) -> Vec<(u32, u32)> {
    stretches((0..image.width()).map(|x| image[(x, y)][3]))
}

fn down(image: &RgbaImage, x: u32) -> Vec<(u32, u32)> {
    stretches((0..image.height()).map(|y| image[(x, y)][3]))
}

fn widths(lines: Vec<(u32, u32)>) -> Vec<u32> {
    lines.into_iter().map(|(_, width)| width).collect()
}

#[test]
fn nine_by_nine_is_a_sudoku_at_a_size_that_divides_evenly() {
    let image = overlay("--cols 9 --rows 9 --size 450x450");
    let lines = [(0, 6), (49, 2), (99, 2), (147, 6), (199, 2), (249, 2), (297, 6), (349, 2), (399, 2), (444, 6)];
    assert_eq!(image.dimensions(), (450, 450));
    assert_eq!((across(&image, 25), down(&image, 25)), (lines.to_vec(), lines.to_vec()));
    assert_eq!(image[(49, 25)].0, [0, 0, 0, 255]);
}

#[test]
fn lines_keep_their_width_at_a_size_that_does_not_divide() {
    let image = overlay("--cols 7 --rows 3 --size 200x100 --thin 3 --thick 4");
    assert_eq!(across(&image, 15), [(0, 4), (27, 3), (56, 3), (84, 3), (113, 3), (141, 4), (170, 3), (196, 4)]);
    assert_eq!(down(&image, 15), [(0, 4), (32, 3), (65, 3), (96, 4)]);
}

#[test]
fn every_and_presets_choose_the_thick_lines() {
    let of = |flags: &str| {
        let image = overlay(&format!("--size 360x360 {flags}"));
        (widths(across(&image, 15)), widths(down(&image, 15)))
    };
    assert_eq!(of("--cols 6 --rows 6 --every 3x2"), (vec![6, 2, 2, 6, 2, 2, 6], vec![6, 2, 6, 2, 6, 2, 6]));
    assert_eq!(of("--cols 6 --rows 1 --every 0").0, [6, 2, 2, 2, 2, 2, 6]);
    assert_eq!(of("--cols 6 --rows 1 --preset sudoku").0, [6, 2, 2, 6, 2, 2, 6]);
    assert_eq!(of("--cols 9 --rows 9 --preset nonogram").0, [6, 2, 2, 2, 2, 6, 2, 2, 2, 6]);
    assert_eq!(of("--cols 6 --rows 1 --thick 0").0, [2; 5]);
}

#[test]
fn default_widths_shrink_to_suit_small_cells() {
    assert_eq!(widths(across(&overlay("--cols 6 --rows 6 --size 60"), 5)), [3, 1, 1, 1, 1, 3, 3]);
    assert_eq!(widths(across(&overlay("--cols 6 --rows 6 --size 24"), 2)), [1; 7]);
}

#[test]
fn the_border_has_closed_corners_and_loses_the_edges_omitted() {
    let of = |flags: &str| sketch(&overlay(&format!("--cols 2 --rows 1 --size 10x6 --thin 1 --thick 2 {flags}")));
    assert_eq!(of(""), ["##########", "##########", "##   #  ##", "##   #  ##", "##########", "##########"]);
    assert_eq!(
        of("--omit top,right"),
        ["##   #    ", "##   #    ", "##   #    ", "##   #    ", "##########", "##########"]
    );
    let centred = of("--border center --omit top");
    assert_eq!(centred[..2], ["            ", "##    #   ##"]);
    assert_eq!(centred[5..], ["##    #   ##", "############", "############"]);
}

#[test]
fn a_centred_border_grows_the_picture_by_one_line() {
    let image = overlay("--cols 2 --rows 2 --size 100x60 --border center");
    assert_eq!((image.dimensions(), across(&image, 15)), ((106, 66), vec![(0, 6), (52, 2), (100, 6)]));
    let odd = overlay("--cols 2 --rows 2 --size 100x60 --border center --thin 1 --thick 5");
    assert_eq!((odd.dimensions(), across(&odd, 15)), ((105, 65), vec![(0, 5), (52, 1), (100, 5)]));
}

#[test]
fn lines_fall_in_the_gaps_of_a_grid_layout_group() {
    let image = overlay("--cols 3 --rows 2 --cell 20x30 --spacing 2x4 --padding 6,6,10,8");
    assert_eq!(image.dimensions(), (6 + 3 * 20 + 2 * 2 + 6, 10 + 2 * 30 + 4 + 8));
    assert_eq!(across(&image, 20), [(0, 6), (26, 2), (48, 2), (70, 6)]);
    assert_eq!(down(&image, 15), [(4, 6), (41, 2), (74, 6)]);
    assert_eq!(across(&image, 3), []);
}

#[test]
fn anti_aliasing_keeps_fractional_widths_and_places() {
    let image = overlay("--cols 3 --rows 1 --size 31x20 --thin 1.5 --thick 2.5 --antialias");
    let alphas = |xs: std::ops::Range<u32>| xs.map(|x| image[(x, 10)][3]).collect::<Vec<_>>();
    assert_eq!(alphas(0..4), [255, 255, 128, 0]);
    // The line runs from 9.583 to 11.083.
    assert_eq!(alphas(8..13), [0, 106, 255, 21, 0]);
}

#[test]
fn translucent_lines_are_not_darker_where_they_cross() {
    let colors = |flags: &str| -> BTreeSet<_> {
        let image = overlay(&format!("--cols 7 --rows 7 --size 200 {flags}"));
        image.pixels().map(|pixel| pixel.0).filter(|color| color[3] > 0).collect()
    };
    assert_eq!(colors("--color #c9034d40"), [[201, 3, 77, 64]].into());
    assert_eq!(colors("--thin-color #ff000080 --thick-color #0000ff40"), [[255, 0, 0, 128], [0, 0, 255, 64]].into());
    assert_eq!(colors("--color #c9034d40 --antialias").iter().map(|color| color[3]).max(), Some(64));
}

#[test]
fn light_lines_lie_on_a_ground_of_their_own_colour() {
    let image = overlay("--cols 2 --rows 2 --size 50 --theme mask");
    assert_eq!((image[(0, 0)].0, image[(15, 15)].0), ([255; 4], [255, 255, 255, 0]));
}

#[test]
fn each_density_is_drawn_afresh() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("overlay --cols 3 --rows 1 --size 100x40 --density 1,2,3 -o ui/grid.png"));
    assert_eq!(sandbox.files("ui"), ["grid.png", "grid@2x.png", "grid@3x.png"]);
    assert_eq!(across(&sandbox.image("ui/grid@2x.png"), 40), [(0, 12), (65, 4), (131, 4), (188, 12)]);
    assert_eq!(sandbox.image("ui/grid@3x.png").dimensions(), (300, 120));
}

#[test]
fn standard_output_gets_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("overlay --cols 5 --rows 5 -o grid.png"));
    assert_eq!(sandbox.ok(&words("overlay --cols 5 --rows 5 -o -")).stdout, sandbox.read("grid.png"));
}

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let sandbox = Sandbox::new();
    for (status, flags, message) in [
        (1, "--cols 0 --rows 5 --size 100", "the board is 0x5, so it has no cells"),
        (1, "--cols 1025 --rows 5", "the limit of 1024 cells"),
        (1, "--cols 5 --rows 5 --size 0x100", "less than a pixel"),
        (1, "--cols 5 --rows 5 --cell 0", "the cells are 0x0"),
        (1, "--cols 5 --rows 5 --cell 4294967295", "the limit of 16384 pixels"),
        (1, "--cols 10 --rows 10 --size 200x55 --thick 6", "thick lines of 6 pixels are wider than a cell of 5.5"),
        (1, "--cols 10 --rows 10 --size 100 --thin 11", "thin lines of 11 pixels are wider than a cell of 10"),
        (1, "--cols 5 --rows 5 --thin NaN", "thin lines cannot be NaN pixels wide"),
        (1, "--cols 5 --rows 5 --size 9000 --density 1,2", "the limit of 16384 pixels"),
        (1, "--cols 5 --rows 5 --density 0", "the density is 0"),
        (2, "--cols 5 --rows 5 --size 100 --cell 20", "cannot be used with"),
        (2, "--cols 5 --rows 5 --padding 1,2", "is not a padding"),
    ] {
        sandbox.fails(status, &words(&format!("overlay -o grid.png {flags}")), message);
    }
    sandbox.fails(2, &words("overlay --cols 5 --rows 5 -o grid.jpg"), "cannot write grid.jpg: the output is PNG");
    sandbox.fails(2, &words("overlay --cols 5 --rows 5 --density 1,2 -o -"), "several densities");
    assert_eq!(sandbox.files(""), [""; 0]);
}

#[test]
fn a_grid_layout_group_may_have_fractions_and_overlap() {
    let sandbox = Sandbox::new();
    let lines = |layout: &str| {
        sandbox.ok(&words(&format!("overlay --cols 4 --rows 1 --thin 1 --thick 0 -o a.png {layout}")));
        let image = sandbox.image("a.png");
        (image.width(), Vec::from_iter((0..image.width()).filter(|&x| image[(x, 2)][3] > 0)))
    };
    // The gaps are centred on 11.1, 23.4 and 35.7.
    assert_eq!(lines("--cell 9.9x5.5 --spacing 2.4"), (47, vec![11, 23, 35]));
    assert_eq!(lines("--cell 11 --spacing -1"), (41, vec![10, 20, 30]));
    sandbox.fails(1, &words("overlay --cols 4 --rows 1 --cell 2 --spacing -2 -o a.png"), "no pixels");
    let config = "inputs = ['a.rle']\npictures = ['overlay']\noverlay = { cell = 10.5, spacing = '0.5x0' }";
    sandbox.write("a.rle", "1D|1D").write("thumbgen.toml", config).ok(&["pack"]);
    assert_eq!(sandbox.image("thumbs/overlay/nonogram_3x2_overlay.png").dimensions(), (33, 21));
}

//! `thumbgen render` and `thumbgen show`: pixels, colours and states.

use crate::support::{Sandbox, fixture, sketch, words};

const RABBIT: [&str; 10] = [
    "..##..##..",
    "..##..##..",
    "..##..##..",
    "..##..##..",
    ".########.",
    "##########",
    "##########",
    "##.####.##",
    "####..####",
    ".########.",
];
const GIVENS: &str = "530070000600195000098000060800060003400803001700020006060000280000419005000080079";
const COLOR_PUZZLE: &str = "color a #ff0000\ncolor b #0000ff\nwidth 2\nheight 2\nrows\n1a,1b\n1b\ncolumns\n1a\n2b\n";

/// The picture of one progress string, drawn with these flags.
fn draw(board: &str, flags: &[&str]) -> image::RgbaImage {
    let run = Sandbox::new().ok(&[&["render", "--rle", board, "-o", "-"], flags].concat());
    image::load_from_memory(&run.stdout).unwrap().into_rgba8()
}

fn colors(image: &image::RgbaImage) -> Vec<[u8; 4]> {
    image.pixels().map(|pixel| pixel.0).collect()
}

#[test]
fn the_example_is_exact_and_tiny_in_every_mode() {
    let sandbox = Sandbox::new();
    sandbox.write("progress.rle", std::fs::read(fixture("progress.rle")).unwrap());
    assert_eq!(sandbox.ok(&["render", "progress.rle"]).stderr, "wrote progress.png\n");
    assert_eq!(sketch(&sandbox.image("progress.png")), RABBIT);
    assert!(sandbox.read("progress.png").len() <= 100);
    for mode in ["8bit", "rgba", "smallest"] {
        sandbox.ok(&["render", "progress.rle", "--png", mode]);
        assert_eq!(sketch(&sandbox.image("progress.png")), RABBIT, "{mode}");
    }
}

#[test]
fn a_scale_is_an_exact_enlargement() {
    assert_eq!(sketch(&draw("1B0B|2B1B", &["--scale", "2"])), ["##..", "##..", "xx##", "xx##"]);
    let padded = draw("1B", &["--scale", "2", "--padding", "1", "--background", "red"]);
    assert_eq!(sketch(&padded), ["rrrr", "r##r", "r##r", "rrrr"]);
}

#[test]
fn a_size_centres_the_largest_whole_scale() {
    let clear = ["--background", "transparent"];
    let picture = draw("1B0B", &[&["--size", "5x5"], &clear[..]].concat());
    assert_eq!(sketch(&picture), ["     ", "##.. ", "##.. ", "     ", "     "]);
    let padded = draw("1B0B", &[&["--size", "5x3", "--padding", "1"], &clear[..]].concat());
    assert_eq!(sketch(&padded), ["     ", " #.  ", "     "]);
    assert_eq!(sketch(&draw("1B", &["--size", "3x1"])), [".#."]);
}

#[test]
fn a_board_larger_than_its_canvas_is_averaged() {
    let picture = draw("1B0B1C|0B1B1C", &["--size", "2x1"]);
    assert_eq!(colors(&picture), [[128, 128, 128, 255], [0, 0, 0, 255]]);
}

#[test]
fn translucent_colours_come_out_exactly() {
    let flags = ["--empty", "#10203000", "--filled", "#c9034d01", "--crossed", "#01020380", "--size", "3x1"];
    assert_eq!(colors(&draw("0B1B2B", &flags)), [[16, 32, 48, 0], [201, 3, 77, 1], [1, 2, 3, 128]]);
}

#[test]
fn themes_and_crosses() {
    assert_eq!(colors(&draw("0B1B", &["--theme", "mask"])), [[255, 255, 255, 0], [255; 4]]);
    assert_eq!(sketch(&draw("0B1B", &["--theme", "mask", "--background", "blue"])), ["b."]);
    assert_eq!(sketch(&draw("0B1B2B", &["--crosses", "hide"])), [".#."]);
    assert_eq!(sketch(&draw("1B3B4B", &["--inks", "red,lime"])), ["#rg"]);

    let sandbox = Sandbox::new();
    sandbox.write("game.toml", "base = 'dark'\nfilled = 'red'\ncrossed = 'red'").write("a.rle", "0B1B2B");
    sandbox.ok(&["render", "a.rle", "--theme", "game.toml", "--crossed", "blue"]);
    assert_eq!(colors(&sandbox.image("a.png"))[1..], [[255, 0, 0, 255], [0, 0, 255, 255]]);
    assert_eq!(colors(&sandbox.image("a.png"))[0], colors(&draw("0B", &["--theme", "dark"]))[0]);

    sandbox.fails(2, &["render", "a.rle", "--theme", "drak"], "did you mean `dark`?");
    sandbox.write("game.toml", "\nfiled = 'red'");
    sandbox.fails(1, &["render", "a.rle", "--theme", "game.toml"], "game.toml:2:1: error: unknown key `filed`");
}

#[test]
fn an_ink_needs_a_colour() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "1B3B").fails(1, &["render", "a.rle"], "a.rle:1:1: error: state `3` is ink 2");
}

#[test]
fn the_pixel_limit_holds_on_both_sides() {
    assert_eq!(draw("1B", &["--size", "16384x1"]).width(), 16384);
    let sandbox = Sandbox::new();
    for flags in [["--size", "16385x1"], ["--scale", "8193"], ["--scale", "4294967295"], ["--padding", "4294967295"]] {
        sandbox.fails(1, &[&["render", "--rle", "1C"], &flags[..]].concat(), "limit of 16384 pixels");
    }
    assert!(sandbox.files("").is_empty());
}

#[test]
fn contradictory_flags_are_wrong_usage() {
    let cases: [&[&str]; 5] = [
        &["--scale", "0"],
        &["--scale", "2", "--size", "4"],
        &["--grid"],
        &["--size", "4", "--padding", "2"],
        &["-j", "0"],
    ];
    for flags in cases {
        Sandbox::new().fails(2, &[&["render", "--rle", "1B"], flags].concat(), "error: ");
    }
}

#[test]
fn progress_is_drawn_in_the_puzzles_colours_and_must_fit() {
    let sandbox = Sandbox::new();
    sandbox.write("flag.non", COLOR_PUZZLE).ok(&["render", "flag.non"]);
    assert_eq!(sketch(&sandbox.image("flag.png")), ["rb", ".b"]);
    sandbox.ok(&["render", "flag.non", "--progress", "1B0B|2B3B"]);
    assert_eq!(sketch(&sandbox.image("flag.png")), ["r.", "xb"]);

    for (progress, message) in [
        ("1C", "the progress is 2x1, but the puzzle is 2x2"),
        ("1C|4C", "state `4`, which is ink 3, but the puzzle has only 2"),
        ("1C|1", "--progress:1:4: error: state `1` has no length letter"),
        (GIVENS, "the progress is a sudoku grid"),
        ("missing.rle", "missing.rle: error: cannot read"),
    ] {
        sandbox.fails(1, &["render", "flag.non", "--progress", progress], message);
    }
    assert_eq!(sketch(&sandbox.image("flag.png")), ["r.", "xb"]);
}

#[test]
fn a_sudoku_shows_givens_entries_and_blanks() {
    let sandbox = Sandbox::new();
    let top_row = |flags: &[&str]| {
        sandbox.ok(&[&["render", "one.sdm", "-o", "one.png"], flags].concat());
        sketch(&sandbox.image("one.png")).remove(0)
    };
    sandbox.write("one.sdm", GIVENS);
    assert_eq!(top_row(&[]), "##..#....");
    assert_eq!(top_row(&["--progress", &GIVENS.replacen("530", "534", 1)]), "##o.#....");
    assert_eq!(top_row(&["--solution"]), "##oo#oooo");
    let changed = GIVENS.replacen("53", "54", 1);
    sandbox.fails(1, &["render", "one.sdm", "--progress", &changed], "changes the given 3 at row 1, column 2");
}

#[test]
fn a_save_file_finds_its_puzzles_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("in/pets/Cat.rle", "1C").write("in/dog.rle", "1D").write("in/set.rle", "ant 1B\nbee 1C");
    sandbox.write("in/saves.rle", "cat 1B2B\nbee 0B1B\nyak 1B");
    let run = sandbox.ok(&["render", "in", "--progress", "in/saves.rle", "-o", "out"]);
    assert!(run.stderr.contains("saves.rle:3:1: warning: the progress `yak` matches no puzzle"), "{}", run.stderr);
    let drawn: Vec<_> =
        sandbox.files("out").iter().map(|name| sketch(&sandbox.image(&format!("out/{name}"))).remove(0)).collect();
    assert_eq!(drawn, ["...", "#x", ".", ".#"]);

    sandbox.write("in/saves.rle", "cat 1B2B\ndog 1B");
    let misfit = "saves.rle:2:1: error: dog: the progress is 1x1, but the puzzle is 3x1";
    sandbox.fails(1, &["render", "in", "--progress", "in/saves.rle", "-o", "out"], misfit);
}

#[test]
fn clues_alone_are_solved() {
    let sandbox = Sandbox::new();
    sandbox.write("corner.non", "width 2\nheight 2\nrows\n2\n1\ncolumns\n2\n1\n").ok(&["render", "corner.non"]);
    assert_eq!(sketch(&sandbox.image("corner.png")), ["##", "#."]);
    sandbox.fails(1, &["render", "corner.non", "--budget", "1"], "ran out of its budget of 1 step");

    sandbox.write("none.non", "width 2\nheight 2\nrows\n2\n0\ncolumns\n2\n0\n");
    sandbox.fails(1, &["render", "none.non"], "none.non:1:1: error: the puzzle has no solution");
}

#[test]
fn no_command_picks_one_of_several_solutions() {
    let sandbox = Sandbox::new();
    sandbox.write("twins.non", "width 2\nheight 2\nrows\n1\n1\ncolumns\n1\n1\n");
    for command in
        ["render", "show", "pack", "sheet --answers -o a.pdf", "sheet -o a.pdf", "board --solution", "convert --to rle"]
    {
        let run =
            sandbox.fails(1, &words(&format!("{command} twins.non")), "error: the puzzle has more than one solution");
        assert_eq!(run.text(), "");
    }
    assert_eq!(sandbox.files(""), ["twins.non"]);
}

#[test]
fn a_save_that_could_be_of_two_puzzles_is_drawn_on_neither() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a/cat.rle", "1B0B").write("in/b/cat.rle", "0B1B").write("saves.rle", "cat 1B2B");
    sandbox.fails(1, &words("render in --progress saves.rle -o out"), "`cat` matches 2 puzzles: `a/cat`, `b/cat`");
    sandbox.fails(1, &words("render in --progress saves.rle --id a/cat -o out"), "`cat` matches");
    sandbox.fails(1, &words("pack in --progress saves.rle -o out"), "`cat` matches");
    sandbox.write("saves.rle", "1B2B").fails(
        1,
        &words("render in --progress saves.rle -o out"),
        "the save has no name",
    );
    assert!(!sandbox.exists("out"));
    assert_eq!(sandbox.ok(&words("show in --progress saves.rle --id a/cat")).text(), "#x\n");

    sandbox.write("saves.rle", "a/cat 1B2B\nb/cat 1?");
    sandbox.fails(1, &words("show in --progress saves.rle --id a/cat"), "saves.rle:2:");
}

#[test]
fn show_prints_plain_characters_to_a_pipe() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok(&["show", &fixture("progress.rle")]).text().lines().collect::<Vec<_>>(), RABBIT);
    sandbox.write("set.rle", "a 1B2B\nb 0B");
    assert_eq!(sandbox.ok(&["show", "set.rle"]).text(), "set_a (2x1)\n#x\n\nset_b (1x1)\n.\n\n");
}

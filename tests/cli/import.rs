//! `thumbgen import`, and Aseprite files in the other commands.

use crate::support::{Sandbox, sketch, words};

fn art() -> Sandbox {
    Sandbox::copy_of("art", "art")
}

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{content}</svg>"#)
}

fn masks(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    sandbox.files(folder).iter().filter_map(|name| Some(name.strip_suffix("_PZL.png")?.to_owned())).collect()
}

#[test]
fn every_level_takes_line_logic_alone_and_is_the_same_on_any_threads() {
    let sandbox = art();
    for flags in ["", "--inks 4 --force"] {
        sandbox.ok(&words(&format!("import art/icons --size 12x10 {flags} -o one -j1")));
        sandbox.ok(&words(&format!("import art/icons --size 12x10 {flags} -o many -j3")));
        assert_eq!(sandbox.contents("one"), sandbox.contents("many"));
        let run = sandbox.ok(&words("check one --json"));
        assert_eq!((run.text().lines().count(), run.stderr.contains("warning")), (6, false));
        assert!(
            run.text()
                .lines()
                .all(|line| line.contains(r#""width":12,"height":10"#) && line.contains(r#"["line logic"]"#))
        );
    }
}

#[test]
fn a_jpeg_and_a_webp_give_the_pixels_that_were_drawn() {
    let sandbox = art();
    sandbox.ok(&words("import art/potion.jpg art/shield.webp -o levels"));
    sandbox.ok(&words("import art/items.png --sheet 10x10 --margin 1 --spacing 1 -o sheet"));
    assert_eq!(masks(&sandbox, "sheet"), ["items_r1c1", "items_r1c2", "items_r2c1"]);
    assert_eq!(sandbox.image("levels/shield_SLV.png"), sandbox.image("sheet/items_r2c1_SLV.png"));

    let (blurred, exact) = (sandbox.image("levels/potion_SLV.png"), sandbox.image("sheet/items_r1c1_SLV.png"));
    assert_eq!(blurred.dimensions(), (12, 12));
    for (x, y, pixel) in exact.enumerate_pixels() {
        assert!(pixel.0.iter().zip(blurred[(x + 1, y + 1)].0).all(|(a, b)| a.abs_diff(b) < 32), "{x}, {y}");
    }
}

#[test]
fn an_aseprite_file_is_split_as_asked() {
    let sandbox = art();
    let cases: [(&str, &[&str]); 4] = [
        ("", &["flask_full", "flask_low"]),
        ("--frame 2", &["flask"]),
        ("--split layers", &["flask_drink", "flask_glass"]),
        ("--split none --layer Guides", &["flask"]),
    ];
    for (index, (flags, expected)) in cases.into_iter().enumerate() {
        sandbox.ok(&words(&format!("import art/flask.aseprite {flags} -o {index}")));
        assert_eq!(masks(&sandbox, &index.to_string()), expected);
    }
    assert_eq!(sandbox.image("1/flask_SLV.png"), sandbox.image("0/flask_low_SLV.png"));
    assert_eq!(sketch(&sandbox.image("3/flask_PZL.png"))[3..5], ["..........", "##########"]);
    sandbox.fails(1, &words("import art/flask.aseprite --layer cork -o 4"), "has no layer `cork`");
}

#[test]
fn other_commands_take_an_aseprite_file_unless_its_export_is_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("p/flask.aseprite", art().read("art/flask.aseprite"));
    let widths = || sandbox.run(&words("check p --json")).text().matches(r#""width":10"#).count();
    assert_eq!(widths(), 1);
    for export in ["p/flask.png", "p/flask_PZL.png"] {
        sandbox.ok(&["render", "--rle", "1C|1B0B", "-o", export]);
        assert_eq!((widths(), sandbox.ok(&words("check p --json")).text().lines().count()), (0, 1));
        std::fs::remove_file(sandbox.path(export)).unwrap();
    }
}

#[test]
fn the_manifest_says_where_a_tile_lies_even_after_its_mask_is_redrawn() {
    let sandbox = art();
    sandbox.ok(&words("import art/icons/penguin.svg --size 16x16 --tiles 8x4 -o levels/ice"));
    sandbox.image("levels/ice/penguin_r3c2_PZL.png").save(sandbox.path("levels/ice/penguin_r3c2_PZL.png")).unwrap();
    sandbox.ok(&words("pack levels --strict -o packed"));
    let manifest = sandbox.json("packed/manifest.json");
    let tile = manifest["puzzles"].as_array().unwrap().iter().find(|tile| tile["id"] == "ice/penguin_r3c2").unwrap();
    let fields =
        ["width", "height", "muralX", "muralY", "muralWidth", "muralHeight"].map(|key| tile[key].as_u64().unwrap());
    assert_eq!((tile["mural"].as_str(), fields), (Some("ice/penguin"), [8, 4, 8, 8, 16, 16]));
    sandbox.fails(1, &words("import art/icons/penguin.svg --size 16 --tiles 5 -o x"), "tiles of 5x5 do not divide");
}

#[test]
fn a_level_that_may_not_change_gets_a_start() {
    let sandbox = Sandbox::new();
    sandbox.write("dots.pbm", "P1 3 3 100 010 001");
    assert!(sandbox.ok(&words("import dots.pbm --max-changes 0 -o levels")).stderr.contains("dots: gave 2 cells"));
    assert_eq!(sketch(&sandbox.image("levels/dots_PZL.png")), ["#..", ".#.", "..#"]);
    sandbox.ok(&words("pack levels --strict --art-scale 4 -o packed"));
    assert_eq!(sandbox.json("packed/manifest.json")["puzzles"][0]["start"].as_str().unwrap().matches('|').count(), 2);
}

#[test]
fn an_edited_level_is_kept_and_an_untouched_one_follows_its_art() {
    let sandbox = Sandbox::new();
    let import = || sandbox.ok(&words("import art -o art/levels"));
    sandbox.write("art/a.pbm", "P1 2 2 11 10").write("art/b.pbm", "P1 2 2 11 10");
    import();
    assert_eq!(sandbox.written_by("art", || assert!(import().stderr.contains("2 up to date"))), [""; 0]);

    let mut edited = sandbox.image("art/levels/a_PZL.png");
    edited[(0, 0)] = image::Rgba([255; 4]);
    edited.save(sandbox.path("art/levels/a_PZL.png")).unwrap();
    sandbox.write("art/a.pbm", "P1 2 2 11 01").write("art/b.pbm", "P1 2 2 11 01");
    let written =
        sandbox.written_by("art", || assert!(import().stderr.contains("a_PZL.png: warning: kept this level")));
    assert_eq!(written, ["levels/b_PZL.png", "levels/b_SLV.png", "levels/thumbgen.notes"]);
    sandbox.ok(&words("import art -o art/levels --force"));
    assert_eq!(sketch(&sandbox.image("art/levels/a_PZL.png")), ["##", ".#"]);
}

#[test]
fn each_bad_file_is_one_message_and_the_rest_is_written() {
    let (sandbox, jpeg) = (Sandbox::new(), art().read("art/potion.jpg"));
    let bad: [(&str, Vec<u8>, &str); 10] = [
        ("blank.pbm", "P1 2 2 00 00".into(), "the picture is blank"),
        ("clear.svg", svg("").into(), "the picture is blank"),
        ("cut.jpg", jpeg[..jpeg.len() - 40].into(), "cut short"),
        ("short.aseprite", art().read("art/flask.aseprite")[..300].into(), "cut short"),
        ("huge.pbm", "P4 16000 16000\n".into(), "past the limit of 64 megapixels"),
        (
            "linked.svg",
            svg(r#"<image href="good.pbm" width="9" height="9"/>"#).into(),
            "names another file, `good.pbm`",
        ),
        ("styled.svg", svg(r#"<path d="M0 0h5v5z" fill="url(a.svg#b)"/>"#).into(), "names another file, `a.svg#b`"),
        ("embedded.svg", svg(r#"<image href="data:image/png;base64,iVBORw0KGgo="/>"#).into(), "an image in the SVG"),
        ("vast.svg", svg(r#"<circle cx="5" cy="5" r="99999999999"/>"#).into(), "reaches millions of pixels"),
        ("words.png", "not a picture".into(), "this is not PNG, GIF"),
    ];
    for (name, bytes, _) in &bad {
        sandbox.write(&format!("art/{name}"), bytes);
    }
    let run = sandbox.write("art/good.pbm", "P1 2 2 11 10").fails(1, &words("import art -o levels -q"), "");
    assert_eq!(run.stderr.lines().count(), bad.len(), "{}", run.stderr);
    for (name, _, message) in bad {
        assert!(run.stderr.lines().any(|line| line.contains(name) && line.contains(message)), "{name}: {}", run.stderr);
    }
    assert_eq!(masks(&sandbox, "levels"), ["good"]);
    sandbox.fails(1, &words("import art/good.pbm --sheet 3x2 -o sheet"), "which cells of 3x2 do not divide");
    sandbox.fails(2, &words("import art --inks 9 -o levels"), "--inks must be from 1 to 8");
}

#[test]
fn the_gallery_keeps_names_as_text_and_never_replaces_art() {
    let sandbox = art();
    sandbox.write("R&D.pbm", "P1 2 2 10 01").ok(&words("import R&D.pbm -o levels --gallery"));
    let page = sandbox.text("levels/gallery.html");
    assert!(page.contains("<h2>R&amp;D</h2>") && page.contains("gave 1 cell") && page.matches("<img").count() == 7);

    let items = sandbox.read("art/items.png");
    sandbox.run(&words("import --gallery art/items.png R&D.pbm -o levels"));
    assert!(sandbox.contents("art").into_values().any(|file| file == items));
}

#[test]
fn the_gallery_lists_the_art_that_failed() {
    let sandbox = Sandbox::new();
    let command = words("import art -o levels --gallery review.html");
    sandbox.write("art/good.pbm", "P1 2 2 11 10").ok(&command);
    assert!(!sandbox.text("review.html").contains("Not imported"));

    sandbox.write("art/R&D.pbm", "P1 2 2 00 00").fails(1, &command, "the picture is blank");
    let page = sandbox.text("review.html");
    assert!(page.contains("R&amp;D.pbm</b> the picture is blank") && page.contains("<h2>good</h2>"), "{page}");

    sandbox.write("art/good.pbm", "torn").fails(1, &command, "");
    assert_eq!(sandbox.text("review.html").matches("<li>").count(), 2);
}

#[test]
fn a_frame_or_a_layer_of_other_art_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.svg", svg("<circle cx='8' cy='8' r='6'/>"));
    for flag in ["--frame 2", "--layer ink"] {
        sandbox.fails(1, &words(&format!("import a.svg -o out {flag}")), "only in an Aseprite file");
    }
}

//! `[[import]]` tables, importing again, and `thumbgen.notes` in the other commands.

use serde_json::Value;

use crate::support::{Sandbox, sketch, words};

const NOTES: &str = "p/thumbgen.notes";
/// A mural of two tiles, a level that needs a start, and two plain ones.
const RECIPE: &str = "inputs = ['p']\n[[import]]\nart = 'art'\noutput = 'p'\nmax-changes = 0\npicture.wall.tiles = 2\n";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("art/wall.pbm", "P1 4 2 1111 1001").write("art/dots.pbm", "P1 3 3 100 010 001");
    sandbox.write("art/cat.pbm", "P1 3 2 111 100").write("art/dog.pbm", "P1 3 2 111 010");
    sandbox.write("thumbgen.toml", RECIPE).ok(&["import"]);
    sandbox
}

impl Sandbox {
    fn levels(&self, folder: &str) -> String {
        let files = self.files(folder);
        let ids = files.iter().filter(|name| !name.contains(".thumbgen")).filter_map(|it| it.strip_suffix("_PZL.png"));
        ids.collect::<Vec<_>>().join(" ")
    }

    fn rename(&self, from: &str, to: &str) -> &Self {
        self.write(to, self.read(from)).remove(from)
    }

    fn remove(&self, name: &str) -> &Self {
        std::fs::remove_file(self.path(name)).unwrap();
        self
    }

    fn rename_level(&self, from: &str, to: &str) -> &Self {
        self.rename(&format!("{from}_PZL.png"), &format!("{to}_PZL.png"));
        self.rename(&format!("{from}_SLV.png"), &format!("{to}_SLV.png"))
    }

    fn remove_level(&self, id: &str) -> &Self {
        self.remove(&format!("{id}_PZL.png")).remove(&format!("{id}_SLV.png"))
    }

    /// Fills the bottom right pixel, or empties it.
    fn edit(&self, name: &str) -> &Self {
        let mut image = self.image(name);
        let pixel = image.pixels_mut().next_back().unwrap();
        pixel.0 = if pixel.0 == [0, 0, 0, 255] { [255; 4] } else { [0, 0, 0, 255] };
        image.save(self.path(name)).unwrap();
        self
    }

    /// As an editor or an optimiser does: the same pixels, other bytes, and no other chunk.
    fn resave(&self, folder: &str) -> &Self {
        for name in self.files(folder).iter().filter(|name| name.ends_with(".png")) {
            let name = format!("{folder}/{name}");
            self.image(&name).save(self.path(&name)).unwrap();
        }
        self
    }

    /// Runs an import that must write nothing and warn of nothing, and returns what it says.
    #[track_caller]
    fn settled(&self, command: &str) -> String {
        let mut said = String::new();
        assert_eq!(self.written_by("", || said = self.ok(&words(command)).stderr), [""; 0], "{said}");
        assert!(!said.contains("warning"), "{said}");
        said
    }

    /// Each packed level that has a start or a place in a mural, by the name of its file.
    #[track_caller]
    fn packed(&self) -> Vec<String> {
        self.ok(&words("pack --strict"));
        let describe = |level: &Value| {
            let name = level["source"].as_str()?.strip_suffix("_PZL.png")?;
            let place = level.get("mural").map(|_| format!("{name} at {}", level["muralX"].as_u64().unwrap_or(0)));
            place.or(level.get("start").map(|_| format!("{name} has a start")))
        };
        let mut all = Vec::from_iter(
            self.json("thumbs/manifest.json")["puzzles"].as_array().unwrap().iter().filter_map(describe),
        );
        all.sort();
        all
    }
}

const AS_IMPORTED: [&str; 3] = ["dots has a start", "wall_r1c1 at 0", "wall_r1c2 at 2"];

#[test]
fn curation_outlasts_a_resave_renames_and_further_imports() {
    let sandbox = project();
    assert_eq!(sandbox.packed(), AS_IMPORTED);
    assert!(sandbox.settled("import").contains("5 up to date"));

    sandbox.remove_level("p/dog").edit("p/cat_PZL.png").resave("p");
    sandbox.rename_level("p/dots", "p/easy/stars").rename_level("p/wall_r1c2", "p/right");
    sandbox.rename("art/wall.pbm", "art/big/wall.pbm").write("thumbgen.toml", RECIPE.replace(".wall", ".'big/wall'"));
    let curated = ["easy/stars has a start", "right at 2", "wall_r1c1 at 0"];
    assert_eq!(sandbox.packed(), curated);
    assert_eq!(sandbox.written_by("p", || drop(sandbox.ok(&["import"]))), ["thumbgen.notes"]);
    let said = sandbox.settled("import");
    assert!(
        said.contains("edited, and kept: the level `cat`") && said.contains("--restore: the level `dog`"),
        "{said}"
    );
    assert_eq!(sandbox.packed(), curated);

    // All art changes: what was renamed follows it, and what was edited or deleted does not.
    sandbox.write("art/big/wall.pbm", "P1 4 2 1111 1010").write("art/dots.pbm", "P1 3 3 001 010 100");
    sandbox.write("art/cat.pbm", "P1 3 2 111 001").write("art/dog.pbm", "P1 3 2 010 111");
    let written = sandbox.written_by("p", || assert!(sandbox.ok(&["import"]).stderr.contains("cat_PZL.png: warning")));
    assert_eq!(written.join(" "), "easy/stars_PZL.png easy/stars_SLV.png right_PZL.png right_SLV.png thumbgen.notes");
    assert_eq!(sketch(&sandbox.image("p/cat_PZL.png")), ["###", "#.#"]);
    assert_eq!(
        (sandbox.levels("p"), sandbox.packed()),
        ("cat easy/stars right wall_r1c1".into(), curated.map(String::from).into())
    );
}

#[test]
fn a_locked_pack_is_the_same_after_a_lossless_resave() {
    let sandbox = project();
    sandbox.ok(&["lock"]);
    sandbox.packed();
    let before = sandbox.text("thumbs/manifest.json");
    sandbox.resave("p").ok(&words("pack --art-scale 3"));
    assert_eq!(sandbox.text("thumbs/manifest.json"), before);
    sandbox.settled("import");
}

#[test]
fn other_art_of_the_same_name_replaces_a_level_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.write("animals/kiwi.pbm", "P1 2 2 11 10").write("food/kiwi.pbm", "P1 2 2 11 01");
    sandbox.ok(&words("import animals -o p"));
    let refused = || drop(sandbox.fails(1, &words("import food -o p"), "is from other art, ../animals/kiwi.pbm"));
    assert_eq!(sandbox.written_by("p", refused), [""; 0]);
    sandbox.fails(1, &words("import animals/kiwi.pbm food/kiwi.pbm -o p --force"), "is also that of a level");

    sandbox.rename_level("p/kiwi", "p/bird").ok(&words("import food -o p"));
    assert_eq!(sandbox.levels("p"), "bird kiwi");
    sandbox.write("more/kiwi.pbm", "P1 2 2 10 11").ok(&words("import more -o p --force"));
    assert_eq!(sketch(&sandbox.image("p/kiwi_PZL.png")), ["#.", "##"]);
    assert!(sandbox.settled("import food -o p").contains("deleted"));
}

#[test]
fn a_level_that_was_drawn_by_hand_is_kept_or_copied() {
    let sandbox = Sandbox::new();
    sandbox.write("cat.pbm", "P1 2 2 11 10").write("p/cat_PZL.png", crate::support::art(6));
    let kept = || assert!(sandbox.ok(&words("import cat.pbm -o p")).stderr.contains("warning: kept this level"));
    assert_eq!(sandbox.written_by("p", kept), [""; 0]);
    sandbox.ok(&words("import cat.pbm -o p --force"));
    assert_eq!(sandbox.read("p/.thumbgen-kept/cat_PZL.png"), crate::support::art(6));
    sandbox.settled("import cat.pbm -o p");
}

#[test]
fn a_forgotten_flag_replaces_nothing_and_an_edited_recipe_does() {
    let sandbox = Sandbox::copy_of("art/icons", "art");
    sandbox.ok(&words("import art --size 8 --inks 4 -o p"));
    let colour = sandbox.contents("p");
    let run = sandbox.fails(1, &words("import art --size 8 -o p"), "made with --inks 4 --size 8x8, since this import");
    assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    let recipe = |keys: &str| sandbox.write("thumbgen.toml", format!("[[import]]\nart = 'art'\noutput = 'p'\n{keys}"));
    recipe("size = 8").fails(1, &["import"], "kept 6 levels");
    assert!(sandbox.contents("p") == colour);
    sandbox.settled("import art --size 8x8 --inks 4 --style auto -o p");

    let widths = || ["chick", "teapot"].map(|id| sandbox.image(&format!("p/{id}_PZL.png")).width());
    recipe("size = 8\ninks = 4\npicture.chick = { size = 6 }").ok(&["import"]);
    assert_eq!(widths(), [6, 8]);
    recipe("size = 7\npicture.'*'.size = 9\npicture.'art/teapot.svg'.size = 5").ok(&["import"]);
    assert_eq!(widths(), [9, 5]);
    sandbox.ok(&words("import art/chick.svg --size 4 -o p --force"));
    sandbox.fails(1, &words("import art --size 4 -o p"), "kept the level `teapot`, made with --size 5x5");
    assert_eq!(widths(), [4, 5]);
}

#[test]
fn only_restore_brings_back_what_was_deleted() {
    let sandbox = project();
    let before = sandbox.contents("p");
    sandbox.remove_level("p/cat").remove("p/dog_PZL.png").remove("p/dots_SLV.png");
    for command in ["import", "import", "check p", "pack", "pack"] {
        let said = sandbox.ok(&words(command)).stderr;
        assert!(said.contains("dots_PZL.png: warning: this level has lost its reveal"), "{command}: {said}");
        assert!(said.contains("dog_SLV.png: warning"), "{command}: {said}");
    }
    sandbox.ok(&words("import --force --id wall"));
    sandbox.ok(&words("import --restore --id cat"));
    assert_eq!((sandbox.levels("p"), sandbox.exists("p/dots_SLV.png")), ("cat dots wall_r1c1 wall_r1c2".into(), false));
    sandbox.ok(&words("import --force"));
    assert!(!sandbox.exists("p/dog_PZL.png"));
    sandbox.fails(1, &words("import --restore --id cow"), "there is no imported level `cow`");
    sandbox.ok(&words("import --restore"));
    assert!(sandbox.contents("p") == before);
}

#[test]
fn force_keeps_a_copy_of_an_edit() {
    let sandbox = project();
    let (made, edited) = (sandbox.read("p/cat_PZL.png"), sandbox.edit("p/cat_PZL.png").read("p/cat_PZL.png"));
    sandbox.edit("p/dog_PZL.png").ok(&words("import --force --id cat"));
    assert_eq!([sandbox.read("p/cat_PZL.png"), sandbox.read("p/.thumbgen-kept/cat_PZL.png")], [made, edited]);
    assert!(sandbox.settled("import").contains("edited, and kept: the level `dog`"));
}

#[test]
fn renamed_and_renumbered_art_keeps_its_levels() {
    let sandbox = project();
    let notes_alone = || assert_eq!(sandbox.written_by("p", || drop(sandbox.ok(&["import"]))), ["thumbgen.notes"]);
    sandbox.rename("art/cat.pbm", "art/tmp").rename("art/dog.pbm", "art/cat.pbm").rename("art/tmp", "art/dog.pbm");
    notes_alone();
    sandbox.rename("art/dog.pbm", "art/pets/kitten.pbm");
    notes_alone();
    sandbox.write("art/pets/kitten.pbm", "P1 3 2 111 011").ok(&["import"]);
    assert_eq!(sketch(&sandbox.image("p/cat_PZL.png")), ["###", ".##"]);

    // Its own settings would no longer find it.
    sandbox.rename("art/wall.pbm", "art/walls.pbm").fails(
        1,
        &["import"],
        "toml:2:1: error: the art has no picture `wall`",
    );
    sandbox.rename("art/walls.pbm", "art/wall.pbm").remove("art/dots.pbm");
    assert!(sandbox.settled("import").contains("no recipe has the art: the level `dots`"));
}

#[test]
fn a_level_is_followed_out_of_its_folder() {
    let sandbox = project();
    sandbox.write("thumbgen.toml", RECIPE.replace("['p']", "['p', 'bonus']")).rename_level("p/dots", "bonus/stars");
    sandbox.ok(&words("check bonus/stars_PZL.png"));
    assert_eq!(sandbox.packed()[0], "bonus/stars has a start");
    sandbox.write("art/dots.pbm", "P1 3 3 001 010 100").ok(&["import"]);
    assert_eq!(sketch(&sandbox.image("bonus/stars_PZL.png")), ["..#", ".#.", "#.."]);
    assert_eq!((sandbox.exists("p/dots_PZL.png"), &*sandbox.packed()[0]), (false, "bonus/stars has a start"));
}

#[test]
fn a_tile_that_cannot_be_found_is_reported() {
    let sandbox = project();
    sandbox.rename_level("p/wall_r1c1", "p/left").edit("p/left_PZL.png");
    assert!(sandbox.packed().contains(&"left at 0".to_owned()));
    sandbox.edit("p/left_SLV.png");
    assert!(
        sandbox.ok(&["pack"]).stderr.contains("found no level for wall_r1c1_PZL.png, which is a tile of the mural")
    );
}

#[test]
fn a_checkout_elsewhere_with_other_line_endings_is_up_to_date() {
    let (first, second) = (project(), Sandbox::new());
    first
        .write("art/cow.pbm", "P1\n2 2\n11\n10\n")
        .write("thumbgen.toml", format!("{RECIPE}gallery = 'review.html'"))
        .ok(&["import"]);
    for (name, bytes) in first.contents(".") {
        let text = String::from_utf8(bytes.clone()).map(|text| text.replace('\n', "\r\n").into_bytes());
        second.write(&format!("game/{name}"), text.unwrap_or(bytes));
    }
    let notes = second.text("game/p/thumbgen.notes").replace("../art/", r"..\\art\\");
    second.write("game/p/thumbgen.notes", format!("\u{feff}{notes}"));
    assert!(second.settled("import -c game/thumbgen.toml").contains("6 up to date"));
    second.ok(&words("check game/p/dots_PZL.png"));
}

#[test]
fn the_notes_of_two_branches_merge() {
    let (base, ours, theirs) = (project().text(NOTES), project(), project());
    ours.write("art/cat.pbm", "P1 3 2 111 110").ok(&["import"]);
    theirs.write("art/dog.pbm", "P1 3 2 111 011").ok(&["import"]);
    assert!(diffy::merge(&base, &ours.text(NOTES), &theirs.text(NOTES)).is_ok());

    // Both add a level at the same place, and both change `dots`, of which their version is taken.
    ours.write("art/ant.pbm", "P1 2 2 10 01").write("art/dots.pbm", "P1 3 3 001 010 100").ok(&["import"]);
    theirs.write("art/bee.pbm", "P1 2 2 01 10").write("art/dots.pbm", "P1 3 3 010 100 001").ok(&["import"]);
    ours.write(NOTES, diffy::merge(&base, &ours.text(NOTES), &theirs.text(NOTES)).unwrap_err());
    for name in ["bee", "dog", "dots"]
        .map(|id| [format!("art/{id}.pbm"), format!("p/{id}_PZL.png"), format!("p/{id}_SLV.png")])
        .concat()
    {
        ours.write(&name, theirs.read(&name));
    }
    assert_eq!(ours.packed()[..3], ["ant has a start", "bee has a start", "dots has a start"]);
    assert_eq!(ours.written_by("p", || drop(ours.ok(&["import"]))), ["thumbgen.notes"]);
    let fresh = theirs.write("art/ant.pbm", ours.read("art/ant.pbm")).write("art/cat.pbm", ours.read("art/cat.pbm"));
    fresh.ok(&["import"]);
    assert_eq!(ours.text(NOTES), fresh.text(NOTES));
}

#[test]
fn the_notes_are_an_input_and_no_level() {
    let sandbox = project();
    let said = sandbox.ok(&words("pack p/dots_PZL.png --no-config -o one --depfile one.d")).stderr;
    assert!(sandbox.text("one.d").contains(NOTES) && !said.contains("passed over"), "{said}");
    for command in ["check p -v", "check p/*", "render p -o out"] {
        assert!(!sandbox.ok(&words(command)).stderr.contains("notes"), "{command}");
    }
    sandbox.packed();
    sandbox.write(NOTES, sandbox.text(NOTES).replace(r#""x":2"#, r#""x":1"#));
    assert_eq!(sandbox.packed()[2], "wall_r1c2 at 1");

    sandbox.write(NOTES, sandbox.text(NOTES).replacen('}', "", 1));
    for command in ["pack", "check p", "lock", "import"] {
        sandbox.fails(1, &words(command), "thumbgen.notes:3:");
    }
}

#[test]
fn levels_that_are_copied_without_their_notes_lose_nothing() {
    let sandbox = project();
    // The place changes, and the pixels of the first tile do not.
    sandbox.write("art/wall.pbm", "P1 6 2 111111 100111").ok(&["import"]);
    sandbox.write("art/block.pbm", "P1 2 2 11 10");
    sandbox.write("thumbgen.toml", format!("{RECIPE}picture.block.size = 8")).ok(&["import"]);
    let manifest = |command| (sandbox.ok(&words(command)), sandbox.text("thumbs/manifest.json")).1;
    let before = manifest("pack --strict");
    sandbox.remove(NOTES);
    assert_eq!(manifest("pack --strict"), before);
    assert_eq!(manifest("pack --strict --art-scale 2"), before);
}

#[test]
fn lost_notes_are_made_again_without_touching_a_level() {
    for is_resaved in [false, true] {
        let sandbox = project();
        sandbox.rename_level("p/cat", "p/kitten").ok(&["import"]);
        let notes = sandbox.text(NOTES);
        sandbox.packed();
        if is_resaved {
            sandbox.resave("p");
        }
        let said = sandbox.remove(NOTES).ok(&["pack"]).stderr;
        for loss in ["r1c1_PZL.png: warning: this level has lost its place", "lost its start"] {
            assert_eq!(said.contains(loss), is_resaved, "{said}");
        }
        assert_eq!(sandbox.written_by("p", || drop(sandbox.ok(&["import"]))), ["thumbgen.notes"]);
        assert_eq!(sandbox.text(NOTES), notes);
    }
}

#[test]
fn fix_copies_the_notes_and_its_start_counts_as_an_edit() {
    let sandbox = project();
    sandbox.write("art/cat.pbm", "P1 2 2 11 01").ok(&["import"]);
    image::RgbaImage::from_fn(2, 2, |x, y| image::Rgba(if x == y { [0, 0, 0, 255] } else { [255; 4] }))
        .save(sandbox.path("p/cat_PZL.png"))
        .unwrap();
    sandbox.ok(&words("fix p --marks -o fixed"));
    assert_eq!(sandbox.written_by("p", || drop(sandbox.ok(&words("fix p --marks --in-place")))), ["thumbgen.notes"]);
    assert_eq!(sandbox.text("fixed/thumbgen.notes"), sandbox.text(NOTES));
    assert_eq!(sandbox.resave("p").packed()[..2], ["cat has a start", "dots has a start"]);
    assert!(sandbox.settled("import").contains("edited, and kept: the level `cat`"));
}

#[test]
fn a_sheet_has_settings_for_single_sprites_and_only_a_changed_one_is_written() {
    let sandbox = Sandbox::new();
    let recipe = "[[import]]\nart = 'sheet.pbm'\noutput = 'p'\nsheet = 2\npicture.sheet_r1c2.size = 4\n";
    sandbox
        .write("sheet.pbm", "P1 6 2 111110 100111")
        .write("thumbgen.toml", format!("{recipe}skip = ['*_r1c3', 'cow']"));
    assert!(sandbox.ok(&["import"]).stderr.contains("warning: `cow` names no picture"));
    assert_eq!(
        (sandbox.levels("p"), sandbox.image("p/sheet_r1c2_PZL.png").width()),
        ("sheet_r1c1 sheet_r1c2".into(), 4)
    );

    sandbox.edit("p/sheet_r1c2_PZL.png").write("sheet.pbm", "P1 6 2 011110 110111").write("thumbgen.toml", recipe);
    assert!(!sandbox.ok(&["import"]).stderr.contains("warning"));
    assert_eq!(sketch(&sandbox.image("p/sheet_r1c1_PZL.png")), [".#", "##"]);
    assert!(sandbox.settled("import").contains("2 up to date"));
    sandbox.write("sheet.pbm", "P1 6 2 011100 110100");
    assert!(
        sandbox.ok(&["import"]).stderr.contains("sheet_r1c3_PZL.png: warning: sheet.pbm no longer gives this level")
    );
}

#[test]
fn several_tables_run_and_a_bad_one_stops_all() {
    let sandbox = Sandbox::copy_of("art", "art");
    let first = "[[import]]\nart = ['art/icons/c*.svg']\noutput = 'p'\nsize = 6\nskip = 'cactus'\n";
    let second = |keys: &str| sandbox.write("thumbgen.toml", format!("{first}[[import]]\noutput = 'p'\n{keys}"));
    for (keys, message) in [
        ("art = 'art'", "an earlier table imports"),
        ("art = 'art/items.png'\ninks = 9", "thumbgen.toml:6:1: error: inks must be from 1 to 8"),
        ("art = 'art/items.png'\npicture.items.stlye = 'outline'", "unknown key `stlye`; did you mean `style`?"),
        ("size = 5", "missing field `art`"),
    ] {
        second(keys).fails(1, &["import"], message);
    }
    assert!(!sandbox.exists("p"));
    second("art = 'art/flask.aseprite'\nsplit = 'layers'\nlayer = ['drink']").ok(&["import"]);
    assert_eq!(sandbox.levels("p"), "chick flask_drink");
    sandbox.fails(2, &words("import --size 5"), "come from thumbgen.toml alone");
    sandbox.fails(2, &words("import --no-config"), "add an [[import]] table");
    sandbox.fails(2, &words("import art"), "");
}

#[test]
fn a_line_from_the_page_chooses_the_style_that_it_shows() {
    use base64::prelude::{BASE64_STANDARD, Engine as _};
    let sandbox = Sandbox::new();
    sandbox.write("art/a penguin.svg", std::fs::read(crate::support::fixture("art/icons/penguin.svg")).unwrap());
    sandbox.ok(&words("import art --size 12 -o p --gallery review.html"));
    let page = sandbox.text("review.html");
    let between = |text: &'_ str, start, end| text.split_once(start).unwrap().1.split_once(end).unwrap().0.to_owned();
    let mut puzzles = Vec::new();
    for figure in page.split("<figure class=\"choice").skip(1) {
        let recipe = between(&page, "<pre>", "</pre>") + &between(figure, "<code>", "</code>");
        sandbox.write("thumbgen.toml", recipe).ok(&["import"]);
        let png = BASE64_STANDARD.decode(between(figure, "base64,", "\"")).unwrap();
        puzzles.push(image::load_from_memory(&png).unwrap().into_rgba8());
        assert_eq!(puzzles.last(), Some(&sandbox.image("p/a penguin_PZL.png")));
    }
    puzzles.dedup();
    assert_eq!(puzzles.len(), 3);
}

#[test]
fn the_page_starts_with_a_blob_although_no_cell_of_it_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("art/a.pbm", "P1 7 7 1100011 1111111 1011101 1111111 0110110 0011100 0010100");
    sandbox.write("art/z.pbm", "P1 5 5 01110 11111 11111 11111 01110").ok(&words("import art -o p --gallery"));
    let page = sandbox.text("p/gallery.html");
    let first = page.split("<article>").nth(1).unwrap();
    assert!(["<h2>z</h2>", "solvable as it was", "<mark>a blob</mark>"].iter().all(|it| first.contains(it)), "{first}");
}

#[test]
fn a_recipe_limits_clues_and_grades_and_sizes_reveals() {
    let sandbox = Sandbox::copy_of("art/icons", "art");
    let limits = "size = 15\nmax-clues = 2\nmax-difficulty = 'easy'\nreveal-size = 60";
    sandbox.write("thumbgen.toml", format!("[[import]]\nart = 'art'\noutput = 'p'\n{limits}")).ok(&["import"]);
    assert_eq!(sandbox.ok(&words("check p --json")).text().matches(r#""difficulty":"Easy""#).count(), 6);
    assert_eq!(sandbox.image("p/ladybird_SLV.png").dimensions(), (60, 60));
    let blocks = |row: &String| row.split('.').filter(|block| !block.is_empty()).count();
    assert_eq!(sketch(&sandbox.image("p/ladybird_PZL.png")).iter().map(blocks).max(), Some(2));
    sandbox.settled("import art -o p --size 15 --max-clues 2 --max-difficulty Easy --reveal-size 60x60");
}

#[test]
fn the_recipe_in_the_manual_runs() {
    let page = include_str!("../../docs/importing.md").replace('\r', "");
    let (sandbox, recipe) = (Sandbox::copy_of("art", "art"), page.split("```toml").nth(1).unwrap().split("```").next());
    sandbox.write("art/icons/drafts/torn.svg", "<svg").write("thumbgen.toml", recipe.unwrap()).ok(&["import"]);
    assert!(sandbox.settled("import").contains("puzzles/icons; 5 up to date"));
    assert_eq!(sandbox.levels("puzzles/items"), "items_r1c1 items_r2c1");
}

#[test]
fn imports_at_the_same_time_lose_no_line() {
    use crate::support::Start;
    let sandbox = Sandbox::new();
    let start = |number: usize| {
        let name = format!("{number}.pbm");
        sandbox.write(&name, format!("P1 5 2 11111 {number:05b}")).command(&["import", &name, "-o", "p", "-q"]).start()
    };
    assert!(Vec::from_iter((1..7).map(start)).iter_mut().all(|child| child.wait().unwrap().success()));
    assert_eq!((sandbox.text(NOTES).matches("\"from\"").count(), sandbox.files("p").len()), (6, 13));
}

#[test]
fn the_notes_in_released_levels_are_moved_over() {
    let sandbox = Sandbox::copy_of("released/1-catalogue/puzzles/imported", "p");
    let art = Sandbox::copy_of("released/1-catalogue/art", "art");
    sandbox.write("thumbgen.toml", "inputs = ['p']").write("stairs.png", art.read("art/stairs.png"));
    let released = sandbox.packed();
    assert_eq!(released, ["bridge_r1c1 at 0", "bridge_r1c2 at 5", "stairs has a start"]);

    // Even those of other art than this import's.
    sandbox.ok(&words("import stairs.png --max-changes 0 -o p"));
    assert_eq!(sandbox.resave("p").packed(), released);
    sandbox.rename_level("p/bridge_r1c1", "p/west").remove_level("p/bridge_r1c2");
    sandbox.write("bridge.png", art.read("art/bridge.png")).ok(&words("import bridge.png --tiles 5 -o p"));
    assert_eq!(sandbox.packed(), ["stairs has a start", "west at 0"]);
}

#[test]
fn a_released_level_that_would_now_be_traced_differently_is_kept_and_followed() {
    let sandbox = Sandbox::copy_of("released/1-catalogue/puzzles/imported", "p");
    let command = "import stairs.pbm -o p";
    sandbox.write("stairs.pbm", "P1 5 5 11111 11110 11100 11000 10000");
    let kept = || assert!(sandbox.ok(&words(command)).stderr.contains("stairs_PZL.png: warning: kept this level"));
    assert_eq!(sandbox.written_by("p", kept), ["thumbgen.notes"]);
    sandbox.rename_level("p/stairs", "p/steps").ok(&words(command));
    assert!(sandbox.settled(command).contains("edited, and kept: the level `steps`"));
}

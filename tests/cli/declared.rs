//! The keys of `[[read]]` tables that reach past the file: ids, reveals and saves. And the tables that `inspect` prints.

use serde_json::{Value, json};

use crate::support::{Sandbox, art, fixture, sketch, words};

const STEP: &str = "##...\n##...\n#####\n";

fn project(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("thumbgen.toml", format!("inputs = ['in']\noutput = 'out'\n[[read]]\nfiles = 'in'\n{keys}"));
    sandbox
}

fn packed(sandbox: &Sandbox, key: &str) -> Vec<Value> {
    sandbox.ok(&["pack"]);
    sandbox.json("out/manifest.json")["puzzles"].as_array().unwrap().iter().map(|level| level[key].clone()).collect()
}

#[test]
fn a_template_makes_the_ids() {
    let list = r#"[{"id": "cat", "grid": "1C|1B0B"}, {"id": "a:b/c", "grid": "1C|0B1B"}]"#;
    for (template, ids) in [
        ("{own}", ["cat", "a_b/c"]),
        ("{folder}-{file}/{number}", ["pets-all/1", "pets-all/2"]),
        ("s{index}", ["s0", "s1"]),
    ] {
        let sandbox = project(&format!("id = '{template}'"));
        assert_eq!(packed(sandbox.write("in/pets/all.json", list), "id"), ids);
        assert_eq!(packed(&sandbox, "source"), ["pets/all.json"; 2]);
        assert_eq!(sandbox.ok(&["show", "in/pets/all.json", "--id", ids[1]]).text(), "##\n.#\n");
    }
    project("id = '{own}'").write("in/a.txt", STEP).fails(1, &["pack"], "a.txt:1:1: error: there is no id here");
    project("id = '{name}'").write("in/a.txt", STEP).fails(1, &["pack"], "thumbgen.toml:5:6: error: `{name}` is no");
    project("id = '{file}'").write("in/all.json", list).fails(1, &["pack"], "the id `all` is also that of");
    let way_out = list.replace("cat", "../cat");
    project("id = '{own}'").write("in/all.json", way_out).fails(1, &["pack"], "`../cat` cannot be the id");
}

#[test]
fn a_declared_id_follows_the_file_and_shipping_guards_it() {
    let sandbox = project("id = '{index}'");
    packed(sandbox.write("in/all.rle", "1C|1B0B\n1C|0B1B\n"), "id");
    assert_eq!(packed(sandbox.write("in/all.rle", "1D|1D\n1C|1B0B\n1C|0B1B\n"), "id"), ["0", "1", "2"]);
    sandbox.ok(&["lock"]);
    sandbox.write("in/all.rle", "1C|1B0B\n1D|1D\n1C|0B1B\n").fails(
        1,
        &["pack"],
        "the locked level `0` now holds another",
    );
    assert!(!sandbox.run(&["pack"]).stderr.contains("is gone"));
    let said = sandbox.write("in/all.rle", "1D|1D\n1C|1B0B\n1C|0B\n").fails(1, &["pack"], "row 2 has").stderr;
    assert!(!said.contains("is gone"), "{said}");
}

#[test]
fn a_reveal_may_be_a_second_grid_with_the_records_palette() {
    let sandbox = project("fields.reveal = 'art'\npalette-start = 1");
    let level = json!({ "solution": [[1, 0], [1, 1]], "palette": ["red", "blue"], "art": [[2, 0], [1, 2]] });
    assert_eq!(packed(sandbox.write("in/a.json", level.to_string()), "solution"), ["1B0B|1C"]);
    assert_eq!(sketch(&sandbox.image("out/reveal/a_reveal.png")), ["b ", "rb"]);
    assert_eq!(sketch(&sandbox.image("out/cells/a_cells.png")), ["#.", "##"]);
}

#[test]
fn a_reveal_that_a_level_names_is_an_input_and_no_level() {
    let sandbox = project("fields.reveal = 'art'");
    let name = |path: &str| sandbox.write("in/a.json", json!({ "grid": "1C|1B0B", "art": path }).to_string());
    sandbox.write("in/pic/win.png", art(6));
    for path in ["pic/win.png", "pic\\win", "res://in/pic/win.png"] {
        assert_eq!(packed(name(path), "revealWidth"), [9], "{path}");
    }
    sandbox.ok(&words("render --rle 1E|0E -o in/pic/win.png --force"));
    assert_eq!(packed(&sandbox, "revealWidth"), [4]);
    sandbox.ok(&words("pack --depfile deps.d"));
    assert!(sandbox.text("deps.d").contains("win.png"));
    name("pic/lose.png").fails(1, &["pack"], "a.json:1:1: error: found no picture at `pic/lose.png`");

    let game = Sandbox::new();
    let table = "inputs = ['a.json']\n[[read]]\nfiles = 'a.json'\nfields.reveal = 'art'\n";
    game.write("private.png", art(6)).write("game/thumbgen.toml", table);
    game.write("game/a.json", r#"{"grid": "1C|1B0B", "art": "../private.png"}"#);
    game.fails(1, &words("pack -c game/thumbgen.toml"), "lies outside the project");
    game.write("game/thumbgen.toml", format!("{table}reveal-folder = '..'"));
    game.write("1001.png", art(6))
        .write("game/a.json", r#"{"grid": "1C|1B0B", "art": "/private.png"}"#)
        .ok(&words("pack -c game/thumbgen.toml"));
    game.write("game/a.json", r#"{"grid": "1C|1B0B", "art": 1001}"#).ok(&words("pack -c game/thumbgen.toml"));
}

#[test]
fn a_declaration_that_misses_is_told_of() {
    let level = json!({ "grid": "1C|1B0B", "hints": [0] });
    let worlds = json!([{ "stages": [level] }, { "Levels": [level] }]);
    let said = project("records = '*.stages.*'\nfields.start = 'hint'")
        .write("in/a.json", worlds.to_string())
        .ok(&["pack"])
        .stderr;
    assert!(
        said.contains("lead nowhere here, for lack of `stages`") && said.contains("did you mean `hints`?"),
        "{said}"
    );
}

#[test]
fn a_table_declares_a_save() {
    let run = |keys: &str, save: Value| {
        let sandbox = project(&format!("[[read]]\nfiles = 'save.json'\n{keys}"));
        sandbox.write("in/step.txt", STEP).write("save.json", save.to_string());
        let run = sandbox.run(&words("show in --progress save.json"));
        format!("{}{}", run.text(), run.stderr)
    };
    let flat = [1, 1, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
    let signed = flat.map(|state| if state == 2 { -1 } else { state });
    let cells = flat.map(|state| json!({ "s": (["?", "on", "off"][state as usize]) }));
    let words = "symbols = { '?' = 'empty', on = 'filled', off = 'crossed' }";
    for (keys, save) in [
        ("", json!({ "step": { "grid": flat, "seconds": 12 } })),
        ("fields.progress = 'zed'", json!({ "step": { "zed": flat, "grid": "1F|1F|1F" } })),
        ("symbols.-1 = 'crossed'", json!({ "step": { "grid": signed } })),
        ("order = 'columns-first'", json!({ "step": { "grid": [1, 0, 0, 1, 0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 1] } })),
        (
            "order = 'columns-first'\nrecords = '*'",
            json!({ "step": [[1, 0, 0], [1, 0, 0], [2, 0, 0], [2, 0, 0], [2, 0, 1]] }),
        ),
        ("records = 'slots.*'\nid = '{own}p'\nfields.id = 'n'", json!({ "slots": [{ "n": "ste", "grid": flat }] })),
        (&format!("records = 'all.*'\nfields.progress = '*.s'\n{words}"), json!({ "all": { "step": cells } })),
    ] {
        assert_eq!(run(keys, save), "##xxx\n.....\n....#\n", "{keys}");
    }
    let slots = json!([null, { "id": "step", "grid": flat }]);
    assert!(run("records = '*'\nfields.progress = 'zed'", slots).contains("found no player's state"));
    let sparse = json!({ "step": { "m": [{ "x": 1, "y": 1, "s": 2 }] } });
    assert_eq!(run("fields.progress = 'm.*.s'", sparse), ".....\n.x...\n.....\n");
    assert!(run("", json!({ "step": { "grid": signed } })).contains("nothing says whether -1 or 0 is a crossed cell"));
    assert!(
        run("", json!({ "step": { "grid": flat[..12] } })).contains("the save has 12 cells, but the puzzle is 5x3")
    );
    assert!(run("fields.progress = 'zed'", json!({ "step": { "grid": flat } })).contains("found no player's state"));
}

#[test]
fn a_save_in_a_list_keeps_its_position_and_its_colours_find_their_inks() {
    let sandbox = project("id = '{index}'");
    let level = json!({ "grid": [["red", "blue"], ["blue", "blue"]] });
    sandbox.write("in/all.json", json!([{ "grid": "1C|1B0B" }, level]).to_string());
    sandbox.write("save.json", json!([null, { "progress": [[null, "#00f"], [null, null]] }]).to_string());
    sandbox.ok(&words("render in --progress save.json -o seen"));
    assert_eq!(["0", "1"].map(|id| sketch(&sandbox.image(&format!("seen/{id}.png")))), [["..", ".."], [".b", ".."]]);
}

#[test]
fn the_table_that_inspect_prints_gives_the_levels_that_it_says() {
    let cell = |is_on: bool| json!({ "shade": if is_on { "#25a" } else { "#fff" }, "hits": 0 });
    let cells: Vec<Vec<_>> = STEP.lines().map(|row| row.chars().map(|it| cell(it == '#')).collect()).collect();
    let flat: Vec<_> = STEP.replace('\n', "").chars().map(|it| it == '#').collect();
    for (name, text, levels) in [
        ("a.json", json!({ "squares": cells }).to_string(), 1),
        ("a.json", json!([{ "on": flat, "span": 5 }, { "on": flat, "span": 5 }]).to_string(), 2),
        ("a.dart", "var all = {1: [[2,2,0,0,0],[2,2,0,0,0],[3,3,3,4,4]], 2: [[3,3,3],[0,4,0],[0,4,0]]};".into(), 2),
        ("a.lua", "return {art = {{1,1,0,0,0},{1,1,0,0,0},{1,1,1,1,1}}}".replace('1', "'on'").replace('0', "'off'"), 1),
        ("a.csv", "5,3,1,1,0,0,0,1,1,0,0,0,1,1,1,1,1\n".into(), 1),
        ("a.json", json!({ "v1.0": { "on": flat, "span": 5 } }).to_string(), 1),
        ("a.txt", "5/3/24/24/31\n".into(), 1),
        ("a.txt", "2\n2\n5\n\n3\n3\n1\n1\n1\n".into(), 1),
    ] {
        let sandbox = Sandbox::new();
        let said = sandbox.write(name, &text).run(&["inspect", name]);
        let (before, table) = said.text().split_once("[[read]]\n").unwrap_or_else(|| panic!("{text}: {}", said.text()));
        assert!(before.contains(&format!("gives {levels} level")), "{before}");
        let shown = sandbox.write("thumbgen.toml", format!("[[read]]\n{table}")).ok(&["convert", name, "--to", "rle"]);
        let first = shown.text().lines().next().unwrap().replace(['3', '4'], "1");
        assert!(shown.text().lines().count() == levels && first.contains("1C0D|1C0D|1"), "{table}{first}");
    }
}

#[test]
fn where_no_table_works_inspect_shows_json_that_reads_and_has_a_schema() {
    let sandbox = Sandbox::new();
    let said = sandbox
        .write("a.js", "export const levels = [{ id: 1, grid: inflate('AwRl+U0lq3ZA') }];")
        .run(&words("inspect a.js"));
    let (start, end) = (said.text().find("\n[\n").unwrap(), said.text().find("\n]\n").unwrap());
    assert!(said.status == Some(1) && !said.text().contains("[[read]]\n"), "{}", said.text());
    sandbox.write("shown.json", &said.text()[start..end + 2]).ok(&words("check shown.json"));

    let schema: Value = serde_json::from_slice(&sandbox.ok(&words("schema level")).stdout).unwrap();
    sandbox.write("example.json", schema["examples"][0].to_string()).ok(&words("check example.json"));
    let written = sandbox.ok(&["convert", "example.json", &fixture("demo/puzzles"), "--to", "json", "-o", "-"]);
    let written: Value = serde_json::from_slice(&written.stdout).unwrap();
    for key in written["puzzles"].as_array().unwrap().iter().flat_map(|level| level.as_object().unwrap().keys()) {
        assert!(schema["definitions"]["level"]["properties"].get(key).is_some(), "{key}");
    }
}

//! Split and lean packs, and a web pack's hidden state.

use serde_json::{Value, json};

use super::{cut, staircase, visible};
use crate::support::{Sandbox, words};

fn project(settings: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("thumbgen.toml", format!("inputs = ['in']\noutput = 'out'\ncatalog = 'levels.toml'\n{settings}"));
    let chapter = |id| format!("[[chapter]]\nid = '{id}'\nlevels = ['{id}x/*']\n");
    sandbox.write("levels.toml", chapter("aux") + &chapter("b") + "[level.'bx/3']\npar = 1\ntitle.en = 'Three'");
    for (number, folder) in ["auxx", "auxx", "bx", "bx", "bx", "."].into_iter().enumerate() {
        sandbox.write(&format!("in/{folder}/{number}.rle"), staircase(number));
    }
    sandbox
}

/// The records of one list from all the manifests of a pack, as a game would put them together.
fn records(sandbox: &Sandbox, list: &str) -> Vec<Value> {
    let top = sandbox.json("out/manifest.json");
    let files = top["chapters"].as_array().unwrap().iter().map(|chapter| chapter["file"].as_str().unwrap());
    let mut parts: Vec<_> =
        files.filter(|file| !file.is_empty()).map(|file| sandbox.json(&format!("out/{file}"))).collect();
    parts.push(top);
    let mut all = Vec::new();
    for part in parts {
        for record in part[list].as_array().unwrap() {
            let defaults = part["defaults"].as_object().filter(|_| list == "puzzles");
            let members = defaults.into_iter().flatten().chain(record.as_object().unwrap());
            let members = members.filter(|(_, value)| **value != json!("") && **value != json!(0));
            all.push(members.map(|(key, value)| (key.clone(), value.clone())).collect());
        }
    }
    all
}

#[test]
fn a_split_or_lean_pack_holds_what_a_plain_one_does() {
    let plain = project("");
    plain.ok(&["pack"]);
    for settings in ["lean = true", "split = true", "split = true\nlean = true"] {
        let sandbox = project(settings);
        sandbox.ok(&["pack"]);
        for list in ["puzzles", "images", "textures", "translations", "fields"] {
            assert_eq!(records(&sandbox, list), records(&plain, list), "{list} with {settings}");
        }
        assert!(sandbox.read("out/manifest.json").len() < plain.read("out/manifest.json").len());

        // A checkout has no hidden state, and the settings may change again.
        std::fs::remove_dir_all(sandbox.path("out/.thumbgen")).unwrap();
        assert!(!sandbox.ok(&["pack", "--check"]).stderr.contains("was edited"));
        sandbox.write("thumbgen.toml", plain.read("thumbgen.toml")).ok(&["pack"]);
        assert!(sandbox.contents("out") == plain.contents("out"), "{settings}");
    }
}

#[test]
fn a_chapter_has_atlas_pages_of_its_own() {
    let sandbox = project("split = true\nengine = 'web'\npictures = ['cells']");
    let pages = |chapter: &str| {
        let part = sandbox.json(&format!("out/chapters/{chapter}_chapter.json"));
        assert_eq!(part["images"].as_array().unwrap().len(), part["puzzles"].as_array().unwrap().len());
        assert_eq!(cut(&sandbox, "out", &part["images"][0], 0).len(), 4);
        part["textures"].as_array().unwrap().iter().map(|page| page["file"].clone()).collect::<Value>()
    };
    for _ in 0..2 {
        sandbox.ok(&["pack"]);
        assert_eq!([pages("aux"), pages("b")], [json!(["atlas/page_0.png"]), json!(["atlas/page_1.png"])]);
        assert_eq!(sandbox.json("out/atlas/page_0.json")["meta"]["related_multi_packs"], json!([]));
        sandbox.write("levels.toml", sandbox.text("levels.toml").replace("['auxx/*']", "['auxx/*', 'bx/4']"));
    }
}

#[test]
fn a_web_packs_hidden_state_is_not_served() {
    for marker in ["package.json", "thumbgen.toml", "README"] {
        let (sandbox, pack) = (super::project(), ["pack", "in", "-o", "public/puzzles", "--engine"]);
        sandbox.write(marker, "").ok(&[&pack[..], &["generic"]].concat());
        assert!(sandbox.exists("public/puzzles/.thumbgen"));
        let web = [&pack[..], &["web"]].concat();
        sandbox.ok(&web);
        assert!(
            !sandbox.exists("public/puzzles/.thumbgen") && sandbox.files("public") == visible(sandbox.files("public"))
        );
        assert!(sandbox.exists(".thumbgen-state/public/puzzles/.gitignore"));
        assert!(sandbox.written_by("", || drop(sandbox.ok(&web))).is_empty());
    }
}

#[test]
fn a_large_reveal_is_whole_in_its_picture_and_reduced_in_the_manifest() {
    let sandbox = Sandbox::new();
    let reveal = image::RgbaImage::from_fn(1100, 550, |x, y| image::Rgba([x as u8, y as u8, 0, 255]));
    reveal.save(sandbox.write("in/a_PZL.rle", "1C|0B1B").write("in/b.rle", "1B0B").path("in/a_SLV.png")).unwrap();
    let pack = words("pack in -o out --size 64 --keep-going");
    sandbox.ok(&pack);
    let manifest = sandbox.json("out/manifest.json");
    assert_eq!([&manifest["puzzles"][0]["revealWidth"], &manifest["puzzles"][0]["revealHeight"]], [64, 32]);

    sandbox.write("in/a_PZL.rle", "?").fails(1, &pack, "a_PZL.rle:1:1");
    assert!(sandbox.json("out/manifest.json") == manifest && sandbox.image("out/reveal/a_reveal.png") == reveal);
}

//! `--engine` for pictures that are in no pack.

use crate::support::{Sandbox, words};

#[test]
fn unity_gets_a_meta_that_keeps_its_guid_and_the_users_settings() {
    let sandbox = Sandbox::new();
    sandbox.write("ProjectSettings/ProjectVersion.txt", "").write("a.rle", "x 1C|1B0B\ny 1C|0B1B\n");
    let guid = |name: &str| sandbox.text(name).lines().find(|line| line.starts_with("guid")).unwrap().to_owned();
    for folder in ["Assets/A/Thumbs", "Assets/B/Thumbs"] {
        sandbox.ok(&words(&format!("render a.rle --engine unity -o {folder}")));
    }
    let name = "Assets/A/Thumbs/a_x.png.meta";
    assert_ne!(guid(name), guid("Assets/B/Thumbs/a_x.png.meta"));
    assert!(sandbox.text(name).contains("filterMode: 0"));

    let edited = sandbox
        .text(name)
        .replace(&guid(name), "guid: 0123")
        .replace("spritePixelsToUnits: 100", "spritePixelsToUnits: 7");
    sandbox.write(name, edited.replace("filterMode: 0", "filterMode: 1"));
    sandbox.ok(&words("render a.rle --engine unity -o Assets/A/Thumbs"));
    assert!(sandbox.text(name) == edited && edited.contains("ToUnits: 7"));

    sandbox.ok(&words("overlay --cols 9 --rows 9 --size 3000 --density 1,2 --engine unity -o Assets/grid.png"));
    let meta = sandbox.text("Assets/grid@2x.png.meta");
    assert!(meta.contains("filterMode: 1") && meta.contains("maxTextureSize: 8192"), "{meta}");
}

#[test]
fn godot_gets_a_texture_with_a_filter_unless_a_resource_is_in_the_way() {
    let sandbox = Sandbox::new();
    sandbox.write("cat.rle", "1C|1B0B").ok(&words("render cat.rle --engine godot"));
    let texture = sandbox.text("cat.tres");
    assert!(texture.contains("path=\"cat.png\"") && texture.contains("texture_filter = 1"), "{texture}");
    assert!(sandbox.text("cat.png.import").contains("compress/mode=0"));
    sandbox.ok(&words("render cat.rle --engine godot --theme soft --size 64"));
    assert_eq!(sandbox.text("cat.tres"), texture.replace("filter = 1", "filter = 2"));

    sandbox.write("dog.rle", "1C|1C").write("dog.tres", "[gd_resource type=\"Resource\"]");
    sandbox.fails(1, &words("render dog.rle --engine godot"), "dog.tres: error: this resource is in the way");
    assert!(!sandbox.exists("dog.png"));
}

#[test]
fn an_engine_without_sidecars_says_what_to_set() {
    let sandbox = Sandbox::new();
    let said = sandbox.ok(&words("render --rle 1C|1B0B --engine unreal -o a.png")).stderr;
    const BIT_DEPTH: usize = 24;
    assert!(said.contains("Filter to Nearest") && sandbox.read("a.png")[BIT_DEPTH] == 8, "{said}");
    sandbox.fails(2, &words("overlay --cols 3 --rows 3 --engine unity -o a.svg"), "--engine needs a PNG file");
    sandbox.fails(2, &words("render --rle 1C|1C --engine godot -o -"), "--engine needs a PNG file");
}

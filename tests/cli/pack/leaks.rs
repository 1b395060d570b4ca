//! What must not reach the players.

use crate::support::{Sandbox, fixture, words};

#[test]
fn comments_are_not_packed_and_other_fields_are_named_once() {
    let sandbox = Sandbox::new();
    let level = r#"{"$schema": "secret", "_comment": "secret", "//": "secret", "par": {"$comment": "secret", "time": 9},
        "comments": 2, "solution": [[1, 1], [0, 1]]}"#;
    let pack = words("pack a.json --engine web -o out");
    let stderr = sandbox.write("a.json", level).ok(&pack).stderr;
    assert!(stderr.contains("shows players these fields of yours: `comments`, `par`\n"), "{stderr}");
    assert!(sandbox.contents("out").values().all(|bytes| !String::from_utf8_lossy(bytes).contains("secret")));

    let stderr = sandbox.write("a.json", level.replace("\"comments\"", "\"hint\"")).ok(&pack).stderr;
    assert!(stderr.contains("fields of yours: `hint`\n"), "{stderr}");
}

#[test]
fn a_gallery_is_refused_where_a_web_pack_is_published() {
    let sandbox = super::project();
    sandbox.write("package.json", "{}");
    let pack = |gallery| ["pack", "in", "--engine", "web", "-o", "public/puzzles", "--gallery", gallery];
    for gallery in ["public/puzzles/levels.html", "public/levels.html"] {
        sandbox.fails(1, &pack(gallery), "would be published");
    }
    assert!(!sandbox.exists("public"));
    sandbox.ok(&pack("levels.html"));
    let art = fixture("art/icons/chick.svg");
    sandbox.fails(1, &["import", &art, "-o", "new", "--gallery", "public/new.html"], "would be published");
    sandbox.fails(1, &words("pack in -o other --gallery public/puzzles/other.html"), "would be published");
}

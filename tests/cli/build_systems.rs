//! The build-system examples. `cargo xtask engines build-systems` runs them with the build systems themselves.

use crate::support::Sandbox;

const MAKEFILE: &str = include_str!("../../docs/examples/make/Makefile");

#[test]
fn the_page_shows_the_examples_as_they_are() {
    for example in [
        MAKEFILE,
        include_str!("../../docs/examples/ninja/build.ninja"),
        include_str!("../../docs/examples/cmake/CMakeLists.txt"),
        include_str!("../../docs/examples/cargo/build.rs"),
    ] {
        assert!(include_str!("../../docs/build-systems.md").contains(example), "{example}");
    }
}

#[test]
fn the_makefiles_recipe_writes_rules_for_its_own_target() {
    const STAMP: &str = "build/puzzles.stamp";
    let recipe = MAKEFILE.lines().find_map(|line| line.strip_prefix("\tthumbgen ")).unwrap().replace("$@", STAMP);
    let recipe: Vec<_> = recipe.split(' ').collect();
    let sandbox = Sandbox::new();
    sandbox.write("puzzles/my cat.rle", "1C|1B0B").ok(&recipe);
    let rules = sandbox.text("build/puzzles.d").replace(" \\\n ", "");
    let first = rules.lines().next().unwrap();
    assert!(first.starts_with(&format!("{STAMP}: ")) && first.contains(r" puzzles/my\ cat.rle"), "{rules}");

    // With nothing to do only the stamp moves, and after a failure not even that.
    assert_eq!(sandbox.written_by("build", || drop(sandbox.ok(&recipe))), ["puzzles.stamp"]);
    sandbox.write("puzzles/my cat.rle", "1C|1B");
    assert_eq!(sandbox.written_by("build", || drop(sandbox.fails(1, &recipe, "my cat.rle:1:4: error: "))), [""; 0]);
}

#[test]
fn a_depfile_names_no_folder_that_is_missing() {
    let sandbox = Sandbox::new();
    sandbox.write("thumbgen.toml", "inputs = ['in']\n[[read]]\nfiles = 'in'\nfields.reveal = 'art'");
    sandbox.write("in/a.json", r#"{"grid": [[1, 1], [1, 0]], "art": "img/a"}"#);
    sandbox.ok(&crate::support::words("render --rle 1C|1B0B -o img/a.png"));
    sandbox.ok(&crate::support::words("pack --depfile b/p.d --stamp b/stamp"));
    let rules = sandbox.text("b/p.d");
    let names = Vec::from_iter(rules.lines().filter_map(|line| line.strip_suffix(':')));
    assert!(names.contains(&"img/a.png") && names.iter().all(|name| sandbox.exists(name)), "{rules}");
}

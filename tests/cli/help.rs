//! The help: short with `-h`, whole with `--help`, and pointing from one command's flag to another's.

use crate::support::{Sandbox, words};

#[test]
fn each_short_help_fits_a_screen() {
    let sandbox = Sandbox::new();
    let root = sandbox.ok(&["-h"]);
    let listed =
        root.text().lines().skip_while(|line| !line.starts_with("Commands:")).take_while(|line| !line.is_empty());
    let names = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name));
    let commands = Vec::from_iter(names.chain(["generate sudoku", "-q"]));
    assert!(commands.contains(&"render"));
    for command in commands {
        let help = sandbox.ok(&words(&format!("{command} -h")));
        assert!(help.text().lines().count() <= 45, "{}", help.text());
    }
}

#[test]
fn the_long_help_has_the_other_flags_unless_they_have_no_effect() {
    let sandbox = Sandbox::new();
    let lists = |command: &str| sandbox.ok(&words(command)).text().contains("--highlight-color");
    assert_eq!(["board -h", "board --help", "render --help"].map(lists), [false, true, false]);
    sandbox.ok(&words("render --rle 1B --highlight-color red -o a.png"));
}

#[test]
fn a_flag_of_another_command_leads_to_this_ones() {
    for (command, meant) in [
        ("board a --scale 8", "'--cell'"),
        ("-q render a --cell=8", "'--scale'"),
        ("render a --margin 2", "'--padding'"),
        ("sheet a -o a.pdf --size a5", "'--paper'"),
        ("overlay --cols 2 --rows 2 --line red", "'--color'"),
    ] {
        Sandbox::new().fails(2, &words(command), meant);
    }
}

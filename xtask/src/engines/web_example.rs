//! The sudoku game of docs/examples/web, built as the manual says and played in Chromium.

use std::process::Command;

use anyhow::Result;

use super::stage::expect_card;
use super::web::{install_packages, node, npm_run};
use super::{Workshop, expect_caught, follow_walk_through, passed, test_file};
use crate::shell;

pub fn check(workshop: &Workshop) -> Result<()> {
    install_packages()?;
    follow_walk_through(workshop, "web", "From nothing to a sudoku game", &workshop.dir)?;
    node("link_packages.js", workshop)?;
    let types = ["--noEmit", "--strict", "--checkJs", "--target", "es2024", "--module", "preserve", "game.js"];
    shell::output(Command::new(test_file("web/node_modules/.bin/tsc")).args(types).current_dir(&workshop.dir))?;

    let play = || npm_run(workshop, "build").and_then(|_| node("player.js", workshop));
    expect_caught(&workshop.dir.join("game.js"), ["game.undo()", "0"], "undo takes the digit back", play)?;
    play()?;
    let saves = std::fs::read_to_string(workshop.dir.join("saves.rle"))?;
    let id = saves.split(' ').next().unwrap_or_default();
    let render = ["render", "puzzles", "--id", id, "--progress", "saves.rle", "--theme", "soft", "--size", "128x128"];
    expect_card(workshop, &render, [0xe4, 0xe7, 0xf8])?;
    passed("a level is opened, played, undone, left, seen half solved in the list, resumed and won");
    Ok(())
}

//! The sudoku game of docs/examples/web, built as the manual says and played in Chromium.

use std::process::Command;

use anyhow::Result;

use super::web::{install_packages, node, npm_run};
use super::{Workshop, follow_walk_through, passed, picture, test_file};
use crate::shell;

pub fn check(workshop: &Workshop) -> Result<()> {
    install_packages()?;
    follow_walk_through(workshop, "web", "From nothing to a sudoku game", &workshop.dir)?;
    node("link_packages.js", workshop)?;
    let types = ["--noEmit", "--strict", "--checkJs", "--target", "es2024", "--module", "preserve", "game.js"];
    shell::output(Command::new(test_file("web/node_modules/.bin/tsc")).args(types).current_dir(&workshop.dir))?;

    npm_run(workshop, "build")?;
    node("player.js", workshop)?;
    let saves = std::fs::read_to_string(workshop.dir.join("saves.rle"))?;
    let id = saves.split(' ').next().unwrap_or_default();
    let render = format!("render puzzles --id {id} --progress saves.rle --theme soft --size 384 -o expected.png");
    shell::output(workshop.thumbgen().args(render.split(' ')))?;
    let [expected, card] = ["expected.png", "card.png"].map(|name| picture::open(&workshop.dir.join(name)));
    picture::expect_same("the half-solved level's card", &expected?, &card?)?;
    passed("under a sub-path on a phone, a level is played, hinted, won and restarted, and another left and resumed");
    passed("on a desktop, the keys work, a newer save is kept, and a failed fetch and a full storage are reported");
    Ok(())
}

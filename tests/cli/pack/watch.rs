//! `--watch`

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::{project, puzzle_ids};
use crate::support::{Sandbox, Start, fixture, words};

/// A running watch, which is killed at the end of the test.
struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(sandbox: &Sandbox, command: &str) -> Self {
        let mut child = sandbox.command(&words(command)).stderr(Stdio::piped()).start();
        let (sender, lines) = mpsc::channel();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        std::thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    #[track_caller]
    fn hear(&self, text: &str) {
        while !self.lines.recv_timeout(Duration::from_secs(120)).unwrap().contains(text) {}
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn watch_packs_again_and_outlives_errors() {
    let sandbox = project();
    sandbox.write("thumbgen.toml", "inputs = ['in']\noutput = 'in/out'");
    let watch = Watch::start(&sandbox, "pack --watch");
    watch.hear("packed 3 puzzles");
    sandbox.write("in/new/dog.rle", "1B|1C");
    watch.hear("dog.rle:1:4: error");
    sandbox.write("in/new/dog.rle", "1B|1B");
    watch.hear("packed 4 puzzles");
    sandbox.write("thumbgen.toml", "input = []");
    watch.hear("unknown key");
    sandbox.write("thumbgen.toml", "inputs = ['in/pets']\noutput = 'in/out'");
    watch.hear("packed 1 puzzle");
    assert_eq!(puzzle_ids(&sandbox, "in/out"), ["pets/cat"]);
    sandbox.write("thumbgen.toml", "inputs = ['in/pets']\noutput = 'in'");
    watch.hear("packed 1 puzzle to in:");
    sandbox.write("in/pets/eel.rle", "1E");
    watch.hear("packed 2 puzzles");
}

#[test]
fn a_theme_may_be_made_or_mended_later() {
    let sandbox = project();
    sandbox.write("thumbgen.toml", "inputs = ['in']\ntheme = 'themes/first.toml'");
    let watch = Watch::start(&sandbox, "pack --watch");
    watch.hear("first.toml: error: cannot read");
    sandbox.write("themes/first.toml", "empty = 'red'");
    watch.hear("packed 3 puzzles");
    sandbox.write("other/second.toml", "empty = 'bleu'");
    sandbox.write("thumbgen.toml", "inputs = ['in']\ntheme = 'other/second.toml'");
    watch.hear("`bleu` is not a colour");
    sandbox.write("other/second.toml", "empty = 'blue'");
    watch.hear("packed 3 puzzles");
    assert_eq!(sandbox.json("thumbs/manifest.json")["blankColor"], "#0000ff");
}

#[test]
fn the_reveal_of_a_named_mask_is_watched_before_and_after_it_exists() {
    let sandbox = Sandbox::new();
    sandbox.write("art/cat_PZL.rle", "1C");
    let watch = Watch::start(&sandbox, "pack art/cat_PZL.rle --watch");
    watch.hear("packed 1 puzzle");
    for width in [3, 4] {
        sandbox.write("art/.new", format!("P1 {width} 1 {}", "1 ".repeat(width)));
        std::fs::rename(sandbox.path("art/.new"), sandbox.path("art/cat_SLV.pbm")).unwrap();
        watch.hear("packed 1 puzzle");
        assert_eq!(sandbox.json("thumbs/manifest.json")["puzzles"][0]["revealWidth"], width);
    }
}

#[cfg(unix)]
#[test]
fn links_are_watched_where_they_lead() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::new();
    sandbox.write("in/a.rle", "1B").write("far/b.rle", "b 1C").write("shelf/c.rle", "1D");
    symlink("../far/b.rle", sandbox.path("in/b.rle")).unwrap();
    symlink("../shelf", sandbox.path("in/shelf")).unwrap();
    let watch = Watch::start(&sandbox, "pack in --watch");
    watch.hear("packed 3 puzzles");
    sandbox.write("far/b.rle", "b 1C\nb2 1E");
    watch.hear("packed 4 puzzles");
    sandbox.write("shelf/d.rle", "1F");
    watch.hear("packed 5 puzzles");
}

#[test]
fn a_changed_font_or_tile_packs_again() {
    let sandbox = project();
    let copy = |name: &str, to: &str| sandbox.write(to, std::fs::read(fixture(name)).unwrap());
    copy("fonts/digits.otf", "look/font.bin");
    copy("formats/tulip.png", "look/tile.png");
    let watch = Watch::start(&sandbox, "pack in -o out --watch --font look/font.bin --tiles filled=look/tile.png");
    watch.hear("packed 3 puzzles");
    copy("fonts/variable.woff2", "look/font.bin");
    watch.hear("packed 3 puzzles to out: wrote 5 files");
    copy("demo/puzzles/whale_SLV.png", "look/tile.png");
    watch.hear("packed 3 puzzles to out: wrote 4 files");
}

#[test]
fn the_notes_above_the_inputs_are_watched() {
    let sandbox = Sandbox::new();
    sandbox.write("art/easy/wall.pbm", "P1 4 2 1111 1001").ok(&words("import art --tiles 2 -o in"));
    let watch = Watch::start(&sandbox, "pack in/easy --watch");
    watch.hear("packed 2 puzzles");
    sandbox.write("in/.new", sandbox.text("in/thumbgen.notes").replace(r#""name":"wall""#, r#""name":"fence""#));
    std::fs::rename(sandbox.path("in/.new"), sandbox.path("in/thumbgen.notes")).unwrap();
    watch.hear("packed 2 puzzles");
    assert_eq!(sandbox.json("thumbs/manifest.json")["puzzles"][0]["mural"], "fence");
}

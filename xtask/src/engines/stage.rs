//! Sprites for an engine to draw in one frame, and what that frame must look like.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use super::pack::{Pack, Puzzle};
use super::{Workshop, picture, vectors};
use crate::shell;

/// Wide enough that no stage has more rows than WebGL allows.
const WIDTH: u32 = 3072;
const GAP: u32 = 8;
/// What runners clear the frame to. No picture has this colour, so a missing sprite cannot pass for a white one.
const GROUND: [u8; 3] = [255, 0, 255];

#[derive(Default)]
pub struct Stage {
    sprites: Vec<Sprite>,
    height: u32,
}

struct Sprite {
    /// Tells the runner where to get the texture.
    source: Value,
    picture: RgbaImage,
    x: u32,
    y: u32,
    scale: u32,
    must_differ: bool,
}

impl Stage {
    /// The images of the pack in `folder`, asked of its helper, but only one of its large overlays.
    /// `reference` is a loose pack of the same puzzles.
    pub fn add_baked(&mut self, folder: &str, pack: &Pack, reference: &Pack) -> Result<()> {
        let (lined, plain): (Vec<_>, Vec<_>) = pack.images.iter().partition(|image| image.kind == "overlay");
        for image in plain.into_iter().chain(lined.into_iter().take(1)) {
            let level = pack.puzzles.iter().find(|puzzle| puzzle.shape == image.id).map_or(&image.id, |it| &it.id);
            let source = json!({ "from": "baked", "pack": folder, "id": level, "kind": image.kind });
            let picture = reference.picture(&image.name)?;
            // Lines import with a linear filter, which is exact only at their own size.
            let scale = if image.kind == "overlay" { 1 } else { scale_for(&picture) };
            self.place(source, picture, scale, false);
        }
        Ok(())
    }

    /// Each level as the helper in `folder` draws it, which must be as thumbgen does.
    pub fn add_thumbnails(&mut self, folder: &str, reference: &Pack) -> Result<()> {
        for Puzzle { id, shape, givens, .. } in &reference.puzzles {
            let find = |id: &str, kind: &str| reference.images.iter().find(|it| it.id == id && it.kind == kind);
            // A sudoku's own thumbnail shows its givens, and a nonogram's its solution.
            let own = (&**givens, givens.is_empty(), find(id, "reveal").or(find(id, "cells")));
            for (progress, completed, image) in [("", false, find(shape, "unsolved")), own] {
                let mut source = json!({ "from": "thumbnail", "pack": folder, "id": id });
                (source["progress"], source["completed"]) = (json!(progress), json!(completed));
                self.add(source, reference.picture(&image.with_context(|| format!("{id} has no picture"))?.name)?);
            }
        }
        Ok(())
    }

    /// The thumbnails and the previews of the test vectors, from the helper in `folder`.
    pub fn add_vectors(&mut self, folder: &str) -> Result<()> {
        for (mut source, picture) in vectors::pictures()? {
            source["pack"] = json!(folder);
            // A linear filter is exact only at the picture's own size.
            let scale = if source["smooth"] == true { 1 } else { scale_for(&picture) };
            self.place(source, picture, scale, false);
        }
        Ok(())
    }

    /// A thumbnail's bare PNG. An engine's default filter blurs it, which shows that the comparison can fail.
    pub fn add_control(&mut self, folder: &str, pack: &Pack) -> Result<()> {
        let Some(image) = pack.images.iter().find(|image| image.kind == "cells") else { bail!("no thumbnail") };
        let source = json!({ "from": "png", "file": format!("{folder}/{}", image.file) });
        self.place(source, pack.picture(&image.name)?, 8, true);
        Ok(())
    }

    pub fn add(&mut self, source: Value, picture: RgbaImage) {
        let scale = scale_for(&picture);
        self.place(source, picture, scale, false);
    }

    fn place(&mut self, source: Value, picture: RgbaImage, scale: u32, must_differ: bool) {
        let beside = self.sprites.last().map(|last| (last.x + last.picture.width() * last.scale + GAP, last.y));
        let (x, y) = beside.filter(|(x, _)| x + picture.width() * scale <= WIDTH).unwrap_or((0, self.height));
        self.height = self.height.max(y + picture.height() * scale + GAP);
        self.sprites.push(Sprite { source, picture, x, y, scale, must_differ });
    }

    /// Writes the runner's orders.
    pub fn write(&self, path: &Path) -> Result<()> {
        let sprites =
            self.sprites.iter().map(|it| json!({ "source": it.source, "x": it.x, "y": it.y, "scale": it.scale }));
        let stage = json!({ "width": WIDTH, "height": self.height, "sprites": sprites.collect::<Vec<_>>() });
        Ok(std::fs::write(path, stage.to_string())?)
    }

    /// Compares every pixel of every sprite with a screenshot, and says how many there were.
    pub fn judge(&self, screenshot: &Path) -> Result<String> {
        let frame = picture::open(screenshot)?;
        ensure!(frame.dimensions() == (WIDTH, self.height), "{} has the wrong size", screenshot.display());
        let (mut count, mut pixels) = (0, 0);
        for Sprite { source, picture, x, y, scale, must_differ } in &self.sprites {
            let wrong = wrong_pixels(picture, *scale, &frame, (*x, *y), GROUND);
            ensure!((wrong > 0) == *must_differ, "{source} has {wrong} wrong pixels in {}", screenshot.display());
            if !must_differ {
                (count, pixels) = (count + 1, pixels + picture.width() * picture.height() * scale * scale);
            }
        }
        Ok(format!("{count} sprites, 0 wrong pixels of {pixels}"))
    }
}

/// Fails unless the workshop's `card.png`, cut from a game's level list, shows what a `render` command draws.
pub fn expect_card(workshop: &Workshop, render: &[&str], ground: [u8; 3]) -> Result<()> {
    shell::output(workshop.thumbgen().args(render).args(["-o", "expected.png"]))?;
    let [expected, card] = ["expected.png", "card.png"].map(|name| picture::open(&workshop.dir.join(name)));
    let wrong = wrong_pixels(&expected?, 1, &card?, (0, 0), ground);
    ensure!(wrong == 0, "the half-solved level's card has {wrong} wrong pixels");
    Ok(())
}

/// Thumbnails are drawn at 8x. Previews are enlarged already, and would not fit in a frame.
fn scale_for(picture: &RgbaImage) -> u32 {
    if picture.width().max(picture.height()) <= 64 { 8 } else { 2 }
}

/// How many pixels of `frame` differ from `picture`, enlarged and laid over `ground` with its corner at `at`.
fn wrong_pixels(picture: &RgbaImage, scale: u32, frame: &RgbaImage, at: (u32, u32), ground: [u8; 3]) -> usize {
    let mut wrong = 0;
    for (x, y, &Rgba([red, green, blue, alpha])) in picture.enumerate_pixels() {
        let blend = |top: u8, under: u8| {
            ((u32::from(top) * u32::from(alpha) + u32::from(under) * u32::from(255 - alpha) + 127) / 255) as u8
        };
        let expected = [blend(red, ground[0]), blend(green, ground[1]), blend(blue, ground[2])];
        // A renderer may round a blend either way.
        let tolerance = u8::from(alpha != 0 && alpha != 255);
        for step in 0..scale * scale {
            let found = frame.get_pixel_checked(at.0 + x * scale + step % scale, at.1 + y * scale + step / scale);
            let is_right = found.is_some_and(|found| (0..3).all(|at| found[at].abs_diff(expected[at]) <= tolerance));
            wrong += usize::from(!is_right);
        }
    }
    wrong
}

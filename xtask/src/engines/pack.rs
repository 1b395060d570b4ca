//! A packed folder, read as a game would read it and with none of thumbgen's own code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use image::RgbaImage;
use serde::Deserialize;
use walkdir::WalkDir;

use super::{Workshop, picture, read_json};
use crate::shell;

#[derive(Deserialize)]
pub struct Pack {
    #[serde(skip)]
    pub dir: PathBuf,
    pub puzzles: Vec<Puzzle>,
    pub images: Vec<Image>,
}

/// A lean manifest leaves some of this out.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Puzzle {
    pub id: String,
    pub shape: String,
    pub width: usize,
    pub givens: String,
    pub solution: String,
}

#[derive(Deserialize)]
pub struct Image {
    pub id: String,
    pub kind: String,
    pub name: String,
    pub file: String,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Pack {
    /// Packs the demo puzzles into `folder` of the workshop.
    pub fn demo(workshop: &Workshop, engine: &str, folder: &str, flags: &[&str]) -> Result<Self> {
        Self::of(workshop, &shell::project_root().join("fixtures/demo/puzzles"), engine, folder, flags)
    }

    /// Packs `input` into `folder` of the workshop.
    pub fn of(workshop: &Workshop, input: &Path, engine: &str, folder: &str, flags: &[&str]) -> Result<Self> {
        shell::output(workshop.thumbgen().arg("pack").arg(input).args(["--engine", engine, "-o", folder]).args(flags))?;
        Self::open(&workshop.dir.join(folder))
    }

    pub fn open(dir: &Path) -> Result<Self> {
        let pack = Self { dir: dir.to_owned(), ..read_json(&dir.join("manifest.json"))? };
        ensure!(!pack.images.is_empty(), "{} has no images", dir.display());
        Ok(pack)
    }

    /// The pixels of the image with this asset name.
    pub fn picture(&self, name: &str) -> Result<RgbaImage> {
        let image = self.images.iter().find(|image| image.name == name).with_context(|| format!("no image {name}"))?;
        let texture = picture::open(&self.dir.join(&image.file))?;
        Ok(image::imageops::crop_imm(&texture, image.x, image.y, image.width, image.height).to_image())
    }

    /// Fails if `action` writes, adds or removes any file but the hidden ones, which engines ignore.
    pub fn expect_untouched<T>(&self, action: impl FnOnce() -> Result<T>) -> Result<()> {
        let before = self.write_times()?;
        action()?;
        let after = self.write_times()?;
        let touched = before.keys().chain(after.keys()).find(|&path| before.get(path) != after.get(path));
        touched.map_or(Ok(()), |path| Err(anyhow::anyhow!("{} was touched", path.display())))
    }

    fn write_times(&self) -> Result<BTreeMap<PathBuf, SystemTime>> {
        let mut times = BTreeMap::new();
        for entry in WalkDir::new(&self.dir) {
            let entry = entry?;
            if entry.file_type().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
                times.insert(entry.path().to_owned(), entry.metadata()?.modified()?);
            }
        }
        Ok(times)
    }
}

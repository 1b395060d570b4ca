//! The files that keep a picture sharp in an engine, where the picture is in no pack.

use std::path::{Path, PathBuf};

use crate::base::{Diagnostic, Observer, Result};
use crate::engine::manifest::{Filter, Manifest, TextureRecord};
use crate::engine::{Engine, Sharpness};
use crate::project::files::disk;
use crate::project::files::paths::{real_path, with_slashes};
use crate::render::draw::Scene;
use crate::render::encode::PngMode;

/// The sidecars of one command's pictures.
pub(super) struct Sidecars {
    engine: Engine,
    filter: Filter,
}

impl Sidecars {
    /// The observer hears of what the user must do in an engine that has no sidecars.
    pub fn new(engine: Option<Engine>, filter: Filter, is_png_file: bool, observer: &dyn Observer) -> Result<Self> {
        if engine.is_some() && !is_png_file {
            return Err(Diagnostic::usage("--engine needs a PNG file to write its sidecar beside"));
        }
        let engine = engine.unwrap_or_default();
        if let Sharpness::ByHand(advice) = engine.spec().sharpness {
            observer.report(Diagnostic::warning(advice));
        }
        Ok(Self { engine, filter })
    }

    /// The forms of PNG that the engine takes, unless the user has asked for others than the usual.
    pub fn png(&self, asked: PngMode) -> PngMode {
        if asked == PngMode::default() { self.engine.spec().png } else { asked }
    }

    /// The path and the text of each sidecar of a picture, with the ids and the settings that it has already.
    pub fn of(&self, picture: &Path, scene: &Scene) -> Result<Vec<(PathBuf, String)>> {
        let spec = self.engine.spec();
        let Sharpness::Sidecars { files, project_mark } = spec.sharpness else { return Ok(Vec::new()) };
        let file = picture.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (width, height) = (scene.bounds.width() as u32, scene.bounds.height() as u32);
        let texture = TextureRecord { file, width, height, filter: self.filter, ..TextureRecord::default() };
        let manifest = Manifest { namespace: namespace(picture, project_mark), ..Manifest::default() };
        let mut sidecars = Vec::new();
        for file in files(&manifest, &texture) {
            let path = picture.with_file_name(file.path);
            let old = path.is_file().then(|| disk::read(&path)).transpose()?;
            let old = old.as_deref().map(String::from_utf8_lossy);
            let old = old.as_deref().map(|old| spec.without_conflicts(old));
            let text = file.content.text(old.as_deref()).map_err(|error| error.in_file(&path))?;
            sidecars.push((path, text));
        }
        Ok(sidecars)
    }
}

/// The picture's folder below the game's project, so that new ids are unique there and alike in every checkout.
fn namespace(picture: &Path, project_mark: &str) -> String {
    let folder = real_path(&picture.with_file_name(""));
    let project = folder.ancestors().find(|folder| folder.join(project_mark).exists());
    let below = project.or(folder.parent()).and_then(|top| folder.strip_prefix(top).ok()).unwrap_or(&folder);
    format!("{}/", with_slashes(below))
}

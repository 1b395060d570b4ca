//! The pack that is in an output folder already, and so which files there are thumbgen's to replace or remove.
//!
//! Two records say so. The manifest travels with the folder through version control. The hidden journal also knows
//! what an interrupted run was about to write. Either may have been edited, so neither is trusted with a path that
//! leaves the folder, and a file is removed only if it still has the bytes that thumbgen gave it.

use std::collections::{BTreeSet, HashMap, HashSet};

use rayon::prelude::*;
use serde::de::DeserializeOwned;

use super::folder::Folder;
use super::kinds::KINDS;
use super::own_files;
use super::state::journal::{self, Claim, content_hash};
use super::state::parse_hash;
use crate::base::{Diagnostic, Result, conflict, id};
use crate::engine::manifest::{self, Manifest, ManifestFault, Members};
use crate::engine::{Content, Engine};
use crate::project::files::paths::real_path;

/// What a folder tells of the pack before this one.
pub struct EarlierPack {
    pub folder_name: String,
    /// Without any record that a pack could not have written.
    pub manifest: Option<Manifest>,
    journal: Vec<Claim>,
    /// The files that are named as a pack's are, whether or not a record has them, in order.
    pub files: Vec<String>,
    /// By a sprite's folded name, the pages whose sidecars have it, in an engine whose scenes refer to sprites by their page.
    pub sprite_pages: HashMap<String, Vec<u32>>,
    /// A warning for each manifest that is thumbgen's, but could be read only in part.
    pub damage: Vec<Diagnostic>,
}

impl EarlierPack {
    pub fn read(folder: &Folder, engine: Engine) -> Result<Self> {
        let mut files = own_files::list(folder, engine);
        files.sort_unstable();
        let mut earlier = Self {
            folder_name: id::segment(&real_path(folder.root()).file_name().unwrap_or_default().to_string_lossy()),
            manifest: None,
            journal: journal::read(folder),
            sprite_pages: sprite_pages(folder, &files, engine),
            files,
            damage: Vec::new(),
        };
        let Some(mut manifest) = earlier.read_manifest(folder, manifest::FILE_NAME)? else { return Ok(earlier) };
        // A merge or an interrupted run may have brought more than the manifest names. Those count last.
        let mut chapter_files: Vec<_> = earlier.files.iter().filter(|it| manifest::CHAPTERS.has(it)).cloned().collect();
        let named: HashSet<_> = manifest.chapter_files().collect();
        chapter_files.sort_by_key(|file| !named.contains(&**file));
        let mut chapters = Vec::new();
        for file in chapter_files {
            chapters.extend(earlier.read_manifest(folder, &file)?);
        }
        if !chapters.is_empty() {
            manifest.absorb(chapters);
        }
        earlier.manifest = Some(plausible(manifest));
        Ok(earlier)
    }

    /// `None` if the file is missing, or is not thumbgen's.
    fn read_manifest(&mut self, folder: &Folder, file: &str) -> Result<Option<Manifest>> {
        let Some(bytes) = folder.read(file)? else { return Ok(None) };
        let path = folder.path(file);
        let error = match Manifest::parse(&bytes) {
            Ok(manifest) => return Ok(Some(manifest)),
            Err(ManifestFault::Newer(error)) => return Err(error.in_file(&path)),
            Err(ManifestFault::Damaged(error)) => error,
        };
        let is_in_journal = self.journal.iter().any(|claim| claim.path == file);
        if !manifest::has_signature(&bytes) && !is_in_journal {
            return Ok(None);
        }
        let text = String::from_utf8_lossy(&bytes);
        let warning = match conflict::sides(&text) {
            Some(_) => Diagnostic::warning("the manifest has merge conflicts, so it is written anew from both sides"),
            None => error.about("the manifest is damaged, so it is written anew").into_warning(),
        };
        self.damage.push(warning.in_file(&path));
        let mut manifest = salvage(&text);
        manifest::check_version(manifest.version).map_err(|error| error.in_file(&path))?;
        if manifest.namespace.is_empty() {
            manifest.namespace.clone_from(&self.folder_name);
        }
        Ok(Some(manifest))
    }

    /// Whether the journal has the manifest's textures, as it has unless version control has brought another pack.
    pub fn is_as_left(&self) -> bool {
        let hashes: HashSet<_> = self.journal.iter().map(|claim| claim.hash).collect();
        let mut textures = self.manifest.iter().flat_map(|manifest| &manifest.textures);
        !hashes.is_empty() && textures.all(|texture| hashes.contains(&parse_hash(&texture.hash)))
    }

    pub fn claims(&self) -> BTreeSet<Claim> {
        let mut claims = self.journal.clone();
        if let Some(manifest) = &self.manifest {
            claims.push(Claim { path: manifest::FILE_NAME.into(), hash: None });
            claims.extend(claims_of(manifest).into_iter().filter(|claim| journal::stays_inside(&claim.path)));
        }
        claims.into_iter().collect()
    }
}

fn sprite_pages(folder: &Folder, files: &[String], engine: Engine) -> HashMap<String, Vec<u32>> {
    let mut pages = HashMap::<String, Vec<u32>>::new();
    let Some(sprite_names) = engine.spec().sprites_in_sidecar else { return pages };
    for path in files {
        let page = engine.spec().sidecar_subject(path).and_then(own_files::page_number);
        let Some(page) = page else { continue };
        // A sidecar that cannot be read is reported when it is merged.
        let Ok(Some(bytes)) = folder.read(path) else { continue };
        let text = String::from_utf8_lossy(&bytes);
        for name in sprite_names(&engine.spec().without_conflicts(&text)) {
            pages.entry(id::folded(&name)).or_default().push(page);
        }
    }
    pages
}

fn plausible(mut manifest: Manifest) -> Manifest {
    manifest.textures.retain(|texture| own_files::is_texture_path(&texture.file));
    manifest.images.retain(|image| KINDS.iter().any(|kind| kind.name == image.kind) && id::is_asset_name(&image.name));
    manifest
}

fn claims_of(manifest: &Manifest) -> Vec<Claim> {
    let mut claims = Vec::new();
    for texture in &manifest.textures {
        // With a damaged hash it is still no sidecar, but matches no file.
        claims.push(Claim { path: texture.file.clone(), hash: Some(parse_hash(&texture.hash).unwrap_or(0)) });
    }
    let Some(engine) = Engine::named(&manifest.engine) else { return claims };
    claims.par_extend((engine.spec().files)(manifest).into_par_iter().map(|file| {
        let hash = match file.content {
            Content::Generated(make) => Some(content_hash(&file.path, make(None).as_bytes())),
            Content::Sidecar(_) => None,
        };
        Claim { path: file.path, hash }
    }));
    claims
}

/// What can be learned from a manifest that is no JSON: one that was edited or cut short, or one with merge conflicts.
/// That has the records of both sides, and where they differ, ours counts.
fn salvage(text: &str) -> Manifest {
    let Some([ours, theirs]) = conflict::sides(text) else { return by_lines(text) };
    let read = |side: String| Manifest::from_json(side.as_bytes()).unwrap_or_else(|_| by_lines(&side));
    let mut manifest = read(ours);
    manifest.absorb([read(theirs)]);
    manifest
}

/// A pack writes each member and each record on a line of its own, so the lines that are whole can be read alone.
fn by_lines(text: &str) -> Manifest {
    let (mut manifest, mut list, mut defaults) = (Manifest::default(), "", Members::new());
    for line in text.lines().map(|line| line.trim().trim_end_matches(',')) {
        if let Some((key, value)) = line.strip_prefix('"').and_then(|member| member.split_once("\":")) {
            list = key;
            match key {
                "version" => manifest.version = parse(value).unwrap_or_default(),
                "engine" => manifest.engine = parse(value).unwrap_or_default(),
                "defaults" => (defaults, manifest.is_lean) = (parse(value).unwrap_or_default(), true),
                "listed" => manifest.is_listed = true,
                "namespace" => manifest.namespace = parse(value).unwrap_or_default(),
                _ => {}
            }
        } else if line.starts_with('{') {
            match list {
                "looks" => manifest.looks.extend(parse(line)),
                "chapters" => manifest.chapters.extend(parse(line)),
                "puzzles" => manifest.puzzles.extend(parse(line).and_then(|it| manifest::expand(it, &defaults).ok())),
                "translations" => manifest.translations.extend(parse(line)),
                "fields" => manifest.fields.extend(parse(line)),
                "images" => manifest.images.extend(parse(line)),
                "textures" => manifest.textures.extend(parse(line)),
                _ => {}
            }
        }
    }
    manifest
}

fn parse<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_json::from_str(json).ok()
}

//! What a folder is to hold, and which files of the earlier pack have no place in it. Nothing here reads the disk.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::earlier::EarlierPack;
use super::layout::{self, Texture};
use super::read::Contents;
use super::state::journal::{Claim, content_hash};
use super::target::Target;
use super::{kit, looks, own_files};
use crate::base::{Result, id};
use crate::engine::manifest::{self, Manifest};

pub struct Plan<'a> {
    /// Its textures have no hashes yet, since none has been encoded.
    pub manifest: Manifest,
    /// In the order of the manifest.
    pub textures: Vec<Texture<'a>>,
    /// The files that are thumbgen's to replace or remove.
    pub claims: BTreeSet<Claim>,
    /// Every file of the new pack, and every folder on the way to one.
    pub paths: HashSet<String>,
    /// The files that are named as a pack's, but that neither a claim nor the new pack has.
    pub strays: Vec<String>,
    /// By its new path, the path of each file that has changed only in case. It is renamed, and so keeps its ids.
    pub renames: BTreeMap<String, String>,
    /// Whether the ids in generated files stand, as they do unless the user gives another namespace.
    pub keeps_ids: bool,
    /// Whether the folder is as the last run here left it, with no other pack checked out since.
    is_as_left: bool,
}

impl<'a> Plan<'a> {
    /// With `repack`, the earlier atlas has no say in the new one.
    pub fn new(contents: &'a Contents, target: &Target, earlier: &EarlierPack, repack: bool) -> Result<Self> {
        let (images, textures) = layout::of(contents, target, earlier, repack)?;
        let (looks, recipes) = looks::all(contents, target)?;
        let manifest = Manifest {
            looks,
            puzzles: contents.levels.iter().map(|level| level.record.clone()).collect(),
            images,
            textures: textures.iter().map(|texture| texture.record.clone()).collect(),
            recipes,
            boards: kit::boards(target),
            ..contents.outline.clone()
        };

        let mut paths = HashSet::from([manifest::FILE_NAME.to_owned()]);
        paths.extend(manifest.part_files().map(str::to_owned));
        paths.extend(manifest.textures.iter().map(|texture| texture.file.clone()));
        paths.extend((target.engine.spec().files)(&manifest).into_iter().map(|file| file.path));
        let folders: HashSet<_> = paths.iter().flat_map(|path| id::folders_above(path)).collect();
        let folders: Vec<_> = folders.into_iter().map(str::to_owned).collect();
        paths.extend(folders);

        let claims = earlier.claims();
        let claimed: HashSet<_> = claims.iter().map(|claim| &claim.path).collect();
        let unwanted: Vec<_> = earlier.files.iter().filter(|path| !paths.contains(*path)).collect();
        let renames = renames(&paths, &earlier.files, &unwanted);
        let renamed: HashSet<_> = renames.values().collect();
        let strays = unwanted.into_iter().filter(|path| !claimed.contains(path) && !renamed.contains(path));
        let strays = strays.cloned().collect();
        let keeps_ids = earlier.manifest.as_ref().is_none_or(|earlier| earlier.namespace == manifest.namespace);
        let is_as_left = earlier.is_as_left();
        Ok(Self { manifest, textures, claims, paths, strays, renames, keeps_ids, is_as_left })
    }

    /// The hashes that thumbgen's file at this path may have. There are none if the file is someone else's.
    pub fn claims_on(&self, path: &str) -> impl Iterator<Item = Option<u128>> {
        let path = self.renames.get(path).map_or(path, String::as_str).to_owned();
        let claims = self.claims.range(Claim { path: path.clone(), hash: None }..);
        claims.take_while(move |claim| claim.path == path).map(|claim| claim.hash)
    }

    /// Whether a file that is no sidecar is as thumbgen wrote it.
    pub fn is_unedited(&self, path: &str, bytes: &[u8]) -> bool {
        let claims = Vec::from_iter(self.claims_on(path));
        // Version control merges a pack's JSON tables, which gives bytes that no run has recorded.
        let may_be_unrecorded =
            claims.is_empty() || path.ends_with(".png") || path.ends_with(".json") && !self.is_as_left;
        claims.contains(&Some(content_hash(path, bytes))) || may_be_unrecorded && own_files::is_own(path, bytes)
    }

    /// The claims that the new pack has no use for, in the order of their paths.
    pub fn stale_claims(&self) -> Vec<&Claim> {
        let renamed: HashSet<_> = self.renames.values().collect();
        self.claims.iter().filter(|claim| !self.paths.contains(&claim.path) && !renamed.contains(&claim.path)).collect()
    }
}

/// Pairs each of `paths` that is not among the sorted `present` files with an `unwanted` one of another case.
fn renames(paths: &HashSet<String>, present: &[String], unwanted: &[&String]) -> BTreeMap<String, String> {
    let mut renames = BTreeMap::new();
    if unwanted.is_empty() {
        return renames;
    }
    let by_folded: HashMap<_, _> = unwanted.iter().map(|&path| (id::folded(path), path)).collect();
    for path in paths.iter().filter(|path| present.binary_search(path).is_err()) {
        if let Some(&old) = by_folded.get(&id::folded(path)) {
            renames.insert(path.clone(), old.clone());
        }
    }
    renames
}

//! Settles which file keeps a GUID or UID that several have.
//!
//! Sidecars are so alike that Git takes a removed one and an added one for a rename, and a merge then carries an id
//! from one to another. A user who renames a sidecar to keep its id leaves the same clash for a new level of the old name.

use std::collections::{HashMap, HashSet};

use crate::engine::Engine;
use crate::engine::manifest::Manifest;

/// The id that a file of the new pack would have.
pub struct AssetId {
    pub path: String,
    pub id: String,
    /// Whether the file is there and has no merge conflict, so that scenes may refer to it by this id.
    pub is_settled: bool,
}

/// By its path, the id that each file must take which shares one and has not the best right to it.
pub fn replacements(assets: &[&AssetId], manifest: &Manifest, engine: Engine) -> HashMap<String, String> {
    let taken: HashSet<&String> = assets.iter().map(|asset| &asset.id).collect();
    let mut replacements = HashMap::new();
    if taken.len() == assets.len() {
        return replacements;
    }
    let first_choice = fresh_ids(manifest, engine);
    let second_choice =
        fresh_ids(&Manifest { namespace: format!("{}/", manifest.namespace), ..manifest.clone() }, engine);

    let mut by_right = assets.to_vec();
    by_right.sort_by_key(|asset| (!asset.is_settled, first_choice.get(&asset.path) != Some(&asset.id)));
    let mut kept = HashSet::new();
    for asset in by_right {
        if kept.insert(&asset.id) {
            continue;
        }
        let mut choices = first_choice.get(&asset.path).into_iter().chain(second_choice.get(&asset.path));
        if let Some(id) = choices.find(|id| !taken.contains(id)) {
            replacements.insert(asset.path.clone(), id.clone());
        }
    }
    replacements
}

/// By its path, the id that each file has in a first pack.
fn fresh_ids(manifest: &Manifest, engine: Engine) -> HashMap<String, String> {
    let mut ids = HashMap::new();
    for file in (engine.spec().files)(manifest) {
        let text = file.content.text(None).unwrap_or_default();
        if let Some(id) = (engine.spec().id_in)(&text) {
            ids.insert(file.path, id.to_owned());
        }
    }
    ids
}

//! What can be learned from a manifest that is no JSON: one with merge conflicts, or one that was edited or cut short.

use serde::de::DeserializeOwned;

use crate::base::conflict;
use crate::engine::manifest::{self, Manifest, Members};

/// All the records of both sides of a merge. Where they differ, ours counts.
pub fn manifest(text: &str) -> Manifest {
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

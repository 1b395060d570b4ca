//! The sprites of an atlas page. Scenes refer to one by the page's GUID and its `internalID`, so an id never changes.

use std::collections::{HashMap, HashSet};

use super::yaml::{Node, quote, unquote};
use crate::base::id;
use crate::engine::manifest::{ImageRecord, Manifest, TextureRecord};
use crate::engine::stable_id;

/// Unity's class id for a sprite.
const SPRITE_CLASS: &str = "213";

/// Makes the importer's sprites be `images`. One that is there keeps everything but its rectangle and the
/// case of its name.
pub fn set(importer: &mut Node, manifest: &Manifest, page: &TextureRecord, images: &[&ImageRecord]) {
    let listed_ids = listed_ids(importer);
    let list = importer.member("spriteSheet").member("sprites");
    let wanted: HashSet<&str> = images.iter().map(|image| &*image.name).collect();
    let present: HashSet<String> = list.children.iter().map(name).collect();
    // Each version of the editor has its own order and tables, which stand for as long as the sprites do.
    let same_sprites = list.children.len() == wanted.len() && wanted.iter().all(|&name| present.contains(name));

    if !same_sprites {
        let mut old: HashMap<_, _> =
            list.children.drain(..).map(|sprite| (id::folded(&name(&sprite)), sprite)).collect();
        for image in images {
            let key = id::folded(&image.name);
            match old.remove(&key) {
                Some(mut sprite) => {
                    if name(&sprite) != image.name {
                        sprite.set("name", quote(&image.name));
                    }
                    list.children.push(sprite);
                }
                None => list.add_lines(&new_sprite(manifest, &image.name, listed_ids.get(&key))),
            }
        }
    }
    let by_name: HashMap<&str, &ImageRecord> = images.iter().map(|&image| (&*image.name, image)).collect();
    for sprite in &mut list.children {
        if let Some(image) = by_name.get(&*name(sprite)) {
            place(sprite.member("rect"), page, image);
        }
    }
    if !same_sprites {
        list_ids(importer, &listed_ids);
    }
}

/// The names of the sprites in a page's `.meta`.
pub fn names(meta: &str) -> Vec<String> {
    let Ok(root) = Node::parse(meta) else { return Vec::new() };
    root.children_at(&["TextureImporter", "spriteSheet", "sprites"]).iter().map(name).collect()
}

/// A sprite as it is before anyone edits it.
pub fn unedited() -> Node {
    let mut list = Node::default();
    list.add_lines(&new_sprite(&Manifest::default(), "", None));
    list.children.remove(0)
}

pub fn name(sprite: &Node) -> String {
    sprite.get("name").map(|name| unquote(name.value())).unwrap_or_default()
}

fn place(rect: &mut Node, page: &TextureRecord, image: &ImageRecord) {
    rect.set("x", image.x);
    // Unity counts rows from the bottom.
    rect.set("y", page.height.saturating_sub(image.y).saturating_sub(image.height));
    rect.set("width", image.width);
    rect.set("height", image.height);
}

fn new_sprite(manifest: &Manifest, name: &str, listed_id: Option<&String>) -> String {
    let sprite_id = stable_id(manifest, name);
    // Positive, and never zero, which means no object.
    let internal_id = listed_id.cloned().unwrap_or_else(|| ((sprite_id >> 65) | 1).to_string());
    let name = quote(name);
    format!(
        "\
- serializedVersion: 2
  name: {name}
  rect:
    serializedVersion: 2
  alignment: 0
  pivot: {{x: 0.5, y: 0.5}}
  border: {{x: 0, y: 0, z: 0, w: 0}}
  customData:
  outline: []
  physicsShape: []
  tessellationDetail: 0
  bones: []
  spriteID: {sprite_id:032x}
  internalID: {internal_id}
  vertices: []
  indices:
  edges: []
  weights: []"
    )
}

/// The ids that the importer's two tables give to folded names. The editor may list one whose sprite is gone or has none.
fn listed_ids(importer: &Node) -> HashMap<String, String> {
    let mut ids = HashMap::new();
    for row in importer.children_at(&["internalIDToNameTable"]) {
        let id = row.get("first").and_then(|first| first.get(SPRITE_CLASS));
        if let (Some(id), Some(name)) = (id, row.get("second")) {
            ids.insert(id::folded(&unquote(name.value())), id.value().to_owned());
        }
    }
    for row in importer.children_at(&["spriteSheet", "nameFileIdTable"]) {
        ids.insert(id::folded(&unquote(row.key())), row.value().to_owned());
    }
    ids
}

/// Writes both tables anew from the sprites.
fn list_ids(importer: &mut Node, listed_ids: &HashMap<String, String>) {
    let (mut by_id, mut by_name) = (String::new(), String::new());
    for sprite in &importer.member("spriteSheet").member("sprites").children {
        let name = name(sprite);
        let own_id = sprite.get("internalID").map(Node::value).filter(|&id| id != "0");
        if let Some(id) = own_id.or(listed_ids.get(&id::folded(&name)).map(String::as_str)) {
            let name = quote(&name);
            by_id += &format!("- first:\n    {SPRITE_CLASS}: {id}\n  second: {name}\n");
            by_name += &format!("{name}: {id}\n");
        }
    }
    let fill = |table: &mut Node, rows: &str| {
        table.children.clear();
        table.add_lines(rows);
    };
    fill(importer.member("internalIDToNameTable"), &by_id);
    fill(importer.member("spriteSheet").member("nameFileIdTable"), &by_name);
}

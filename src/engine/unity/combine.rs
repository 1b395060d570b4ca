//! Makes one `.meta` of the two sides of a merge conflict, with the sprites and the edits of both.

use std::collections::{HashMap, HashSet};

use super::yaml::Node;
use super::{meta, sprites};

/// Where both sides have changed a setting from what thumbgen first writes, ours counts.
pub fn sides(ours: String, theirs: String) -> String {
    let (mut combined, other) = match (Node::parse(&ours), Node::parse(&theirs)) {
        (Ok(ours), Ok(theirs)) => (ours, theirs),
        (_, Err(_)) => return ours,
        (Err(_), _) => return theirs,
    };
    combine_members(&mut combined, other, Node::parse(meta::TEXTURE_IMPORTER).ok().as_ref());
    combined.to_text(if ours.contains("\r\n") { "\r\n" } else { "\n" })
}

fn combine_members(ours: &mut Node, theirs: Node, unedited: Option<&Node>) {
    for member in theirs.children {
        let unedited = unedited.and_then(|unedited| unedited.get(member.key()));
        let Some(own) = ours.children.iter_mut().find(|own| own.key() == member.key()) else {
            ours.children.push(member);
            continue;
        };
        match member.key() {
            _ if unedited.is_some_and(|unedited| own.says_the_same_as(unedited)) => *own = member,
            "sprites" => combine_sprites(own, member),
            "internalIDToNameTable" => combine_rows(own, member),
            _ if own.is_mapping() && member.is_mapping() => combine_members(own, member, unedited),
            _ => {}
        }
    }
}

fn combine_sprites(ours: &mut Node, theirs: Node) {
    let (places, unedited): (HashMap<_, _>, _) =
        (ours.children.iter().map(sprites::name).zip(0..).collect(), sprites::unedited());
    for sprite in theirs.children {
        match places.get(&sprites::name(&sprite)) {
            Some(&place) => combine_members(&mut ours.children[place], sprite, Some(&unedited)),
            None => ours.children.push(sprite),
        }
    }
}

fn combine_rows(ours: &mut Node, theirs: Node) {
    let known: HashSet<_> = ours.children.iter().map(|row| row.to_text("\n")).collect();
    ours.children.extend(theirs.children.into_iter().filter(|row| !known.contains(&row.to_text("\n"))));
}

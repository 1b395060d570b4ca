//! Godot's scenes and resources as text: sections such as `[node name="Boot"]`, each with lines of `key = value`.

use super::code::{self, Dialect};
use super::tree::{Content, Member, Tree};
use crate::base::Result;
use crate::format::Source;

pub fn claims(source: &Source) -> bool {
    source.text.trim_start().starts_with("[gd_")
}

pub fn parse<'a>(source: &Source<'a>) -> Result<Tree<'a>> {
    let mut sections: Vec<(&str, Vec<Member>)> = Vec::new();
    for (key, value) in code::parse(source, Dialect::Godot)?.to_members() {
        if key.is_empty() && value.place.starts_with('[') {
            sections.push((value.place, Vec::new()));
        } else if let Some((_, properties)) = sections.last_mut() {
            properties.push((key, value));
        }
    }
    sections.retain(|(_, properties)| !properties.is_empty());
    let mut sections: Vec<_> = sections.into_iter().map(|(header, properties)| section(header, properties)).collect();
    if sections.len() == 1 && sections[0].place.starts_with("[resource") {
        return Ok(sections.remove(0));
    }
    Ok(Tree::new(source.text, Content::Scope(sections.into_iter().map(|section| ("".into(), section)).collect())))
}

fn section<'a>(header: &'a str, mut properties: Vec<Member<'a>>) -> Tree<'a> {
    if let Some((_, rest)) = header.split_once(" name=\"")
        && let Some((name, _)) = rest.split_once('"')
    {
        properties.push(("name".into(), Tree::new(name, Content::Text(name.into()))));
    }
    Tree::map(header, properties)
}

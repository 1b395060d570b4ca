//! What every `.meta` shares: a GUID that stays, and the merge into what the editor has written.

use super::yaml::Node;
use crate::base::{Diagnostic, Result};
use crate::engine::manifest::Manifest;
use crate::engine::{File, stable_id};

/// The importers that have no setting of ours.
#[derive(Clone, Copy)]
pub enum Importer {
    Folder,
    Text,
    Script,
    Assembly,
}

/// The `.meta` of the file or folder at `path`.
pub fn file<'a>(manifest: &'a Manifest, path: &str, importer: Importer) -> File<'a> {
    let (head, fields) = match importer {
        Importer::Folder => ("folderAsset: yes\nDefaultImporter", ""),
        Importer::Text => ("TextScriptImporter", ""),
        Importer::Assembly => ("AssemblyDefinitionImporter", ""),
        Importer::Script => (
            "MonoImporter",
            "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n",
        ),
    };
    let body =
        format!("{head}:\n  externalObjects: {{}}\n{fields}  userData:\n  assetBundleName:\n  assetBundleVariant:\n");
    let guid = stable_id(manifest, path);
    File::sidecar(format!("{path}.meta"), move |old| merge(guid, &body, old, |_| Ok(())))
}

pub fn guid_in(text: &str) -> Option<&str> {
    text.lines().find_map(|line| line.strip_prefix("guid: ")).map(str::trim)
}

/// Applies `edit` to the `old` file, or to a new one made of `guid` and `body`. If that changes nothing, the old text
/// comes back to the byte.
pub fn merge(guid: u128, body: &str, old: Option<&str>, edit: impl FnOnce(&mut Node) -> Result<()>) -> Result<String> {
    let new;
    let text = match old {
        Some(old) if !old.trim().is_empty() => old,
        _ => {
            new = format!("fileFormatVersion: 2\nguid: {guid:032x}\n{body}");
            &new
        }
    };
    let before = Node::parse(text).map_err(|error| error.with_hint(HINT))?;
    if before.get("guid").is_none_or(|guid| guid.value().is_empty()) {
        return Err(Diagnostic::error("this .meta file has no `guid`").with_hint(HINT));
    }
    let mut after = before.clone();
    edit(&mut after)?;
    Ok(if after == before { text.into() } else { after.to_text(if text.contains("\r\n") { "\r\n" } else { "\n" }) })
}

const HINT: &str = "mend it or restore it from version control; if you delete it, scenes may lose the asset";

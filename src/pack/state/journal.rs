//! The files in a folder that thumbgen wrote, or was about to write when it was stopped.

use xxhash_rust::xxh3::xxh3_128;

use super::{Validity, hash_text, load, parse_hash, store};
use crate::base::{Result, id};
use crate::pack::folder::Folder;

const FILE_NAME: &str = "journal";

/// A file that thumbgen wrote, or was about to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Claim {
    pub path: String,
    /// `None` for a sidecar, which the editor changes too.
    pub hash: Option<u128>,
}

/// The claims in their order, without any that leads out of the folder.
pub fn read(folder: &Folder) -> Vec<Claim> {
    let mut claims = Vec::new();
    for line in String::from_utf8_lossy(&load(folder, FILE_NAME, Validity::SameFormat)).lines() {
        if let Some((hash, path)) = line.split_once(' ')
            && stays_inside(path)
        {
            claims.push(Claim { path: path.to_owned(), hash: parse_hash(hash) });
        }
    }
    claims
}

pub fn write<'a>(folder: &Folder, claims: impl IntoIterator<Item = &'a Claim>) -> Result<()> {
    let mut text = String::new();
    for Claim { path, hash } in claims {
        text.extend([&hash.map_or_else(|| "-".to_owned(), hash_text), " ", path, "\n"]);
    }
    store(folder, FILE_NAME, text.as_bytes())
}

/// Hidden names are refused too, which covers `..` and thumbgen's own state.
pub fn stays_inside(path: &str) -> bool {
    path.split('/').all(|name| !name.is_empty() && !name.starts_with('.') && name.chars().all(id::is_allowed))
}

/// A file's hash. Git may have given text the line ends of Windows, which makes it no other file.
pub fn content_hash(path: &str, bytes: &[u8]) -> u128 {
    if path.ends_with(".png") || !bytes.contains(&b'\r') {
        return xxh3_128(bytes);
    }
    xxh3_128(&bytes.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<_>>())
}

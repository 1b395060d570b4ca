//! What a pack keeps in its hidden folder: the [`journal`], the [`cache`] and the [`receipt`](super::receipt).
//!
//! Each file starts with the same version key, which names the format of the three and the build of thumbgen that
//! wrote them. What thumbgen worked out holds only for that build, since another may grade or draw differently under
//! the same version number. Which files it wrote is a fact, and holds for as long as the format does.

pub mod cache;
pub mod journal;

use std::hash::Hash;
use std::sync::LazyLock;

use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::folder::Folder;
use crate::base::Result;

const KEY_START: &str = "# thumbgen state ";
/// Raised when the lines of any of the files change their meaning.
const FORMAT: &str = "1";

static BUILD: LazyLock<String> = LazyLock::new(|| {
    let program = std::env::current_exe().and_then(|path| path.metadata());
    let stamp = program.ok().map(|program| (program.len(), program.modified().ok()));
    hash_text(xxh3_128(format!("{} {stamp:?}", env!("CARGO_PKG_VERSION")).as_bytes()))
});

/// How much of the version key a file must match to be of use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Validity {
    SameFormat,
    SameBuild,
}

/// What follows a file's key. It is empty if the file is missing, unreadable or of no use.
pub fn load(folder: &Folder, name: &str, validity: Validity) -> Vec<u8> {
    let mut bytes = folder.read_state(name);
    // A stored file with no key is in format 1.
    let key_length = match bytes.iter().position(|&byte| byte == b'\n') {
        _ if !bytes.starts_with(KEY_START.as_bytes()) => 0,
        Some(end) => end + 1,
        None => bytes.len(),
    };
    let key = String::from_utf8(bytes.drain(..key_length).collect()).unwrap_or_default();
    let (format, build) = key.trim_start_matches(KEY_START).trim_end().split_once(' ').unwrap_or(("1", ""));
    let is_valid = format == FORMAT && (validity == Validity::SameFormat || build == *BUILD);
    if is_valid { bytes } else { Vec::new() }
}

pub fn store(folder: &Folder, name: &str, bytes: &[u8]) -> Result<()> {
    folder.write_state(".gitignore", b"*\n")?;
    folder.write_state(name, &[format!("{KEY_START}{FORMAT} {}\n", *BUILD).as_bytes(), bytes].concat())
}

/// A hash that holds only for [`Validity::SameBuild`], since another compiler may hash a value differently.
pub fn hash_of(value: impl Hash) -> u128 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.digest128()
}

pub fn hash_text(hash: u128) -> String {
    format!("{hash:032x}")
}

pub fn parse_hash(text: &str) -> Option<u128> {
    u128::from_str_radix(text, 16).ok()
}

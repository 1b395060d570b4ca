//! One file of art, and the names by which a recipe knows its pictures.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::settings::Settings;
use crate::base::{Result, id};
use crate::format::art::artwork;
use crate::project::files::paths::{path_from, real_path};
use crate::project::files::source::{InputFile, Origin};
use crate::puzzle::import::{self, Subject};

pub struct Art {
    pub source: InputFile,
    /// The [`key_of`] its path, by which the levels that were made of it are found.
    pub key: PathBuf,
    /// Where the notes say it is.
    pub path: PathBuf,
    /// Empty if the file cannot be read.
    pub hash: String,
    /// Its id, its path from the recipe, and the like, each with the folders above it.
    names: Vec<String>,
}

impl Art {
    /// `base` is the folder of the recipe.
    pub fn new(source: InputFile, base: &Path) -> Self {
        let hash = source.bytes().map_or_else(|_| String::new(), |bytes| file_hash(&bytes));
        // Standard input has no name that would tell one picture from another.
        let is_piped = matches!(source.origin, Origin::Bytes(_));
        let path = if is_piped { format!("stdin-{hash}").into() } else { source.path.clone() };
        let with_extension = format!("{}.{}", source.id, source.path.extension().unwrap_or_default().display());
        let own = [source.id.clone(), with_extension, path_from(base, &path)];
        let names = own.iter().flat_map(|name| id::folders_above(name).chain([&**name])).map(id::folded).collect();
        Self { key: key_of(&path), path, hash, names, source }
    }

    /// The folded names of the picture with this suffix. The empty suffix stands for the whole file.
    pub fn names(&self, picture: &str) -> Vec<String> {
        self.names.iter().cloned().chain([id::folded(&self.id_of(picture))]).collect()
    }

    pub fn id_of(&self, suffix: &str) -> String {
        format!("{}{suffix}", self.source.id)
    }

    pub fn subjects(&self, settings: &Settings) -> Result<Vec<Subject>> {
        let (bytes, sprites) = (self.source.bytes()?, &settings.sprites);
        // A folder may have other art beside its Aseprite files.
        if self.source.origin != Origin::Walked {
            artwork::check_parts(&bytes, sprites)?;
        }
        let artwork = artwork::read(&bytes, sprites, settings.recipe.rendering())?;
        import::find_subjects(artwork, &settings.recipe)
    }
}

/// One spelling for all the ways to reach a file. A link to other art is art of its own, with its own level.
pub fn key_of(path: &Path) -> PathBuf {
    real_path(&path.with_file_name("")).join(path.file_name().unwrap_or_default())
}

/// An SVG is the same art whichever line endings a checkout gives it.
fn file_hash(bytes: &[u8]) -> String {
    let is_text = |text: &&str| text.contains('\r') && !text.contains('\0');
    let text = str::from_utf8(bytes).ok().filter(is_text).map(|text| text.replace("\r\n", "\n"));
    format!("{:016x}", xxh3_64(text.as_ref().map_or(bytes, String::as_bytes)))
}

//! Remembers the outputs that thumbgen wrote, since a text does not show that by itself.
//!
//! The user's cache folder has a file of hashes for each output folder. Losing it costs a needless copy, so no fault in
//! reading or writing it is an error.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128, xxh3_128_with_seed};

use super::disk;
use super::paths::real_path;

type Hash = [u8; 16];

/// What is new is saved when this is dropped.
#[derive(Default)]
pub struct WrittenFiles(HashMap<PathBuf, FolderRecord>);

struct FolderRecord {
    file: Option<PathBuf>,
    known: HashSet<Hash>,
    new: Vec<Hash>,
}

impl WrittenFiles {
    pub fn has(&mut self, path: &Path, bytes: &[u8]) -> bool {
        self.of_folder(path).known.contains(&hash(path, bytes))
    }

    pub fn add(&mut self, path: &Path, bytes: &[u8]) {
        let (record, hash) = (self.of_folder(path), hash(path, bytes));
        record.new.extend(record.known.insert(hash).then_some(hash));
    }

    fn of_folder(&mut self, path: &Path) -> &mut FolderRecord {
        self.0.entry(path.with_file_name("")).or_insert_with_key(|folder| {
            let name = format!("{:032x}", xxh3_128(real_path(folder).as_os_str().as_encoded_bytes()));
            let file = etcetera::choose_base_strategy().ok().map(|user| user.cache_dir().join("thumbgen").join(name));
            let hashes = file.as_ref().and_then(|file| fs::read(file).ok()).unwrap_or_default();
            FolderRecord { file, known: hashes.as_chunks().0.iter().copied().collect(), new: Vec::new() }
        })
    }
}

impl Drop for WrittenFiles {
    fn drop(&mut self) {
        for FolderRecord { file, new, .. } in self.0.values().filter(|record| !record.new.is_empty()) {
            let Some(file) = file else { continue };
            // Runs at once each append their own.
            let open = || File::options().append(true).create(true).open(file);
            let _ = disk::in_folder(&file.with_file_name(""), open).and_then(|mut it| it.write_all(new.as_flattened()));
        }
    }
}

/// Of the name and the bytes, without the line ends that Git may have changed.
fn hash(path: &Path, bytes: &[u8]) -> Hash {
    let bytes: Vec<_> = bytes.iter().copied().filter(|&byte| byte != b'\r').collect();
    xxh3_128_with_seed(&bytes, xxh3_64(path.file_name().unwrap_or_default().as_encoded_bytes())).to_le_bytes()
}

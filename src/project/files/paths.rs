//! Questions about paths that need little or nothing from the disk.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

use walkdir::DirEntry;

pub fn is_hidden(entry: &DirEntry) -> bool {
    #[cfg(windows)]
    {
        const HIDDEN: u32 = 2;
        use std::os::windows::fs::MetadataExt;
        if entry.metadata().is_ok_and(|metadata| metadata.file_attributes() & HIDDEN != 0) {
            return true;
        }
    }
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The name without its extension.
pub fn stem(path: &Path) -> Cow<'_, str> {
    path.file_stem().unwrap_or_default().to_string_lossy()
}

/// The empty path, which is what a bare file name has for a parent, as one that can be opened.
pub fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// One spelling for all the ways to reach a file, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let resolved = |start: &Path| {
        let mut real = or_current(start).canonicalize().ok()?;
        real.extend(path.strip_prefix(start).ok()?);
        Some(real)
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| lexical_path(path))
}

/// One spelling for most ways to reach a file, found without asking the disk.
pub fn lexical_path(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// A [`lexical_path`] in which each `..` has cancelled the folder before it.
pub fn tidy_path(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in lexical_path(or_current(path)).components() {
        match part {
            Component::ParentDir => _ = tidy.pop(),
            part => tidy.push(part),
        }
    }
    tidy
}

/// A path as text, with `/` on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The way from a folder to a file, [`with_slashes`]. To another drive it is the whole path.
pub fn path_from(folder: &Path, file: &Path) -> String {
    let (folder, file) = (tidy_path(folder), tidy_path(file));
    let from = |(ups, above): (usize, &Path)| Some("../".repeat(ups) + &with_slashes(file.strip_prefix(above).ok()?));
    folder.ancestors().enumerate().find_map(from).unwrap_or_else(|| with_slashes(&file))
}

//! Where a command's files go.

use std::path::{Path, PathBuf};

use super::paths::{extension, is_stream};
use super::source::{Found, InputFile, Origin};
use crate::base::{Diagnostic, Result, id};

/// The folder for several pictures when none is named.
pub const DEFAULT_FOLDER: &str = "thumbs";

/// Extensions that promise a binary format, which neither text nor a folder should be given.
const BINARY_EXTENSIONS: &[&str] = &[
    "png", "apng", "gif", "jpg", "jpeg", "bmp", "webp", "avif", "svg", "tga", "tif", "tiff", "ico", "psd", "ase",
    "aseprite", "pbm", "pgm", "ppm", "pnm", "pdf", "zip", "gz", "7z", "xlsx", "docx", "mp4", "webm",
];
/// Extensions of text files, which a folder should not be given either.
const TEXT_EXTENSIONS: &[&str] =
    &["txt", "json", "jsonl", "xml", "csv", "html", "md", "toml", "yaml", "yml", "rle", "non", "sdm", "sdk"];

/// What the inputs hold, which decides where their pictures go.
#[derive(Clone, Copy, Debug)]
pub enum InputShape {
    OneFile {
        entries: usize,
        is_list: bool,
        is_image: bool,
    },
    /// No file, or one that cannot be read: a run will only report why.
    Nothing,
    SeveralFiles,
}

impl InputShape {
    pub fn may_have_several_levels(self) -> bool {
        matches!(self, Self::SeveralFiles | Self::OneFile { entries: 2.., .. })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    Stdout,
    File(PathBuf),
    /// Holds `<id>.<extension>` for each level.
    Folder(PathBuf),
}

impl Destination {
    /// What `-o PATH` means for a command that writes files with one of these extensions.
    pub fn named(path: &Path, extensions: &[&str]) -> Result<Self> {
        let is_device = path.metadata().is_ok_and(|metadata| !metadata.is_dir() && !metadata.is_file());
        if is_stream(path) {
            Ok(Self::Stdout)
        } else if is_device || !is_evidently_a_folder(path) && extensions.contains(&&*extension(path)) {
            Ok(Self::File(path.to_owned()))
        } else if is_named_like_a_file(path) {
            Err(wrong_extension(path, extensions).with_hint("for a folder of that name, end it with `/`"))
        } else {
            Ok(Self::Folder(path.to_owned()))
        }
    }

    /// Where a batch's pictures go.
    pub fn of_pictures(named: Option<&Path>, extension: &str, found: &Found, shape: InputShape) -> Result<Self> {
        let Some(path) = named else { return Ok(Self::default_for(found, shape, extension)) };
        match Self::named(path, &[extension])? {
            Self::File(_) | Self::Stdout if shape.may_have_several_levels() => {
                let error =
                    Diagnostic::usage(format!("`-o {}` takes one picture, but there are several", path.display()));
                let sheet = if extension == "pdf" { "; `thumbgen sheet` puts many in one PDF" } else { "" };
                Err(error.with_hint(format!("name a folder with -o, or choose one with --id{sheet}")))
            }
            destination => Ok(destination),
        }
    }

    /// The picture of a lone text file goes beside it.
    fn default_for(found: &Found, shape: InputShape, extension: &str) -> Self {
        let is_lone_text = matches!(shape, InputShape::OneFile { entries: 1, is_list: false, is_image: false });
        match &found.sources[..] {
            [InputFile { origin: Origin::Named, path, .. }] if is_lone_text => {
                Self::File(path.with_extension(extension))
            }
            [InputFile { origin: Origin::Bytes(_), id, .. }] if is_lone_text => {
                Self::File(format!("{id}.{extension}").into())
            }
            _ => Self::Folder(DEFAULT_FOLDER.into()),
        }
    }

    /// Refuses a folder that cannot be one, which would otherwise be said again for each level.
    pub fn check(&self) -> Result<()> {
        let Self::Folder(folder) = self else { return Ok(()) };
        match folder.ancestors().find(|path| path.exists()) {
            Some(file) if !file.is_dir() => {
                Err(Diagnostic::error(format!("cannot write to {}: this is not a folder", folder.display()))
                    .in_file(file))
            }
            _ => Ok(()),
        }
    }

    /// The file for a level, or `None` for standard output.
    pub fn path(&self, id: &str, extension: &str, warnings: &mut Vec<Diagnostic>) -> Result<Option<PathBuf>> {
        match self {
            Self::Stdout => Ok(None),
            Self::File(path) => Ok(Some(path.clone())),
            Self::Folder(folder) => {
                if let Some(name) = id.split('/').find(|name| id::is_reserved_on_windows(name)) {
                    let problem = Diagnostic::error(format!("Windows reserves the name `{name}` for a device"));
                    let problem = problem.with_hint("rename the puzzle");
                    if cfg!(windows) {
                        return Err(problem);
                    }
                    warnings.push(problem.into_warning());
                }
                let mut path = folder.clone();
                path.extend(format!("{id}.{extension}").split('/'));
                Ok(Some(path))
            }
        }
    }
}

/// Refuses a file whose name promises another format than it is to have. Text may have any name but a binary file's.
pub fn check_file_name(path: &Path, extensions: &[&str]) -> Result<()> {
    let own = extension(path);
    let is_binary = |extension: &&str| BINARY_EXTENSIONS.contains(extension);
    let promises_a_format = is_binary(&&*own) || extensions.iter().any(is_binary) && TEXT_EXTENSIONS.contains(&&*own);
    if promises_a_format && !extensions.contains(&&*own) { Err(wrong_extension(path, extensions)) } else { Ok(()) }
}

/// Refuses to make a folder that would pass for a file.
pub fn check_folder_name(path: &Path) -> Result<()> {
    if is_named_like_a_file(path) {
        let error = Diagnostic::usage(format!("cannot write {}: the output is a folder", path.display()));
        return Err(error.with_hint("for a folder of that name, end it with `/`"));
    }
    Ok(())
}

fn is_evidently_a_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir()
}

fn is_named_like_a_file(path: &Path) -> bool {
    let own = extension(path);
    (BINARY_EXTENSIONS.contains(&&*own) || TEXT_EXTENSIONS.contains(&&*own)) && !is_evidently_a_folder(path)
}

fn wrong_extension(path: &Path, extensions: &[&str]) -> Diagnostic {
    let formats = extensions.join(" or ").to_uppercase();
    Diagnostic::usage(format!("cannot write {}: the output is {formats}", path.display()))
}

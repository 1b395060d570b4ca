//! Zip and tar files. They record no time or owner, so the same entries always give the same bytes.

use std::io::{Cursor, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

#[derive(Clone)]
pub struct Entry {
    path: String,
    bytes: Vec<u8>,
    mode: u32,
}

impl Entry {
    pub fn document(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into(), mode: 0o644 }
    }

    pub fn program(path: impl Into<String>, bytes: &[u8]) -> Self {
        Self { mode: 0o755, ..Self::document(path, bytes) }
    }
}

pub fn zip(folder: &str, entries: &[Entry]) -> Result<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for Entry { path, bytes, mode } in entries {
        writer.start_file(format!("{folder}/{path}"), SimpleFileOptions::default().unix_permissions(*mode))?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}

pub fn tar_gz(folder: &str, entries: &[Entry]) -> Result<Vec<u8>> {
    /// The start of 2000. Some tools warn about a time of zero.
    const MODIFIED: u64 = 946_684_800;
    let mut builder = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for Entry { path, bytes, mode } in entries {
        let mut header = tar::Header::new_ustar();
        header.set_entry_type(tar::EntryType::Regular);
        header.set_size(bytes.len() as u64);
        header.set_mode(*mode);
        header.set_mtime(MODIFIED);
        header.set_uid(0);
        header.set_gid(0);
        builder.append_data(&mut header, format!("{folder}/{path}"), &bytes[..])?;
    }
    Ok(builder.into_inner()?.finish()?)
}

//! Formats that are recognised but not read, each with the way out.

use crate::base::{Diagnostic, Position, Result};

pub struct ForeignFormat {
    signature: &'static [u8],
    /// What its first bytes also hold, where other formats have the same signature.
    marker: &'static [u8],
    what: &'static str,
    way_out: &'static str,
    /// Whether levels are often kept in it, so that a search must not pass over it.
    pub may_hold_levels: bool,
}

/// How many bytes [`identify`] looks at.
pub const SIGNATURE_BYTES: usize = 4096;

const fn data(signature: &'static [u8], what: &'static str, way_out: &'static str) -> ForeignFormat {
    ForeignFormat { signature, marker: b"", what, way_out, may_hold_levels: true }
}

const fn media(signature: &'static [u8], what: &'static str, way_out: &'static str) -> ForeignFormat {
    ForeignFormat { signature, marker: b"", what, way_out, may_hold_levels: false }
}

const AS_PNG: &str = "export the pixel art as PNG";
const AS_CSV: &str = "save the sheet as CSV";
const AS_JSON: &str = "export the levels with `sqlite3 -json FILE \"select * from TABLE\" > levels.json`";
const PICKLE: &str = "a Python pickle";
const UNPICKLE: &str = "load it in Python and export the levels with `json.dump`";

const FORMATS: &[ForeignFormat] = &[
    data(b"SQLite format 3\0", "an SQLite database", AS_JSON),
    data(b"\x80\x02", PICKLE, UNPICKLE),
    data(b"\x80\x03", PICKLE, UNPICKLE),
    data(b"\x80\x04", PICKLE, UNPICKLE),
    data(b"\x80\x05", PICKLE, UNPICKLE),
    data(b"(lp0\n", PICKLE, UNPICKLE),
    data(b"(dp0\n", PICKLE, UNPICKLE),
    data(b"\x93NUMPY", "a NumPy array", "export it as text with `numpy.savetxt`"),
    data(b"bplist00", "a binary property list", "export it as XML with `plutil -convert xml1 FILE`"),
    data(b"\xac\xed\0\x05", "a serialised Java object", "export the levels as JSON from the program that wrote it"),
    data(b"PAR1", "a Parquet table", "export it as CSV"),
    ForeignFormat { marker: b"xl/", ..data(b"PK\x03\x04", "an Excel workbook (xlsx)", AS_CSV) },
    ForeignFormat { marker: b"opendocument.spreadsheet", ..data(b"PK\x03\x04", "a spreadsheet (ods)", AS_CSV) },
    media(b"PK\x03\x04", "a ZIP archive or an Office document (xlsx)", "unpack it, or save the sheet as CSV"),
    media(b"\xd0\xcf\x11\xe0", "an Office document", AS_CSV),
    media(b"RSRC", "a binary Godot resource", "save it as .tres or .tscn"),
    media(b"\x1f\x8b", "a gzip archive", "unpack it first"),
    media(b"\xff\xd8\xff", "a JPEG photograph", "`thumbgen import` makes a puzzle of it"),
    media(b"RIFF", "a WebP image or another RIFF file", "`thumbgen import` makes a puzzle of WebP"),
    media(b"8BPS", "a Photoshop document", AS_PNG),
    media(b"II*\0", "a TIFF image", AS_PNG),
    media(b"%PDF-", "a PDF document", "export the puzzles as text"),
    media(b"{\\rtf", "rich text (RTF)", "save it as plain text"),
    media(b"version https://git-lfs", "a Git LFS pointer", "fetch the real file with `git lfs pull`"),
];

pub fn identify(bytes: &[u8]) -> Option<&'static ForeignFormat> {
    let start = &bytes[..bytes.len().min(SIGNATURE_BYTES)];
    // A board may be called `RIFF`, but binary data has zeros or bytes past ASCII.
    let is_binary = || {
        start.iter().take(64).any(|&byte| byte == 0) || str::from_utf8(start).is_err_and(|it| it.error_len().is_some())
    };
    FORMATS.iter().find(|format| {
        start.starts_with(format.signature)
            && (format.marker.is_empty() || start.windows(format.marker.len()).any(|bytes| bytes == format.marker))
            && (!format.signature.iter().all(u8::is_ascii_alphanumeric) || is_binary())
    })
}

pub fn refuse(bytes: &[u8]) -> Result<()> {
    let Some(ForeignFormat { what, way_out, .. }) = identify(bytes) else { return Ok(()) };
    Err(Diagnostic::error(format!("this is {what}, which thumbgen does not read: {way_out}")).at(Position::START))
}

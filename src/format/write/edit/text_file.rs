//! A text file that is edited in place, and so keeps its line ends, its byte order mark and its encoding.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::base::{Position, Result};
use crate::format::{Document, text};

/// Other text in place of some.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

pub struct TextFile {
    pub text: String,
    encoding: &'static Encoding,
}

impl TextFile {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        text::decode(bytes)?;
        let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
        Ok(Self { text: encoding.decode_without_bom_handling(bytes).0.into_owned(), encoding })
    }

    /// The file's bytes after some splices. `None` if two overlap. Insertions at one place keep their order.
    pub fn with<'a>(&self, splices: impl IntoIterator<Item = &'a Splice>) -> Option<Vec<u8>> {
        let mut splices: Vec<_> = splices.into_iter().collect();
        splices.sort_by_key(|splice| splice.range.start);
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        for splice in splices {
            text += self.text.get(copied..splice.range.start)?;
            text += &splice.text;
            copied = splice.range.end;
        }
        text += &self.text[copied..];
        // `encoding_rs` writes UTF-8 when it is asked for UTF-16, as browsers do.
        Some(match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        })
    }

    /// For each entry, the text from where it starts to where the next does.
    pub fn regions(&self, document: &Document) -> Vec<Range<usize>> {
        let mut positions: Vec<_> = document.entries.iter().map(|entry| entry.position).collect();
        positions.sort_unstable();
        positions.dedup();
        let offsets = self.offsets(&positions);
        let region = |position: &Position| {
            let index = positions.partition_point(|other| other < position);
            offsets[index]..offsets.get(index + 1).copied().unwrap_or(self.text.len())
        };
        document.entries.iter().map(|entry| region(&entry.position)).collect()
    }

    /// The bytes at which some sorted positions are. Those count lines and columns as the readers see them.
    fn offsets(&self, positions: &[Position]) -> Vec<usize> {
        let (mut offsets, mut here) = (Vec::new(), Position::START);
        for (offset, character) in self.text.char_indices() {
            let rest = &self.text[offset + character.len_utf8()..];
            let is_unseen = offset == 0 && character == '\u{feff}'
                || character == '\r' && (rest.starts_with('\n') || rest.starts_with("\r\n"));
            if is_unseen {
                continue;
            }
            while positions.get(offsets.len()).is_some_and(|&position| position <= here) {
                offsets.push(offset);
            }
            here = match character {
                '\r' | '\n' => Position { line: here.line + 1, column: 1 },
                _ => Position { column: here.column + 1, ..here },
            };
        }
        offsets.resize(positions.len(), self.text.len());
        offsets
    }
}

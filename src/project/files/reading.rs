//! Reads one input, and says what became of it.

use super::paths::extension;
use super::source::{InputFile, Origin};
use crate::base::{Diagnostic, PassReason, Result};
use crate::format::{self, Document, FileFacts, Reading};

pub enum FileOutcome {
    Read(Document),
    /// A walk met it, and it need not be a puzzle. There is a warning if it may be one all the same.
    PassedOver(PassReason, Option<Diagnostic>),
    Failed(Diagnostic),
}

impl InputFile {
    pub fn read(&self) -> FileOutcome {
        match self.with_content(|bytes, facts| self.judge(bytes, facts)) {
            Ok(outcome) => outcome,
            Err(error) if self.is_stray() => FileOutcome::PassedOver(PassReason::Unreadable, Some(self.skipped(error))),
            Err(error) => FileOutcome::Failed(error.in_file(&self.path)),
        }
    }

    /// Calls `read` with its bytes, and with what else readers may know of it.
    pub fn with_content<T>(&self, read: impl FnOnce(&[u8], FileFacts) -> Result<T>) -> Result<T> {
        let bytes = self.bytes()?;
        self.with_facts(|facts| read(&bytes, facts))
    }

    /// Reads other bytes as if they were its own.
    pub fn read_instead(&self, bytes: &[u8]) -> Result<Document> {
        self.with_facts(|facts| match format::read(bytes, facts)? {
            Reading::Levels(document) => Ok(document),
            Reading::LookAlike(_) | Reading::Nothing => Err(format::why_unclaimed(bytes, facts)),
        })
    }

    fn with_facts<T>(&self, read: impl FnOnce(FileFacts) -> T) -> T {
        let mut extension = extension(&self.path);
        if extension.is_empty() && matches!(self.origin, Origin::Bytes(_)) {
            // What has no name and fits no format was most likely meant as a progress string.
            extension.push_str("rle");
        }
        let [is_named_for_levels, is_in_level_folder] = self.name_hints();
        let (declared, is_walked) = (&*self.declared, self.is_walked());
        read(FileFacts { is_named_for_levels, is_in_level_folder, extension: &extension, declared, is_walked })
    }

    fn judge(&self, bytes: &[u8], facts: FileFacts) -> Result<FileOutcome> {
        Ok(match format::read(bytes, facts)? {
            Reading::Levels(document) => FileOutcome::Read(document),
            _ if !self.is_walked() => return Err(format::why_unclaimed(bytes, facts)),
            Reading::LookAlike(_) if self.is_stray() => FileOutcome::PassedOver(PassReason::LookAlike, None),
            Reading::LookAlike(position) => {
                let warning =
                    Diagnostic::warning("this looks like a level, but was not understood; see `thumbgen inspect`");
                FileOutcome::PassedOver(PassReason::LookAlike, Some(self.skipped(warning.at(position))))
            }
            Reading::Nothing => {
                // Plain text beside levels may be one in a layout of its own. Settings are left in peace if they parse.
                let warning = match facts.extension {
                    "txt" | "csv" | "tsv" => Some(format::why_unclaimed(bytes, facts)),
                    "json" | "jsonl" | "ndjson" | "xml" => format::find_damage(bytes, facts),
                    _ => None,
                };
                FileOutcome::PassedOver(PassReason::NoPuzzle, warning.map(|warning| self.skipped(warning)))
            }
        })
    }

    fn skipped(&self, problem: Diagnostic) -> Diagnostic {
        problem.about("skipped").into_warning().in_file(&self.path)
    }
}

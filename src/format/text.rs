//! From bytes to text: UTF-8, or UTF-16 with a byte order mark.

use std::borrow::Cow;

use crate::base::{Diagnostic, Result};

/// The text of a file, in which every line ends in `\n`.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (mut text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        // Writing CRLF through a Windows text stream doubles the CR.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    // UTF-16 without its mark, and binary data, can be valid UTF-8 that has control characters.
    let control = text.bytes().position(|byte| matches!(byte, 0..=8 | 0x0e..=0x1f));
    let undecoded = has_errors.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
    let (at, message) = match (undecoded, control) {
        (Some(at), _) if control.is_none_or(|control| at < control) => (at, "this is not UTF-8".to_owned()),
        (_, Some(at)) => (at, format!("the control character {:#04x} is not text", text.as_bytes()[at])),
        _ => return Ok(text),
    };
    Err(Diagnostic::error(format!("{message}; save the file as UTF-8")).in_text(&text, at..at))
}

/// For a text that is edited in place, and so keeps its byte order mark.
pub fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

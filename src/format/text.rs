//! From bytes to text, in whatever encoding and line ends an editor or a shell saved it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Share, foreign, symbols};
use crate::base::{Diagnostic, Result};

/// Decodes UTF-8, UTF-16, UTF-32 or a legacy encoding. Every line end becomes `\n`.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    decode(bytes).map(|decoded| decoded.text)
}

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// `None` for UTF-32, which the library does not know.
    pub encoding: Option<&'static Encoding>,
    /// Present if the encoding had to be guessed.
    pub warning: Option<Diagnostic>,
}

pub fn decode(bytes: &[u8]) -> Result<Decoded<'_>> {
    refuse_impostor(bytes)?;
    let (mut warning, mut used) = (None, Some(UTF_8));
    let text = if let Some(text) = decode_utf32(bytes) {
        used = None;
        Cow::Owned(text)
    } else if let Some((encoding, bom)) = Encoding::for_bom(bytes).or_else(|| Some((bare_utf16(bytes)?, 0))) {
        used = Some(encoding);
        encoding.decode_without_bom_handling(&bytes[bom..]).0
    } else {
        match str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(error) => {
                let encoding = used.insert(legacy_encoding(bytes, error.valid_up_to(), &mut warning)?);
                encoding.decode_without_bom_handling(bytes).0
            }
        }
    };
    Ok(Decoded { text: tidy(text)?, encoding: used, warning })
}

/// What is inside the fence of a text that was copied from Markdown. Its lines keep their numbers.
pub fn unfenced(text: &str) -> &str {
    let inside = || {
        let fenced = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
        Some(&fenced[fenced.find('\n')?..])
    };
    inside().unwrap_or(text)
}

pub fn refuse_impostor(bytes: &[u8]) -> Result<()> {
    foreign::identify(bytes).map_or(Ok(()), |format| Err(format.refusal()))
}

/// PowerShell writes it on request, and its mark starts like that of UTF-16.
fn decode_utf32(bytes: &[u8]) -> Option<String> {
    let (mark, units) = bytes.as_chunks::<4>().0.split_first()?;
    let orders: [fn([u8; 4]) -> u32; 2] = [u32::from_le_bytes, u32::from_be_bytes];
    let value = orders.into_iter().find(|value| value(*mark) == 0xfeff)?;
    units.iter().map(|&unit| char::from_u32(value(unit))).collect()
}

/// Without a mark, UTF-16 shows in the zero byte of each ASCII character.
fn bare_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    const SAMPLE_BYTES: usize = 128;
    let units = bytes[..bytes.len().min(SAMPLE_BYTES)].as_chunks::<2>().0;
    let is_mostly_ascii = |low: usize| {
        let ascii = units.iter().filter(|unit| unit[1 - low] == 0 && (b'\t'..=b'~').contains(&unit[low]));
        Share::HALF.is_exceeded(ascii.count(), units.len())
    };
    if is_mostly_ascii(0) {
        Some(UTF_16LE)
    } else if is_mostly_ascii(1) {
        Some(UTF_16BE)
    } else {
        None
    }
}

fn legacy_encoding(bytes: &[u8], valid: usize, warning: &mut Option<Diagnostic>) -> Result<&'static Encoding> {
    const SAMPLE_BYTES: usize = 1 << 16;
    if let Some(encoding) = declared_encoding(bytes) {
        return Ok(encoding);
    }
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    let sample = &bytes[valid.saturating_sub(16)..];
    let sample = &sample[..sample.len().min(SAMPLE_BYTES)];
    detector.feed(sample, false);
    let encoding = encoding_of_squares(&bytes[..bytes.len().min(SAMPLE_BYTES)])
        .unwrap_or_else(|| detector.guess(None, chardetng::Utf8Detection::Deny));
    let before = tidy(String::from_utf8_lossy(&bytes[..valid]))?;
    let guess = Diagnostic::warning(format!("the text is not UTF-8, and was read as {}", encoding.name()))
        .with_hint("if a name or title comes out wrong, save the file as UTF-8");
    *warning = Some(guess.in_text(&before, before.len()..before.len()));
    Ok(encoding)
}

/// The East Asian encoding in which a text is mostly cells such as `■□`. The detector knows only languages.
fn encoding_of_squares(bytes: &[u8]) -> Option<&'static Encoding> {
    use encoding_rs::{BIG5, EUC_JP, EUC_KR, GBK, SHIFT_JIS};
    const LEAST_SQUARES: usize = 4;
    [EUC_KR, SHIFT_JIS, GBK, BIG5, EUC_JP].into_iter().find(|encoding| {
        let text = encoding.decode_without_bom_handling(bytes).0;
        let wide = text.chars().filter(|c| !c.is_ascii());
        let squares = wide.clone().filter(|&c| ('■'..='●').contains(&c) && symbols::meaning(c).is_some()).count();
        squares >= LEAST_SQUARES && Share::HALF.is_exceeded(squares, wide.count())
    })
}

/// The legacy encoding that an XML declaration names.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let label = str::from_utf8(declaration).ok()?.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible() && *encoding != UTF_8)
}

/// Unifies line ends, drops invisible marks, and refuses what is no text.
fn tidy(text: Cow<'_, str>) -> Result<Cow<'_, str>> {
    // Not `all`, which stops early and so is not vectorised.
    if text.bytes().fold(true, |plain, byte| plain & (matches!(byte, b' '..=b'~' | b'\n' | b'\t'))) {
        return Ok(text);
    }
    let mut tidied = String::with_capacity(text.len());
    // DOS ends a file with Ctrl-Z, and C programs with a zero.
    let mut rest = text.trim_end_matches(['\u{1a}', '\0']);
    if rest.is_empty() {
        rest = &text;
    }
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        match character {
            '\r' => {
                // Writing CRLF through a Windows text stream doubles the CR.
                rest = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix('\n')).unwrap_or(rest);
                tidied.push('\n');
            }
            // Joined files have a byte order mark in the middle, and text from a web page has zero-width spaces.
            '\u{feff}' | '\u{200b}' => {}
            // PowerShell and other tools colour what they print, even when it is redirected.
            '\u{1b}' => {
                let parameters =
                    rest.strip_prefix('[').map(|code| code.trim_start_matches(|c| matches!(c, '0'..='9' | ';')));
                rest = parameters.and_then(|end| end.strip_prefix('m')).unwrap_or(rest);
            }
            '\0'..='\u{8}' | '\u{e}'..='\u{1a}' => {
                let message = format!("this is binary data, not text: it has the byte {:#04x}", u32::from(character));
                return Err(Diagnostic::error(message).in_text(&tidied, tidied.len()..tidied.len()));
            }
            _ => tidied.push(character),
        }
    }
    Ok(Cow::Owned(tidied))
}

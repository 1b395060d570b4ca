//! Encodings and line ends.

use super::*;
use crate::format::text::decode;

#[test]
fn every_way_of_saving_gives_the_same_text() {
    let text = "title 토끼\n\nrows\n";
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let ways: [Vec<u8>; 5] = [
        marked.clone().into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for bytes in ways {
        assert_eq!(decode(&bytes).unwrap(), text, "{bytes:?}");
    }
}

#[test]
fn any_other_encoding_is_refused_with_its_line() {
    let advice = "save the file as UTF-8";
    assert_eq!(summary("non", b"width 1\ntitle \"\xca\xee\""), format!("2:8: error: this is not UTF-8; {advice}"));
    assert_eq!(summary("rle", b"1\0C\0"), format!("1:2: error: the control character 0x00 is not text; {advice}"));
    assert!(summary("xml", b"<?xml version='1.0' encoding='ISO-8859-5'?><a>\xba</a>").ends_with(advice));
}

#[test]
fn a_title_keeps_its_invisible_characters() {
    assert_eq!(labels("non", "width 1\nheight 1\ngoal 1\ntitle \"a\u{200b}b\""), "a\u{200b}b||||");
}

#[test]
fn what_is_no_text_is_named() {
    assert!(summary("sdm", b"PK\x03\x04\x14\0").contains("an Office document"));
    assert!(summary("png", "version https://git-lfs.github.com/spec/v1\n").contains("a Git LFS pointer"));
}

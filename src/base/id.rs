//! Puzzle ids, which saves and scenes refer to, and the names that come from them.

use std::cmp::Ordering;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

/// The id of a file at this path below its input folder.
pub fn of_path(relative: &Path) -> String {
    let without_extension = relative.with_extension("");
    let parts: Vec<_> = without_extension.iter().map(|part| segment(&part.to_string_lossy())).collect();
    parts.join("/")
}

/// A name as one part of an id: in NFC, since macOS decomposes names, and without what Windows forbids in them.
pub fn segment(name: &str) -> String {
    let replace = |character| if is_allowed(character) { character } else { '_' };
    if name.is_ascii() { name.chars().map(replace).collect() } else { name.nfc().map(replace).collect() }
}

/// Whether every system takes this character in a file's name.
pub fn is_allowed(character: char) -> bool {
    !character.is_control() && !matches!(character, '/' | '\\' | ':' | '*' | '?' | '"' | '<' | '>' | '|')
}

/// An id names files, so one from a file that anyone can edit must not lead out of a folder.
pub fn is_id(text: &str) -> bool {
    text.split('/').all(|part| !part.is_empty() && part != ".." && part.chars().all(is_allowed))
}

/// An id or a name in the form in which two that are equal ignoring case are the same.
pub fn folded(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_uppercase().to_lowercase().nfc().collect() }
}

/// The id as engines want a name: letters, digits and `_`.
pub fn asset_name(id: &str) -> String {
    id.chars().map(|character| if character.is_alphanumeric() { character } else { '_' }).collect()
}

/// Two ids with the same key would take the same file or asset in some engine.
pub fn asset_key(id: &str) -> String {
    asset_name(&folded(id))
}

pub fn is_asset_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|character| character.is_alphanumeric() || character == '_')
}

/// Whether an id may be that of a level in the file with this id. The empty id stands for every file.
pub fn is_in_file(id: &str, file_id: &str) -> bool {
    file_id.is_empty() || id.strip_prefix(file_id).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
}

/// The folders on the way to a path with `/`, outermost first: `a` and `a/b` for `a/b/c.png`.
pub fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// Whether Windows takes a file or folder of this name for a device, whatever its extension.
pub fn is_reserved_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end();
    let is_any = |stem: &str, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(stem));
    let port = stem.strip_suffix(|last: char| matches!(last, '1'..='9' | '¹' | '²' | '³'));
    is_any(stem, &["con", "prn", "aux", "nul"]) || port.is_some_and(|port| is_any(port, &["com", "lpt"]))
}

/// The order in which people count: `level2` before `level10`, and case only to break ties.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let (mut left, mut right) = (a, b);
    while let (Some(x), Some(y)) = (left.chars().next(), right.chars().next()) {
        let order = if x.is_ascii_digit() && y.is_ascii_digit() {
            let (x, y) = (take_number(&mut left), take_number(&mut right));
            x.len().cmp(&y.len()).then(x.cmp(y))
        } else {
            (left, right) = (&left[x.len_utf8()..], &right[y.len_utf8()..]);
            if x == y { Ordering::Equal } else { sort_key(x).cmp(&sort_key(y)) }
        };
        if order.is_ne() {
            return order;
        }
    }
    left.len().cmp(&right.len()).then_with(|| a.cmp(b))
}

/// `/` comes first, which keeps a folder's files together.
fn sort_key(character: char) -> Option<char> {
    character.to_lowercase().next().filter(|&character| character != '/')
}

/// Removes the digits at the start, and returns them without leading zeros. They may be too many for any integer.
fn take_number<'a>(text: &mut &'a str) -> &'a str {
    let digits;
    (digits, *text) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    digits.trim_start_matches('0')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn ids_are_composed_and_have_forward_slashes() {
        let decomposed: String = "토끼".nfd().collect();
        assert_eq!(of_path(&Path::new("animals").join(format!("{decomposed}.v2.rle"))), "animals/토끼.v2");
        assert_eq!(asset_name("animals/토끼.v2"), "animals_토끼_v2");
    }

    #[test]
    fn a_segment_cannot_leave_its_folder() {
        assert_eq!(segment("../..\\c:x\n"), ".._.._c_x_");
    }

    #[test]
    fn case_is_ignored_in_any_script() {
        assert_eq!(folded("ΟΔΟΣ"), folded("οδοσ"));
        assert_ne!(folded("é"), folded("e"));
    }

    #[test]
    fn device_names() {
        assert!(["con", "NUL.png", "Com1.tar.gz", "aux .png"].into_iter().all(is_reserved_on_windows));
        assert!(!["con_cells.png", "com0", "com10", "cone.png", ""].into_iter().any(is_reserved_on_windows));
    }

    #[test]
    fn numbers_sort_by_value() {
        let expected = ["a/z", "a-b", "Level1", "level1", "level02", "level2", "level10", "level99999999999999999999"];
        let mut names = expected;
        names.reverse();
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, expected);
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn natural_order_is_transitive(mut names in prop::collection::vec("[01aA/é-]{0,4}", 3)) {
            names.sort_by(|a, b| natural_order(a, b));
            prop_assert!(natural_order(&names[0], &names[2]).is_le());
            prop_assert_eq!(natural_order(&names[0], &names[1]).reverse(), natural_order(&names[1], &names[0]));
        }
    }
}

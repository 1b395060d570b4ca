//! A pack's name in source code. Each pack carries its own helpers, and two in one project must not clash.

use super::manifest::Manifest;
use super::stable_id;

/// The name under which the helpers' sources are kept, so that they compile as they are.
const PLACEHOLDER: &str = "ThumbgenPack";

/// An identifier of ASCII letters and digits, such as `ThumbgenBonusLevels` for the namespace `bonus-levels`.
pub fn code_name(manifest: &Manifest) -> String {
    let mut name = String::from("Thumbgen");
    let words = manifest.namespace.split(|character: char| !character.is_ascii_alphanumeric());
    for (first, rest) in words.filter_map(|word| word.split_at_checked(1)) {
        name += &(first.to_ascii_uppercase() + rest);
    }
    if name == "Thumbgen" || !manifest.namespace.is_ascii() {
        name += &format!("{:06X}", stable_id(manifest, "") & 0xff_ffff);
    }
    name
}

pub fn with_code_name(manifest: &Manifest, source: &str) -> String {
    let name = code_name(manifest);
    source.replace(&PLACEHOLDER.to_ascii_uppercase(), &name.to_ascii_uppercase()).replace(PLACEHOLDER, &name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(namespace: &str) -> String {
        code_name(&Manifest { namespace: namespace.into(), ..Manifest::default() })
    }

    #[test]
    fn any_namespace_gives_an_identifier() {
        assert_eq!(named("bonus-levels 2"), "ThumbgenBonusLevels2");
        assert_eq!(named("../\"; evil()"), "ThumbgenEvil");
        assert_ne!(named("토끼"), named("퍼즐"));
        assert!(named("토끼").chars().all(|character| character.is_ascii_alphanumeric()));
    }
}

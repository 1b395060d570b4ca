//! A hash of a file within the file, by which thumbgen knows an SVG or a PDF of its own that nobody has edited.

use xxhash_rust::xxh3::Xxh3;

/// What a writer puts near the end of its file, after any text of the user's.
pub const BLANK_SEAL: &str = "thumbgen 0000000000000000";
const DIGITS: usize = 16;

/// Fills in the file's [`BLANK_SEAL`].
pub fn seal(mut file: Vec<u8>) -> Vec<u8> {
    let start = digits_start(&file).expect("the writer has left a blank seal");
    let digits = hash(&file, start);
    file[start..start + DIGITS].copy_from_slice(digits.as_bytes());
    file
}

pub fn is_sealed(file: &[u8]) -> bool {
    digits_start(file).is_some_and(|start| file[start..start + DIGITS] == *hash(file, start).as_bytes())
}

fn digits_start(file: &[u8]) -> Option<usize> {
    let name = &BLANK_SEAL.as_bytes()[..BLANK_SEAL.len() - DIGITS];
    Some(file.windows(BLANK_SEAL.len()).rposition(|window| window.starts_with(name))? + name.len())
}

/// Of all but the digits. Git may have changed the line ends.
fn hash(file: &[u8], digits_start: usize) -> String {
    let mut hash = Xxh3::new();
    for part in [&file[..digits_start], &file[digits_start + DIGITS..]] {
        part.split(|&byte| byte == b'\r').for_each(|piece| hash.update(piece));
    }
    format!("{:016x}", hash.digest())
}

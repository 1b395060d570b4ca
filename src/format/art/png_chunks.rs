//! A PNG file as its list of chunks, for changing one and keeping the others.

use png::chunk::ChunkType;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    pub kind: ChunkType,
    pub data: &'a [u8],
}

/// The chunks up to the last, and whatever follows that. `None` unless the file is a whole PNG.
pub fn split(file: &[u8]) -> Option<(Vec<Chunk<'_>>, &[u8])> {
    let (mut chunks, mut rest) = (Vec::new(), file.strip_prefix(SIGNATURE)?);
    while chunks.last().is_none_or(|last: &Chunk| last.kind != png::chunk::IEND) {
        let (&length, after) = rest.split_first_chunk()?;
        let (&kind, after) = after.split_first_chunk()?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(length) as usize)?;
        rest = after.split_first_chunk::<4>()?.1;
        chunks.push(Chunk { kind: ChunkType(kind), data });
    }
    Some((chunks, rest))
}

/// The file that [`split`] would take apart into these.
pub fn join(chunks: &[Chunk], trailer: &[u8]) -> Vec<u8> {
    let mut file = SIGNATURE.to_vec();
    for Chunk { kind, data } in chunks {
        file.extend((data.len() as u32).to_be_bytes());
        let start = file.len();
        file.extend(kind.0.iter().chain(*data));
        file.extend(crc32fast::hash(&file[start..]).to_be_bytes());
    }
    file.extend(trailer);
    file
}

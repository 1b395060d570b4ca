//! Streams in the zlib format. libdeflate is the faster and the tighter, but it is C, which wasm32 has no compiler for.

/// `level` is from 1 to 12.
#[cfg(not(target_family = "wasm"))]
pub fn compress(bytes: &[u8], level: u8) -> Vec<u8> {
    let level = libdeflater::CompressionLvl::new(level.into()).expect("levels go up to 12");
    let mut compressor = libdeflater::Compressor::new(level);
    let mut stream = vec![0; compressor.zlib_compress_bound(bytes.len())];
    let length = compressor.zlib_compress(bytes, &mut stream).expect("the buffer is as long as the bound");
    stream.truncate(length);
    stream.shrink_to_fit();
    stream
}

/// How many bytes the stream has filled. `None` if it is damaged, or has more than fit.
#[cfg(not(target_family = "wasm"))]
pub fn decompress(stream: &[u8], bytes: &mut [u8]) -> Option<usize> {
    libdeflater::Decompressor::new().zlib_decompress(stream, bytes).ok()
}

#[cfg(target_family = "wasm")]
pub fn compress(bytes: &[u8], level: u8) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, level.min(10))
}

#[cfg(target_family = "wasm")]
pub fn decompress(stream: &[u8], bytes: &mut [u8]) -> Option<usize> {
    miniz_oxide::inflate::decompress_slice_iter_to_slice(bytes, [stream].into_iter(), true, false).ok()
}

/// The level at which most programs compress.
pub const USUAL_LEVEL: u8 = 6;

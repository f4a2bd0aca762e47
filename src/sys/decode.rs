//! Text as UTF-8, from the encoding that its byte order mark names.
//!
//! WebAssembly gets its text from JavaScript, already decoded. The decoder's tables would be a
//! sixth of the module, so it is left out there.

use std::io::Read;

#[cfg(not(target_family = "wasm"))]
pub(crate) type Decoded<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;
#[cfg(target_family = "wasm")]
pub(crate) type Decoded<R> = R;

pub(crate) fn decoded<R: Read>(source: R) -> Decoded<R> {
    #[cfg(not(target_family = "wasm"))]
    let source = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
    source
}

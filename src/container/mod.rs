//! What all stored files share: a label, a 64-byte header and a checksum. `docs/formats.md` has
//! the layout.

mod arrangement;
mod blob;
mod error;
mod label;

pub(crate) use arrangement::{Arrangement, MAX_CLASSES, MAX_COLOUR_CELLS};
pub(crate) use blob::{Blob, Draft, HEADER_BYTES, allocate};
pub use error::{Damage, TableError};
pub(crate) use label::{
    FileKind, Label, MAX_COST_CELLS, MAX_QUAD_CELLS, MAX_TILES, MAX_WALKING_SIDE, PRICE_BITS,
};

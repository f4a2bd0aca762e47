//! What all stored files share: a label, a 64-byte header and a checksum. `docs/formats.md` has
//! the layout.

mod blob;
mod error;
mod label;
mod painting;

pub(crate) use blob::{Blob, Draft, HEADER_BYTES, allocate};
pub use error::{Damage, TableError};
pub(crate) use label::{Kind, Label, MAX_QUAD_CELLS, MAX_TILES};
pub(crate) use painting::{MAX_PAINTED_CELLS, MAX_PAINTS, Painting};

//! A file in memory. A [`Blob`] exists only once its checksums have been found right.

use std::ops::Deref;
use std::path::Path;

use bytemuck::{Pod, Zeroable};
use twox_hash::XxHash3_64;

use super::arrangement::Arrangement;
use super::error::{Damage, TableError};
use super::label::{FileKind, Label, PRICE_BITS};
use crate::board::{Cell, CellSet, Shape, SlideMetric};
use crate::sys::{
    ByteSize, Cancel, MappedFile, MissingSafeguard, Pages, Stop, Stopped, parallel, partial,
};

const MAGIC: [u8; 8] = *b"TILESTAR";
const VERSION: u16 = 1;
pub(crate) const HEADER_BYTES: usize = size_of::<Header>();
/// Bodies are hashed in pieces of this size, so that all threads can help.
const HASHED_PIECE: usize = 1 << 20;

/// Numbers are in the machine's byte order; `encoding` tells files of the other order apart.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: [u8; 2],
    kind: u8,
    encoding: u8,
    width: u8,
    height: u8,
    size: u8,
    blank: u8,
    cells: u32,
    arrangement: u32,
    is_multi_tile: u8,
    /// One little-endian number, with the first price in its lowest bits.
    prices: [u8; 12],
    reserved: [u8; 3],
    body_bytes: u64,
    body_checksum: u64,
    header_checksum: u64,
}

const ENCODING: u8 = if cfg!(target_endian = "little") { 1 } else { 2 };

impl Header {
    fn checksum(&self) -> u64 {
        XxHash3_64::oneshot(&bytemuck::bytes_of(self)[..HEADER_BYTES - size_of::<u64>()])
    }

    fn label(&self) -> Option<Label> {
        let prices = self.prices.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
        let label = Label {
            kind: FileKind::from_repr(self.kind)?,
            shape: Shape::new(self.width.into(), self.height.into()).ok()?,
            size: self.size.into(),
            cells: CellSet(self.cells),
            blank: Cell(self.blank.into()),
            arrangement: Arrangement(self.arrangement),
            metric: *[SlideMetric::SingleTile, SlideMetric::MultiTile]
                .get(usize::from(self.is_multi_tile))?,
            prices: std::array::from_fn(|nth| {
                (prices >> (nth * PRICE_BITS)) as u16 % (1 << PRICE_BITS)
            }),
        };
        label.is_possible().then_some(label)
    }

    /// Checks all that can be checked without reading the body.
    fn read(path: &Path, file: &[u8]) -> Result<(Header, Label), TableError> {
        let damaged = TableError::damaged(path);
        let Some(bytes) = file.get(..HEADER_BYTES) else { return Err(damaged(Damage::Length)) };
        let header: Header = bytemuck::pod_read_unaligned(bytes);
        let version = u16::from_le_bytes(header.version);
        if header.magic == MAGIC && version > VERSION {
            return Err(TableError::NewerVersion { path: path.to_owned(), version });
        }
        let intact = header.magic == MAGIC
            && version == VERSION
            && header.encoding == ENCODING
            && header.header_checksum == header.checksum();
        match header.label().filter(|_| intact) {
            None => Err(damaged(Damage::Header)),
            Some(_) if header.body_bytes != (file.len() - HEADER_BYTES) as u64 => {
                Err(damaged(Damage::Length))
            }
            Some(label) => Ok((header, label)),
        }
    }
}

fn body_checksum(body: &[u8], stop: &Stop) -> Result<u64, Stopped> {
    let hash = |piece: &[u8]| XxHash3_64::oneshot(piece).to_le_bytes();
    let pieces: Vec<[u8; 8]> = if body.len() > HASHED_PIECE {
        parallel::map_until(stop, body.chunks(HASHED_PIECE), hash)?
    } else {
        vec![hash(body)]
    };
    Ok(XxHash3_64::oneshot(pieces.as_flattened()))
}

/// A file being made in memory.
pub(crate) struct Draft {
    label: Label,
    pages: Pages,
}

impl Draft {
    /// The body starts as zeros.
    pub fn new(label: Label, body_bytes: usize) -> Result<Draft, TableError> {
        Ok(Draft { label, pages: allocate(HEADER_BYTES + body_bytes)? })
    }

    pub fn with_body(label: Label, body: &[u8]) -> Result<Draft, TableError> {
        let mut draft = Draft::new(label, body.len())?;
        draft.body().copy_from_slice(body);
        Ok(draft)
    }

    pub fn body(&mut self) -> &mut [u8] {
        &mut self.pages[HEADER_BYTES..]
    }

    pub fn seal(mut self) -> Blob {
        let label = self.label;
        let prices = label.prices.iter().rfold(0, |bits, &it| bits << PRICE_BITS | u128::from(it));
        let mut header = Header {
            magic: MAGIC,
            version: VERSION.to_le_bytes(),
            kind: label.kind as u8,
            encoding: ENCODING,
            width: label.shape.width() as u8,
            height: label.shape.height() as u8,
            size: label.size as u8,
            blank: label.blank.0 as u8,
            cells: label.cells.0,
            arrangement: label.arrangement.0,
            is_multi_tile: (label.metric == SlideMetric::MultiTile).into(),
            prices: std::array::from_fn(|nth| prices.to_le_bytes()[nth]),
            body_bytes: self.body().len() as u64,
            body_checksum: body_checksum(self.body(), &Stop::default()).expect("it is never due"),
            ..Header::zeroed()
        };
        header.header_checksum = header.checksum();
        self.pages[..HEADER_BYTES].copy_from_slice(bytemuck::bytes_of(&header));
        Blob { label, checksum: header.body_checksum, pages: Bytes::Private(self.pages) }
    }
}

pub(crate) fn allocate(bytes: usize) -> Result<Pages, TableError> {
    Pages::zeroed(bytes).ok_or(TableError::Allocation { needed: ByteSize(bytes as u64) })
}

#[derive(Debug)]
enum Bytes {
    Private(Pages),
    Mapped(MappedFile),
}

impl Bytes {
    fn copy_of(bytes: &[u8], stop: &Stop) -> Result<Bytes, TableError> {
        const PIECE: usize = 2 << 20;
        let mut copy = allocate(bytes.len())?;
        parallel::map_until(
            stop,
            copy.chunks_mut(PIECE).zip(bytes.chunks(PIECE)),
            |(to, from)| to.copy_from_slice(from),
        )?;
        Ok(Bytes::Private(copy))
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Bytes::Private(pages) => pages,
            Bytes::Mapped(file) => file,
        }
    }
}

/// A whole, checked file in memory.
#[derive(Debug)]
pub(crate) struct Blob {
    pub label: Label,
    pub checksum: u64,
    pages: Bytes,
}

impl Blob {
    pub fn open(path: &Path) -> Result<Blob, TableError> {
        Blob::open_until(path, &Stop::default())
    }

    pub fn open_until(path: &Path, stop: &Stop) -> Result<Blob, TableError> {
        let pages = map(path)?;
        let (header, label) = Header::read(path, &pages)?;
        // Only tables stay mapped. The kernel trusts the indices in graphs and automata, so those
        // must not change when their files do.
        let pages = if matches!(
            label.kind,
            FileKind::Table
                | FileKind::Quads
                | FileKind::Colours
                | FileKind::Walking
                | FileKind::Costs
        ) {
            Bytes::Mapped(pages)
        } else {
            Bytes::copy_of(&pages, stop)?
        };
        let checksum = body_checksum(&pages[HEADER_BYTES..], stop)?;
        if checksum != header.body_checksum {
            return Err(TableError::damaged(path)(Damage::Checksum));
        }
        Ok(Blob { label, checksum, pages })
    }

    /// The label and the stated checksum, from the header alone.
    pub fn peek(path: &Path) -> Result<(Label, u64), TableError> {
        Header::read(path, &map(path)?).map(|(header, label)| (label, header.body_checksum))
    }

    /// Whether the file starts as Tilestar's files do.
    pub fn has_magic(path: &Path) -> bool {
        map(path).is_ok_and(|pages| pages.starts_with(&MAGIC))
    }

    #[inline]
    pub fn body(&self) -> &[u8] {
        &self.pages[HEADER_BYTES..]
    }

    /// Whether its bytes would change with its file.
    pub fn is_mapped(&self) -> bool {
        matches!(self.pages, Bytes::Mapped(_))
    }

    /// The header and the body, to be changed at will. A mapped table has none to give.
    pub fn into_pages(self) -> Option<Pages> {
        match self.pages {
            Bytes::Private(pages) => Some(pages),
            Bytes::Mapped(_) => None,
        }
    }

    pub fn write(&self, path: &Path) -> Result<Option<MissingSafeguard>, TableError> {
        self.write_until(path, &Cancel::new())
    }

    pub fn write_until(
        &self,
        path: &Path,
        cancel: &Cancel,
    ) -> Result<Option<MissingSafeguard>, TableError> {
        partial::write_whole(path, &self.pages, cancel).map_err(|error| match error.kind() {
            std::io::ErrorKind::Interrupted => TableError::Stopped,
            _ => TableError::io(path)(error),
        })
    }
}

fn map(path: &Path) -> Result<MappedFile, TableError> {
    let metadata = path.metadata().map_err(TableError::io(path))?;
    if !metadata.is_file() {
        return Err(TableError::Foreign { path: path.to_owned() });
    }
    MappedFile::open(path).map_err(TableError::io(path))
}

//! The container of every stored file: a 64-byte header, then a body. `docs/formats.md` has the
//! layout. A [`Blob`] exists only once its checksums have been found right.

use std::fs::File;
use std::ops::RangeInclusive;
use std::path::Path;

use bytemuck::{Pod, Zeroable};
use memmap2::{Mmap, MmapMut};
use rayon::prelude::*;
use twox_hash::XxHash3_64;

use super::order::MAX_TILES;
use super::{CellSet, Damage, MAX_CELLS, TableError};
use crate::board::{Cell, Shape};
use crate::sys::{self, ByteSize};

const MAGIC: [u8; 8] = *b"TILESTAR";
const VERSION: u16 = 1;
pub(super) const HEADER_BYTES: usize = size_of::<Header>();
/// Bodies are hashed in pieces of this size, so that all threads can help.
const HASHED_PIECE: usize = 1 << 20;
const AUTOMATON_DEPTHS: RangeInclusive<usize> = 2..=20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Table = 1,
    Graph = 2,
    Automaton = 3,
    Checkpoint = 4,
}

impl Kind {
    const ALL: [Kind; 4] = [Kind::Table, Kind::Graph, Kind::Automaton, Kind::Checkpoint];

    pub(super) fn extension(self) -> &'static str {
        match self {
            Kind::Table => "pdb",
            Kind::Graph => "graph",
            Kind::Automaton => "fsm",
            Kind::Checkpoint => "checkpoint",
        }
    }
}

/// What a file holds. It determines the body of all kinds but checkpoints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Label {
    pub kind: Kind,
    pub shape: Shape,
    /// The number of pattern tiles, or an automaton's depth.
    pub size: usize,
    /// A table's goal cells.
    pub cells: CellSet,
    /// The first cell of the region that holds a table's blank in the goal.
    pub blank: Cell,
}

impl Label {
    pub fn new(kind: Kind, shape: Shape, size: usize) -> Label {
        Label { kind, shape, size, cells: CellSet::EMPTY, blank: Cell(0) }
    }

    pub fn file_name(&self) -> String {
        let Label { kind, shape, size, cells, blank } = self;
        match kind {
            Kind::Table => format!("{shape}-{size}-{:07x}-{}.pdb", cells.0, blank.0),
            _ => format!("{shape}-{size}.{}", kind.extension()),
        }
    }

    /// The label of a file in the table folder, if its name is one that Tilestar gives.
    pub fn from_file_name(name: &str) -> Option<Label> {
        let (stem, extension) = name.split_once('.')?;
        let kind = Kind::ALL.into_iter().find(|kind| kind.extension() == extension)?;
        let mut fields = stem.split('-');
        let mut label =
            Label::new(kind, fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        if kind == Kind::Table {
            label.cells = CellSet(u32::from_str_radix(fields.next()?, 16).ok()?);
            label.blank = Cell(fields.next()?.parse().ok()?);
        }
        (kind != Kind::Checkpoint && label.is_possible() && label.file_name() == name)
            .then_some(label)
    }

    pub fn is_possible(&self) -> bool {
        let area = self.shape.area();
        let fits_pattern = (1..=MAX_TILES.min(area - 1)).contains(&self.size);
        match self.kind {
            Kind::Checkpoint => true,
            _ if area > MAX_CELLS => false,
            Kind::Automaton => AUTOMATON_DEPTHS.contains(&self.size),
            Kind::Graph => fits_pattern,
            Kind::Table => {
                fits_pattern
                    && self.cells.len() == self.size
                    && (self.cells - CellSet::all(self.shape)).is_empty()
                    && self.blank.index() < area
                    && !self.cells.contains(self.blank)
            }
        }
    }
}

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
    reserved: [u8; 20],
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
        let label = Label {
            kind: Kind::ALL.into_iter().find(|&kind| kind as u8 == self.kind)?,
            shape: Shape::new(self.width.into(), self.height.into()).ok()?,
            size: self.size.into(),
            cells: CellSet(self.cells),
            blank: Cell(self.blank.into()),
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

fn body_checksum(body: &[u8]) -> u64 {
    let hash = |piece: &[u8]| XxHash3_64::oneshot(piece).to_le_bytes();
    let pieces: Vec<[u8; 8]> = if body.len() > HASHED_PIECE {
        body.par_chunks(HASHED_PIECE).map(hash).collect()
    } else {
        vec![hash(body)]
    };
    XxHash3_64::oneshot(pieces.as_flattened())
}

/// A file being made in memory.
pub(crate) struct Draft {
    label: Label,
    pages: MmapMut,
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

    pub fn seal(mut self) -> Result<Blob, TableError> {
        let label = self.label;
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
            body_bytes: self.body().len() as u64,
            body_checksum: body_checksum(self.body()),
            ..Header::zeroed()
        };
        header.header_checksum = header.checksum();
        self.pages[..HEADER_BYTES].copy_from_slice(bytemuck::bytes_of(&header));
        Ok(Blob { label, checksum: header.body_checksum, pages: freeze(self.pages)? })
    }
}

pub(super) fn allocate(bytes: usize) -> Result<MmapMut, TableError> {
    sys::zeroed_pages(bytes).map_err(|_| TableError::Allocation { needed: ByteSize(bytes as u64) })
}

fn freeze(pages: MmapMut) -> Result<Mmap, TableError> {
    let needed = ByteSize(pages.len() as u64);
    pages.make_read_only().map_err(|_| TableError::Allocation { needed })
}

fn private_copy(bytes: &[u8]) -> Result<Mmap, TableError> {
    const HUGE_PAGE: usize = 2 << 20;
    let mut copy = allocate(bytes.len())?;
    copy.par_chunks_mut(HUGE_PAGE)
        .zip(bytes.par_chunks(HUGE_PAGE))
        .for_each(|(to, from)| to.copy_from_slice(from));
    freeze(copy)
}

/// A whole, checked file in memory.
#[derive(Debug)]
pub(crate) struct Blob {
    pub label: Label,
    pub checksum: u64,
    pages: Mmap,
}

impl Blob {
    pub fn open(path: &Path) -> Result<Blob, TableError> {
        let pages = map(path)?;
        let (header, label) = Header::read(path, &pages)?;
        // The kernel trusts a graph's indices, so they must not change when the file does.
        let pages = if label.kind == Kind::Graph { private_copy(&pages)? } else { pages };
        let checksum = body_checksum(&pages[HEADER_BYTES..]);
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

    pub fn body(&self) -> &[u8] {
        &self.pages[HEADER_BYTES..]
    }

    pub fn write(&self, path: &Path) -> Result<(), TableError> {
        sys::write_whole(path, &self.pages).map_err(TableError::io(path))
    }
}

fn map(path: &Path) -> Result<Mmap, TableError> {
    let metadata = path.metadata().map_err(TableError::io(path))?;
    if !metadata.is_file() {
        return Err(TableError::Foreign { path: path.to_owned() });
    }
    File::open(path).and_then(|file| sys::map_file(&file)).map_err(TableError::io(path))
}

//! The tables of one shape, and the classes of quads that share a table.

use std::collections::BTreeSet;

use crate::board::{Cell, Shape, Symmetry};
use crate::container::{Blob, Damage, FileKind, Label, MAX_QUAD_CELLS};
use crate::sys::ByteSize;

pub(super) const TILES: usize = 4;
/// An entry has two bits. A larger excess is stored as this, which is still a lower bound.
pub(super) const MOST_EXCESS: u32 = 3;
pub(super) const ENTRIES_A_BYTE: usize = 4;
/// The entries for all cells of the last tile.
pub(super) const ROW_BYTES: usize = MAX_QUAD_CELLS / ENTRIES_A_BYTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QuadForm {
    Block,
    Line,
}

/// Goal cells.
pub(super) type Quad = [Cell; TILES];

/// The tables of one shape, which is called their *frame*.
#[derive(Debug)]
pub(crate) struct Quads {
    pub(super) blob: Blob,
    pub(super) classes: Vec<Quad>,
}

impl Quads {
    /// A board and its transpose share a file.
    pub fn label(shape: Shape) -> Label {
        let upright = if shape.width() > shape.height() { shape.transposed() } else { shape };
        Label::new(FileKind::Quads, upright, TILES)
    }

    pub fn new(blob: Blob) -> Result<Quads, Damage> {
        match blob.body().len() as u64 == Quads::size(blob.label).0 {
            true => Ok(Quads { classes: classes(blob.label.shape), blob }),
            false => Err(Damage::Contents),
        }
    }

    /// How many tables the file holds.
    pub fn count(label: Label) -> usize {
        classes(label.shape).len()
    }

    pub fn size(label: Label) -> ByteSize {
        ByteSize((Quads::count(label) * table_bytes(label.shape)) as u64)
    }

    pub fn checksum(&self) -> u64 {
        self.blob.checksum
    }

    /// Whether the tables are those of this very shape, so that their entries are lower bounds.
    pub fn is_exact_on(&self, shape: Shape) -> bool {
        Quads::label(shape) == self.blob.label
    }

    /// The frame, turned to lie as `shape` does.
    pub fn frame_for(&self, shape: Shape) -> Shape {
        let frame = self.blob.label.shape;
        if shape.width() > shape.height() { frame.transposed() } else { frame }
    }

    pub(super) fn table(&self, class: usize) -> &[u8] {
        let bytes = table_bytes(self.blob.label.shape);
        &self.blob.body()[class * bytes..][..bytes]
    }
}

pub(super) fn table_bytes(frame: Shape) -> usize {
    frame.area().pow(3) * ROW_BYTES
}

/// What each tile's cell is multiplied by in the number of an entry.
pub(super) fn strides(frame: Shape) -> [u32; TILES] {
    let (area, row) = (frame.area() as u32, MAX_QUAD_CELLS as u32);
    [area * area * row, area * row, row, 1]
}

#[inline(always)]
pub(super) fn excess_at(table: &[u8], entry: u32) -> u32 {
    let byte = table[entry as usize / ENTRIES_A_BYTE];
    u32::from(byte >> (entry as usize % ENTRIES_A_BYTE * 2)) & MOST_EXCESS
}

/// Every quad of a board.
pub(super) fn all_quads(shape: Shape) -> impl Iterator<Item = (QuadForm, Quad)> {
    const OUTLINES: [(QuadForm, [(usize, usize); TILES]); 3] = [
        (QuadForm::Block, [(0, 0), (1, 0), (0, 1), (1, 1)]),
        (QuadForm::Line, [(0, 0), (1, 0), (2, 0), (3, 0)]),
        (QuadForm::Line, [(0, 0), (0, 1), (0, 2), (0, 3)]),
    ];
    shape.cells().flat_map(move |cell| {
        let (column, row) = shape.place(cell);
        let fitting = OUTLINES.into_iter().filter(move |(_, [.., (across, down)])| {
            column + across < shape.width() && row + down < shape.height()
        });
        fitting.map(move |(form, outline)| {
            (form, outline.map(|(across, down)| shape.cell_at(column + across, row + down)))
        })
    })
}

/// The least image on `frame` of a quad of `shape`, and the symmetry that takes it there.
pub(super) fn class_of(quad: Quad, shape: Shape, frame: Shape) -> (Quad, Symmetry) {
    let images = Symmetry::between(shape, frame).map(|symmetry| {
        let mut image = quad.map(|cell| symmetry.cell(shape, cell));
        image.sort_unstable();
        (image, symmetry)
    });
    images.min_by_key(|&(image, _)| image).expect("the frame is the shape or its transpose")
}

/// In the order of their tables.
pub(super) fn classes(frame: Shape) -> Vec<Quad> {
    let classes = all_quads(frame).map(|(_, quad)| class_of(quad, frame, frame).0);
    BTreeSet::from_iter(classes).into_iter().collect()
}

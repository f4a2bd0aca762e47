//! Laying the tables over a board.
//!
//! On a board larger than the frame, each quad looks through a window of the frame's size, and sees
//! a tile outside it on the nearest cell inside. Tiles get in each other's way mostly near their
//! homes, so that ranks boards as well as exact tables do. But it is no lower bound.

use super::table::{Quad, QuadForm, Quads, TILES, all_quads, class_of, excess_at, strides};
use crate::board::{Cell, Shape, Symmetry};

/// A cell of a board under a layout is one byte.
pub(crate) const MAX_LAID_CELLS: usize = 256;

/// A tile's place in one quad.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member<'t> {
    /// Its number in [`QuadLayout::quads`].
    pub quad: u16,
    view: u16,
    fellows: [u8; TILES - 1],
    /// Those of the fellows, and then the tile's own.
    strides: [u32; TILES],
    table: &'t [u8],
}

/// The quads of a board that leave out the blank's home.
pub(crate) struct QuadLayout<'t> {
    pub quads: Vec<(QuadForm, Quad)>,
    /// By the tile's home.
    pub members: Vec<Vec<Member<'t>>>,
    /// Each takes the board's cells to the frame's.
    views: Vec<[u8; MAX_LAID_CELLS]>,
}

/// A part of the board that has the frame's size.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Window {
    board: Shape,
    size: Shape,
    left: usize,
    top: usize,
}

impl Window {
    fn around([first, .., last]: Quad, board: Shape, size: Shape) -> Window {
        let (first, last) = (board.place(first), board.place(last));
        let centred = |low: usize, high: usize, side: usize, room: usize| {
            ((low + high + 1).saturating_sub(side) / 2).min(room - side)
        };
        let left = centred(first.0, last.0, size.width(), board.width());
        Window { board, size, left, top: centred(first.1, last.1, size.height(), board.height()) }
    }

    fn nearest(&self, cell: Cell) -> Cell {
        let (column, row) = self.board.place(cell);
        let column = column.saturating_sub(self.left).min(self.size.width() - 1);
        self.size.cell_at(column, row.saturating_sub(self.top).min(self.size.height() - 1))
    }
}

impl<'t> QuadLayout<'t> {
    /// The board must hold the frame, and have at most [`MAX_LAID_CELLS`] cells.
    pub fn new(tables: &'t Quads, board: Shape, blank_home: Cell) -> QuadLayout<'t> {
        let (frame, size) = (tables.blob.label.shape, tables.frame_for(board));
        let fits = |(_, quad): &(QuadForm, Quad)| {
            let (first, last) = (board.place(quad[0]), board.place(quad[TILES - 1]));
            last.0 - first.0 < size.width() && last.1 - first.1 < size.height()
        };
        let quads = all_quads(board).filter(fits).filter(|(_, quad)| !quad.contains(&blank_home));
        let mut layout = QuadLayout {
            quads: quads.collect(),
            members: vec![Vec::new(); board.area()],
            views: Vec::new(),
        };
        let mut made: Vec<(Window, Symmetry)> = Vec::new();
        for (number, &(_, mut quad)) in (0..).zip(&layout.quads) {
            let window = Window::around(quad, board, size);
            let (class, symmetry) = class_of(quad.map(|cell| window.nearest(cell)), size, frame);
            let seen = |cell: Cell| symmetry.cell(size, window.nearest(cell));
            let view = made.iter().position(|&it| it == (window, symmetry)).unwrap_or_else(|| {
                let mut view = [0; MAX_LAID_CELLS];
                board.cells().for_each(|cell| view[cell.index()] = seen(cell).0 as u8);
                layout.views.push(view);
                made.push((window, symmetry));
                made.len() - 1
            });
            let table = tables.table(tables.classes.binary_search(&class).expect("it is a class"));
            quad.sort_unstable_by_key(|&cell| seen(cell));
            for own in 0..TILES {
                let order = [1, 2, 3, 0].map(|later| (own + later) % TILES);
                layout.members[quad[own].index()].push(Member {
                    quad: number,
                    view: view as u16,
                    fellows: [0, 1, 2].map(|nth| quad[order[nth]].0 as u8),
                    strides: order.map(|tile| strides(frame)[tile]),
                    table,
                });
            }
        }
        layout
    }

    /// The quad's excess with the member on each of `cells`, and its fellows where `cell_of` says.
    #[inline(always)]
    pub fn excesses<const N: usize>(
        &self,
        member: &Member<'_>,
        cell_of: impl Fn(u8) -> u8,
        cells: [u8; N],
    ) -> [u32; N] {
        let view = &self.views[usize::from(member.view)];
        let part =
            |cell: u8, slot: usize| u32::from(view[usize::from(cell)]) * member.strides[slot];
        let [first, second, third] = member.fellows;
        let fellows = part(cell_of(first), 0) + part(cell_of(second), 1) + part(cell_of(third), 2);
        let mut excesses = [0; N];
        for (excess, cell) in excesses.iter_mut().zip(cells) {
            *excess = excess_at(member.table, fellows + part(cell, TILES - 1));
        }
        excesses
    }
}

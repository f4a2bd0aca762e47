//! The graph of entries, which all patterns of one size on one shape share.
//!
//! A move is two look-ups: the block and the edge give the next block and a shift, and the order
//! and the shift give the next order. Blocks whose cells cover an even number of dark squares
//! come first; every move leads from one half to the other.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::order::{Shift, TileOrder};
use crate::board::{Cell, CellSet, Edge, Geometry, MAX_CELLS, Shape, binomial};
use crate::container::{Blob, Damage, Draft, FileKind, HEADER_BYTES, Label, TableError};
use crate::sys::{ByteSize, Stop, Stopped, parallel};

/// So many sets, orders or blocks are worth a parallel task.
const SMALL_RUN: usize = 256;

/// A set of occupied cells together with the blank's region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Block(pub u32);

impl Block {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a pattern's tiles stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TableEntry {
    pub block: Block,
    pub order: TileOrder,
}

/// Bits 0 to 5: the shift. Bits 6 and up: the next block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Link(u32);

impl Link {
    /// No tile can cross the edge. It reads as a harmless link to block 0, so that code without
    /// bounds checks stays in bounds.
    const CLOSED: Link = Link(Shift::COUNT as u32 - 1);

    fn new(block: Block, shift: Shift) -> Link {
        Link(block.0 * Shift::COUNT as u32 + u32::from(shift.0))
    }

    pub fn is_open(self) -> bool {
        self != Link::CLOSED
    }

    /// A bit for each of a block's links that is open.
    #[inline(always)]
    pub fn open_edges(links: &[Link]) -> u64 {
        let mut open = 0;
        for (eight, links) in links.chunks(8).enumerate() {
            let of = |links: &[Link]| {
                links
                    .iter()
                    .enumerate()
                    .fold(0, |open, (edge, link)| open | u32::from(link.is_open()) << edge)
            };
            // A known length lets the compiler compare all eight at once.
            let bits = <&[Link; 8]>::try_from(links).map_or_else(|_| of(links), |all| of(all));
            open |= u64::from(bits) << (8 * eight);
        }
        open
    }

    pub fn block(self) -> Block {
        Block(self.0 / Shift::COUNT as u32)
    }

    pub fn shift(self) -> Shift {
        Shift((self.0 % Shift::COUNT as u32) as u8)
    }
}

/// How many of each thing a graph has, which fixes the sizes of its file and of its tables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GraphSize {
    pub blocks: usize,
    pub orders: usize,
    edges: usize,
    sets: usize,
}

impl GraphSize {
    fn new(grid: &Geometry, tiles: usize, blocks: usize) -> GraphSize {
        let sets = binomial(grid.shape.area(), tiles);
        GraphSize { blocks, orders: TileOrder::count(tiles), edges: grid.edges.len(), sets }
    }

    /// Counts the blocks without building the graph.
    pub fn of(shape: Shape, tiles: usize) -> GraphSize {
        let grid = Geometry::new(shape);
        let sets: Vec<CellSet> = CellSet::all_of_size(shape, tiles).collect();
        let regions = parallel::map_small(&sets, SMALL_RUN, |&set| grid.regions(set).count());
        GraphSize::new(&grid, tiles, regions.into_iter().sum())
    }

    /// Where the links, the first blocks and the whole body end. The shifted orders come first.
    fn ends(&self) -> [usize; 3] {
        let shifted = self.orders * Shift::COUNT * size_of::<TileOrder>();
        let links = shifted + self.blocks * self.edges * size_of::<Link>();
        [shifted, links, links + self.sets * size_of::<Block>()]
    }

    pub fn graph_bytes(&self) -> ByteSize {
        ByteSize((HEADER_BYTES + self.ends()[2]) as u64)
    }
}

#[derive(Debug)]
pub(crate) struct Graph {
    pub grid: Geometry,
    pub(crate) counts: GraphSize,
    /// How many blocks the first half has.
    pub(crate) even_blocks: usize,
    /// In private memory, so that what `new` has checked stays true.
    blob: Blob,
}

impl Graph {
    pub fn label(shape: Shape, tiles: usize) -> Label {
        Label::new(FileKind::Graph, shape, tiles)
    }

    /// Checks that every stored index is in range, which the search kernel relies on.
    pub fn new(blob: Blob) -> Result<Graph, Damage> {
        let (grid, tiles) = (Geometry::new(blob.label.shape), blob.label.size);
        let fixed = GraphSize::new(&grid, tiles, 0);
        let link_bytes = blob.body().len().checked_sub(fixed.ends()[2]).ok_or(Damage::Contents)?;
        let counts = GraphSize { blocks: link_bytes / (fixed.edges * size_of::<Link>()), ..fixed };
        if counts.ends()[2] != blob.body().len() {
            return Err(Damage::Contents);
        }
        let mut graph = Graph { grid, counts, even_blocks: 0, blob };
        let in_range = all_below(cast_slice(graph.shifted()), counts.orders as u16)
            && all_below(cast_slice(graph.links()), (counts.blocks * Shift::COUNT) as u32)
            && all_below(cast_slice(graph.first_blocks()), counts.blocks as u32);
        let mut sets = CellSet::all_of_size(graph.grid.shape, tiles);
        let first_odd = sets.position(|set| graph.grid.is_odd(set)).filter(|_| in_range);
        graph.even_blocks = graph.first_blocks()[first_odd.ok_or(Damage::Contents)?].index();
        Ok(graph)
    }

    pub fn orders(&self) -> usize {
        self.counts.orders
    }

    pub fn blocks(&self) -> usize {
        self.counts.blocks
    }

    pub fn tiles(&self) -> usize {
        self.blob.label.size
    }

    pub fn checksum(&self) -> u64 {
        self.blob.checksum
    }

    /// By shift, then order. Most moves have no shift, and that row stays in the nearest cache.
    #[inline]
    pub fn shifted(&self) -> &[TileOrder] {
        cast_slice(&self.blob.body()[..self.counts.ends()[0]])
    }

    /// By block, then edge.
    #[inline]
    pub fn links(&self) -> &[Link] {
        let [start, end, _] = self.counts.ends();
        cast_slice(&self.blob.body()[start..end])
    }

    /// By the rank of the occupied cells. A set's regions have consecutive blocks.
    fn first_blocks(&self) -> &[Block] {
        cast_slice(&self.blob.body()[self.counts.ends()[1]..])
    }

    pub(crate) fn links_of(&self, block: Block) -> &[Link] {
        &self.links()[block.index() * self.counts.edges..][..self.counts.edges]
    }

    pub(crate) fn shift(&self, order: TileOrder, shift: Shift) -> TileOrder {
        self.shifted()[shift.index() * self.counts.orders + usize::from(order.0)]
    }

    #[inline]
    pub(crate) fn follow(&self, entry: TableEntry, link: Link) -> TableEntry {
        TableEntry { block: link.block(), order: self.shift(entry.order, link.shift()) }
    }

    /// The entry after one of the pattern's tiles has crossed `edge`.
    #[inline]
    pub fn step(&self, entry: TableEntry, edge: Edge) -> TableEntry {
        self.follow(entry, self.links_of(entry.block)[usize::from(edge.0)])
    }

    pub(crate) fn block_of(&self, occupied: CellSet, blank: Cell) -> Block {
        let region = self.grid.regions(occupied).position(|region| region.contains(blank));
        let block =
            self.first_blocks()[occupied.rank()].index() + region.expect("the blank is free");
        Block(block.min(self.counts.blocks - 1) as u32)
    }

    pub(crate) fn is_odd(&self, block: Block) -> bool {
        block.index() >= self.even_blocks
    }

    pub fn build(shape: Shape, tiles: usize, stop: &Stop) -> Result<Blob, TableError> {
        let grid = Geometry::new(shape);
        let numbering = Numbering::new(&grid, tiles, stop)?;
        let counts = GraphSize::new(&grid, tiles, numbering.blocks.len());
        let [links_start, links_end, end] = counts.ends();
        let mut draft = Draft::new(Graph::label(shape, tiles), end)?;
        let (rest, first_blocks) = draft.body().split_at_mut(links_end);
        let (shifted, links) = rest.split_at_mut(links_start);

        let orders: Vec<TileOrder> = (0..counts.orders as u16).map(TileOrder).collect();
        let by_order = parallel::map_small(&orders, SMALL_RUN, |order| order.shifted(tiles));
        for (shift, row) in cast_slice_mut(shifted).chunks_mut(counts.orders).enumerate() {
            row.iter_mut().zip(&by_order).for_each(|(order, all)| *order = all[shift]);
        }
        let runs = cast_slice_mut(links).chunks_mut(SMALL_RUN * counts.edges);
        parallel::map_until(
            stop,
            runs.zip(numbering.blocks.chunks(SMALL_RUN)),
            |(rows, blocks)| {
                for (row, &(occupied, region)) in rows.chunks_mut(counts.edges).zip(blocks) {
                    numbering.fill_links(&grid, occupied, region, row);
                }
            },
        )?;
        for (first, set) in cast_slice_mut(first_blocks).iter_mut().zip(&numbering.sets) {
            *first = set.first_block;
        }
        Ok(draft.seal())
    }
}

fn all_below<T: Copy + Ord + Default + Sync>(values: &[T], limit: T) -> bool {
    // A maximum vectorises; a loop that may exit early does not.
    let is_below = |piece: &[T]| piece.iter().copied().fold(T::default(), T::max) < limit;
    !parallel::map(values.chunks(1 << 18), is_below).contains(&false)
}

struct SetRegions {
    first_block: Block,
    count: u8,
    region_of_cell: [u8; MAX_CELLS],
}

/// The blocks' numbers, both ways.
struct Numbering {
    /// By rank.
    sets: Vec<SetRegions>,
    /// The occupied cells and the region of each block.
    blocks: Vec<(CellSet, CellSet)>,
}

impl Numbering {
    fn new(grid: &Geometry, tiles: usize, stop: &Stop) -> Result<Numbering, Stopped> {
        let masks: Vec<CellSet> = CellSet::all_of_size(grid.shape, tiles).collect();
        let regions_of = |&occupied: &CellSet| {
            let mut set =
                SetRegions { first_block: Block(0), count: 0, region_of_cell: [0; MAX_CELLS] };
            for region in grid.regions(occupied) {
                region.iter().for_each(|cell| set.region_of_cell[cell.index()] = set.count);
                set.count += 1;
            }
            set
        };
        let mut sets: Vec<SetRegions> = parallel::map_small(&masks, SMALL_RUN, regions_of);
        let mut blocks = Vec::new();
        for odd in [false, true] {
            stop.check()?;
            for (set, &occupied) in sets.iter_mut().zip(&masks) {
                if grid.is_odd(occupied) == odd {
                    set.first_block = Block(blocks.len() as u32);
                    match set.count {
                        1 => blocks.push((occupied, CellSet::all(grid.shape) - occupied)),
                        _ => blocks.extend(grid.regions(occupied).map(|region| (occupied, region))),
                    }
                }
            }
        }
        Ok(Numbering { sets, blocks })
    }

    fn fill_links(&self, grid: &Geometry, occupied: CellSet, region: CellSet, row: &mut [Link]) {
        let crosses = |from: Cell, to: Cell| occupied.contains(from) & region.contains(to);
        let mut open = 0_u64;
        for (edge, &(one, other)) in grid.edges.iter().enumerate() {
            open |= u64::from(crosses(one, other) | crosses(other, one)) << edge;
        }
        row.fill(Link::CLOSED);
        while open != 0 {
            let edge = open.trailing_zeros() as usize;
            open &= open - 1;
            let (one, other) = grid.edges[edge];
            let (from, to) = if occupied.contains(one) { (one, other) } else { (other, one) };
            let after = (occupied - CellSet::of(from)) | CellSet::of(to);
            let set = &self.sets[after.rank()];
            let block = Block(set.first_block.0 + u32::from(set.region_of_cell[from.index()]));
            row[edge] =
                Link::new(block, Shift::new(occupied.count_before(from), after.count_before(to)));
        }
    }
}

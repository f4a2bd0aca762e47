//! Filling a table by Bellman and Ford's relaxation, a block at a time.
//!
//! All orders of a block have the same moves, so a move is one loop over two rows, where Dijkstra's
//! search would miss the cache on each entry. The two halves of the graph take turns. Each reads only the
//! other, so the work is done in place, and its result does not depend on the number of threads.

use itertools::{Itertools, izip};
use rustc_hash::FxHashMap;

use super::table::CostTable;
use crate::board::{Cell, CellSet};
use crate::container::{Blob, Draft, Label, TableError};
use crate::pdb::index::{Block, Graph, Link, Shift, TileOrder};
use crate::sys::{Isa, Stop, parallel};

/// A move out of a block, with what it charges in each order.
struct Exit<'a> {
    link: Link,
    charges: &'a [u16],
}

/// The tiles for which a move is a detour, and the place of the moving one among the occupied cells.
type Charged = (CellSet, usize);

impl CostTable {
    /// `progress` hears the share of the blocks that have settled.
    pub fn build(
        label: Label,
        graph: &Graph,
        isa: Isa,
        stop: &Stop,
        progress: &dyn Fn(f64),
    ) -> Result<Blob, TableError> {
        let (orders, charges) = (graph.orders(), charges(label, graph));
        let exits = exits(label, graph, &charges);
        let mut draft = Draft::new(label, CostTable::body_bytes(graph.counts))?;
        let values: &mut [u16] = bytemuck::cast_slice_mut(draft.body());
        parallel::map_until(stop, values.chunks_mut(1 << 20), |piece| piece.fill(u16::MAX))?;
        let (goal, mut has_changed) = (graph.goal_of(label).block, vec![false; graph.blocks()]);
        (values[goal.index() * orders], has_changed[goal.index()]) = (0, true);

        let mut is_odd = graph.is_odd(goal);
        for turn in 1.. {
            is_odd = !is_odd;
            let (even, odd) = values.split_at_mut(graph.even_blocks * orders);
            let ((half, first), (other, other_first)) = match is_odd {
                true => ((odd, graph.even_blocks), (&*even, 0)),
                false => ((even, 0), (&*odd, graph.even_blocks)),
            };
            let relax_all = |(row, exits): (&mut [u16], &Vec<Exit<'_>>)| {
                let news = exits.iter().filter(|exit| has_changed[exit.link.block().index()]);
                news.fold(false, |is_lower, exit| {
                    let next = &other[(exit.link.block().index() - other_first) * orders..];
                    is_lower
                        | isa.run(
                            #[inline(always)]
                            || relax(row, exit, &next[..orders], graph),
                        )
                })
            };
            let changes =
                parallel::map_until(stop, half.chunks_mut(orders).zip(&exits[first..]), relax_all)?;
            if !changes.contains(&true) {
                break;
            }
            has_changed[first..][..changes.len()].copy_from_slice(&changes);
            // The longest way home takes about eight moves for each tile.
            progress((f64::from(turn) / (8 * label.size) as f64).min(0.99));
        }
        Ok(draft.seal())
    }
}

/// Lowers each entry of `row` to what it costs by way of `exit`, and returns whether any fell.
#[inline(always)]
fn relax(row: &mut [u16], exit: &Exit<'_>, next: &[u16], graph: &Graph) -> bool {
    const PIECE: usize = 240;
    let (shift, mut gathered, mut fallen) = (exit.link.shift(), [0; PIECE], 0);
    let shifted = &graph.shifted()[shift.index() * next.len()..][..next.len()];
    let pieces = izip!(row.chunks_mut(PIECE), exit.charges.chunks(PIECE), next.chunks(PIECE));
    for ((row, charges, mut onwards), shifted) in pieces.zip(shifted.chunks(PIECE)) {
        if shift != Shift::NONE {
            // Gathering first leaves a loop that the compiler can vectorise.
            gathered
                .iter_mut()
                .zip(shifted)
                .for_each(|(value, order)| *value = next[usize::from(order.0)]);
            onwards = &gathered;
        }
        for (value, charge, onward) in izip!(row, charges, onwards) {
            let least = onward.saturating_add(*charge).min(*value);
            (fallen, *value) = (fallen | (least ^ *value), least);
        }
    }
    fallen != 0
}

fn detouring(label: Label, from: Cell, to: Cell) -> CellSet {
    let is_away = |&home: &Cell| label.shape.distance(to, home) > label.shape.distance(from, home);
    label.cells.iter().filter(is_away).collect()
}

fn charges(label: Label, graph: &Graph) -> FxHashMap<Charged, Vec<u16>> {
    let homes = label.cells.iter().collect_vec();
    let orders = (0..graph.orders()).map(|it| TileOrder(it as u16).tiles(label.size)).collect_vec();
    let ways = graph.grid.edges.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
    let kinds = ways.map(|(from, to)| detouring(label, from, to)).unique();
    let row = |(away, place): Charged| {
        let charge = |tile: usize| if away.contains(homes[tile]) { label.prices[tile] } else { 0 };
        ((away, place), orders.iter().map(|tiles| charge(tiles[place].into())).collect())
    };
    kinds.cartesian_product(0..label.size).map(row).collect()
}

/// By block.
fn exits<'a>(
    label: Label,
    graph: &Graph,
    charges: &'a FxHashMap<Charged, Vec<u16>>,
) -> Vec<Vec<Exit<'a>>> {
    let mut exits = Vec::from_iter((0..graph.blocks()).map(|_| Vec::new()));
    for occupied in CellSet::all_of_size(label.shape, label.size) {
        for blank in graph.grid.regions(occupied).filter_map(CellSet::first) {
            let block: Block = graph.block_of(occupied, blank);
            let links = graph.links_of(block).iter().zip(&graph.grid.edges);
            for (&link, &(one, other)) in links.filter(|(link, _)| link.is_open()) {
                let (from, to) = if occupied.contains(one) { (one, other) } else { (other, one) };
                let charges = &charges[&(detouring(label, from, to), occupied.count_before(from))];
                exits[block.index()].push(Exit { link, charges });
            }
        }
    }
    exits
}

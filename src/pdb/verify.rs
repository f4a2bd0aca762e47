//! Recomputing a table's distances by another route.
//!
//! Comparing an entry with its neighbours misses half of all flipped bits, so this repeats the
//! whole search. It takes one entry at a time, finds its own moves from the geometry and shifts
//! real lists of tiles: it shares neither the links nor the word arithmetic of the generator.

use rustc_hash::FxHashMap;

use super::index::{TableEntry, TileOrder};
use super::table::Pdb;
use crate::board::{CellSet, Geometry};
use crate::container::Label;
use crate::sys::parallel;

/// A placement of unnamed tiles, with the moves that lead from it.
pub(super) struct Placement {
    pub occupied: CellSet,
    pub region: CellSet,
    /// The next place, and the moved tile's rank among the tiles before and after.
    pub moves: Vec<(u32, u8, u8)>,
}

/// All places that the goal, which comes first, can reach.
pub(super) fn explore(label: Label, grid: &Geometry) -> Vec<Placement> {
    let goal = (label.cells, grid.region(label.cells, label.blank));
    let mut found = vec![goal];
    let mut numbers = FxHashMap::from_iter([(goal, 0)]);
    let mut places = Vec::new();
    while let Some(&(occupied, region)) = found.get(places.len()) {
        let mut moves = Vec::new();
        for from in occupied.iter() {
            for (_, to) in grid.shape.neighbours(from).filter(|&(_, to)| region.contains(to)) {
                let after = occupied.map(|cell| if cell == from { to } else { cell });
                let next = (after, grid.region(after, from));
                let number = *numbers.entry(next).or_insert_with(|| {
                    found.push(next);
                    found.len() as u32 - 1
                });
                moves.push((
                    number,
                    occupied.count_before(from) as u8,
                    after.count_before(to) as u8,
                ));
            }
        }
        places.push(Placement { occupied, region, moves });
    }
    places
}

/// By the moved tile's rank before and after, the order that each order becomes.
pub(super) fn shifted_lists(tiles: usize) -> Vec<Vec<TileOrder>> {
    let shift_all = |from_and_to: usize| -> Vec<TileOrder> {
        let shift = |order: usize| {
            let mut list = TileOrder(order as u16).tiles(tiles);
            let tile = list.remove(from_and_to / tiles);
            list.insert(from_and_to % tiles, tile);
            TileOrder::of(&list)
        };
        (0..TileOrder::count(tiles)).map(shift).collect()
    };
    parallel::map(0..tiles * tiles, shift_all)
}

fn set_bits(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

pub(crate) fn has_right_distances(table: &Pdb) -> bool {
    let label = table.label();
    let tiles = label.size;
    let places = explore(label, &Geometry::new(label.shape));
    let shifted = shifted_lists(tiles);

    let words = TileOrder::count(tiles).div_ceil(64);
    let mut frontier = vec![0_u64; places.len() * words];
    frontier[0] = 1 << TileOrder::GOAL.0;
    let (mut seen, mut next) = (frontier.clone(), frontier.clone());
    for (depth, &stated) in table.histogram().iter().enumerate() {
        let check = |(place, orders): (&Placement, &[u64])| {
            if orders.iter().all(|&word| word == 0) {
                return Some(0);
            }
            let block = table.graph.block_of(place.occupied, place.region.first()?);
            let is_right = |order: usize| {
                table.bit(TableEntry { block, order: TileOrder(order as u16) }) == (depth & 2 != 0)
            };
            set_bits(orders).try_fold(0, |count, order| is_right(order).then_some(count + 1))
        };
        let counts = parallel::map(places.iter().zip(frontier.chunks(words)), check);
        if counts.into_iter().sum::<Option<u64>>() != Some(stated) {
            return false;
        }
        let rows = next.chunks_mut(words).zip(seen.chunks_mut(words));
        parallel::map(rows.zip(&places), |((next, seen), place)| {
            next.fill(0);
            for &(neighbour, from, to) in &place.moves {
                let back = &shifted[usize::from(to) * tiles + usize::from(from)];
                for order in set_bits(&frontier[neighbour as usize * words..][..words]) {
                    next[usize::from(back[order].0) / 64] |= 1 << (back[order].0 % 64);
                }
            }
            for (next, seen) in next.iter_mut().zip(seen) {
                *next &= !*seen;
                *seen |= *next;
            }
        });
        std::mem::swap(&mut frontier, &mut next);
    }
    frontier.iter().all(|&word| word == 0)
}

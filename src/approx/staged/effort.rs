//! Estimates of the moves that it takes to place the next tile, when no other tile matters.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::grid::Spot;

/// A step costs a tile three moves on a diagonal and five on a straight line.
const MOVES_PER_STEP: i32 = 4;
/// What placing two tiles together typically costs beyond bringing each near.
const PAIRING_MOVES: i32 = 6;

/// The moves to bring `tile` home from `spot`.
#[inline(always)]
pub(super) fn single(tile: Spot, spot: Spot, blank: Spot) -> i32 {
    let (across, down) = spot.offset_to(tile);
    let (blank_across, blank_down) = spot.offset_to(blank);
    // The walk to the cell in front of the tile. From straight behind it, the blank must go round.
    let approach = |heading: i32, ahead: i32, aside: i32| {
        let is_behind = (aside == 0) & (ahead * heading < 0);
        let walk = (ahead - heading.signum()).abs() + aside.abs() + 2 * i32::from(is_behind);
        if heading == 0 { i32::MAX } else { walk }
    };
    let walk =
        approach(across, blank_across, blank_down).min(approach(down, blank_down, blank_across));
    let (long, short) = (across.abs().max(down.abs()), across.abs().min(down.abs()));
    if long == 0 { 0 } else { walk + 5 * long + short - 3 }
}

/// The last two tiles of a line. They must go in together, and distances say little about how.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// The second belongs in the corner.
    pub tiles: [Spot; 2],
    pair_moves: &'static [u8],
}

/// The side of the square at a corner in which the moves are known exactly.
const SIDE: usize = 6;
const AREA: usize = SIDE * SIDE;
const UNKNOWN: u8 = u8::MAX;

impl Corner {
    pub fn new(&tiles: &[Spot; 2]) -> Corner {
        static PAIR_MOVES: LazyLock<Vec<u8>> = LazyLock::new(pair_moves);
        Corner { tiles, pair_moves: &PAIR_MOVES }
    }

    /// The moves to bring both tiles home from `spots`.
    #[inline(always)]
    pub fn moves(&self, spots: [Spot; 2], blank: Spot) -> i32 {
        let [first, last] = self.tiles;
        let is_row = first.row() == last.row();
        let slot = |spot: Spot| {
            let gap = spot.gap(last);
            let (along, inward) =
                if is_row { (gap.column(), gap.row()) } else { (gap.row(), gap.column()) };
            (along.max(inward) < SIDE).then_some(inward * SIDE + along)
        };
        if let (Some(blank), Some(first), Some(last)) =
            (slot(blank), slot(spots[0]), slot(spots[1]))
        {
            let moves = self.pair_moves[entry([blank, first, last])];
            if moves != UNKNOWN {
                return moves.into();
            }
        }
        let distances = [first.distance(spots[0]), last.distance(spots[1])];
        let far = usize::from(distances[1] > distances[0]);
        single(self.tiles[far], spots[far], blank)
            + MOVES_PER_STEP * distances[1 - far]
            + PAIRING_MOVES
    }
}

fn entry([blank, first, last]: [usize; 3]) -> usize {
    (first * AREA + last) * AREA + blank
}

/// Searches outwards from the placed pair. Slot 0 is the corner, and the rest of its row, from
/// slot 2 on, holds tiles that stay.
fn pair_moves() -> Vec<u8> {
    let mut moves = vec![UNKNOWN; AREA.pow(3)];
    let mut queue: VecDeque<[usize; 3]> = (SIDE..AREA).map(|blank| [blank, 1, 0]).collect();
    queue.iter().for_each(|&state| moves[entry(state)] = 0);
    while let Some(state @ [blank, first, last]) = queue.pop_front() {
        let neighbours = [
            blank.checked_sub(SIDE),
            (blank % SIDE > 0).then(|| blank - 1),
            (blank % SIDE + 1 < SIDE).then_some(blank + 1),
            (blank + SIDE < AREA).then_some(blank + SIDE),
        ];
        for to in neighbours.into_iter().flatten().filter(|to| !(2..SIDE).contains(to)) {
            let [first, last] = [first, last].map(|at| if at == to { blank } else { at });
            if moves[entry([to, first, last])] == UNKNOWN {
                moves[entry([to, first, last])] = moves[entry(state)] + 1;
                queue.push_back([to, first, last]);
            }
        }
    }
    moves
}

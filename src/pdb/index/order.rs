//! Numbering the orders in which a pattern's tiles can stand on their cells.
//!
//! Tiles are numbered by goal cell. Tile `t` has the digit "how many lower tiles stand after it",
//! worth `t!`, so the goal's order is 0. `order % 24` is the relative order of the four lowest
//! tiles and `order / 24` fixes the places of all others: the generator rests on that.

use crate::container::MAX_TILES;

const FACTORIALS: [u16; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct TileOrder(pub u16);

impl TileOrder {
    pub const GOAL: TileOrder = TileOrder(0);

    pub const fn count(tiles: usize) -> usize {
        FACTORIALS[tiles] as usize
    }

    /// The order of tiles listed by place.
    pub fn of(tiles: &[u8]) -> TileOrder {
        let worth = |(place, &tile): (usize, &u8)| {
            let digit = tiles[place + 1..].iter().filter(|&&later| later < tile).count();
            digit as u16 * FACTORIALS[usize::from(tile)]
        };
        TileOrder(tiles.iter().enumerate().map(worth).sum())
    }

    /// The tiles by place.
    pub fn tiles(self, count: usize) -> Vec<u8> {
        let mut tiles = Vec::with_capacity(count);
        for (tile, worth) in FACTORIALS[..count].iter().enumerate() {
            let digit = usize::from(self.0 / worth) % (tile + 1);
            tiles.insert(tile - digit, tile as u8);
        }
        tiles
    }

    /// The order that each [`Shift`] leads to. Shifts that cannot occur change nothing.
    pub fn shifted(self, count: usize) -> [TileOrder; Shift::COUNT] {
        let mut row = [self; Shift::COUNT];
        let tiles = self.tiles(count);
        // What the order gains when `early` comes to stand after `late`.
        let gain = |early: u8, late: u8| {
            let worth = FACTORIALS[usize::from(early.max(late))];
            if early < late { worth } else { worth.wrapping_neg() }
        };
        for (from, &tile) in tiles.iter().enumerate() {
            let mut order = self.0;
            for (to, &passed) in tiles.iter().enumerate().skip(from + 1) {
                order = order.wrapping_add(gain(tile, passed));
                row[Shift::new(from, to).index()] = TileOrder(order);
            }
            order = self.0;
            for (to, &passed) in tiles[..from].iter().enumerate().rev() {
                order = order.wrapping_add(gain(passed, tile));
                row[Shift::new(from, to).index()] = TileOrder(order);
            }
        }
        row
    }
}

/// What a move does to the order: the tile at one place goes to another. Three bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shift(pub u8);

impl Shift {
    pub const COUNT: usize = MAX_TILES * MAX_TILES;
    /// All moves that pass no other tile.
    pub const NONE: Shift = Shift(0);

    pub fn new(from: usize, to: usize) -> Shift {
        if from == to { Shift::NONE } else { Shift((from * MAX_TILES + to) as u8) }
    }

    pub fn inverse(self) -> Shift {
        Shift::new(self.index() % MAX_TILES, self.index() / MAX_TILES)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

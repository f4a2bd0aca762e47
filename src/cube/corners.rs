//! The cube as eight pieces, which is how the solvers see it.
//!
//! Each place holds a piece, named by its home, and a twist: how many steps clockwise the piece's
//! U or D sticker is from the place's. The anchor is home and untwisted, and the twists add up to a
//! multiple of 3. That leaves 7! orders times 3⁶ twists, all of which turns can reach.

use std::array;

use super::Turn;
use super::geometry::{self, ANCHOR, CORNERS, STICKERS};
use crate::search::classic::Word;

pub(super) const ORDERS: usize = 5040;
pub(super) const TWISTS: usize = 729;

/// For each solving turn and place, where the piece comes from and the twist that it gains.
const ARRIVALS: [[(u8, u8); 8]; Turn::SOLVING] = {
    let mut table = [[(0, 0); 8]; Turn::SOLVING];
    let mut index = 0;
    while index < 8 * Turn::SOLVING {
        let (turn, place) = (index / 8, index % 8);
        let sticker = Turn::from_index(turn).sources()[CORNERS[place][0]];
        let (source, position) = geometry::locate(sticker as usize);
        table[turn][place] = (source as u8, (3 - position as u8) % 3);
        index += 1;
    }
    table
};

/// For each set of faces that meet in a corner, that corner.
const PIECES: [u8; 64] = {
    let mut table = [0; 64];
    let mut piece = 0;
    while piece < 8 {
        table[geometry::faces_of(piece) as usize] = piece as u8;
        piece += 1;
    }
    table
};

/// The piece and twist of a corner whose stickers belong on `faces`, one from each axis.
pub(super) fn identify(faces: [u8; 3]) -> (u8, u8) {
    let set = faces.iter().fold(0, |set, face| set | 1 << face);
    let is_up_or_down = |position: usize| u8::from(faces[position].is_multiple_of(3));
    (PIECES[set], is_up_or_down(1) + 2 * is_up_or_down(2))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Corners {
    pieces: [u8; 8],
    twists: [u8; 8],
}

impl Corners {
    pub const SOLVED: Corners = Corners { pieces: [0, 1, 2, 3, 4, 5, 6, 7], twists: [0; 8] };

    /// Reads a valid cube, given as the face that each sticker belongs on.
    pub fn from_faces(faces: &[u8; STICKERS]) -> Corners {
        let corners = CORNERS.map(|stickers| identify(stickers.map(|sticker| faces[sticker])));
        Corners { pieces: corners.map(|corner| corner.0), twists: corners.map(|corner| corner.1) }
    }

    /// The face that each sticker belongs on.
    pub fn faces(self) -> [u8; STICKERS] {
        let mut faces = [0; STICKERS];
        for (place, stickers) in CORNERS.iter().enumerate() {
            for (position, &home) in CORNERS[usize::from(self.pieces[place])].iter().enumerate() {
                let sticker = stickers[(position + usize::from(self.twists[place])) % 3];
                faces[sticker] = geometry::face_of(home) as u8;
            }
        }
        faces
    }

    /// `turn` is of U, R or F.
    pub fn turned(self, turn: Turn) -> Corners {
        let mut turned = self;
        for (place, &(source, gain)) in ARRIVALS[turn.index()].iter().enumerate() {
            turned.pieces[place] = self.pieces[usize::from(source)];
            turned.twists[place] = (self.twists[usize::from(source)] + gain) % 3;
        }
        turned
    }

    /// A byte for each place: the piece in the low half, the twist in the high.
    pub fn pack(self) -> Word {
        Word::from_le_bytes(self.pieces) | Word::from_le_bytes(self.twists) << 4
    }

    pub fn unpack(word: Word) -> Corners {
        const LOW_HALVES: Word = Word::from_le_bytes([0x0f; 8]);
        Corners {
            pieces: (word & LOW_HALVES).to_le_bytes(),
            twists: (word >> 4 & LOW_HALVES).to_le_bytes(),
        }
    }

    /// The order's rank in dictionary order, below [`ORDERS`]. Solved is 0.
    pub fn order(self) -> usize {
        (0..ANCHOR).fold(0, |rank, place| {
            let later = &self.pieces[place + 1..ANCHOR];
            rank * (ANCHOR - place) + later.iter().filter(|&&it| it < self.pieces[place]).count()
        })
    }

    /// The first six twists in base 3, below [`TWISTS`]. Solved is 0.
    pub fn twist(self) -> usize {
        self.twists[..6].iter().rev().fold(0, |rank, &twist| 3 * rank + usize::from(twist))
    }

    /// The state with this [`order`](Corners::order) and [`twist`](Corners::twist).
    pub fn from_ranks(mut order: usize, twist: usize) -> Corners {
        let mut pieces = Corners::SOLVED.pieces;
        let mut weight = ORDERS;
        for place in 0..ANCHOR {
            weight /= ANCHOR - place;
            pieces[place..=place + order / weight].rotate_right(1);
            order %= weight;
        }
        let mut twists = array::from_fn(|place| (twist / 3_usize.pow(place as u32) % 3) as u8);
        twists[6] = (3 - twists.iter().sum::<u8>() % 3) % 3;
        Corners { pieces, twists }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_words_and_faces_name_the_same_state() {
        for order in 0..ORDERS {
            let twist = order % TWISTS;
            let corners = Corners::from_ranks(order, twist);
            assert_eq!((corners.order(), corners.twist()), (order, twist));
            assert_eq!(Corners::unpack(corners.pack()), corners);
            assert_eq!(Corners::from_faces(&corners.faces()), corners);
        }
    }
}

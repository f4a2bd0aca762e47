//! Where the stickers are, and where turns take them.
//!
//! Faces are numbered U R F D L B, so opposite faces are 3 apart, and sticker `s` is on face
//! `s / 4`. A sticker is fixed by its face and the three faces of its corner, so all permutations
//! follow from how a rotation carries faces to faces.
//!
//! ```text
//!          0  1
//!          2  3
//! 16 17    8  9    4  5   20 21
//! 18 19   10 11    6  7   22 23
//!         12 13
//!         14 15
//! ```

pub(super) const STICKERS: usize = 24;
pub(super) const FACE_LETTERS: [char; 6] = ['U', 'R', 'F', 'D', 'L', 'B'];

/// The stickers of each corner, clockwise from the one on U or D.
pub(super) const CORNERS: [[usize; 3]; 8] = [
    [3, 4, 9],
    [2, 8, 17],
    [0, 16, 21],
    [1, 20, 5],
    [13, 11, 6],
    [12, 19, 10],
    [15, 7, 22],
    [14, 23, 18],
];
pub(super) const CORNER_NAMES: [&str; 8] = ["URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DRB", "DBL"];

/// The corner that U, R and F leave alone.
pub(super) const ANCHOR: usize = 7;

/// Where each face goes when the whole cube turns clockwise about U, R and F.
const ROTATIONS: [[usize; 6]; 3] = [[0, 2, 4, 3, 5, 1], [5, 1, 0, 2, 4, 3], [1, 3, 2, 4, 0, 5]];

pub(super) const fn face_of(sticker: usize) -> usize {
    sticker / 4
}

pub(super) const fn opposite(face: usize) -> usize {
    (face + 3) % 6
}

/// A sticker's corner, and its position in that corner.
pub(super) const fn locate(sticker: usize) -> (usize, usize) {
    let mut index = 0;
    while CORNERS[index / 3][index % 3] != sticker {
        index += 1;
    }
    (index / 3, index % 3)
}

/// The faces of a corner, one bit each.
pub(super) const fn faces_of(corner: usize) -> u8 {
    let [a, b, c] = CORNERS[corner];
    1 << face_of(a) | 1 << face_of(b) | 1 << face_of(c)
}

/// Where a sticker goes when the whole cube turns clockwise about U, R or F.
const fn rotate(sticker: usize, axis: usize) -> usize {
    let map = ROTATIONS[axis];
    let [a, b, c] = CORNERS[locate(sticker).0];
    let faces = 1 << map[face_of(a)] | 1 << map[face_of(b)] | 1 << map[face_of(c)];
    let mut target = 4 * map[face_of(sticker)];
    while faces_of(locate(target).0) != faces {
        target += 1;
    }
    target
}

/// For each sticker, the one that takes its place when `face` makes clockwise `quarters`, alone or
/// with the `whole` cube.
pub(super) const fn sources(face: usize, quarters: usize, whole: bool) -> [u8; STICKERS] {
    let rotations = if face < 3 { quarters } else { 4 - quarters };
    let mut sources = [0; STICKERS];
    let mut sticker = 0;
    while sticker < STICKERS {
        let moves = whole || faces_of(locate(sticker).0) >> face & 1 == 1;
        let (mut target, mut done) = (sticker, 0);
        while moves && done < rotations {
            target = rotate(target, face % 3);
            done += 1;
        }
        sources[target] = sticker as u8;
        sticker += 1;
    }
    sources
}

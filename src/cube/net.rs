//! Stickers drawn as a net, as `tilestar cube show` prints it.
//!
//! ```text
//!      U U
//!      U U
//! L L  F F  R R  B B
//! L L  F F  R R  B B
//!      D D
//!      D D
//! ```

use super::CubeError;

/// How many stickers each line of a net has.
pub(super) const NET_ROWS: [usize; 6] = [2, 2, 8, 8, 2, 2];

/// Each sticker of a line, with its column. Marks between stickers only draw the frame.
pub(super) fn stickers(line: &str) -> Vec<(usize, char)> {
    line.chars().enumerate().filter(|(_, symbol)| symbol.is_alphanumeric()).collect()
}

/// The stickers in the order U R F D L B, if `text` is a net. The face under the top one is the
/// front, which is the second of the four unless the columns show another.
pub(super) fn unfold(text: &str) -> Option<Result<String, CubeError>> {
    if !text.contains('\n') {
        return None;
    }
    let rows: Vec<_> = text.lines().map(stickers).filter(|row| !row.is_empty()).collect();
    if !rows.iter().map(Vec::len).eq(NET_ROWS) {
        return None;
    }
    let face_under = |row: usize| (0..4).find(|face| rows[2][2 * face].0 == rows[row][0].0);
    let front = face_under(0).unwrap_or(1);
    if face_under(4).unwrap_or(1) != front {
        return Some(Err(CubeError::CrookedNet));
    }
    let side = |steps: usize| (2, 2 * ((front + steps) % 4));
    let faces = [(0, 0), side(1), side(0), (4, 0), side(3), side(2)];
    let face = |(row, column): (usize, usize)| {
        rows[row..row + 2].iter().flat_map(move |row| &row[column..column + 2])
    };
    Some(Ok(faces.into_iter().flat_map(face).map(|&(_, symbol)| symbol).collect()))
}

//! Inferring the colour scheme, and telling why stickers make no cube.
//!
//! On a real cube each corner shows one colour of each opposite pair, and all corners have the
//! same handedness. Both are decided by the majority of the corners, so that a mistake is blamed on
//! the corner that has it. Eight different real corners whose twists add up to a multiple of 3 can
//! always be solved.

use super::CubeError;
use super::corners::identify;
use super::facelets::Facelets;
use super::geometry::{CORNER_NAMES, CORNERS, face_of, opposite};

/// The colour of each face of the solved cube, in one of its orientations.
type Scheme = [u8; 6];

/// Every way to make three opposite pairs. The usual one comes first, and so wins ties.
const PAIRINGS: [Scheme; 15] = [
    [0, 1, 2, 3, 4, 5],
    [0, 1, 4, 3, 2, 5],
    [0, 1, 2, 3, 5, 4],
    [0, 2, 4, 1, 3, 5],
    [0, 2, 3, 1, 4, 5],
    [0, 2, 3, 1, 5, 4],
    [0, 1, 4, 2, 3, 5],
    [0, 1, 3, 2, 4, 5],
    [0, 1, 3, 2, 5, 4],
    [0, 1, 3, 4, 2, 5],
    [0, 1, 2, 4, 3, 5],
    [0, 1, 2, 4, 5, 3],
    [0, 1, 3, 5, 2, 4],
    [0, 1, 2, 5, 3, 4],
    [0, 1, 2, 5, 4, 3],
];

/// Checks that the cube can be solved, and returns the colour opposite each colour.
pub(super) fn infer_opposites(facelets: &Facelets) -> Result<[u8; 6], CubeError> {
    let corners = CORNERS.map(|stickers| stickers.map(|sticker| facelets.colours[sticker]));
    let stickers = |place: usize| -> String {
        corners[place].iter().map(|&colour| facelets.symbols[usize::from(colour)]).collect()
    };
    let blame = |place: usize| (CORNER_NAMES[place], stickers(place));

    if let Some(place) = corners.iter().position(|&[a, b, c]| a == b || b == c || a == c) {
        let (corner, stickers) = blame(place);
        return Err(CubeError::RepeatedColour { corner, stickers });
    }

    let sets = corners.map(|corner| corner.iter().fold(0, |set, colour| set | 1 << colour));
    let misfits = |scheme: &Scheme| sets.iter().filter(|&&set| !fits(scheme, set)).count();
    let mut scheme = (PAIRINGS.into_iter().find(|scheme| misfits(scheme) == 0))
        .or_else(|| PAIRINGS.into_iter().min_by_key(misfits))
        .unwrap_or(PAIRINGS[0]);
    if let Some(place) = sets.iter().position(|&set| !fits(&scheme, set)) {
        let (corner, stickers) = blame(place);
        return Err(CubeError::OppositeColours { corner, stickers });
    }

    let mut faces = faces_under(&scheme, corners);
    if faces.iter().filter(|&&corner| is_mirrored(corner)).count() > CORNERS.len() / 2 {
        scheme.swap(1, opposite(1));
        faces = faces_under(&scheme, corners);
    }
    if let Some(place) = faces.iter().position(|&corner| is_mirrored(corner)) {
        let (corner, stickers) = blame(place);
        return Err(CubeError::MirroredCorner { corner, stickers });
    }

    for (later, set) in sets.iter().enumerate() {
        if let Some(place) = sets[..later].iter().position(|earlier| earlier == set) {
            let (corner, stickers) = blame(place);
            return Err(CubeError::RepeatedCorner { corner, other: CORNER_NAMES[later], stickers });
        }
    }

    match faces.iter().map(|&corner| identify(corner).1).sum::<u8>() % 3 {
        0 => Ok(invert(&scheme).map(|face| scheme[opposite(face.into())])),
        twist => Err(CubeError::TwistedCorner { clockwise: twist == 1 }),
    }
}

/// Whether a set of three colours has one of each opposite pair.
fn fits(scheme: &Scheme, set: u8) -> bool {
    (0..3).all(|face| set & (1 << scheme[face] | 1 << scheme[opposite(face)]) != 0)
}

/// The face of each colour.
fn invert(scheme: &Scheme) -> [u8; 6] {
    let mut faces = [0; 6];
    for (face, &colour) in (0..).zip(scheme) {
        faces[usize::from(colour)] = face;
    }
    faces
}

fn faces_under(scheme: &Scheme, corners: [[u8; 3]; 8]) -> [[u8; 3]; 8] {
    let faces = invert(scheme);
    corners.map(|corner| corner.map(|colour| faces[usize::from(colour)]))
}

fn is_mirrored(faces: [u8; 3]) -> bool {
    let (piece, twist) = identify(faces);
    usize::from(faces[usize::from(twist + 1) % 3]) != face_of(CORNERS[usize::from(piece)][1])
}

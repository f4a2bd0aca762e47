//! Why text is not a cube. Each message names what to look at.

/// Why text is not a cube or a turn.
///
/// A `corner` is named by its faces, such as `URF`, and its `stickers` are in the same order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum CubeError {
    #[error("the text is too long: a cube takes at most {limit} bytes")]
    #[non_exhaustive]
    TooLong { limit: usize },
    #[error("{symbol:?} at character {position} is not part of a turn: {}", expected(*symbol))]
    #[non_exhaustive]
    NotATurn { symbol: char, position: usize },
    #[error("{symbol:?} is not a facelet: use letters or digits")]
    #[non_exhaustive]
    NotAFacelet { symbol: char },
    #[error("a cube has 24 facelets, not {found}")]
    #[non_exhaustive]
    FaceletCount { found: usize },
    #[error("colour {symbol} has a count of {found}, but each of six colours must appear 4 times")]
    #[non_exhaustive]
    ColourCount { symbol: char, found: usize },
    #[error("the corner at {corner} cannot exist: {stickers} has one colour twice")]
    #[non_exhaustive]
    RepeatedColour { corner: &'static str, stickers: String },
    #[error("the corner at {corner} cannot exist: {stickers} has colours of opposite faces")]
    #[non_exhaustive]
    OppositeColours { corner: &'static str, stickers: String },
    #[error(
        "the corner at {corner} cannot exist: {stickers} is mirrored, with two stickers swapped"
    )]
    #[non_exhaustive]
    MirroredCorner { corner: &'static str, stickers: String },
    #[error("the corner {stickers} appears twice, at {corner} and at {other}")]
    #[non_exhaustive]
    RepeatedCorner { corner: &'static str, other: &'static str, stickers: String },
    #[error(
        "a corner is twisted: no turns solve this cube until any one corner is twisted {}",
        if *clockwise { "anticlockwise" } else { "clockwise" }
    )]
    #[non_exhaustive]
    TwistedCorner { clockwise: bool },
    #[error(
        "this reads both as a scramble of {letters} turns and as {facelets}; \
         say which it is with --as scramble or --as facelets"
    )]
    #[non_exhaustive]
    EitherForm { letters: usize, facelets: String },
    #[error("the top and bottom faces of a net must be in one column")]
    CrookedNet,
}

fn expected(found: char) -> &'static str {
    if "urfdlbw".contains(found) {
        "small letters mean wide turns, which this cube lacks; write faces in capitals, as in R U2 F'"
    } else {
        "expected a scramble such as R U2 F' (faces U R F D L B, rotations x y z), or 24 facelets"
    }
}

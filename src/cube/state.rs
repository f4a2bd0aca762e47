//! A cube as its owner holds it: 24 stickers that some turns solve.

use std::str::FromStr;

use itertools::Itertools;

use super::corners::Corners;
use super::facelets::Facelets;
use super::geometry::{ANCHOR, CORNERS, FACE_LETTERS, STICKERS, face_of, opposite};
use super::turn::{check_length, is_separator};
use super::{CubeError, Turn, net, scheme};
use crate::board::UnknownName;

/// How a cube is written. It parses from and prints as `scramble` or `facelets`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
#[non_exhaustive]
pub enum Form {
    /// Turns that were made on a solved cube, such as `R U2 F'`.
    Scramble,
    /// 24 letters or digits: the faces in the order U R F D L B, each row by row.
    Facelets,
}

/// A 2×2×2 cube that can be solved. It prints as its [`facelets`](Cube::facelets).
///
/// Cubes are equal when they are held the same way and written with the same symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}", self.facelets())]
pub struct Cube {
    colours: [u8; STICKERS],
    symbols: [char; 6],
    /// The colour opposite each colour.
    opposites: [u8; 6],
}

impl Cube {
    /// What each number of [`colours`](Cube::colours) stands for.
    pub const COLOUR_NAMES: [&str; 6] = ["white", "red", "green", "yellow", "orange", "blue"];

    /// The solved cube, with each sticker named after its face.
    pub fn solved() -> Cube {
        Cube::from_faces(std::array::from_fn(|sticker| face_of(sticker) as u8))
    }

    pub(super) fn from_faces(colours: [u8; STICKERS]) -> Cube {
        let opposites = std::array::from_fn(|face| opposite(face) as u8);
        Cube { colours, symbols: FACE_LETTERS, opposites }
    }

    /// Reads a cube. Without a `form`, exactly 24 letters or digits, of six kinds four times each,
    /// are facelets, as are six lines that draw a net. Anything else is a scramble. Text that
    /// could well be meant as either is refused.
    pub fn parse(text: &str, form: Option<Form>) -> Result<Cube, CubeError> {
        check_length(text)?;
        let scrambled = || Ok(Cube::solved().turned(&Turn::parse_all(text)?));
        if form == Some(Form::Scramble) {
            return scrambled();
        }
        let net = net::unfold(text).transpose()?;
        let facelets = Facelets::parse(net.as_deref().unwrap_or(text));
        if form.is_none() && net.is_none() {
            check_one_reading(text, facelets.as_ref().err())?;
        }
        match facelets {
            Ok(facelets) => {
                let opposites = scheme::infer_opposites(&facelets)?;
                Ok(Cube { colours: facelets.colours, symbols: facelets.symbols, opposites })
            }
            Err(error) if form.is_some() || net.is_some() => Err(error),
            // Text that is no scramble, and nearly facelets, is best explained as facelets.
            Err(
                miscount @ (CubeError::ColourCount { found: ..=8, .. }
                | CubeError::FaceletCount { found: 20..=28 }),
            ) => scrambled().or(Err(miscount)),
            Err(_) => scrambled(),
        }
    }

    /// The cube after `turns`.
    #[must_use]
    pub fn turned(&self, turns: &[Turn]) -> Cube {
        let colours = turns.iter().fold(self.colours, |colours, turn| {
            let sources = turn.sources();
            std::array::from_fn(|sticker| colours[usize::from(sources[sticker])])
        });
        Cube { colours, ..*self }
    }

    /// Whether each face has one colour, in any orientation.
    pub fn is_solved(&self) -> bool {
        self.colours.chunks(4).all(|face| face == [face[0]; 4])
    }

    /// The 24 stickers, in the symbols that the cube was given in. A scramble's are `URFDLB`.
    pub fn facelets(&self) -> String {
        self.colours.iter().map(|&colour| self.symbols[usize::from(colour)]).collect()
    }

    /// The 24 stickers as indices into [`COLOUR_NAMES`](Cube::COLOUR_NAMES), placed so on the net:
    ///
    /// ```text
    ///          0  1
    ///          2  3
    /// 16 17    8  9    4  5   20 21
    /// 18 19   10 11    6  7   22 23
    ///         12 13
    ///         14 15
    /// ```
    ///
    /// The symbols `URFDLB`, and the initials `WRGYOB`, are 0 to 5 in that order and in either
    /// case. Other symbols take the colours that are left.
    pub fn colours(&self) -> [u8; 24] {
        self.colours
    }

    /// The symbol of each colour.
    pub fn symbols(&self) -> [char; 6] {
        self.symbols
    }

    /// The pieces, with colours given to faces so that the corner that never moves is solved.
    pub(super) fn corners(&self) -> Corners {
        let mut faces = [0; 6];
        for sticker in CORNERS[ANCHOR] {
            let colour = usize::from(self.colours[sticker]);
            faces[colour] = face_of(sticker) as u8;
            faces[usize::from(self.opposites[colour])] = opposite(face_of(sticker)) as u8;
        }
        Corners::from_faces(&self.colours.map(|colour| faces[usize::from(colour)]))
    }
}

/// Face letters alone always spell a scramble. They are in doubt when they are facelets but for a
/// slip, and when they are facelets but are spaced as turns, with no face twice running.
fn check_one_reading(text: &str, slip: Option<&CubeError>) -> Result<(), CubeError> {
    let letters = text.chars().filter(|&symbol| !is_separator(symbol)).collect_vec();
    let is_near = letters.len().abs_diff(STICKERS) <= 2
        && letters.iter().all(|letter| FACE_LETTERS.contains(letter))
        && letters.iter().unique().count() >= 5;
    let is_spaced = || text.split_whitespace().count() == letters.len();
    let facelets = match slip {
        _ if !is_near => return Ok(()),
        Some(slip) => format!("24 facelets with a slip ({slip})"),
        None if is_spaced() && letters.windows(2).all(|it| it[0] != it[1]) => "24 facelets".into(),
        None => return Ok(()),
    };
    Err(CubeError::EitherForm { letters: letters.len(), facelets })
}

impl FromStr for Cube {
    type Err = CubeError;

    fn from_str(text: &str) -> Result<Cube, CubeError> {
        Cube::parse(text, None)
    }
}

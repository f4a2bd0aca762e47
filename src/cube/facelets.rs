//! Reading 24 symbols as colours.
//!
//! A symbol's colour only decides how it is drawn. Which colours are opposite is inferred from the
//! corners, so no choice made here can change a solution.

use super::CubeError;
use super::geometry::{FACE_LETTERS, STICKERS};
use super::turn::is_separator;

/// The initials of the usual colours of U R F D L B.
const COLOUR_LETTERS: [char; 6] = ['W', 'R', 'G', 'Y', 'O', 'B'];

/// Six colours, four times each, that may or may not make a cube.
pub(super) struct Facelets {
    pub colours: [u8; STICKERS],
    /// The symbol of each colour.
    pub symbols: [char; 6],
}

impl Facelets {
    pub fn parse(text: &str) -> Result<Facelets, CubeError> {
        let stickers = read_stickers(text)?;
        let mut kinds = [' '; 6];
        let mut unseen: u32 = (1 << STICKERS) - 1;
        for kind in &mut kinds {
            *kind = stickers[unseen.trailing_zeros() as usize];
            let places = places_of(*kind, &stickers);
            if places.count_ones() != 4 {
                return Err(worst_count(&stickers));
            }
            unseen &= !places;
        }
        kinds.sort_unstable();
        let symbols = assign_colours(kinds);
        let mut colours = [0; STICKERS];
        for (colour, symbol) in (0..).zip(symbols) {
            for (slot, sticker) in colours.iter_mut().zip(stickers) {
                *slot |= colour * u8::from(sticker == symbol);
            }
        }
        Ok(Facelets { colours, symbols })
    }
}

/// The stickers that show `symbol`, one bit each.
fn places_of(symbol: char, stickers: &[char; STICKERS]) -> u32 {
    (0..STICKERS).fold(0, |places, at| places | u32::from(stickers[at] == symbol) << at)
}

/// The count furthest from 4 is the likeliest slip.
fn worst_count(stickers: &[char; STICKERS]) -> CubeError {
    let counts = stickers.map(|symbol| (symbol, places_of(symbol, stickers).count_ones() as usize));
    let worst = counts.into_iter().max_by_key(|&(_, found)| (found.abs_diff(4), found));
    let (symbol, found) = worst.unwrap_or(counts[0]);
    CubeError::ColourCount { symbol, found }
}

fn read_stickers(text: &str) -> Result<[char; STICKERS], CubeError> {
    let mut stickers = [' '; STICKERS];
    let mut found = 0;
    for symbol in text.chars().filter(|&symbol| !is_separator(symbol) && !";|[]\"".contains(symbol))
    {
        if !symbol.is_alphanumeric() {
            return Err(CubeError::NotAFacelet { symbol });
        }
        if let Some(sticker) = stickers.get_mut(found) {
            *sticker = symbol;
        }
        found += 1;
    }
    if found == STICKERS { Ok(stickers) } else { Err(CubeError::FaceletCount { found }) }
}

/// Face letters and colour initials get their usual colours, and other symbols those left over.
fn assign_colours(mut symbols: [char; 6]) -> [char; 6] {
    let are_faces =
        symbols.iter().all(|symbol| FACE_LETTERS.contains(&symbol.to_ascii_uppercase()));
    let letters = if are_faces { FACE_LETTERS } else { COLOUR_LETTERS };
    for (colour, letter) in letters.iter().enumerate() {
        if let Some(at) = symbols.iter().position(|symbol| symbol.eq_ignore_ascii_case(letter)) {
            symbols.swap(colour, at);
        }
    }
    symbols
}

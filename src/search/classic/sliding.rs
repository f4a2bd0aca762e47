//! A sliding puzzle of any shape as a [`Space`].
//!
//! Each cell is a field of just enough bits, and no field straddles two words, so a board of up to
//! 16 cells is one word. A field holds its tile's colour XOR the blank's home. That makes the blank
//! the first field of 0, which one subtraction a word finds.

use super::{Space, Word};
use crate::board::{Cell, Length, MetricMove, Puzzle, Shape, SlideMetric};

pub(super) struct Sliding {
    shape: Shape,
    blank_home: Cell,
    metric: SlideMetric,
    least_length: Length,
    slides: Vec<MetricMove>,
    field_bits: u32,
    fields_per_word: u32,
    /// The lowest bit of each field of a word.
    low_bits: Word,
    start: Vec<Word>,
    goal: Vec<Word>,
}

impl Sliding {
    pub fn new(puzzle: &Puzzle) -> Sliding {
        let shape = puzzle.shape();
        let field_bits = shape.area().next_power_of_two().ilog2();
        let fields_per_word = Word::BITS / field_bits;
        let blank_home = puzzle.goal().blank();
        let pack = |homes: Vec<Cell>| {
            let push =
                |word: Word, home: &Cell| word << field_bits | Word::from(home.0 ^ blank_home.0);
            let words = homes.chunks(fields_per_word as usize);
            words.map(|fields| fields.iter().rev().fold(0, push)).collect()
        };
        Sliding {
            shape,
            blank_home,
            metric: puzzle.metric(),
            least_length: puzzle.least_length(),
            slides: puzzle.metric().slides(shape).collect(),
            field_bits,
            fields_per_word,
            low_bits: (0..fields_per_word).map(|field| 1 << (field * field_bits)).sum(),
            start: pack(puzzle.start_colours()),
            goal: pack(puzzle.goal_colours()),
        }
    }

    /// Writes the home of the tile on each cell.
    pub fn unpack(&self, state: &[Word], homes: &mut [Cell]) {
        for (fields, &word) in homes.chunks_mut(self.fields_per_word as usize).zip(state) {
            for (field, home) in (0..).zip(fields) {
                *home = Cell(self.field(word, field * self.field_bits) as u16 ^ self.blank_home.0);
            }
        }
    }

    pub fn blank(&self, state: &[Word]) -> Cell {
        let high_bits = self.low_bits << (self.field_bits - 1);
        let blank = (0..).zip(state).find_map(|(index, &word): (u32, _)| {
            let zeros = word.wrapping_sub(self.low_bits) & !word & high_bits;
            let field = || zeros.trailing_zeros() / self.field_bits;
            (zeros != 0).then(|| index * self.fields_per_word + field())
        });
        Cell(blank.expect("every board has a blank") as u16)
    }

    /// Moves the tile on `from` to the blank on `to`.
    pub fn slide(&self, state: &mut [Word], from: Cell, to: Cell) {
        let ((from_word, from_shift), (to_word, to_shift)) = (self.locate(from), self.locate(to));
        let tile = self.field(state[from_word], from_shift);
        state[from_word] ^= tile << from_shift;
        state[to_word] ^= tile << to_shift;
    }

    fn field(&self, word: Word, shift: u32) -> Word {
        word >> shift & ((1 << self.field_bits) - 1)
    }

    /// The word that holds `cell`, and the shift of its field.
    fn locate(&self, cell: Cell) -> (usize, u32) {
        let cell = u32::from(cell.0);
        ((cell / self.fields_per_word) as usize, cell % self.fields_per_word * self.field_bits)
    }
}

impl Space for Sliding {
    type Step = MetricMove;

    fn start(&self) -> &[Word] {
        &self.start
    }

    fn goal(&self) -> &[Word] {
        &self.goal
    }

    fn steps(&self) -> &[MetricMove] {
        &self.slides
    }

    fn inverse(slide: MetricMove) -> MetricMove {
        MetricMove { step: slide.step.inverse(), ..slide }
    }

    fn apply(&self, state: &mut [Word], slide: MetricMove) -> bool {
        let mut blank = self.blank(state);
        for step in slide.steps() {
            let Some(tile) = self.shape.neighbour(blank, step) else { return false };
            self.slide(state, tile, blank);
            blank = tile;
        }
        true
    }

    fn tighten(&self, bound: Length) -> Length {
        self.metric.round_up(self.least_length, bound)
    }
}

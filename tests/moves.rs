//! Writing and reading moves in the three notations.

use tilestar::{Board, Goal, Move, Notation, Shape};

const NOTATIONS: [Notation; 3] = [Notation::Blank, Notation::Tile, Notation::Numbers];
const SOLUTION: [Move; 3] = [Move::Right, Move::Right, Move::Down];

fn start() -> Board {
    "1 2 3/0 4 5/7 8 6".parse().unwrap()
}

#[test]
fn each_notation_writes_its_own_form() {
    assert_eq!(
        NOTATIONS.map(|notation| notation.write(&start(), &SOLUTION)),
        ["RRD", "L2U", "4 5 6"]
    );
    assert_eq!(NOTATIONS.map(|notation| notation.write(&start(), &[])), ["", "", ""]);
}

#[test]
fn case_separators_counts_and_words_are_read() {
    for (notation, text) in [
        (Notation::Blank, "r, r, d\n"),
        (Notation::Blank, "R2 D1"),
        (Notation::Blank, "['Right', 'Right', 'Down']"),
        (Notation::Tile, "llu"),
        (Notation::Tile, "left 2 -> up"),
        (Notation::Numbers, "[4,5,6]"),
    ] {
        assert_eq!(notation.read(&start(), text).unwrap(), SOLUTION, "{text}");
    }
}

#[test]
fn errors_name_the_move_and_tell_syntax_from_impossible_moves() {
    for (notation, text, message, is_syntax) in [
        (Notation::Blank, "R2R", "move 3: R takes the blank off", false),
        (Notation::Blank, "R99999999999999999999999", "move 3: R takes", false),
        (Notation::Tile, "R", "move 1: no tile can slide R", false),
        (Notation::Numbers, "4 8 3", "move 3: tile 3 is not next", false),
        (Notation::Blank, "L2é", "move 3: expected U, D, L or R", true),
        (Notation::Blank, "R0", "move 1: expected", true),
        (Notation::Numbers, "4 R", "move 2: expected a tile", true),
    ] {
        let error = notation.read(&start(), text).unwrap_err();
        assert!(error.to_string().starts_with(message), "{text}: {error}");
        assert_eq!(error.is_syntax(), is_syntax, "{text}");
    }
}

#[test]
fn random_walks_read_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let start =
            Goal::Snail.board(Shape::new(rng.usize(2..14), rng.usize(2..14)).unwrap()).unwrap();
        let mut board = start.clone();
        let steps = (0..100).map(|_| Move::ALL[rng.usize(..4)]);
        let walk: Vec<_> = steps.filter(|&step| board.slide(step).is_some()).collect();
        for notation in NOTATIONS {
            assert_eq!(notation.read(&start, &notation.write(&start, &walk)).unwrap(), walk);
        }
    }
}

#[test]
fn names_read_back() {
    for notation in NOTATIONS {
        assert_eq!(notation.to_string().parse(), Ok(notation));
    }
    assert!("arrows".parse::<Notation>().is_err());
}

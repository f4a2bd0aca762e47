#![no_main]

use tilestar::{Board, Notation};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let start = Board::new("4x3".parse().unwrap(), [1, 2, 3, 4, 5, 0, 6, 7, 8, 9, 10, 11]).unwrap();
    for notation in [Notation::Blank, Notation::Tile, Notation::Numbers] {
        match notation.read(&start, text) {
            Ok(moves) => {
                assert!(start.after(&moves).is_ok());
                assert_eq!(notation.read(&start, &notation.write(&start, &moves)).unwrap(), moves);
            }
            Err(error) => assert!(error.to_string().len() < 500),
        }
    }
});

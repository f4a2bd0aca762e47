#![no_main]

use tilestar::{Board, BoardReader, ReadOptions};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut options = ReadOptions::default();
    match data.len() % 8 {
        0 => options.size = "3x2".parse().ok(),
        1 => options.columns = "id,tiles,length".parse().ok(),
        2 => options.blank = Some("b".into()),
        3 => options.order = "columns".parse().ok(),
        4 => options.order = "positions".parse().ok(),
        _ => {}
    }
    for item in BoardReader::new(data, options) {
        match item {
            Ok(record) => {
                assert_eq!(record.board.to_string().parse::<Board>().unwrap(), record.board)
            }
            Err(error) => {
                let message = error.to_string();
                assert!(message.len() < 500 && !message.contains(char::is_control), "{message:?}");
            }
        }
    }
});

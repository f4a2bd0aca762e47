#![no_main]

use std::sync::LazyLock;

use tilestar::cube::{Cube, CubeTexts, DistanceTable, Form, Metric};

static TABLE: LazyLock<DistanceTable> = LazyLock::new(|| DistanceTable::new(Metric::Htm));

libfuzzer_sys::fuzz_target!(|text: &str| {
    for form in [None, Some(Form::Scramble), Some(Form::Facelets)] {
        assert!(CubeTexts::new(text.as_bytes(), form).count() <= text.len());
        match Cube::parse(text, form) {
            Ok(cube) => assert!(cube.turned(&TABLE.solve(&cube)).is_solved()),
            Err(error) => assert!(error.to_string().len() < 500),
        }
    }
});

use super::*;
use crate::board::{Cell, Shape};
use crate::sys::Stop;

fn shape(text: &str) -> Shape {
    text.parse().unwrap()
}

impl Quads {
    pub(crate) fn of(frame: Shape) -> Quads {
        Quads::new(Quads::build(Quads::label(frame), &Stop::default(), &|_| ()).unwrap()).unwrap()
    }
}

#[test]
fn the_generator_agrees_with_a_plain_search() {
    for frame in ["3x3", "2x7", "6x3", "5x5", "2x13"] {
        assert!(Quads::of(shape(frame)).has_right_entries(), "{frame}");
    }
}

#[test]
fn a_changed_entry_fails_the_deep_check() {
    let label = Quads::label(shape("4x4"));
    let mut body = Quads::of(label.shape).blob.body().to_vec();
    body[5000] ^= 4;
    let blob = crate::container::Draft::with_body(label, &body).unwrap().seal();
    assert!(!Quads::new(blob).unwrap().has_right_entries());
}

#[test]
fn symmetric_quads_share_a_table() {
    let counts = ["6x6", "7x7", "8x8"].map(|it| Quads::count(Quads::label(shape(it))));
    assert_eq!(counts, [12, 14, 22]);
    assert_eq!(Quads::label(shape("9x4")), Quads::label(shape("4x9")));
}

#[test]
fn every_quad_sees_two_swapped_neighbours_through_any_frame() {
    for (board, frame) in [("6x4", "6x4"), ("4x6", "6x4"), ("9x7", "5x5"), ("3x20", "3x6")] {
        let (board, tables) = (shape(board), Quads::of(shape(frame)));
        let layout = QuadLayout::new(&tables, board, Cell(0));
        for (tile, members) in (0..).zip(&layout.members) {
            for member in members {
                assert_eq!(layout.excesses(member, |home| home, [tile]), [0]);
                let (_, quad) = layout.quads[usize::from(member.quad)];
                let is_next = |it: &Cell| board.distance(*it, Cell(tile.into())) == 1;
                let other = quad.into_iter().find(is_next).unwrap().0 as u8;
                let swapped = |home| if home == other { tile } else { home };
                assert!(layout.excesses(member, swapped, [other])[0] >= 1);
            }
        }
        assert!(
            layout.members[0].is_empty() && layout.members[1..].iter().all(|it| !it.is_empty())
        );
    }
}

use super::*;
use crate::container::{Blob, Draft};
use crate::sys::{Isa, Stop};

fn build(shape: &str, blank_line: usize, isa: Isa) -> Blob {
    let label = WalkingTable::label(shape.parse().unwrap(), blank_line);
    WalkingTable::build(label, isa, &Stop::default(), &|_| ()).unwrap()
}

fn states(table: &WalkingTable) -> impl Iterator<Item = LineBags> {
    table.ranking.blocks().flat_map(|block| block.ranks.clone().map(move |rank| block.state(rank)))
}

/// Takahashi counts 24,964 states on 4×4, and Spiegel 65,650,495 on 5×5.
#[test]
fn the_states_are_as_many_as_published_and_each_has_its_own_rank() {
    let table = WalkingTable::new(build("4x4", 3, Isa::best())).unwrap();
    assert!(states(&table).map(|lines| table.rank(&lines)).eq(0..24_964));
    assert_eq!(states(&table).map(|lines| table.distance(&lines)).max(), Some(35));
    let (size, _) = WalkingTable::cost(WalkingTable::label("5x5".parse().unwrap(), 4));
    assert_eq!(size.0, 8 * 65_650_495);
}

#[test]
fn every_small_table_passes_the_deep_check_on_each_instruction_set() {
    for shape in ["2x2", "5x2", "2x5", "3x3", "4x3", "3x4", "4x4", "5x4"] {
        for blank_line in 0..2 {
            let blobs: Vec<_> = Isa::all().map(|isa| build(shape, blank_line, isa)).collect();
            assert!(blobs.iter().all(|blob| blob.checksum == blobs[0].checksum));
            let table = WalkingTable::new(blobs.into_iter().next().unwrap()).unwrap();
            assert!(table.has_right_entries(), "{shape} with line {blank_line}");
        }
    }
}

#[test]
fn any_changed_bit_fails_the_deep_check() {
    let (blob, mut rng) = (build("3x3", 0, Isa::best()), fastrand::Rng::with_seed(1));
    for _ in 0..500 {
        let mut body = blob.body().to_vec();
        body[rng.usize(..blob.body().len())] ^= 1 << rng.u8(..8);
        let changed = WalkingTable::new(Draft::with_body(blob.label, &body).unwrap().seal());
        assert!(!changed.unwrap().has_right_entries());
    }
}

#[test]
fn a_guess_is_the_length_of_a_path_and_mostly_the_shortest() {
    let table = WalkingTable::new(build("4x4", 0, Isa::best())).unwrap();
    let over = |lines: LineBags| table.bags.guess_distance(lines) - table.distance(&lines);
    let overs: Vec<u32> = states(&table).step_by(97).map(over).collect();
    assert!(10 * overs.iter().filter(|&&it| it > 0).count() < overs.len(), "{overs:?}");
}

//! Breadth-first search against published counts. `search/tests.rs` compares all searches.

use super::budget::{Budget, Meter};
use super::sliding::Sliding;
use super::space::Space;
use super::store::Allowance;
use super::wave::Wave;
use crate::board::{Board, SlideMetric};
use crate::reference::{goals, puzzle};

fn layer_sizes(goal: &Board, metric: SlideMetric) -> Vec<usize> {
    let (space, budget) =
        (Sliding::new(&puzzle(goal, goal).with_metric(metric)), Budget::unlimited());
    let (mut meter, mut allowance) = (Meter::new(&budget, 1), Allowance::new(budget.memory));
    let mut wave = Wave::new(space.goal(), &mut allowance).unwrap();
    let mut sizes = Vec::new();
    while wave.rim_len() > 0 {
        sizes.push(wave.rim_len());
        wave.advance(&space, &mut meter, &mut allowance, |_| false).unwrap();
    }
    sizes
}

#[test]
fn breadth_first_search_reproduces_the_published_counts() {
    let (first, centre, edge) = (1, 2, 3);
    let (stm, mtm) = (SlideMetric::SingleTile, SlideMetric::MultiTile);
    for (name, goal, metric, total, diameter) in [
        ("2x2", first, stm, 12, 6),
        ("3x2", first, stm, 360, 21),
        ("4x2", first, stm, 20_160, 36),
        ("3x3", first, stm, 181_440, 31),
        ("3x3-center", centre, stm, 181_440, 30),
        ("3x3-edge", edge, stm, 181_440, 31),
        ("5x2", first, stm, 1_814_400, 55),
        ("2x2", first, mtm, 12, 6),
        ("3x2", first, mtm, 360, 20),
        ("4x2", first, mtm, 20_160, 25),
        ("3x3", first, mtm, 181_440, 24),
        ("5x2", first, mtm, 1_814_400, 36),
    ] {
        let sizes = layer_sizes(&goals(&name[..3])[goal], metric);
        assert_eq!((sizes.iter().sum(), sizes.len() - 1), (total, diameter), "{name}");
        let file = if metric == mtm { "mtm-histograms.tsv" } else { "histograms.tsv" };
        let path = format!("{}/../shared/data/{file}", env!("CARGO_MANIFEST_DIR"));
        if let Ok(published) = std::fs::read_to_string(path) {
            let rows = published.lines().filter(|row| row.split('\t').next() == Some(name));
            let counts = rows.map(|row| row.rsplit('\t').next().unwrap().parse().unwrap());
            assert_eq!(sizes, counts.collect::<Vec<usize>>(), "{name}");
        }
    }
}

//! What must come out the same on every processor. The figures are those of x86-64, and
//! `.ci/systems` runs these tests on Arm too.

use std::fs;

use tilestar::{
    Algorithm, Catalogue, Control, Goal, Options, Puzzle, Solver, TableStore, Technique,
};

#[test]
fn tables_have_the_published_checksums_and_iterations_their_sizes() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::new(TableStore::new(folder.path()), None).unwrap();
    let board = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse().unwrap();
    let puzzle = Puzzle::new(board, &Goal::First).unwrap();
    let sizes = [(47, 22), (49, 195), (51, 1_265), (53, 8_342), (55, 52_436)];
    for disabled in [vec![], vec![Technique::Avx512], vec![Technique::Vector]] {
        let mut options = Options::default();
        (options.algorithm, options.disabled) = (Algorithm::Ida, disabled);
        options.catalogue = Catalogue::open("6-6-3").unwrap();
        let outcome = solver.solve(&puzzle, &options, &Control::new()).unwrap();
        let complete = outcome.iterations.iter().filter(|it| it.complete);
        assert_eq!(Vec::from_iter(complete.map(|it| (it.bound.0, it.expanded))), sizes);
    }

    let listed = include_str!("../pdb/checksums.txt").lines().filter_map(|it| it.split_once(' '));
    let built =
        listed.filter_map(|(name, sum)| Some((fs::read(folder.path().join(name)).ok()?, sum)));
    let is_as_listed = built.map(|(bytes, sum)| {
        format!("{:016x}", u64::from_le_bytes(bytes[48..56].try_into().unwrap())) == sum
    });
    assert_eq!(Vec::from_iter(is_as_listed), [true; 5]);
}

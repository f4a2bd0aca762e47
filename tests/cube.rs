//! The cube through its public API, against a model that rotates stickers as points in space.

use std::collections::HashSet;
use std::sync::LazyLock;

use tilestar::cube::{self, Cube, CubeError, DistanceTable, Form, Metric, RandomCubes, Turn};

const SOLVED: &str = "UUUURRRRFFFFDDDDLLLLBBBB";
const STATES: u64 = 3_674_160;

static TABLES: LazyLock<[DistanceTable; 2]> =
    LazyLock::new(|| [Metric::Htm, Metric::Qtm].map(DistanceTable::new));

/// x points right, y up and z to the front.
type Point = [i32; 3];

fn point_of(sticker: usize) -> Point {
    let (across, down) = ([-1, 1][sticker % 2], [-1, 1][sticker / 2 % 2]);
    [
        [across, 2, down],
        [2, -down, -across],
        [across, -down, 2],
        [across, -2, -down],
        [-2, -down, across],
        [-across, -down, -2],
    ][sticker / 4]
}

/// Plays turns such as `R`, `U2` and `x'`, separated by spaces.
fn model(facelets: &str, turns: &str) -> String {
    let mut stickers: Vec<char> = facelets.chars().collect();
    for turn in turns.split_whitespace() {
        let letter = "RUFLDBxyz".find(&turn[..1]).unwrap();
        let (axis, sign, whole) = (letter % 3, if letter / 3 == 1 { -1 } else { 1 }, letter >= 6);
        let quarters = ["", "2", "'"].iter().position(|&suffix| suffix == &turn[1..]).unwrap() + 1;
        for _ in 0..quarters {
            for (sticker, symbol) in stickers.clone().into_iter().enumerate() {
                let mut point = point_of(sticker);
                if whole || point[axis] * sign > 0 {
                    let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
                    (point[u], point[v]) = (sign * point[v], -sign * point[u]);
                }
                stickers[(0..24).find(|&target| point_of(target) == point).unwrap()] = symbol;
            }
        }
    }
    stickers.into_iter().collect()
}

fn assert_solves(facelets: &str, turns: &[Turn]) {
    let turns: String = turns.iter().map(|turn| format!("{turn} ")).collect();
    let end: Vec<char> = model(facelets, &turns).chars().collect();
    assert!(end.chunks(4).all(|face| face == [face[0]; 4]), "{turns}does not solve {facelets}");
}

fn random_scramble(rng: &mut fastrand::Rng, letters: &str, length: usize) -> String {
    let letters: Vec<char> = letters.chars().collect();
    let turn =
        |_| format!("{}{} ", letters[rng.usize(..letters.len())], ["", "2", "'"][rng.usize(..3)]);
    (0..length).map(turn).collect()
}

fn scrambled(text: &str) -> Cube {
    Cube::parse(text, Some(Form::Scramble)).unwrap()
}

fn refusal(text: &str) -> String {
    text.parse::<Cube>().unwrap_err().to_string()
}

#[test]
fn turns_move_stickers_as_in_the_model() {
    assert_eq!(Cube::solved().facelets(), SOLVED);
    assert_eq!(scrambled("R").facelets(), "UFUFRRRRFDFDDBDBLLLLUBUB");
    let mut rng = fastrand::Rng::with_seed(1);
    for length in 0..300 {
        let scramble = random_scramble(&mut rng, "URFDLBxyz", length % 30);
        assert_eq!(scrambled(&scramble).facelets(), model(SOLVED, &scramble), "{scramble}");
    }
}

#[test]
fn scrambles_are_read_in_all_usual_spellings() {
    for text in ["R' U2 x F", "R'U2xF", "R3 U2' X F1", "R’, U'2, x, F3′", "\u{feff} R`\tU2\nx F "]
    {
        assert_eq!(text.parse(), Ok(scrambled("R' U2 x F")), "{text}");
    }
    assert_eq!("".parse(), Ok(Cube::solved()));
    assert_eq!(Turn::parse_all("R3").unwrap()[0].to_string(), "R'");
    for text in ["R4", "R22", "R''", "r", "Rw", "2R", "R '", "M"] {
        assert!(matches!(text.parse::<Cube>(), Err(CubeError::NotATurn { .. })), "{text}");
    }
    assert!(refusal("R U Q").contains("'Q' at character 5"));
    assert!(refusal(&"R".repeat(100_001)).contains("too long"));
}

#[test]
fn six_kinds_four_times_each_are_facelets() {
    let after_r = "UFUFRRRRFDFDDBDBLLLLUBUB";
    assert_eq!(after_r.parse(), Ok(scrambled("R")));
    assert_ne!(scrambled(after_r), scrambled("R"));
    let miscounted = "UUUUURRRFFFFDDDDLLLLBBBB";
    assert_eq!(Cube::parse(miscounted, Some(Form::Scramble)), Ok(scrambled("U R'")));
    for either in [miscounted, &after_r[1..], &"U R F D L B ".repeat(4)] {
        let message = refusal(either);
        assert!(
            message.contains("as a scramble") && message.contains("as 24 facelets"),
            "{message}"
        );
    }
    assert_eq!("RU".repeat(12).parse(), Ok(scrambled(&"R U ".repeat(12))));
    assert!(refusal("r u r' u'").contains("capitals"));
    assert!(refusal("(R U) x3").contains("not part of a turn"));
    let as_facelets = |text| Cube::parse(text, Some(Form::Facelets));
    assert!(matches!(as_facelets(miscounted), Err(CubeError::ColourCount { .. })));
    assert!(matches!(as_facelets("R U"), Err(CubeError::FaceletCount { found: 2, .. })));
    assert!(matches!(as_facelets("R'"), Err(CubeError::NotAFacelet { symbol: '\'', .. })));
}

#[test]
fn usual_letters_get_their_colours() {
    for text in
        ["WGWG RRRR GYGY YBYB OOOO WBWB", "ufufrrrrfdfddbdbllllubub", "020211112323353544440505"]
    {
        assert_eq!(text.parse::<Cube>().unwrap().colours(), scrambled("R").colours(), "{text}");
    }
}

#[test]
fn any_scheme_held_any_way_is_solved_as_given() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..900 {
        let mut symbols: Vec<char> = ["WYRGBO", "123456", "aAb7éЖ"][round % 3].chars().collect();
        rng.shuffle(&mut symbols);
        let solved: String = symbols.iter().flat_map(|&symbol| [symbol; 4]).collect();
        let scramble = random_scramble(&mut rng, "URFDLBxyz", round % 25);
        let facelets = model(&solved, &scramble);
        let cube: Cube = facelets.parse().unwrap();
        assert_eq!(cube.facelets(), facelets);
        for table in TABLES.iter() {
            let turns = table.solve(&cube);
            assert_solves(&facelets, &turns);
            assert!(cube.turned(&turns).is_solved());
            assert_eq!(cube.is_solved(), turns.is_empty());
            assert_eq!(turns.len(), table.solve(&scrambled(&scramble)).len());
        }
        assert!(TABLES[0].solve(&cube).len() <= round % 25);
    }
}

#[test]
fn every_orientation_of_the_solved_cube_needs_no_turns() {
    let mut rng = fastrand::Rng::with_seed(3);
    let rotate = |length: usize| scrambled(&random_scramble(&mut rng, "xyz", length % 7));
    let held: HashSet<Cube> = (0..500).map(rotate).collect();
    assert_eq!(held.len(), 24);
    for cube in held.into_iter().chain([scrambled("R L'")]) {
        assert!(cube.is_solved() && cube::solve(&cube, Metric::Htm).is_empty());
    }
}

#[test]
fn the_tables_have_the_published_counts() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/histograms.tsv");
    let published = std::fs::read_to_string(path).ok();
    for (table, (diameter, deepest)) in TABLES.iter().zip([(11, 2644), (14, 276)]) {
        let histogram = table.histogram();
        assert_eq!(histogram.iter().sum::<u64>(), STATES);
        assert_eq!(histogram[diameter..], [deepest]);
        if let Some(published) = &published {
            let name = format!("cube2x2x2\t{}\t", table.metric());
            let rows = published.lines().filter(|row| row.starts_with(&name));
            let counts = rows.map(|row| row.rsplit('\t').next().unwrap().parse().unwrap());
            assert_eq!(histogram, counts.collect::<Vec<u64>>());
        }
    }
}

#[test]
fn search_and_table_agree_at_every_distance() {
    let mut rng = fastrand::Rng::with_seed(4);
    for table in TABLES.iter() {
        let diameter = table.histogram().len() - 1;
        let deepest = RandomCubes::new(Some(4)).filter(|cube| table.solve(cube).len() == diameter);
        let mixed = (0..150).map(|n| scrambled(&random_scramble(&mut rng, "URFDLBx", n % 25)));
        for cube in deepest.take(3).chain(mixed) {
            let (searched, looked_up) = (cube::solve(&cube, table.metric()), table.solve(&cube));
            assert_eq!(searched.len(), looked_up.len(), "{cube}");
            assert_solves(&cube.facelets(), &searched);
            let is_half = |turn: &Turn| turn.to_string().ends_with('2');
            assert!(
                table.metric() == Metric::Htm || !searched.iter().chain(&looked_up).any(is_half)
            );
        }
    }
}

#[test]
fn impossible_cubes_are_told_why() {
    for (facelets, reason) in [
        ("WWWW RRRR GGGG YYYY OOOO BBBP", "colour P has a count of 1"),
        ("WWWW WRRR GGGG YYYY OOOO BBBB", "colour W has a count of 5"),
        ("UUUU FRRR RFFF DDDD LLLL BBBB", "URF cannot exist: UFF has one colour twice"),
        ("UUUU RRRR FFFF DDDD LLLB BBLB", "DLF cannot exist: DBF has colours of opposite"),
        ("UUUU FRRR FRFF DDDD LLLL BBBB", "URF cannot exist: UFR is mirrored"),
        ("UUUU RRRR FFFF DDDD LLBL BBBL", "DBL cannot exist: DLB is mirrored"),
        ("UUUU RRRB RFFF DDDD LFLL BBLB", "URF appears twice, at URF and at UFL"),
        ("UUUF URRR FRFF DDDD LLLL BBBB", "twisted anticlockwise"),
        ("UUUR FRRR FUFF DDDD LLLL BBBB", "twisted clockwise"),
    ] {
        assert!(refusal(facelets).contains(reason), "{facelets}: {}", refusal(facelets));
    }
}

#[test]
fn damaged_cubes_are_refused_or_truly_solved() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut accepted = 0;
    for cube in RandomCubes::new(Some(5)).take(20_000) {
        let mut stickers = cube.facelets().into_bytes();
        for _ in 0..rng.usize(1..4) {
            stickers.swap(rng.usize(..24), rng.usize(..24));
        }
        let facelets = String::from_utf8(stickers).unwrap();
        if let Ok(cube) = facelets.parse() {
            assert_solves(&facelets, &TABLES[0].solve(&cube));
            accepted += 1;
        }
    }
    assert!((500..5000).contains(&accepted), "{accepted}");
}

#[test]
fn random_cubes_are_uniform_and_repeatable() {
    const SAMPLES: usize = 200_000;
    let cubes: Vec<Cube> = RandomCubes::new(Some(6)).take(SAMPLES).collect();
    assert!(RandomCubes::new(Some(6)).take(10).eq(cubes[..10].iter().copied()));
    let assert_near = |seen: usize, expected: f64| {
        assert!((seen as f64 - expected).abs() < 5.0 * expected.sqrt() + 1.0, "{seen} {expected}");
    };

    let lengths: Vec<usize> = cubes.iter().map(|cube| TABLES[0].solve(cube).len()).collect();
    for (length, &states) in TABLES[0].histogram().iter().enumerate() {
        let seen = lengths.iter().filter(|&&other| other == length).count();
        assert_near(seen, SAMPLES as f64 * states as f64 / STATES as f64);
    }

    // A sampler that favoured or missed some states would repeat itself more often.
    let repeats = SAMPLES - cubes.iter().collect::<HashSet<_>>().len();
    let distinct = STATES as f64 * (1.0 - (-(SAMPLES as f64) / STATES as f64).exp());
    assert_near(repeats, SAMPLES as f64 - distinct);
}

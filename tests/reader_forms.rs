//! A known puzzle, written in many ways, is read as that puzzle or refused. It is never another,
//! and it does not matter how its bytes arrive.

use std::io::{self, Read};

use fastrand::Rng;
use serde_json::{Value, json};
use tilestar::{Board, BoardReader, Goal, ReadOptions, Shape, SlideMetric};

const TITLES: [&str; 10] = [
    "Homework 3",
    "Final exam, question 2",
    "Saved 2024-08-02 10:11:12",
    "# made by a script",
    "// easy",
    "Author: Zoë",
    "Fifteen puzzle, set B",
    "Puzzle of the day",
    "Name, date, board",
    "=====",
];
const START: [&str; 8] =
    ["start", "Initial state", "board", "tiles", "startState", "From", "puzzle", "src"];
const GOAL: [&str; 11] = [
    "goal",
    "Goal state",
    "target",
    "final",
    "end_state",
    "goalBoard",
    "Desired configuration",
    "solved",
    "To",
    "Ziel",
    "This is the goal we want",
];
const SIDES: [[&str; 2]; 6] = [
    ["width", "height"],
    ["cols", "rows"],
    ["w", "h"],
    ["numCols", "numRows"],
    ["nx", "ny"],
    ["Breite", "Höhe"],
];

/// Ways to state the multi-tile metric, and an order by columns. The first three are known.
const METRICS: [(&str, &str); 7] = [
    ("metric", "mtm"),
    ("Metric", "MTM"),
    ("the metric", "mtm"),
    ("move_metric", "mtm"),
    ("metric", "multi"),
    ("slide_lines", "true"),
    ("counting", "multi-tile"),
];
const ORDERS: [(&str, &str); 7] = [
    ("order", "columns"),
    ("Order", "column-major"),
    ("order", "Columns"),
    ("layout", "column by column"),
    ("order", "F"),
    ("transposed", "true"),
    ("fortran", "1"),
];
/// Sentences above a board whose goal is `first`.
const GOAL_PROSE: [&str; 5] = [
    "# goal: first",
    "The target has the blank first",
    "// solved with the gap in the top left",
    "Goal: 0 1 2 and so on",
    "Blank first",
];

struct Puzzle {
    board: Board,
    goal: Goal,
    id: String,
    metric: SlideMetric,
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn some_puzzle(rng: &mut Rng) -> Puzzle {
    // The oblongs of 16 and 36 cells could pass for squares.
    let sides = [(3, 3), (4, 4), (8, 2), (2, 8), (9, 4), (3, 12), (3, 2), (2, 2), (4, 3), (2, 5)];
    let (width, height) = pick(rng, &sides);
    let mut shuffled = || {
        let mut tiles: Vec<u16> = (0..(width * height) as u16).collect();
        rng.shuffle(&mut tiles);
        Board::new(Shape::new(width, height).unwrap(), tiles).unwrap()
    };
    let (board, other) = (shuffled(), Goal::Board(shuffled()));
    let goal = [Goal::Last, Goal::First, Goal::Snail, other.clone(), other][rng.usize(..5)].clone();
    let metric = if rng.usize(..5) == 0 { SlideMetric::MultiTile } else { SlideMetric::SingleTile };
    Puzzle { board, goal, metric, id: pick(rng, &["a", "12", "hard-3", "x7"]).to_owned() }
}

/// The board whose rows, read on, list this one in that order.
fn listed(board: &Board, order: &str) -> Board {
    let (shape, tiles) = (board.shape(), board.tiles());
    let item = |index: usize| match order {
        "positions" => tiles.iter().position(|tile| usize::from(tile.0) == index).unwrap() as u16,
        _ => tiles[index % shape.height() * shape.width() + index / shape.height()].0,
    };
    Board::new(shape, (0..shape.area()).map(item)).unwrap()
}

fn flat(board: &Board, rng: &mut Rng) -> String {
    let list = board.to_string().replace('/', " ");
    match rng.usize(..5) {
        0 => list.replace(' ', ","),
        1 => list.replace(' ', "-"),
        2 => format!("[{}]", list.replace(' ', ", ")),
        3 => format!("({})", list.replace(' ', ", ")),
        _ => list,
    }
}

fn in_rows(board: &Board, rng: &mut Rng) -> String {
    let rows = board.to_string();
    match rng.usize(..8) {
        0 => rows,
        1 => format!("[[{}]]", rows.replace(' ', ", ").replace('/', "], [")),
        2 => format!("np.array([[{}]])", rows.replace(' ', ", ").replace('/', "],\n  [")),
        3 => format!("{{{{{}}}}};", rows.replace(' ', ",").replace('/', "},{")),
        4 => format!("[{}]", rows.replace('/', "; ")),
        5 => format!("\n| {} |", rows.replace(' ', " | ").replace('/', " |\n| ")),
        _ => {
            format!("\n{}", rows.replace(' ', pick(rng, &[" ", ",", "\t", ";"])).replace('/', "\n"))
        }
    }
}

/// The puzzle as named values in any order. `write` gives a board's text, flat or in rows.
fn fields(
    puzzle: &Puzzle,
    rng: &mut Rng,
    write: impl Fn(&Board, bool, &mut Rng) -> Value,
) -> Vec<(String, Value)> {
    let (shape, is_flat) = (puzzle.board.shape(), rng.bool());
    let order = (is_flat && rng.usize(..3) == 0).then(|| match rng.bool() {
        true => pick(rng, &ORDERS),
        false => ("order", "positions"),
    });
    let write = |board: &Board, is_flat, rng: &mut Rng| {
        write(&order.map_or(board.clone(), |(_, order)| listed(board, order)), is_flat, rng)
    };
    let mut fields = vec![(pick(rng, &START), write(&puzzle.board, is_flat, rng))];
    let metric = (puzzle.metric == SlideMetric::MultiTile).then(|| pick(rng, &METRICS));
    let parsed = |text: &str| text.parse().unwrap_or_else(|_| json!(text));
    fields.extend(order.into_iter().chain(metric).map(|(name, text)| (name, parsed(text))));
    match &puzzle.goal {
        Goal::Board(goal) => fields.push((pick(rng, &GOAL), write(goal, is_flat, rng))),
        Goal::Last if rng.bool() => {}
        named => fields.push((pick(rng, &GOAL[..4]), json!(named.to_string()))),
    }
    let [width, height] = pick(rng, &SIDES);
    match rng.usize(..4) {
        0 if !is_flat || shape.width() == shape.height() => {}
        1 => fields.push((pick(rng, &["size", "Board size"]), json!(shape.to_string()))),
        2 => fields.push(("shape", json!([shape.height(), shape.width()]))),
        _ => fields.extend([(width, json!(shape.width())), (height, json!(shape.height()))]),
    }
    fields.extend(rng.bool().then(|| ("id", json!(puzzle.id))));
    fields.extend(rng.bool().then(|| ("author", json!("Ann"))));
    rng.shuffle(&mut fields);
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn bare(value: &Value) -> String {
    value.as_str().map_or(value.to_string(), str::to_owned)
}

fn as_text(board: &Board, is_flat: bool, rng: &mut Rng) -> Value {
    json!(if is_flat { flat(board, rng) } else { in_rows(board, rng) })
}

fn as_json(puzzle: &Puzzle, rng: &mut Rng) -> String {
    let write = |board: &Board, is_flat, rng: &mut Rng| {
        let tiles: Vec<u16> = board.tiles().iter().map(|tile| tile.0).collect();
        match (is_flat, rng.bool()) {
            (true, true) => json!(tiles),
            (false, true) => json!(tiles.chunks(board.shape().width()).collect::<Vec<_>>()),
            _ => as_text(board, is_flat, rng),
        }
    };
    let (fields, is_pretty) = (fields(puzzle, rng, write), rng.bool());
    let pair = |(name, value): &(String, Value)| match is_pretty {
        true => format!("\n  {name:?}: {value:#}"),
        false => format!("{name:?}:{value}"),
    };
    let object = format!("{{{}}}", fields.iter().map(pair).collect::<Vec<_>>().join(","));
    match rng.usize(..4) {
        0 => format!("[{object}]"),
        1 => format!("{{\"puzzles\": [{object}]}}"),
        2 if rng.usize(..4) == 0 => object.replace('"', "'"),
        _ => object,
    }
}

fn as_table(puzzle: &Puzzle, rng: &mut Rng) -> String {
    let mut builder = csv::WriterBuilder::new();
    builder.delimiter(pick(rng, b",;\t"));
    builder.quote_style(pick(rng, &[csv::QuoteStyle::Always, csv::QuoteStyle::Necessary]));
    let (mut writer, mut fields) = (builder.from_writer(Vec::new()), fields(puzzle, rng, as_text));
    // An unknown column of results is skipped, so nothing tells these from such a column.
    for (name, _) in fields.iter_mut().filter(|it| ["slide_lines", "fortran"].contains(&&*it.0)) {
        *name = if name == "fortran" { "column_major" } else { "multi_tile" }.into();
    }
    writer.write_record(fields.iter().map(|(name, _)| name)).unwrap();
    writer.write_record(fields.iter().map(|(_, value)| bare(value).trim().to_owned())).unwrap();
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn as_labelled(puzzle: &Puzzle, rng: &mut Rng) -> String {
    let (sign, between) = (pick(rng, &[": ", " = ", ":\t"]), pick(rng, &["\n", "\n\n"]));
    let line = |(name, value): &(String, Value)| format!("{name}{sign}{}", bare(value));
    fields(puzzle, rng, as_text).iter().map(line).collect::<Vec<_>>().join(between)
}

/// The text as an editor, Windows or a spreadsheet would save it.
fn saved(text: &str, may_pad: bool, rng: &mut Rng) -> Vec<u8> {
    let text = match rng.usize(..4) {
        0 => text.replace('\n', "\r\n") + "\r\n",
        1 if may_pad => text.replace('\n', ",,\r\n"),
        2 => text.replace('\n', " \n"),
        _ => text.to_owned(),
    };
    let marked = format!("\u{feff}{text}");
    match rng.usize(..6) {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

const FORMS: [fn(&Puzzle, &mut Rng) -> String; 3] = [as_json, as_table, as_labelled];

fn some_file(form: usize, rng: &mut Rng) -> (Puzzle, String) {
    let mut puzzle = some_puzzle(rng);
    let mut text: String =
        (0..rng.usize(..3)).map(|_| format!("{}\n", pick(rng, &TITLES))).collect();
    let written = FORMS[form](&puzzle, rng);
    let has_goal = GOAL[..4].iter().any(|name| written.contains(name));
    if puzzle.goal == Goal::Last && !has_goal && rng.usize(..4) == 0 {
        (puzzle.goal, text) = (Goal::First, format!("{text}{}\n", pick(rng, &GOAL_PROSE)));
    }
    (puzzle, text + &written)
}

fn has_unknown_words(text: &str) -> bool {
    let names = METRICS[3..].iter().chain(&ORDERS[3..]).map(|&(name, _)| name);
    let mut words = names.filter(|name| !["metric", "order"].contains(name)).chain(GOAL_PROSE);
    let others = ["multi", "column_major", "goal we want", "nx", "'", "shape", "solved", "To"];
    let has_letter = text.split(|mark: char| !mark.is_alphabetic()).any(|word| word == "F");
    has_letter || words.any(|word| text.contains(word)) || others.iter().any(|it| text.contains(it))
}

#[test]
fn a_puzzle_is_read_as_itself_or_refused() {
    const ROUNDS: usize = 7000;
    let (mut rng, mut misread) = (Rng::with_seed(1), Vec::new());
    for form in 0..FORMS.len() {
        let (mut read, mut refused) = (0, Vec::new());
        for _ in 0..ROUNDS {
            let (puzzle, text) = some_file(form, &mut rng);
            let bytes = saved(&text, form == 2, &mut rng);
            let items: Vec<_> = BoardReader::new(&bytes[..], ReadOptions::default()).collect();
            if !matches!(items[..], [Ok(_)]) && !has_unknown_words(&text) {
                refused.push(format!("{text:?} gave {:?}", items[0].as_ref().map(|it| it.line)));
            }
            for record in items.into_iter().flatten() {
                let (goal, metric) =
                    (record.goal.unwrap_or_default(), record.metric.unwrap_or_default());
                // A table with no ids has its first column stand in for them.
                let has_id =
                    text.split(|mark: char| !mark.is_alphabetic()).any(|word| word == "id");
                let has_other_id = has_id && record.id.as_ref() != Some(&puzzle.id);
                if (&record.board, &goal, metric) != (&puzzle.board, &puzzle.goal, puzzle.metric)
                    || has_other_id
                {
                    misread.push(format!(
                        "{text:?} gave {} to {goal} as {:?}",
                        record.board, record.id
                    ));
                }
                read += 1;
            }
        }
        println!("{read} of {ROUNDS} in form {form} were read");
        assert!(read * 2 > ROUNDS, "only {read} of form {form} were read");
        refused.sort_by_key(String::len);
        let shown = refused[..refused.len().min(12)].join("\n");
        assert!(
            refused.len() * 100 < ROUNDS,
            "{} ordinary files were refused:\n{shown}",
            refused.len()
        );
    }
    misread.sort_by_key(String::len);
    assert!(
        misread.is_empty(),
        "{}\n{}",
        misread.len(),
        misread[..misread.len().min(40)].join("\n")
    );
}

/// Hands its bytes over in pieces of any length. A pause shows to a reader as an interrupted read.
struct Trickle<'a>(&'a [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.1.u64(..12) {
            0 => Err(io::ErrorKind::Interrupted.into()),
            length => self.0.by_ref().take(length).read(buffer),
        }
    }
}

#[test]
fn any_input_cut_into_any_pieces_reads_as_the_whole_does() {
    fn all(source: impl Read) -> Vec<String> {
        BoardReader::new(source, ReadOptions::default()).map(|item| format!("{item:?}")).collect()
    }
    let mut rng = Rng::with_seed(2);
    for _ in 0..3000 {
        let part = |rng: &mut Rng| match rng.usize(..5) {
            form @ 0..3 => some_file(form, rng).1,
            3 => flat(&some_puzzle(rng).board, rng),
            _ => in_rows(&some_puzzle(rng).board, rng),
        };
        let parts: Vec<_> = (0..rng.usize(1..4)).map(|_| part(&mut rng)).collect();
        let mut bytes = saved(&parts.join(pick(&mut rng, &["\n", "\n\n"])), true, &mut rng);
        for _ in 0..rng.usize(..3) {
            let place = rng.usize(..bytes.len());
            bytes[place] = pick(&mut rng, b"\n\r\0\xe9 ,:#\"[]{}x1-");
        }
        let cut = all(Trickle(&bytes, rng.fork()));
        assert_eq!(cut, all(&bytes[..]), "{}", String::from_utf8_lossy(&bytes));
    }
}

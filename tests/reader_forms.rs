//! A known puzzle, written in many ways, is read as that puzzle or refused. It is never another.

use fastrand::Rng;
use serde_json::{Value, json};
use tilestar::{Board, BoardReader, Goal, ReadOptions, Shape};

const TITLES: [&str; 10] = [
    "Homework 3",
    "Final exam, question 2",
    "Saved 2024-08-02 10:11:12",
    "# made by a script",
    "// easy",
    "Author: Zoë",
    "Goal: use the fewest moves",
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

struct Puzzle {
    board: Board,
    goal: Goal,
    id: String,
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
    Puzzle { board, goal, id: pick(rng, &["a", "12", "hard-3", "x7"]).to_owned() }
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
    let mut fields = vec![(pick(rng, &START), write(&puzzle.board, is_flat, rng))];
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
        2 if !object.contains("\\") => object.replace('"', "'"),
        _ => object,
    }
}

fn as_table(puzzle: &Puzzle, rng: &mut Rng) -> String {
    let mut builder = csv::WriterBuilder::new();
    builder.delimiter(pick(rng, b",;\t"));
    builder.quote_style(pick(rng, &[csv::QuoteStyle::Always, csv::QuoteStyle::Necessary]));
    let (mut writer, fields) = (builder.from_writer(Vec::new()), fields(puzzle, rng, as_text));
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

#[test]
fn a_puzzle_is_read_as_itself_or_refused() {
    const ROUNDS: usize = 2000;
    let mut rng = Rng::with_seed(1);
    let forms: [fn(&Puzzle, &mut Rng) -> String; 3] = [as_json, as_table, as_labelled];
    let mut misread = Vec::new();
    for (index, form) in forms.into_iter().enumerate() {
        let mut read = 0;
        for _ in 0..ROUNDS {
            let puzzle = some_puzzle(&mut rng);
            let titles: String =
                (0..rng.usize(..3)).map(|_| format!("{}\n", pick(&mut rng, &TITLES))).collect();
            let text = titles + &form(&puzzle, &mut rng);
            let bytes = saved(&text, index == 2, &mut rng);
            for record in BoardReader::new(&bytes[..], ReadOptions::default()).flatten() {
                let goal = record.goal.clone().unwrap_or_default();
                // A table with no ids has its first column stand in for them.
                let has_id = index != 1
                    || text.split(|mark: char| !mark.is_alphabetic()).any(|word| word == "id");
                let has_other_id = has_id && record.id.as_ref().is_some_and(|id| *id != puzzle.id);
                if record.board != puzzle.board || goal != puzzle.goal || has_other_id {
                    misread.push(format!(
                        "{text:?} gave {} to {goal} as {:?}",
                        record.board, record.id
                    ));
                }
                read += 1;
            }
        }
        assert!(read * 3 > ROUNDS * 2, "only {read} of form {index} were read");
    }
    misread.sort_by_key(String::len);
    assert!(misread.is_empty(), "{}", misread[..misread.len().min(40)].join("\n"));
}

//! What a key, a column's name or a label says about its value. Every form shares this vocabulary.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// A name of several words has the first role here that one of them has: "goal state" is a goal,
/// "board size" a size, and "optimal nodes" is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Skip,
    Metric,
    Colours,
    Width,
    Height,
    Size,
    Length,
    Goal,
    Blank,
    Status,
    Id,
    /// The goal, if the value is a board or a goal's name. It may also be a time, say.
    End,
    Start,
    /// Like `End` beside a start. By itself it is a name that a solved board may well have.
    Solved,
    Tiles,
    /// `w` and `h` are sizes only together, since `h` also stands for a heuristic.
    W,
    H,
    /// A word such as "the", which changes no label's meaning.
    Filler,
    Unknown,
}

const WORDS: [(Role, &str); 18] = [
    (Role::Skip, "skip ignore nodes expanded generated time seconds estimate manhattan"),
    (Role::Skip, "line bound iterations solutions heuristic algorithm notation error beam reaches"),
    (Role::Metric, "metric"),
    (Role::Colours, "colours colors"),
    (Role::Width, "width wide columns cols ncols ncol breite spalten largeur colonnes ancho"),
    (Role::Height, "height high tall rows nrows nrow höhe zeilen hauteur lignes alto"),
    (Role::Size, "size shape reshape dimensions dimension dims dim side größe taille tamaño"),
    (Role::Length, "length len dist distance moves steps depth cost optimal opt actual"),
    (
        Role::Goal,
        "goal goalstate target desired destination ziel zielzustand objetivo 目标 目标状态",
    ),
    (Role::Blank, "blank empty hole"),
    (Role::Status, "status"),
    (Role::Id, "id no nr num number name index instance label case"),
    (Role::End, "final end ending endstate finalstate"),
    (
        Role::Start,
        "start starting initial init begin source src from input before scrambled startzustand inicial 初始状态",
    ),
    (Role::Solved, "solved finish finished wanted expected to dst dest > ->"),
    (Role::Tiles, "tiles cells state board puzzle grid matrix configuration config scramble"),
    (Role::Filler, "the a an my our your of is as here this enter following position positions"),
    (Role::Filler, "arrangement layout estado array np int const let var self n"),
];

/// The words of a name, which may be joined as in `goal_state`, `goalState` or `goal2`.
pub(super) fn words_of(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for letter in name.chars() {
        let goes_on = last.is_alphabetic() && !(last.is_lowercase() && letter.is_uppercase());
        match words.last_mut() {
            _ if !letter.is_alphabetic() => {}
            Some(word) if goes_on => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        last = letter;
    }
    words
}

impl Role {
    /// `word` is in small letters.
    pub fn of_word(word: &str) -> Role {
        static ROLES: LazyLock<FxHashMap<&str, Role>> = LazyLock::new(|| {
            let pairs = WORDS
                .iter()
                .flat_map(|&(role, words)| words.split(' ').map(move |word| (word, role)));
            pairs.chain([("w", Role::W), ("h", Role::H)]).collect()
        });
        ROLES.get(word).copied().unwrap_or(Role::Unknown)
    }

    /// Of a key or a column, where any known word counts.
    pub fn of_name(name: &str) -> Role {
        Role::of_words(name, Iterator::min)
    }

    /// Of a label in free text, where each word must be known: "Goal state", but not "Goal reached".
    pub fn of_label(label: &str) -> Role {
        Role::of_words(label, |roles| {
            roles.clone().min().filter(|_| roles.max() < Some(Role::Unknown))
        })
    }

    fn of_words(text: &str, choose: fn(std::vec::IntoIter<Role>) -> Option<Role>) -> Role {
        let role = match Role::of_word(text) {
            Role::Unknown => {
                let roles: Vec<_> = words_of(text).iter().map(|word| Role::of_word(word)).collect();
                // Initials count only alone: "h_manhattan" is no height.
                choose(roles.into_iter()).filter(|it| text.len() == 1 || *it < Role::W)
            }
            role => Some(role),
        };
        role.filter(|&role| role != Role::Filler).unwrap_or(Role::Unknown)
    }

    pub fn is_board(self) -> bool {
        matches!(self, Role::Start | Role::Tiles)
    }

    pub fn is_goal(self) -> bool {
        matches!(self, Role::Goal | Role::End)
    }
}

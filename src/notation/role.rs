//! What a key, a column's name or a label says about its value. Every form shares this vocabulary.

use std::iter::repeat;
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
    /// It may be what another board is to become.
    Outcome,
    Tiles,
    /// `w` and `h` are sizes only together, since `h` also stands for a heuristic.
    W,
    H,
    /// A word such as "the", which changes no label's meaning.
    Filler,
    Unknown,
}

const WORDS: &[(Role, &str)] = &[
    (Role::Skip, "skip ignore nodes expanded generated time seconds estimate manhattan"),
    (Role::Skip, "line bound iterations solutions heuristic algorithm notation error beam reaches"),
    (Role::Metric, "metric"),
    (Role::Colours, "colours colors colouring coloring"),
    (Role::Width, "width wide columns cols ncols ncol breite spalten largeur colonnes ancho"),
    (Role::Width, "stride colcount columncount rowlength rowlen rowsize perrow tilesperrow"),
    (Role::Height, "height high tall rows nrows nrow rowcount höhe zeilen hauteur lignes alto"),
    (Role::Size, "size shape reshape dimensions dimension dims dim side größe taille tamaño"),
    (Role::Length, "length len dist distance moves steps depth cost optimal opt actual"),
    (Role::Goal, "goal target desired destination ziel objetivo objectif obiettivo doel"),
    (Role::Goal, "цель целевое 目标 目標 ゴール 목표"),
    (Role::Blank, "blank empty hole"),
    (Role::Status, "status"),
    (Role::Id, "id no nr num number name index instance label case"),
    (Role::End, "final finale end ending objective конечное"),
    (Role::Start, "start starting initial init begin source src from input before scrambled"),
    (Role::Start, "current given shuffled inicial inicio iniziale départ anfang anfangs"),
    (Role::Start, "начальное 初始 初期"),
    (Role::Solved, "solved finish finished wanted expected to dst dest > -> meta but ende fin"),
    (Role::Outcome, "solution result output after answer required into become ordered sorted"),
    (Role::Tiles, "tiles cells state board puzzle grid matrix configuration config scramble"),
    (Role::Tiles, "positions"),
    (Role::W, "w"),
    (Role::H, "h"),
    (Role::Filler, "the a an my our your of is as here this enter following position n"),
    (
        Role::Filler,
        "arrangement layout estado état stato состояние array np int const let var self",
    ),
];

/// These add nothing to a word that they are joined to, as in `goalstate`.
const ENDINGS: [&str; 6] = ["state", "board", "grid", "zustand", "状态", "状態"];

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
            let pairs = |&(role, words): &(Role, &'static str)| words.split(' ').zip(repeat(role));
            WORDS.iter().flat_map(pairs).collect()
        });
        let stem = || ENDINGS.iter().find_map(|ending| ROLES.get(word.strip_suffix(ending)?));
        ROLES.get(word).or_else(stem).copied().unwrap_or(Role::Unknown)
    }

    /// Of a key or a column, where any known word counts.
    pub fn of_name(name: &str) -> Role {
        Role::of_words(name, false)
    }

    /// Of a label in free text, where each word must be known: "Goal state", but not "Goal reached".
    pub fn of_label(label: &str) -> Role {
        Role::of_words(label, true)
    }

    fn of_words(text: &str, must_know_all: bool) -> Role {
        let mut role = Role::of_word(text);
        if role == Role::Unknown {
            let words = words_of(text);
            let roles = words.iter().map(|word| Role::of_word(word));
            // "Row count" is known only as a whole.
            let whole = Some(Role::of_word(&words.concat())).filter(|it| it.is_side());
            let is_known = !must_know_all || roles.clone().all(|it| it != Role::Unknown);
            // Initials count only alone: "h_manhattan" is no height.
            let first = roles.min().filter(|it| is_known && (text.len() == 1 || *it < Role::W));
            role = whole.or(first).unwrap_or(role);
        }
        if role == Role::Filler { Role::Unknown } else { role }
    }

    /// Of the textbook symbols for a start and its goal, such as `s_0` and `G`. They may also be ids.
    pub fn of_symbol(name: &str) -> Option<Role> {
        match &*name.trim_end_matches(char::is_numeric).replace('_', "") {
            "S" | "s" => Some(Role::Start),
            "G" | "g" | "SG" | "Sg" | "sg" => Some(Role::Solved),
            _ => None,
        }
    }

    /// Of the names in one object or header, where a pair of symbols counts if no board is named.
    pub fn of_names<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<Role> {
        let roles: Vec<Role> = names.clone().map(Role::of_name).collect();
        let has = |role| names.clone().any(|name| Role::of_symbol(name) == Some(role));
        let is_alphabet = || names.clone().filter(|name| name.len() == 1).count() > 6;
        let has_goal = || has(Role::Solved) || roles.iter().any(|role| role.may_be_goal());
        let has_pair = || has(Role::Start) && has_goal() && !is_alphabet();
        if roles.iter().any(|role| role.is_board()) || !has_pair() {
            return roles;
        }
        names.zip(roles).map(|(name, role)| Role::of_symbol(name).unwrap_or(role)).collect()
    }

    /// Whether a value that is a board would be a goal, or might be.
    pub fn may_be_goal(self) -> bool {
        self.is_goal() || matches!(self, Role::Solved | Role::Outcome)
    }

    /// A size or a rule, other than the goal.
    pub fn is_setting(self) -> bool {
        (Role::Metric..=Role::Size).contains(&self)
    }

    pub fn is_side(self) -> bool {
        matches!(self, Role::Width | Role::Height)
    }

    pub fn is_board(self) -> bool {
        matches!(self, Role::Start | Role::Tiles)
    }

    pub fn is_goal(self) -> bool {
        matches!(self, Role::Goal | Role::End)
    }
}

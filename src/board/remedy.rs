//! What the user can do about an error, for a front end to put in its own words.

/// A change of settings that may mend an error. The command line words it as a flag, the JSON API
/// as a field, and the page as a control. It serializes in snake case, as `give_size`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Remedy {
    /// Say which symbol is the blank.
    NameBlank,
    /// Give the board's width and height.
    GiveSize,
    /// Say what each column of a line holds.
    GiveColumns,
    /// Give the size or the columns, whichever applies.
    GiveSizeOrColumns,
    /// Allow more memory.
    RaiseMemory,
    /// Allow the table folder more disk.
    RaiseDisk,
    /// Give the goal.
    GiveGoal,
    /// Say in which order a flat list gives the cells.
    GiveOrder,
}

impl Remedy {
    /// The end of a message that names the flag to try, as the library's errors print it.
    pub fn advice(self) -> &'static str {
        match self {
            Remedy::NameBlank => "; if it is the blank, name it with --blank",
            Remedy::GiveSize => "; give the shape with --size WxH",
            Remedy::GiveColumns => "; name the columns with --columns",
            Remedy::GiveSizeOrColumns => "; give --size or --columns",
            Remedy::RaiseMemory => " (--memory)",
            Remedy::RaiseDisk => " (--disk)",
            Remedy::GiveGoal => "; or give --goal",
            Remedy::GiveOrder => "; or give --order rows, columns or positions",
        }
    }
}

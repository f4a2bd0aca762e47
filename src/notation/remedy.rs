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
}

impl Remedy {
    /// The end of an error's `Display`, for callers that only print it.
    pub(crate) fn pointer(self) -> &'static str {
        match self {
            Remedy::NameBlank => "; see --blank",
            Remedy::GiveSize => "; see --size",
            Remedy::GiveColumns => "; see --columns",
            Remedy::GiveSizeOrColumns => "; see --size and --columns",
            Remedy::RaiseMemory => "; see --memory",
            Remedy::RaiseDisk => "; see --disk",
            Remedy::GiveGoal => "; see --goal",
        }
    }
}

//! The flags for other rules.

use clap::Args;
use tilestar::api::Conventions;
use tilestar::{Colours, SlideMetric};

#[derive(Args, Debug)]
pub struct RuleFlags {
    /// stm counts each tile that slides, and mtm each slide of tiles in a line [default: the file's own, else stm]
    #[arg(long, value_name = "stm|mtm", help_heading = "Rules")]
    metric: Option<SlideMetric>,

    /// Tiles need only reach their colour: rows, columns, fringe, checkerboard, or a grid such as "AAB/AAB/CC."
    #[arg(long, visible_alias = "colors", value_name = "C", help_heading = "Rules")]
    colours: Option<Colours>,
}

impl RuleFlags {
    pub fn apply(&self, mut conventions: Conventions) -> Conventions {
        (conventions.metric, conventions.colours) = (self.metric, self.colours.clone());
        conventions
    }
}

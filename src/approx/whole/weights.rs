//! The numbers in the score. `examples/fit.rs` finds them.

use crate::board::Shape;

/// The weights are fitted on boards of these areas. Others get weights in between.
const FITTED_AREAS: [f32; 2] = [36.0, 121.0];

/// Declares the weights, each with its values at those areas and the size of a change that matters.
macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident: [$small:expr, $large:expr], $step:expr;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) struct Weights {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Weights {
            pub fn on(shape: Shape) -> Weights {
                let [small, large] = FITTED_AREAS;
                let share = ((shape.area() as f32 / small).ln() / (large / small).ln()).clamp(0.0, 1.0);
                let between = |small: f32, large: f32| small + share * (large - small);
                Weights { $($name: between($small, $large),)* }
            }

            /// Each weight, with the size of a change that matters.
            #[cfg(feature = "fit")]
            pub fn each(&mut self) -> impl Iterator<Item = (&mut f32, f32)> {
                [$((&mut self.$name, $step),)*].into_iter()
            }
        }
    };
}

weights! {
    /// A tile costs its straight distance from home to this power.
    power: [2.34, 2.16], 0.08;
    /// More for each step that it can take on a diagonal.
    diagonal: [0.79, 1.06], 0.25;
    /// A factor for a home far from the blank's.
    remote: [0.40, 0.17], 0.1;
    /// A factor for a home on the rim.
    rim_home: [0.21, 0.38], 0.08;
    /// More for a tile that is astray on the rim.
    rim_cell: [0.61, 0.56], 0.12;
    /// More for each step of any tile, at the start and at the end.
    early_step: [0.81, -2.44], 0.8;
    late_step: [2.78, 3.92], 0.6;
    /// The cost of a pair of moves in a quad's excess.
    block: [4.90, 3.07], 0.7;
    line: [4.13, 1.52], 0.7;
    /// Factors for quads on the rim, far from the blank's home, and at the start.
    rim_quad: [1.27, 1.21], 0.35;
    remote_quad: [0.72, 0.60], 0.3;
    early_quad: [-0.75, -1.65], 0.5;
    /// For the blank's squared distance from the centre, at the start.
    bowl: [2.53, 2.36], 2.0;
    /// For the blank's distance from its home, at the end.
    homing: [-2.08, -1.57], 0.4;
    /// For the variance of the places that still have work.
    spread: [532.11, 820.41], 90.0;
    /// For the squared distances from the middle of that work to the blank, and to its home.
    straying: [11.41, 2.42], 4.0;
    lagging: [53.59, 24.96], 14.0;
    /// Those three reach half their weight at this power of two of Manhattan distance.
    onset: [5.20, 5.37], 0.6;
}

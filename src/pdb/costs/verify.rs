//! The deep check: each entry must be the least that any of its moves leads to.
//!
//! Every cycle holds a detour, so only the true costs satisfy that. The moves come from the geometry,
//! and not from the links that the generator follows.

use super::table::CostTable;
use crate::board::Geometry;
use crate::pdb::index::TileOrder;
use crate::pdb::verify::{Placement, explore, shifted_lists};
use crate::sys::parallel;

impl CostTable {
    pub fn has_right_entries(&self) -> bool {
        let (label, orders) = (self.blob.label, self.graph.orders());
        let (places, shifted) =
            (explore(label, &Geometry::new(label.shape)), shifted_lists(label.size));
        let lists = Vec::from_iter((0..orders).map(|it| TileOrder(it as u16).tiles(label.size)));
        let homes = Vec::from_iter(label.cells.iter());
        let row = |place: &Placement| {
            let blank = place.region.first().expect("a region is never empty");
            &self.values()[self.graph.block_of(place.occupied, blank).index() * orders..][..orders]
        };
        let is_right = |(number, place): (usize, &Placement)| {
            let mut least = vec![u16::MAX; orders];
            least[0] = if number == 0 { 0 } else { u16::MAX };
            for &(next, before, after) in &place.moves {
                let (next, before) = (&places[next as usize], usize::from(before));
                let ends = (place.occupied - next.occupied)
                    .first()
                    .zip((next.occupied - place.occupied).first());
                let (from, to) = ends.expect("a tile has moved");
                let is_away =
                    |home| label.shape.distance(to, home) > label.shape.distance(from, home);
                let charges = homes
                    .iter()
                    .zip(label.prices)
                    .map(|(&home, price)| price * u16::from(is_away(home)));
                let (charges, onwards) = (Vec::from_iter(charges), row(next));
                let shifted = &shifted[before * label.size + usize::from(after)];
                for ((least, tiles), order) in least.iter_mut().zip(&lists).zip(shifted) {
                    let charge = charges[usize::from(tiles[before])];
                    *least = onwards[usize::from(order.0)].saturating_add(charge).min(*least);
                }
            }
            least == row(place)
        };
        !parallel::map(places.iter().enumerate(), is_right).contains(&false)
    }
}

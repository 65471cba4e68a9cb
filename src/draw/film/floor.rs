//! The floor's pixels. It takes the longest to draw and changes the least, so only what changes is redrawn.

use crate::draw::raster::Canvas;
use crate::draw::solid::bounds;
use crate::draw::svg::{Point, moved};

/// One cell of the stage, with or without floor.
pub(super) struct Slab {
    pub markup: String,
    /// The markup stays within `reach` of `centre`.
    pub centre: Point,
    pub reach: Point,
}

pub(super) struct Floor<'a> {
    page: &'a Canvas,
    /// Where the stage is on the page.
    place: Point,
    slabs: Vec<Slab>,
    canvas: Canvas,
}

impl<'a> Floor<'a> {
    pub fn new(page: &'a Canvas, place: Point) -> Self {
        Self { page, place, slabs: Vec::new(), canvas: page.clone() }
    }

    /// The page with these slabs on it, which lie where the last ones did.
    pub fn showing(&mut self, slabs: Vec<Slab>) -> &Canvas {
        let is_new = |(number, slab): &(usize, &Slab)| {
            self.slabs.get(*number).is_none_or(|old| old.markup != slab.markup)
        };
        let changed = slabs.iter().enumerate().filter(is_new);
        let corners = Vec::from_iter(
            changed.flat_map(|(_, slab)| [slab.centre - slab.reach, slab.centre + slab.reach]),
        );
        if !corners.is_empty() {
            let (corner, size) = bounds(corners.into_iter());
            let overlaps = |slab: &&Slab| {
                let (apart, most) = (slab.centre - corner - size * 0.5, slab.reach + size * 0.5);
                apart.x.abs() < most.x && apart.y.abs() < most.y
            };
            let markup: String = slabs.iter().filter(overlaps).map(|slab| slab.markup.as_str()).collect();
            self.canvas.copy_part(&self.page.with(&moved(self.place, &markup)), self.place + corner, size);
        }
        self.slabs = slabs;
        &self.canvas
    }
}

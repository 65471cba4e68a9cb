//! A panel: its cells, the piece and the route.

use super::tile::TileView;
use super::trail::Trail;
use super::{CAPTION, CELL, extent, middle, piece, with_axes};
use crate::draw::area::Area;
use crate::draw::looks::Looks;
use crate::draw::plan::Panel;
use crate::draw::scene::Scene;
use crate::draw::svg::{Figure, moved};

pub(super) fn figure(scene: &Scene, looks: &Looks, panel: &Panel) -> Figure {
    let (area, now) = (panel.area, &panel.opening);
    let [mut grounds, mut emblems, mut asides] = [const { String::new() }; 3];
    for cell in area.cells() {
        let Some(tile) = TileView::on_board(scene, looks, now, cell) else { continue };
        let centre = middle(Area::of(cell), area.first);
        grounds += &moved(centre, &tile.ground());
        if now.places(scene.puzzle).any(|place| place.area().contains(cell)) {
            asides += &moved(centre, &tile.emblem_aside());
        } else {
            emblems += &moved(centre, &tile.emblem());
        }
    }
    let trail = Trail::new(scene, panel);
    let layers = [
        grounds,
        trail.line(),
        emblems,
        trail.rests(),
        piece::from_above(scene, now, area),
        asides,
        trail.arrows(),
    ];
    let drawing = Figure::new(extent(area, 0.0), layers.concat());

    let middles = || (0..).map(|number: u16| (f32::from(number) + 0.5) * CELL);
    let rows = middles().zip((area.first.row..=area.last.row).map(|row| scene.row_name(row)));
    let columns =
        middles().zip((area.first.column..=area.last.column).map(|column| scene.column_name(column)));
    let board = with_axes(&drawing, &Vec::from_iter(rows), &Vec::from_iter(columns));
    let caption = panel.caption.iter().map(|caption| CAPTION.paragraph(caption, f32::INFINITY));
    Figure::column(4.0, caption.chain([board]))
}

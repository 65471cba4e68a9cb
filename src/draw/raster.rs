//! Turns figures into pixels. The font is inside the program, so every machine draws the same.

use std::sync::atomic::{AtomicBool, Ordering};

use resvg::tiny_skia::{Color, IntSize, Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use super::svg::palette::INK;
use super::svg::{Figure, ORIGIN, Point, Type, point};
use crate::error::Error;
use crate::text::grouped;

const REGULAR: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);

#[derive(Default)]
struct DejaVu {
    lacked_a_character: AtomicBool,
}

impl FontResolver for DejaVu {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(if font.weight() > 500 { BOLD } else { REGULAR })
    }

    fn select_fallback(&self, _: char, _: &Font, used: &[FontKey]) -> Option<FontKey> {
        let other = [REGULAR, BOLD].into_iter().find(|key| !used.contains(key));
        self.lacked_a_character.fetch_or(other.is_none(), Ordering::Relaxed);
        other
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(if key == BOLD { dejavu::sans::bold() } else { dejavu::sans::regular() }, 0))
    }
}

impl DejaVu {
    fn parse(&self, size: Point, body: &str) -> Tree {
        let document = Figure::new(size, body.to_owned()).document("", 1.0);
        Tree::from_str(&document, &Options::default(), &Resolvers { font: self, ..Resolvers::default() })
            .expect("the markup is valid, and users' text in it is escaped")
    }
}

/// Whether the font has every character of the text.
pub(super) fn font_covers(text: &str) -> bool {
    let font = DejaVu::default();
    if !text.is_ascii() {
        font.parse(point(1.0, 1.0), &Type::new(10.0, INK).starting(ORIGIN, text));
    }
    !font.lacked_a_character.into_inner()
}

/// How large a kind of picture is, in pixels.
pub(super) struct Resolution {
    /// For each unit of the figure, unless the longer side would pass `usual_side`.
    pub usual_scale: f32,
    pub usual_side: f32,
    pub most_pixels: u64,
    /// What drawing and encoding it take, with all their copies.
    pub bytes_a_pixel: usize,
}

/// Pixels, and the figure's size that they stand for.
#[derive(Clone)]
pub(super) struct Canvas {
    pub pixels: Pixmap,
    size: Point,
    scale: f32,
}

impl Canvas {
    /// The page, drawn `width` pixels wide if that is given.
    pub fn new(page: &Figure, width: Option<u32>, resolution: &Resolution) -> Result<Self, Error> {
        let size = page.size;
        let usual = resolution.usual_scale.min(resolution.usual_side / size.x.max(size.y));
        let scale = width.map_or(usual, |width| width as f32 / size.x);
        let columns = width.unwrap_or((size.x * scale).round() as u32);
        let rows = ((size.y * scale).round() as u32).max(1);
        let count = u64::from(columns) * u64::from(rows);
        if count > resolution.most_pixels {
            let limit = grouped(resolution.most_pixels);
            let message = format!("a picture of {columns} by {rows} is past the limit of {limit} pixels");
            return Err(Error::limit(message).with_help("give a smaller --width, or draw an SVG"));
        }
        let mut bytes = Vec::new();
        // The later copies would abort for lack of memory, so ask for all of it once.
        let no_memory = |_| Error::memory("there is not enough memory for the picture");
        bytes.try_reserve_exact(count as usize * resolution.bytes_a_pixel).map_err(no_memory)?;
        bytes.resize(count as usize * 4, 0);
        bytes.shrink_to_fit();
        let pixels = IntSize::from_wh(columns, rows).and_then(|size| Pixmap::from_vec(bytes, size));
        let mut canvas = Self { pixels: pixels.expect("the size is not zero"), size, scale };
        canvas.pixels.fill(Color::WHITE);
        canvas.draw(&page.body);
        Ok(canvas)
    }

    pub fn draw(&mut self, body: &str) {
        let tree = DejaVu::default().parse(self.size, body);
        resvg::render(&tree, Transform::from_scale(self.scale, self.scale), &mut self.pixels.as_mut());
    }

    /// Takes a rectangle's pixels from another canvas of the same page.
    pub fn copy_part(&mut self, other: &Self, corner: Point, size: Point) {
        let (width, height) = (self.pixels.width() as usize, self.pixels.height() as usize);
        let span = |from: f32, length: f32, end: usize| {
            let [first, last] = [from, from + length].map(|at| ((at * self.scale).round() as usize).min(end));
            first..last
        };
        let (columns, rows) = (span(corner.x, size.x, width), span(corner.y, size.y, height));
        for part in rows.map(|row| row * width + columns.start..row * width + columns.end) {
            self.pixels.pixels_mut()[part.clone()].copy_from_slice(&other.pixels.pixels()[part]);
        }
    }

    /// A copy with more drawn on it.
    pub fn with(&self, body: &str) -> Self {
        let mut copy = self.clone();
        copy.draw(body);
        copy
    }
}

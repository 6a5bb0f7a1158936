//! A diagram as pixels.

use std::io;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use assay_core::Cancelled;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg;

use crate::{Diagram, font, svg};

/// The widths that a PNG or GIF may have, in pixels.
pub const WIDTHS: RangeInclusive<u32> = 100..=8000;

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// The width is not from 100 to 8,000 pixels.
    #[error("a picture is {min} to {max} pixels wide, not {0}", min = WIDTHS.start(), max = WIDTHS.end())]
    Width(u32),
    /// An animation was given no frames.
    #[error("an animation needs at least one position")]
    NoFrames,
    /// The picture could not be encoded or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The work was stopped.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

static OPTIONS: LazyLock<usvg::Options<'static>> = LazyLock::new(|| {
    let mut options = usvg::Options::default();
    options.fontdb_mut().load_font_data(font::DATA.to_vec());
    options
});

impl Diagram {
    /// A PNG file, `width` pixels wide. It is the same on every machine: no system font is used.
    pub fn png(&self, width: u32) -> Result<Vec<u8>, DrawError> {
        let pixels = self.pixels(width, self.headroom(), self.depth())?;
        Ok(pixels.encode_png().map_err(io::Error::other)?)
    }

    /// The diagram on a white canvas with at least its own headroom and depth.
    pub(crate) fn pixels(
        &self,
        width: u32,
        headroom: f64,
        depth: f64,
    ) -> Result<Pixmap, DrawError> {
        let scale = f64::from(width) / svg::WIDTH;
        let height = ((headroom + depth) * scale).round() as u32;
        let canvas = WIDTHS.contains(&width).then(|| Pixmap::new(width, height)).flatten();
        let mut canvas = canvas.ok_or(DrawError::Width(width))?;
        canvas.fill(Color::WHITE);
        let tree = usvg::Tree::from_str(&self.svg(), &OPTIONS).map_err(io::Error::other)?;
        let transform = Transform::from_scale(scale as f32, scale as f32)
            .pre_translate(0.0, (headroom - self.headroom()) as f32);
        resvg::render(&tree, transform, &mut canvas.as_mut());
        Ok(canvas)
    }
}

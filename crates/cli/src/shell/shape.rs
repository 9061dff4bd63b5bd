//! `--size` and `--box`

use anyhow::{Context, ensure};
use ninefold_core::Shape;

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct ShapeArgs {
    /// The number of rows: 4, 6, 8, 9, 10, 12, 16 or 25
    #[arg(long, value_name = "N", value_parser = parse_size, display_order = 802)]
    size: Option<Shape>,

    /// The rows and columns of a box, such as 3x2 [default: as square as can be, and wider than tall]
    #[arg(long = "box", value_name = "RxC", value_parser = parse_box, display_order = 803)]
    boxes: Option<Shape>,
}

impl ShapeArgs {
    /// The shape that the flags ask for, if they do.
    pub(crate) fn shape(self) -> anyhow::Result<Option<Shape>> {
        if let Some(size) = self.size.map(Shape::size) {
            Shape::of_size(size)
                .with_context(|| format!("invalid value '{size}' for '--size <N>'"))?;
        }
        self.variant_shape()
    }

    /// The same, where any size up to 16 will do too.
    pub(crate) fn variant_shape(self) -> anyhow::Result<Option<Shape>> {
        if let Some((size, boxes)) = self.size.zip(self.boxes) {
            ensure!(size.size() == boxes.size(), "--size asks for {size}, but --box makes {boxes}");
        }
        Ok(self.boxes.or(self.size))
    }
}

fn parse_size(text: &str) -> Result<Shape, ninefold_core::ShapeError> {
    let size = text.parse().unwrap_or(0);
    Shape::of_variant(size).or_else(|_| Shape::of_size(size))
}

fn parse_box(text: &str) -> Result<Shape, String> {
    let sides = text.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns) = sides.ok_or("write the rows and columns of a box, such as 2x3")?;
    Shape::with_boxes(rows, columns).map_err(|error| error.to_string())
}

//! The font, regular and bold, which has Latin, Greek and Cyrillic letters with their accents.

use std::sync::{LazyLock, OnceLock};

use textwrap::core::display_width;
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_normalization::UnicodeNormalization;

use super::PrintError;
use crate::figure::Sheet;
use crate::sketch::{Form, Layer, Point};

/// A character of a line. Lengths are shares of the font size.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub(super) character: char,
    pub(super) id: GlyphId,
    pub(super) width: f32,
    /// How much further on than usual the next one stands.
    pub(super) kerning: f32,
}

pub(super) fn face(is_bold: bool) -> &'static Face<'static> {
    static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
        let files = [dejavu::sans::regular(), dejavu::sans::bold()];
        files.map(|file| Face::parse(file, 0).expect("the font is sound"))
    });
    &FACES[usize::from(is_bold)]
}

/// The copyright and licence of the font, which the font itself holds, in every PDF too.
pub fn font_licence() -> String {
    let names = face(false).names().into_iter();
    let mut licences = names.filter(|name| name.name_id == ttf_parser::name_id::LICENSE);
    licences.find_map(|name| name.to_string()).expect("the font has its licence")
}

fn glyph(character: char, is_bold: bool) -> Glyph {
    fn look_up(character: char, face: &Face<'_>) -> Glyph {
        let id = face.glyph_index(character).unwrap_or_default();
        let units = f32::from(face.glyph_hor_advance(id).unwrap_or(0));
        Glyph { character, id, width: units / f32::from(face.units_per_em()), kerning: 0.0 }
    }
    // A book is mostly digits, and looking each up would take longer than all the rest.
    static ASCII: [[OnceLock<Glyph>; 2]; 128] = [const { [const { OnceLock::new() }; 2] }; 128];
    let find = || look_up(character, face(is_bold));
    ASCII
        .get(character as usize)
        .map_or_else(find, |it| *it[usize::from(is_bold)].get_or_init(find))
}

/// As a share of the font size. What this font lacks a browser finds in another, and few are wider.
pub(super) fn width(character: char, is_bold: bool) -> f32 {
    match glyph(character, is_bold) {
        Glyph { id: GlyphId(0), .. } => 0.72 * display_width(&character.to_string()) as f32,
        glyph => glyph.width,
    }
}

/// Refuses text that would come out with an empty box in it, or backwards.
pub(super) fn check(sheets: &[Sheet]) -> Result<(), PrintError> {
    let layers = sheets.iter().flat_map(|sheet| &sheet.layers);
    for (layer, form) in layers.flat_map(|layer| layer.forms.iter().map(move |it| (layer, it))) {
        let Form::Text(_, text) = form else { continue };
        for character in text.nfc() {
            let trouble = match character {
                _ if glyph(character, layer.is_bold).id == GlyphId(0) => "is not in the PDF's font",
                // Hebrew, Arabic and their neighbours, and then their joined forms.
                '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => {
                    "is written from right to left, which our PDF cannot do"
                }
                _ => continue,
            };
            let code = u32::from(character);
            return Err(PrintError(format!(
                "\"{character}\" (U+{code:04X}) in {text:?} {trouble}; HTML takes any script"
            )));
        }
    }
    Ok(())
}

/// Where `text` starts if its anchor is at `x`, and its glyphs. A loose accent joins its letter.
pub(super) fn set(layer: &Layer, x: i32, text: &str) -> (f32, Vec<Glyph>) {
    let face = face(layer.is_bold);
    let mut glyphs = Vec::from_iter(text.nfc().map(|character| glyph(character, layer.is_bold)));
    let pairs = face.tables().kern.and_then(|table| table.subtables.into_iter().next());
    for next in 1..glyphs.len() {
        let (left, right) = (glyphs[next - 1].id, glyphs[next].id);
        let units = pairs.as_ref().and_then(|pairs| pairs.glyphs_kerning(left, right));
        glyphs[next - 1].kerning = f32::from(units.unwrap_or(0)) / f32::from(face.units_per_em());
    }
    let width: f32 = glyphs.iter().map(|glyph| glyph.width + glyph.kerning).sum();
    (x as f32 - width * layer.font_size as f32 * layer.align.share(), glyphs)
}

/// `text` as SVG paths.
pub(super) fn outlines(layer: &Layer, [x, y]: Point, text: &str) -> String {
    let (face, size, (mut x, glyphs)) =
        (face(layer.is_bold), layer.font_size as f32, set(layer, x, text));
    let (scale, mut svg) = (size / f32::from(face.units_per_em()), String::new());
    for glyph in glyphs {
        let mut data = PathData(String::new());
        if face.outline_glyph(glyph.id, &mut data).is_some() {
            let matrix = format!("matrix({scale} 0 0 -{scale} {x:.1} {y})");
            svg += &format!(r#"<path transform="{matrix}" d="{}"/>"#, data.0);
        }
        x += (glyph.width + glyph.kerning) * size;
    }
    svg
}

struct PathData(String);

impl OutlineBuilder for PathData {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("M{x} {y}");
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("L{x} {y}");
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0 += &format!("Q{x1} {y1} {x} {y}");
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0 += &format!("C{x1} {y1} {x2} {y2} {x} {y}");
    }

    fn close(&mut self) {
        self.0.push('z');
    }
}

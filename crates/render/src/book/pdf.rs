//! Sheets as a PDF in plain grey, with the glyphs that it uses. It has no date, so its bytes repeat.

use std::collections::BTreeMap;
use std::io::Write;

use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, PageMode, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, Stream, TextStr};
use subsetter::GlyphRemapper;

use super::font::{self, Glyph};
use super::words::plain;
use crate::figure::{POINT, Sheet};
use crate::sketch::{Form, Layer};

/// The names of the regular font and of the bold one.
const FONTS: [&str; 2] = ["DejaVuSans", "DejaVuSans-Bold"];
/// Text is given as the numbers of its glyphs.
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// How far the control points of a quarter circle lie from its ends, as a share of the radius.
const BEND: f32 = 0.552_284_8;

/// The glyphs of one font that are used, which get new numbers from 1.
#[derive(Default)]
struct Subset {
    numbers: GlyphRemapper,
    glyphs: BTreeMap<u16, Glyph>,
}

struct Writer {
    pdf: Pdf,
    next: Ref,
    subsets: [Subset; 2],
}

pub(super) fn write(title: &str, sheets: &[Sheet]) -> Vec<u8> {
    let mut writer = Writer { pdf: Pdf::new(), next: Ref::new(1), subsets: Default::default() };
    let [catalog, tree, outline, info] = writer.ids();
    let pages = Vec::from_iter(sheets.iter().map(|sheet| writer.paint(sheet)));
    let fonts = [false, true].map(|is_bold| writer.embed(is_bold));
    for (sheet, &[id, contents]) in sheets.iter().zip(&pages) {
        let [width, height] = sheet.size.map(|length| length as f32 / POINT as f32);
        let (mut page, whole) = (writer.pdf.page(id), Rect::new(0.0, 0.0, width, height));
        page.parent(tree).media_box(whole).trim_box(whole).contents(contents);
        let named = FONTS.iter().zip(fonts);
        page.resources().fonts().pairs(named.flat_map(|(it, id)| Some((Name(it.as_bytes()), id?))));
    }
    let ids = || pages.iter().map(|&[id, _]| id);
    writer.pdf.pages(tree).kids(ids()).count(pages.len() as i32);
    let titles = sheets.iter().map(|sheet| sheet.title.as_str());
    writer.bookmarks(outline, titles.zip(ids()).filter(|(title, _)| !title.is_empty()).collect());

    let mode = if sheets.len() > 1 { PageMode::UseOutlines } else { PageMode::UseNone };
    writer.pdf.catalog(catalog).pages(tree).outlines(outline).page_mode(mode);
    let producer = TextStr(concat!("Ninefold ", env!("CARGO_PKG_VERSION")));
    writer.pdf.document_info(info).title(TextStr(&plain(title))).producer(producer);
    writer.pdf.finish()
}

impl Writer {
    fn ids<const N: usize>(&mut self) -> [Ref; N] {
        std::array::from_fn(|_| self.next.bump())
    }

    fn stream(&mut self, id: Ref, bytes: &[u8], describe: impl FnOnce(&mut Stream<'_>)) {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
        describe(self.pdf.stream(id, &packed.expect("it is memory")).filter(Filter::FlateDecode));
    }

    /// Writes what is on `sheet`. The ids are one for its page, and that of its contents.
    fn paint(&mut self, sheet: &Sheet) -> [Ref; 2] {
        let (mut content, unit) = (Content::new(), 1.0 / POINT as f32);
        // On a sheet y runs down, and in a PDF up.
        content.transform([unit, 0.0, 0.0, -unit, 0.0, sheet.size[1] as f32 / POINT as f32]);
        content.set_line_join(LineJoinStyle::RoundJoin);
        sheet.layers.iter().for_each(|layer| self.paint_layer(&mut content, layer));
        for board in &sheet.boards {
            let [x, y] = board.origin.map(|at| at as f32);
            content.save_state().transform([board.scale, 0.0, 0.0, board.scale, x, y]);
            board.layers.iter().for_each(|layer| self.paint_layer(&mut content, layer));
            content.restore_state();
        }
        let ids = self.ids();
        self.stream(ids[1], &content.finish(), |_| ());
        ids
    }

    fn paint_layer(&mut self, content: &mut Content, layer: &Layer) {
        let grey = |shade| f32::from(100 - shade) / 100.0;
        content.set_fill_gray(grey(layer.fill.unwrap_or(0)));
        if let Some((shade, width)) = layer.stroke {
            let dash = layer.dash.map(|dash| dash as f32);
            let cap = if dash.is_some() { LineCapStyle::ButtCap } else { LineCapStyle::RoundCap };
            content.set_stroke_gray(grey(shade)).set_line_width(width as f32);
            content.set_line_cap(cap).set_dash_pattern(dash, 0.0);
        }
        for form in &layer.forms {
            match form {
                Form::Line(points) | Form::Loop(points) => {
                    for (index, &[x, y]) in points.iter().enumerate() {
                        let step = if index == 0 { Content::move_to } else { Content::line_to };
                        step(content, x as f32, y as f32);
                    }
                }
                &Form::Circle([x, y], radius) => circle(content, x as f32, y as f32, radius as f32),
                Form::Text([x, y], text) => {
                    self.show(content, layer, font::set(layer, *x, text), *y)
                }
            }
            match (form, layer.fill, layer.stroke) {
                (Form::Text(..), ..) => continue,
                (Form::Line(_), ..) => content.stroke(),
                (_, None, _) => content.close_and_stroke(),
                (_, _, None) => content.fill_nonzero(),
                _ => content.close_fill_nonzero_and_stroke(),
            };
        }
    }

    fn show(&mut self, content: &mut Content, layer: &Layer, (x, line): (f32, Vec<Glyph>), y: i32) {
        let font = usize::from(layer.is_bold);
        content.begin_text().set_font(Name(FONTS[font].as_bytes()), layer.font_size as f32);
        let mut shown =
            content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y as f32]).show_positioned();
        let (mut items, subset) = (shown.items(), &mut self.subsets[font]);
        for glyph in line {
            let number = subset.numbers.remap(glyph.id.0);
            items.show(Str(&number.to_be_bytes()));
            if glyph.kerning != 0.0 {
                items.adjust(-1000.0 * glyph.kerning);
            }
            subset.glyphs.insert(number, glyph);
        }
        drop(items);
        drop(shown);
        content.end_text();
    }

    /// Writes the part of a font that was used, if any was. It keeps the font's licence.
    fn embed(&mut self, is_bold: bool) -> Option<Ref> {
        let Subset { numbers, glyphs } = std::mem::take(&mut self.subsets[usize::from(is_bold)]);
        glyphs.first_key_value()?;
        let ([font, glyph_font, descriptor, file, to_unicode], face) =
            (self.ids(), font::face(is_bold));
        let bytes =
            subsetter::subset(face.raw_face().data, 0, &numbers).expect("the font is sound");
        self.stream(file, &bytes, |stream| _ = stream.pair(Name(b"Length1"), bytes.len() as i32));
        // This keeps the text searchable.
        let mut characters = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        glyphs.iter().for_each(|(&number, glyph)| characters.pair(number, glyph.character));
        self.stream(to_unicode, &characters.finish(), |_| ());

        let name = format!("{}+{}", tag(&bytes), FONTS[usize::from(is_bold)]);
        let (name, pdf) = (Name(name.as_bytes()), &mut self.pdf);
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyph_font)
            .to_unicode(to_unicode);
        pdf.cid_font(glyph_font)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(1, glyphs.values().map(|glyph| 1000.0 * glyph.width));
        let scaled = |units: i16| 1000.0 * f32::from(units) / f32::from(face.units_per_em());
        let ttf_parser::Rect { x_min, y_min, x_max, y_max } = face.global_bounding_box();
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(scaled(x_min), scaled(y_min), scaled(x_max), scaled(y_max)))
            .italic_angle(0.0)
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(729.0)
            .stem_v(if is_bold { 175.0 } else { 90.0 })
            .font_file2(file);
        Some(font)
    }

    fn bookmarks(&mut self, outline: Ref, marks: Vec<(&str, Ref)>) {
        let ids = Vec::from_iter(marks.iter().map(|_| self.next.bump()));
        for (index, (title, page)) in marks.into_iter().enumerate() {
            let mut item = self.pdf.outline_item(ids[index]);
            item.title(TextStr(title)).parent(outline).dest().page(page).fit();
            ids[..index].last().map(|&previous| item.prev(previous));
            ids.get(index + 1).map(|&next| item.next(next));
        }
        let mut root = self.pdf.outline(outline);
        if let Some((&first, &last)) = ids.first().zip(ids.last()) {
            root.first(first).last(last).count(ids.len() as i32);
        }
    }
}

fn circle(content: &mut Content, x: f32, y: f32, radius: f32) {
    content.move_to(x + radius, y);
    // Each quarter starts at this offset from the centre, and ends a right angle further on.
    for (u, v) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
        let (x1, y1) = (x + u - BEND * v, y + v + BEND * u);
        content.cubic_to(x1, y1, x - v + BEND * u, y + u + BEND * v, x - v, y + u);
    }
}

/// Six capitals that tell this subset from another, should two files be joined.
fn tag(subset: &[u8]) -> String {
    let mut crc = Crc::new();
    crc.update(subset);
    (0..6).map(|place| char::from(b'A' + (crc.sum() / 26u32.pow(place) % 26) as u8)).collect()
}

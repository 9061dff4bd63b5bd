//! The one layout of pages. A page's printed number is its place in the file, from 1.

use ninefold_core::Board;

use super::paper::PER_PAGE;
use super::words::{Area, Words, plain};
use super::{Book, Chapter, Exercise, Paper, PrintError};
use crate::figure::{Figure, POINT, Sheet};
use crate::sketch::{Align, Point};

/// The heights of the running head with its rule, of the page number, and of a line of contents.
const HEAD: i32 = 26 * POINT;
const FOOT: i32 = 20 * POINT;
const ENTRY: i32 = 28 * POINT;
const ANSWERS_PER_PAGE: [usize; 6] = [1, 2, 4, 6, 9, 12];

pub(super) struct Layout<'a> {
    book: &'a Book,
    paper: Paper,
    gutter: i32,
    /// Takes each sheet once it is full, so that a book's shapes need not all be held at once.
    press: &'a mut dyn FnMut(Sheet),
    /// How many pages there are so far.
    pages: usize,
    /// The title of each section that has one, and the number of its first page.
    entries: Vec<[String; 2]>,
}

/// A board with its caption.
struct Item<'a> {
    number: u64,
    name: &'a str,
    /// A puzzle's level, or the page of an answer's puzzle.
    remark: String,
    figure: Figure,
}

impl<'a> Item<'a> {
    fn new((number, it): (u64, &'a Exercise), solution: Option<&Board>, remark: String) -> Self {
        let figure = Figure::new(number, &it.puzzle, &it.symbols, solution);
        Item { number, name: &it.name, remark, figure }
    }
}

/// A page cut into equal places for items.
struct Places {
    columns: i32,
    /// From one place to the next.
    step: Point,
    /// The font size of a caption.
    caption: i32,
    /// Above a board, for its caption and a gap.
    headroom: i32,
    /// What is left for the board.
    room: Point,
}

impl<'a> Layout<'a> {
    /// Hands `press` the puzzles and the answers, and returns the pages that go before them.
    pub(super) fn of(
        book: &'a Book,
        paper: Paper,
        gutter: i32,
        press: &'a mut dyn FnMut(Sheet),
    ) -> Result<Vec<Sheet>, PrintError> {
        let mut layout = Layout { book, paper, gutter, press, pages: 0, entries: Vec::new() };
        if !book.has_title_page && book.subtitle.is_empty() {
            return layout.puzzles_and_answers().map(|()| Vec::new());
        }
        let titled = book.chapters.iter().filter(|chapter| !chapter.title.is_empty()).count();
        let entries_per_page = (layout.body(0).height / ENTRY).max(1) as usize;
        // One more entry is for the answers. The puzzles start on a right-hand page.
        let pages = ((titled + 1).div_ceil(entries_per_page) + 1).next_multiple_of(2);
        layout.pages = pages;
        layout.puzzles_and_answers()?;

        let contents = (1..).zip(layout.entries.chunks(entries_per_page)).filter(|_| titled > 0);
        let mut opening = vec![layout.title_page()];
        opening.extend(contents.map(|(page, entries)| layout.contents(page, entries)));
        opening.resize_with(pages, || layout.blank());
        Ok(opening)
    }

    fn puzzles_and_answers(&mut self) -> Result<(), PrintError> {
        let (book, mut pages) = (self.book, Vec::new());
        let counts = book.per_page.map_or(self.useful(&PER_PAGE), |it| vec![it.0]);
        let mut puzzles = book.numbered().map(|it| Item::new(it, None, book.level(it.1).into()));
        for Chapter { title, exercises } in &book.chapters {
            pages.extend(self.section(title, puzzles.by_ref().take(exercises.len()), &counts)?);
        }
        let answers = book.numbered().zip(pages).filter_map(|(it, page)| {
            let solution = it.1.solution.as_ref().filter(|_| book.answers != Some(false))?;
            Some(Item::new(it, Some(solution), format!("page {page}")))
        });
        self.section("Answers", answers, &self.useful(&ANSWERS_PER_PAGE)).map(drop)
    }

    /// Of these rising `counts` for a page, those up to the first that holds the whole book.
    fn useful(&self, counts: &[usize]) -> Vec<usize> {
        let puzzles = self.book.numbered().count();
        counts[..counts.len().min(counts.partition_point(|&count| count < puzzles) + 1)].to_vec()
    }

    /// Sets `items` on new pages, and says on which each is. A page takes the most of `counts` that
    /// leaves each of its items room, or else the fewest.
    fn section(
        &mut self,
        heading: &str,
        mut items: impl Iterator<Item = Item<'a>>,
        counts: &[usize],
    ) -> Result<Vec<usize>, PrintError> {
        let (most, mut pages) = (counts[counts.len() - 1], Vec::new());
        let mut waiting = Vec::from_iter(items.by_ref().take(most));
        while !waiting.is_empty() {
            let is_roomy = |&&count: &&usize| {
                let room = self.places(count).room;
                waiting.iter().take(count).all(|item| item.figure.is_roomy_in(room))
            };
            let count = *counts.iter().rfind(is_roomy).unwrap_or(&counts[0]);
            let (page, places) = (self.pages, self.places(count));
            let (mut sheet, body) = (self.framed(page, heading, pages.is_empty()), self.body(page));
            for (index, item) in (0..).zip(waiting.drain(..count.min(waiting.len()))) {
                let left = body.left + index % places.columns * places.step[0];
                let top = body.top + index / places.columns * places.step[1];
                places.set(&mut sheet, item, [left, top])?;
                pages.push(page + 1);
            }
            waiting.extend(items.by_ref().take(count));
            self.pages += 1;
            if !sheet.title.is_empty() {
                self.entries.push([sheet.title.clone(), self.pages.to_string()]);
            }
            (self.press)(sheet);
        }
        Ok(pages)
    }

    /// `count` places, in as many columns as give the largest boards.
    fn places(&self, count: usize) -> Places {
        let (Area { width, height, .. }, count) = (self.body(0), count as i32);
        let gap = (width.min(height) / 30).max(9 * POINT);
        let choices = (1..=count).filter(|columns| count % columns == 0).map(|columns| {
            let step = [(width + gap) / columns, height / (count / columns)];
            let caption = (step[0].min(step[1]) / 24).clamp(7 * POINT, 14 * POINT);
            let headroom = gap + caption * 3 / 2;
            Places { columns, step, caption, headroom, room: [step[0] - gap, step[1] - headroom] }
        });
        choices.max_by_key(|places| places.room.into_iter().min()).expect("one column is a choice")
    }

    fn blank(&self) -> Sheet {
        Sheet { size: self.paper.0, ..Sheet::default() }
    }

    /// A sheet with its running head and its number. One that `opens` a section has a large heading.
    fn framed(&self, page: usize, heading: &str, opens: bool) -> Sheet {
        let (mut sheet, body) = (self.blank(), self.body(page));
        let head = Area { top: body.top - HEAD, height: HEAD - 8 * POINT, ..body };
        let texts = [("title", self.book.title.as_str()), ("heading", heading)];
        let mut ends = texts.map(|(role, text)| Words::new(role, text, 9 * POINT));
        if opens {
            sheet.title = plain(if heading.is_empty() { &self.book.title } else { heading });
            ends.rotate_left(usize::from(!heading.is_empty()));
            ends[0] = Words { size: 18 * POINT, ..ends[0].bold() };
            if ends[0].width() > head.width - ends[1].size - ends[1].width() {
                ends[1].text = "";
            }
        }
        sheet.write_ends(ends, head);
        sheet.underline(head, 6 * POINT);

        let foot = Area { top: body.top + body.height, height: FOOT, ..body };
        let outside = if is_right_hand(page) { Align::End } else { Align::Start };
        sheet.write(Words::new("folio", &(page + 1).to_string(), 9 * POINT), foot, outside);
        sheet
    }

    fn title_page(&self) -> Sheet {
        let (mut sheet, body) = (self.blank(), self.body(0));
        let (upper, size) = (Area { height: body.height * 2 / 5, ..body }, body.width / 11);
        let title = Words::new("title", &self.book.title, size).bold();
        sheet.write(title, upper, Align::Middle);
        let third = Area { left: body.left + body.width / 3, width: body.width / 3, ..upper };
        sheet.underline(third, size);
        let subtitle = Words::new("subtitle", &self.book.subtitle, size / 2);
        let lower = Area { top: upper.top + upper.height + size, height: 2 * size, ..upper };
        sheet.write(subtitle, lower, Align::Middle);
        sheet
    }

    fn contents(&self, page: usize, entries: &[[String; 2]]) -> Sheet {
        let (mut sheet, body) = (self.framed(page, "Contents", page == 1), self.body(page));
        for (row, entry) in (0..).zip(entries) {
            let ends = entry.each_ref().map(|text| Words::new("entry", text, 11 * POINT));
            let top = body.top + row * ENTRY + 4 * POINT;
            sheet.write_ends(ends, Area { top, height: ENTRY - 4 * POINT, ..body });
        }
        sheet
    }

    /// What lies within the margins, between the head and the foot.
    fn body(&self, page: usize) -> Area {
        let (Paper([width, height]), margin) = (self.paper, self.paper.margin());
        Area {
            left: margin + if is_right_hand(page) { self.gutter } else { 0 },
            top: margin + HEAD,
            width: width - 2 * margin - self.gutter,
            height: height - 2 * margin - HEAD - FOOT,
        }
    }
}

impl Places {
    /// Sets `item` in the middle of the place at this corner.
    fn set(&self, sheet: &mut Sheet, item: Item<'_>, [left, top]: Point) -> Result<(), PrintError> {
        let &Places { caption, headroom, room, .. } = self;
        let (_, [width, height]) = item.figure.within(room);
        // Boards stand level with each other, though only some have a sentence under them.
        let top = top + ((room[1] - width) / 2).min(room[1] - height);
        let left = left + (room[0] - width) / 2;
        sheet.boards.push(item.figure.place([left, top + headroom], room).map_err(PrintError)?);

        let (top, height) = (top + caption / 2, headroom - caption);
        let number = item.number.to_string();
        let number = Words::new("number", &number, caption).bold();
        sheet.write(number, Area { left, top, width, height }, Align::Start);
        let indent = number.width() + caption / 2;
        let ends = [("name", item.name), ("remark", &item.remark)];
        let rest = Area { left: left + indent, top, width: width - indent, height };
        sheet.write_ends(ends.map(|(role, text)| Words::new(role, text, caption)), rest);
        Ok(())
    }
}

/// Pages count from 0 here.
fn is_right_hand(page: usize) -> bool {
    page.is_multiple_of(2)
}

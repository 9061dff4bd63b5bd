//! The course for a browser: as data for `course.js`, and as pages that work offline.

use ninefold_logic::Technique;
use ninefold_render::page::{Page, escape};
use serde_json::{Value, json};

use crate::figure::Part;
use crate::lesson::CHAPTERS;
use crate::{Exercise, Lesson, Topic, markdown};

/// Any seed would do for the exercise that ends a lesson, so long as it is always the same.
const LESSON_SEED: u64 = 1;

/// The lessons by chapter.
pub fn contents() -> Value {
    let chapters = CHAPTERS.iter().map(|it| json!({ "title": it.title, "lessons": Value::from_iter(it.lessons.iter().map(entry)) }));
    json!({ "chapters": Value::from_iter(chapters) })
}

fn entry(lesson: &Lesson) -> Value {
    let (name, practice) = (lesson.name, !lesson.techniques.is_empty());
    json!({ "name": name, "title": lesson.title(), "summary": lesson.summary(), "practice": practice })
}

/// The lesson on `topic`, with its figures and the exercise that ends it.
pub fn lesson(topic: &Topic) -> Value {
    let (html, mut figures) = article(topic.lesson, false);
    figures["html"] = html.into();
    figures
}

/// A round of exercises on `topic`. It has none if the topic is not a technique.
pub fn practice(topic: &Topic, seed: u64) -> Value {
    let tasks = Value::from_iter(topic.round(seed).iter().map(Exercise::task));
    // JavaScript would round a large number.
    let seed = seed.to_string();
    json!({ "topic": topic.name(), "lesson": entry(topic.lesson), "seed": seed, "tasks": tasks })
}

/// The lesson on `topic` alone, as a page.
pub fn lesson_page(topic: &Topic) -> String {
    let (html, figures) = article(topic.lesson, true);
    let page = Page::running(topic.lesson.title(), "#pages/lesson-page.js", &figures);
    page.render(&format!("<div class=\"course alone\">\n{html}</div>"))
}

/// A round of exercises as a page.
pub fn practice_page(topic: &Topic, seed: u64) -> String {
    let title = format!("Practice: {}", topic.lesson.title());
    Page::running(&title, "#pages/lesson-practice-page.js", &practice(topic, seed))
        .render("<div class=\"course\"><noscript>Practice needs JavaScript.</noscript></div>")
}

/// The whole course as a page. Without JavaScript, it is one long text.
pub fn course_page() -> String {
    let link =
        |it: &Lesson| format!("<li><a href=\"#{}\">{}</a></li>\n", it.name, escape(it.title()));
    let links: String = Lesson::all().map(link).collect();
    let (articles, figures): (String, Vec<_>) = Lesson::all().map(|it| article(it, false)).unzip();
    let data = json!({ "contents": contents(), "lessons": figures });
    Page::running("Learn Sudoku", "#pages/course-page.js", &data)
        .render(&format!("<div id=\"course\">\n<ol>\n{links}</ol>\n{articles}</div>"))
}

/// One `article` element, and its widgets. A figure's `data-widget` is its place among those.
///
/// A lesson that `stands_alone` does so under its page's heading.
fn article(lesson: &Lesson, stands_alone: bool) -> (String, Value) {
    let (name, mut widgets) = (lesson.name, Vec::new());
    let card = |attributes: &str, caption, content: &str| {
        let caption = format!("<figcaption class=\"eyebrow\">{}</figcaption>", escape(caption));
        format!("<figure class=\"card\"{attributes}>{caption}{content}</figure>\n")
    };
    let mut widget = |caption, data| {
        widgets.push(data);
        let attribute = format!(" data-widget=\"{}\"", widgets.len() - 1);
        card(&attribute, caption, "<noscript>This figure needs JavaScript.</noscript>")
    };
    let mut html = format!("<article class=\"lesson\" id=\"{name}\">\n");
    if !stands_alone {
        html += &format!("<h2 class=\"title\">{}</h2>\n", escape(lesson.title()));
    }
    html += &format!("<p class=\"lede\">{}</p>\n", escape(lesson.summary()));
    for part in lesson.parts() {
        html += &match part {
            (None, Part::Markdown(prose)) => markdown::html(&prose, stands_alone),
            (Some(caption), Part::Markdown(table)) => {
                card("", caption, &markdown::html(&table, stands_alone))
            }
            (caption, drawn) => widget(caption.unwrap_or_default(), drawn.widget()),
        };
    }
    // Trial and error makes no exercise to do in passing.
    if let Some(&technique) = lesson.techniques.first().filter(|&&it| it <= Technique::Nishio) {
        let task = Exercise::new(technique, LESSON_SEED).task();
        html += "<h2>Your turn</h2>\n";
        html += &widget("An exercise", json!({ "kind": "practice", "task": task }));
    }
    if !lesson.techniques.is_empty() {
        html += &format!(
            "<p class=\"more-practice\">For fresh positions, run \
             <code>ninefold learn {name} --practice --html more.html</code>.</p>\n"
        );
    }
    (html + "</article>\n", json!({ "name": name, "widgets": widgets }))
}

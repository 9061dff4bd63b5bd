//! What every HTML page shares: the shell, the base styles, and safe ways to embed text and data.
//!
//! A page is one file that works from disk. Its policy forbids every fetch, so it cannot come to
//! depend on a network by accident.

use std::fmt::{self, Write};

use serde::Serialize;

/// A page in the making. Styles and scripts apply in the order in which they are added.
pub(crate) struct Page {
    title: String,
    styles: Vec<&'static str>,
    scripts: Vec<&'static str>,
    data: Option<String>,
}

impl Page {
    /// A page with the base styles. `title` is plain text.
    pub(crate) fn new(title: &str) -> Page {
        let styles = vec![include_str!("../assets/base.css")];
        Page { title: title.to_owned(), styles, scripts: Vec::new(), data: None }
    }

    pub(crate) fn style(mut self, css: &'static str) -> Page {
        self.styles.push(css);
        self
    }

    /// Adds a JavaScript module, after those that it imports.
    ///
    /// All of a page's modules are joined into one, without their `import` statements, so their
    /// top-level names must differ and an import cannot rename. `dom.js` is always there.
    pub(crate) fn script(mut self, module: &'static str) -> Page {
        if self.scripts.is_empty() {
            self.scripts.push(include_str!("../assets/dom.js"));
        }
        self.scripts.push(module);
        self
    }

    /// Adds the `Board` component, and the names of cells and units in `grid.js`.
    pub(crate) fn with_board(self) -> Page {
        self.style(include_str!("../assets/board.css"))
            .script(include_str!("../assets/grid.js"))
            .script(include_str!("../assets/board-shapes.js"))
            .script(include_str!("../assets/board-picker.js"))
            .script(include_str!("../assets/board.js"))
    }

    /// Adds the `Transport` component: play, pause, step, scrub and speed.
    pub(crate) fn with_transport(self) -> Page {
        self.style(include_str!("../assets/transport.css"))
            .script(include_str!("../assets/transport.js"))
    }

    /// Sets the value that the page's scripts get from `pageData()`.
    pub(crate) fn data(mut self, value: &impl Serialize) -> Page {
        let json = serde_json::to_string(value).expect("page data has only strings for keys");
        // In JSON, `<` occurs only inside strings, and without it nothing can end the element.
        self.data = Some(json.replace('<', "\\u003c"));
        self
    }

    /// The whole document. `body` is HTML: pass any text in it through [`escape`].
    pub(crate) fn render(&self, body: &str) -> String {
        let mut html = format!(
            include_str!("../assets/shell.html"),
            version = env!("CARGO_PKG_VERSION"),
            title = escape(&self.title),
            styles = self.styles.join("\n"),
            body = body,
        );
        if let Some(json) = &self.data {
            html += &format!("<script type=\"application/json\" id=\"data\">{json}</script>\n");
        }
        if !self.scripts.is_empty() {
            html += "<script type=\"module\">\n";
            html.extend(self.scripts.iter().flat_map(|module| without_imports(module)));
            html += "</script>\n";
        }
        html + "</body>\n</html>\n"
    }
}

/// The lines of `module`, but for those of its `import` statements.
fn without_imports(module: &str) -> impl Iterator<Item = &str> {
    let mut in_import = false;
    module.split_inclusive('\n').filter(move |line| {
        let dropped = in_import || line.starts_with("import ");
        in_import = dropped && !line.trim_end().ends_with(';');
        !dropped
    })
}

/// Displays `text` so that it stays text in an element or a quoted attribute, in HTML or SVG.
pub(crate) fn escape(text: &str) -> impl fmt::Display {
    Escaped(text)
}

struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ => f.write_char(character),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARKUP: &str = "</script><!--<b a='1' b=\"2\">&amp;";

    #[test]
    fn a_title_stays_text() {
        let expected =
            "<title>&lt;/script&gt;&lt;!--&lt;b a=&#39;1&#39; b=&quot;2&quot;&gt;&amp;amp;";
        assert!(Page::new(MARKUP).render("").contains(expected));
    }

    #[test]
    fn data_comes_back_whole_and_cannot_end_its_element() {
        let html = Page::new("").data(&[MARKUP]).render("");
        let (_, rest) = html.split_once("id=\"data\">").unwrap();
        let (json, _) = rest.split_once('<').unwrap();
        assert_eq!(serde_json::from_str::<[String; 1]>(json).unwrap(), [MARKUP]);
    }

    #[test]
    fn imports_are_dropped_however_many_lines_they_take() {
        let module = "import { a } from \"./a.js\";\r\nimport {\n  b,\n} from \"./b.js\";\na(b);\n";
        assert_eq!(without_imports(module).collect::<String>(), "a(b);\n");
    }
}

//! What every HTML page shares: the shell, the base styles, and safe ways to embed text and data.
//!
//! A page is one file that works from disk. Its policy forbids every fetch, so it cannot come to
//! depend on a network by accident.
//!
//! Scripts stay the ES modules that they are in `assets`. An import map holds each as a `data:` URL,
//! so the browser links them, and neither the build nor this file has to understand JavaScript.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::{Map, json};

use crate::assets::MODULES;
pub use crate::assets::Module;

const THEME_SCRIPT: &str =
    concat!("<script id=\"theme\">\n", include_str!("../assets/theme.js"), "</script>");

/// A page in the making.
#[derive(Debug, Default)]
pub struct Page<'a> {
    /// Plain text.
    pub title: &'a str,
    /// CSS, which applies after the base styles and those of the modules.
    pub styles: &'a [&'a str],
    /// More modules than those in `assets`.
    pub modules: &'a [Module<'a>],
    /// The module that it runs, and the JSON that its scripts get from `pageData()`. The page holds
    /// all that the module imports, with their styles.
    pub script: Option<(&'a str, String)>,
    /// Lets the page's scripts start a worker, and compile WebAssembly.
    pub has_worker: bool,
    /// Leaves out even the script that remembers the theme, since paper is always white.
    pub is_for_paper: bool,
}

impl<'a> Page<'a> {
    /// A page that runs the module `entry` on `data`.
    pub fn running(title: &'a str, entry: &'a str, data: &impl Serialize) -> Page<'a> {
        Page { title, script: Some((entry, embeddable(data))), ..Page::default() }
    }

    /// The whole document. `body` is HTML, so any text in it must have been escaped.
    pub fn render(&self, body: &str) -> String {
        self.around(body.to_owned())
    }

    /// The same, built in the memory of a body that is too large to copy.
    pub(crate) fn around(&self, mut html: String) -> String {
        let modules = self.needed_modules();
        let mut styles = vec![include_str!("../assets/base.css")];
        styles.extend(modules.iter().map(|module| module.style).filter(|css| !css.is_empty()));
        styles.extend(self.styles);
        let head = format!(
            include_str!("../assets/shell.html"),
            more_scripts = if self.has_worker { " blob: 'wasm-unsafe-eval'" } else { "" },
            version = env!("CARGO_PKG_VERSION"),
            title = escape(self.title),
            styles = styles.join("\n"),
            theme = if self.is_for_paper { "" } else { THEME_SCRIPT },
        );
        html.insert_str(0, &head);
        html += "\n</main>\n";
        if let Some((entry, json)) = &self.script {
            html += &format!("<script type=\"application/json\" id=\"data\">{json}</script>\n");

            let url = |module: &Module| (module.specifier.to_owned(), data_url(module).into());
            let imports: Map<_, _> = modules.iter().map(url).collect();
            let map = embeddable(&json!({ "imports": imports }));
            html += &format!("<script type=\"importmap\">{map}</script>\n");
            html += &format!("<script type=\"module\">import \"{entry}\";</script>\n");
        }
        html + "</body>\n</html>\n"
    }

    /// The entry and all that it leads to, in the order in which they were offered.
    fn needed_modules(&self) -> Vec<Module<'a>> {
        let offered = || MODULES.iter().chain(self.modules).copied();
        let entry = self.script.as_ref().map(|script| script.0);
        let (mut needed, mut others): (Vec<_>, Vec<_>) =
            offered().partition(|module| Some(module.specifier) == entry);
        let mut next = 0;
        while let Some(&importer) = needed.get(next) {
            // A type comment that names a module counts too, which costs only some bytes.
            let names = |specifier| importer.script.contains(&format!("\"{specifier}\""));
            needed.extend(others.extract_if(.., |other| names(other.specifier)));
            next += 1;
        }
        let is_needed = |module: &Module| needed.iter().any(|n| n.specifier == module.specifier);
        offered().filter(is_needed).collect()
    }
}

/// JSON that cannot end a `script` element: `<` occurs only inside strings, where it has an escape.
fn embeddable(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("page data has only strings for keys");
    json.replace('<', "\\u003c")
}

/// The module as a URL. Its last line names it in the browser's developer tools.
fn data_url(module: &Module) -> String {
    let name = module.specifier.trim_start_matches('#');
    let source = format!("{}//# sourceURL={name}", module.script);
    // A URL drops line breaks and ends at `#`. Everything else may stand as it is.
    let encoded = source.replace('%', "%25").replace('#', "%23").replace('\n', "%0A");
    format!("data:text/javascript,{encoded}")
}

/// `text` as it stays text in an element or a quoted attribute, in HTML or SVG.
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(['&', '<', '>', '"', '\'']) {
        return text.into();
    }
    let markup = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    markup.replace('"', "&quot;").replace('\'', "&#39;").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARKUP: &str = "</script><!--<b a='1' b=\"2\">&amp;";

    #[test]
    fn a_title_stays_text() {
        let expected =
            "<title>&lt;/script&gt;&lt;!--&lt;b a=&#39;1&#39; b=&quot;2&quot;&gt;&amp;amp;";
        assert!(Page { title: MARKUP, ..Page::default() }.render("").contains(expected));
    }

    #[test]
    fn data_comes_back_whole_and_cannot_end_its_element() {
        let html = Page::running("", "", &[MARKUP]).render("");
        let (_, rest) = html.split_once("id=\"data\">").unwrap();
        let (json, _) = rest.split_once('<').unwrap();
        assert_eq!(serde_json::from_str::<[String; 1]>(json).unwrap(), [MARKUP]);
    }

    #[test]
    fn a_page_holds_what_its_entry_leads_to_and_no_more() {
        let module = |specifier, script| Module { specifier, script, style: "" };
        let modules = &[
            module("#c", r##"import "#a";"##),
            module("#unused", r##"import "#c";"##),
            module("#a", r##"import "#b";"##),
            module("#b", r##"import "#c";"##),
        ];
        let needed = Page { modules, ..Page::running("", "#a", &()) }.needed_modules();
        assert_eq!(needed.iter().map(|m| m.specifier).collect::<Vec<_>>(), ["#c", "#a", "#b"]);
    }

    #[test]
    fn every_module_that_is_imported_is_listed() {
        for module in MODULES {
            for rest in module.script.split("\"#pages/").skip(1) {
                let specifier = format!("#pages/{}", rest.split('"').next().unwrap());
                assert!(MODULES.iter().any(|m| m.specifier == specifier), "{specifier}");
            }
        }
    }
}

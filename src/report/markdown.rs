//! A statement's Markdown as HTML, and its formulas as MathML, which browsers draw with no script or font of ours.

use maud::{Markup, PreEscaped};
use pulldown_cmark::{CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::event::{self as tex, Content};
use pulldown_latex::{ParserError, RenderConfig, Storage, push_mathml};

use crate::text::is_web_address;

/// The parser of TeX recurses for each command in a chain such as `\sqrt\sqrt…`. This stack holds the longest
/// chain that a formula of this size can have.
const FORMULA_BYTES: usize = 4000;
const STACK_BYTES: usize = 64 << 20;

/// HTML in a statement stays text, a picture is its description, and only a link to the web is one.
/// Its headings come below the problem's title, which is an `h2`.
pub fn html(markdown: &str) -> Markup {
    let mut is_in_link = false;
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH;
    let events = Parser::new_ext(markdown, options).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::InlineMath(text) => Some(formula(text, DisplayMode::Inline)),
        Event::DisplayMath(text) => Some(formula(text, DisplayMode::Block)),
        Event::Start(Tag::Heading { level, id, classes, attrs }) => {
            let level = level.max(HeadingLevel::H3);
            Some(Event::Start(Tag::Heading { level, id, classes, attrs }))
        }
        Event::End(TagEnd::Heading(level)) => {
            Some(Event::End(TagEnd::Heading(level.max(HeadingLevel::H3))))
        }
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { ref dest_url, .. }) => {
            is_in_link = is_web_address(dest_url);
            is_in_link.then_some(event)
        }
        Event::End(TagEnd::Link) => is_in_link.then_some(event),
        other => Some(other),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    PreEscaped(html)
}

/// A formula that cannot be drawn is shown as it was written.
fn formula(text: CowStr, mode: DisplayMode) -> Event {
    let drawn = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, || mathml(&text, mode)).ok()?.join().ok()?
    });
    drawn.map_or(Event::Code(text), |mathml| Event::InlineHtml(mathml.into()))
}

fn mathml(text: &str, display_mode: DisplayMode) -> Option<String> {
    if text.len() > FORMULA_BYTES {
        return None;
    }
    let storage = Storage::new();
    let events: Vec<_> =
        pulldown_latex::Parser::new(text, &storage).collect::<Result<_, _>>().ok()?;
    // The writer does not always escape these two. Any other event holds digits, or a single character.
    let has_markup = |event: &tex::Event| match event {
        tex::Event::Content(Content::Text(text) | Content::Function(text)) => text.contains('<'),
        _ => false,
    };
    if events.iter().any(has_markup) {
        return None;
    }
    let mut mathml = String::new();
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    push_mathml(&mut mathml, events.into_iter().map(Ok::<_, ParserError>), config).ok()?;
    Some(mathml)
}

#[test]
fn nothing_in_a_statement_can_run_or_load_anything() {
    let markdown = "<script>a</script>\n\n*b* <i>c</i> [d](javascript:e) ![f](https://g/h.png) \
                    $\\operatorname{<j>}$ $\\textbf{<k>}$ [l](https://m)";
    assert_eq!(
        html(markdown).into_string(),
        "<p>&lt;script&gt;a&lt;/script&gt;\n</p>\n<p><em>b</em> &lt;i&gt;c&lt;/i&gt; d f \
         <code>\\operatorname{&lt;j&gt;}</code> <code>\\textbf{&lt;k&gt;}</code> <a href=\"https://m\">l</a></p>\n"
    );
}

#[test]
fn a_formula_is_drawn_or_else_quoted() {
    assert!(html("$10^9$").into_string().contains("<msup><mn>10</mn><mn>9</mn></msup>"));
    let longest_chain = r"\not".repeat(FORMULA_BYTES / 4);
    for text in [r"\frac{1", r"\unknown", &longest_chain, &r"\sqrt".repeat(100_000)] {
        assert!(formula(text.into(), DisplayMode::Inline) == Event::Code(text.into()));
    }
}

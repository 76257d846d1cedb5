//! The page's own files, which are part of the executable.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use http::{Method, Request, Response, StatusCode, header};
use serde_json::json;
use tonic::body::Body;

use super::transport::respond;
use crate::curves::{Options, Variant};
use crate::locale::Locale;
use crate::report::{Words, html, statement};
use crate::source::Languages;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";

/// Each script's name, with its text.
macro_rules! scripts {
    ($($name:literal)*) => { &[$((concat!($name, ".js"), include_str!(concat!("page/", $name, ".js")))),*] };
}
const SCRIPTS: &[(&str, &str)] = scripts!(
    "attempts" "colours" "dom" "drafts" "editor" "files" "finder" "fix" "history" "input" "keeping" "main" "pane"
    "report" "service" "statement" "storage" "trial" "verdict" "words" "workspace"
);

static CONTENT: [OnceLock<String>; Locale::ALL.len()] = [const { OnceLock::new() }; _];

pub fn file(request: &Request<Body>) -> Response<Body> {
    let (kind, text) = match request.uri().path().trim_start_matches("/page/") {
        "/" => ("text/html; charset=utf-8", include_str!("page/index.html")),
        "style.css" => (STYLE, html::STYLE),
        "layout.css" => (STYLE, include_str!("page/layout.css")),
        name if let Some((_, text)) = SCRIPTS.iter().find(|(own, _)| *own == name) => {
            (SCRIPT, *text)
        }
        name if let Some(locale) = name.strip_suffix(".json").and_then(Locale::with_code) => {
            let text = CONTENT[locale as usize].get_or_init(|| content(Words::for_page(locale)));
            ("application/json", text.as_str())
        }
        _ => return respond(StatusCode::NOT_FOUND, "text/plain", Body::empty()),
    };
    let sent = if request.method() == Method::HEAD { "" } else { text };
    let mut response = respond(StatusCode::OK, kind, Body::new(http_body_util::Full::from(sent)));
    response.headers_mut().insert(header::CONTENT_LENGTH, text.len().into());
    response
}

/// All that the page shows before it has called the server, in one language.
fn content(words: &Words) -> String {
    let usual = Options::default().candidates();
    let rows_first = Options { rows_first: true, ..Options::default() }
        .candidates()
        .filter(|it| it.layout().starts_with_point);
    let problem = |variant: Variant| {
        let suffix = if variant.rows_first { "-rows-first" } else { "" };
        let name = format!("{}{suffix}", variant.problem.facts().name);
        let examples: Vec<_> = variant.examples().iter().map(ToString::to_string).collect();
        let statement = statement::for_practice(variant, words).into_string();
        (
            name,
            json!({ "variant": variant.message(), "statement": statement, "examples": examples }),
        )
    };
    let languages = Languages::built_in();
    json!({
        "words": words.all_of("page-").collect::<BTreeMap<_, _>>(),
        "problems": usual.chain(rows_first).map(problem).collect::<BTreeMap<_, _>>(),
        "languages": languages.all().map(|it| statement::language(it, languages, None)).collect::<Vec<_>>(),
    })
    .to_string()
}

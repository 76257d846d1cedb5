//! Who a student is, and the names that their files get.

use serde::{Deserialize, Serialize};

/// With a number and a suffix after it, this fits the 255 bytes that file systems allow.
const NAME_BYTES: usize = 230;
const SUFFIX_BYTES: usize = 16;
/// A page's name has at most this much of its student's, which leaves room for the site's numbers.
const PERSON_BYTES: usize = 120;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(ascii_case_insensitive)]
pub enum Site {
    Moodle,
    Blackboard,
    Brightspace,
    Sakai,
    Canvas,
}

impl Site {
    /// The key of the student whom this site calls `own`.
    pub fn key(self, own: &str) -> String {
        format!("{}/{own}", self.to_string().to_lowercase())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// It tells the student from every other, in this export and in later ones. It has a `/` only after
    /// the name of a site.
    pub key: String,
    pub name: String,
    /// What the course site knows the student by, if the export tells.
    pub id: String,
    /// The name of the student's page, without its suffix.
    pub page: String,
    /// The highest of Canvas's numbers for the files, or 0. The higher is the later.
    pub file_id: u64,
}

impl Identity {
    /// A student who is known by a name alone.
    pub fn named(name: &str) -> Self {
        let key = name.replace('/', "_");
        Self { key, name: name.to_owned(), page: page_part(name), ..Self::default() }
    }

    pub fn at(site: Site, name: &str, id: &str) -> Self {
        let key = match site {
            Site::Canvas => site.key(&format!("{name}/{id}")),
            _ => site.key(if id.is_empty() { name } else { id }),
        };
        let who = Self { key, name: name.to_owned(), id: id.to_owned(), ..Self::default() };
        // Moodle and Canvas split the name of a feedback file at `_`, and look for their numbers in the parts.
        let person = page_part(name);
        let page = match site {
            Site::Moodle if id.is_empty() => format!("{person}_assignsubmission_file_feedback"),
            Site::Moodle => {
                format!("{}_{id}_assignsubmission_file_feedback", person.replace('_', " "))
            }
            _ if id.is_empty() || who.is_anonymous() => person,
            Site::Canvas if name.bytes().all(|it| it.is_ascii_digit()) => format!("-{person}_{id}"),
            Site::Canvas => format!("{}_{id}", person.replace('_', "-")),
            _ => format!("{person} ({id})"),
        };
        Self { page: safe_name(&page), ..who }
    }

    pub fn site(&self) -> Option<Site> {
        self.key.split_once('/')?.0.parse().ok()
    }

    /// Whether Canvas has hidden who it is. The ID is then a code, which no gradebook has.
    pub fn is_anonymous(&self) -> bool {
        self.name.strip_prefix("anon_") == Some(&self.id)
    }

    /// A name may have a comma, and two students may share one.
    pub fn name_and_id(&self) -> String {
        if self.id.is_empty() { self.name.clone() } else { format!("{} ({})", self.name, self.id) }
    }

    /// Whether its page would be a file of the folder of pages.
    pub fn has_safe_page(&self) -> bool {
        self.page.len() <= NAME_BYTES + SUFFIX_BYTES && !self.page.contains(is_forbidden)
    }
}

/// A file that begins with one of these is hidden, and Moodle passes it over.
fn page_part(name: &str) -> String {
    let name = name.trim_start_matches(['.', '~']);
    if name.is_empty() {
        "-".to_owned()
    } else {
        safe_name(&name[..name.floor_char_boundary(PERSON_BYTES)])
    }
}

/// A name that every system can give to a file. One that is too long keeps its suffix.
pub fn safe_name(name: &str) -> String {
    let dot = name.rfind('.').filter(|dot| name.len() - dot <= SUFFIX_BYTES);
    let (stem, suffix) = name.split_at(dot.unwrap_or(name.len()));
    let stem = &stem[..stem.floor_char_boundary(NAME_BYTES - suffix.len())];
    format!("{stem}{suffix}").replace(is_forbidden, "_")
}

fn is_forbidden(c: char) -> bool {
    c.is_control() || r#"<>:"/\|?*"#.contains(c)
}

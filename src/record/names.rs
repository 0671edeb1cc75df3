//! Readable names for targets.
//!
//! egui keeps the sources of ids in debug builds only, and formatting every key in every pass would
//! be slow. So a recorder asks for the names that it lacks, and `Target::new` answers when it next
//! meets one of those ids.

use std::{
    cell::{Cell, RefCell},
    fmt::{self, Write as _},
    panic::Location,
    sync::{Arc, OnceLock},
};

use egui::{Id, IdMap};

/// The most characters in a name.
const LONGEST: usize = 60;

/// A target's name, shared by all entries about it. It may be filled in after they were made.
pub(crate) struct Name {
    pub id: Id,
    label: OnceLock<Label>,
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "recording"), expect(dead_code))]
pub(crate) struct Label {
    /// What the inspector shows. It may hold anything that the app's keys hold.
    pub text: String,
    /// Whether the text shows the key's value, and not only its type or the target's id.
    pub shows_key: bool,
    /// The type of the key. It is empty where it is not known.
    pub key_type: String,
    /// The file and line that made the target.
    pub site: String,
}

impl Name {
    #[cfg(feature = "recording")]
    pub fn known(id: Id, label: Label) -> Arc<Self> {
        Arc::new(Self { id, label: OnceLock::from(label) })
    }

    pub fn label(&self) -> Option<&Label> {
        self.label.get()
    }

    pub fn text(&self) -> &str {
        self.label().map_or("(unnamed)", |label| &label.text)
    }
}

/// A type's name without its paths, which only make it harder to read.
pub(crate) fn short_type_name(name: &str) -> String {
    name.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_' && c != ':')
        .filter_map(|part| part.rsplit("::").next())
        .collect()
}

thread_local! {
    /// One bit for each id in `WANTED`, so that most ids are turned away by one test.
    static FILTER: Cell<u64> = const { Cell::new(0) };
    /// Each with the number of passes for which it stays wanted.
    static WANTED: RefCell<IdMap<(Arc<Name>, u8)>> = RefCell::default();
}

fn bit(id: Id) -> u64 {
    1 << (id.value() % 64)
}

#[inline]
pub(crate) fn is_wanted(id: Id) -> bool {
    FILTER.get() & bit(id) != 0
}

/// Whether any name is wanted in this pass.
pub(crate) fn are_wanted() -> bool {
    FILTER.get() != 0
}

/// A key in words, cut to the longest name. `("card", 3)` reads `card 3`.
pub(crate) fn key_text(key: &dyn fmt::Debug, key_type: &str) -> String {
    let text = limited(format_args!("{key:?}"));
    if key_type.contains("::") || text.matches('(').count() > 1 || text == "()" {
        return text;
    }
    text.trim_start_matches('(').trim_end_matches(')').replace("\", ", " ").replace('"', "")
}

/// Names the target `id` after a key and the name of its type, or else after the id. A row also
/// names its `list`.
#[cold]
pub(crate) fn offer(
    id: Id,
    key: Option<(&dyn fmt::Debug, &str)>,
    list: Option<&dyn fmt::Display>,
    site: &Location<'_>,
) {
    let Ok(Some((name, _))) = WANTED.try_with(|wanted| wanted.borrow_mut().remove(&id)) else {
        return;
    };
    let mut text = key.map_or_else(
        || format!("id {}", id.short_debug_format()),
        |(key, key_type)| key_text(key, key_type),
    );
    text.extend(list.map(|list| limited(format_args!(" in {list}"))));
    let key_type = key.map_or_else(|| "Id".to_owned(), |(_, name)| short_type_name(name));
    name.label.get_or_init(|| Label {
        text,
        shows_key: key.is_some(),
        key_type: limited(format_args!("{}", key_type.trim_start_matches('&'))),
        site: format!("{}:{}", path_in_project(site.file()), site.line()),
    });
}

/// The path of a source file without the folders above its project, which would name the user.
fn path_in_project(file: &str) -> String {
    let file = file.replace('\\', "/");
    if !file.starts_with('/') && !file.contains(':') {
        return file;
    }
    let folders = ["/src/", "/examples/", "/tests/"];
    let start = folders.iter().filter_map(|folder| file.rfind(folder)).max().or(file.rfind('/'));
    file[start.map_or(0, |slash| slash + 1)..].to_owned()
}

fn limited(text: fmt::Arguments<'_>) -> String {
    let mut limited = Limited(String::new());
    if limited.write_fmt(text).is_err() {
        limited.0.push('…');
    }
    limited.0
}

/// Call at the end of each pass, to stop asking for targets that have gone.
pub(crate) fn age_requests() {
    if are_wanted() {
        WANTED.with_borrow_mut(|wanted| {
            wanted.retain(|_, (_, passes)| {
                *passes -= 1;
                *passes > 0
            });
            FILTER.set(wanted.keys().fold(0, |filter, id| filter | bit(*id)));
        });
    }
}

struct Limited(String);

impl fmt::Write for Limited {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut chars = text.chars();
        self.0.extend(chars.by_ref().take(LONGEST - self.0.chars().count()));
        if chars.next().is_some() { Err(fmt::Error) } else { Ok(()) }
    }
}

/// The names that some history still refers to.
#[derive(Default)]
pub(crate) struct Names {
    by_id: IdMap<Arc<Name>>,
    prune_at: usize,
}

impl Names {
    pub fn get(&mut self, id: Id) -> Arc<Name> {
        if self.by_id.len() >= self.prune_at {
            self.by_id.retain(|_, name| Arc::strong_count(name) > 1);
            self.prune_at = 2 * self.by_id.len() + 64;
        }
        let name =
            self.by_id.entry(id).or_insert_with(|| Arc::new(Name { id, label: OnceLock::new() }));
        if name.label.get().is_none() {
            FILTER.set(FILTER.get() | bit(id));
            WANTED.with_borrow_mut(|wanted| wanted.insert(id, (Arc::clone(name), 4)));
        }
        Arc::clone(name)
    }
}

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

use super::typed::TypedWords;

/// The most characters in a name.
const LONGEST: usize = 60;

/// A target's name, shared by all entries about it. It may be filled in after they were made.
pub(crate) struct Name {
    pub id: Id,
    label: OnceLock<Label>,
    /// None if it was read from a file.
    typed: Option<TypedWords>,
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "recording"), expect(dead_code))]
pub(crate) struct Label {
    pub text: String,
    /// The file and line that made the target.
    pub site: String,
    /// Whether quoted parts of the text may have come from the user, and so stay out of files.
    pub may_hold_user_text: bool,
}

impl Name {
    #[cfg(feature = "recording")]
    pub fn known(id: Id, label: Label) -> Arc<Self> {
        Arc::new(Self { id, label: OnceLock::from(label), typed: None })
    }

    pub fn text(&self) -> &str {
        self.label.get().map_or("(unnamed)", |label| &label.text)
    }

    #[cfg(feature = "recording")]
    pub fn site(&self) -> &str {
        self.label.get().map_or("", |label| &label.site)
    }

    /// The name as a file may hold it.
    pub fn public_text(&self) -> String {
        let name = self.without_quotes();
        self.typed.as_ref().map(|typed| typed.hide_in(&name)).unwrap_or(name)
    }

    fn without_quotes(&self) -> String {
        if !self.label.get().is_some_and(|label| label.may_hold_user_text) {
            return self.text().to_owned();
        }
        let mut public = String::new();
        let mut chars = self.text().chars();
        while let Some(next) = chars.next() {
            if matches!(next, '"' | '\'') {
                while let Some(quoted) = chars.next().filter(|quoted| *quoted != next) {
                    if quoted == '\\' {
                        chars.next();
                    }
                }
                public.push_str("\"…\"");
            } else {
                public.push(next);
            }
        }
        public
    }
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

/// Names the target `id` after `key`, whose type is called `key_type`. With no key, after the id.
#[cold]
pub(crate) fn offer(id: Id, key: Option<&dyn fmt::Debug>, key_type: &str, site: &Location<'_>) {
    let Ok(Some((name, _))) = WANTED.try_with(|wanted| wanted.borrow_mut().remove(&id)) else {
        return;
    };
    // Folders above the project would name the user.
    let file = site.file().replace('\\', "/");
    let in_project =
        ["/src/", "/examples/", "/tests/"].iter().filter_map(|folder| file.rfind(folder)).max();
    let file = in_project
        .filter(|_| std::path::Path::new(site.file()).has_root())
        .map_or(file.as_str(), |slash| &file[slash + 1..]);
    let site = format!("{file}:{}", site.line());

    let mut text = Limited(String::new());
    // It fails when the name is long enough.
    let complete = match key {
        Some(key) => write!(text, "{key:?}"),
        None => write!(text, "id {}", id.short_debug_format()),
    };
    let mut text = text.0;
    if complete.is_err() {
        text.push('…');
    }
    // A type of the app's own, or a `String`, has a path in its name. A literal has none.
    let may_hold_user_text = key_type.contains("::") || key_type.contains("char");
    // `("card", 3)` reads better as `card 3`.
    if !may_hold_user_text && key.is_some() && text.matches('(').count() <= 1 && text != "()" {
        text = text
            .trim_start_matches('(')
            .trim_end_matches(')')
            .replace("\", ", " ")
            .replace('"', "");
    }
    name.label.get_or_init(|| Label { text, site, may_hold_user_text });
}

/// Call at the end of each pass, to stop asking for targets that have gone.
pub(crate) fn age_requests() {
    if FILTER.get() != 0 {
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
    pub typed: TypedWords,
}

impl Names {
    pub fn get(&mut self, id: Id) -> Arc<Name> {
        if self.by_id.len() >= self.prune_at {
            self.by_id.retain(|_, name| Arc::strong_count(name) > 1);
            self.prune_at = 2 * self.by_id.len() + 1024;
        }
        let name = self.by_id.entry(id).or_insert_with(|| {
            Arc::new(Name { id, label: OnceLock::new(), typed: Some(self.typed.clone()) })
        });
        if name.label.get().is_none() {
            FILTER.set(FILTER.get() | bit(id));
            WANTED.with_borrow_mut(|wanted| wanted.insert(id, (Arc::clone(name), 4)));
        }
        Arc::clone(name)
    }
}

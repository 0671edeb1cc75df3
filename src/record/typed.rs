//! Keeps what the user typed out of the names in a file.
//!
//! A `&str` key looks the same whether it is a literal or a slice of a text field.

use std::sync::Arc;

use egui::{Id, IdSet, mutex::Mutex, output::OutputEvent};

/// What stands in a name for a word that the user typed.
pub(crate) const TYPED: &str = "<typed>";

/// Hashes of the words that text fields have held. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct TypedWords(Arc<Mutex<IdSet>>);

impl TypedWords {
    pub fn learn(&self, events: &[OutputEvent]) {
        for text in
            events.iter().filter_map(|event| event.widget_info().current_text_value.as_ref())
        {
            // A key's `Debug` form has escapes, which make other words.
            let text = format!("{text} {text:?}");
            let words = pieces(&text).map(|(word, _)| word).filter(|word| !word.is_empty());
            self.0.lock().extend(words.map(Id::unique));
        }
    }

    pub fn hide_in(&self, name: &str) -> String {
        let known = self.0.lock();
        let is_typed = |word| known.contains(&Id::unique(word));
        if name.ends_with('…') && !known.is_empty() {
            // Its last word was cut short, and so cannot be looked up.
            return TYPED.to_owned();
        }
        pieces(name)
            .flat_map(|(word, gap)| [if is_typed(word) { TYPED } else { word }, gap])
            .collect()
    }
}

/// Each word, which may be empty, and the character after it.
fn pieces(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_gap = |next: char| !next.is_alphanumeric();
    text.split_inclusive(is_gap)
        .map(move |piece| piece.split_at(piece.trim_end_matches(is_gap).len()))
}

//! Finds the entries that hold every word of a search.

use ahash::HashMap;
use egui::IdMap;

use crate::{
    EventKind, PointerId,
    record::{LogEntry, names::Name},
};

/// One search through many entries. Each name and each title is searched only once.
///
/// A set of words is a mask with one bit for each.
#[derive(Default)]
pub(super) struct Search {
    words: Vec<String>,
    in_names: IdMap<u64>,
    in_titles: HashMap<(PointerId, Option<u32>, bool), u64>,
}

fn words_in(words: &[String], text: &str) -> u64 {
    let text = text.to_lowercase();
    words.iter().fold(0, |found, word| found << 1 | u64::from(text.contains(word.as_str())))
}

impl Search {
    pub fn new(text: &str) -> Self {
        let words = text.split_whitespace().map(|word| word.trim_end_matches(':').to_lowercase());
        Self { words: words.take(u64::BITS as usize).collect(), ..Self::default() }
    }

    pub fn finds(&mut self, entry: &LogEntry) -> bool {
        let Self { words, in_names, in_titles } = self;
        if words.is_empty() {
            return true;
        }
        let mut in_name =
            |name: &Name| *in_names.entry(name.id).or_insert_with(|| words_in(words, name.text()));
        let mut found = in_name(&entry.target) | entry.other.as_deref().map_or(0, in_name);
        found |= *in_titles
            .entry((entry.pointer, entry.kind.map(EventKind::bit), entry.is_note))
            .or_insert_with(|| words_in(words, &format!("{} {}", entry.pointer, entry.title())));
        if !entry.detail.is_empty() {
            found |= words_in(words, &entry.detail);
        }
        found.count_ones() as usize == words.len()
    }
}

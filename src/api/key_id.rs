//! The id of a key.

use std::{fmt::Debug, hash::Hash};

use egui::Id;

#[inline(always)]
pub(super) fn id_of<K: Hash + Debug>(key: K) -> Id {
    Id::unique(Marked(type_mark::<K>(), key))
}

/// Tells the key types apart, and looks through references and `String`.
///
/// It is the length and the end of the type's name, which the compiler works out.
#[inline(always)]
fn type_mark<K>() -> u64 {
    let mut name = std::any::type_name::<K>().as_bytes();
    for _ in 0..3 {
        name = name.strip_prefix(b"&mut ").or(name.strip_prefix(b"&")).unwrap_or(name);
    }
    if name == std::any::type_name::<String>().as_bytes() {
        name = b"str";
    }
    let word = |back: usize| match name.get(..name.len().saturating_sub(back)) {
        Some(head) if head.len() < 8 => {
            head.iter().fold(0, |word, byte| word << 8 | u64::from(*byte))
        }
        head => head.and_then(<[u8]>::last_chunk).map_or(0, |chunk| u64::from_le_bytes(*chunk)),
    };
    let mix =
        |mark: u64, word: u64| (mark ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    mix(mix(mix(mix(name.len() as u64, word(0)), word(8)), word(16)), word(24))
}

/// A key with the mark of its type, which egui's debug output leaves out.
#[derive(Hash)]
struct Marked<K>(u64, K);

impl<K: Debug> Debug for Marked<K> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.1.fmt(f)
    }
}

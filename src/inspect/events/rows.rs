//! The rows that list entries. A run of moves is folded into one.

use std::collections::VecDeque;

use super::index;
use crate::{EventKind, Recording, record::LogEntry};

/// How many folds can grow side by side, as those of `Drag`, `DragOver` and `Move` do for each
/// pointer.
const MOST_OPEN_FOLDS: usize = 12;

/// One entry, or a fold: a run of entries of one kind, one target, one pointer and one drag.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub first: u64,
    pub last: u64,
    pub count: u32,
}

#[derive(Default)]
pub(super) struct Rows {
    /// In the order of their first entries.
    pub all: VecDeque<Row>,
    /// The folds that begin at this entry or later can still grow.
    open_from: u64,
}

impl Rows {
    /// Call this for every entry in order, also for those that are not to be listed.
    pub fn add(&mut self, recording: &Recording, new: &LogEntry, number: u64, is_listed: bool) {
        use EventKind::{Drag, DragEnd, DragOver, DragStart, Move, Pinch, Scroll};
        let folds = matches!(new.kind, Some(Move | Drag | DragOver | Scroll | Pinch));
        if !folds && is_listed || matches!(new.kind, Some(DragStart | DragEnd)) {
            self.open_from = number + 1;
        }
        if !is_listed {
            return;
        }
        let is_same = |old: &LogEntry| {
            (old.kind, old.target.id, old.pointer) == (new.kind, new.target.id, new.pointer)
        };
        let fold = (self.all.iter_mut().rev().take(MOST_OPEN_FOLDS))
            .take_while(|row| row.first >= self.open_from)
            .find(|row| index::entry(recording, row.last).is_some_and(is_same));
        match fold {
            Some(fold) => (fold.last, fold.count) = (number, fold.count.saturating_add(1)),
            None => self.all.push_back(Row { first: number, last: number, count: 1 }),
        }
    }

    pub fn forget_before(&mut self, first: u64) {
        while self.all.pop_front_if(|row| row.last < first).is_some() {}
    }
}

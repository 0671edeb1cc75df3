//! A move as commands for a store.

use super::moves::{Move, siblings_of};
use crate::sortable::model::Key;

/// One command of a [`Move`]: take the item `key` out, and put it just before the item `before`.
///
/// A step names items by their keys alone, which must therefore be unique among their siblings.
/// Skip a step whose item you do not find.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Step<K, L = ()> {
    /// The item to move.
    pub key: K,
    /// The name of the list or tree that the item was in.
    pub from: L,
    /// The name of the list or tree that it goes to.
    pub list: L,
    /// The folder that it goes into, or `None` for the top level.
    pub parent: Option<K>,
    /// The item that is to follow it, or `None` if the collection knows of none.
    pub before: Option<K>,
    /// The item that it is to follow, for when `before` is `None` or has gone.
    pub after: Option<K>,
}

impl<K: Key, L> Step<K, L> {
    /// Returns the index at which the item goes among `siblings`, from which it has been taken out.
    ///
    /// It goes before [`before`](Self::before), or else after [`after`](Self::after). If neither is
    /// there, it goes to the end, or to the start if that is where it was dropped.
    pub fn index_in<'k>(&self, siblings: impl IntoIterator<Item = &'k K>) -> usize {
        let (mut after, mut len) = (None, 0);
        for key in siblings {
            if Some(key) == self.before.as_ref() {
                return len;
            }
            len += 1;
            after = after.or((Some(key) == self.after.as_ref()).then_some(len));
        }
        after.unwrap_or(if self.after.is_none() && self.before.is_some() { 0 } else { len })
    }
}

impl<K: Key, L: Key> Move<K, L> {
    /// Returns the move as commands for a store or a database. They are right when they run one
    /// after another, for any number of items, and after the data has changed.
    ///
    /// ```
    /// # use egui_pointer::{Move, Slot};
    /// # let moved = Move::new([('a', ()), ('x', ()), ('b', ())], &Slot::after((), 'c'));
    /// let mut order = vec!['a', 'b', 'c'];
    /// for step in moved.steps() {
    ///     if let Some(index) = order.iter().position(|key| *key == step.key) {
    ///         order.remove(index);
    ///         order.insert(step.index_in(&order), step.key);
    ///     }
    /// }
    /// # assert_eq!(order, ['c', 'a', 'b']);
    /// ```
    pub fn steps(&self) -> Vec<Step<K, L>> {
        let mut steps = Vec::with_capacity(self.items.len());
        // The items that go to one slot need not follow each other, as those of an inverse do not.
        let (mut runs, mut numbers) = (Vec::<Vec<_>>::new(), ahash::HashMap::default());
        for item in &self.items {
            let slot = (siblings_of(&item.to), &item.to.after, &item.to.before);
            let number = *numbers.entry(slot).or_insert(runs.len());
            runs.resize_with(numbers.len(), Vec::new);
            runs[number].push(item);
        }
        for run in runs {
            let (mut after, mut before) = (run[0].to.after.clone(), run[0].to.before.clone());
            // A move made by code may name one of its own items as the neighbour, which then stays.
            let own = run
                .iter()
                .map(|item| &item.key)
                .find(|key| [&after, &before].contains(&&Some((*key).clone())));
            if let Some(own) = own {
                (after, before) = (None, Some(own.clone()));
            }
            for item in run {
                let (key, to) = (item.key.clone(), &item.to);
                let after = after.replace(key.clone());
                if before.take_if(|before| *before == key).is_none() {
                    let (from, list, parent) =
                        (item.from.clone(), to.list.clone(), to.parent.clone());
                    steps.push(Step { key, from, list, parent, before: before.clone(), after });
                }
            }
        }
        steps
    }
}

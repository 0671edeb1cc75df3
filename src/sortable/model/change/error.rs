//! Why a change was not applied.

use std::fmt;

/// The reason why a [`Move`](crate::Move) or an [`Edit`](crate::Edit) has changed nothing.
///
/// For an edit, `E` is the edit itself, which comes back so that the items in it are not lost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ApplyError<E = ()> {
    pub(super) kind: ApplyErrorKind,
    pub(super) edit: E,
}

/// The kinds of [`ApplyError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ApplyErrorKind {
    /// None of the items is in the data, or there were none. Copies count as none.
    NoItems,
    /// The list, the folder or the neighbour that the items were to go to is not in the data.
    PlaceGone,
    /// An item or a place cannot be told from others with equal keys.
    Ambiguous,
    /// A folder would be inside itself.
    InsideItself,
    /// Items are found by their indices, and their list has another length than it had.
    LengthChanged,
    /// The function does not fit the change: it cannot reach into folders or into two lists, or it
    /// needs indices that the change lacks.
    WrongFunction,
}

impl<E> ApplyError<E> {
    /// Returns why nothing has changed.
    pub fn kind(&self) -> ApplyErrorKind {
        self.kind
    }
}

impl From<ApplyErrorKind> for ApplyError {
    fn from(kind: ApplyErrorKind) -> Self {
        Self { kind, edit: () }
    }
}

impl<E> fmt::Debug for ApplyError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ApplyError").field(&self.kind).finish()
    }
}

impl<E> fmt::Display for ApplyError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            ApplyErrorKind::NoItems => "none of the items is there",
            ApplyErrorKind::PlaceGone => "the place that the items were to go to is not there",
            ApplyErrorKind::Ambiguous => "an item or a place cannot be told from equal ones",
            ApplyErrorKind::InsideItself => "a folder cannot go inside itself",
            ApplyErrorKind::LengthChanged => "the list has another length, so indices mean nothing",
            ApplyErrorKind::WrongFunction => "this way of applying does not fit the change",
        })
    }
}

impl<E> std::error::Error for ApplyError<E> {}

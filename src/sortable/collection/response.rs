//! What comes of showing a collection.

use std::{any::Any, sync::Arc};

use crate::{
    Drag, TargetResponse,
    sortable::{
        group::PayloadTypes,
        model::{AnyKey, Key, Slot},
    },
};

/// The result of showing one collection. Its moves are not here: they come from
/// [`Sortable::finish`](crate::Sortable::finish).
pub struct ListResponse<K, L> {
    /// The response of the collection as a whole. The events of its rows bubble up to it.
    pub target: TargetResponse,
    /// The item that was clicked, or on which Enter was pressed.
    pub clicked: Option<K>,
    /// The item that was double-clicked.
    pub double_clicked: Option<K>,
    /// The item that the user wants to open, by a double click or by Enter.
    pub activated: Option<K>,
    /// Whether the user has just changed the selection in this collection.
    pub selection_changed: bool,
    /// The folders that have just been opened. If you load children lazily, load theirs now.
    pub opened: Vec<K>,
    /// Whether a drag is over a place in this collection that refuses it.
    pub refused: bool,
    pub(super) landed: Vec<(Drag, Slot<K, L>)>,
    payload_types: PayloadTypes,
}

impl<K, L> ListResponse<K, L> {
    /// Lets the collection take payloads of type `T` from plain sources, which are targets outside
    /// its group. Read them with [`Self::drops`].
    ///
    /// To refuse some payloads or some slots, use [`List::accept_at`](crate::List::accept_at).
    #[expect(clippy::return_self_not_must_use, reason = "accepting is an effect by itself")]
    pub fn accept<T: Any + Send + Sync>(self) -> Self {
        self.payload_types.lock().push(|drag| drag.payload::<T>().is_some());
        Self { target: self.target.accept::<T>(), ..self }
    }

    /// Returns the payloads of type `T` that were dropped here in this pass, each with the slot at
    /// which it landed. The collection needs [`accept`](Self::accept) for that type.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn drops<T: Any + Send + Sync>(&self) -> impl Iterator<Item = (Arc<T>, &Slot<K, L>)> {
        self.target.expect_accept::<T>();
        self.landed.iter().filter_map(|(drag, slot)| Some((drag.payload()?, slot)))
    }
}

impl<K: std::fmt::Debug, L> std::fmt::Debug for ListResponse<K, L> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ListResponse")
            .field("target", &self.target)
            .field("clicked", &self.clicked)
            .field("activated", &self.activated)
            .field("selection_changed", &self.selection_changed)
            .field("opened", &self.opened)
            .field("refused", &self.refused)
            .finish_non_exhaustive()
    }
}

/// A [`ListResponse`] with keys of any type.
pub struct AnyResponse(pub(super) ListResponse<AnyKey, AnyKey>);

impl AnyResponse {
    pub(super) fn new(target: TargetResponse, payload_types: PayloadTypes) -> Self {
        Self(ListResponse {
            target,
            clicked: None,
            double_clicked: None,
            activated: None,
            selection_changed: false,
            opened: Vec::new(),
            refused: false,
            landed: Vec::new(),
            payload_types,
        })
    }

    pub fn into_typed<K: Key, L: Key>(self) -> ListResponse<K, L> {
        let any = self.0;
        let [clicked, double_clicked, activated] = [any.clicked, any.double_clicked, any.activated]
            .map(|key| key.as_ref().map(AnyKey::to_typed));
        ListResponse {
            target: any.target,
            clicked,
            double_clicked,
            activated,
            selection_changed: any.selection_changed,
            opened: any.opened.iter().map(AnyKey::to_typed).collect(),
            refused: any.refused,
            landed: any.landed.iter().map(|(drag, slot)| (drag.clone(), slot.to_typed())).collect(),
            payload_types: any.payload_types,
        }
    }
}

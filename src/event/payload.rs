//! What a drag carries.

use std::{
    any::Any,
    fmt,
    sync::{Arc, OnceLock},
};

type AnyValue = Arc<dyn Any + Send + Sync>;

/// A cell for a drag's value. It is empty from the start of the drag until the source is next
/// drawn.
///
/// Clones share the cell, and compare equal.
#[derive(Clone, Default)]
pub(crate) struct Payload(Arc<Cell>);

#[derive(Default)]
struct Cell {
    /// `Some(None)` once it is known that no value will come.
    value: OnceLock<Option<(AnyValue, &'static str)>>,
    /// egui's drag-and-drop state with the same value in it.
    for_egui: OnceLock<egui::DragAndDrop>,
    from_egui: bool,
}

impl Payload {
    pub fn of<T: Any + Send + Sync>(value: T) -> Self {
        let payload = Self::default();
        payload.fill(Arc::new(value));
        payload
    }

    /// egui shows its payload only to those who name its type, so the first zone to do so fills
    /// this.
    pub fn from_egui() -> Self {
        Self(Arc::new(Cell { from_egui: true, ..Cell::default() }))
    }

    pub fn fill<T: Any + Send + Sync>(&self, value: Arc<T>) {
        self.0.value.get_or_init(|| Some((value, std::any::type_name::<T>())));
    }

    /// Records that the source went away, unless it filled the cell first.
    pub fn abandon(&self) {
        self.0.value.get_or_init(|| None);
    }

    pub fn keep_for_egui(&self, state: egui::DragAndDrop) {
        self.0.for_egui.get_or_init(|| state);
    }

    pub fn for_egui(&self) -> Option<&egui::DragAndDrop> {
        self.0.for_egui.get()
    }

    pub fn is_from_egui(&self) -> bool {
        self.0.from_egui
    }

    pub fn awaits_source(&self) -> bool {
        !self.0.from_egui && self.0.value.get().is_none()
    }

    pub fn is_abandoned(&self) -> bool {
        matches!(self.0.value.get(), Some(None))
    }

    pub fn value(&self) -> Option<&AnyValue> {
        Some(&self.0.value.get()?.as_ref()?.0)
    }

    pub fn get<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        Arc::clone(self.value()?).downcast().ok()
    }

    pub fn type_id(&self) -> Option<std::any::TypeId> {
        self.value().map(|value| (**value).type_id())
    }

    pub fn type_name(&self) -> Option<&'static str> {
        Some(self.0.value.get()?.as_ref()?.1)
    }
}

impl PartialEq for Payload {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Payload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.type_name().unwrap_or("unknown"))
    }
}

//! Values that are kept for as long as one drag lasts.

use std::{any::Any, sync::Arc};

use egui::{Context, Id};

use crate::{ContextExt as _, DragId};

#[derive(Clone, Default)]
struct Kept(Vec<(DragId, Id, Arc<dyn Any + Send + Sync>)>);

/// The value of `drag` under the name `key`. `make` runs if there is none yet.
pub(super) fn get_or<T: Any + Send + Sync>(
    ctx: &Context,
    drag: DragId,
    key: Id,
    make: impl FnOnce() -> T,
) -> Arc<T> {
    let find = |kept: &Kept| {
        kept.0
            .iter()
            .filter(|own| (own.0, own.1) == (drag, key))
            .find_map(|own| Arc::clone(&own.2).downcast().ok())
    };
    if let Some(value) = ctx.data_mut(|data| find(data.get_temp_mut_or_default(Id::NULL))) {
        return value;
    }
    // A source that went before its drag ended has left its values behind.
    let (value, mut known) = (Arc::new(make()), Vec::new());
    ctx.for_each_drag(|drag, _| known.push(drag.id));
    remove(ctx, |drag, _| !known.contains(&drag));
    ctx.data_mut(|data| {
        data.get_temp_mut_or_default::<Kept>(Id::NULL).0.push((drag, key, Arc::clone(&value) as _));
    });
    value
}

/// The values of type `T` that other drags than `drag` keep.
pub(super) fn of_others<T: Any + Send + Sync>(ctx: &Context, drag: DragId) -> Vec<Arc<T>> {
    let mut live = Vec::new();
    ctx.for_each_drag(|other, _| live.extend((other.id != drag).then_some(other.id)));
    ctx.data_mut(|data| {
        let kept = data.get_temp_mut_or_default::<Kept>(Id::NULL).0.iter();
        kept.filter(|own| live.contains(&own.0))
            .filter_map(|own| Arc::clone(&own.2).downcast().ok())
            .collect()
    })
}

/// Drops the values for which `is_meant` holds, with no lock held.
fn remove(ctx: &Context, is_meant: impl Fn(DragId, Id) -> bool) {
    let removed: Vec<_> = ctx.data_mut(|data| {
        data.get_temp_mut_or_default::<Kept>(Id::NULL)
            .0
            .extract_if(.., |own| is_meant(own.0, own.1))
            .collect()
    });
    drop(removed);
}

//! Finds a group's state, and frees the buffers of groups that are no longer shown.

use std::sync::Arc;

use egui::{Context, FullOutput, Id, IdMap, Plugin, ViewportId, mutex::Mutex};

use super::state::{GroupShared, KeyedState, PassKey};
use crate::sortable::model::Key;

/// A collection that has not been shown for this many passes of its window has gone.
const PASSES_KEPT: u64 = 3;

type IsGone<'a> = &'a dyn Fn((ViewportId, u64)) -> bool;

/// Frees the buffers of a group's collections that have gone, and says whether it has any others.
type FreeBuffers = Box<dyn Fn(IsGone<'_>) -> bool + Send + Sync>;

/// A plugin that looks after the groups at the end of each pass.
#[derive(Default)]
struct Registry {
    active: Vec<FreeBuffers>,
    /// How often each one-call list has been shown in a pass.
    calls: IdMap<(PassKey, usize)>,
}

impl Plugin for Registry {
    fn debug_name(&self) -> &'static str {
        "egui_pointer collections"
    }

    fn output_hook(&mut self, ctx: &Context, _: &mut FullOutput) {
        let is_gone = |(viewport, pass): (ViewportId, u64)| {
            // The count of a window that has closed is zero again.
            !(pass..=pass + PASSES_KEPT).contains(&ctx.cumulative_pass_nr_for(viewport))
        };
        self.active.retain(|free_buffers| free_buffers(&is_gone));
        self.calls.retain(|_, (pass, _)| !is_gone(pass.window_and_number()));
    }
}

/// The state of the group `id`, which is made if it is not there.
pub fn state_of<K: Key, L: Key>(ctx: &Context, id: Id) -> Arc<GroupShared<K, L>> {
    ctx.data_mut(|data| {
        data.get_temp::<Arc<GroupShared<K, L>>>(id).unwrap_or_else(|| {
            let keyed = Arc::clone(data.get_temp_mut_or_default::<Arc<Mutex<KeyedState<K>>>>(id));
            let shared =
                Arc::new(GroupShared { state: Mutex::default(), keyed, journal: Arc::default() });
            data.insert_temp(id, Arc::clone(&shared));
            shared
        })
    })
}

/// Has the buffers of a group freed once it is no longer shown.
pub fn register<K: Key, L: Key>(ctx: &Context, shared: Arc<GroupShared<K, L>>) {
    let free_buffers: FreeBuffers = Box::new(move |is_gone| shared.free_buffers(is_gone));
    ctx.plugin_or_default::<Registry>().lock().active.push(free_buffers);
}

/// Counts a call that is known by `id`, and returns how many came before it in this pass.
pub fn count_call(ctx: &Context, id: Id) -> usize {
    let now = PassKey::now(ctx);
    let registry = ctx.plugin_or_default::<Registry>();
    let mut registry = registry.lock();
    let (pass, count) = registry.calls.entry(id).or_insert((now, 0));
    *count = if std::mem::replace(pass, now) == now { *count + 1 } else { 1 };
    *count - 1
}

//! Finds a group's state, and frees that of groups which are no longer shown.

use std::{any::TypeId, sync::Arc};

use egui::{Context, FullOutput, Id, IdMap, Plugin, ViewportId};

use super::state::{Group, PassKey};

/// A collection that has not been shown for this many passes of its window has gone.
const PASSES_KEPT: u64 = 3;

/// A plugin that looks after the groups at the end of each pass.
#[derive(Default)]
struct Registry {
    active: Vec<Arc<Group>>,
    calls: IdMap<Calls>,
}

/// How often one line has shown a one-call list.
struct Calls {
    pass: PassKey,
    count: usize,
    count_before: usize,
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
        for group in self.active.extract_if(.., |group| !group.free_buffers(ctx, &is_gone)) {
            // One reference is here, and one in the context. Any other is a handle of the app's.
            if Arc::strong_count(&group) == 2 && group.state.lock().is_blank() {
                ctx.data_mut(|data| {
                    data.remove::<Arc<Group>>(storage_id(group.id, group.key_type));
                });
            }
        }
        self.calls.retain(|_, calls| !is_gone(calls.pass.window_and_number()));
    }
}

fn storage_id(group: Id, key_type: TypeId) -> Id {
    group.with(key_type)
}

/// The group `id` with keys of this type, which is made if it is not there.
pub fn group(ctx: &Context, id: Id, key_type: TypeId) -> Arc<Group> {
    let (storage, new) = (storage_id(id, key_type), || Arc::new(Group::new(id, key_type)));
    ctx.data_mut(|data| Arc::clone(data.get_temp_mut_or_insert_with(storage, new)))
}

/// Has the buffers of a group freed once it is no longer shown.
pub fn register(ctx: &Context, group: &Arc<Group>) {
    ctx.plugin_or_default::<Registry>().lock().active.push(Arc::clone(group));
}

/// Whether a group with the same id, but other keys, is being shown.
pub fn has_namesake(ctx: &Context, group: &Group) -> bool {
    let is_namesake = |other: &Arc<Group>| other.id == group.id && other.key_type != group.key_type;
    ctx.with_plugin(|registry: &mut Registry| registry.active.iter().any(is_namesake)) == Some(true)
}

/// Counts a call that is known by `id`. Returns how many came before it in this pass, and how many
/// there were in the last.
pub fn count_call(ctx: &Context, id: Id) -> (usize, usize) {
    let now = PassKey::now(ctx);
    let registry = ctx.plugin_or_default::<Registry>();
    let mut registry = registry.lock();
    let calls = registry.calls.entry(id).or_insert(Calls { pass: now, count: 0, count_before: 1 });
    if calls.pass != now {
        *calls = Calls { pass: now, count: 0, count_before: calls.count };
    }
    calls.count += 1;
    (calls.count - 1, calls.count_before)
}

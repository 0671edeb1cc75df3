//! Puts a target in the hit list and answers it.

use std::any::Any;

use egui::{Context, Id, Rect};

use super::{Target, TargetResponse, target::Caption, target_state::TargetState};
use crate::{
    egui_internals,
    features::{egui_payloads, focus, previews::Picture},
    hit::{Anchor, Entry, Place, TabStop},
    machine::StateFlags,
    runtime::{open_pass::PassInfo, plugin},
};

/// Whether a widget that egui calls invisible really is. All are, once a pass is to be discarded,
/// and they must still get that pass's events.
#[cold]
pub(super) fn is_hidden(ctx: &Context) -> bool {
    !ctx.will_discard()
}

/// Where a target is put.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub anchor: Anchor,
    /// Unless the target has a shape of its own.
    pub rect: Rect,
    /// The widget that egui gives focus and an AccessKit node to, if any can stand for the target.
    pub node: Option<Id>,
    /// Where its shapes begin in the layer, if known.
    pub first_shape: Option<usize>,
}

/// `site` is a closure so that the common path reads from it just what it needs.
#[inline(always)]
pub(super) fn register<T: Any + Send + Sync>(
    ctx: &Context,
    target: Target<'_, impl FnOnce() -> T>,
    site: impl Fn() -> Site + Copy,
) -> TargetResponse {
    let Target { spec, payload } = target;
    let rect = spec.rect_or(site().rect);
    let answer = plugin::with_pass(
        ctx,
        #[inline(always)]
        move |pass| {
            let place = Place::new(0, spec.write(rect, &mut pass.list.widgets));
            pass.list.widgets.anchors.push(site().anchor);
            (place, pass.info.asked_in(), pass.info.is_plain(spec.id, spec.flags, false))
        },
    );
    let (place, asked_in, is_plain) = answer.unwrap_or((Place::default(), 0, true));
    let state = if is_plain {
        TargetState::default()
    } else {
        serve(
            ctx,
            None,
            Entry::new(spec.id, rect, spec.flags),
            place,
            spec.caption,
            site(),
            payload,
        )
    };
    TargetResponse::new(spec.id, rect, spec.flags, place, asked_in, state)
}

/// Answers one of the few targets that something is going on with. This may run the app's code,
/// and so is done with nothing borrowed.
#[cold]
#[inline(never)]
pub(super) fn serve<T: Any + Send + Sync>(
    ctx: &Context,
    info: Option<&PassInfo>,
    entry: Entry,
    place: Place,
    caption: Caption<'_>,
    site: Site,
    build: Option<impl FnOnce() -> T>,
) -> TargetState {
    let read = |info: &PassInfo| (TargetState::of(&info.report, entry.id), info.needs_focus_info);
    let (state, needs_focus_info) = info
        .map(read)
        .or_else(|| plugin::with_pass(ctx, |pass| read(&pass.info)))
        .unwrap_or_default();
    let orders = state
        .report()
        .into_iter()
        .flat_map(|report| &report.payloads_to_build)
        .filter(|(source, _)| *source == entry.id);
    let mut payloads =
        orders.map(|(_, payload)| payload).filter(|payload| payload.awaits_source()).peekable();
    if let (Some(_), Some(build)) = (payloads.peek(), build) {
        egui_payloads::fill(ctx, &mut payloads, build());
    }
    drop(payloads);
    // Nothing is painted in a pass that will be discarded. The next one is asked again.
    if state.flags.contains(StateFlags::CAPTURE_PREVIEW) && !ctx.will_discard() {
        let visible = entry.bounds.intersect(site.anchor.clip);
        let look =
            Picture::capture(ctx, site.anchor.layer, site.first_shape, entry.bounds, visible);
        plugin::with_pass(ctx, |pass| pass.pictures.push((entry.id, look)));
    }
    add_tab_stop(ctx, &entry, place, state.flags, caption, site, needs_focus_info);
    state
}

/// Lists a target for the keyboard and for screen readers, if they need it.
fn add_tab_stop(
    ctx: &Context,
    entry: &Entry,
    place: Place,
    state: StateFlags,
    caption: Caption<'_>,
    site: Site,
    needs_focus_info: bool,
) {
    let Entry { id, flags, bounds, .. } = *entry;
    let takes_focus = focus::is_stop(flags, state, place.is_shape(), needs_focus_info);
    if !takes_focus && !needs_focus_info {
        return;
    }
    // egui takes the focus from a widget that it does not think focusable, so that needs an id of its own.
    let is_apart = takes_focus || place.is_shape();
    let node =
        site.node.unwrap_or_else(|| if is_apart { id.with("focus") } else { site.anchor.widget });
    if takes_focus && site.node.is_none() {
        egui_internals::focus::add_stop(ctx, node, site.anchor.layer, bounds);
    }
    let stop = TabStop {
        target: id,
        node,
        place,
        flags,
        takes_focus,
        role: caption.role,
        label: caption.label.map(str::to_owned),
    };
    plugin::with_pass(ctx, |pass| pass.list.tab_stops.push(stop));
}

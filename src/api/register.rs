//! Puts a target in the hit list and answers it.

use std::any::Any;

use egui::{Context, Id, Rect, Response};

use super::{Target, TargetResponse, spec::Extras, target_state::TargetState};
use crate::{
    egui_internals,
    event::Payload,
    features::{egui_payloads, focus, previews::Picture},
    hit::{Anchor, Entry, Flags, Membership, Place, TabStop},
    machine::StateFlags,
    misuse,
    runtime::{
        open_pass::{PassInfo, PassRef},
        plugin,
    },
};

/// Whether a widget that egui calls invisible really is. All are, once a pass is to be discarded,
/// and they must still get that pass's events.
#[cold]
pub(super) fn is_hidden(ctx: &Context) -> bool {
    !ctx.will_discard()
}

/// Where a target is put.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub anchor: Anchor,
    /// Unless the target has a shape of its own.
    pub rect: Rect,
    /// The widget that egui gives focus and an AccessKit node to, if any can stand for the target.
    pub node: Option<Id>,
    /// Where its shapes begin in the layer, if known.
    pub first_shape: Option<usize>,
    /// The widget that the target was made from, if that is finished.
    pub widget: Option<&'a Response>,
}

/// `site` is a closure so that the common path reads from it just what it needs.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(super) fn register<'a, T: Any + Send + Sync>(
    ctx: &Context,
    target: Target<'_, impl FnOnce() -> T>,
    site: impl Fn() -> Site<'a> + Copy,
) -> TargetResponse {
    let Target { spec, payload } = target;
    let rect = spec.rect_or(site().rect);
    let answer = plugin::with_pass(
        ctx,
        #[inline(always)]
        move |pass| {
            let place = Place::new(0, spec.write(rect, &mut pass.list.widgets));
            pass.list.widgets.anchors.push(site().anchor);

            (place, pass.info.key(), pass.info.is_plain_widget(spec.id, spec.is_described()))
        },
    );
    if answer.is_none() {
        warn_of_no_pass(ctx);
    }
    let (place, pass, is_plain) = answer.unwrap_or((Place::default(), PassRef::default(), true));
    let state = if is_plain {
        TargetState::default()
    } else {
        serve(ctx, None, Entry::new(spec.id, rect, spec.flags), place, spec.extras, site(), payload)
    };
    TargetResponse::new(spec.id, rect, spec.flags, place, pass, state)
}

/// Tells, in a debug build, that a target was registered where this thread runs no pass.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub(super) fn warn_of_no_pass(ctx: &Context) {
    if cfg!(debug_assertions) {
        let message = "this target gets no events, since this thread runs no pass; register it on the thread that shows the UI";
        misuse::report(ctx, std::panic::Location::caller(), message);
    }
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
    extras: Extras<'_>,
    site: Site<'_>,
    mut build: Option<impl FnOnce() -> T>,
) -> TargetState {
    answer(ctx, info, entry, place, extras, site, &mut |payloads| {
        if let Some(build) = build.take() {
            egui_payloads::fill(ctx, payloads, build());
        }
    })
}

fn answer(
    ctx: &Context,
    info: Option<&PassInfo>,
    entry: Entry,
    place: Place,
    extras: Extras<'_>,
    site: Site<'_>,
    fill: &mut dyn FnMut(&[&Payload]),
) -> TargetState {
    let read = |info: &PassInfo| (TargetState::of(&info.report, entry.id), info.needs_focus_info);
    let (state, needs_focus_info) = info
        .map(read)
        .or_else(|| plugin::with_pass(ctx, |pass| read(&pass.info)))
        .unwrap_or_default();
    let unbuilt = state
        .report()
        .into_iter()
        .flat_map(|report| &report.payloads_to_build)
        .filter(|(source, _)| *source == entry.id);
    let payloads: Vec<_> =
        unbuilt.map(|(_, payload)| payload).filter(|payload| payload.awaits_source()).collect();
    if !payloads.is_empty() {
        fill(&payloads);
    }
    // Nothing is painted in a pass that will be discarded. The next one is asked again.
    if state.flags.contains(StateFlags::CAPTURE_PREVIEW) && !ctx.will_discard() {
        let visible = entry.bounds.intersect(site.anchor.clip);
        let picture =
            Picture::capture(ctx, site.anchor.layer, site.first_shape, entry.bounds, visible);
        plugin::with_pass(ctx, |pass| pass.pictures.push((entry.id, picture)));
    }
    if let Some(limit) =
        extras.limit.filter(|_| state.report().is_some()).map(super::spec::KeptLimit::keep)
    {
        plugin::with_pass(ctx, |pass| pass.list.limits.push((entry.id, limit)));
    }
    add_tab_stop(ctx, &entry, place, &state, extras, site, needs_focus_info);
    state
}

/// Lists a target for the keyboard and for screen readers, if they need it.
fn add_tab_stop(
    ctx: &Context,
    entry: &Entry,
    place: Place,
    state: &TargetState,
    extras: Extras<'_>,
    site: Site<'_>,
    needs_focus_info: bool,
) {
    let Entry { id, flags, bounds, .. } = *entry;
    let takes_focus = focus::is_stop(flags, state.flags, place.is_shape(), needs_focus_info);
    if !takes_focus && !needs_focus_info {
        return;
    }
    let old_focus = state
        .report()
        .and_then(|report| report.focused_node)
        .filter(|_| state.flags.contains(StateFlags::FOCUSED));
    let is_whole_widget = takes_focus && site.node.is_none() && !flags.contains(Flags::OWN_RECT);
    let lent = site.widget.filter(|widget| {
        is_whole_widget && egui_internals::focus::make_focusable(widget, old_focus)
    });
    let own_node = site
        .node
        .or(lent.map(|widget| widget.id))
        .or((!takes_focus && !place.is_shape()).then_some(site.anchor.widget));
    let node = own_node.unwrap_or_else(|| focus::detached_node(id));
    if takes_focus && own_node.is_none() {
        egui_internals::focus::add_stop(ctx, node, site.anchor.layer, bounds);
    }
    let has_touch_screen = || ctx.input(egui::InputState::has_touch_screen);
    let is_on_label = lent.is_some_and(|widget| {
        egui_internals::labels::is_label_sense(widget.sense, has_touch_screen())
    });
    let stop = TabStop {
        target: id,
        node,
        place,
        flags,
        takes_focus,
        is_on_label,
        is_detached: own_node.is_none(),
        role: extras.role,
        label: extras.label.map(str::to_owned),
        membership: None,
    };
    plugin::with_pass(ctx, |pass| pass.list.tab_stops.push(stop));
}

/// Adds to what a screen reader is told about the target that has just been registered.
#[cold]
pub(crate) fn set_membership(ctx: &Context, target: Id, membership: Membership) {
    plugin::with_pass(ctx, |pass| {
        if let Some(stop) = pass.list.tab_stops.last_mut().filter(|stop| stop.target == target) {
            stop.membership = Some(Box::new(membership));
        }
    });
}

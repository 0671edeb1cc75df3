//! Which targets take the focus, and the ring around the one that has it.

use egui::{Context, Id, Painter, Stroke, StrokeKind};

use crate::{
    egui_internals,
    hit::{Flags, HitList, Place, TabStop},
    machine::{Machine, StateFlags},
};

/// Whether egui is to be told that the target takes focus.
#[inline]
pub(crate) fn is_stop(
    flags: Flags,
    state: StateFlags,
    is_shape: bool,
    needs_focus_info: bool,
) -> bool {
    let by_default = !is_shape
        && flags.intersects(Flags::CLICK | Flags::DRAG)
        && !flags.contains(Flags::NOT_FOCUSABLE);
    let is_reachable = needs_focus_info && (by_default || flags.contains(Flags::FOCUSABLE));
    (is_reachable || state.intersects(StateFlags::FOCUSED | StateFlags::TAKE_FOCUS))
        && !flags.contains(Flags::DISABLED)
}

/// The id under which egui knows the focus of a target that has no widget to stand for it.
pub(crate) fn detached_node(target: Id) -> Id {
    target.with("focus")
}

/// For a screen reader: adds the stops of the widget targets that were registered with a mere push.
///
/// egui is not told of them, since no focus is on its way in such a pass.
pub(crate) fn list_other_stops(ctx: &Context, list: &mut HitList) {
    let HitList { widgets: sheet, tab_stops, .. } = list;
    let (listed, mut next) = (tab_stops.len(), 0);
    egui_internals::focus::with_stand_ins(ctx, |can_stand_in| {
        for (index, (entry, anchor)) in sheet.entries.iter().zip(&sheet.anchors).enumerate() {
            let (place, flags) = (Place::new(0, index), entry.flags);
            // The widgets that have stops are in order, with the stops of shapes among them.
            let is_passed = |stop: &&TabStop| stop.place.is_shape() || stop.place < place;
            next += tab_stops[next..listed].iter().take_while(is_passed).count();
            let is_listed = next < listed && tab_stops[next].place == place;
            if is_listed || !is_stop(flags, StateFlags::empty(), false, true) {
                continue;
            }
            let rect = (!flags.contains(Flags::OWN_RECT)).then_some(entry.bounds);
            let is_detached = flags.contains(Flags::TRACKED) && !can_stand_in(anchor.widget, rect);
            tab_stops.push(TabStop {
                target: entry.id,
                node: if is_detached { detached_node(entry.id) } else { anchor.widget },
                place,
                flags,
                takes_focus: true,
                is_on_label: false,
                is_detached,
                role: None,
                label: None,
                membership: None,
            });
        }
    });
}

pub(super) fn show_ring(ctx: &Context, list: &HitList, machine: &Machine) {
    let focused = ctx.memory(egui::Memory::focused);
    // While a target is in the air, its preview shows where the keyboard is.
    let is_lifted = |target| {
        machine
            .drags()
            .any(|(_, drag)| drag.state.source == Some(target) && drag.state.payload.is_some())
    };
    if let Some(stop) =
        list.tab_stops().find(|stop| Some(stop.node) == focused && !is_lifted(stop.target))
    {
        let (anchor, rect) = (list.anchor(stop.place), list.rect(stop.place));
        let stroke = Stroke::new(1.5, ctx.global_style().visuals.selection.stroke.color);
        let radius = if stop.flags.contains(Flags::CIRCLE) { rect.width() / 2.0 } else { 3.0 };
        Painter::new(ctx.clone(), anchor.layer, anchor.clip.expand(2.0)).rect_stroke(
            rect,
            radius,
            stroke,
            StrokeKind::Middle,
        );
    }
}

//! Takes from the app the Escapes, the turns of the wheel and the pinches that targets have used.

use egui::{Context, Event, Key, RawInput, TouchPhase, Vec2};

use super::LastProbe;
use crate::{
    egui_internals::ScrollAreas,
    event::{EventKind, PointerId},
    hit::Flags,
    input::{Amendments, finger_of},
    machine::{Machine, PassReport},
};

/// Takes the first `count` Escapes of the pass.
pub(crate) fn consume_escapes(ctx: &Context, mut count: usize) {
    if count > 0 {
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let consume = count > 0
                    && matches!(event, Event::Key { key: Key::Escape, pressed: true, .. });
                count -= usize::from(consume);
                !consume
            });
        });
    }
}

/// The state of one window.
#[derive(Default)]
pub(crate) struct ConsumedWheel {
    /// egui spreads one notch over several frames. This much of what targets have had is still to
    /// come.
    to_come: Vec2,
}

impl ConsumedWheel {
    pub fn consume(
        &mut self,
        ctx: &Context,
        report: &PassReport,
        probe: &mut LastProbe<'_>,
        scroll_areas: &mut ScrollAreas,
    ) {
        let mut is_turned = false;
        for event in report
            .events()
            .iter()
            .filter(|event| (event.kind, event.pointer) == (EventKind::Scroll, PointerId::Mouse))
        {
            let Some(anchor) = probe.find(event.target).map(|place| probe.list.anchor(place))
            else {
                continue;
            };
            // A scroll area inside the target needs the wheel more than the target does.
            if !scroll_areas.has_area_inside(ctx, anchor.widget, event.local_pos, event.scroll) {
                (self.to_come, is_turned) = (self.to_come + event.scroll, true);
            }
        }
        if self.to_come == Vec2::ZERO {
            return;
        }
        let is_first_pass = ctx.current_pass_index() == 0;
        ctx.input_mut(|input| {
            input.events.retain(|event| !(is_turned && matches!(event, Event::MouseWheel { .. })));
            if is_first_pass && !is_turned && input.smooth_scroll_delta == Vec2::ZERO {
                self.to_come = Vec2::ZERO;
            }
            // egui nets a turn back against what is still to come, so that is settled at once.
            let turns_back = |event: &Event| match event {
                Event::MouseWheel { delta, .. } => delta.dot(self.to_come) < 0.0,
                _ => false,
            };
            if input.events.iter().any(turns_back) {
                input.smooth_scroll_delta -= std::mem::take(&mut self.to_come);
            }
            let (least, most) = (self.to_come.min(Vec2::ZERO), self.to_come.max(Vec2::ZERO));
            // Sums of floats fall a little short.
            let taken = input
                .smooth_scroll_delta
                .max(least - Vec2::splat(0.01))
                .min(most + Vec2::splat(0.01));
            input.smooth_scroll_delta -= taken;
            self.to_come -= taken;
        });
    }
}

/// Keeps a pinch of a target from also zooming a `Scene` or a plot around it.
///
/// egui's zoom cannot be changed once it has read its input, so it is given events that zoom
/// nothing.
pub(crate) fn hide_pinches(
    ctx: &Context,
    input: &mut RawInput,
    amendments: &mut Amendments,
    machine: &Machine,
) {
    let viewport = input.viewport_id;
    let is_mouse_owned = || {
        machine
            .pointer(viewport, PointerId::Mouse)
            .is_some_and(|mouse| mouse.path.iter().any(|node| node.senses(Flags::PINCH)))
    };
    let zooms = |modifiers: egui::Modifiers| {
        ctx.options(|options| modifiers.matches_any(options.input_options.zoom_modifier))
    };
    for event in &mut input.events {
        let stand_in = match *event {
            Event::Zoom(_) if is_mouse_owned() => Event::Zoom(1.0),
            Event::Rotate(_) if is_mouse_owned() => Event::Rotate(0.0),
            Event::MouseWheel { unit, phase, source, modifiers, .. }
                if is_mouse_owned() && zooms(modifiers) =>
            {
                Event::MouseWheel { unit, delta: Vec2::ZERO, phase, source, modifiers }
            }
            Event::Touch { device_id, id, phase: phase @ TouchPhase::Move, force, .. } => {
                let finger = finger_of(event)
                    .and_then(|finger| machine.pointer(viewport, finger))
                    .filter(|finger| finger.pinches_a_target());
                let Some(pair) = finger.and_then(|finger| finger.pinch.as_ref()) else { continue };
                Event::Touch { device_id, id, phase, pos: pair.start, force }
            }
            _ => continue,
        };
        amendments.replace(event, stand_in);
    }
}

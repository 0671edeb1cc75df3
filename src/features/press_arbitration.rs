//! Keeps egui's own widgets from acting on a press that the layer owns, and the reverse.

use egui::{
    Context, Event, PointerButton, Popup, Pos2, RawInput, TouchPhase,
    text_selection::LabelSelectionState,
};

use super::LastProbe;
use crate::{
    egui_internals::{
        ScrollAreas, WhichPass,
        drag_state::{self, HiddenClick},
        labels::{self, Labels},
        rivals,
    },
    event::{Input, PointerId},
    hit::{HitList, Node, PressShare},
    input::{Amendments, release_event},
    machine::{Owner, Pointer, Reason},
};

/// The state of one window.
#[derive(Default)]
pub(crate) struct PressArbitration {
    labels: Labels,
    /// Whether egui knew of a touch screen in the last pass. Only then do its scroll areas show
    /// whether fingers scroll them.
    knew_touch_screen: bool,
    had_popup: bool,
    hidden_click: Option<HiddenClick>,
}

impl PressArbitration {
    /// How much of `path` egui's own widgets leave to a press at `pos`.
    pub fn share(&self, probe: &mut LastProbe<'_>, pos: Pos2, path: &[Node]) -> PressShare {
        let rivals = rivals::at(probe.record, probe.layers, &self.labels, pos);
        PressShare::of(probe, path, &rivals)
    }

    /// Whether a swipe on `hit` is meant for a scroll area around it.
    pub fn swipe_scrolls(
        &self,
        ctx: &Context,
        hit: &Node,
        list: &HitList,
        scroll_areas: &mut ScrollAreas,
    ) -> bool {
        let around = scroll_areas.around(ctx, list.anchor(hit.place).widget);
        let all = scroll_areas.all(ctx);
        // An area whose content fits does not show what it would do, and most areas scroll.
        around
            .iter()
            .map(|index| &all[*index])
            .any(|area| area.takes_swipes || !area.overflows() || !self.knew_touch_screen)
    }

    pub fn is_mouse_on_control(&self, ctx: &Context) -> bool {
        rivals::is_mouse_on_control(ctx, &self.labels)
    }

    /// Keeps a click on a target from also clicking a widget beneath it, such as a plot.
    pub fn hide_click(
        &mut self,
        input: &mut RawInput,
        amendments: &mut Amendments,
        probe: &mut LastProbe<'_>,
    ) {
        let ctx = probe.record.ctx;
        let options = ctx.options(|options| options.input_options);
        let (mut origin, is_long_touch) = ctx.input_for(input.viewport_id, |state| {
            let age = input
                .time
                .zip(state.pointer.press_start_time())
                .map_or(0.0, |(now, start)| now - start);
            (
                state.pointer.press_origin(),
                state.any_touches()
                    && state.pointer.could_any_button_be_click()
                    && age > options.max_click_duration,
            )
        });
        let mut is_shared = |pos: Pos2| {
            let mut path = Vec::new();
            probe.path_at(pos, None, &mut path);
            !path.is_empty() && {
                let rivals = rivals::at(probe.record, probe.layers, &self.labels, pos);
                PressShare::shares_click(probe, &path, &rivals)
            }
        };
        // egui takes a long touch for a secondary click.
        let mut detours: Vec<_> = origin
            .filter(|origin| is_long_touch && is_shared(*origin))
            .map(|origin| (0, origin))
            .into_iter()
            .collect();
        for (index, event) in input.events.iter().enumerate() {
            match *event {
                Event::PointerButton { pos, pressed: true, .. } => origin = Some(pos),
                Event::PointerButton { pos, pressed: false, .. }
                    if origin.is_some_and(|origin| {
                        origin.distance(pos) <= options.max_click_dist && is_shared(origin)
                    }) && is_shared(pos) =>
                {
                    detours.push((index, pos));
                }
                _ => {}
            }
        }
        self.hidden_click = (!detours.is_empty()).then(|| HiddenClick::new(ctx, input.viewport_id));
        for (index, pos) in detours.into_iter().rev() {
            amendments.insert(&mut input.events, index, drag_state::detour(pos));
        }
    }

    /// Lets popups and text fields see a click that was hidden from egui's hit test.
    pub fn restore_click(
        &mut self,
        ctx: &Context,
        viewport: egui::ViewportId,
        amendments: &Amendments,
    ) {
        if let Some(click) = self.hidden_click.take().filter(|_| viewport == ctx.viewport_id()) {
            click.restore(ctx, |events| amendments.remove_from(events).into_owned());
        }
    }

    /// Follows the app's UI, and adds to `urgent` what that has shown.
    pub fn end(
        &mut self,
        ctx: &Context,
        pass: WhichPass,
        pointer: Option<&Pointer>,
        list: &HitList,
        urgent: &mut Vec<Input>,
    ) {
        self.labels.find_focusable(
            ctx,
            list.tab_stops().filter(|stop| stop.is_on_label).map(|stop| stop.node),
        );
        let is_pressing = pointer.is_some_and(|pointer| {
            pointer.drag.is_none()
                && pointer.presses.iter().any(|press| press.is_still && !press.owner.is_empty())
        });
        let has_touch_screen = ctx.input(egui::InputState::has_touch_screen);
        let is_first_touch =
            std::mem::replace(&mut self.knew_touch_screen, has_touch_screen) != has_touch_screen;
        let is_news = is_pressing && (self.labels.learn_from_press(ctx, pass) || is_first_touch);
        urgent.extend(is_news.then_some(Input::ReviewPresses));

        if pointer.is_some_and(Pointer::belongs_to_a_source) {
            ctx.with_plugin(|labels: &mut LabelSelectionState| {
                if labels.has_selection() {
                    labels.clear_selection();
                }
            });
        }
        let has_popup = Popup::is_any_open(ctx);
        urgent.extend(
            (!std::mem::replace(&mut self.had_popup, has_popup) && has_popup)
                .then_some(Input::MenuOpened),
        );
    }
}

/// Tells egui, before the app's UI runs, who has the drag of the pointer that it follows.
pub(crate) fn assign_drag(
    ctx: &Context,
    pointer: Option<&Pointer>,
    probe: &mut LastProbe<'_>,
    scroll_areas: &mut ScrollAreas,
) {
    let presses = || pointer.into_iter().flat_map(|pointer| &pointer.presses);
    if pointer.is_some_and(|pointer| pointer.drags_a_target() || pointer.pinches_a_target()) {
        drag_state::hold_drag(ctx);
    } else if presses().any(|press| press.will_drag().is_some())
        && labels::pressed_in_doubt(ctx).is_none()
    {
        drag_state::take_drag(ctx);
    } else {
        drag_state::release_drag(ctx);
    }

    // egui gives a swipe to the innermost area, whichever way that scrolls. It gives the very first
    // touch to none, and ends the drag of a finger that has rested long enough to open a menu.
    for press in presses().filter(|press| press.spent == Some(Reason::Scrolled)) {
        if let Some(place) = press.owner.first().and_then(|owner| probe.find_node(owner)) {
            let is_owned = matches!(press.drag_owner, Owner::Is(_));
            scroll_areas.give_swipe_to_area_around(
                ctx,
                probe.list.anchor(place).widget,
                press.first_move,
                is_owned,
            );
        }
    }
}

/// egui keeps a button down through a touch cancel and a loss of focus. If `pointer` belongs to one
/// of the layer's sources, this adds the missing releases, such that they click nothing. Returns
/// whether it did.
pub(crate) fn release_stuck_buttons(
    ctx: &Context,
    input: &mut RawInput,
    amendments: &mut Amendments,
    pointer: Option<&Pointer>,
) -> bool {
    use PointerButton::{Extra1, Extra2, Middle, Primary, Secondary};
    const BUTTONS: [PointerButton; 5] = [Primary, Secondary, Middle, Extra1, Extra2];

    let Some(pointer) = pointer.filter(|pointer| pointer.belongs_to_a_source()) else {
        return false;
    };
    let cancels = |event: &Event| match event {
        Event::Touch { device_id, id, phase: TouchPhase::Cancel, .. } => {
            pointer.id == PointerId::Touch { device: device_id.0, finger: id.0 }
        }
        other => *other == Event::WindowFocused(false),
    };
    let Some(index) = input.events.iter().position(cancels) else { return false };
    let (mut last, mut down) = ctx.input_for(input.viewport_id, |state| {
        (state.pointer.latest_pos(), BUTTONS.map(|button| state.pointer.button_down(button)))
    });
    for event in &input.events[..index] {
        match *event {
            Event::PointerMoved(pos) => last = Some(pos),
            // A press in this frame may be anybody's.
            Event::PointerButton { pos, button, .. } => {
                (last, down[button as usize]) = (Some(pos), false);
            }
            _ => {}
        }
    }
    if !down.contains(&true) {
        return false;
    }
    let pos = last.unwrap_or(Pos2::new(-1e4, -1e4));
    let releases = BUTTONS
        .into_iter()
        .filter(|button| down[*button as usize])
        .map(|button| release_event(pos, button));
    let gone = (pointer.id.is_touch() || last.is_none()).then_some(Event::PointerGone);
    amendments.insert(
        &mut input.events,
        index + 1,
        drag_state::detour(pos).into_iter().chain(releases).chain(gone),
    );
    true
}

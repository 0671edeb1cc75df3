//! Turns egui's raw events into inputs, with one pointer per finger.
//!
//! Back ends echo a finger as mouse events, and no event says that it is an echo. winit sends them
//! after the touch event. eframe on the web sends them before it, and once more, alone, a frame
//! earlier. They are recognised here by those patterns, so that a real mouse works beside fingers.

mod amendments;
mod echo;

use egui::{Event, InputOptions, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase};

use crate::event::{Input, PointerAction, PointerId};

pub(crate) use amendments::{Amendments, release_event};

/// An input with the modifier keys held when it arrived.
pub(crate) type ModifiedInput = (Input, Modifiers);

#[derive(Clone, Copy)]
struct Finger {
    id: PointerId,
    pos: Pos2,
}

/// The input state of one window.
#[derive(Default)]
pub(crate) struct Translator {
    /// In the order in which they landed.
    fingers: Vec<Finger>,
    /// The finger that the back end echoes as the mouse.
    echoed: Option<PointerId>,
    /// The latest fingers that were cancelled. They are ignored until they land again.
    cancelled: Vec<PointerId>,
    /// The pen whose moves are the mouse's, while it hovers.
    hovering_pen: Option<PointerId>,
    /// Where the real mouse last moved to.
    mouse: Option<Pos2>,
    modifiers: Modifiers,
    /// A press that came last in its frame, and so may be a browser's early echo of a finger.
    doubtful_press: Option<DoubtfulPress>,
    /// The pointer behind the last press that egui saw.
    egui_pointer: PointerId,
}

#[derive(Clone, Copy)]
struct DoubtfulPress {
    pos: Pos2,
    sent: bool,
}

/// What is needed beside the events.
#[derive(Clone, Copy)]
pub(crate) struct Platform {
    /// Hold a doubtful press back for a frame. Otherwise it is sent, and corrected if need be.
    pub is_web: bool,
    pub options: InputOptions,
    pub page_height: f32,
}

impl Translator {
    pub fn egui_pointer(&self) -> PointerId {
        self.egui_pointer
    }

    pub fn holds_a_press_back(&self) -> bool {
        self.doubtful_press.is_some_and(|press| !press.sent)
    }

    /// Appends the inputs of one frame to `out`.
    pub fn translate(
        &mut self,
        events: &[Event],
        platform: Platform,
        out: &mut Vec<ModifiedInput>,
    ) {
        self.settle_doubt(events, out);
        let (mut index, mut follows_echo) = (0, false);
        while let Some(event) = events.get(index) {
            index += 1;
            let rest = &events[index..];
            follows_echo = self.is_early_echo(event, rest, follows_echo);
            if let Some(id) = finger_of(event) {
                index += self.touch(id, event, rest, out);
            } else if !follows_echo {
                self.other(event, rest, platform, out);
            }
        }
    }

    /// Decides what the previous frame's doubtful press was.
    fn settle_doubt(&mut self, events: &[Event], out: &mut Vec<ModifiedInput>) {
        let Some(DoubtfulPress { pos, sent }) = self.doubtful_press.take() else { return };
        match (echo::finger_landing_at(pos, events), sent) {
            (Some(id), true) => {
                self.land(id, pos);
                self.mouse = None;
                out.push((Input::MouseWasFinger(id), self.modifiers));
            }
            (None, false) => {
                self.mouse_action(PointerAction::Press(pos, PointerButton::Primary), out);
            }
            (None, true) => self.mouse = Some(pos),
            (Some(_), false) => {}
        }
    }

    fn land(&mut self, id: PointerId, pos: Pos2) {
        self.cancelled.retain(|cancelled| *cancelled != id);
        self.fingers.retain(|finger| finger.id != id);
        self.fingers.push(Finger { id, pos });
        if self.echoed.is_none_or(|echoed| echoed == id) {
            self.echoed = Some(id);
            self.egui_pointer = id;
        }
    }

    fn ignore(&mut self, finger: PointerId) {
        /// Some platforms never use a finger's number again.
        const KEPT: usize = 32;

        self.cancelled.insert(0, finger);
        self.cancelled.truncate(KEPT);
    }

    /// Handles a touch event, and returns how many of the events after it are its echo.
    fn touch(
        &mut self,
        id: PointerId,
        event: &Event,
        rest: &[Event],
        out: &mut Vec<ModifiedInput>,
    ) -> usize {
        let Some((phase, pos)) = echo::next_touch(std::slice::from_ref(event)) else { return 0 };
        let is_echoed = self.echoed.is_none_or(|echoed| echoed == id);
        let is_known =
            self.fingers.iter().any(|finger| finger.id == id) || self.cancelled.contains(&id);
        if phase == TouchPhase::Move && !is_known && is_echoed {
            // Windows reports a pen that hovers as a finger that has not landed.
            self.hovering_pen = Some(id);
            self.mouse_action(PointerAction::Move(pos), out);
            return echo::late_len(phase, pos, rest);
        }
        if self.hovering_pen.take_if(|pen| *pen == id && phase != TouchPhase::Move).is_some() {
            self.mouse_action(PointerAction::Leave, out);
        }
        let action = match phase {
            TouchPhase::Start => PointerAction::Press(pos, PointerButton::Primary),
            TouchPhase::Move => PointerAction::Move(pos),
            TouchPhase::End => PointerAction::Release(pos, PointerButton::Primary),
            TouchPhase::Cancel => PointerAction::Cancel,
        };
        let landed_as_mouse = phase == TouchPhase::Start
            && matches!(out.last(), Some((Input::MouseWasFinger(finger), _)) if *finger == id);
        if !landed_as_mouse {
            out.push((Input::Pointer(id, action), self.modifiers));
        }
        match phase {
            TouchPhase::Start => {
                self.land(id, pos);
                // A browser may move the mouse to where a finger lands, and echoes its release
                // there.
                if is_echoed && echo::late_len(phase, pos, rest) == 0 {
                    self.mouse.take_if(|mouse| mouse.distance(pos) <= echo::ROUNDING);
                }
            }
            TouchPhase::Move => {
                if let Some(finger) = self.fingers.iter_mut().find(|finger| finger.id == id) {
                    finger.pos = pos;
                }
            }
            TouchPhase::End | TouchPhase::Cancel => {
                self.fingers.retain(|finger| finger.id != id);
                self.echoed.take_if(|echoed| *echoed == id);
                if phase == TouchPhase::Cancel {
                    self.ignore(id);
                }
            }
        }
        if is_echoed { echo::late_len(phase, pos, rest) } else { 0 }
    }

    /// Whether this is an echo that comes before its touch event, as on the web and on X11.
    fn is_early_echo(&self, event: &Event, rest: &[Event], follows_echo: bool) -> bool {
        let at_finger = |pos: Pos2| self.fingers.iter().any(|finger| finger.pos == pos);
        match *event {
            Event::PointerMoved(pos) => echo::next_touch(rest).is_some_and(|(phase, at)| {
                matches!(phase, TouchPhase::Start | TouchPhase::Move)
                    && (at == pos || at_finger(pos))
                    || phase == TouchPhase::Move && echo::any_finger_moves_to(pos, rest)
            }),
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                // A real mouse moves to a place before it presses there.
                if self.fingers.is_empty() {
                    pressed && echo::leads_web_landing(pos, rest)
                } else {
                    self.mouse != Some(pos)
                }
            }
            Event::PointerGone => {
                follows_echo && matches!(echo::next_touch(rest), Some((TouchPhase::End, _)))
            }
            _ => false,
        }
    }

    fn other(
        &mut self,
        event: &Event,
        rest: &[Event],
        platform: Platform,
        out: &mut Vec<ModifiedInput>,
    ) {
        match *event {
            Event::ModifiersChanged(modifiers) => self.modifiers = modifiers,
            Event::PointerMoved(pos) => {
                self.mouse = Some(pos);
                self.mouse_action(PointerAction::Move(pos), out);
            }
            Event::PointerButton { pos, button, pressed, modifiers } => {
                self.modifiers = modifiers;
                if !pressed {
                    return self.mouse_action(PointerAction::Release(pos, button), out);
                }
                if button == PointerButton::Primary && rest.is_empty() {
                    let sent = !platform.is_web || self.mouse == Some(pos);
                    self.doubtful_press = Some(DoubtfulPress { pos, sent });
                }
                if !self.holds_a_press_back() {
                    self.mouse_action(PointerAction::Press(pos, button), out);
                }
            }
            Event::PointerGone => self.mouse_action(PointerAction::Leave, out),
            Event::MouseWheel { unit, delta, modifiers, .. } => {
                self.modifiers = modifiers;
                let points = match unit {
                    MouseWheelUnit::Point => 1.0,
                    MouseWheelUnit::Line => platform.options.line_scroll_speed,
                    MouseWheelUnit::Page => platform.page_height,
                };
                self.mouse_action(wheel_action(delta * points, modifiers, &platform.options), out);
            }
            Event::Zoom(factor) => self.mouse_action(PointerAction::Zoom(factor), out),
            Event::Rotate(angle) => self.mouse_action(PointerAction::Rotate(angle), out),
            Event::Key { key: Key::Escape, pressed: true, .. } => {
                out.push((Input::Escape, self.modifiers));
            }
            Event::WindowFocused(false) => {
                self.modifiers = Modifiers::NONE;
                // Their lifts may never arrive.
                for finger in std::mem::take(&mut self.fingers) {
                    self.ignore(finger.id);
                }
                out.push((Input::FocusLost, self.modifiers));
            }
            _ => {}
        }
    }

    fn mouse_action(&mut self, action: PointerAction, out: &mut Vec<ModifiedInput>) {
        if let PointerAction::Press(pos, _) = action {
            self.egui_pointer = PointerId::Mouse;
            if self.doubtful_press.is_none() {
                self.mouse = Some(pos);
            }
        }
        out.push((Input::Pointer(PointerId::Mouse, action), self.modifiers));
    }
}

/// What a turn of the wheel means to egui while these keys are held.
fn wheel_action(delta: egui::Vec2, modifiers: Modifiers, options: &InputOptions) -> PointerAction {
    let [sideways, upright, zooms] = [
        options.horizontal_scroll_modifier,
        options.vertical_scroll_modifier,
        options.zoom_modifier,
    ]
    .map(|key| modifiers.matches_any(key));
    if zooms {
        return PointerAction::Zoom((options.scroll_zoom_speed * (delta.x + delta.y)).exp());
    }
    PointerAction::Scroll(match (sideways, upright) {
        (true, false) => egui::vec2(delta.x + delta.y, 0.0),
        (false, true) => egui::vec2(0.0, delta.x + delta.y),
        _ => delta,
    })
}

pub(crate) fn finger_of(event: &Event) -> Option<PointerId> {
    match event {
        Event::Touch { device_id, id, .. } => {
            Some(PointerId::Touch { device: device_id.0, finger: id.0 })
        }
        _ => None,
    }
}

/// The direction of an arrow key.
pub(crate) fn arrow_direction(key: Key) -> Option<egui::Vec2> {
    match key {
        Key::ArrowLeft => Some(egui::Vec2::LEFT),
        Key::ArrowRight => Some(egui::Vec2::RIGHT),
        Key::ArrowUp => Some(egui::Vec2::UP),
        Key::ArrowDown => Some(egui::Vec2::DOWN),
        _ => None,
    }
}

/// The direction of the arrow key that `event` presses.
pub(crate) fn arrow_of(event: &Event) -> Option<egui::Vec2> {
    match event {
        Event::Key { key, pressed: true, .. } => arrow_direction(*key),
        _ => None,
    }
}

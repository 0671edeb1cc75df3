//! Makes the raw events that a real back end would.

use std::sync::Arc;

use egui::{
    Context, FullOutput, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect,
    Shape, TouchDeviceId, TouchId, TouchPhase, Ui, Vec2, mutex::Mutex,
};

use crate::{ContextExt as _, Event, PointerAction, PointerId};

/// The length of a frame, in seconds.
const FRAME_TIME: f64 = 0.01;
/// Enough frames for every event of an input to arrive.
const SETTLE_FRAMES: usize = 4;

type Runner<'a, S> = Box<dyn FnMut(&mut S, RawInput) -> FullOutput + 'a>;

/// A test driver. It runs frames of your UI with no window, and plays the mouse, fingers and keys
/// as egui-winit reports them.
///
/// Each gesture runs frames of 10 ms until its events have arrived. See the [module](super) for an
/// example.
pub struct Driver<'a, S> {
    /// The state that your UI closure gets, or the host of a [hosted](Self::hosted) driver.
    pub state: S,
    /// The context that the frames run in.
    pub ctx: Context,
    /// The input for the next frame. Add to it what the gestures do not cover, such as typed text
    /// or files.
    pub input: RawInput,
    /// The output of the last frame. It is empty for a [hosted](Self::hosted) driver.
    pub output: FullOutput,
    /// The time of the next frame, in seconds.
    pub time: f64,
    run: Runner<'a, S>,
    events: Arc<Mutex<Vec<Event>>>,
    mouse: Pos2,
    modifiers: Modifiers,
    /// The finger that is echoed as the mouse, and where it last moved to.
    echoed: Option<(PointerId, Pos2)>,
    is_batching: bool,
}

impl<'a, S> Driver<'a, S> {
    /// Makes a driver that shows `app_ui` in a window of 1000 × 1000 points, and runs the first two
    /// frames.
    pub fn new(state: S, mut app_ui: impl FnMut(&mut Ui, &mut S) + 'a) -> Self {
        let ctx = Context::default();
        let own = ctx.clone();
        Self::start(
            ctx,
            state,
            Box::new(move |state, input| own.run_ui(input, |ui| app_ui(ui, state))),
        )
    }

    /// Makes a driver for a host that runs the frames of `ctx` itself, such as an `egui_kittest`
    /// harness.
    ///
    /// ```
    /// # use egui_pointer::testing::Driver;
    /// let harness = egui_kittest::Harness::new_ui(|ui| drop(ui.button("Save")));
    /// let mut app = Driver::hosted(harness.ctx.clone(), harness, |harness, input| {
    ///     harness.input_mut().events = input.events;
    ///     harness.input_mut().time = input.time;
    ///     harness.step();
    /// });
    /// app.click(egui::pos2(20.0, 15.0));
    /// ```
    pub fn hosted(ctx: Context, host: S, mut frame: impl FnMut(&mut S, RawInput) + 'a) -> Self {
        let run = move |host: &mut S, input| {
            frame(host, input);
            FullOutput::default()
        };
        Self::start(ctx, host, Box::new(run))
    }

    fn start(ctx: Context, state: S, run: Runner<'a, S>) -> Self {
        let events = Arc::<Mutex<Vec<Event>>>::default();
        let log = Arc::clone(&events);
        ctx.on_end_pass(
            "egui_pointer::Driver",
            Arc::new(move |ui| log.lock().extend(ui.pointer_events())),
        );
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, Vec2::splat(1000.0))),
            ..RawInput::default()
        };
        let (time, output, modifiers) = (ctx.time(), FullOutput::default(), Modifiers::NONE);
        let mut driver = Self {
            state,
            ctx,
            input,
            output,
            time,
            run,
            events,
            mouse: Pos2::ZERO,
            modifiers,
            echoed: None,
            is_batching: false,
        };
        driver.frames(2);
        driver
    }

    /// Runs this many frames.
    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            let mut input = self.input.clone();
            input.time = Some(self.time);
            self.time += FRAME_TIME;
            self.input.events.clear();
            self.input.dropped_files.clear();
            self.output = (self.run)(&mut self.state, input);
            self.output.textures_delta.clear();
        }
    }

    /// Runs frames for this many seconds.
    pub fn wait(&mut self, seconds: f64) {
        self.frames((seconds / FRAME_TIME).round() as usize);
    }

    /// Collects the input of `gestures` for one and the same frame, and runs no frame. Use it to
    /// test a slow frame, and follow it with [`Self::frames`].
    pub fn queue(&mut self, gestures: impl FnOnce(&mut Self)) {
        let was_batching = std::mem::replace(&mut self.is_batching, true);
        gestures(self);
        self.is_batching = was_batching;
    }

    /// Sends one raw event.
    pub fn send(&mut self, event: egui::Event) {
        self.input.events.push(event);
        self.settle();
    }

    fn settle(&mut self) {
        if !self.is_batching {
            self.frames(SETTLE_FRAMES);
        }
    }

    /// Returns the events since the last call, from all passes and windows.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events.lock())
    }

    /// Returns the rect in which this text was painted in the last frame. If it was painted several
    /// times, this is the top-most.
    ///
    /// # Panics
    /// This panics if the text was not painted, which fails your test.
    #[track_caller]
    pub fn find(&self, text: &str) -> Rect {
        let Some(rect) = self.painted(text) else { panic!("the text {text:?} is not shown") };
        rect
    }

    /// Whether this text was painted in the last frame.
    pub fn shows(&self, text: &str) -> bool {
        self.painted(text).is_some()
    }

    fn painted(&self, text: &str) -> Option<Rect> {
        self.output.shapes.iter().rev().find_map(|painted| match &painted.shape {
            Shape::Text(shape) if shape.galley.text() == text => {
                Some(shape.galley.rect.translate(shape.pos.to_vec2()))
            }
            _ => None,
        })
    }

    /// Makes the mouse, a finger or a custom pointer do something.
    pub fn act(&mut self, pointer: PointerId, action: PointerAction) {
        match pointer {
            PointerId::Mouse => self.mouse_events(action),
            PointerId::Touch { device, finger } => self.touch_events(device, finger, action),
            PointerId::Custom(number) => self.ctx.feed_pointer(number, action),
            PointerId::Keyboard | PointerId::Files => {}
        }
        self.settle();
    }

    fn button_event(&self, pos: Pos2, button: PointerButton, pressed: bool) -> egui::Event {
        egui::Event::PointerButton { pos, button, pressed, modifiers: self.modifiers }
    }

    fn mouse_events(&mut self, action: PointerAction) {
        let event = match action {
            PointerAction::Move(pos) => {
                self.input.events.push(egui::Event::PointerMoved(pos));
                egui::Event::MouseMoved(pos - self.mouse)
            }
            PointerAction::Press(pos, button) => self.button_event(pos, button, true),
            PointerAction::Release(pos, button) => self.button_event(pos, button, false),
            PointerAction::Scroll(delta) => egui::Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta,
                phase: TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers: self.modifiers,
            },
            PointerAction::Zoom(factor) => egui::Event::Zoom(factor),
            PointerAction::Rotate(angle) => egui::Event::Rotate(angle),
            PointerAction::Leave => egui::Event::PointerGone,
            PointerAction::Cancel => {
                self.input.events.push(egui::Event::WindowFocused(false));
                egui::Event::WindowFocused(true)
            }
        };
        self.mouse = action.pos().unwrap_or(self.mouse);
        self.input.events.push(event);
    }

    fn touch_events(&mut self, device: u64, finger: u64, action: PointerAction) {
        let pointer = PointerId::Touch { device, finger };
        let last = self.echoed.map(|(_, pos)| pos);
        let pos = action.pos().or(last).unwrap_or_default();
        let (moved, gone) = (egui::Event::PointerMoved(pos), egui::Event::PointerGone);
        let (phase, echo) = match action {
            PointerAction::Press(..) => (
                TouchPhase::Start,
                vec![moved, self.button_event(pos, PointerButton::Primary, true)],
            ),
            PointerAction::Move(_) => (TouchPhase::Move, vec![moved]),
            PointerAction::Release(..) => (
                TouchPhase::End,
                vec![self.button_event(last.unwrap_or(pos), PointerButton::Primary, false), gone],
            ),
            PointerAction::Cancel => (TouchPhase::Cancel, vec![gone]),
            PointerAction::Scroll(_)
            | PointerAction::Zoom(_)
            | PointerAction::Rotate(_)
            | PointerAction::Leave => return,
        };
        self.input.events.push(egui::Event::Touch {
            device_id: TouchDeviceId(device),
            id: TouchId(finger),
            phase,
            pos,
            force: None,
        });
        if self.echoed.is_none_or(|(echoed, _)| echoed == pointer) {
            self.input.events.extend(echo);
            self.echoed = match phase {
                TouchPhase::Start => Some((pointer, pos)),
                TouchPhase::Move => self.echoed.map(|_| (pointer, pos)),
                TouchPhase::End | TouchPhase::Cancel => None,
            };
        }
    }

    /// Moves the mouse.
    pub fn move_to(&mut self, pos: Pos2) {
        self.act(PointerId::Mouse, PointerAction::Move(pos));
    }

    /// Presses a mouse button where the mouse is.
    pub fn press(&mut self, button: PointerButton) {
        self.act(PointerId::Mouse, PointerAction::Press(self.mouse, button));
    }

    /// Releases a mouse button where the mouse is.
    pub fn release(&mut self, button: PointerButton) {
        self.act(PointerId::Mouse, PointerAction::Release(self.mouse, button));
    }

    /// Clicks with the primary button.
    pub fn click(&mut self, pos: Pos2) {
        self.move_to(pos);
        self.press(PointerButton::Primary);
        self.release(PointerButton::Primary);
    }

    /// Presses at `from` and moves to `to` in steps, and keeps the button down.
    pub fn lift(&mut self, from: Pos2, to: Pos2) {
        self.move_to(from);
        self.press(PointerButton::Primary);
        for step in [0.3, 0.6, 1.0] {
            self.move_to(from.lerp(to, step));
        }
    }

    /// Drags from `from`, and drops at `to`.
    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.lift(from, to);
        self.release(PointerButton::Primary);
    }

    /// Lands, moves, lifts or cancels a finger.
    pub fn touch(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) {
        let action = match phase {
            TouchPhase::Start => PointerAction::Press(pos, PointerButton::Primary),
            TouchPhase::Move => PointerAction::Move(pos),
            TouchPhase::End => PointerAction::Release(pos, PointerButton::Primary),
            TouchPhase::Cancel => PointerAction::Cancel,
        };
        self.act(PointerId::Touch { device: 0, finger }, action);
    }

    /// Presses and releases a key.
    pub fn key(&mut self, key: Key) {
        self.input.events.extend([true, false].map(|pressed| self.key_event(key, pressed)));
        self.settle();
    }

    pub(super) fn key_event(&self, key: Key, pressed: bool) -> egui::Event {
        egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: self.modifiers,
        }
    }

    /// Holds these modifier keys, and no others, from the next frame on.
    pub fn hold(&mut self, modifiers: Modifiers) {
        if std::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.input.events.push(egui::Event::ModifiersChanged(modifiers));
        }
    }
}

impl<S: std::fmt::Debug> std::fmt::Debug for Driver<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Driver")
            .field("state", &self.state)
            .field("time", &self.time)
            .finish_non_exhaustive()
    }
}

//! Feeds each pass to whoever records.

use std::sync::{Arc, Weak};

use egui::{Context, Event, Key, Modifiers, PointerButton, ViewportId, mutex::Mutex};
use smallvec::SmallVec;

use super::{plugin, store, window::WindowState};
use crate::{
    event::{Input, PointerAction, PointerId},
    input::ModifiedInput,
    record::{Action, Recording, Step, names::Names, record_log},
};

/// Records a context's pointer inputs and events for as long as it, or a clone, lives.
///
/// Typed text, the clipboard and payloads are never recorded.
///
/// ```
/// # use egui_pointer::Recorder;
/// # let ctx = egui::Context::default();
/// let recorder = Recorder::start(&ctx);
/// // Frames go by.
/// print!("{}", recorder.recording());
/// ```
#[derive(Clone)]
pub struct Recorder(Arc<Mutex<Tape>>);

pub(crate) struct Tape {
    pub recording: Recording,
    /// If set, it records only for this many more frames of the main window.
    pub lease: Option<u8>,
    screen: Option<Action>,
    aside: Aside,
}

impl Recorder {
    /// Starts recording, and keeps the last [`Recording::DEFAULT_CAPACITY`] events.
    pub fn start(ctx: &Context) -> Self {
        Self::with_capacity(ctx, Recording::DEFAULT_CAPACITY)
    }

    /// Starts recording, and keeps the last `events` events.
    pub fn with_capacity(ctx: &Context, events: usize) -> Self {
        let recorder = Self::detached(Recording::new(events));
        plugin::with_store(ctx, |store| store.recorders.tapes.push(Arc::downgrade(&recorder.0)));
        recorder
    }

    /// A copy of what has been recorded so far.
    pub fn recording(&self) -> Recording {
        self.0.lock().recording.clone()
    }

    /// Forgets all that has been recorded, and goes on.
    pub fn clear(&self) {
        let mut tape = self.0.lock();
        tape.recording.clear();
        tape.screen = None;
    }

    /// One that no context feeds.
    pub(crate) fn detached(recording: Recording) -> Self {
        Self(Arc::new(Mutex::new(Tape {
            recording,
            lease: None,
            screen: None,
            aside: Aside::default(),
        })))
    }

    #[cfg(feature = "inspector")]
    pub(crate) fn tape(&self) -> egui::mutex::MutexGuard<'_, Tape> {
        self.0.lock()
    }
}

#[derive(Default)]
pub(super) struct Recorders {
    tapes: Vec<Weak<Mutex<Tape>>>,
    pub names: Names,
    pub surveys_zones: bool,
}

impl Recorders {
    /// The tapes that have not been dropped. They are locked only once the store is not.
    pub fn tapes(&mut self) -> SmallVec<[Recorder; 2]> {
        self.tapes.retain(|tape| tape.strong_count() > 0);
        self.tapes.iter().filter_map(Weak::upgrade).map(Recorder).collect()
    }
}

/// Keeps those that record this pass.
pub(super) fn keep_running(recorders: &mut SmallVec<[Recorder; 2]>, is_new_frame: bool) {
    recorders.retain(|recorder| {
        let mut tape = recorder.0.lock();
        if tape.lease == Some(0) {
            // What follows the gap could not be replayed.
            tape.recording.is_cut |= !tape.recording.is_empty();
            return false;
        }
        tape.lease = tape.lease.map(|frames| frames - u8::from(is_new_frame));
        true
    });
}

pub(super) fn record(
    ctx: &Context,
    viewport: ViewportId,
    window: &mut WindowState,
    recorders: &[Recorder],
) {
    let frame = ctx.cumulative_frame_nr_for(ViewportId::ROOT);
    let mut names =
        store::read(ctx, |store| std::mem::take(&mut store.recorders.names)).unwrap_or_default();
    for recorder in recorders {
        let mut tape = recorder.0.lock();
        record_log(&window.frame.log, frame, viewport, &mut names, |entry| {
            tape.recording.push_entry(entry);
        });
        if viewport == ViewportId::ROOT {
            tape.record_inputs(ctx, frame, window);
        }
    }
    store::read(ctx, |store| store.recorders.names = names);
}

/// Call at the end of each pass.
pub(super) fn note_typing(ctx: &Context) {
    if ctx.output(|output| output.events.is_empty()) {
        return;
    }
    let typed = store::read(ctx, |store| {
        (!store.recorders.tapes.is_empty()).then(|| store.recorders.names.typed.clone())
    });
    if let Some(typed) = typed.flatten() {
        ctx.output(|output| typed.learn(&output.events));
    }
}

impl Tape {
    fn record_inputs(&mut self, ctx: &Context, frame: u64, window: &mut WindowState) {
        let (time, screen) = ctx.input(|input| {
            (input.time, Action::Screen(input.viewport_rect().size(), input.pixels_per_point))
        });
        let mut push =
            |action, modifiers| self.recording.push_step(Step { frame, time, action, modifiers });
        let before = self.screen.replace(screen);
        if before != Some(screen) {
            push(screen, Modifiers::NONE);
        }
        if let (None, Some(pos)) = (before, window.mouse_before) {
            push(Action::MouseAt(pos), Modifiers::NONE);
        }

        let mut steps = Steps::new();
        let inputs = std::mem::take(&mut window.inputs);
        for (index, (input, modifiers)) in inputs.iter().enumerate() {
            match *input {
                Input::Pointer(PointerId::Files, _) => {}
                Input::Pointer(pointer, action) => {
                    let moves = |(input, _): &ModifiedInput| matches!(input, Input::Pointer(mover, PointerAction::Move(_)) if *mover == pointer);
                    let is_passing =
                        inputs.get(index..index + 2).is_some_and(|pair| pair.iter().all(moves));
                    let on_tool = action
                        .pos()
                        .filter(|_| !is_passing)
                        .map(|pos| window.probe(ctx, ViewportId::ROOT).is_silent_at(pos));
                    self.aside.filter(pointer, action, on_tool, *modifiers, &mut steps);
                }
                Input::FocusLost => {
                    self.aside.held.clear();
                    steps.push((Action::FocusLost, *modifiers));
                }
                Input::Escape => steps.push((Action::Key(Key::Escape), *modifiers)),
                _ => {}
            }
        }
        window.inputs = inputs;
        for (action, modifiers) in steps {
            push(action, modifiers);
        }

        let is_typing = ctx.text_edit_focused();
        ctx.input(|input| {
            for event in &input.raw.events {
                if let Event::Key { key, pressed: true, modifiers, .. } = *event {
                    use Key::{
                        ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Enter, Home, Space, Tab,
                    };
                    if key == Tab
                        || !is_typing
                            && matches!(
                                key,
                                Space
                                    | Enter
                                    | ArrowUp
                                    | ArrowDown
                                    | ArrowLeft
                                    | ArrowRight
                                    | Home
                                    | End
                            )
                    {
                        push(Action::Key(key), modifiers);
                    }
                }
            }
        });
    }
}

type Steps = SmallVec<[(Action, Modifiers); 8]>;

/// Leaves out what pointers do to the inspector and the profiler. Going there looks like leaving the window.
#[derive(Default)]
struct Aside {
    /// The presses that began in the app, whose pointers are recorded wherever they go.
    held: Vec<(PointerId, PointerButton)>,
    has_mouse: bool,
}

impl Aside {
    /// `on_tool` is `None` for an action whose position does not count.
    fn filter(
        &mut self,
        pointer: PointerId,
        action: PointerAction,
        on_tool: Option<bool>,
        modifiers: Modifiers,
        steps: &mut Steps,
    ) {
        let is_mouse = pointer == PointerId::Mouse;
        if on_tool == Some(true) && self.held.iter().all(|(holder, _)| *holder != pointer) {
            // The moves on the way there count as one with this.
            while matches!(steps.last(), Some((Action::Pointer(mover, PointerAction::Move(_)), _)) if *mover == pointer)
            {
                steps.pop();
            }
            if is_mouse && !std::mem::replace(&mut self.has_mouse, true) {
                steps.push((Action::Pointer(pointer, PointerAction::Leave), modifiers));
            }
            return;
        }
        self.has_mouse &= !is_mouse || on_tool.is_none();
        match action {
            PointerAction::Press(_, button) if !self.held.contains(&(pointer, button)) => {
                self.held.push((pointer, button));
            }
            PointerAction::Release(_, button) => {
                self.held.retain(|held| *held != (pointer, button));
            }
            PointerAction::Cancel => self.held.retain(|(holder, _)| *holder != pointer),
            _ => {}
        }
        steps.push((Action::Pointer(pointer, action), modifiers));
    }
}

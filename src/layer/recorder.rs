//! Feeds each pass to whoever records.

use std::sync::{Arc, Weak};

use egui::{Context, Event, Key, Modifiers, ViewportId, mutex::Mutex};
use smallvec::SmallVec;

use super::{plugin, store, window::Window};
use crate::{
    event::{Input, PointerAction, PointerId},
    machine::Machine,
    record::{Action, Recording, Step, names::Names, record_mail},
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
    /// Whether the mouse was last over the inspector.
    is_aside: bool,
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
        Self(Arc::new(Mutex::new(Tape { recording, lease: None, screen: None, is_aside: false })))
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
    window: &Window,
    machine: &Machine,
    recorders: &[Recorder],
) {
    let frame = ctx.cumulative_frame_nr_for(ViewportId::ROOT);
    let mut names =
        store::read(ctx, |store| std::mem::take(&mut store.recorders.names)).unwrap_or_default();
    for recorder in recorders {
        let mut tape = recorder.0.lock();
        record_mail(&window.frame.mail, frame, viewport, &mut names, |entry| {
            tape.recording.push_entry(entry);
        });
        if viewport == ViewportId::ROOT {
            tape.record_inputs(ctx, frame, window, machine);
        }
    }
    store::read(ctx, |store| store.recorders.names = names);
}

impl Tape {
    fn record_inputs(&mut self, ctx: &Context, frame: u64, window: &Window, machine: &Machine) {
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

        // What the mouse does over the inspector is left out, and looks like its leaving.
        let mouse = machine
            .pointers()
            .find(|pointer| (pointer.id, pointer.viewport) == (PointerId::Mouse, ViewportId::ROOT));
        let was_aside = self.is_aside;
        let is_busy = !window.frame.mail.events.is_empty() && !was_aside;
        self.is_aside = mouse.is_some_and(|mouse| {
            mouse.on_silent && mouse.presses.iter().all(|press| press.owner.is_empty())
        });
        for (input, modifiers) in &window.inputs {
            match *input {
                Input::Pointer(PointerId::Mouse, _) if self.is_aside && !is_busy => {}
                Input::Pointer(PointerId::Files, _) => {}
                Input::Pointer(pointer, action) => {
                    push(Action::Pointer(pointer, action), *modifiers);
                }
                Input::FocusLost => push(Action::FocusLost, *modifiers),
                Input::Escape => push(Action::Key(Key::Escape), *modifiers),
                _ => {}
            }
        }
        if self.is_aside && !was_aside {
            push(Action::Pointer(PointerId::Mouse, PointerAction::Leave), Modifiers::NONE);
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

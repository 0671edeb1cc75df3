//! Feeds each pass to whoever records.

use std::sync::{Arc, Weak};

use egui::{Context, Event, Key, Modifiers, PointerButton, ViewportId, mutex::Mutex};
use smallvec::SmallVec;

use super::LastProbe;
use crate::{
    event::{Input, PointerAction, PointerId},
    input::ModifiedInput,
    machine::EventLog,
    record::{Action, Recording, Step, names::Names, record_log},
};

pub(crate) struct Tape {
    pub recording: Recording,
    /// If set, it records only for this many more frames of the main window.
    pub lease: Option<u8>,
    screen: Option<Action>,
    aside: Aside,
}

/// The recordings of one context.
#[derive(Default)]
pub(crate) struct Tapes {
    all: Vec<Weak<Mutex<Tape>>>,
    pub names: Names,
}

pub(crate) type RunningTapes = SmallVec<[Arc<Mutex<Tape>>; 2]>;

impl Tapes {
    pub fn add(&mut self, tape: &Arc<Mutex<Tape>>) {
        self.all.push(Arc::downgrade(tape));
    }

    /// The tapes that the app has not dropped.
    pub fn alive(&mut self) -> RunningTapes {
        self.all.retain(|tape| tape.strong_count() > 0);
        self.all.iter().filter_map(Weak::upgrade).collect()
    }

    pub fn typed_words(&self) -> Option<crate::record::TypedWords> {
        (!self.all.is_empty()).then(|| self.names.typed.clone())
    }
}

/// Keeps the tapes that record this pass.
pub(crate) fn keep_running(tapes: &mut RunningTapes, is_new_frame: bool) {
    tapes.retain(|tape| {
        let mut tape = tape.lock();
        if tape.lease == Some(0) {
            // What follows the gap could not be replayed.
            tape.recording.is_cut |= !tape.recording.is_empty();
            return false;
        }
        tape.lease = tape.lease.map(|frames| frames - u8::from(is_new_frame));
        true
    });
}

/// What there is to record of one pass.
pub(crate) struct RecordedPass<'a> {
    pub log: &'a EventLog,
    pub inputs: &'a [ModifiedInput],
    /// Where the mouse was before the inputs.
    pub mouse_before: Option<egui::Pos2>,
    pub probe: LastProbe<'a>,
}

pub(crate) fn record(
    ctx: &Context,
    tapes: &RunningTapes,
    mut pass: RecordedPass<'_>,
    names: &mut Names,
) {
    let (frame, viewport) = (ctx.cumulative_frame_nr_for(ViewportId::ROOT), pass.probe.viewport);
    for tape in tapes {
        let mut tape = tape.lock();
        record_log(pass.log, frame, viewport, names, |entry| tape.recording.push_entry(entry));
        if viewport == ViewportId::ROOT {
            tape.record_inputs(ctx, frame, &mut pass);
        }
    }
}

impl Tape {
    pub fn new(recording: Recording) -> Self {
        Self { recording, lease: None, screen: None, aside: Aside::default() }
    }

    pub fn clear(&mut self) {
        self.recording.clear();
        self.screen = None;
    }

    fn record_inputs(&mut self, ctx: &Context, frame: u64, pass: &mut RecordedPass<'_>) {
        let (time, screen) = ctx.input(|input| {
            (input.time, Action::Screen(input.viewport_rect().size(), input.pixels_per_point))
        });
        let mut push =
            |action, modifiers| self.recording.push_step(Step { frame, time, action, modifiers });
        let before = self.screen.replace(screen);
        if before != Some(screen) {
            push(screen, Modifiers::NONE);
        }
        if let (None, Some(pos)) = (before, pass.mouse_before) {
            push(Action::MouseAt(pos), Modifiers::NONE);
        }

        let mut steps = Steps::new();
        let inputs = pass.inputs;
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
                        .map(|pos| pass.probe.is_silent_at(pos));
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

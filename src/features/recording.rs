//! Feeds each pass to whoever records.

use std::sync::{Arc, Weak};

use egui::{Context, Event, Key, Modifiers, PointerButton, ViewportId, mutex::Mutex};
use smallvec::SmallVec;

use super::LastProbe;
use crate::{
    event::{Input, PointerAction, PointerId},
    hit::WindowHits,
    input::ModifiedInput,
    machine::{EventLog, Machine},
    record::{Action, Pace, Recording, Step, names::Names, record_log},
};

pub(crate) struct Tape {
    pub recording: Recording,
    /// The window in which an inspector shows it.
    pub viewer: ViewportId,
    /// If set, it records only for this many more frames of that window.
    pub lease: Option<u8>,
    /// The keys whose presses were recorded, and whose releases will be.
    keys_down: Vec<Key>,
    screen: Option<Action>,
    aside: Aside,
}

/// The recordings of one context.
#[derive(Default)]
pub(crate) struct Tapes {
    all: Vec<Weak<Mutex<Tape>>>,
    pub names: Names,
    /// It is set with the first tape, so that an app which never records does not link that code.
    pub record: Option<Record>,
}

type Record = fn(&Context, &RunningTapes, RecordedPass<'_>, &mut Names);

pub(crate) type RunningTapes = SmallVec<[Arc<Mutex<Tape>>; 2]>;

impl Tapes {
    pub fn add(&mut self, tape: &Arc<Mutex<Tape>>) {
        self.all.push(Arc::downgrade(tape));
        self.record = Some(record);
    }

    /// The tapes that the app has not dropped.
    pub fn alive(&mut self) -> RunningTapes {
        self.all.retain(|tape| tape.strong_count() > 0);
        self.all.iter().filter_map(Weak::upgrade).collect()
    }
}

/// Keeps the tapes that record this pass. `new_frame` is the window that begins a frame with it, if
/// any.
pub(crate) fn keep_running(
    tapes: &mut RunningTapes,
    new_frame: Option<ViewportId>,
    is_open: impl Fn(ViewportId) -> bool,
) {
    tapes.retain(|tape| {
        let tape = &mut *tape.lock();
        if !is_open(tape.viewer) {
            (tape.viewer, tape.lease) = (ViewportId::ROOT, tape.lease.map(|_| 0));
        }
        if tape.lease == Some(0) {
            // What follows the gap could not be replayed.
            tape.recording.is_cut |= !tape.recording.is_empty();
            return false;
        }
        tape.lease = tape.lease.map(|frames| frames - u8::from(new_frame == Some(tape.viewer)));
        true
    });
}

/// The state before a pass's inputs, for a recording that begins with that pass.
pub(crate) struct Start {
    places: SmallVec<[(PointerId, egui::Pos2); 2]>,
    /// Whether a press or a drag is under way, which a replay could not begin in the middle.
    is_busy: bool,
}

impl Start {
    pub fn of(ctx: &Context, machine: &Machine, viewport: ViewportId, hits: &WindowHits) -> Self {
        let node = ctx.memory(egui::Memory::focused);
        let stop = node.and_then(|node| hits.list.tab_stops().find(|stop| stop.node == node));
        let focused = stop.map(|stop| hits.list.screen_rect(stop.place, &hits.layers));
        let pointers = || machine.pointers_in(viewport);
        let hovering = pointers()
            .filter(|pointer| matches!(pointer.id, PointerId::Mouse | PointerId::Custom(_)));
        let places = hovering.filter_map(|pointer| Some((pointer.id, pointer.pos_in_app()?)));
        Self {
            places: places
                .chain(focused.map(|rect| (PointerId::Keyboard, rect.center())))
                .collect(),
            is_busy: pointers().any(|pointer| {
                pointer.drag.is_some()
                    || pointer.presses.iter().any(|press| !press.owner.is_empty())
            }),
        }
    }
}

/// What there is to record of one pass.
pub(crate) struct RecordedPass<'a> {
    pub log: &'a EventLog,
    pub inputs: &'a [ModifiedInput],
    /// The raw events that the inputs were made from.
    pub events: &'a [Event],
    pub start: &'a Start,
    pub probe: LastProbe<'a>,
}

fn record(ctx: &Context, tapes: &RunningTapes, mut pass: RecordedPass<'_>, names: &mut Names) {
    let (frame, viewport) = (ctx.cumulative_frame_nr_for(ViewportId::ROOT), pass.probe.viewport);
    for tape in tapes {
        let mut tape = tape.lock();
        record_log(pass.log, frame, viewport, names, |entry| tape.recording.push_entry(entry));
        if viewport == ViewportId::ROOT {
            tape.record_inputs(ctx, frame, &mut pass);
        }
        if tape.viewer != viewport && !(pass.log.events.is_empty() && pass.log.notes.is_empty()) {
            ctx.request_repaint_of(tape.viewer);
        }
    }
}

impl Tape {
    pub fn new(recording: Recording) -> Self {
        Self {
            recording,
            viewer: ViewportId::ROOT,
            lease: None,
            keys_down: Vec::new(),
            screen: None,
            aside: Aside::default(),
        }
    }

    pub fn clear(&mut self) {
        self.recording.clear();
        self.screen = None;
    }

    fn record_inputs(&mut self, ctx: &Context, frame: u64, pass: &mut RecordedPass<'_>) {
        let (time, screen) = ctx.input(|input| {
            (input.time, Action::Screen(input.viewport_rect().size(), input.pixels_per_point))
        });
        self.recording.is_cut |= self.screen.is_none() && pass.start.is_busy;
        let mut push =
            |action, modifiers| self.recording.push_step(Step { frame, time, action, modifiers });
        let before = self.screen.replace(screen);
        if before != Some(screen) {
            push(screen, Modifiers::NONE);
        }
        for &(pointer, pos) in pass.start.places.iter().filter(|_| before.is_none()) {
            push(Action::StartsAt(pointer, pos), Modifiers::NONE);
        }

        let mut steps = Steps::new();
        let inputs = pass.inputs;
        // Each of these events gave one input of the mouse, in this order.
        let mut turns = pass
            .events
            .iter()
            .filter(|event| matches!(event, Event::MouseWheel { .. } | Event::Zoom(_)));
        for (index, (input, modifiers)) in inputs.iter().enumerate() {
            match *input {
                Input::Pointer(PointerId::Files, _) => {}
                Input::Pointer(
                    PointerId::Mouse,
                    action @ (PointerAction::Scroll(_) | PointerAction::Zoom(_)),
                ) => {
                    let action = match turns.next() {
                        Some(&Event::MouseWheel { unit, delta, phase, source, .. }) => {
                            Action::Wheel(delta, unit, phase, source)
                        }
                        _ => Action::Pointer(PointerId::Mouse, action),
                    };
                    steps.push((action, *modifiers));
                }
                Input::Pointer(pointer, action) => {
                    let moves = |(input, _): &ModifiedInput| match input {
                        Input::Pointer(mover, PointerAction::Move(_)) => *mover == pointer,
                        _ => false,
                    };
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
                Input::Escape => {
                    steps.extend(
                        [Action::KeyDown, Action::KeyUp]
                            .map(|action| (action(Key::Escape), *modifiers)),
                    );
                }
                _ => {}
            }
        }
        for (action, modifiers) in steps {
            push(action, modifiers);
        }

        let is_typing = ctx.text_edit_focused();
        for event in pass.events {
            let Event::Key { key, pressed, modifiers, .. } = *event else { continue };
            let was_down = self.keys_down.contains(&key);
            self.keys_down.retain(|down| *down != key);
            if pressed && is_command(key, modifiers, is_typing) {
                self.keys_down.push(key);
                push(Action::KeyDown(key), modifiers);
            } else if was_down {
                push(Action::KeyUp(key), modifiers);
            }
        }
        if ctx.current_pass_index() == 0 {
            let was_requested = ctx.requested_repaint_last_pass();
            ctx.input(|input| {
                let pace = Pace {
                    predicted_dt: input.predicted_dt,
                    was_requested,
                    is_focused: input.focused,
                };
                push(Action::Frame(pace), input.modifiers);
            });
        }
    }
}

/// Whether a key is one that writes no text, and so may be recorded. Escape is an input of its own.
fn is_command(key: Key, modifiers: Modifiers, is_typing: bool) -> bool {
    use Key::{
        ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Backspace, Delete, End, Enter, Home, Insert,
        PageDown, PageUp, Space, Tab,
    };
    match key {
        Tab | Enter => true,
        _ if is_typing || key == Key::Escape => false,
        ArrowDown | ArrowLeft | ArrowRight | ArrowUp | Backspace | Delete | End | Home | Insert
        | PageDown | PageUp | Space => true,
        // Ctrl with Alt writes characters on many keyboards.
        _ => (Key::F1..=Key::F35).contains(&key) || modifiers.command && !modifiers.alt,
    }
}

type Steps = SmallVec<[(Action, Modifiers); 8]>;

/// Leaves out what pointers do to the inspector and the profiler. Going there looks like leaving
/// the window.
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
            while let Some((Action::Pointer(mover, PointerAction::Move(_)), _)) = steps.last()
                && *mover == pointer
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

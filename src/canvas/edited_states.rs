//! The states that one drag edits. Each is known by the value that was last written to it.

use std::{any::Any, collections::VecDeque, panic::Location, sync::Arc};

use egui::{Pos2, Rect, Vec2, mutex::Mutex};

/// A state of any type.
pub(super) trait State: Any + Send + Sync {
    fn equals(&self, other: &dyn State) -> bool;
    fn copy(&self) -> Box<dyn State>;
    fn set(&mut self, other: &dyn State);
}

impl<S: Clone + PartialEq + Send + Sync + 'static> State for S {
    fn equals(&self, other: &dyn State) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn copy(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn set(&mut self, other: &dyn State) {
        if let Some(other) = other.downcast_ref() {
            self.clone_from(other);
        }
    }
}

impl dyn State {
    pub fn downcast_ref<S: Any>(&self) -> Option<&S> {
        (self as &dyn Any).downcast_ref()
    }

    pub fn downcast_mut<S: Any>(&mut self) -> Option<&mut S> {
        (self as &mut dyn Any).downcast_mut()
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

/// What one state was, and is. Two fingers that edit the same state share it, so that neither
/// undoes the other.
pub(super) struct History {
    pub start: Arc<dyn State>,
    written: Box<dyn State>,
    /// Two variables can hold equal values, so another line of the app must have been given this one.
    written_at: usize,
    restored_in: Option<u64>,
}

impl History {
    /// Sets `state` back, unless that has been done in this pass. Returns the start, and whether it
    /// did.
    pub fn restore(&mut self, state: &mut dyn State, pass: u64) -> (Arc<dyn State>, bool) {
        let is_first = self.restored_in.replace(pass) != Some(pass);
        if is_first {
            state.set(&*self.start);
        }
        (Arc::clone(&self.start), is_first)
    }

    pub fn note_written(&mut self, state: &dyn State) {
        self.written.set(state);
        self.written_at = state.address();
    }

    fn is_of(&self, state: &dyn State) -> bool {
        self.written_at == state.address() && self.written.equals(state)
    }
}

/// One state, as one drag edits it.
#[derive(Clone)]
pub(super) struct Edited {
    pub history: Arc<Mutex<History>>,
    /// Where the gesture starts for this state.
    pub from: Pos2,
    /// Where the whole drag starts, until it is known whether the state is new or was rewritten.
    whole_from: Option<Pos2>,
    site: &'static Location<'static>,
    /// The value that the state had when it was last given.
    given: Arc<dyn State>,
}

impl Edited {
    fn state_type(&self) -> std::any::TypeId {
        (&*self.history.lock().written as &dyn Any).type_id()
    }
}

/// A drag and its target in one pass.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub total: Vec2,
    pub rect: Rect,
    pub dragged_to: Pos2,
}

#[derive(Default)]
pub(super) struct EditedStates {
    pass: Option<u64>,
    /// Those of the last pass and of this one.
    sightings: [Option<Sighting>; 2],
    /// The states that have been given in this pass.
    seen: Vec<Edited>,
    /// The others, with those of the last pass first.
    awaited: VecDeque<Edited>,
    /// How many of those were given in the last pass.
    recent_count: usize,
    is_overruled: bool,
}

impl EditedStates {
    /// Judges the states that were unknown in the last pass. Returns true if other code has written
    /// one and moved the target, which may then stand for another item.
    pub fn begin_pass(&mut self, pass: u64, sighting: Sighting, from: Pos2) -> bool {
        if self.pass.replace(pass) == Some(pass) {
            return false;
        }
        self.forget_mixed_up(from);
        let mut rewritten = Vec::new();
        for new in &mut self.seen {
            let Some(whole_from) = new.whole_from.take() else { continue };
            if self.awaited.iter().any(|missed| missed.state_type() == new.state_type()) {
                rewritten.push(new.history.lock().written_at);
            } else {
                new.from = whole_from;
            }
        }
        self.awaited.retain(|missed| !rewritten.contains(&missed.history.lock().written_at));
        let is_overruled = !rewritten.is_empty() && !self.is_target_in_place();
        self.is_overruled |= is_overruled;
        self.recent_count = self.seen.len();
        for edited in self.seen.drain(..).rev() {
            self.awaited.push_front(edited);
        }
        if is_overruled {
            // These have not been written to, and must stay so until the cancel arrives.
            self.awaited.retain(|edited| edited.history.lock().restored_in.is_some());
        }
        self.sightings = [self.sightings[1], Some(sighting)];
        is_overruled
    }

    /// Starts anew each state that may have been taken for another with the same value, which came
    /// or went in the last pass. `from` is where the drag was then.
    fn forget_mixed_up(&mut self, from: Pos2) {
        let is_new = |edited: &Edited| edited.whole_from.is_some();
        let come = self.seen.iter().filter(|own| is_new(own)).map(|own| Arc::clone(&own.given));
        let gone = self.awaited.iter().take(self.recent_count);
        let values: Vec<Arc<dyn State>> =
            come.chain(gone.map(|own| own.history.lock().written.copy().into())).collect();
        for edited in self.seen.iter_mut().filter(|own| !is_new(own)) {
            if values.iter().any(|value| value.equals(&*edited.given)) {
                let mut history = edited.history.lock();
                (history.start, edited.from) = (history.written.copy().into(), from);
            }
        }
    }

    /// How far the drag had gone in the last pass.
    pub fn total_before(&self, pass: u64) -> Vec2 {
        self.sightings[usize::from(self.pass != Some(pass))]
            .map_or(Vec2::ZERO, |before| before.total)
    }

    /// Whether the target has stayed where it was, or is where the drag had taken it.
    fn is_target_in_place(&self) -> bool {
        let [Some(before), Some(now)] = self.sightings else { return true };
        now.rect.is_finite()
            && (now.rect == before.rect || now.rect.min.distance(before.dragged_to) < 0.5)
    }

    /// Finds or begins the edit of `state`. It is `None` if the state must be left alone for now.
    ///
    /// `starts` are where the drag began, and where it was in the last pass. `others` gives the
    /// states of the other drags.
    pub fn find(
        &mut self,
        state: &dyn State,
        site: &'static Location<'static>,
        [whole_from, from]: [Pos2; 2],
        others: impl FnOnce() -> Vec<Arc<Mutex<Self>>>,
    ) -> Option<Edited> {
        let is_it = |own: &Edited| {
            let history = own.history.lock();
            if own.site == site { history.written.equals(state) } else { history.is_of(state) }
        };
        let (known, given) = (self.awaited.iter().position(is_it), state.copy().into());
        if let Some(edited) = known.and_then(|index| self.awaited.remove(index)) {
            self.recent_count -= usize::from(known < Some(self.recent_count));
            let edited = Edited { site, given, ..edited };
            self.seen.push(edited.clone());
            return Some(edited);
        }
        // Another line of the app may have just edited this very state.
        let last = self.seen.last().filter(|last| last.site != site);
        if let Some(last) = last.filter(|last| last.history.lock().is_of(state)) {
            return Some(last.clone());
        }
        if self.is_overruled {
            return None;
        }
        let shared = others().iter().find_map(|other| other.lock().history_of(state));
        let history = shared.unwrap_or_else(|| {
            let (start, written, written_at) = (state.copy().into(), state.copy(), state.address());
            Arc::new(Mutex::new(History { start, written, written_at, restored_in: None }))
        });
        let edited = Edited { history, from, whole_from: Some(whole_from), site, given };
        self.seen.push(edited.clone());
        self.is_target_in_place().then_some(edited)
    }

    fn history_of(&self, state: &dyn State) -> Option<Arc<Mutex<History>>> {
        let mut histories = self.seen.iter().chain(&self.awaited).map(|edited| &edited.history);
        histories.find(|history| history.lock().is_of(state)).cloned()
    }
}

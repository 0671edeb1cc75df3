//! Refreshing a pointer, and moving it.

use egui::{Id, IdSet};

use super::{Hits, Pointer, Reason, run::Run};
use crate::{
    event::EventKind,
    hit::{Flags, Node},
};

impl<H: Hits> Run<'_, H> {
    /// Sends the differences between what was under the pointer and what is now.
    pub(super) fn refresh(&mut self, pointer: &mut Pointer) {
        let mut old = std::mem::take(&mut self.machine.spare[0]);
        std::mem::swap(&mut old, &mut pointer.path);
        self.find_path(pointer);

        let hit_changed = old.first().map(|hit| hit.id) != pointer.path.first().map(|hit| hit.id);
        if hit_changed {
            self.send(EventKind::Out, pointer, &old, |_| {});
            self.note_new_id(pointer, &old);
        }
        for index in only_in(&old, &pointer.path) {
            self.send(EventKind::Leave, pointer, &old[index..], |_| {});
        }
        self.refresh_drag(pointer);
        for index in only_in(&pointer.path, &old).rev() {
            self.send(EventKind::Enter, pointer, &pointer.path[index..], |_| {});
        }
        if hit_changed {
            self.send(EventKind::Over, pointer, &pointer.path, |_| {});
        }
        self.machine.spare[0] = old;
    }

    fn find_path(&mut self, pointer: &mut Pointer) {
        pointer.path.clear();
        if let Some(mut probe) = self.hits.probe(pointer.viewport).filter(|_| pointer.in_window) {
            match pointer.pin {
                None => {
                    probe.cache.search_for_finger(pointer.id.is_touch());
                    probe.path_at(pointer.pos, None, &mut pointer.path);
                }
                Some((target, offset)) => {
                    if let Some(place) = probe.find(target) {
                        probe.path_from(place, &mut pointer.path);
                    }
                    // It rides along with its zone. A source that the app moves rides along with
                    // it.
                    let is_free =
                        pointer.drag.as_ref().is_some_and(|drag| drag.state.payload.is_none());
                    if let Some(node) = pointer
                        .path
                        .first()
                        .filter(|node| !is_free && node.rect.is_finite() && offset.is_finite())
                    {
                        pointer.pos = node.to_screen * (node.rect.min + offset);
                    }
                }
            }
        }
        pointer.on_silent = is_silent(&pointer.path);
        if pointer.on_silent {
            pointer.path.clear();
        }
    }

    fn note_new_id(&mut self, pointer: &Pointer, old: &[Node]) {
        if let (true, Some(old), Some(new)) =
            (self.conditions.explain, old.first(), pointer.path.first())
            && pointer.pin.is_none()
            && (old.rect, old.flags) == (new.rect, new.flags)
            && self.hits.probe(old.viewport).is_some_and(|probe| probe.find(old.id).is_none())
        {
            self.note(None, Reason::NewId(new.id), pointer, old);
        }
    }

    /// Moves the pointer to the end of its trail.
    pub(super) fn move_along_trail(&mut self, pointer: &mut Pointer) {
        let Some(&end) = pointer.trail.last() else { return };
        let before = pointer.pos;
        pointer.go_to(end, self.time);
        self.refresh(pointer);
        self.pinch_by_finger(pointer, before);
        let started = self.follow_distance(pointer);
        self.send_drag_move(pointer);
        self.send(EventKind::Move, pointer, &pointer.path, |_| {});
        if started {
            self.await_zones(pointer);
        }
    }

    /// Ends a pointer that has let go of everything.
    pub(super) fn retire(&mut self, pointer: &mut Pointer) {
        pointer.in_window = false;
        self.refresh(pointer);
        pointer.has_ended = true;
    }
}

pub(super) fn is_silent(path: &[Node]) -> bool {
    path.iter().any(|node| node.flags.contains(Flags::SILENT))
}

/// The indices of the targets in `path` that are not in `other`, inner first.
fn only_in<'a>(path: &'a [Node], other: &'a [Node]) -> impl DoubleEndedIterator<Item = usize> + 'a {
    /// Up to this length a search is quicker than a set, and allocates nothing.
    const SHORT: usize = 16;

    let shared =
        path.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a.id == b.id).count();
    let other = &other[..other.len() - shared];
    let set: Option<IdSet> =
        (other.len() > SHORT).then(|| other.iter().map(|node| node.id).collect());
    let in_other = move |id: Id| {
        set.as_ref().map_or_else(|| other.iter().any(|node| node.id == id), |set| set.contains(&id))
    };
    (0..path.len() - shared).filter(move |index| !in_other(path[*index].id))
}

//! Keeps the cursor on its row, and the keyboard's focus on the cursor.

use std::ops::Range;

use egui::{Context, Id};

use crate::{
    ContextExt as _, egui_internals,
    sortable::{
        group::Cursor,
        model::{AnyKey, Pick, Rows, Selected},
    },
};

/// How many passes the app has to give a lost focus to something else.
const REFOCUS_PASSES: u8 = 3;

/// The text field that some collection has found in one of its rows, with that collection.
#[derive(Clone, Copy)]
struct FieldOwner(Id, Id);

/// The cursor of one collection, with what it takes to move it.
pub struct CursorMover<'c, 'a> {
    pub ctx: &'c Context,
    pub group: Id,
    pub cursor: &'c mut Cursor,
    pub rows: &'c mut Rows<'a>,
}

impl CursorMover<'_, '_> {
    pub fn row(&self) -> Option<usize> {
        self.cursor.at.map(|(row, _)| row)
    }

    pub fn put(&mut self, row: usize) {
        self.cursor.at = self.rows.mark(row).map(|id| (row, id));
    }

    /// Gives the focus to the cursor's row in the next pass.
    pub fn focus(&mut self) {
        if let Some((_, id)) = self.cursor.at {
            self.cursor.known_request = Some(id.target(self.group));
            self.ctx.focus_target(id.target(self.group));
        }
    }

    /// The row of an item, which is probably near the cursor.
    pub fn find(&mut self, pick: &Pick) -> Option<usize> {
        let hint = self.row().unwrap_or(0);
        pick.row.and_then(|id| self.rows.find(id, hint)).or_else(|| {
            // Another collection may show the same item.
            self.rows.search(hint, |hash, pin| {
                let is_same =
                    pin.is_some_and(|pin| pin.is_selected && (pin.is_view || pick.is_view));
                hash == pick.key.hash && (pick.row.is_none() || is_same)
            })
        })
    }

    /// Before the rows are drawn: follows the cursor's row, or takes the one that the app has
    /// chosen.
    pub fn begin(&mut self, selection: &Selected, reveal: Option<&AnyKey>) {
        if let Some((hint, id)) = self.cursor.at {
            let row = self.rows.find(id, hint);
            if row.is_none() && (self.cursor.has_focus || self.cursor.refocus.is_some()) {
                self.cursor.refocus = Some((REFOCUS_PASSES - 1, true));
                // The row's new collection may have been shown before it knew the row's id.
                let owner = self.rows.ledger.lock().collection_of(id);
                if self.cursor.has_focus
                    && owner.is_some_and(|own| own != self.rows.roster.collection)
                {
                    self.ctx.focus_target(id.target(self.group));
                }
            }
            self.put(row.unwrap_or(hint.min(self.rows.len().saturating_sub(1))));
        }
        let lead = selection.lead().filter(|lead| self.cursor.seen_lead.as_ref() != Some(lead));
        self.cursor.is_revealing = false;
        for (pick, is_revealed) in
            [(lead.cloned(), false), (reveal.cloned().map(Pick::by_key), true)]
        {
            let Some(row) = pick.and_then(|pick| self.find(&pick)) else { continue };
            self.cursor.wants_focus |= self.row() != Some(row) && self.cursor.has_focus;
            self.cursor.is_revealing |= is_revealed;
            self.put(row);
        }
        if self.cursor.seen_lead.as_ref() != selection.lead() {
            self.cursor.seen_lead = selection.lead().cloned();
        }
    }

    /// Chooses the row that Tab stops at. Returns it, and whether it must be drawn though it is not
    /// in `shown`.
    pub fn choose_stop(&mut self, shown: &Range<usize>) -> (usize, bool) {
        let request = if shown.len() < self.rows.len() { self.ctx.focus_request() } else { None };
        if request.is_some()
            && request != std::mem::replace(&mut self.cursor.known_request, request)
        {
            let group = self.group;
            if let Some(row) =
                self.rows.search_id(shown.start, |id| Some(id.target(group)) == request)
            {
                self.put(row);
            }
        }
        let is_requested =
            self.cursor.at.is_some_and(|(_, id)| Some(id.target(self.group)) == request);
        if request.is_none() && !self.cursor.has_focus {
            self.cursor.known_request = None;
        }
        let is_needed = self.cursor.has_focus
            || self.cursor.text_field.is_some()
            || self.cursor.is_revealing
            || is_requested;
        let stop = self.row().filter(|row| is_needed || shown.contains(row)).unwrap_or(shown.start);
        (stop, is_needed && !shown.contains(&stop) && stop < self.rows.len())
    }

    /// After the rows are drawn: notes where the focus is, and takes it back if it was lost to
    /// nothing.
    ///
    /// That happens when a text field in a row is done with, and when the focused row is deleted.
    /// `scope` is the `Ui` around the rows, and `row_at` finds the row at a position in it.
    pub fn end(
        &mut self,
        focused_row: Option<usize>,
        scope: Id,
        row_at: impl FnOnce(egui::Pos2) -> Option<usize>,
    ) {
        let had_focus = std::mem::replace(&mut self.cursor.has_focus, focused_row.is_some());
        let (focused, last_field) =
            (self.ctx.memory(egui::Memory::focused), self.cursor.text_field.take());
        if focused_row.is_none() && focused.is_some() && self.ctx.text_edit_focused() {
            self.find_text_field(focused, last_field, scope, row_at);
        }
        if last_field.is_some() && focused.is_none() {
            let is_by_pointer =
                self.ctx.input(|input| input.pointer.any_down() || input.pointer.any_released());
            self.cursor.refocus = Some((REFOCUS_PASSES - 1, !is_by_pointer));
        } else if had_focus && !self.cursor.has_focus {
            self.cursor.refocus.get_or_insert((REFOCUS_PASSES, false));
        }
        let Some((passes, is_wanted)) =
            self.cursor.refocus.take().filter(|_| !self.cursor.has_focus)
        else {
            return;
        };
        if passes > 0 {
            self.cursor.refocus = Some((passes - 1, is_wanted));
            self.ctx.request_repaint();
        } else if is_wanted && focused.is_none() && self.ctx.focus_request().is_none() {
            self.focus();
        }
    }

    fn find_text_field(
        &mut self,
        field: Option<Id>,
        last_field: Option<Id>,
        scope: Id,
        row_at: impl FnOnce(egui::Pos2) -> Option<usize>,
    ) {
        let Some(field) = field else { return };
        let Some(rect) = egui_internals::rect_inside(self.ctx, field, scope) else { return };
        // Of nested collections the inner one ends first, and so gets the field.
        let FieldOwner(_, owner) = self.ctx.data_mut(|data| {
            let known = data.get_temp_mut_or_insert_with(Id::NULL, || FieldOwner(field, scope));
            if known.0 != field {
                *known = FieldOwner(field, scope);
            }
            *known
        });
        if owner == scope || last_field == Some(field) {
            self.cursor.text_field = Some(field);
            if let Some(row) = row_at(rect.center()).filter(|_| last_field != Some(field)) {
                self.put(row);
            }
        }
    }
}

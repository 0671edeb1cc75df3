//! Follows the clicks, keys and rubber bands that select rows, move among them, and open folders.

use egui::{Event, FocusDirection, Modifiers, PointerButton};

use super::cursor::CursorMover;
use crate::{
    EventKind, PointerId, RubberBand, TargetResponse,
    sortable::{
        geometry::Geometry,
        model::{Answer, AnyKey, Pick, Question, Selected, adds, picks},
        navigation::{Choice, KeyStep, SelectionMode, navigate},
    },
};

/// What the user has asked for beside a change of the selection.
#[derive(Default)]
pub struct Requests {
    pub clicked: Option<AnyKey>,
    pub double_clicked: Option<AnyKey>,
    pub activated: Option<AnyKey>,
    /// The rows of the folders to open or close.
    pub toggled: Vec<(usize, bool)>,
}

pub struct Selector<'c, 'a> {
    pub cursor: CursorMover<'c, 'a>,
    pub geometry: &'c Geometry,
    pub mode: SelectionMode,
    pub selection: &'c mut Selected,
    pub requests: Requests,
}

impl Selector<'_, '_> {
    /// What it takes to select those of `rows` that show.
    fn picks(&mut self, rows: impl Iterator<Item = usize>) -> Vec<Pick> {
        picks(self.cursor.rows, rows.filter(|row| !self.geometry.is_hidden(*row)))
    }

    fn pick(&mut self, row: usize) -> Option<Pick> {
        self.picks(row..=row).pop()
    }

    fn is_selected(&mut self, row: usize) -> bool {
        self.pick(row).is_some_and(|pick| self.selection.has(&pick))
    }

    fn choose(&mut self, row: usize, choice: Option<Choice>) {
        let Some((choice, pick)) = choice.and_then(|choice| Some((choice, self.pick(row)?))) else {
            return;
        };
        let anchor = self.selection.anchor().filter(|_| matches!(choice, Choice::Range { .. }));
        match (choice, anchor.and_then(|anchor| self.cursor.find(anchor))) {
            (Choice::Range { keeps }, Some(anchor)) => {
                let picks = self.picks(anchor.min(row)..=anchor.max(row));
                self.selection.pick_range(&picks, Some(pick), keeps);
            }
            // A range cannot reach into another collection, so its end is added by itself.
            _ => self.selection.pick(pick, choice != Choice::Only),
        }
    }

    fn set_open(&mut self, row: usize, is_open: bool) {
        self.requests.toggled.push((row, is_open));
    }

    /// `own` is the response of the collection itself, whose free room may have been clicked.
    pub fn follow_clicks(&mut self, clicks: &[(usize, crate::Event)], own: &TargetResponse) {
        // This is a pass after the click, by which time the app may have given the focus to a text
        // field.
        if self.cursor.cursor.was_clicked && !self.cursor.ctx.text_edit_focused() {
            self.cursor.cursor.wants_focus = true;
        }
        self.cursor.cursor.was_clicked = self.mode != SelectionMode::None
            && clicks.iter().any(|(_, click)| click.pointer != PointerId::Keyboard);
        for (row, click) in clicks {
            self.cursor.put(*row);
            if click.button == Some(PointerButton::Primary) {
                self.click(*row, click);
            } else if !self.is_selected(*row) {
                // A menu is about the selection, so that must include the row.
                self.choose(*row, self.mode.click(Modifiers::NONE, false));
            }
        }
        if own.own(EventKind::Click).any(|click| !adds(click.modifiers)) {
            self.selection.set(Vec::new());
        }
    }

    fn click(&mut self, row: usize, click: &crate::Event) {
        let (is_key, outline) = (click.pointer == PointerId::Keyboard, self.cursor.rows.outline());
        if let Some(is_open) = outline.is_open(row) {
            let arrow_end = self.geometry.nearest(row).map_or(0.0, |drawn| drawn.rect.left())
                + (outline.depth(row) + 1) as f32 * self.geometry.indent;
            let is_on_arrow = self.geometry.mirror.pos(click.local_pos).x < arrow_end && !is_key;
            if is_on_arrow || is_key || click.count == 2 {
                self.set_open(row, !is_open);
            }
            if is_on_arrow {
                return;
            }
        }
        let is_selected = self.is_selected(row);
        // Enter is about the selection, which must not shrink to one row first.
        if !(is_key && is_selected && !adds(click.modifiers)) {
            self.choose(row, self.mode.click(click.modifiers, is_selected));
        }
        let key = self.cursor.rows.key(row);
        if click.count == 2 && !is_key {
            self.requests.double_clicked.clone_from(&key);
        }
        if (is_key || click.count == 2) && !adds(click.modifiers) {
            self.requests.activated.clone_from(&key);
        }
        self.requests.clicked = key;
    }

    pub fn follow_band(&mut self, band: &RubberBand) {
        let geometry = self.geometry;
        let (rect, end) = (geometry.mirror.rect(band.rect), geometry.mirror.pos(band.end));
        let row_at = |pos| geometry.row_at(pos).unwrap_or(0);
        let (start, covered) = &mut self.cursor.cursor.band;
        if band.started_with.is_some() {
            *start = row_at(rect.min + (rect.max - end));
        }
        let mut rows = geometry.rows_in(rect, [*start, row_at(end)], self.cursor.rows.len());
        if self.mode == SelectionMode::Single {
            rows =
                rows.into_iter().min_by_key(|row| row.abs_diff(row_at(end))).into_iter().collect();
        }
        if band.started_with.is_some() || band.outcome.is_some() || rows != *covered {
            let picks = self.picks(rows.iter().copied());
            let mut band = *band;
            if self.mode == SelectionMode::Single {
                band.started_with = band.started_with.map(|_| Modifiers::NONE);
            }
            self.selection.sweep(&band, &picks);
        }
        self.cursor.cursor.band.1 = if band.outcome.is_some() { Vec::new() } else { rows };
        self.cursor.cursor.was_clicked |= band.outcome.is_some() && !self.selection.is_empty();
    }

    /// Follows the keys, while the row `focused` has the focus, and takes those that mean something
    /// from the app.
    pub fn follow_keys(&mut self, focused: Option<usize>, is_lifted: bool, has_type_ahead: bool) {
        let is_moved = std::mem::take(&mut self.cursor.cursor.wants_focus);
        let start = if is_moved {
            self.cursor.row()
        } else {
            focused.filter(|_| !self.cursor.cursor.was_clicked)
        };
        let Some(start) = start else { return };
        let (ctx, mut row, mut index) = (self.cursor.ctx, start, 0);
        while let Some(event) =
            ctx.input(|input| input.events.get(index).cloned()).filter(|_| !is_lifted)
        {
            let Some(next) = self.follow_key(&event, row, has_type_ahead) else {
                index += 1;
                continue;
            };
            ctx.input_mut(|input| input.events.remove(index));
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            row = next;
        }
        self.cursor.put(row);
        if row != start || is_moved {
            self.cursor.focus();
        }
    }

    /// Returns the cursor's new row, or `None` if the event means nothing here.
    fn follow_key(&mut self, event: &Event, row: usize, has_type_ahead: bool) -> Option<usize> {
        let len = self.cursor.rows.len();
        let (step, modifiers) = match event {
            Event::Key { key: egui::Key::A, pressed: true, modifiers, .. }
                if modifiers.matches_logically(Modifiers::COMMAND) =>
            {
                let picks = (self.mode == SelectionMode::Multiple).then(|| self.picks(0..len))?;
                self.selection.pick_range(&picks, None, false);
                return Some(row);
            }
            Event::Key { key, pressed: true, modifiers, .. } => {
                (navigate(*key, row, self.cursor.rows.outline(), self.geometry)?, *modifiers)
            }
            // Space lifts the row, unless it comes within a word.
            Event::Text(text)
                if !text.trim().is_empty()
                    || self
                        .cursor
                        .cursor
                        .type_ahead
                        .seconds_left(|| self.cursor.ctx.time())
                        .is_some() =>
            {
                let CursorMover { ctx, cursor, rows, .. } =
                    has_type_ahead.then_some(&mut self.cursor)?;
                let text_of = |row| match rows.reader.ask(row, Question::Text) {
                    Some(Answer::Text(text)) if !self.geometry.is_hidden(row) => Some(text),
                    _ => None,
                };
                (
                    KeyStep::GoTo(
                        cursor.type_ahead.find(text, ctx.time(), row, len, text_of).unwrap_or(row),
                    ),
                    Modifiers::NONE,
                )
            }
            _ => return None,
        };
        let next = match step {
            KeyStep::GoTo(next) => next,
            KeyStep::SetOpen(is_open) => {
                self.set_open(row, is_open);
                row
            }
        };
        if next != row {
            let choice = self.mode.key(modifiers);
            let has_anchor_here = |this: &mut Self| {
                this.selection
                    .anchor()
                    .cloned()
                    .is_some_and(|anchor| this.cursor.find(&anchor).is_some())
            };
            if matches!(choice, Some(Choice::Range { .. })) && !has_anchor_here(self) {
                self.choose(row, Some(Choice::Only));
            }
            self.choose(next, choice);
        }
        Some(next)
    }
}

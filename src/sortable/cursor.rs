//! Clicks, keys and rubber bands that select rows, move among them, and open folders.

use std::{ops::Range, sync::Arc};

use egui::{Event, FocusDirection, Key as KeyboardKey, Modifiers, PointerButton, Vec2};

use super::{
    Item, Key, RubberBand,
    flow::Direction,
    selection::{adds, toggles},
    session::Session,
    state::State,
};
use crate::{ContextExt as _, EventKind, PointerId, TargetResponse};

impl<T: Item, L: Key> Session<'_, T, L> {
    /// Chooses the row that Tab stops at. Returns it if it has focus and so must be drawn, though it is not in `shown`.
    pub(super) fn place_stop(&mut self, shown: &Range<usize>) -> Option<usize> {
        if let Some((row, key)) = &mut self.memory.cursor
            && self.rows.key(*row) != Some(key)
        {
            *row =
                self.rows.find(key, *row).unwrap_or((*row).min(self.rows.len().saturating_sub(1)));
            let row = *row;
            self.put_cursor(row);
        }
        let cursor = self.memory.cursor.as_ref().map(|(row, _)| *row);
        self.stop = cursor
            .filter(|row| self.memory.has_focus || shown.contains(row))
            .unwrap_or(shown.start);
        Some(self.stop)
            .filter(|row| *row < self.rows.len() && self.memory.has_focus && !shown.contains(row))
    }

    fn put_cursor(&mut self, row: usize) {
        self.memory.cursor = self.rows.key(row).map(|key| (row, key.clone()));
    }

    pub(super) fn set_open(&mut self, row: usize, is_open: bool, state: &mut State<T::Key, L>) {
        if let Some(key) = self.rows.key(row) {
            state.open.insert(key.clone(), is_open);
            self.opened.extend(is_open.then(|| key.clone()));
            self.ctx.request_repaint();
        }
    }

    fn select(&mut self, row: usize, modifiers: Modifiers, state: &mut State<T::Key, L>) {
        let Some(key) = self.rows.key(row).filter(|_| self.group.is_selectable).cloned() else {
            return;
        };
        let selection = Arc::make_mut(&mut state.selection);
        match selection
            .anchor()
            .filter(|_| modifiers.shift)
            .and_then(|anchor| self.rows.find(anchor, row))
        {
            Some(anchor) => selection.select_range(
                (anchor.min(row)..=anchor.max(row)).filter_map(|row| self.rows.key(row).cloned()),
                modifiers,
            ),
            None => selection.click(key, modifiers),
        }
    }

    /// Returns the item that was clicked, and the one that was double-clicked.
    pub(super) fn follow_clicks(
        &mut self,
        own: &TargetResponse,
        band: Option<RubberBand>,
        state: &mut State<T::Key, L>,
    ) -> (Option<T::Key>, Option<T::Key>) {
        let (mut clicked, mut double_clicked) = (None, None);
        // A pass after the click, by which time the app may have given the focus to a text field.
        if let Some((_, key)) = self
            .memory
            .cursor
            .as_ref()
            .filter(|_| self.memory.was_clicked && !self.ctx.text_edit_focused())
        {
            self.ctx.focus_target(self.group.target_id(key));
            self.focused = None;
        }
        self.memory.was_clicked = self.group.is_selectable
            && self.clicks.iter().any(|(_, click)| click.pointer != PointerId::Keyboard);
        for (row, click) in std::mem::take(&mut self.clicks) {
            self.put_cursor(row);
            if click.button != Some(PointerButton::Primary) {
                // A menu is about the selection, so that must include the row.
                if self.rows.key(row).is_some_and(|key| !state.selection.contains(key)) {
                    self.select(row, Modifiers::NONE, state);
                }
                continue;
            }
            if let Some(is_open) = self.rows.is_open(row) {
                let arrow_end = self.memory.corner.x
                    + (self.rows.depth(row) + 1) as f32 * self.memory.geometry.indent;
                let is_key = click.pointer == PointerId::Keyboard;
                let on_arrow = click.local_pos.x < arrow_end && !is_key;
                if on_arrow || is_key || click.count == 2 {
                    self.set_open(row, !is_open, state);
                }
                if on_arrow {
                    continue;
                }
            }
            self.select(row, click.modifiers, state);
            clicked = self.rows.key(row).cloned();
            double_clicked = clicked.clone().filter(|_| click.count == 2).or(double_clicked);
        }
        if own.own(EventKind::Click).any(|click| !adds(click.modifiers)) {
            Arc::make_mut(&mut state.selection).set([]);
        }
        if let Some(band) = band {
            self.sweep(&band, state);
        }
        (clicked, double_clicked)
    }

    fn sweep(&mut self, band: &RubberBand, state: &mut State<T::Key, L>) {
        let geometry = &self.memory.geometry;
        let axis = geometry.direction.axis();
        if band.started_with.is_some() {
            self.memory.band_start = geometry.row_at(band.rect.min + (band.rect.max - band.end));
        }
        let (start, end) = (self.memory.band_start, geometry.row_at(band.end));
        let drawn = geometry.first..geometry.first + geometry.rects.len();
        let rows = if geometry.direction == Direction::Wrapping {
            drawn.clone()
        } else {
            start.min(end)..start.max(end) + 1
        };
        // Rows that have scrolled away have no rect, but lie between the band's ends.
        let touches = |row: &usize| {
            geometry.rect(*row).filter(|_| drawn.contains(row)).is_none_or(|rect| {
                match geometry.direction {
                    Direction::Wrapping => rect.intersects(band.rect),
                    _ => {
                        rect.min[axis] <= band.rect.max[axis]
                            && band.rect.min[axis] <= rect.max[axis]
                    }
                }
            })
        };
        let keys = rows.filter(touches).filter_map(|row| self.rows.key(row).cloned());
        Arc::make_mut(&mut state.selection).sweep(band, keys);
    }

    pub(super) fn follow_keys(&mut self, state: &mut State<T::Key, L>) {
        self.memory.has_focus = self.focused.is_some();
        let Some(start) = self.focused.filter(|_| !self.memory.was_clicked) else { return };
        let mut row = start;
        let is_lifted =
            state.flights.iter().any(|flight| flight.drag.pointer == PointerId::Keyboard);
        let mut index = 0;
        while let Some(event) =
            self.ctx.input(|input| input.events.get(index).cloned()).filter(|_| !is_lifted)
        {
            let (Event::Key { modifiers, .. }, Some(next)) =
                (&event, self.row_after_key(row, &event, state))
            else {
                index += 1;
                continue;
            };
            self.ctx.input_mut(|input| input.events.remove(index));
            self.ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            if next != row && !toggles(*modifiers) {
                if modifiers.shift && state.selection.anchor().is_none() {
                    self.select(row, Modifiers::NONE, state);
                }
                self.select(next, *modifiers, state);
            }
            row = next;
        }
        if self.memory.cursor.as_ref().is_none_or(|(cursor, _)| *cursor != row) {
            self.put_cursor(row);
        }
        if let Some(key) = self.rows.key(row).filter(|_| row != start) {
            self.ctx.focus_target(self.group.target_id(key));
        }
    }

    /// `None` if the key means nothing here.
    fn row_after_key(
        &mut self,
        row: usize,
        event: &Event,
        state: &mut State<T::Key, L>,
    ) -> Option<usize> {
        let last = self.rows.len().saturating_sub(1);
        let arrow = match event {
            Event::Key { key: KeyboardKey::Home, pressed: true, .. } => return Some(0),
            Event::Key { key: KeyboardKey::End, pressed: true, .. } => return Some(last),
            _ => arrow(event)?,
        };
        let forward = arrow.x + arrow.y > 0.0;
        if arrow[self.list.direction.axis()] != 0.0 {
            return Some(if forward { (row + 1).min(last) } else { row.saturating_sub(1) });
        }
        match (self.list.direction, self.rows.is_open(row)) {
            (Direction::Wrapping, _) => {
                Some(self.memory.geometry.row_across(row, forward).unwrap_or(row))
            }
            (_, Some(is_open)) if is_open != forward => {
                self.set_open(row, forward, state);
                Some(row)
            }
            _ if !self.rows.is_tree() => None,
            _ if forward => Some(row + usize::from(self.rows.parent(row + 1) == Some(row))),
            _ => self.rows.parent(row).or(Some(row)),
        }
    }
}

pub(super) fn arrow(event: &Event) -> Option<Vec2> {
    let Event::Key { key, pressed: true, .. } = event else { return None };
    [
        (KeyboardKey::ArrowLeft, Vec2::LEFT),
        (KeyboardKey::ArrowRight, Vec2::RIGHT),
        (KeyboardKey::ArrowUp, Vec2::UP),
        (KeyboardKey::ArrowDown, Vec2::DOWN),
    ]
    .into_iter()
    .find_map(|(arrow, direction)| (arrow == *key).then_some(direction))
}

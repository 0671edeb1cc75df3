//! Which rows of a virtual collection are in sight.

use std::ops::Range;

use super::{Item, Key, list::Heights, session::Session};

/// The rows of a virtual collection that are in sight.
pub(super) struct Window {
    pub rows: Range<usize>,
    /// Where the first of them begins.
    pub top: f32,
    /// The height of all rows.
    pub total: f32,
}

impl<T: Item, L: Key> Session<'_, T, L> {
    pub(super) fn height(&mut self, row: usize) -> Option<f32> {
        match self.list.heights.as_ref()? {
            Heights::Same(height) => Some(*height),
            Heights::Each(height) => Some(self.rows.item(row).map_or(0.0, |item| height(item))),
        }
    }

    /// How far below the first row this one begins. In `f64`, since a million rows outrun `f32`.
    pub(super) fn offset_of(&mut self, row: usize, spacing: f32) -> f64 {
        match self.list.heights {
            Some(Heights::Same(height)) => row as f64 * f64::from(height + spacing),
            _ => (0..row).map(|row| f64::from(self.height(row).unwrap_or(0.0) + spacing)).sum(),
        }
    }

    pub(super) fn window(&mut self, top: f32, sight: egui::Rangef, spacing: f32) -> Option<Window> {
        let len = self.rows.len();
        let (from, to) =
            (f64::from(sight.min) - f64::from(top), f64::from(sight.max) - f64::from(top));
        let (mut rows, mut start, mut total) = (0..0, 0.0, 0.0);
        if let Heights::Same(height) = self.list.heights.as_ref()? {
            let stride = f64::from(height + spacing).max(1.0);
            rows = ((from / stride) as usize).min(len.saturating_sub(1))
                ..((to / stride) as usize).saturating_add(1).min(len);
            (start, total) = (rows.start as f64 * stride, len as f64 * stride);
        } else {
            for row in 0..len {
                if total <= from {
                    (rows.start, start) = (row, total);
                }
                if total <= to {
                    rows.end = row + 1;
                }
                total += f64::from(self.height(row).unwrap_or(0.0) + spacing);
            }
        }
        Some(Window {
            rows,
            top: (f64::from(top) + start) as f32,
            total: (total as f32 - spacing).max(0.0),
        })
    }
}

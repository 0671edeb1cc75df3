//! What a key or a click means for the cursor and the selection. The *cursor* is the row that has,
//! or last had, the keyboard's focus.

use egui::{Key, Modifiers, Vec2};

use super::{
    geometry::{Direction, Geometry},
    model::{Outline, adds, toggles},
};
use crate::input::arrow_direction;

/// How many rows of a group the user can select.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SelectionMode {
    #[default]
    None,
    Single,
    Multiple,
}

/// What a key does to the cursor's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyStep {
    GoTo(usize),
    SetOpen(bool),
}

/// What happens to the selection when a row is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Only,
    Toggle,
    /// The rows from the anchor to this one are selected, beside the others if `keeps` holds.
    Range {
        keeps: bool,
    },
}

impl SelectionMode {
    /// What a click on a row does with these modifier keys.
    pub fn click(self, modifiers: Modifiers, is_selected: bool) -> Option<Choice> {
        match self {
            Self::None => None,
            Self::Multiple if modifiers.shift => Some(Choice::Range { keeps: toggles(modifiers) }),
            Self::Multiple if adds(modifiers) => Some(Choice::Toggle),
            Self::Single if toggles(modifiers) && is_selected => Some(Choice::Toggle),
            Self::Single | Self::Multiple => Some(Choice::Only),
        }
    }

    /// What a key that moves the cursor does. With Ctrl or Cmd alone, it leaves the selection as it
    /// is.
    pub fn key(self, modifiers: Modifiers) -> Option<Choice> {
        self.click(modifiers, true).filter(|choice| *choice != Choice::Toggle)
    }
}

/// What `key` does with the cursor at `row`, or `None` if it means nothing in this collection.
pub fn navigate(key: Key, row: usize, outline: &Outline, geometry: &Geometry) -> Option<KeyStep> {
    let len = outline.len();
    let next = |row: usize| Some(geometry.next_shown(row)).filter(|next| *next < len);
    let line = geometry
        .line_of(0)
        .len()
        .min(if geometry.direction == Direction::Wrapping { len } else { 1 })
        .max(1);
    // One line of the old page stays in sight, and the first and last may be cut off.
    let page = geometry.in_sight().len().saturating_sub(2 * line).max(line) / line * line;
    let goal = match key {
        Key::Home => next(0),
        Key::End => geometry.previous_shown(len),
        Key::PageUp => next(row.saturating_sub(page)),
        Key::PageDown => next(row + page).or_else(|| geometry.previous_shown(len)),
        _ => {
            let arrow: Vec2 = geometry.mirror.vec(arrow_direction(key)?);
            let is_forward = arrow.x + arrow.y > 0.0;
            match (arrow[geometry.direction.axis()] != 0.0, outline.is_open(row)) {
                (true, _) if is_forward => next(row + 1),
                (true, _) => geometry.previous_shown(row),
                _ if geometry.direction == Direction::Wrapping => {
                    geometry.row_across(row, is_forward, len)
                }
                (_, Some(is_open)) if is_open != is_forward => {
                    return Some(KeyStep::SetOpen(is_forward));
                }
                _ if !outline.is_tree() => return None,
                _ if is_forward => {
                    Some(row + 1).filter(|child| outline.parent(*child) == Some(row))
                }
                _ => outline.parent(row),
            }
        }
    };
    Some(KeyStep::GoTo(goal.unwrap_or(row)))
}

/// The letters that the user has typed to find a row.
#[derive(Default)]
pub struct TypeAhead {
    typed: String,
    time: f64,
}

impl TypeAhead {
    /// A pause of this many seconds begins a new word.
    const PAUSE: f64 = 1.0;

    /// For how many more seconds the word that is being typed goes on, if there is one.
    pub fn seconds_left(&self, time: impl FnOnce() -> f64) -> Option<f64> {
        (!self.typed.is_empty())
            .then(|| self.time + Self::PAUSE - time())
            .filter(|left| *left > 0.0)
    }

    /// Adds `text`, and finds the next row from `row` on whose text begins with what has been
    /// typed.
    ///
    /// One letter typed again and again goes through the rows that begin with it.
    pub fn find(
        &mut self,
        text: &str,
        time: f64,
        row: usize,
        len: usize,
        mut text_of: impl FnMut(usize) -> Option<String>,
    ) -> Option<usize> {
        if time - std::mem::replace(&mut self.time, time) > Self::PAUSE {
            self.typed.clear();
        }
        self.typed.push_str(&text.to_lowercase());
        let first = self.typed.chars().next()?;
        let is_one_letter = self.typed.chars().all(|letter| letter == first);
        let word = if is_one_letter { &self.typed[..first.len_utf8()] } else { &self.typed };
        let start = (row + usize::from(is_one_letter)).min(len);
        (start..len)
            .chain(0..start)
            .find(|row| text_of(*row).is_some_and(|text| text.to_lowercase().starts_with(word)))
    }
}

#[cfg(test)]
mod tests {
    use egui::Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Home, PageDown, PageUp};

    use super::{KeyStep::*, *};

    #[test]
    fn arrows_walk_open_and_close_a_tree() {
        let outline = Outline::parse("- .a + b");
        let geometry = Geometry::regular(&outline, 1, &[]);
        for (key, row, expected) in [
            (ArrowRight, 0, GoTo(1)),
            (ArrowRight, 1, GoTo(1)),
            (ArrowRight, 2, SetOpen(true)),
            (ArrowLeft, 0, SetOpen(false)),
            (ArrowLeft, 1, GoTo(0)),
            (ArrowLeft, 2, GoTo(2)),
            (ArrowDown, 3, GoTo(3)),
            (ArrowUp, 0, GoTo(0)),
        ] {
            assert_eq!(navigate(key, row, &outline, &geometry), Some(expected), "{key:?} at {row}");
        }
    }

    #[test]
    fn keys_pass_over_hidden_rows_and_leave_sideways_arrows_alone() {
        let outline = Outline::Flat(6);
        let geometry = Geometry::regular(&outline, 1, &[0, 2, 3, 5]);
        let go = |key, row| navigate(key, row, &outline, &geometry);
        assert_eq!([go(ArrowDown, 1), go(ArrowDown, 4), go(End, 1)], [Some(GoTo(4)); 3]);
        assert_eq!([go(ArrowUp, 4), go(ArrowUp, 1), go(Home, 4)], [Some(GoTo(1)); 3]);
        assert_eq!(go(ArrowLeft, 1), None);
    }

    #[test]
    fn a_grid_has_two_dimensions_and_pages_of_whole_lines() {
        let outline = Outline::Flat(29);
        let mut geometry = Geometry::regular(&outline, 3, &[]);
        geometry.clip = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, Vec2::new(300.0, 90.0)));
        for columns in [None, Some(3)] {
            geometry.columns = columns;
            let go = |key, row| navigate(key, row, &outline, &geometry).unwrap();
            assert_eq!(
                [go(ArrowDown, 1), go(ArrowUp, 1), go(ArrowRight, 2)],
                [GoTo(4), GoTo(1), GoTo(3)]
            );
            assert_eq!([go(ArrowDown, 26), go(ArrowDown, 27)], [GoTo(28), GoTo(27)]);
            assert_eq!(
                [go(PageDown, 1), go(PageDown, 25), go(PageUp, 10)],
                [GoTo(10), GoTo(28), GoTo(1)]
            );
        }
    }

    #[test]
    fn modifier_keys_choose_within_the_mode() {
        let (none, ctrl, shift) = (Modifiers::NONE, Modifiers::CTRL, Modifiers::SHIFT);
        let clicks = |mode: SelectionMode| {
            [none, ctrl, shift, ctrl | shift].map(|keys| mode.click(keys, false))
        };
        assert_eq!(clicks(SelectionMode::None), [None; 4]);
        assert_eq!(clicks(SelectionMode::Single), [Some(Choice::Only); 4]);
        assert_eq!(
            clicks(SelectionMode::Multiple),
            [
                Choice::Only,
                Choice::Toggle,
                Choice::Range { keeps: false },
                Choice::Range { keeps: true }
            ]
            .map(Some)
        );
        assert_eq!(SelectionMode::Single.click(ctrl, true), Some(Choice::Toggle));
        assert_eq!(SelectionMode::Multiple.key(ctrl), None);
    }

    #[test]
    fn typing_finds_a_word_or_goes_round_a_letter() {
        let names = ["Bee", "ant", "Bat", "bear"];
        let (mut search, mut row) = (TypeAhead::default(), 0);
        let typed = [("b", 0.0), ("e", 0.1), ("e", 0.2), ("b", 5.0), ("b", 5.1), ("B", 5.2)].map(
            |(text, time)| {
                row = search.find(text, time, row, 4, |row| Some(names[row].to_owned())).unwrap();
                row
            },
        );
        assert_eq!(typed, [2, 3, 0, 2, 3, 0]);
    }
}

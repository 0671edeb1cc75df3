//! Rows with equal keys that are selected, renamed, or far apart in a long list.

use egui::{Modifiers, ScrollArea};
use egui_pointer::{ApplyErrorKind, Move, prelude::*, testing::Driver};

use crate::common::*;

/// Each row has a key, and a number that only the test knows it by.
#[derive(Default)]
struct Page {
    rows: Vec<(String, usize)>,
    /// The rows that the group has drawn as selected.
    selected: Vec<usize>,
    changes: usize,
    to_rename: Option<usize>,
    moves: Vec<Move<String>>,
    offset: Option<f32>,
}

fn page(keys: impl IntoIterator<Item = String>) -> Driver<'static, Page> {
    Driver::new(
        Page { rows: keys.into_iter().zip(0..).collect(), ..Page::default() },
        |ui, page| {
            let group = Sortable::new(ui, "rows").selectable();
            page.selected.clear();
            let area = page
                .offset
                .take()
                .into_iter()
                .fold(ScrollArea::vertical(), ScrollArea::vertical_scroll_offset);
            let shown = area.show(ui, |ui| {
                List::new((), &mut page.rows).row_height(20.0).show(
                    &group,
                    ui,
                    |ui, (key, number)| {
                        if page.to_rename.take_if(|own| own == number).is_some() {
                            key.push('2');
                        }
                        let is_selected = egui_pointer::RowState::current().unwrap().is_selected;
                        page.selected.extend(is_selected.then_some(*number));
                        ui.label(format!("Row {number}"))
                    },
                )
            });
            page.changes += usize::from(shown.inner.selection_changed);
            for moved in group.finish() {
                moved.apply(&mut page.rows).ok();
                page.moves.push(moved);
            }
        },
    )
}

fn letters(keys: &str) -> Driver<'static, Page> {
    page(keys.chars().map(String::from))
}

fn click(app: &mut Driver<'_, Page>, number: usize, modifiers: Modifiers) {
    app.hold(modifiers);
    app.click(app.find(&format!("Row {number}")).center());
    app.hold(Modifiers::NONE);
    app.wait(0.5);
}

#[test]
fn going_from_a_row_to_an_equal_one_changes_the_selection() {
    let mut app = letters("mm");
    for (number, changes) in [(0, 1), (1, 2), (1, 2)] {
        click(&mut app, number, Modifiers::NONE);
        assert_eq!((&app.state.selected[..], app.state.changes), (&[number][..], changes));
    }
}

#[test]
fn a_range_begins_at_the_renamed_one_of_two_equal_rows() {
    let mut app = letters("mamb");
    click(&mut app, 2, Modifiers::NONE);
    app.state.to_rename = Some(2);
    app.frames(2);
    click(&mut app, 3, Modifiers::SHIFT);
    assert_eq!(app.state.selected, [2, 3]);
}

#[test]
fn a_range_in_a_long_list_takes_in_no_equal_row_out_of_sight() {
    let mut app = page((0..5000).map(|number| if number == 4991 { 1 } else { number }.to_string()));
    click(&mut app, 0, Modifiers::NONE);
    click(&mut app, 2, Modifiers::SHIFT);
    assert_eq!(app.state.selected, [0, 1, 2]);
    app.state.offset = Some(119_000.0);
    app.wait(0.5);
    assert!(app.shows("Row 4991") && !app.state.selected.contains(&4991));
}

#[test]
fn a_move_does_not_take_an_equal_row_out_of_sight_for_one_that_has_gone() {
    let mut app = page((0..100).map(|number| (number % 90).to_string()));
    let mut rows = app.state.rows.clone();
    app.drag(app.find("Row 3").center(), below(app.find("Row 5")));
    rows.remove(3);
    // The equal row has other neighbours than the dragged one had.
    rows.retain(|row| ![92, 94].contains(&row.1));
    assert_eq!(app.state.moves[0].apply(&mut rows), Err(ApplyErrorKind::Ambiguous.into()));
}

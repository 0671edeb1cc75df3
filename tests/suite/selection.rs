//! Selecting rows, and dragging them together.

use egui::{Key, Modifiers, pos2};
use egui_pointer::{prelude::*, testing::Driver};

use crate::collections::{Rows, long_list};
use crate::common::*;

fn selected(app: &Driver<'_, Rows>) -> Vec<u32> {
    let mut keys: Vec<u32> =
        Sortable::<u32>::new(&app.ctx, "rows").selection().keys().copied().collect();
    keys.sort_unstable();
    keys
}

#[test]
fn a_selection_drags_as_one() {
    let mut app = long_list(8, |list| list);
    for (row, modifiers) in
        [("Row 5", Modifiers::NONE), ("Row 6", Modifiers::SHIFT), ("Row 2", Modifiers::COMMAND)]
    {
        app.hold(modifiers);
        app.click(app.find(row).center());
    }
    app.hold(Modifiers::NONE);
    app.lift(app.find("Row 5").center(), above(app.find("Row 0")));
    assert!(app.shows("3"), "the count shows");
    app.release(Primary);
    app.wait(0.3);
    assert_eq!((&app.state.0[..], selected(&app)), (&[2, 5, 6, 0, 1, 3, 4, 7][..], vec![2, 5, 6]));

    app.move_to(app.find("Row 6").center());
    app.press(Primary);
    assert_eq!(selected(&app), [2, 5, 6]);
    app.release(Primary);
    assert_eq!(selected(&app), [6]);
}

#[test]
fn a_rubber_band_selects_rows() {
    let mut app = long_list(8, |list| list.rubber_band().label("Rows"));
    app.drag(pos2(20.0, 300.0), app.find("Row 5").center());
    assert_eq!(selected(&app), [5, 6, 7]);
    app.click(pos2(20.0, 300.0));
    assert!(selected(&app).is_empty());
}

#[test]
fn a_click_gives_a_row_the_keyboard_and_a_secondary_click_selects() {
    let mut app = long_list(8, |list| list);
    app.click(app.find("Row 2").center());
    for key in [Key::ArrowDown, Key::Space, Key::ArrowDown, Key::Space] {
        app.key(key);
    }
    assert_eq!((&app.state.0[2..5], selected(&app)), (&[2, 4, 3][..], vec![3]));
    app.move_to(app.find("Row 6").center());
    app.press(Secondary);
    app.release(Secondary);
    assert_eq!(selected(&app), [6]);
}

//! Selecting rows, and dragging them together.

use egui::{Key, Modifiers, pos2};
use egui_pointer::{Indicator, RowState, Selection, prelude::*, testing::Driver};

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

#[test]
fn the_keys_and_a_range_go_on_from_what_the_app_has_selected() {
    let steps: [(fn(&mut Driver<'_, Rows>), &[u32]); 2] = [
        (|app| app.key(Key::ArrowDown), &[7]),
        (|app| _ = (app.hold(Modifiers::SHIFT), app.click(app.find("Row 8").center())), &[6, 7, 8]),
    ];
    for (step, expected) in steps {
        let mut app = long_list(10, |list| list);
        app.click(app.find("Row 1").center());
        Sortable::<u32>::new(&app.ctx, "rows").select([6]);
        step(&mut app);
        assert_eq!(selected(&app), expected);
    }
}

#[test]
fn keys_select_all_turn_pages_and_find_rows_by_their_text() {
    let mut app = long_list(100, |list| list.row_height(15.0).type_ahead(|row| format!("{row}th")));
    app.click(app.find("Row 1").center());
    app.key(Key::PageDown);
    assert_eq!(selected(&app), [20]);
    for digit in ["7", "3"] {
        app.send(egui::Event::Text(digit.to_owned()));
    }
    assert!(selected(&app) == [73] && app.find("Row 73").bottom() <= 400.0);
    app.hold(Modifiers::COMMAND);
    app.key(Key::A);
    assert_eq!(selected(&app).len(), 100);
}

#[test]
fn a_cancelled_band_leaves_the_selection_as_it_was() {
    let mut app = long_list(8, |list| list.rubber_band());
    app.click(app.find("Row 1").center());
    app.lift(pos2(20.0, 300.0), app.find("Row 5").center());
    app.key(Key::Escape);
    assert_eq!(selected(&app), [1]);
}

#[test]
fn a_band_or_the_app_s_own_selection_makes_rows_selectable() {
    let mut app = Driver::new(
        (vec![1_u32, 2, 3], Selection::default(), 0),
        |ui, (items, selection, changes)| {
            let list = List::new((), items).selection(selection).rubber_band();
            *changes += usize::from(
                list.show(&Sortable::new(ui, "list"), ui, |ui, item| {
                    ui.label(format!("{item} {}", RowState::current().unwrap().is_selected))
                })
                .selection_changed,
            );
        },
    );
    app.click(app.find("2 false").center());
    assert!(app.state.1.contains(&2) && app.state.2 == 1);
    app.state.1.set([3]);
    app.frames(3);
    assert!(app.shows("2 false") && app.shows("3 true") && app.state.2 == 1);
    app.drag(pos2(20.0, 300.0), app.find("1 false").center());
    assert_eq!(app.state.1, [1, 2, 3].into_iter().collect());
}

#[test]
fn a_single_selection_has_one_item_and_tells_when_that_is_activated() {
    let mut app = Driver::new((vec!["A", "B", "C"], Vec::new()), |ui, (items, activated)| {
        activated.extend(
            Sortable::new(ui, "list")
                .single_selection()
                .list(ui, (), items, |ui, item| ui.label(*item))
                .activated,
        );
    });
    (0..2).for_each(|_| app.click(app.find("A").center()));
    app.hold(Modifiers::SHIFT);
    app.click(app.find("B").center());
    app.key(Key::ArrowDown);
    app.hold(Modifiers::NONE);
    app.key(Key::Enter);
    assert_eq!(
        Sortable::<&str>::new(&app.ctx, "list").selection().keys().collect::<Vec<_>>(),
        [&"C"]
    );
    assert_eq!(app.state.1, ["A", "C"]);
}

#[test]
fn the_focus_returns_after_a_rename_and_passes_on_after_a_removal() {
    let mut app = Driver::new((Vec::<(u32, String)>::new(), None), |ui, (items, renaming)| {
        let group = Sortable::new(ui, "rows").selectable();
        let list = group.list(ui, (), items, |ui, (key, name)| {
            if *renaming != Some(*key) {
                return drop(ui.label(name.as_str()));
            }
            let field = ui.text_edit_singleline(name);
            if field.lost_focus() { *renaming = None } else { field.request_focus() }
        });
        *renaming = list.double_clicked.or(*renaming);
        zone(ui).take_items(&group).map(|dropped| dropped.remove_from(items));
    });
    let selected = |app: &Driver<'_, _>| {
        Sortable::<u32>::new(&app.ctx, "rows").selection().keys().copied().collect::<Vec<_>>()
    };
    app.state.0 = (0..6).map(|key| (key, format!("Row {key}"))).collect();
    app.frames(2);
    (0..2).for_each(|_| app.click(app.find("Row 1").center()));
    app.send(egui::Event::Text("!".to_owned()));
    keys(&mut app, &[Key::Enter, Key::ArrowDown]);
    assert_eq!((app.state.0[1].1.as_str(), selected(&app)), ("Row 1!", vec![2]));

    app.state.0.remove(2);
    app.frames(4);
    app.key(Key::ArrowDown);
    assert_eq!(selected(&app), [4]);
    app.drag(app.find("Row 4").center(), ZONE);
    app.frames(2);
    app.key(Key::ArrowUp);
    assert_eq!(selected(&app), [3]);
}

#[test]
fn a_selected_card_is_outlined_and_a_click_on_the_free_room_clears_it() {
    let mut app = Driver::new(
        (vec!["Card", "Plain"], std::cell::Cell::new(false)),
        |ui, (items, is_outlined)| {
            is_outlined.set(false);
            let list = List::new((), items).indicator(|mark, _| {
                (is_outlined.update(|is| is || matches!(mark, Indicator::SelectedOutline(_))), None)
                    .1
            });
            list.show(&Sortable::new(ui, "rows").selectable(), ui, |ui, item| {
                let fill =
                    if *item == "Card" { egui::Color32::WHITE } else { egui::Color32::TRANSPARENT };
                egui::Frame::NONE.fill(fill).inner_margin(8).show(ui, |ui| ui.label(*item))
            });
        },
    );
    for (pos, is_outlined, count) in [
        (app.find("Plain").center(), false, 1),
        (app.find("Card").center(), true, 1),
        (NOWHERE, false, 0),
    ] {
        app.click(pos);
        assert_eq!(
            (app.state.1.get(), Sortable::<&str>::new(&app.ctx, "rows").selection().keys().len()),
            (is_outlined, count)
        );
    }
}

#[test]
fn all_selected_items_of_a_palette_are_copied_and_none_of_another_list() {
    let mut app = Driver::new(
        ([vec!["P", "Q"], vec!["A", "B"]], Vec::new()),
        |ui, ([palette, list], copies)| {
            let group = Sortable::new(ui, "form").selectable();
            List::new(0, palette).palette().show(&group, ui, |ui, item| ui.label(*item));
            group.list(ui, 1, list, |ui, item| ui.label(*item));
            copies.extend(group.copies().into_iter().flat_map(|copied| copied.items));
        },
    );
    Sortable::<&str>::new(&app.ctx, "form").select(["P", "Q", "A"]);
    app.drag(app.find("Q").center(), below(app.find("B")));
    assert_eq!(app.state.1, [("P", 0), ("Q", 0)]);
}

#[test]
fn a_space_within_a_typed_name_lifts_nothing() {
    let mut app = Driver::new(
        (vec!["Bern", "New Delhi", "New York"], Vec::new()),
        |ui, (cities, selected)| {
            let group = Sortable::new(ui, "cities").selectable();
            List::new((), cities).type_ahead(|city| (*city).to_owned()).show(
                &group,
                ui,
                |ui, city| ui.label(*city),
            );
            *selected = group.selection().keys().copied().collect();
        },
    );
    app.click(app.find("Bern").center());
    for letter in ["n", "e", "w", " ", "y"] {
        app.input.events.push(egui::Event::Text(letter.to_owned()));
        app.key(egui::Key::from_name(letter).unwrap());
    }
    assert_eq!((&app.state.1[..], app.ctx.drags().len()), (&["New York"][..], 0));
    app.wait(1.1);
    app.key(egui::Key::Space);
    assert_eq!(app.ctx.drags().len(), 1);
}

#[test]
fn the_enter_that_ends_a_renaming_does_not_begin_the_next() {
    let mut app = Driver::new((vec![(1, String::from("Sky"))], None), |ui, (layers, renaming)| {
        let list =
            Sortable::new(ui, "layers").selectable().list(ui, (), layers, |ui, (id, name)| {
                if *renaming != Some(*id) {
                    return drop(ui.label(name.as_str()));
                }
                let field = ui.text_edit_singleline(name);
                if field.lost_focus() { *renaming = None } else { field.request_focus() }
            });
        *renaming = list.activated.or(*renaming);
    });
    app.key(egui::Key::Tab);
    for expected in [Some(1), None, Some(1)] {
        app.key(egui::Key::Enter);
        app.wait(0.1);
        assert_eq!(app.state.1, expected);
    }
}

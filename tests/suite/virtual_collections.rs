//! Collections that draw only their rows in sight.

use egui::{
    Key::{ArrowDown, ArrowUp, End, Space, Tab},
    Rect, ScrollArea, pos2, vec2,
};
use egui_pointer::{PointerAction, PointerId, prelude::*, testing::Driver};

use crate::common::*;

#[derive(Default)]
struct Cards {
    items: Vec<u32>,
    jump: Option<egui::Vec2>,
    drawn: usize,
}

/// Items in a scroll area of 400 by 400 points. `size` gives the least size of each.
fn cards(count: u32, list: Options<u32>, size: fn(u32) -> egui::Vec2) -> Driver<'static, Cards> {
    Driver::new(Cards { items: (0..count).collect(), ..Cards::default() }, move |ui, cards| {
        let group = Sortable::new(ui, "cards").selectable();
        let area = ScrollArea::both().max_width(400.0).max_height(400.0).auto_shrink(false);
        cards.drawn = 0;
        cards.jump.take().into_iter().fold(area, ScrollArea::scroll_offset).show(ui, |ui| {
            list(List::new((), &mut cards.items)).show(&group, ui, |ui, item| {
                cards.drawn += 1;
                (ui.set_min_size(size(*item)), ui.label(format!("#{item}")))
            })
        });
        group.finish().iter().for_each(|moved| _ = moved.apply(&mut cards.items));
    })
}

const VIEW: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(400.0, 400.0));

fn uneven(item: u32) -> egui::Vec2 {
    vec2(60.0, 20.0 + (item * 7 % 5) as f32 * if item < 30 { 5.0 } else { 25.0 })
}

/// The items whose labels are in sight, with where they are.
fn in_sight(app: &Driver<'_, Cards>) -> Vec<(u32, Rect)> {
    let labels =
        texts(app).filter_map(|text| Some((text.strip_prefix('#')?.parse().ok()?, app.find(text))));
    labels.filter(|(_, rect)| VIEW.contains_rect(*rect)).collect()
}

const FORMS: [Options<u32>; 5] = [
    |list| list.wrapping().item_width(90.0).row_height(60.0),
    |list| list.wrapping().virtualize(),
    |list| list.horizontal().item_width(90.0),
    |list| list.horizontal().virtualize(),
    |list| list.virtualize(),
];

#[test]
fn every_virtual_form_draws_little_and_reorders_far_from_its_start() {
    for (number, form) in FORMS.into_iter().enumerate() {
        let mut app = cards(200_000, form, |_| vec2(90.0, 60.0));
        app.state.jump =
            Some(if matches!(number, 2 | 3) { vec2(100_000.0, 0.0) } else { vec2(0.0, 100_000.0) });
        app.wait(0.3);
        assert!(app.state.drawn < 40 && is_idle(&app), "form {number} draws {}", app.state.drawn);
        let [(first, from), (second, _), (third, to), ..] = in_sight(&app)[..] else {
            panic!("three are in sight")
        };
        assert!(first > 900);
        app.drag(from.center(), to.left_top() + vec2(2.0, 2.0));
        assert_eq!(app.state.items[first as usize..][..3], [second, first, third], "form {number}");
    }
}

#[test]
fn the_keys_reach_the_end_of_every_virtual_form() {
    for (number, form) in FORMS.into_iter().enumerate() {
        let mut app = cards(5000, form, if number == 4 { uneven } else { |_| vec2(90.0, 60.0) });
        keys(&mut app, &[Tab, End]);
        app.wait(0.3);
        assert_eq!(in_sight(&app).last().unwrap().0, 4999, "form {number}");
        keys(
            &mut app,
            &[Space, if matches!(number, 2 | 3) { egui::Key::ArrowLeft } else { ArrowUp }, Space],
        );
        assert_eq!(app.state.items[if number < 2 { 4995 } else { 4998 }], 4999, "form {number}");
    }
}

#[test]
fn rows_in_sight_never_jump_while_heights_are_learned() {
    let mut app = cards(400, |list| list.virtualize(), uneven);
    app.state.jump = Some(vec2(0.0, 3000.0));
    app.move_to(pos2(200.0, 200.0));
    app.wait(0.2);
    let mut last = in_sight(&app);
    let (mut turns, mut travelled) = (0, 0.0);
    while last[0].0 > 0 {
        app.queue(|app| app.act(PointerId::Mouse, PointerAction::Scroll(vec2(0.0, 7.0))));
        app.frames(1);
        turns += 1;
        let now = in_sight(&app);
        let steps: Vec<f32> = now
            .iter()
            .filter_map(|(item, rect)| {
                Some(rect.top() - last.iter().find(|old| old.0 == *item)?.1.top())
            })
            .collect();
        assert!(
            steps.iter().all(|step| (-1.0..=8.0).contains(step) && (step - steps[0]).abs() < 0.1),
            "{steps:?} at {}",
            now[0].0
        );
        assert!(turns < 2000, "the first row is reached");
        (last, travelled) = (now, travelled + steps[0]);
    }
    assert!(travelled > 5000.0, "the rows were taller than their estimate");
    app.act(PointerId::Mouse, PointerAction::Scroll(vec2(0.0, 100.0)));
    app.wait(1.0);
    assert!(app.find("#0").top() == 0.0 && is_idle(&app));
}

#[test]
fn rows_in_sight_stay_when_items_come_before_them() {
    let mut app = cards(400, |list| list.virtualize(), uneven);
    app.state.jump = Some(vec2(0.0, 3000.0));
    app.wait(0.2);
    let before = in_sight(&app);
    app.state.items.splice(0..0, 1000..1003);
    for _ in 0..10 {
        app.frames(1);
        let (item, rect) = in_sight(&app)[0];
        assert!(item == before[0].0 && (rect.top() - before[0].1.top()).abs() <= 1.0);
    }
}

#[test]
fn a_far_row_is_given_the_focus_or_revealed() {
    for (number, form) in
        FORMS.into_iter().chain([crate::collections::virtual_rows as Options<u32>]).enumerate()
    {
        let mut app = cards(5000, form, |_| vec2(90.0, 15.0));
        let group = Sortable::<u32>::new(&app.ctx, "cards");
        app.ctx.focus_target(group.target_id(&400));
        app.wait(0.3);
        assert!(app.ctx.target_response(group.target_id(&400)).has_focus());
        assert!(in_sight(&app).iter().any(|row| row.0 == 400), "form {number}");
        app.click(pos2(900.0, 900.0));
        group.reveal(3000);
        app.wait(0.3);
        assert!(in_sight(&app).iter().any(|row| row.0 == 3000) && is_idle(&app), "form {number}");
    }
}

#[test]
fn revealing_an_item_opens_the_folders_around_it() {
    let outline: String =
        (0..200).map(|n| format!("F{n}[G{n}[x{n}]] ")).fold(String::new(), |all, one| all + &one);
    let mut app = Driver::new((nodes(&outline), Vec::new()), |ui, (roots, opened)| {
        let group = Sortable::new(ui, "tree");
        opened.extend(
            ScrollArea::vertical()
                .max_height(400.0)
                .show(ui, |ui| group.tree(ui, (), roots, |ui, node| ui.label(&node.name)))
                .inner
                .opened,
        );
    });
    Sortable::<String>::new(&app.ctx, "tree").reveal("x150".to_owned());
    app.frames(4);
    assert!(VIEW.contains_rect(app.find("x150")));
    assert_eq!(app.state.1, ["G150", "F150"]);
}

#[test]
#[cfg(feature = "table")]
fn a_far_row_of_a_table_is_revealed() {
    let lists: [Options<u32>; 2] =
        [|list| list, |list| list.row_heights(|n| 15.0 + (n % 3) as f32 * 20.0)];
    for list in lists {
        let mut app = crate::collections::table(2000, list);
        Sortable::<u32>::new(&app.ctx, "table").reveal(1500);
        app.wait(0.2);
        assert!(VIEW.contains_rect(app.find("Row 1500")));
    }
}

#[test]
fn a_band_in_a_virtual_grid_keeps_what_has_scrolled_away() {
    let mut app = cards(
        1000,
        |list| list.wrapping().item_width(80.0).row_height(60.0).rubber_band(),
        |_| egui::Vec2::ZERO,
    );
    // Four cells fill a line, and the band begins to the right of them.
    app.lift(pos2(370.0, 10.0), pos2(200.0, 200.0));
    app.state.jump = Some(vec2(0.0, 650.0));
    app.frames(4);
    app.release(Primary);
    let mut selected: Vec<u32> =
        Sortable::<u32>::new(&app.ctx, "cards").selection().keys().copied().collect();
    selected.sort_unstable();
    assert_eq!(selected, (0..56).filter(|item| item % 4 >= 2).collect::<Vec<_>>());
    app.key(ArrowDown);
    assert_eq!(
        Sortable::<u32>::new(&app.ctx, "cards").selection().keys().collect::<Vec<_>>(),
        [&59]
    );
}

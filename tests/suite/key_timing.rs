//! A drag by the keyboard ends in the same place, however its keys fall into frames.

use egui::{
    Key::{self, ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Space},
    Sense, vec2,
};
use egui_pointer::{DropGrid, prelude::*, testing::Driver};

use crate::common::*;

#[derive(Clone, Debug, Default, PartialEq)]
struct Page {
    lists: [Vec<Node>; 3],
    /// The cell of the token, and those of the items that were dropped on the grid.
    cells: Vec<[usize; 2]>,
    binned: usize,
    dot: egui::Vec2,
}

/// From left to right: a list, an empty one, a tree, a grid with a token, and a bin. Below lies a
/// movable dot.
fn page() -> Driver<'static, Page> {
    let lists = ["A B C", "", "X[Y Z] W"].map(nodes);
    Driver::new(Page { lists, cells: vec![[1, 1]], ..Page::default() }, |ui, page| {
        let group = Sortable::new(ui, "board").default_open();
        ui.columns(5, |uis| {
            let row = |ui: &mut egui::Ui, node: &mut Node| _ = ui.label(&node.name);
            (0..2)
                .for_each(|list| _ = group.list(&mut uis[list], list, &mut page.lists[list], row));
            group.tree(&mut uis[2], 2, &mut page.lists[2], row);

            let mut shapes =
                uis[3].allocate_response(vec2(90.0, 90.0), Sense::hover()).track_shapes();
            let zone = shapes.add(Target::new("grid").rect(uis[3].min_rect()));
            let grid = DropGrid::new(&uis[3], &zone, [3, 3]);
            let places = grid.take_items(&group, |_| [1, 1], |_, _| true);
            page.cells
                .extend(places.iter().filter(|place| place.is_dropped).map(|place| place.cell));
            for place in grid.take(|_: &char| [1, 1], |_, _| true) {
                page.cells[0] = if place.is_dropped { place.cell } else { page.cells[0] };
            }
            let token = Target::new("token").rect(grid.rect(page.cells[0], [1, 1]));
            shapes.add(token.focusable(true).drag(|| 't'));

            let bin = uis[4].label("Bin").track(Target::new("bin"));
            page.binned += usize::from(bin.take_items(&group).is_some());
        });
        let dot = blank(ui, rect(400.0, 400.0, 420.0, 420.0).translate(page.dot));
        page.dot += dot.track(Target::new("dot").movable()).drag_delta();
        group.finish().iter().for_each(|moved| _ = moved.apply(&mut page.lists));
    })
}

/// Lifts `start`, or else the first row, and runs as many frames after each key as `pause` says.
fn carry(start: Option<&str>, arrows: &[Key], mut pause: impl FnMut() -> usize) -> Page {
    let mut app = page();
    match start {
        Some(start) => app.ctx.focus_target(id(start)),
        None => app.key(Key::Tab),
    }
    app.frames(4);
    for key in [&[Space], arrows, &[Space]].concat() {
        app.queue(|app| app.key(key));
        app.frames(pause());
    }
    app.wait(1.0);
    assert!(is_idle(&app));
    app.state.clone()
}

#[test]
fn keys_that_share_frames_do_what_slow_ones_do() {
    for_each_seed(30, |rng| {
        let start = [None, None, None, Some("token"), Some("dot")][rng.usize(..5)];
        let choices =
            [ArrowRight, ArrowRight, ArrowRight, ArrowDown, ArrowDown, ArrowLeft, ArrowUp];
        let arrows: Vec<_> = (0..rng.usize(1..12)).map(|_| choices[rng.usize(..7)]).collect();
        let most = rng.usize(..3);
        let quick = carry(start, &arrows, || rng.usize(..=most));
        assert_eq!(quick, carry(start, &arrows, || 8), "{start:?} {arrows:?}, pauses to {most}");
    });
}

#[test]
fn an_arrow_right_after_the_drop_does_not_move_the_item_further() {
    let mut app = page();
    app.key(Key::Tab);
    app.queue(|app| keys(app, &[Space, ArrowDown, Space, ArrowDown]));
    app.wait(1.0);
    assert_eq!(text(&app.state.lists[0]), "B A C");
}

#[test]
fn many_arrows_in_one_frame_go_past_the_rows_in_sight() {
    let options: [Options<u32>; 3] =
        [|list| list, |list| list.row_height(20.0), |list| list.virtualize()];
    for options in options {
        let mut app = crate::collections::long_list(500, options);
        app.key(Key::Tab);
        app.queue(|app| keys(app, &[&[Space], &[ArrowDown; 150][..], &[ArrowUp, Space]].concat()));
        app.wait(1.0);
        assert_eq!(app.state.0.iter().position(|row| *row == 0), Some(149));
    }
}

/// The rows `a` to `e`, and those that were activated.
fn menu() -> Driver<'static, (Vec<char>, String)> {
    let mut app =
        Driver::new((('a'..='e').collect::<Vec<_>>(), String::new()), |ui, (rows, activated)| {
            let group = Sortable::new(ui, "menu").selectable();
            activated
                .extend(group.list(ui, (), rows, |ui, row| ui.label(row.to_string())).activated);
            group.finish().iter().for_each(|moved| _ = moved.apply(rows));
        });
    app.click(app.find("a").center());
    app.wait(1.0);
    app
}

#[test]
fn a_key_acts_on_the_row_that_the_keys_before_it_have_led_to() {
    for pause in 0..3 {
        let mut app = menu();
        for key in [ArrowDown, Key::Enter, ArrowDown, Key::Enter, Key::End, Space, ArrowUp, Space] {
            app.queue(|app| app.key(key));
            app.frames(pause);
        }
        app.wait(1.0);
        assert_eq!(app.state, ("abced".chars().collect(), "bc".to_owned()), "pause {pause}");
        assert!(is_idle(&app));
    }
}

#[test]
fn enter_in_the_frame_of_a_click_is_about_the_clicked_row() {
    let mut app = menu();
    let row = app.find("c").center();
    app.queue(|app| {
        app.click(row);
        app.key(Key::Enter);
    });
    app.wait(1.0);
    assert_eq!(app.state.1, "c");
}

#[test]
fn random_keys_a_frame_apart_do_what_slow_ones_do() {
    for_each_seed(30, |rng| {
        let choices = [ArrowDown, ArrowDown, ArrowUp, Space, Space, Key::Enter];
        let keys: Vec<_> = (0..8).map(|_| choices[rng.usize(..6)]).collect();
        let [quick, slow] = [1, 8].map(|pause| {
            let mut app = menu();
            for key in keys.iter().chain(&[Key::Enter]) {
                app.queue(|app| app.key(*key));
                app.frames(pause);
            }
            app.wait(1.0);
            app.state.clone()
        });
        assert_eq!(quick, slow, "{keys:?}");
    });
}

#[test]
fn an_escape_in_the_frame_of_a_lift_leaves_nothing_lifted() {
    let mut app = menu();
    app.queue(|app| keys(app, &[Space, Key::Escape]));
    app.wait(0.5);
    assert!(app.ctx.drags().is_empty());
}

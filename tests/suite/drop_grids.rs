//! Items of several cells, dropped on an inventory.

use std::collections::BTreeMap;

use egui::{Key, Pos2, Sense, TouchPhase, pos2, vec2};
use egui_pointer::{DropGrid, prelude::*, testing::Driver};

use crate::common::*;

type Cells = [usize; 2];

#[derive(Default)]
struct Bags {
    /// Each item has its bag, its top left cell and its size.
    items: BTreeMap<char, (usize, Cells, Cells)>,
    /// Items of 1 × 2 cells, in a list below the bags.
    shop: Vec<char>,
    ghost: Option<(Cells, bool)>,
}

impl Bags {
    fn is_free(&self, name: char, bag: usize, cell: Cells, size: Cells) -> bool {
        let overlaps = |other: Cells, other_size: Cells| {
            (0..2).all(|axis| {
                cell[axis] < other[axis] + other_size[axis] && other[axis] < cell[axis] + size[axis]
            })
        };
        !self
            .items
            .iter()
            .any(|(other, item)| *other != name && item.0 == bag && overlaps(item.1, item.2))
    }
}

/// Two bags of 6 × 5 cells of 40 points, at x = 0 and 400. `a` is 2 × 2 at the top left, and `b` is
/// 1 × 3 at column 3.
fn bags() -> Driver<'static, Bags> {
    let items = [('a', (0, [0, 0], [2, 2])), ('b', (0, [3, 0], [1, 3]))].into();
    Driver::new(Bags { items, shop: vec!['x', 'y'], ghost: None }, |ui, bags| {
        let group = Sortable::new(ui, "shop");
        let mut shapes = ui.allocate_response(vec2(700.0, 300.0), Sense::hover()).track_shapes();
        group.list(ui, (), &mut bags.shop, |ui, name| ui.label(name.to_string()));
        bags.ghost = None;
        for (bag, left) in [0.0, 400.0].into_iter().enumerate() {
            let zone =
                shapes.add(Target::new(("bag", bag)).rect(rect(left, 0.0, left + 240.0, 200.0)));
            let grid = DropGrid::new(ui, &zone, [6, 5]);
            let size = |name: &char| bags.items[name].2;
            for place in grid.take(size, |name, cell| bags.is_free(*name, bag, cell, size(name))) {
                bags.ghost = Some((place.cell, place.fits));
                if let Some(item) = bags.items.get_mut(&place.payload).filter(|_| place.is_dropped)
                {
                    (item.0, item.1) = (bag, place.cell);
                }
            }
            let places =
                grid.take_items(&group, |_| [1, 2], |_, cell| bags.is_free(' ', bag, cell, [1, 2]));
            for place in places.into_iter().filter(|place| place.is_dropped) {
                let bought = place.payload.remove_from(&mut bags.shop);
                bags.items.insert(bought[0], (bag, place.cell, [1, 2]));
            }
            for (name, (_, cell, size)) in bags.items.iter().filter(|(_, item)| item.0 == bag) {
                let target = Target::new(*name).rect(grid.rect(*cell, *size).shrink(2.0));
                shapes.add(target.focusable(true).drag(|| *name));
            }
        }
    })
}

fn middle(bag: u8, [column, row]: [u8; 2]) -> Pos2 {
    pos2(400.0 * f32::from(bag) + 40.0 * f32::from(column) + 20.0, 40.0 * f32::from(row) + 20.0)
}

fn place_of(app: &Driver<'_, Bags>, name: char) -> (usize, Cells) {
    (app.state.items[&name].0, app.state.items[&name].1)
}

#[test]
fn the_cell_by_which_an_item_is_held_follows_the_pointer_and_the_item_stays_inside() {
    for (held, goal, expected) in [
        ([0, 0], middle(1, [2, 1]), [2, 1]),
        ([1, 1], middle(1, [2, 1]), [1, 0]),
        ([1, 1], middle(1, [0, 0]), [0, 0]),
        ([0, 0], pos2(640.0, 200.0), [4, 3]),
    ] {
        let mut app = bags();
        app.lift(middle(0, held), goal);
        assert_eq!(app.state.ghost, Some((expected, true)));
        app.release(Primary);
        assert_eq!((place_of(&app, 'a'), app.state.ghost), ((1, expected), None));
    }
}

#[test]
fn a_place_where_the_item_does_not_fit_shows_its_ghost_and_takes_no_drop() {
    let mut app = bags();
    app.lift(middle(0, [0, 0]), middle(0, [2, 2]));
    assert_eq!(app.state.ghost, Some(([2, 2], false)));
    app.release(Primary);
    assert_eq!(
        (place_of(&app, 'a'), outcomes(&app.take_events())),
        ((0, [0, 0]), vec![Outcome::Missed])
    );
}

#[test]
fn a_whole_drag_in_one_frame_is_judged_at_its_end_to_the_very_edge_of_a_cell() {
    for (x, expected) in [(79.9, [1, 2]), (80.0, [0, 0]), (159.9, [0, 0]), (160.0, [4, 2])] {
        let mut app = bags();
        app.queue(|app| {
            app.touch(1, TouchPhase::Start, middle(0, [0, 0]));
            app.touch(1, TouchPhase::Move, middle(0, [3, 1]));
            app.touch(1, TouchPhase::End, pos2(x, 100.0));
        });
        app.frames(6);
        let is_dropped = matches!(outcomes(&app.take_events())[..], [Outcome::Dropped(_)]);
        assert_eq!((place_of(&app, 'a').1, is_dropped), (expected, expected != [0, 0]), "{x}");
    }
}

#[test]
fn a_cell_that_is_filled_in_the_frame_of_the_release_takes_no_drop() {
    let mut app = bags();
    app.lift(middle(0, [0, 0]), middle(1, [2, 2]));
    app.state.items.insert('c', (1, [3, 3], [1, 1]));
    app.release(Primary);
    assert_eq!(place_of(&app, 'a'), (0, [0, 0]));
}

#[test]
fn arrow_keys_step_over_filled_cells_and_on_to_the_next_grid() {
    let mut app = bags();
    app.ctx.focus_target(Target::id_of('a'));
    app.frames(3);
    app.key(Key::Space);
    for (key, expected) in
        [(Key::ArrowRight, [1, 0]), (Key::ArrowRight, [4, 0]), (Key::ArrowDown, [4, 1])]
    {
        app.key(key);
        assert_eq!(app.state.ghost, Some((expected, true)));
    }
    app.key(Key::ArrowRight);
    app.queue(|app| keys(app, &[Key::ArrowRight, Key::ArrowDown, Key::Space]));
    app.wait(0.5);
    assert_eq!(place_of(&app, 'a'), (1, [1, 2]));
    assert!(is_idle(&app));
}

#[test]
fn the_keyboard_passes_a_grid_that_is_full() {
    let mut app = bags();
    app.state.items.insert('c', (1, [0, 0], [6, 4]));
    app.ctx.focus_target(Target::id_of('b'));
    app.frames(3);
    keys(&mut app, &[Key::Space, Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::Space]);
    assert_eq!(place_of(&app, 'b'), (0, [5, 0]));
}

#[test]
fn a_grid_takes_the_items_of_a_list() {
    let mut app = bags();
    let row = app.find("y").center_top() + vec2(0.0, 2.0);
    app.drag(row, middle(0, [3, 1]));
    assert_eq!(app.state.shop, ['x', 'y']);
    app.wait(0.3);
    app.drag(row, middle(0, [4, 1]));
    assert_eq!((place_of(&app, 'y'), &app.state.shop[..]), ((0, [4, 1]), &['x'][..]));
}

#[test]
fn a_grid_without_room_takes_nothing() {
    for (cells, span) in [([0, 0], [1, 1]), ([2, 2], [3, 0]), ([2, 2], [usize::MAX; 2])] {
        let mut app = Driver::new(0, |ui, drops| {
            card(ui);
            let places = DropGrid::new(ui, &zone(ui), cells).take(|_: &u32| span, |_, _| true);
            *drops += places.iter().filter(|place| place.fits).count();
        });
        app.drag(CARD, ZONE);
        assert_eq!((app.state, outcomes(&app.take_events())), (0, vec![Outcome::Missed]));
    }
}

#[test]
fn of_two_fingers_that_drop_on_one_cell_at_once_only_the_first_succeeds() {
    let mut app = bags();
    for (finger, from) in [(1, [0, 0]), (2, [3, 0])] {
        app.touch(finger, TouchPhase::Start, middle(0, from));
        app.touch(finger, TouchPhase::Move, middle(1, [2, 1]));
    }
    app.queue(|app| {
        (1..=2).for_each(|finger| app.touch(finger, TouchPhase::End, middle(1, [2, 1])));
    });
    app.frames(4);
    assert_eq!([place_of(&app, 'a'), place_of(&app, 'b')], [(1, [2, 1]), (0, [3, 0])]);
}

#[test]
fn a_lifted_item_keeps_its_cell_while_its_area_scrolls_and_each_step_is_announced() {
    let mut app = Driver::new([1, 1], |ui, cell| {
        ui.enable_accesskit();
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            let canvas = ui.allocate_response(vec2(200.0, 2000.0), Sense::hover());
            let grid = DropGrid::new(ui, &canvas.track(Target::new("day").label("Day")), [2, 100]);
            let meeting = Target::new("meeting").rect(grid.rect(*cell, [1, 1])).label("Meeting");
            canvas.track_shapes().add(meeting.focusable(true).drag(|| ()));
            let places =
                grid.take(|()| [1, 1], |(), [column, row]| column == 0 || !(3..60).contains(&row));
            *cell = places.iter().find(|place| place.is_dropped).map_or(*cell, |place| place.cell);
        });
    });
    keys(&mut app, &[Key::Tab, Key::Space]);
    for (key, position) in [(Key::ArrowDown, 6), (Key::ArrowDown, 122), (Key::ArrowUp, 6)] {
        app.key(key);
        app.wait(0.3);
        let nodes = &app.output.platform_output.accesskit_update.as_ref().unwrap().nodes;
        let said = nodes.iter().find(|(_, node)| node.live().is_some()).unwrap().1.label().unwrap();
        assert_eq!(said, format!("Meeting is at position {position} of 200 in Day."));
    }
    app.move_to(pos2(50.0, 100.0));
    app.act(egui_pointer::PointerId::Mouse, egui_pointer::PointerAction::Scroll(vec2(0.0, -400.0)));
    app.wait(0.5);
    assert!(app.ctx.target_rect(id("day")).unwrap().top() < -300.0);
    app.key(Key::Space);
    assert_eq!(app.state, [1, 2]);
}

#[test]
fn an_item_that_is_held_at_the_edge_of_a_cell_stays_until_it_has_gone_half_a_cell() {
    for (distance, expected) in [(8.0, [0, 0]), (19.0, [0, 0]), (21.0, [1, 1])] {
        let (mut app, from) = (bags(), pos2(38.0, 38.0));
        app.lift(from, from + vec2(distance, distance));
        assert_eq!(app.state.ghost, Some((expected, true)), "{distance}");
    }
}

#[test]
fn a_row_of_a_list_lands_under_the_pointer_wherever_it_is_held() {
    for held in [above, below] {
        let mut app = bags();
        app.drag(held(app.find("x")), middle(1, [2, 2]));
        assert_eq!(place_of(&app, 'x'), (1, [2, 2]));
    }
}

#[test]
fn an_arrow_reaches_a_place_that_is_not_in_line() {
    let mut app = bags();
    app.state.items.insert('c', (0, [2, 0], [1, 5]));
    app.state.items.insert('d', (0, [4, 0], [2, 3]));
    app.ctx.focus_target(Target::id_of('a'));
    app.frames(3);
    keys(&mut app, &[Key::Space, Key::ArrowRight, Key::Space]);
    assert_eq!(place_of(&app, 'a'), (0, [3, 3]));
}

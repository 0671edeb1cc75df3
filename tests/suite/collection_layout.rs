//! How collections lie in their parents, and the marks that they paint.

use egui::{
    Align, Color32,
    Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Space, Tab},
    Layout, Pos2, Rect, ScrollArea, Shape, Ui, pos2, vec2,
};
use egui_pointer::{Indicator, prelude::*, testing::Driver};

use crate::common::*;

type Name = &'static str;

/// A list of `A B C` with the label "before" before it and "after" after it.
fn between_labels(layout: Layout, list: Options<Name>) -> Driver<'static, Vec<Name>> {
    Driver::new(vec!["A", "B", "C"], move |ui, items| {
        let group = Sortable::new(ui, "list");
        ui.with_layout(layout, |ui| {
            ui.label("before");
            list(List::new((), items))
                .show(&group, ui, |ui, item| ui.add(egui::Button::new(*item)));
            ui.label("after");
        });
        group.finish().iter().for_each(|moved| _ = moved.apply(items));
    })
}

const ALL: [Name; 5] = ["before", "A", "B", "C", "after"];

#[test]
fn a_list_runs_right_to_left_or_bottom_up_with_its_parent() {
    let cases: [(Layout, Options<Name>, egui::Vec2); 2] = [
        (Layout::right_to_left(Align::Center), |list| list.horizontal(), egui::Vec2::LEFT),
        (Layout::bottom_up(Align::Min), |list| list, egui::Vec2::UP),
    ];
    for (layout, list, forward) in cases {
        let mut app = between_labels(layout, list);
        app.frames(2);
        for pair in ALL.map(|text| app.find(text)).windows(2) {
            let step = pair[1].center() - pair[0].center();
            assert!((10.0..45.0).contains(&step.dot(forward)), "{pair:?}");
            assert!(forward.x == 0.0 || step.y.abs() < 1.0, "they are centred alike");
        }
        app.drag(app.find("A").center(), app.find("B").center() + 5.0 * forward);
        assert_eq!(app.state, ["B", "A", "C"]);
    }
}

#[test]
fn the_keys_follow_a_mirrored_list() {
    let mut app = Driver::new(vec!["A", "B", "C"], |ui, items| {
        let group = Sortable::new(ui, "list");
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            List::new((), items).horizontal().show(&group, ui, |ui, item| ui.label(*item))
        });
        group.finish().iter().for_each(|moved| _ = moved.apply(items));
    });
    keys(&mut app, &[Tab, ArrowLeft, Space, ArrowLeft, Space]);
    assert_eq!(app.state, ["A", "C", "B"]);
}

#[test]
fn rows_are_aligned_and_justified_as_their_neighbours_are() {
    for layout in [
        Layout::top_down(Align::Center),
        Layout::top_down(Align::Max),
        Layout::top_down_justified(Align::Center),
    ] {
        let listed = between_labels(layout, |list| list);
        let plain = Driver::new((), move |ui, ()| {
            _ = ui.with_layout(layout, |ui| {
                (ui.label("before"), ["A", "B", "C"].map(|text| ui.button(text)), ui.label("after"))
            });
        });
        assert_eq!(ALL.map(|text| listed.find(text)), ALL.map(|text| plain.find(text)));
    }
}

#[test]
fn a_grid_and_a_tree_begin_at_the_right_in_a_right_aligned_parent() {
    let mut app = Driver::new((nodes("G[B] C"), vec![1, 2, 3]), |ui, (roots, tiles)| {
        ui.with_layout(Layout::top_down(Align::Max), |ui| {
            Sortable::new(ui, "tree")
                .default_open()
                .tree(ui, (), roots, |ui, node| ui.label(&node.name));
            let group = Sortable::new(ui, "grid");
            List::new((), tiles)
                .wrapping()
                .item_width(400.0)
                .show(&group, ui, |ui, tile| ui.label(tile.to_string()));
        });
    });
    assert!(app.find("G").right() > 970.0 && app.find("B").right() < app.find("G").left());
    assert!(app.find("2").right() < 600.0 && app.find("3").right() == app.find("1").right());
    app.click(app.find("G").right_center() + vec2(9.0, 0.0));
    assert!(!app.shows("B"), "the arrow is on the right");
}

#[test]
fn rows_that_draw_nothing_take_no_room_and_no_key() {
    let mut app = Driver::new((0..13).collect::<Vec<u32>>(), |ui, items| {
        sortable(ui, "list", items, |ui, item| {
            (!(1..11).contains(item)).then(|| ui.label(item.to_string()))
        });
    });
    assert_eq!(
        app.find("11").top() - app.find("0").top(),
        app.find("12").top() - app.find("11").top()
    );
    keys(&mut app, &[Tab, ArrowDown, Space, ArrowUp, Space]);
    assert_eq!(app.state[..2], [11, 0]);
    keys(&mut app, &[ArrowDown, Space, ArrowDown, Space]);
    assert_eq!(app.state[11..], [12, 0]);
}

#[test]
fn a_window_fits_the_rows_in_it() {
    let lists: [Options<Node>; 3] =
        [|list| list, |list| list.row_height(18.0), |list| list.virtualize()];
    for list in lists {
        let mut app = Driver::new(
            (nodes("Folder[File] Other"), Rect::NOTHING),
            move |ui, (roots, window)| {
                let group = Sortable::new(ui, "tree").default_open();
                let show = |ui: &mut Ui| {
                    list(List::new((), roots))
                        .show_tree(&group, ui, |ui, node| ui.label(&node.name))
                };
                *window = egui::Window::new("W").auto_sized().show(ui, show).unwrap().response.rect;
            },
        );
        app.wait(0.3);
        assert!(
            app.state.1.width() < 150.0 && app.state.1.contains_rect(app.find("Other")),
            "{:?}",
            app.state.1
        );
    }
}

#[test]
fn a_list_s_free_room_ends_at_the_next_widget() {
    let mut app = Driver::new([vec!["A"], vec!["M"], vec!["X", "Y"]], |ui, lists| {
        let group = Sortable::new(ui, "sections");
        for (n, items) in lists.iter_mut().enumerate() {
            egui::CollapsingHeader::new(format!("Section {n}"))
                .default_open(n != 1)
                .show(ui, |ui| group.list(ui, n, items, |ui, item| ui.label(*item)));
        }
        group.finish().iter().for_each(|moved| _ = moved.apply(lists));
    });
    app.wait(0.3);
    app.lift(app.find("X").center(), pos2(50.0, 500.0));
    app.move_to(app.find("Section 1").center());
    app.release(Primary);
    assert_eq!(app.state, [vec!["A"], vec!["M"], vec!["X", "Y"]]);
    app.wait(0.3);
    app.drag(app.find("A").center(), pos2(50.0, 500.0));
    assert_eq!(app.state, [vec![], vec!["M"], vec!["X", "Y", "A"]]);
}

/// Has a list note the marks that it paints.
fn noting<'a, T: Item, L: egui_pointer::Key>(
    list: List<'a, T, L>,
    marks: &'a std::cell::RefCell<Vec<Indicator>>,
) -> List<'a, T, L> {
    list.indicator(|mark, _| (marks.borrow_mut().push(mark), None).1)
}

type Marks = std::cell::RefCell<Vec<Indicator>>;

fn gap(marks: &Marks) -> Rect {
    let gap = marks
        .borrow()
        .iter()
        .find_map(|mark| if let Indicator::Gap(rect) = mark { Some(*rect) } else { None });
    gap.expect("a gap is open")
}

#[test]
fn a_gap_has_the_size_that_its_item_will_have() {
    for stretches in [false, true] {
        let mut app = Driver::new(
            ([vec!["Alpha", "B"], vec!["X", "Y"]], 60.0, Marks::default()),
            move |ui, ([column, row], height, marks)| {
                marks.take();
                let group = Sortable::new(ui, "lists");
                noting(List::new(1, row), marks)
                    .horizontal()
                    .show(&group, ui, |ui, item| ui.label(*item));
                noting(List::new(0, column), marks).show(&group, ui, |ui, item| {
                    ui.set_min_size(vec2(
                        if stretches { ui.available_width() } else { 0.0 },
                        *height,
                    ));
                    ui.label(*item)
                });
            },
        );
        let width = app.find(if stretches { "Y" } else { "Alpha" }).width();
        app.lift(app.find("Alpha").center(), app.find("Y").left_center());
        assert!((gap(&app.state.2).width() - width).abs() < 1.0, "{:?}", gap(&app.state.2));
        app.move_to(pos2(50.0, 500.0));
        app.state.1 = 25.0;
        app.frames(3);
        assert_eq!(gap(&app.state.2).height(), 25.0);
    }
}

#[test]
fn the_app_sets_the_gap_s_size_and_replaces_a_mark() {
    let mut app = Driver::new(vec!["A", "B", "C"], |ui, items| {
        let list = List::new((), items).gap_size(vec2(0.0, 50.0)).indicator(|mark, _| match mark {
            Indicator::Gap(rect) => Some(Shape::rect_filled(rect, 0, Color32::GOLD)),
            _ => None,
        });
        list.show(&Sortable::new(ui, "list"), ui, |ui, item| ui.label(*item));
    });
    app.lift(app.find("C").center(), above(app.find("B")));
    app.wait(0.3);
    let is_own = |shape: &Shape| matches!(shape, Shape::Rect(gap) if gap.fill == Color32::GOLD && gap.rect.height() == 50.0);
    assert!(app.output.shapes.iter().any(|painted| is_own(&painted.shape)));
    assert!(app.find("B").top() > 65.0);
}

/// The insertion lines of the last frame that are in sight, each with its colour.
fn lines<S>(app: &Driver<'_, S>) -> Vec<(Pos2, Color32)> {
    let line = |painted: &egui::epaint::ClippedShape| match &painted.shape {
        Shape::Vec(parts) => match parts[..] {
            [Shape::LineSegment { points, stroke }, Shape::Circle(_)] => painted
                .clip_rect
                .contains(points[0].lerp(points[1], 0.1))
                .then_some((points[0], stroke.color)),
            _ => None,
        },
        _ => None,
    };
    app.output.shapes.iter().filter_map(line).collect()
}

#[test]
fn one_line_shows_in_every_frame_between_nested_lists_and_takes_the_ui_s_colour() {
    fn nested(group: &Sortable<String>, ui: &mut Ui, items: &mut [Node]) {
        group.list(ui, (), items, |ui, node| {
            ui.label(&node.name);
            node.children
                .as_mut()
                .map(|children| ui.indent("children", |ui| nested(group, ui, children)))
        });
    }
    let mut app = Driver::new(nodes("A G[B C] D E"), |ui, roots| {
        ui.visuals_mut().selection.stroke.color = Color32::GOLD;
        nested(&Sortable::new(ui, "nested").insertion_line(), ui, roots);
    });
    let places =
        [below(app.find("D")), above(app.find("C")), above(app.find("A")), above(app.find("B"))];
    app.lift(app.find("E").center(), places[3]);
    for place in places {
        app.queue(|app| app.move_to(place));
        for _ in 0..3 {
            app.frames(1);
            assert!(matches!(lines(&app)[..], [(_, Color32::GOLD)]), "{:?}", lines(&app));
        }
    }
}

#[test]
fn a_rest_opens_a_folder_only_on_its_into_part() {
    let mut app = Driver::new(nodes("A G[B] D"), |ui, roots| {
        let group = Sortable::new(ui, "tree");
        group.tree(ui, (), roots, |ui, node| ui.label(&node.name));
        group.finish().iter().for_each(|moved| _ = moved.apply(roots));
    });
    app.lift(app.find("A").center(), app.find("G").center_bottom());
    app.wait(1.0);
    app.release(Primary);
    assert_eq!((app.shows("B"), text(&app.state).as_str()), (false, "G[B] A D"));
}

#[test]
fn a_drop_far_below_a_grid_lands_at_its_end() {
    let mut app = crate::collections::grid();
    app.drag(app.find("0").center(), pos2(10.0, 600.0));
    assert_eq!(app.state, [1, 2, 3, 4, 5, 6, 7, 0]);
}

#[test]
fn a_drop_past_the_edge_of_a_scrolled_collection_lands_at_that_end() {
    fn check<S>(mut app: Driver<'_, S>, rows: fn(&S) -> &Vec<u32>) {
        app.lift(app.find("Row 3").center(), pos2(30.0, 300.0));
        app.move_to(pos2(30.0, 450.0));
        app.wait(3.0);
        assert!(app.shows("Row 39"));
        app.release(Primary);
        assert_eq!(rows(&app.state).last(), Some(&3));
    }
    check(crate::collections::long_list(40, |list| list), |state| &state.0);
    #[cfg(feature = "table")]
    {
        check(crate::collections::table(40, |list| list), |rows| rows);
        let mut app = crate::collections::table(40, |list| list);
        app.lift(app.find("Row 3").center(), pos2(30.0, 450.0));
        app.wait(3.0);
        assert!(matches!(lines(&app)[..], [(line, _)] if line.y > app.find("Row 39").center().y));
    }
}

#[test]
fn the_text_of_a_locked_row_can_be_selected() {
    let mut app = Driver::new(vec!["A locked row", "B"], |ui, items| {
        List::new((), items).locked(|item| item.len() > 1).show(
            &Sortable::new(ui, "list"),
            ui,
            |ui, item| ui.label(*item),
        );
    });
    let row = app.find("A locked row");
    app.drag(row.left_center() + vec2(1.0, 0.0), row.right_center());
    assert!(
        app.ctx
            .with_plugin(
                |labels: &mut egui::text_selection::LabelSelectionState| labels.has_selection()
            )
            .unwrap()
    );
}

#[test]
fn a_drag_that_is_locked_to_the_axis_lands_where_its_preview_is() {
    let mut app = Driver::new(vec!["A", "B", "C"], |ui, items| {
        ui.set_max_width(100.0);
        let group = Sortable::new(ui, "list");
        List::new((), items).lock_axis().show(&group, ui, |ui, item| ui.label(*item));
        group.finish().iter().for_each(|moved| _ = moved.apply(items));
    });
    let left = app.find("A").left();
    app.lift(app.find("A").center(), below(app.find("B")) + vec2(500.0, 0.0));
    assert_eq!(app.find("A").left(), left);
    app.release(Primary);
    assert_eq!(app.state, ["B", "A", "C"]);
}

#[test]
fn the_lines_of_an_egui_grid_reorder_and_keep_their_widgets() {
    let rows = vec![("A", 0.0), ("A longer name", 0.0), ("C", 0.0)];
    let mut app = Driver::new((rows, Vec::new()), |ui, (rows, cells)| {
        let group = Sortable::new(ui, "grid");
        cells.clear();
        egui::Grid::new("grid").show(ui, |ui| {
            List::new((), rows).by_handle().show_grid_rows(&group, ui, |ui, (name, value)| {
                let (handle, _) = (drag_handle(ui), ui.label(*name));
                cells.push((handle.rect, ui.add(egui::Slider::new(value, 0.0..=1.0_f32)).rect));
            })
        });
        group.finish().iter().for_each(|moved| _ = moved.apply(rows));
    });
    app.frames(2);
    let cells = app.state.1.clone();
    assert!(cells.iter().all(|(_, slider)| slider.left() == cells[0].1.left()));
    app.drag(cells[0].1.left_center() + vec2(5.0, 0.0), cells[2].1.center_bottom());
    app.drag(app.find("A").center(), below(cells[2].0));
    assert!(
        app.state.0[0].0 == "A" && app.state.0[0].1 > 0.0,
        "the slider and the label have not dragged the line"
    );
    app.lift(cells[0].0.center(), below(cells[1].0));
    assert_eq!(times_painted(&app, "A"), 2, "the line has a preview");
    app.release(Primary);
    assert_eq!(
        app.state.0.iter().map(|row| row.0).collect::<Vec<_>>(),
        ["A longer name", "A", "C"]
    );
}

#[test]
#[cfg(feature = "table")]
fn the_columns_of_a_table_reorder_by_their_headers() {
    let mut app = Driver::new(vec!["Title", "Length", "Year"], |ui, columns| {
        let group = Sortable::new(ui, "columns");
        let table =
            egui_extras::TableBuilder::new(ui).columns(egui_extras::Column::exact(100.0), 3);
        table
            .header(20.0, |mut header| {
                _ = List::new((), columns)
                    .show_header(&group, &mut header, |ui, title| ui.label(*title));
            })
            .body(|_| {});
        group.finish().iter().for_each(|moved| _ = moved.apply(columns));
    });
    app.lift(
        app.find("Title").center() + vec2(50.0, 0.0),
        app.find("Length").center() + vec2(60.0, 0.0),
    );
    assert_eq!(lines(&app).len(), 1);
    app.release(Primary);
    assert_eq!(app.state, ["Length", "Title", "Year"]);
    keys(&mut app, &[Tab, Space, ArrowRight, ArrowRight, Space]);
    assert_eq!(app.state, ["Title", "Year", "Length"]);
}

#[test]
fn items_drop_into_the_folders_of_a_list_or_a_grid() {
    let lists: [Options<Node>; 3] =
        [|list| list, |list| list.wrapping(), |list| list.wrapping().into_only()];
    for list in lists {
        let mut app = Driver::new(nodes("A Folder[B] C"), move |ui, roots| {
            let group = Sortable::new(ui, "icons");
            list(List::new((), roots)).drop_into(|node| node.children.is_some()).show(
                &group,
                ui,
                |ui, node| ui.label(&node.name),
            );
            group.finish().iter().for_each(|moved| _ = moved.apply(roots));
        });
        app.drag(app.find("A").center(), app.find("Folder").center());
        app.wait(0.3);
        app.drag(app.find("Folder").center(), app.find("Folder").center() + vec2(7.0, 0.0));
        assert_eq!(text(&app.state), "Folder[B A] C");
    }
}

#[test]
fn the_keyboard_takes_a_low_card_to_a_shorter_column() {
    let columns =
        vec![("One", vec!["A", "B", "C", "D", "E"]), ("Two", vec!["X"]), ("Three", vec![])];
    let mut app = Driver::new(columns, |ui, columns| {
        let (board, cards) = (Sortable::new(ui, "columns"), Sortable::new(ui, "cards"));
        ScrollArea::horizontal().show(ui, |ui| {
            List::new((), columns).horizontal().by_handle().show(
                &board,
                ui,
                |ui, (name, items)| {
                    egui::Frame::group(ui.style()).show(ui, |ui| {
                        ui.set_width(170.0);
                        ui.set_height(600.0);
                        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                            cards.list(ui, *name, items, |ui, card| {
                                (ui.set_min_height(60.0), ui.label(*card))
                            })
                        });
                    });
                },
            );
        });
        cards.finish().iter().for_each(|moved| _ = moved.apply(columns.as_mut_slice()));
    });
    app.ctx.focus_target(Sortable::<Name>::new(&app.ctx, "cards").target_id(&"E"));
    app.frames(3);
    keys(&mut app, &[Space, ArrowRight, Space]);
    assert_eq!(app.state[1].1, ["X", "E"]);
    keys(&mut app, &[Space, ArrowRight, Space]);
    assert_eq!(app.state[2].1, ["E"]);
}

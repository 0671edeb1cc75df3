//! The AccessKit tree.

use egui::{
    Key, Role,
    accesskit::{Node, NodeId},
    pos2,
};
use egui_pointer::{prelude::*, testing::Driver};

use crate::common::*;

fn tree<'a, S>(app: &'a Driver<'_, S>) -> &'a [(NodeId, Node)] {
    &app.output.platform_output.accesskit_update.as_ref().unwrap().nodes
}

/// The roles from the one node with this name up to the root.
fn lineage<S>(app: &Driver<'_, S>, name: &str) -> Vec<Role> {
    let is_named = |node: &Node| {
        node.label() == Some(name) || node.role() == Role::Label && node.value() == Some(name)
    };
    let named: Vec<_> = tree(app).iter().filter(|(_, node)| is_named(node)).collect();
    assert!(named.len() <= 1, "{name} is there twice");
    let parent =
        |(id, _): &&(NodeId, Node)| tree(app).iter().find(|(_, node)| node.children().contains(id));
    std::iter::successors(named.first().copied(), parent)
        .map(|(_, node)| node.role())
        .filter(|role| *role != Role::GenericContainer)
        .collect()
}

#[test]
fn a_tracked_label_and_a_shape_are_each_one_node_inside_their_window() {
    let mut app = Driver::new((), |ui, ()| {
        ui.enable_accesskit();
        egui::Window::new("Tools").show(ui, |ui| {
            ui.label("X").track(Target::new("trash").label("Trash").click());
            ui.label("i").track(Target::new("note").label("Note"));
            let canvas = ui.allocate_response(egui::vec2(50.0, 50.0), egui::Sense::hover());
            canvas.track_shapes().add(
                Target::new("dot")
                    .circle(canvas.rect.center(), 5.0)
                    .click()
                    .focusable(true)
                    .label("Dot"),
            );
        });
    });
    app.frames(3);
    for (name, role) in [("Trash", Role::Button), ("Note", Role::Label), ("Dot", Role::Button)] {
        let lineage = lineage(&app, name);
        assert!(
            lineage[0] == role && lineage.iter().filter(|role| **role == Role::Window).count() == 2,
            "{name}: {lineage:?}"
        );
    }
    assert_eq!([lineage(&app, "X"), lineage(&app, "i")], [[]; 2]);
}

#[test]
fn the_arrow_keys_of_a_menu_reach_a_tracked_label() {
    let mut app = Driver::new(0, |ui, clicks| {
        ui.menu_button("Menu", |ui| {
            drop(ui.button("Open"));
            *clicks += u32::from(ui.label("Trash").track(Target::new("trash").click()).clicked());
            drop(ui.button("Quit"));
        });
    });
    app.click(app.find("Menu").center());
    app.wait(0.3);
    keys(&mut app, &[Key::ArrowDown, Key::ArrowDown, Key::Enter]);
    assert_eq!(app.state, 1);
}

#[test]
fn a_label_that_has_been_a_tab_stop_still_drags_the_card_around_it() {
    let mut app = Driver::new((), |ui, ()| {
        ui.enable_accesskit();
        Target::new("card")
            .drag(|| 1)
            .show(ui, |ui| ui.label("Title").track(Target::new("title").click()));
    });
    app.frames(2);
    app.drag(app.find("Title").center(), NOWHERE);
    assert_eq!(targets(&app.take_events(), EventKind::DragEnd), [id("card")]);
}

#[test]
fn a_custom_preview_adds_no_nodes() {
    let mut app = Driver::new((), |ui, ()| {
        ui.enable_accesskit();
        card(ui).preview(ui, |ui| _ = ui.horizontal(|ui| (ui.label("Flying"), ui.button("Far"))));
    });
    app.frames(2);
    let before = tree(&app).len();
    app.lift(CARD, pos2(500.0, 500.0));
    assert!(app.shows("Flying"));
    let added: Vec<_> = tree(&app)
        .iter()
        .map(|(_, node)| node.role())
        .filter(|role| *role == Role::Status)
        .collect();
    assert_eq!((tree(&app).len(), added.len()), (before + 1, 1), "only the announcements are new");
}

#[test]
fn every_kind_of_target_keeps_one_node_whether_it_is_idle_hovered_or_focused() {
    let mut app = Driver::new((), |ui, ()| {
        ui.enable_accesskit();
        ui.label("Label").track(Target::new("label").click());
        ui.button("Button").track(Target::new("button").drag(|| ()));
        Target::new("container").click().show(ui, |ui| ui.strong("Container"));
        let part = ui.label("Part");
        part.track(Target::new("part").rect(part.rect.expand(1.0)).click());
        let mut shapes = blank(ui, rect(0.0, 300.0, 99.0, 399.0)).track_shapes();
        shapes.add(Target::new("day").rect(rect(0.0, 300.0, 50.0, 350.0)).label("Monday"));
    });
    let buttons = |app: &Driver<'_, ()>| {
        let clicks = |node: &Node| {
            node.role() == Role::Button && node.supports_action(egui::accesskit::Action::Click)
        };
        let mut all: Vec<_> = tree(app)
            .iter()
            .filter(|(_, node)| clicks(node))
            .map(|(id, node)| (node.label().unwrap().to_owned(), *id))
            .collect();
        all.sort_by_key(|(name, _)| name.clone());
        all
    };
    let idle = buttons(&app);
    assert_eq!(
        idle.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        ["Button", "Container", "Label", "Part"]
    );
    assert_eq!(lineage(&app, "Monday")[0], Role::Group);
    for name in ["Label", "Button", "Container", "Part"] {
        app.move_to(app.find(name).center());
        app.key(Key::Tab);
        app.wait(0.1);
        assert_eq!(buttons(&app), idle, "{name}");
        assert!(app.ctx.target_response(id(&name.to_lowercase())).has_focus(), "{name}");
    }
}

fn node_named<'a, S>(app: &'a Driver<'_, S>, name: &str) -> &'a Node {
    &tree(app).iter().find(|(_, node)| node.label() == Some(name)).expect(name).1
}

#[test]
fn the_rows_of_a_tree_tell_their_depth_and_whether_they_are_open_and_selected() {
    let mut app = Driver::new(nodes("A[B[C]] D"), |ui, roots| {
        ui.enable_accesskit();
        let group = Sortable::new(ui, "tree").selectable();
        group.set_open("A".to_owned(), true);
        group.tree(ui, (), roots, |ui, node| ui.label(&node.name));
        drop(group.finish());
    });
    app.click(app.find("D").center());
    let told = ["A", "B", "D"].map(|name| {
        let node = node_named(&app, name);
        (node.level(), node.is_expanded(), node.is_selected())
    });
    assert_eq!(
        told,
        [
            (Some(0), Some(true), Some(false)),
            (Some(1), Some(false), Some(false)),
            (Some(0), None, Some(true))
        ]
    );
}

#[test]
fn a_row_of_a_virtual_list_tells_its_place_among_all_rows() {
    let mut app = Driver::new((0..5000).collect::<Vec<u32>>(), |ui, rows| {
        ui.enable_accesskit();
        let group = Sortable::new(ui, "rows");
        egui::ScrollArea::vertical().vertical_scroll_offset(23_000.0).show(ui, |ui| {
            List::new((), rows)
                .row_height(20.0)
                .show(&group, ui, |ui, row| ui.label(row.to_string()))
        });
        drop(group.finish());
    });
    app.frames(3);
    let row = node_named(&app, "970");
    assert_eq!((row.position_in_set(), row.is_selected()), (Some(970), None));
    let list = tree(&app).iter().find(|(_, node)| node.role() == Role::List);
    assert_eq!(list.unwrap().1.size_of_set(), Some(5000));
}

#[test]
fn a_place_in_the_item_s_own_folder_is_counted_without_the_item() {
    let mut app = Driver::new(nodes("A[b c d]"), |ui, roots| {
        ui.enable_accesskit();
        let group = Sortable::new(ui, "tree").default_open();
        group.tree(ui, (), roots, |ui, node| ui.label(&node.name));
        drop(group.finish());
    });
    app.lift(app.find("c").center(), app.find("A").center());
    let said = tree(&app).iter().find(|(_, node)| node.live().is_some()).unwrap().1.label();
    assert!(said.unwrap().starts_with("c is at position 3 of 3"), "{said:?}");
}

#[test]
fn a_row_that_draws_nothing_is_hidden_and_a_list_tells_that_it_takes_several_selections() {
    let mut app = Driver::new(vec![1, 2, 3], |ui, rows| {
        ui.enable_accesskit();
        let group = Sortable::new(ui, "rows").selectable();
        group.list(ui, (), rows, |ui, row| (*row != 2).then(|| ui.label(row.to_string())));
        drop(group.finish());
    });
    app.frames(2);
    let with_role =
        |role| tree(&app).iter().map(|(_, node)| node).filter(move |node| node.role() == role);
    assert_eq!(with_role(Role::ListItem).filter(|row| !row.is_hidden()).count(), 2);
    assert!(with_role(Role::List).next().unwrap().is_multiselectable());
}

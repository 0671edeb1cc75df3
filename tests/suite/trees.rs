//! Sortable trees.

use egui::{Key, Modifiers, pos2, vec2};
use egui_pointer::{prelude::*, testing::Driver};

use crate::common::*;

pub struct Tree {
    pub roots: Vec<Node>,
    pub refused: bool,
}

/// A folder called `Lazy` gets its children when it is first opened.
fn tree(outline: &str, list: Options<Node>) -> Driver<'static, Tree> {
    Driver::new(Tree { roots: nodes(outline), refused: false }, move |ui, tree| {
        let group = Sortable::new(ui, "tree").selectable().default_open();
        let response = list(List::new((), &mut tree.roots))
            .show_tree(&group, ui, |ui, node| ui.label(&node.name));
        tree.refused = response.refused;
        if let Some(lazy) = tree
            .roots
            .iter_mut()
            .find(|node| node.name == "Lazy" && response.opened.contains(&node.name))
        {
            lazy.children = Some(nodes("Loaded"));
        }
        group.finish().iter().for_each(|moved| _ = moved.apply(&mut tree.roots));
    })
}

fn plain(list: List<'_, Node, ()>) -> List<'_, Node, ()> {
    list.row_height(20.0)
}

fn close(app: &mut Driver<'_, Tree>, folder: &str) {
    Sortable::<String>::new(&app.ctx, "tree").set_open(folder.to_owned(), false);
    app.frames(2);
}

#[test]
fn a_node_drops_before_after_and_into() {
    type Place = fn(egui::Rect) -> egui::Pos2;
    let cases: [(&str, Place, &str); 6] = [
        ("G", |row| row.center_top(), "Z G[B H[C]] D"),
        ("G", |row| row.center(), "G[B H[C] Z] D"),
        ("G", |row| row.center_bottom(), "G[Z B H[C]] D"),
        ("B", below, "G[B Z H[C]] D"),
        ("C", below, "G[B H[C Z]] D"),
        ("D", above, "G[B H[C]] Z D"),
    ];
    for ((row, place, expected), list) in
        cases.into_iter().flat_map(|case| [(case, plain as Options<_>), (case, |list| list)])
    {
        let mut app = tree("G[B H[C]] D Z", list);
        app.drag(app.find("Z").center(), place(app.find(row)));
        assert_eq!(text(&app.state.roots), expected);
    }
}

#[test]
fn the_pointer_s_distance_from_the_left_outdents_at_the_end_of_a_branch() {
    for (x, expected) in [(45.0, "G[H[C Z]] D"), (25.0, "G[H[C] Z] D"), (5.0, "G[H[C]] Z D")] {
        let mut app = tree("G[H[C]] D Z", plain);
        app.drag(app.find("Z").center(), pos2(x, app.find("C").bottom()));
        assert_eq!(text(&app.state.roots), expected);
    }
}

#[test]
fn a_folder_never_goes_into_itself() {
    let mut app = tree("G[B H[C]] D", plain);
    app.lift(app.find("G").center(), app.find("H").center());
    assert!(app.state.refused);
    app.release(Primary);
    assert_eq!(text(&app.state.roots), "G[B H[C]] D");
}

#[test]
fn a_closed_folder_opens_after_half_a_second_and_loads_its_children() {
    let mut app = tree("A Lazy[] D", plain);
    close(&mut app, "Lazy");
    app.lift(app.find("A").center(), app.find("D").center());
    app.move_to(app.find("Lazy").center());
    app.wait(0.4);
    assert!(!app.shows("Loaded"));
    app.wait(0.15);
    app.move_to(above(app.find("Loaded")));
    app.release(Primary);
    assert_eq!(text(&app.state.roots), "Lazy[A Loaded] D");
}

#[test]
fn the_arrow_and_a_double_click_open_and_close() {
    let mut app = tree("G[B]", plain);
    app.click(app.find("G").left_center() - vec2(9.0, 0.0));
    assert!(!app.shows("B"));
    assert_eq!(Sortable::<String>::new(&app.ctx, "tree").selection().keys().len(), 0);
    (0..2).for_each(|_| app.click(app.find("G").center() + vec2(20.0, 0.0)));
    assert!(app.shows("B"));
}

#[test]
fn a_sorted_tree_takes_drops_into_folders_only() {
    for (dragged, row, expected) in [
        ("Z", "B", "G[B C Z] D"),
        ("Z", "G", "G[B C Z] D"),
        ("B", "D", "G[C] D Z B"),
        ("B", "C", "G[B C] D Z"),
    ] {
        let mut app = tree("G[B C] D Z", |list| plain(list).into_only());
        app.drag(app.find(dragged).center(), above(app.find(row)));
        assert_eq!(text(&app.state.roots), expected);
    }
}

#[test]
fn a_selected_folder_takes_its_selected_children_along_inside_it() {
    for grabbed in ["A", "B"] {
        let mut app = tree("A G[B C] D H[]", plain);
        app.click(app.find("A").center());
        app.hold(Modifiers::SHIFT);
        app.click(app.find("B").center());
        app.hold(Modifiers::NONE);
        app.drag(app.find(grabbed).center(), app.find("H").center());
        assert_eq!(text(&app.state.roots), "D H[A G[B C]]");
    }
}

#[test]
fn nodes_move_between_a_tree_and_a_list() {
    let mut app = Driver::new([nodes("G[B]"), nodes("X Y")], |ui, lists| {
        let group = Sortable::new(ui, "both").default_open();
        ui.columns(2, |uis| {
            group.tree(&mut uis[0], 0, &mut lists[0], |ui, node| ui.label(&node.name));
            group.list(&mut uis[1], 1, &mut lists[1], |ui, node| ui.label(&node.name));
        });
        group.finish().iter().for_each(|moved| _ = moved.apply(lists));
    });
    app.drag(app.find("X").center(), app.find("G").center());
    app.wait(0.3);
    app.drag(app.find("B").center(), below(app.find("Y")));
    assert_eq!(app.state.each_ref().map(|list| text(list)), ["G[X]", "Y B"]);
}

#[test]
fn keys_walk_a_tree_and_carry_a_node_through_it() {
    use Key::{
        ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, End, Space,
    };
    let cases: [(&[Key], &str); 5] = [
        (&[Space, Down, Space], "G[A B] H[] D"),
        (&[Space, Down, Down, Space], "G[B] A H[] D"),
        (&[Space, Down, Down, Right, Space], "G[B A] H[] D"),
        (&[End, Space, Right, Space], "A G[B] H[D]"),
        (&[Down, Right, Left, Left, Down, Space, Up, Space], "A H[] G[B] D"),
    ];
    for (keys, expected) in cases {
        let mut app = tree("A G[B] H[] D", plain);
        close(&mut app, "H");
        app.key(Key::Tab);
        for key in keys {
            app.key(*key);
        }
        assert_eq!(text(&app.state.roots), expected, "{keys:?}");
    }
}

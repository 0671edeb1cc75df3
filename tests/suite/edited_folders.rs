//! Trees whose folders are changed by their own rows' closures, or taken away whole.

use egui::{Key, Modifiers, Pos2, vec2};
use egui_pointer::{prelude::*, testing::Driver};

use crate::common::*;

type Change = fn(&mut Vec<Node>);

#[derive(Default)]
struct Files {
    roots: Vec<Node>,
    /// What the row of `A` does to its children in the next frame.
    change: Option<Change>,
    selected: Vec<String>,
}

const CHANGES: [Change; 4] = [
    |children| children.insert(0, nodes("z").remove(0)),
    |children| drop(children.remove(0)),
    |children| children.rotate_left(1),
    |children| children.reverse(),
];

/// An open tree, and a trash can around [`NOWHERE`].
fn files(tree: &str, options: Options<Node>) -> Driver<'static, Files> {
    Driver::new(Files { roots: nodes(tree), ..Files::default() }, move |ui, files| {
        let group = Sortable::new(ui, "files").selectable().default_open();
        options(List::new((), &mut files.roots)).show_tree(&group, ui, |ui, node| {
            if let Some(change) = files.change.take_if(|_| node.name == "A") {
                change(node.children.as_mut().unwrap());
            }
            ui.label(&node.name)
        });
        let trash = blank(ui, rect(650.0, 650.0, 750.0, 750.0)).track(Target::new("trash"));
        if let Some(items) = trash.take_items(&group) {
            items.remove_from(&mut files.roots);
        }
        files.selected = group.selection().keys().cloned().collect();
        group.finish().iter().for_each(|moved| _ = moved.apply(&mut files.roots));
    })
}

/// Drags `name` to `goal` over 12 frames, and makes `change` in one of them.
fn drag_and_change(app: &mut Driver<'_, Files>, name: &str, goal: Pos2, change: Change, when: u8) {
    let from = app.find(name).center();
    app.move_to(from);
    for frame in 0..12 {
        app.queue(|app| match frame {
            0 => app.press(Primary),
            2 => app.move_to(from + vec2(10.0, 0.0)),
            6 => app.move_to(goal),
            10 => app.release(Primary),
            _ => {}
        });
        app.state.change = (frame == when).then_some(change);
        app.frames(1);
    }
    app.frames(5);
}

#[test]
fn the_dragged_item_is_taken_whenever_its_folder_changes() {
    let options: [Options<Node>; 2] = [|list| list, |list| list.virtualize()];
    for (options, change) in options.into_iter().flat_map(|own| CHANGES.map(|change| (own, change)))
    {
        for when in 0..=10 {
            let mut app = files("A[b c[x] d] e", options);
            let mut expected = nodes("b c[x] d");
            change(&mut expected);
            expected.retain(|node| node.name != "c");
            drag_and_change(&mut app, "c", NOWHERE, change, when);
            assert_eq!(text(&app.state.roots), format!("A[{}] e", text(&expected)), "frame {when}");
        }
    }
}

#[test]
fn a_drop_lands_by_the_row_that_it_was_seen_at() {
    for (change, expected) in CHANGES.into_iter().zip(["A[z b e c d]", "A[e c d]", "A[e c d b]"]) {
        let mut app = files("A[b c d] e", |list| list);
        let goal = above(app.find("c"));
        drag_and_change(&mut app, "e", goal, change, 10);
        assert_eq!(text(&app.state.roots), expected);
    }
}

#[test]
fn the_selection_stays_with_its_item() {
    for change in CHANGES {
        let mut app = files("A[b c d] e", |list| list);
        app.click(app.find("d").center());
        app.state.change = Some(change);
        app.frames(3);
        assert_eq!(app.state.selected, ["d"]);
    }
}

#[test]
fn what_is_selected_inside_a_deleted_folder_is_deselected() {
    for (chosen, expected) in [(["b", "A"], &[][..]), (["b", "e"], &["e"])] {
        let mut app = files("A[B[b]] e", |list| list);
        app.hold(Modifiers::COMMAND);
        for name in chosen {
            app.click(app.find(name).center());
        }
        app.hold(Modifiers::NONE);
        app.drag(app.find("A").center(), NOWHERE);
        assert_eq!(text(&app.state.roots), "e");
        assert_eq!(app.state.selected, expected);
    }
}

#[test]
fn folders_with_equal_keys_open_and_close_one_by_one() {
    let mut app = files("A[S[p]] B[S[q]]", |list| list);
    let shown = |app: &Driver<'_, Files>| ["p", "q"].map(|name| times_painted(app, name));
    app.click(app.find("B").center());
    keys(&mut app, &[Key::ArrowDown, Key::ArrowLeft]);
    assert_eq!(shown(&app), [1, 0]);
    keys(&mut app, &[Key::Home, Key::ArrowDown, Key::ArrowLeft]);
    assert_eq!(shown(&app), [0, 0]);
    keys(&mut app, &[Key::ArrowRight]);
    assert_eq!(shown(&app), [1, 0]);
}

#[test]
fn a_drop_in_a_folder_that_goes_in_the_same_frame_moves_nothing() {
    let mut app = files("A[B[c x] d] e", |list| list);
    let goal = above(app.find("x"));
    drag_and_change(&mut app, "e", goal, Vec::clear, 10);
    assert_eq!(text(&app.state.roots), "A[] e");
}

/// A node whose key is the first letter of its name.
#[derive(Clone)]
struct Twin(char, String, Option<Vec<Twin>>);

impl Item for Twin {
    type Key = char;

    fn key(&self) -> &char {
        &self.0
    }

    fn children(&mut self) -> Option<&mut Vec<Self>> {
        self.2.as_mut()
    }
}

fn twins(nodes: &[Node]) -> Vec<Twin> {
    let twin = |Node { name, children }: &Node| {
        Twin(name.chars().next().unwrap(), name.clone(), children.as_deref().map(twins))
    };
    nodes.iter().map(twin).collect()
}

#[test]
fn no_equal_item_is_taken_for_the_dragged_one() {
    let cases: [(_, _, fn(&mut Vec<Twin>)); 2] = [
        ("A[B[m1] C[m2]]", "m1", |children| children.swap(0, 1)),
        ("A[m1 m2 m3]", "m3", |children| children.insert(0, Twin('z', "z".to_owned(), None))),
    ];
    for ((tree, name, change), when) in
        cases.into_iter().flat_map(|case| (0..4).map(move |when| (case, when)))
    {
        let mut app =
            Driver::new((twins(&nodes(tree)), false, Vec::new()), |ui, (roots, changes, taken)| {
                let group = Sortable::new(ui, "files").default_open();
                group.tree(ui, (), roots, |ui, twin| {
                    if twin.0 == 'A' && std::mem::take(changes) {
                        change(twin.2.as_mut().unwrap());
                    }
                    ui.label(&twin.1)
                });
                let trash = blank(ui, rect(650.0, 650.0, 750.0, 750.0)).track(Target::new("trash"));
                if let Some(items) = trash.take_items(&group) {
                    taken.extend(items.remove_from(roots).into_iter().map(|twin| twin.1));
                }
                drop(group.finish());
            });
        app.lift(app.find(name).center(), NOWHERE);
        app.state.1 = true;
        app.frames(when);
        app.release(Primary);
        assert_eq!(app.state.2, [name], "{tree}, {when} frames before");
    }
}

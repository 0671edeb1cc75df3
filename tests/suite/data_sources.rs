//! Collections over data that is no `Vec` of items, and what a move tells about it.

use std::collections::{BTreeMap, VecDeque};

use egui::{Modifiers, ScrollArea, pos2};
use egui_pointer::{ApplyErrorKind, Edit, Move, RowState, Slot, prelude::*, testing::Driver};

use crate::common::*;

#[test]
fn a_move_tells_keys_indices_neighbours_and_origins() {
    let mut app = Driver::new(
        (VecDeque::from(["a", "b", "c", "d", "e"]), Vec::new()),
        |ui, (order, moves)| {
            let group = Sortable::new(ui, "list").selectable();
            List::from_fn((), order.len(), |index| order[index])
                .show(&group, ui, |ui, row| ui.label(row.key));
            moves.extend(group.finish());
        },
    );
    Sortable::<&str>::new(&app.ctx, "list").select(["a", "b", "e"]);
    app.drag(app.find("a").center(), above(app.find("d")));
    let place = |slot: &Slot<&'static str>| (slot.after, slot.index, slot.before);
    let told = |moved: &Move<&'static str>| -> Vec<_> {
        moved
            .items
            .iter()
            .map(|item| (item.key, place(&item.origin), place(&item.to), item.new_index))
            .collect()
    };
    let to = (Some("c"), 3, Some("d"));
    let moved = app.state.1[0].clone();
    assert_eq!(
        told(&moved),
        [
            ("a", (None, 0, Some("c")), to, 1),
            ("b", (None, 1, Some("c")), to, 2),
            ("e", (Some("d"), 4, None), to, 3)
        ]
    );

    let order = app.state.0.make_contiguous();
    let undo = moved.apply_to_slice(order).unwrap();
    assert_eq!(order, ["c", "a", "b", "e", "d"]);
    assert_eq!(
        told(&moved.inverse().unwrap())
            .iter()
            .map(|item| (item.0, item.2, item.3))
            .collect::<Vec<_>>(),
        [
            ("a", (None, 0, Some("c")), 0),
            ("b", (None, 0, Some("c")), 1),
            ("e", (Some("d"), 5, None), 4)
        ]
    );
    undo.apply_to_slice(order).unwrap();
    assert_eq!(order, ["a", "b", "c", "d", "e"]);
    assert_eq!(
        moved.apply_to_slice(&mut order[1..]),
        Err(ApplyErrorKind::LengthChanged.into()),
        "the indices are those of another slice"
    );
}

#[test]
fn a_filtered_or_reversed_view_moves_within_the_whole_list() {
    let views: [(Options<u32>, &str, [u32; 6]); 3] = [
        (|list| list.only([0, 2, 4]), "2", [1, 2, 3, 0, 4, 5]),
        (|list| list.reversed(), "3", [1, 2, 0, 3, 4, 5]),
        (|list| list.only([0, 9, 2, 2, 4]).reversed(), "4", [1, 2, 3, 0, 4, 5]),
    ];
    for (view, row, expected) in views {
        let mut app = Driver::new((0..6).collect::<Vec<u32>>(), move |ui, items| {
            let group = Sortable::new(ui, "list");
            view(List::new((), items)).show(&group, ui, |ui, item| ui.label(item.to_string()));
            group.finish().iter().for_each(|moved| _ = moved.apply(items));
        });
        app.drag(app.find("0").center(), below(app.find(row)));
        assert_eq!(app.state, expected);
    }
}

#[test]
fn a_reversed_tree_shows_and_drops_the_last_child_first() {
    let mut app = Driver::new(nodes("A B G[C D]"), |ui, roots| {
        let group = Sortable::new(ui, "tree").selectable().default_open();
        List::new((), roots).reversed().show_tree(&group, ui, |ui, node| ui.label(&node.name));
        group.finish().iter().for_each(|moved| _ = moved.apply(roots));
    });
    assert!(["G", "D", "C", "B", "A"].map(|row| app.find(row).top()).is_sorted());
    Sortable::<String>::new(&app.ctx, "tree").select(["A", "B"].map(String::from));
    app.drag(app.find("A").center(), above(app.find("D")));
    assert_eq!(text(&app.state), "G[C D A B]");
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Entry {
    Folder(u8),
    File(char),
}

use Entry::{File, Folder};

#[derive(Default)]
struct World {
    children: BTreeMap<Option<Entry>, Vec<Entry>>,
    revision: u64,
    asked: std::cell::Cell<usize>,
    undos: Vec<Move<Entry>>,
    states: BTreeMap<Entry, RowState>,
}

impl World {
    fn apply(&mut self, moved: &Move<Entry>) -> Option<Move<Entry>> {
        self.revision += 1;
        moved
            .apply_to_keys(&mut self.children, |children, (), parent| {
                children.get_mut(&parent.copied())
            })
            .ok()
    }
}

/// A tree over an arena, in which folder 2 gets its child when it is first opened.
fn arena() -> Driver<'static, World> {
    let children = [
        (None, vec![Folder(1), Folder(2), File('z')]),
        (Some(Folder(1)), vec![File('a'), File('b')]),
        (Some(Folder(2)), vec![]),
    ];
    Driver::new(World { children: children.into(), ..World::default() }, |ui, world| {
        let group = Sortable::new(ui, "world").selectable();
        let children = |key: &Entry| {
            (world.asked.update(|count| count + 1), world.children.get(&Some(*key))).1
        };
        let tree = List::tree((), &world.children[&None], children)
            .revision(world.revision)
            .open_by_default(|key| *key == Folder(1));
        let tree = tree.show(&group, ui, |ui, row| {
            (world.states.insert(row.key, **row), ui.label(format!("{:?}", row.key)))
        });
        if tree.opened.contains(&Folder(2)) {
            world.children.insert(Some(Folder(2)), vec![File('c')]);
            world.revision += 1;
        }
        for moved in group.finish() {
            let undo = world.apply(&moved);
            world.undos.extend(undo);
        }
    })
}

#[test]
fn a_tree_of_mixed_nodes_is_read_from_an_arena_and_loads_on_demand() {
    let mut app = arena();
    let before = app.state.children[&None].clone();
    app.click(app.find("File('z')").center());
    app.lift(app.find("File('z')").center(), app.find("Folder(2)").center());
    let state = |app: &Driver<'_, World>, key| {
        let RowState { index, depth, is_selected, is_dragged, is_open, is_drop_target, .. } =
            app.state.states[&key];
        (index, depth, [is_selected, is_dragged, is_open, is_drop_target])
    };
    assert_eq!(state(&app, File('z')), (2, 0, [true, true, false, false]));
    assert_eq!(state(&app, File('b')), (1, 1, [false; 4]));
    assert_eq!(state(&app, Folder(1)), (0, 0, [false, false, true, false]));
    assert_eq!(state(&app, Folder(2)), (1, 0, [false, false, false, true]));
    app.wait(0.6);
    app.move_to(above(app.find("File('c')")));
    app.release(Primary);
    assert_eq!(app.state.children[&Some(Folder(2))], [File('z'), File('c')]);
    let undo = app.state.undos.pop().unwrap();
    app.state.apply(&undo);
    assert_eq!(app.state.children[&None], before);
}

#[test]
fn a_tree_with_a_revision_is_read_again_only_when_that_changes() {
    let mut app = arena();
    app.state.asked.set(0);
    app.frames(5);
    assert_eq!(app.state.asked.get(), 0);
    app.state.apply(&Move::new([(File('z'), ())], &Slot::after((), File('a')).inside(Folder(1))));
    app.frames(1);
    assert!(app.state.asked.get() > 0 && app.find("File('z')").top() < app.find("File('b')").top());
    assert_eq!(
        app.state.apply(&Move::new([(Folder(1), ())], &Slot::end_of(()).inside(Folder(1)))),
        None
    );
}

#[test]
fn an_arena_with_a_loop_is_shown_to_an_end() {
    let app = Driver::new((), |ui, ()| {
        let group = Sortable::new(ui, "loop").default_open();
        ScrollArea::vertical().show(ui, |ui| {
            List::tree((), &[0_u8], |key| Some([(key + 1) % 3]))
                .show(&group, ui, |ui, row| ui.label(format!("{} at {}", row.key, row.depth)))
        });
    });
    assert!(app.shows("0 at 3") && !app.shows("1 at 4"));
}

#[test]
fn two_views_of_one_arena_share_their_items() {
    let children = BTreeMap::from([(None, vec![1_u32, 2, 3, 4]), (Some(1), vec![])]);
    let mut app = Driver::new(children, |ui, children| {
        let group = Sortable::new(ui, "files").selectable();
        let roots = &children[&None];
        ui.columns(2, |uis| {
            List::tree("tree", roots, |key| children.get(&Some(*key))).show(
                &group,
                &mut uis[0],
                |ui, row| ui.label(format!("tree {}", row.key)),
            );
            let grid = List::from_fn("grid", roots.len(), |index| roots[index])
                .wrapping()
                .drop_into(|row| row.key == 1);
            grid.show(&group, &mut uis[1], |ui, row| {
                ui.label(format!("icon {} {}", row.key, row.is_selected))
            });
        });
        for moved in group.finish() {
            moved
                .apply_to_keys(children, |children, _, parent| children.get_mut(&parent.copied()))
                .ok();
        }
    });
    app.click(app.find("tree 2").center());
    app.hold(Modifiers::COMMAND);
    app.click(app.find("icon 4 false").center());
    app.hold(Modifiers::NONE);
    app.drag(app.find("icon 2 true").center(), app.find("icon 1 false").center());
    assert_eq!(app.state, BTreeMap::from([(None, vec![1, 3]), (Some(1), vec![2, 4])]));
}

#[test]
fn a_copy_is_undone_and_redone_in_data_with_closure_keys() {
    #[derive(Clone, Debug, PartialEq)]
    struct Task(u32, &'static str);
    let key = |task: &Task| task.0;
    let mut app = Driver::new(
        (vec![Task(1, "A"), Task(2, "B")], Vec::<Edit<Task, (), u32>>::new()),
        move |ui, (tasks, undos)| {
            let group = Sortable::new(ui, "tasks").copy_with(Modifiers::ALT);
            List::keyed((), tasks, key).show(&group, ui, |ui, task| ui.label(task.1));
            for copied in group.copies() {
                let copy = Task(9, tasks[copied.origins[0].index].1);
                undos.extend(copied.to.insertion([copy]).apply_by(tasks, key));
            }
        },
    );
    app.hold(Modifiers::ALT);
    app.drag(app.find("A").center(), pos2(50.0, 200.0));
    let (tasks, undos) = &mut app.state;
    let copied = tasks.clone();
    assert_eq!(copied, [Task(1, "A"), Task(2, "B"), Task(9, "A")]);
    let redo = undos.pop().unwrap().apply_by(tasks, key).unwrap();
    assert_eq!(tasks[..], copied[..2]);
    _ = redo.apply_by(tasks, key).unwrap();
    assert_eq!(*tasks, copied);
}

#[test]
fn an_edit_that_cannot_be_made_comes_back_with_its_items() {
    let mut roots = nodes("A G[B C] D");
    let refused =
        Slot::end_of(()).inside("gone".to_owned()).insertion(nodes("X")).apply(&mut roots);
    assert_eq!(refused.unwrap_err().into_items(), nodes("X"));
    let undo =
        Edit::removal(["C", "G", "A"].map(|key| (key.to_owned(), ()))).apply(&mut roots).unwrap();
    assert_eq!(text(&roots), "D");
    _ = undo.apply(&mut roots).unwrap();
    assert_eq!(text(&roots), "A G[B C] D");
}

#[test]
fn a_move_into_a_named_list_inside_the_moved_item_changes_nothing() {
    let mut roots = nodes("A G[B] C");
    let moved = Move::new([("A".to_owned(), "top"), ("G".to_owned(), "top")], &Slot::end_of("G"));
    let undo = moved.apply_with(&mut roots, |roots, name| match *name {
        "top" => Some(roots),
        name => roots.iter_mut().find(|node| node.name == name)?.children.as_mut(),
    });
    assert_eq!(
        (undo.unwrap_err().kind(), text(&roots).as_str()),
        (ApplyErrorKind::InsideItself, "A G[B] C")
    );
}

#[test]
#[cfg(feature = "serde")]
fn moves_selections_and_open_folders_are_saved_and_work_again() {
    fn saved<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
    }
    let tree = || {
        Driver::new((nodes("A G[B] H[C]"), Vec::new()), |ui, (roots, moves)| {
            let group = Sortable::new(ui, "tree").selectable();
            group.tree(ui, (), roots, |ui, node| ui.label(&node.name));
            moves.extend(group.finish());
        })
    };
    let (mut app, mut later) = (tree(), tree());
    (0..2).for_each(|_| app.click(app.find("G").center()));
    app.drag(app.find("A").center(), above(app.find("B")));
    let [old, new] = [&app, &later].map(|app| Sortable::<String>::new(&app.ctx, "tree"));
    new.set_open_folders(saved(&old.open_folders()));
    new.select(saved(&*old.selection()).keys().cloned());
    later.frames(1);
    assert!(later.shows("B") && !later.shows("C") && new.selection().contains(&"G".to_owned()));

    let undo = saved(&app.state.1[0]).apply(&mut later.state.0).unwrap();
    assert_eq!(text(&later.state.0), "G[A B] H[C]");
    saved(&undo).apply(&mut later.state.0).ok();
    assert_eq!(text(&later.state.0), "A G[B] H[C]");
}

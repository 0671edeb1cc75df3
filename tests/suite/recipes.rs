//! The manual's recipes that apply moves, each played with several items while the data changes.
//!
//! The files in `recipes` are copies of the manual's code, and the first test keeps them so.

#![expect(clippy::pedantic, reason = "the manual's code is kept as short as it can be")]

use egui::Key;
use egui_pointer::testing::Driver;

use crate::common::*;

#[test]
fn every_recipe_that_applies_a_move_has_its_copy_here() {
    let read = |folder: &str| -> Vec<String> {
        let files = std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let texts = files.filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok());
        texts.map(|text| text.replace('\r', "")).collect()
    };
    let (mut copies, pages) = (read("tests/suite/recipes"), read("docs"));
    let blocks = pages.iter().flat_map(|page| page.split("```rust\n").skip(1));
    let mut recipes: Vec<&str> = blocks.filter_map(|block| block.split("```").next()).collect();
    recipes.retain(|code| {
        [".apply", ".steps()", ".remove_from"].iter().any(|call| code.contains(call))
    });
    recipes.sort_unstable();
    copies.sort_unstable();
    assert_eq!(recipes, copies);
}

fn strings(words: &str) -> Vec<String> {
    words.split(' ').map(String::from).collect()
}

/// Selects `keys`, drags the row `from` to `goal`, and makes `change` just before the release.
fn play<S, K: egui_pointer::Key>(
    app: &mut Driver<'_, S>,
    (group, keys): (&str, impl IntoIterator<Item = K>),
    (from, goal): (&str, egui::Pos2),
    change: impl FnOnce(&mut S),
) {
    egui_pointer::Sortable::<K>::new(&app.ctx, group).select(keys);
    app.lift(app.find(from).center(), goal);
    change(&mut app.state);
    app.release(Primary);
}

mod board {
    use super::*;
    include!("recipes/board.rs");

    #[test]
    fn moves_and_undoes() {
        let task = |id: u32| Task { id, title: id.to_string() };
        let columns = [vec![task(1), task(2), task(3)], vec![task(4), task(5)], Vec::new()];
        let mut app =
            Driver::new((columns, Vec::new()), |ui, (columns, undo)| board(ui, columns, undo));
        let goal = above(app.find("5"));
        play(&mut app, ("board", [1_u32, 2, 3]), ("1", goal), |(columns, _)| {
            columns[0].remove(1);
            columns[1].insert(0, task(6));
        });
        let ids = |columns: &[Vec<Task>; 3]| {
            columns.each_ref().map(|list| Vec::from_iter(list.iter().map(|task| task.id)))
        };
        let (columns, undo) = &mut app.state;
        assert_eq!(ids(columns), [vec![], vec![6, 4, 1, 3, 5], vec![]]);
        undo[0].apply(columns).unwrap();
        assert_eq!(ids(columns), [vec![1, 3], vec![6, 4, 5], vec![]]);
    }
}

mod arena {
    use super::{Driver, play};
    include!("recipes/arena.rs");

    #[test]
    fn moves_into_a_folder() {
        let children = [Some(vec![1, 2, 3, 4]), None, None, None, Some(vec![]), None];
        let node = |(id, children): (usize, _)| Node { name: id.to_string(), children };
        let mut app = Driver::new(children.into_iter().enumerate().map(node).collect(), outline);
        let goal = app.find("4").center();
        play(&mut app, ("outline", [1_usize, 3]), ("1", goal), |nodes| {
            nodes[0].children = Some(vec![4, 3, 5, 1])
        });
        assert_eq!(
            [&app.state[0].children, &app.state[4].children],
            [&Some(vec![4, 5]), &Some(vec![1, 3])]
        );
    }
}

mod filter {
    use super::*;
    include!("recipes/filter.rs");

    #[test]
    fn moves_past_hidden_items() {
        let mut app = Driver::new(strings("a1 b a2 c a3 d"), |ui, names| matches(ui, names, "a"));
        let goal = below(app.find("a3"));
        play(&mut app, ("names", strings("a1 a2")), ("a1", goal), |names| drop(names.remove(1)));
        assert_eq!(app.state, strings("c a3 a1 a2 d"));
    }
}

mod trash {
    use super::*;
    include!("recipes/trash.rs");

    #[test]
    fn removes_deletes_moves_and_undoes() {
        let mut app = Driver::new((strings("a b c d e"), Vec::new()), |ui, (list, undo)| {
            tasks(ui, list, undo)
        });
        let goal = app.find("Trash").center();
        play(&mut app, ("tasks", strings("a c")), ("a", goal), |(list, _)| {
            list.insert(0, "z".into())
        });
        assert_eq!(app.state.0, strings("z b d e"));
        app.wait(0.3);
        let goal = above(app.find("z"));
        play(&mut app, ("tasks", strings("d e")), ("d", goal), |(list, _)| list.push("y".into()));
        assert_eq!(app.state.0, strings("d e z b y"));
        app.key(Key::Delete);
        assert_eq!(app.state.0, strings("z b y"));
        (0..3).for_each(|_| app.click(app.find("Undo").center()));
        assert_eq!(app.state.0, strings("z a b c d e y"));
    }
}

mod rename {
    use super::*;
    include!("recipes/rename.rs");

    #[test]
    fn moves_layers() {
        let mut app = Driver::new((1..).zip(strings("a b c d")).collect(), |ui, all| {
            layers(ui, all, &mut None)
        });
        let goal = below(app.find("c"));
        play(&mut app, ("layers", [1_u32, 2]), ("a", goal), |all: &mut Vec<_>| drop(all.pop()));
        assert!(app.state.iter().map(|layer| layer.0).eq([3, 1, 2]));
    }
}

mod store {
    use egui_pointer::prelude::*;

    use super::*;
    include!("recipes/store.rs");

    #[test]
    fn commands_are_right_in_order_and_after_any_one_deletion() {
        let cases = [
            ([1_u32, 2], "4", [3, 4, 1, 2, 5]),
            ([1, 2], "5", [3, 4, 5, 1, 2]),
            ([3, 5], "1", [1, 3, 5, 2, 4]),
        ];
        for (moved, after, expected) in cases {
            let mut app = Driver::new((Vec::new(), Vec::new()), |ui, (commands, undos)| {
                let group = Sortable::new(ui, "store");
                List::from_fn((), 5, |index| index as u32 + 1)
                    .show(&group, ui, |ui, row| ui.label(row.key.to_string()));
                for moved in group.finish() {
                    translate(&moved, commands);
                    translate(&moved.inverse().unwrap(), undos);
                }
            });
            let goal = below(app.find(after));
            play(&mut app, ("store", moved), (&moved[0].to_string(), goal), |_| {});
            for deleted in 0..=5 {
                let without =
                    |keys: [u32; 5]| Vec::from_iter(keys.into_iter().filter(|key| *key != deleted));
                let mut order = without([1, 2, 3, 4, 5]);
                app.state.0.iter().for_each(|step| run(step, &mut order));
                assert_eq!(order, without(expected), "without {deleted}");
            }
            let mut order = expected.to_vec();
            app.state.1.iter().for_each(|step| run(step, &mut order));
            assert_eq!(order, [1, 2, 3, 4, 5]);
        }
    }
}

mod palette {
    use super::*;
    include!("recipes/palette.rs");

    #[test]
    fn copies_suggests_and_moves() {
        let mut app = Driver::new(vec!["a", "b", "c"], |ui, fields| {
            ui.label("Idea").track(Target::new("idea").drag(|| Suggestion("d")));
            form(ui, fields);
        });
        let steps: [(&[&str], _, &[&str]); 3] = [
            (&["Text", "Date"], "x", &["x", "a", "Text", "Date", "b", "c"]),
            (&["Idea"], "y", &["y", "x", "a", "Text", "Date", "d", "b", "c"]),
            (&["a", "c"], "z", &["z", "y", "x", "Text", "Date", "d", "a", "c", "b"]),
        ];
        for (keys, new, expected) in steps {
            let goal = above(app.find("b"));
            play(&mut app, ("form", keys.to_vec()), (keys[0], goal), |fields| {
                fields.insert(0, new)
            });
            app.wait(0.3);
            assert_eq!(app.state, expected);
        }
    }
}

#[expect(dead_code, reason = "the other examples apply no moves themselves")]
mod egui_dnd {
    use super::*;
    include!("recipes/egui_dnd.rs");

    #[test]
    fn examples_move_items() {
        let examples: [fn(&mut Ui, &mut Vec<String>); 3] = [
            update_on_drop,
            |ui, items| with_options(ui, items, "dnd_filter_items"),
            |ui, items| with_options(ui, items, "dnd_virtual_list"),
        ];
        for example in examples {
            let mut app = Driver::new(strings("a1 a2 a3 a4"), example);
            let goal = above(app.find("a4"));
            play(&mut app, ("list", strings("a1 a2")), ("a1", goal), |items| drop(items.remove(2)));
            assert_eq!(app.state, strings("a1 a2 a4"));
            app.wait(0.3);
            let goal = below(app.find("a4"));
            play(&mut app, ("list", strings("a1 a2")), ("a1", goal), |items| {
                items.insert(0, "a0".into())
            });
            assert_eq!(app.state, strings("a0 a4 a1 a2"));
        }
        let mut app = Driver::new(Vec::new(), dnd_infinite_scroll);
        let goal = below(app.find("Item 3"));
        play(&mut app, ("list", [0_u32, 1]), ("Item 0", goal), |items| _ = items.remove(2));
        assert_eq!(app.state[..4], [3, 0, 1, 4]);
    }
}

mod egui_ltreeview {
    use super::{Driver, play};
    include!("recipes/egui_ltreeview.rs");

    #[test]
    fn the_playground_moves_nodes() {
        let children = HashMap::from([(None, vec![4, 5, 6]), (Some(6), vec![])]);
        let mut app = Driver::new(Files { children, revision: 0, saved: None }, playground);
        let goal = app.find("Node 6").center();
        play(&mut app, ("files", [4_u32, 5]), ("Node 4", goal), |files| {
            files.children.insert(None, vec![8, 4, 5, 6]);
            files.revision += 1;
        });
        assert_eq!(app.state.children, HashMap::from([(None, vec![8, 6]), (Some(6), vec![4, 5])]));
    }
}

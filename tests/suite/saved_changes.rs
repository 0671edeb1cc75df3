//! What version 0.2 saved with serde opens and acts the same, and so does what this one saves.

use std::collections::HashMap;

use egui_pointer::{Edit, Move, OpenFolders, RowId, Selection, Slot, prelude::*, testing::Driver};
use serde::{Serialize, de::DeserializeOwned};

use crate::common::*;

/// A sample, as read from JSON and from a format that does not name its fields.
fn sample<T: DeserializeOwned>(name: &str) -> [T; 2] {
    let all: serde_json::Value =
        serde_json::from_str(include_str!("../data/serde-0.2.json")).unwrap();
    let hex = all[name]["postcard"].as_str().unwrap();
    let bytes =
        (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
    [
        serde_json::from_value(all[name]["json"].clone()).unwrap(),
        postcard::from_bytes(&bytes.collect::<Vec<_>>()).unwrap(),
    ]
}

fn round_trips<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    [
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_stdvec(value).unwrap()).unwrap(),
    ]
}

type Board = [Vec<(String, u32)>; 2];

#[test]
fn moves_and_edits_with_keys_act_as_they_did() {
    for (kind, keys) in [("keys", "abcdxym"), ("equal keys", "memtmym")] {
        let key = |number: u32| {
            keys.chars()
                .nth([0, 1, 2, 3, 10, 11, 20].iter().position(|own| *own == number).unwrap())
        };
        let board = |lists: [&[u32]; 2]| -> Board {
            lists.map(|list| {
                list.iter().map(|number| (key(*number).unwrap().to_string(), *number)).collect()
            })
        };
        let start = board([&[0, 1, 2, 3], &[10, 11]]);
        let (moved, removed) = (board([&[0, 3], &[10, 1, 2, 11]]), board([&[0, 3], &[10, 11]]));
        let inserted = board([&[0, 1, 2, 3], &[10, 20, 11]]);
        for (name, from, to) in
            [("move", &start, &moved), ("inverse", &moved, &start), ("own inverse", &moved, &start)]
        {
            for saved in sample::<Move<String, usize>>(&format!("{kind}: {name}")) {
                let mut data = from.clone();
                let undo = saved.apply(&mut data).unwrap();
                assert_eq!(data, *to, "{kind}: {name}");
                undo.apply(&mut data).unwrap();
                assert_eq!(data, *from, "{kind}: {name}");
            }
        }
        for (name, from, to) in [
            ("move as edit", &start, &moved),
            ("removal", &start, &removed),
            ("undo of removal", &removed, &start),
            ("insertion", &start, &inserted),
            ("undo of insertion", &inserted, &start),
        ] {
            for saved in sample::<Edit<(String, u32), usize>>(&format!("{kind}: {name}")) {
                let mut data = from.clone();
                _ = saved.apply(&mut data).unwrap();
                assert_eq!(data, *to, "{kind}: {name}");
            }
        }
        for slot in sample::<Slot<String, usize>>(&format!("{kind}: slot")) {
            let mut data = start.clone();
            slot.insert(&mut data[1], [("m".to_owned(), 20)]).unwrap();
            assert_eq!(data, inserted);
        }
        for selection in sample::<Selection<String>>(&format!("{kind}: selection")) {
            assert_eq!(
                selection,
                [0, 2].map(|number| key(number).unwrap().to_string()).into_iter().collect()
            );
        }
    }
}

#[test]
fn changes_made_by_code_act_as_they_did() {
    let removals = sample::<Edit<String, usize>>("code: removal");
    for (moved, removal) in sample::<Move<String, usize>>("code: move").into_iter().zip(removals) {
        let mut lists = [["a", "b"], ["x", "y"]].map(|list| list.map(String::from).to_vec());
        moved.apply(&mut lists).unwrap();
        _ = removal.apply(&mut lists).unwrap();
        assert_eq!(lists, [vec!["b"], vec!["x", "a"]]);
    }
}

#[test]
fn changes_without_keys_act_as_they_did() {
    for (name, from, to) in
        [("move", [0, 1, 2, 3], [1, 2, 0, 3]), ("inverse", [1, 2, 0, 3], [0, 1, 2, 3])]
    {
        for saved in sample::<Move<RowId>>(&format!("no keys: {name}")) {
            let mut data = from;
            saved.apply_to_slice(&mut data).unwrap();
            assert_eq!(data, to);
        }
    }
    let (all, rest) = (vec![0_u32, 1, 2, 3], vec![0, 2, 3]);
    for (name, from, to) in [("removal", &all, &rest), ("undo of removal", &rest, &all)] {
        for saved in sample::<Edit<u32, (), RowId>>(&format!("no keys: {name}")) {
            let mut data = from.clone();
            _ = saved.apply_by_index(&mut data).unwrap();
            assert_eq!(data, *to);
        }
    }
    for slot in sample::<Slot<RowId>>("no keys: slot") {
        let mut data = all.clone();
        _ = slot.insertion([9]).apply_by_index(&mut data).unwrap();
        assert_eq!(data, [0, 1, 2, 9, 3]);
    }
    assert_eq!(
        sample::<Selection<RowId>>("no keys: selection").map(|own| own.keys().len()),
        [1; 2]
    );
}

#[test]
fn changes_in_trees_act_as_they_did() {
    let (start, moved) = ("A[S[p] q] B[S[r s]] z", "A[S[] q] B[S[r p z s]]");
    for format in 0..2 {
        let edit = |name: &str| Edit::from(sample::<Move<String>>(name)[format].clone());
        let slot = &sample::<Slot<String>>("tree: slot")[format];
        for (edit, from, to) in
            [(edit("tree: move"), start, moved), (edit("tree: inverse"), moved, start)]
                .into_iter()
                .chain([(slot.insertion(nodes("n")), start, "A[S[p] q] B[S[r n s]] z")])
        {
            let mut data = nodes(from);
            _ = edit.apply(&mut data).unwrap();
            assert_eq!(text(&data), to);
        }
        let folders = &sample::<OpenFolders<String>>("tree: open folders")[format];
        assert_eq!(
            *folders,
            [("A".to_owned(), false), ("B".to_owned(), true)].into_iter().collect()
        );

        let start = HashMap::from([(0_u32, vec![1, 3, 5]), (1, vec![2]), (3, vec![4])]);
        let mut arena = start.clone();
        for (name, roots) in [("arena: move", vec![3, 5]), ("arena: inverse", vec![1, 3, 5])] {
            let saved = &sample::<Move<u32>>(name)[format];
            saved
                .apply_to_keys(&mut arena, |arena, (), parent| arena.get_mut(parent.unwrap_or(&0)))
                .unwrap();
            assert_eq!(arena[&0], roots);
        }
        assert_eq!(arena, start);
    }
}

#[test]
fn a_removal_in_a_tree_acts_as_it_did() {
    #[derive(serde::Deserialize)]
    struct Saved(String, Option<Vec<Saved>>);

    impl Item for Saved {
        type Key = String;

        fn key(&self) -> &String {
            &self.0
        }

        fn children(&mut self) -> Option<&mut Vec<Self>> {
            self.1.as_mut()
        }
    }
    let tree = r#"[["A", [["S", [["r", null]]]]], ["B", [["S", [["r", []], ["s", null]]]]]]"#;
    for removal in sample::<Edit<Saved>>("tree: removal") {
        let removed = removal
            .apply(&mut serde_json::from_str::<Vec<Saved>>(tree).unwrap())
            .unwrap()
            .into_items();
        assert!(matches!(&removed[..], [Saved(name, Some(_))] if name == "r"));
    }
}

#[test]
fn a_new_move_keeps_all_that_tells_equal_keys_apart() {
    let mut app = Driver::new((nodes("F[m] F[m x m] z"), Vec::new()), |ui, (roots, moves)| {
        let (group, mut row) = (Sortable::new(ui, "tree").default_open(), 0);
        group.tree(ui, (), roots, |ui, _| ui.label((row += 1, row).1.to_string()));
        moves.extend(group.finish());
    });
    app.drag(app.find("6").center(), above(app.find("2")));
    for saved in round_trips(&app.state.1[0]) {
        assert_eq!(saved, app.state.1[0]);
        let mut changed = nodes("new F[m] F[m y x m] z");
        saved.apply(&mut changed).unwrap();
        assert_eq!(text(&changed), "new F[m m] F[m y x] z");
    }
}

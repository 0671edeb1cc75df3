//! Moves, edits and selections, applied by code with no UI.

use std::collections::{BTreeMap, HashMap};

use egui::Modifiers;
use egui_pointer::{Move, OpenFolders, Selection, Slot};

use crate::common::*;

fn key(name: &str) -> String {
    name.to_owned()
}

#[test]
fn a_move_finds_its_lists_in_a_map() {
    let moved = Move::new([('a', "left")], &Slot::before("right", 'y'));
    let lists = [("left", vec!['a', 'b']), ("right", vec!['x', 'y'])];
    let (mut hashed, mut sorted) = (HashMap::from(lists.clone()), BTreeMap::from(lists));
    moved.apply(&mut hashed).and(moved.apply(&mut sorted)).unwrap();
    assert_eq!([&hashed["right"][..], &sorted["right"]], [['x', 'a', 'y']; 2]);
}

#[test]
fn the_inverse_names_both_old_neighbours_and_so_outlives_other_changes() {
    let mut letters: Vec<char> = "abcde".chars().collect();
    let undo =
        Move::new([('b', ()), ('d', ())], &Slot::after((), 'c')).apply(&mut letters).unwrap();
    let neighbours = |slot: &Slot<char>| [slot.after, slot.before].map(Option::unwrap);
    let slots: Vec<_> =
        undo.items.iter().map(|item| [&item.origin, &item.to].map(neighbours)).collect();
    assert_eq!(slots, [[['c', 'e'], ['a', 'c']], [['c', 'e'], ['c', 'e']]]);

    letters.splice(..0, ['x', 'y']);
    undo.apply(&mut letters).ok();
    assert_eq!(String::from_iter(letters), "xyabcde");
}

#[test]
fn the_inverse_finds_a_folder_that_the_move_has_shifted_beside_one_with_its_name() {
    let start = "a F[c] F[d] x y";
    let mut tree = nodes(start);
    let undo =
        Move::new([(key("d"), ()), (key("x"), ()), (key("y"), ())], &Slot::before((), key("a")))
            .apply(&mut tree)
            .unwrap();
    assert_eq!(text(&tree), "d x y a F[c] F[]");
    undo.apply(&mut tree).ok();
    assert_eq!(text(&tree), start);
}

#[test]
fn nothing_goes_into_a_folder_that_is_missing_flat_or_inside_the_moved_one() {
    let mut tree = nodes("F[G[]] a");
    let into = |parent| Slot::end_of(()).inside(key(parent));
    assert!(Move::new([(key("F"), ())], &into("G")).apply(&mut tree).is_err());
    assert!(
        Move::new([(key("F"), ())], &into("a"))
            .apply_by(&mut tree, |node| node.name.clone())
            .is_err()
    );
    assert_eq!(into("gone").insert(&mut tree, nodes("b")).unwrap_err().into_items(), nodes("b"));
    assert!(into("gone").insert(&mut tree, []).is_ok());
    assert_eq!(text(&tree), "F[G[]] a");

    let mut numbers = vec![1, 2];
    assert!(Move::new([(1, ())], &Slot::end_of(()).inside(2)).apply(&mut numbers).is_err());
}

#[test]
fn slots_and_open_folders_are_equal_if_they_mean_the_same() {
    assert_eq!(Slot::before((), 1), Slot::before((), 1));
    let folders = |is_open| OpenFolders::from_iter([(1, is_open)]);
    assert!(folders(true) == folders(true) && folders(true) != folders(false));
}

#[test]
fn a_click_selects_one_key_and_with_a_modifier_toggles_it() {
    let mut selection = Selection::from_iter([1, 2]);
    for (key, modifiers, expected) in [
        (3, Modifiers::COMMAND, &[1, 2, 3][..]),
        (1, Modifiers::SHIFT, &[2, 3]),
        (3, Modifiers::NONE, &[3]),
        (3, Modifiers::COMMAND, &[]),
    ] {
        selection.click(key, modifiers);
        assert_eq!(selection, expected.iter().copied().collect());
        assert_eq!(selection.is_empty(), expected.is_empty());
    }
}

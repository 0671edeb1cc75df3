//! Calls to a group that compile, and must work or warn.

use egui::Ui;
use egui_pointer::{prelude::*, testing::Driver};

use crate::common::*;

fn label(ui: &mut Ui, item: &mut &'static str) -> egui::Response {
    ui.label(*item)
}

#[test]
fn finishing_before_the_lists_gives_the_moves_and_copies_a_pass_later() {
    let mut app = Driver::new([vec!["p"], vec!["a", "b"]], |ui, lists| {
        let group = Sortable::<&str, usize>::new(ui, "form");
        for copied in group.copies() {
            copied.to.insert(&mut lists[1], ["copy"]).unwrap();
        }
        group.finish().iter().for_each(|moved| _ = moved.apply(lists));
        let group = Sortable::new(ui, "form");
        List::new(0_usize, &mut lists[0]).palette().show(&group, ui, label);
        group.list(ui, 1, &mut lists[1], label);
    });
    for row in ["a", "p"] {
        app.drag(app.find(row).center(), below(app.find("b")));
        app.wait(0.5);
    }
    assert_eq!(app.state[1], ["b", "copy", "a"]);
    assert!(texts(&app).all(|text| !text.starts_with("egui_pointer")));
}

#[test]
fn a_debug_build_warns_of_calls_that_can_do_nothing() {
    type Misuse = fn(&mut Ui, &mut [&'static str]);
    let cases: [(Misuse, &str); 7] = [
        (
            |ui, items| {
                _ = List::keyed((), items, |item| *item).show_tree(
                    &Sortable::new(ui, "g"),
                    ui,
                    label,
                );
            },
            "no children",
        ),
        (
            |ui, items| _ = Sortable::new(ui, "g").list(ui, (), items, label).drops::<u8>().count(),
            "does not accept `u8`",
        ),
        (|ui, items| _ = Sortable::new(ui, "g").list(ui, (), items, label), "Sortable::finish"),
        (
            |ui, items| {
                let group = Sortable::new(ui, "g").copy_with(egui::Modifiers::ALT);
                group.list(ui, (), items, label);
                drop(group.finish());
            },
            "Sortable::copies",
        ),
        (
            |ui, items| {
                Sortable::new(ui, "g").list(ui, 0_usize, items, label);
                assert!(Sortable::<&str>::new(ui, "g").finish().is_empty());
            },
            "another type of name",
        ),
        (
            |ui, items| {
                Sortable::new(ui, "g").list(ui, 0_usize, items, label);
                zone(ui).take_items(&Sortable::<&str>::new(ui, "g"));
            },
            "another type of name",
        ),
        (
            |ui, items| {
                Sortable::new(ui, "g").list(ui, (), items, label);
                Sortable::<String>::new(ui, "g").selection();
            },
            "another type of key",
        ),
    ];
    for (misuse, expected) in cases {
        let mut app = Driver::new(["a", "b"], move |ui, items| misuse(ui, items));
        app.hold(egui::Modifiers::ALT);
        app.drag(app.find("a").center(), below(app.find("b")));
        let is_it = |text: &str| text.contains("silent_misuse.rs") && text.contains(expected);
        assert_eq!(texts(&app).any(is_it), cfg!(debug_assertions), "{expected}");
    }
}

//! A seeded property test in which equal keys arrive, leave and move in any frame. Its truth is what
//! was painted: no item but the grabbed ones moves, goes or becomes selected.

use std::{
    collections::BTreeSet,
    sync::atomic::{AtomicUsize, Ordering},
};

use egui::{Key, Modifiers, Pos2, Ui, pos2, vec2};
use egui_pointer::{Edit, prelude::*, testing::Driver};
use fastrand::Rng;

use crate::common::*;

/// A key, and a number that only this item has, which its row shows.
type Thing = (u32, u32);
type Lists = Vec<Vec<Thing>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Habit {
    Applies,
    Vetoes,
    AppliesLate,
    TriesOnAClone,
    KeepsTwoCopies,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Items,
    Virtual,
    Filtered,
    Tree,
    ClosureKeys,
}

struct App {
    lists: Lists,
    habit: Habit,
    form: Form,
    /// Whether a view of all items is shown before the lists, or after them.
    overview: Option<bool>,
    is_zone_first: bool,
    late: Vec<(u8, Edit<Thing, usize>)>,
    /// What the last edit makes of the data, if the app applies it.
    offered: Lists,
    /// The data before and after each edit that has been applied.
    applied: Vec<[Lists; 2]>,
}

const TRASH: Pos2 = pos2(900.0, 50.0);

impl App {
    fn ui(&mut self, ui: &mut Ui) {
        let group = Sortable::new(ui, "group").selectable().insertion_line();
        self.take_removals(ui, &group, self.is_zone_first);
        ui.set_max_width(800.0);
        ui.columns(4, |uis| {
            self.show_overview(&mut uis[3], &group, true);
            for (n, items) in self.lists.iter_mut().enumerate() {
                let shown =
                    (0..items.len()).filter(|index| items[*index].1 % 4 != 0).collect::<Vec<_>>();
                let row = |ui: &mut Ui, thing: &mut Thing| starred(ui, thing.1);
                let ui = &mut uis[n];
                match self.form {
                    Form::Items => List::new(n, items).show(&group, ui, row),
                    Form::Virtual => List::new(n, items).row_height(20.0).show(&group, ui, row),
                    Form::Filtered => List::new(n, items).only(shown).show(&group, ui, row),
                    Form::Tree => List::new(n, items).reversed().show_tree(&group, ui, row),
                    Form::ClosureKeys => {
                        List::keyed(n, items, |thing| thing.0).show(&group, ui, row)
                    }
                };
            }
            self.show_overview(&mut uis[3], &group, false);
        });
        self.take_removals(ui, &group, !self.is_zone_first);
        group.finish().into_iter().for_each(|moved| self.handle(moved.into()));
        self.late.iter_mut().for_each(|(frames, _)| *frames -= 1);
        for (_, edit) in self.late.extract_if(.., |(frames, _)| *frames == 0).collect::<Vec<_>>() {
            self.apply(edit);
        }
    }

    fn show_overview(&self, ui: &mut Ui, group: &Sortable<u32, usize>, is_first: bool) {
        let all = self.lists.concat();
        if self.overview == Some(is_first) {
            let list = List::from_fn(9, all.len(), |index| all[index].0).accept_if(|_| false);
            list.show(group, ui, |ui, row| starred(ui, format!("+{}", all[row.index].1)));
        }
    }

    fn take_removals(&mut self, ui: &Ui, group: &Sortable<u32, usize>, is_due: bool) {
        if is_due {
            let trash = blank(ui, egui::Rect::from_center_size(TRASH, vec2(90.0, 90.0)))
                .track(Target::new("trash"));
            let deleted =
                ui.input(|input| input.key_pressed(Key::Delete)).then(|| group.selected_items());
            trash
                .take_items(group)
                .into_iter()
                .chain(deleted)
                .for_each(|items| self.handle(items.removal()));
        }
    }

    fn handle(&mut self, edit: Edit<Thing, usize>) {
        let mut copy = self.lists.clone();
        self.offered.clone_from(&copy);
        edit.clone().apply(&mut self.offered).ok();
        match self.habit {
            Habit::Applies => self.apply(edit),
            Habit::Vetoes => {}
            Habit::AppliesLate => self.late.push((3, edit)),
            Habit::TriesOnAClone => drop(edit.apply(&mut copy)),
            Habit::KeepsTwoCopies => {
                edit.clone().apply(&mut copy).ok();
                self.apply(edit);
                assert_eq!(copy, self.lists, "an edit does the same to a copy");
            }
        }
    }

    fn apply(&mut self, edit: Edit<Thing, usize>) {
        let before = self.lists.clone();
        if let Ok(undo) = edit.apply(&mut self.lists) {
            let mut undone = self.lists.clone();
            _ = undo.apply(&mut undone).unwrap();
            assert_eq!(undone, before, "an undo is exact");
        }
        self.applied.push([before, self.lists.clone()]);
    }
}

/// The user and the other writer.
struct Play<'p> {
    app: Driver<'static, App>,
    rng: &'p mut Rng,
    key_count: u32,
    next_number: u32,
    /// The items that the user has clicked.
    clicked: BTreeSet<u32>,
    /// The items that the gesture may move or remove.
    grabbed: BTreeSet<u32>,
    /// Whether the data has changed since the last frame began, or an edit waits.
    has_written: bool,
    changes: usize,
}

impl Play<'_> {
    /// The items that are painted as selected, in any view.
    fn selected(&self) -> BTreeSet<u32> {
        stars(&self.app).into_iter().map(|text| text.parse().unwrap()).collect()
    }

    /// Makes one change that keys can show: none that leaves them as they are, or as a vetoed edit
    /// would have.
    fn write(&mut self) {
        let (App { lists, offered, .. }, rng) = (&mut self.app.state, &mut *self.rng);
        let (before, from, to) = (lists.clone(), rng.usize(..3), rng.usize(..3));
        let index = rng.usize(..=lists[from].len());
        let thing =
            (index < lists[from].len() && rng.u8(..3) > 0).then(|| lists[from].remove(index));
        if thing.is_none() || rng.bool() {
            self.next_number += 1;
            let index = rng.usize(..=lists[to].len());
            lists[to].insert(index, thing.unwrap_or((rng.u32(..self.key_count), self.next_number)));
        }
        let keys = |list: &[Thing]| list.iter().map(|thing| thing.0).collect::<Vec<_>>();
        let is_hidden = |old: &[Thing], new: &[Thing]| {
            let is_swap = |key| {
                let places = |list: &[Thing]| {
                    (0..list.len()).filter(|at| list[*at].0 == key).collect::<Vec<_>>()
                };
                places(old) == places(new) && places(old).iter().any(|at| old[*at] != new[*at])
            };
            keys(old).into_iter().any(is_swap)
        };
        let mimics = |(offered, new): (&Vec<Thing>, &Vec<Thing>)| {
            offered != new && keys(offered) == keys(new)
        };
        if offered.iter().zip(&*lists).any(mimics)
            || is_hidden(&before[from], &lists[from])
            || is_hidden(&before.concat(), &lists.concat())
        {
            *lists = before;
        }
    }

    /// Runs frames, in any of which the other writer may act.
    fn run(&mut self, frames: usize, input: impl FnOnce(&mut Driver<'static, App>)) {
        self.app.queue(input);
        for _ in 0..frames {
            let newest = self.next_number;
            // Two changes between two frames can undo each other's traces, as no rule could see.
            if !self.has_written && self.rng.u8(..8) == 0 {
                self.write();
            }
            self.app.frames(1);
            // A failing case prints this story.
            let App { lists, habit, form, overview, .. } = &self.app.state;
            println!("{habit:?} {form:?} {overview:?} {lists:?} {:?}", stars(&self.app));
            let applied = std::mem::take(&mut self.app.state.applied);
            self.has_written = !applied.is_empty()
                || !self.app.state.late.is_empty() && self.app.state.late[0].0 < 2;
            for [before, after] in applied {
                let others = |lists: &Lists| -> Lists {
                    let others = |list: &Vec<Thing>| {
                        list.iter()
                            .copied()
                            .filter(|thing| !self.grabbed.contains(&thing.1))
                            .collect()
                    };
                    lists.iter().map(others).collect()
                };
                assert_eq!(others(&after), others(&before), "only {:?} were grabbed", self.grabbed);
                if self.app.state.is_zone_first && before != after && self.next_number > newest {
                    // A key that goes and comes between two showings of the lists has moved.
                    self.clicked.insert(self.next_number);
                }
                self.changes += usize::from(before != after);
            }
            assert!(
                self.selected().is_subset(&self.clicked),
                "{:?} but {:?}",
                self.selected(),
                self.clicked
            );
        }
    }

    /// Presses on a random row, and returns the number that it showed.
    fn press(&mut self) -> Option<u32> {
        let rows: Vec<u32> = texts(&self.app)
            .filter(|text| !text.starts_with('+'))
            .filter_map(|text| text.parse().ok())
            .collect();
        let number = self.rng.choice(rows)?;
        let pos = self.app.find(&number.to_string()).center();
        self.clicked.insert(number);
        self.run(2, |app| (app.move_to(pos), app.press(Primary)).1);
        Some(number)
    }

    fn gesture(&mut self) {
        for _ in 0..self.rng.u8(..3) {
            self.app.hold(Modifiers::COMMAND);
            self.press();
            self.run(3, |app| (app.release(Primary), app.hold(Modifiers::NONE)).1);
        }
        // An item that the writer has taken to an earlier list is painted as selected a pass later.
        self.has_written = true;
        self.run(1, |_| {});
        self.grabbed = self.selected();
        if self.rng.u8(..6) == 0 {
            return self.run(30, |app| app.key(Key::Delete));
        }
        let clicked = self.clicked.clone();
        let Some(number) = self.press() else { return };
        self.clicked = clicked;
        if !self.grabbed.contains(&number) {
            self.grabbed = [number].into();
        }
        self.run(4, |app| app.move_to(pos2(850.0, 500.0)));
        let goal = if self.rng.u8(..5) == 0 {
            TRASH
        } else {
            pos2(self.rng.f32() * 600.0, self.rng.f32() * 120.0)
        };
        self.run(4, |app| app.move_to(goal));
        self.run(4, |app| app.release(Primary));
        self.app.wait(0.3);
        self.run(1, |_| {});
    }
}

#[test]
fn no_item_but_the_grabbed_ones_moves_goes_or_becomes_selected() {
    use {Form::*, Habit::*};
    let changes = AtomicUsize::new(0);
    for_each_seed(120, |rng| {
        let (key_count, mut numbers) = ([2, 6, 1000][rng.usize(..3)], 1..);
        let list = |_| {
            numbers
                .by_ref()
                .take(rng.usize(..7))
                .map(|number| (rng.u32(..key_count), number))
                .collect()
        };
        let state = App {
            lists: (0..3).map(list).collect(),
            habit: rng
                .choice([Applies, Vetoes, AppliesLate, TriesOnAClone, KeepsTwoCopies])
                .unwrap(),
            form: rng.choice([Items, Virtual, Filtered, Tree, ClosureKeys]).unwrap(),
            overview: rng.bool().then(|| rng.bool()),
            is_zone_first: rng.bool(),
            late: Vec::new(),
            offered: Vec::new(),
            applied: Vec::new(),
        };
        let app = Driver::new(state, |ui, app| app.ui(ui));
        let (clicked, grabbed) = Default::default();
        let mut play = Play {
            app,
            rng,
            key_count,
            next_number: 100,
            clicked,
            grabbed,
            has_written: false,
            changes: 0,
        };
        (0..3).for_each(|_| play.gesture());
        changes.fetch_add(play.changes, Ordering::Relaxed);
    });
    assert!(
        changes.into_inner() > 80 || std::env::var("SEEDS").is_ok(),
        "too few gestures did anything"
    );
}

//! A seeded property test that reorders every kind of data, and compares it with what the user saw.

use std::sync::atomic::{AtomicUsize, Ordering};

use egui::{Modifiers, Pos2, Rect, Ui, vec2};
use egui_pointer::{Edit, Indicator, Key, RowId, RowState, prelude::*, testing::Driver};
use fastrand::Rng;

use crate::common::*;

/// A key, which other items may have too, and a number that only this item has.
type Thing = (u32, u32);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Items,
    /// A part of each list, given as a slice of its own.
    Page,
    ClosureKeys,
    NoKeys,
    /// Lists of numbers, read through a shared reference.
    Arena,
}

/// An undo, in the terms of any of the sources.
type Undo = Box<dyn FnOnce(&mut Vec<Vec<Thing>>)>;

struct App {
    lists: Vec<Vec<Thing>>,
    source: Source,
    /// Rows whose numbers divide by this are filtered out.
    filter: Option<u32>,
    /// Slots before rows whose keys divide by this are refused.
    refuses: Option<u32>,
    hidden_list: Option<usize>,
    /// The rows that were shown in each list, and whether they were selected.
    shown: Vec<Vec<(u32, Rect, bool)>>,
    marker: Option<Pos2>,
    undos: Vec<Undo>,
}

impl App {
    fn ui(&mut self, ui: &mut Ui) {
        (self.marker, self.shown) = (None, vec![Vec::new(); self.lists.len()]);
        match self.source {
            Source::Items | Source::Page => self.show(ui, |edit, lists| edit.apply(lists).ok()),
            Source::ClosureKeys => {
                self.show(ui, |edit, lists| edit.apply_by(lists, |thing| thing.0).ok());
            }
            Source::Arena => {
                self.show(ui, |edit, lists| edit.apply_by(lists, |thing| thing.1).ok());
            }
            Source::NoKeys => self.show::<RowId>(ui, |edit, lists| edit.apply_by_index(lists).ok()),
        }
    }

    fn show<K: TestKey>(
        &mut self,
        ui: &mut Ui,
        apply: fn(Edit<Thing, usize, K>, &mut Vec<Vec<Thing>>) -> Option<Edit<Thing, usize, K>>,
    ) {
        let group = Sortable::<K, usize>::new(ui, "group").selectable().insertion_line();
        ui.set_max_width(600.0);
        ui.columns(self.lists.len(), |uis| {
            for (n, ui) in uis
                .iter_mut()
                .enumerate()
                .filter(|(n, _)| Some(*n) != self.hidden_list)
                .collect::<Vec<_>>()
            {
                K::show_list(self, &group, ui, n);
                _ = Sortable::<K, usize>::new(ui, "group").selection();
            }
        });
        let trash = blank(ui, rect(800.0, 0.0, 900.0, 100.0)).track(Target::new("trash"));
        let removal = trash.take_items(&group).map(|items| items.removal());
        for edit in removal.into_iter().chain(group.finish().into_iter().map(Edit::from)) {
            let undo =
                apply(edit, &mut self.lists).expect("an edit of items that are there can be made");
            self.undos
                .push(Box::new(move |lists| _ = apply(undo, lists).expect("an undo can be made")));
        }
    }

    fn numbers(&self) -> Vec<Vec<u32>> {
        self.lists.iter().map(|list| list.iter().map(|thing| thing.1).collect()).collect()
    }
}

/// The two types of key that the sources have.
trait TestKey: Key {
    fn show_list(app: &mut App, group: &Sortable<Self, usize>, ui: &mut Ui, n: usize);
}

/// What a list needs beside its items.
struct View<'v> {
    things: Vec<Thing>,
    /// How many items of the whole list come before those that the list was given.
    skipped: usize,
    filter: Option<u32>,
    refuses: Option<u32>,
    shown: &'v mut Vec<(u32, Rect, bool)>,
    marker: &'v mut Option<Pos2>,
}

impl App {
    fn view(&mut self, n: usize) -> (&mut [Thing], View<'_>) {
        let len = self.lists[n].len();
        let page = if self.source == Source::Page && len > 3 { 1..len - 1 } else { 0..len };
        let (things, filter) =
            (self.lists[n].clone(), self.filter.filter(|_| self.source != Source::Page));
        let view = View {
            things,
            skipped: page.start,
            filter,
            refuses: self.refuses,
            shown: &mut self.shown[n],
            marker: &mut self.marker,
        };
        (&mut self.lists[n][page], view)
    }
}

impl View<'_> {
    fn show<T, K: Key>(self, list: List<'_, T, usize, K>, group: &Sortable<K, usize>, ui: &mut Ui) {
        let Self { things, skipped, filter, refuses, shown, marker } = self;
        let line = std::cell::Cell::new(None);
        let list = match filter {
            Some(filter) => {
                list.only((0..things.len()).filter(|index| things[*index].1 % filter != 0))
            }
            None => list,
        };
        let list = list.accept_at(|_, slot| {
            refuses
                .zip(things.get(skipped + slot.index))
                .is_none_or(|(refuses, next)| next.0 % refuses != 0)
        });
        let list = list.indicator(|indicator, _| {
            match indicator {
                Indicator::Line(ends) => line.set(Some(ends[0])),
                Indicator::Into(rect) => line.set(Some(rect.min)),
                _ => {}
            }
            None
        });
        list.show(group, ui, |ui, _| {
            let row = RowState::current().unwrap();
            let number = things[skipped + row.index].1;
            shown.push((number, ui.label(number.to_string()).rect, row.is_selected));
        });
        assert!(marker.is_none() || line.get().is_none(), "one marker shows at a time");
        *marker = marker.or(line.get());
    }
}

impl TestKey for u32 {
    fn show_list(app: &mut App, group: &Sortable<Self, usize>, ui: &mut Ui, n: usize) {
        let source = app.source;
        let (items, view) = app.view(n);
        match source {
            Source::Arena => {
                view.show(List::from_fn(n, items.len(), |index| items[index].1), group, ui);
            }
            Source::ClosureKeys => view.show(List::keyed(n, items, |thing| thing.0), group, ui),
            _ => view.show(List::new(n, items), group, ui),
        }
    }
}

impl TestKey for RowId {
    fn show_list(app: &mut App, group: &Sortable<Self, usize>, ui: &mut Ui, n: usize) {
        let (items, view) = app.view(n);
        view.show(List::unkeyed(n, items), group, ui);
    }
}

fn random_app(rng: &mut Rng) -> App {
    let source = [Source::Items, Source::Page, Source::ClosureKeys, Source::NoKeys, Source::Arena]
        [rng.usize(..5)];
    // A slice does not tell where in its list it lies, so only its neighbours can tell equal keys
    // apart.
    let keys = if source == Source::Page { u32::MAX } else { [1, 3, 1000][rng.usize(..3)] };
    let mut numbers = 1..;
    let list = |_| {
        numbers.by_ref().take(rng.usize(..8)).map(|number| (rng.u32(1..=keys), number)).collect()
    };
    let lists = (0..3).map(list).collect();
    let (filter, refuses) = ((rng.u8(..3) == 0).then_some(3), (rng.u8(..3) == 0).then_some(2));
    App {
        lists,
        source,
        filter,
        refuses,
        hidden_list: None,
        shown: Vec::new(),
        marker: None,
        undos: Vec::new(),
    }
}

/// Drags at random, and checks the data. Returns whether that has changed.
fn drag_and_check(app: &mut Driver<'_, App>, rng: &mut Rng) -> bool {
    let rows: Vec<(u32, Rect, bool)> = app.state.shown.concat();
    let Some(&(grabbed, from, _)) = rng.choice(&rows) else { return false };
    app.hold(Modifiers::COMMAND);
    (0..rng.u8(..3)).for_each(|_| app.click(rng.choice(&rows).unwrap().1.center()));
    app.hold(Modifiers::NONE);
    let selected: Vec<u32> =
        app.state.shown.concat().iter().filter(|row| row.2).map(|row| row.0).collect();
    let carried = if selected.contains(&grabbed) { selected } else { vec![grabbed] };

    let is_trashed = rng.u8(..6) == 0;
    app.lift(from.center(), from.center() + vec2(10.0, 0.0));
    app.state.hidden_list = (rng.u8(..4) == 0).then(|| rng.usize(..3));
    app.frames(rng.usize(1..8));
    app.move_to(if is_trashed {
        Pos2::new(850.0, 50.0)
    } else {
        Pos2::new(rng.f32() * 600.0, rng.f32() * 150.0)
    });
    let (before, marker, shown) = (app.state.numbers(), app.state.marker, app.state.shown.clone());
    app.take_events();
    app.release(Primary);
    let (after, is_dropped) =
        (app.state.numbers(), matches!(outcomes(&app.take_events())[..], [Outcome::Dropped(_)]));
    assert_eq!(
        is_dropped,
        is_trashed || marker.is_some(),
        "a drop is told just where one was shown"
    );

    let others = |lists: &[Vec<u32>]| -> Vec<Vec<u32>> {
        lists
            .iter()
            .map(|list| list.iter().copied().filter(|number| !carried.contains(number)).collect())
            .collect()
    };
    assert_eq!(others(&after), others(&before), "no other item has moved");
    match marker.filter(|_| !is_trashed) {
        None if is_trashed => assert_eq!(after, others(&before)),
        None => assert_eq!(after, before),
        Some(marker) => {
            let n = (marker.x / 200.0) as usize;
            let stays = |is_above: bool| {
                shown[n]
                    .iter()
                    .filter(move |row| (row.1.center().y < marker.y) == is_above)
                    .map(|row| row.0)
                    .filter(|number| !carried.contains(number))
            };
            let expected: Vec<u32> =
                stays(true).chain(carried.iter().copied()).chain(stays(false)).collect();
            let actual: Vec<u32> =
                after[n].iter().copied().filter(|number| expected.contains(number)).collect();
            assert_eq!(actual, expected, "the items are where the marker was");
        }
    }
    app.state.hidden_list = None;
    app.wait(0.4);
    assert!(is_idle(app), "the UI has come to rest");
    after != before
}

#[test]
fn the_grabbed_rows_and_no_others_end_where_the_marker_was_and_undo_restores_them() {
    let changes = AtomicUsize::new(0);
    for_each_seed(80, |rng| {
        let mut app = Driver::new(random_app(rng), |ui, app| app.ui(ui));
        let mut history = Vec::new();
        for _ in 0..4 {
            let (before, undos) = (app.state.lists.clone(), app.state.undos.len());
            changes.fetch_add(drag_and_check(&mut app, rng).into(), Ordering::Relaxed);
            history.extend((app.state.undos.len() > undos).then_some(before));
        }
        while let Some(undo) = app.state.undos.pop() {
            undo(&mut app.state.lists);
            assert_eq!(Some(&app.state.lists), history.pop().as_ref());
        }
    });
    assert!(
        changes.into_inner() > 120 || std::env::var("SEEDS").is_ok(),
        "too few drags did anything"
    );
}

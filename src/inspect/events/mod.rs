//! The event inspector: a timeline and a table of one recording, and the layer's state now.

mod details;
mod files;
mod filter;
mod gestures;
mod index;
mod now;
mod other_windows;
mod overlay;
mod rows;
mod search;
mod table;
mod timeline;

use egui::{Context, Ui};

use super::{FrameLink, axis::Axis, fill_silently, kept, silence};
use crate::{Recorder, Recording};
use files::Files;
use filter::Filter;
use index::Index;
use other_windows::Marks;

/// With less height than this, the inspector scrolls.
const LEAST_HEIGHT: f32 = 170.0;
/// With less height than this beneath the toolbar, the table gets the timeline's room.
const HEIGHT_FOR_TIMELINE: f32 = 320.0;

/// Shows every gesture and event, and why one did not happen.
///
/// One line adds it to an app, as a [window](Self::window) or in a [panel](Self::panel). It then
/// records for as long as it is shown.
///
/// ```
/// # egui::__run_test_ui(|ui| {
/// egui_pointer::Inspector::window(ui);
/// # });
/// ```
pub struct Inspector {
    /// The context's own events, if this inspector has any.
    live: Option<Recorder>,
    /// A recording that is shown in their place.
    opened: Option<Recorder>,
    view: View,
    files: Files,
    shows_hit_list: bool,
    link: FrameLink,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Gestures,
    Events,
    Now,
}

/// What is shown of one recording.
struct View {
    tab: Tab,
    open_gesture: table::OpenGesture,
    /// A frame that was chosen in the profiler, and has no events here.
    empty_frame: Option<u64>,
    index: Index,
    filter: Filter,
    axis: Axis,
    /// Whether the newest events stay in sight.
    follows: bool,
    /// The number of the chosen entry.
    chosen: Option<u64>,
    /// The table is to scroll to it.
    is_new_choice: bool,
    /// The row that the table last followed to.
    newest_row: Option<u64>,
}

impl Inspector {
    /// Shows the context's inspector in a window.
    pub fn window(ctx: &Context) {
        if super::is_replaying(ctx) {
            return;
        }
        let window =
            egui::Window::new("Pointer events").default_size([520.0, 560.0]).min_height(320.0);
        let corner = ctx.content_rect().right_top() + egui::vec2(-560.0, 16.0);
        // Collapsed, it goes on recording.
        Self::of(ctx).lock().renew_lease(ctx);
        if let Some(shown) = window.default_pos(corner).show(ctx, Self::panel) {
            silence(&shown.response, 8.0);
        }
    }

    /// Shows the context's inspector in the rest of `ui`.
    pub fn panel(ui: &mut Ui) {
        let inspector = Self::of(ui);
        let mut inspector = inspector.lock();
        inspector.renew_lease(ui);
        inspector.ui(ui);
    }

    /// Makes an inspector that shows what `recorder` records. You keep it yourself and show it with
    /// [`Self::ui`]. It records even while it is not shown.
    pub fn watching(recorder: Recorder) -> Self {
        Self::new(Some(recorder))
    }

    /// Makes an inspector that shows a finished recording. You keep it yourself and show it with
    /// [`Self::ui`].
    pub fn viewing(recording: Recording) -> Self {
        let mut inspector = Self::new(None);
        inspector.open(Some(recording));
        inspector
    }

    fn new(live: Option<Recorder>) -> Self {
        Self {
            live,
            opened: None,
            view: View::new(),
            files: Files::default(),
            shows_hit_list: false,
            link: FrameLink::default(),
        }
    }

    fn of(ctx: &Context) -> std::sync::Arc<egui::mutex::Mutex<Self>> {
        kept(ctx, || Self::watching(Recorder::start(ctx)))
    }

    fn renew_lease(&self, ctx: &Context) {
        if let Some(live) = &self.live {
            let mut tape = live.tape();
            (tape.viewer, tape.lease) = (ctx.viewport_id(), Some(2));
        }
    }

    /// `None` goes back to the live events.
    fn open(&mut self, recording: Option<Recording>) {
        self.view = View::new();
        if let Some(recording) = &recording {
            self.view.index.update(recording, &self.view.filter);
            self.view.fit();
        }
        self.opened = recording.map(Recorder::detached);
    }

    /// Shows this inspector in the rest of `ui`.
    pub fn ui(&mut self, ui: &mut Ui) {
        if let Some(live) = &self.live {
            live.tape().viewer = ui.viewport_id();
        }
        if let Some(recording) =
            self.files.take_opened(ui, ui.available_rect_before_wrap(), self.live.is_none())
        {
            self.open(Some(recording));
        }
        let Some(recorder) = self.shown() else { return };
        let (is_live, chosen_before) = (self.opened.is_none(), self.view.chosen);
        let from_profiler = self.link.take_choice(ui).filter(|_| is_live);
        let mut leaves_file = false;
        fill_silently(ui, "inspector", LEAST_HEIGHT, |ui| {
            leaves_file = self.toolbar(ui, &recorder);
            self.files.show_message(ui);
            self.contents(ui, &recorder.tape().recording, from_profiler);
        });

        let chosen = self.view.chosen.filter(|_| is_live);
        let chosen =
            chosen.and_then(|number| index::entry(&recorder.tape().recording, number).cloned());
        if let Some(entry) =
            chosen.as_ref().filter(|_| from_profiler.is_none() && self.view.chosen != chosen_before)
        {
            self.link.choose(ui, entry.frame);
        }
        Marks { chosen, shows_hit_list: self.shows_hit_list }.show(ui);
        if leaves_file {
            self.open(None);
            ui.request_repaint();
        }
    }

    fn contents(&mut self, ui: &mut Ui, recording: &Recording, from_profiler: Option<u64>) {
        let view = &mut self.view;
        view.index.update(recording, &view.filter);
        if let Some(frame) = from_profiler {
            view.choose_frame(recording, frame);
        }
        if let Some(frame) = view.empty_frame.filter(|_| view.chosen.is_none() && !view.follows) {
            ui.weak(format!("Frame {frame} has no events."));
        }
        if ui.available_height() >= HEIGHT_FOR_TIMELINE {
            view.timeline(ui, recording);
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let before = view.tab;
            if ui.selectable_value(&mut view.tab, Tab::Gestures, "Gestures").clicked() {
                view.filter = Filter::default();
                view.index.refilter(recording, &view.filter);
            }
            ui.selectable_value(&mut view.tab, Tab::Events, "Events");
            if self.opened.is_none() {
                ui.selectable_value(&mut view.tab, Tab::Now, "State now");
                ui.checkbox(&mut self.shows_hit_list, "Show hit list");
            }
            if view.tab != before {
                (view.is_new_choice, view.newest_row) = (true, None);
            }
        });
        if view.tab == Tab::Now {
            return now::show(ui);
        }
        if view.tab == Tab::Events || ui.available_height() >= LEAST_HEIGHT {
            view.filter_bar(ui, recording);
        }
        view.table_and_details(ui, recording);
    }

    fn shown(&self) -> Option<Recorder> {
        self.opened.as_ref().or(self.live.as_ref()).cloned()
    }

    /// Returns whether the user wants the live events back.
    fn toolbar(&mut self, ui: &mut Ui, recorder: &Recorder) -> bool {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let view = &mut self.view;
            if self.opened.is_none()
                && ui.button(if view.follows { "Pause" } else { "Follow" }).clicked()
            {
                view.follows = !view.follows;
                (view.chosen, view.newest_row, view.empty_frame) = (None, None, None);
            }
            let steps = [
                ("«", "Previous frame", false, true),
                ("‹", "Previous event", false, false),
                ("›", "Next event", true, false),
                ("»", "Next frame", true, true),
            ];
            for (text, hint, forward, by_frame) in steps {
                if ui
                    .add(egui::Button::new(text).min_size([22.0, 0.0].into()))
                    .on_hover_text(hint)
                    .clicked()
                {
                    view.step(&recorder.tape().recording, forward, by_frame);
                }
            }
            if ui
                .button("Fit")
                .on_hover_text("Show all of the recording. The wheel zooms, and a drag pans.")
                .clicked()
            {
                view.fit();
            }
            if self.opened.is_none() && ui.button("Clear").clicked() {
                recorder.clear();
                (view.follows, view.chosen) = (true, None);
            }
            self.files.menu(ui, recorder);
            let leaves_file =
                self.opened.is_some() && self.live.is_some() && ui.button("Back to live").clicked();
            let count = format!("{} events", recorder.tape().recording.len());
            ui.add(egui::Label::new(egui::RichText::new(count).weak()).extend());
            leaves_file
        })
        .inner
    }
}

impl View {
    fn new() -> Self {
        Self {
            tab: Tab::Gestures,
            open_gesture: table::OpenGesture::default(),
            empty_frame: None,
            index: Index::default(),
            filter: Filter::default(),
            axis: Axis { start: 0.0, span: 4.0 },
            follows: true,
            chosen: None,
            is_new_choice: false,
            newest_row: None,
        }
    }

    fn fit(&mut self) {
        if let Some((start, end)) = self.index.time_range() {
            (self.axis, self.follows) = (Axis::around(start, end, 0.1), false);
        }
    }

    fn choose(&mut self, number: u64) {
        (self.chosen, self.is_new_choice, self.follows) = (Some(number), true, false);
        self.empty_frame = None;
        if let Some(time) = self
            .index
            .time(number)
            .filter(|time| !(self.axis.start..=self.axis.end()).contains(time))
        {
            self.axis.start = time - self.axis.span / 2.0;
        }
    }

    /// Chooses the frame's first entry, or says that it has none.
    fn choose_frame(&mut self, recording: &Recording, frame: u64) {
        let index = recording.entries.partition_point(|entry| entry.frame < frame);
        if recording.entries.get(index).is_some_and(|entry| entry.frame == frame) {
            self.choose(recording.forgotten + index as u64);
        } else {
            (self.chosen, self.empty_frame, self.follows) = (None, Some(frame), false);
        }
    }

    /// Goes to the next entry that passes the filter: in another frame, if `by_frame`.
    fn step(&mut self, recording: &Recording, forward: bool, by_frame: bool) {
        let from =
            self.chosen.and_then(|number| Some((number, index::entry(recording, number)?.frame)));
        let (first, end) = (recording.forgotten, recording.forgotten + recording.len() as u64);
        let mut is_listed = self.filter.test();
        let fits = move |number: &u64| {
            index::entry(recording, *number).is_some_and(|entry| {
                is_listed(entry)
                    && !(by_frame && from.is_some_and(|(_, frame)| frame == entry.frame))
            })
        };
        let next = if forward {
            (from.map_or(first, |(number, _)| number + 1)..end).find(fits)
        } else {
            (first..from.map_or(end, |(number, _)| number)).rfind(fits)
        };
        if let Some(next) = next {
            self.choose(next);
        }
    }
}

impl std::fmt::Debug for Inspector {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Inspector").finish_non_exhaustive()
    }
}

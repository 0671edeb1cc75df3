//! The event inspector: a timeline and a table of one recording, and the layer's state now.

mod details;
mod files;
mod filter;
mod index;
mod now;
mod overlay;
mod table;
mod timeline;

use egui::{Context, Ui};

use super::{FrameLink, axis::Axis, fill_silently, kept, silence};
use crate::{Recorder, Recording};
use files::FileMenu;
use filter::Filter;
use index::Index;

/// Shows every event, and why one did not happen.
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
    files: FileMenu,
    shows_now: bool,
    shows_hit_list: bool,
    link: FrameLink,
}

/// What is shown of one recording.
struct View {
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
        Self::of(ctx).lock().renew_lease();
        if let Some(shown) = window.default_pos(corner).show(ctx, Self::panel) {
            silence(&shown.response, 8.0);
        }
    }

    /// Shows the context's inspector in the rest of `ui`.
    pub fn panel(ui: &mut Ui) {
        let inspector = Self::of(ui);
        let mut inspector = inspector.lock();
        inspector.renew_lease();
        inspector.ui(ui);
    }

    /// An inspector for the app to keep, which shows what `recorder` records, whether it is shown or not.
    pub fn watching(recorder: Recorder) -> Self {
        Self::new(Some(recorder))
    }

    /// An inspector for the app to keep, which shows a finished recording.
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
            files: FileMenu::default(),
            shows_now: false,
            shows_hit_list: false,
            link: FrameLink::default(),
        }
    }

    fn of(ctx: &Context) -> std::sync::Arc<egui::mutex::Mutex<Self>> {
        kept(ctx, || Self::watching(Recorder::start(ctx)))
    }

    fn renew_lease(&self) {
        if let Some(live) = &self.live {
            live.tape().lease = Some(2);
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
        self.shows_now = false;
    }

    /// Shows this inspector in the rest of `ui`.
    pub fn ui(&mut self, ui: &mut Ui) {
        fill_silently(ui, |ui| {
            let chosen_before = self.view.chosen;
            self.toolbar(ui);
            let Some(recorder) = self.shown() else { return };
            let is_live = self.opened.is_none();
            let tape = recorder.tape();
            let (view, recording) = (&mut self.view, &tape.recording);
            view.index.update(recording, &view.filter);
            let from_profiler = self.link.take_choice(ui).filter(|_| is_live);
            if let Some(frame) = from_profiler {
                view.choose_frame(recording, frame);
            }

            view.timeline(ui, recording);
            if is_live {
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.shows_now, false, "Events");
                    ui.selectable_value(&mut self.shows_now, true, "State now");
                    ui.separator();
                    ui.checkbox(&mut self.shows_hit_list, "Show hit list");
                });
            }
            if self.shows_now {
                now::show(ui);
            } else {
                view.filter_bar(ui, recording);
                view.table_and_details(ui, recording);
            }

            if let Some(entry) = view
                .chosen
                .and_then(|number| index::entry(recording, number))
                .filter(|_| self.live.is_some())
            {
                overlay::outline(ui, entry);
                if is_live && from_profiler.is_none() && view.chosen != chosen_before {
                    self.link.choose(ui, entry.frame);
                }
            }
        });
        if self.shows_hit_list {
            overlay::hit_list(ui);
        }
    }

    fn shown(&self) -> Option<Recorder> {
        self.opened.as_ref().or(self.live.as_ref()).cloned()
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        let Some(recorder) = self.shown() else { return };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let view = &mut self.view;
            if self.opened.is_none()
                && ui.button(if view.follows { "Pause" } else { "Follow" }).clicked()
            {
                view.follows = !view.follows;
                (view.chosen, view.newest_row) = (None, None);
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
            if let Some(recording) = self.files.show(ui, &recorder) {
                self.open(Some(recording));
            } else if self.opened.is_some()
                && self.live.is_some()
                && ui.button("Back to live").clicked()
            {
                self.open(None);
            }
            ui.weak(format!("{} events", recorder.tape().recording.len()));
        });
    }
}

impl View {
    fn new() -> Self {
        Self {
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
        if let Some(time) = self
            .index
            .time(number)
            .filter(|time| !(self.axis.start..=self.axis.end()).contains(time))
        {
            self.axis.start = time - self.axis.span / 2.0;
        }
    }

    /// Chooses the frame's first entry, or, if it has none, the next there is.
    fn choose_frame(&mut self, recording: &Recording, frame: u64) {
        if let Some(last) = recording.len().checked_sub(1) {
            self.choose(
                recording.forgotten
                    + recording.entries.partition_point(|entry| entry.frame < frame).min(last)
                        as u64,
            );
        }
    }

    /// Goes to the next entry that passes the filter: in another frame, if `by_frame`.
    fn step(&mut self, recording: &Recording, forward: bool, by_frame: bool) {
        let from =
            self.chosen.and_then(|number| Some((number, index::entry(recording, number)?.frame)));
        let (first, end) = (recording.forgotten, recording.forgotten + recording.len() as u64);
        let fits = |number: &u64| {
            index::entry(recording, *number).is_some_and(|entry| {
                self.filter.passes(entry)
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

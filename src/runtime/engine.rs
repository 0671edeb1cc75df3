//! Runs the stages of a pass in order.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use egui::{Context, Event, FullOutput, Key, Modifiers, RawInput, ViewportId, ViewportIdMap};

use super::{
    open_pass::{OpenPass, PassInfo},
    shared::{self, Request},
    stage,
    window::{WindowState, Windows, reclaim, unpublish},
};
use crate::{
    egui_internals::WhichPass,
    event::{Input, Payload, PointerId},
    features::{
        auto_scroll::{AutoScroller, ScrolledWindow},
        egui_payloads::EguiPayloads,
        press_arbitration,
        previews::Previews,
        recording::{self, RecordedPass, RunningTapes},
        screen_reader,
    },
    input::Platform,
    machine::{Conditions, EventLogs, Machine, PassReport},
    record::names,
};

#[derive(Default)]
pub(super) struct Engine {
    machine: Machine,
    logs: EventLogs,
    windows: ViewportIdMap<WindowState>,
    /// A buffer for inputs that go before all that are queued.
    urgent: Vec<Input>,
    /// Stands in between passes, so that the real report has one owner and can be used again.
    blank_report: Arc<PassReport>,

    previews: Previews,
    auto_scroller: AutoScroller,
    egui_payloads: EguiPayloads,
}

/// The payload that zones are shown when the inspector wants to know them.
struct ZoneSurvey;

impl Engine {
    /// The stages from the pass's input to the moment at which the app's UI can run.
    pub fn begin_pass(&mut self, ctx: &Context, viewport: ViewportId) -> Box<OpenPass> {
        stage!("begin_pass");
        let tapes = running_tapes(ctx, viewport);
        self.forget_last_pass(ctx, viewport);
        self.follow_requests(ctx, viewport);
        self.gather_inputs(ctx, viewport);
        self.auto_scroll(ctx, viewport);
        let mouse_before = self
            .machine
            .pointer(viewport, PointerId::Mouse)
            .and_then(crate::machine::Pointer::pos_in_app);
        let escapes = self.run_machine(ctx, viewport, !tapes.is_empty());
        self.fill_report(ctx, viewport, escapes);
        self.update_egui(ctx, viewport, escapes);
        self.record(ctx, viewport, &tapes, mouse_before);
        self.ask_for_passes(ctx, viewport);
        self.open(ctx, viewport)
    }

    /// The stages after the app's UI, which need the pass to be still running.
    pub fn end_pass(&mut self, ctx: &Context, viewport: ViewportId) {
        stage!("end_pass");
        let (Some(window), machine) = (self.windows.get_mut(&viewport), &self.machine) else {
            return;
        };
        unpublish(ctx, viewport);
        Arc::make_mut(&mut window.hits.layers).survey(ctx, WhichPass::Running);
        window.publish(ctx, viewport);

        let egui_pointer = window.translator.egui_pointer();
        self.egui_payloads.end(ctx, viewport, egui_pointer, machine, &mut window.inputs);
        self.urgent.extend(window.presses.end(ctx, machine.pointer(viewport, egui_pointer)));
        window.focus.end(ctx, &window.hits.list, machine, &mut window.inputs);
        screen_reader::describe(ctx, &window.hits);
        window.narrator.speak(ctx, viewport, machine, &window.report, &window.hits.list);
        if let Some(typed) = shared::with(ctx, |shared| shared.tapes.typed_words()).flatten() {
            ctx.output(|output| typed.learn(&output.events));
        }
        {
            stage!("preview");
            self.previews.paint(ctx, viewport, machine, &window.hits);
        }
        window.feedback.show(ctx, viewport, machine, &window.hits);
        self.queue_inputs(ctx, viewport);
        self.windows.entry(viewport).or_default().inputs.clear();
    }

    pub fn take_input(&mut self, ctx: &Context, input: &mut RawInput) {
        stage!("input");
        let window = self.windows.entry(input.viewport_id).or_default();
        window.has_closed = false;
        translate(ctx, window, input.viewport_id, &input.events);
        self.egui_payloads.amend_input(
            ctx,
            input,
            window.translator.egui_pointer(),
            &self.machine,
            &window.hits.list,
        );
    }

    /// Takes the input of the pass in which the layer was installed.
    pub fn catch_up(&mut self, ctx: &Context) {
        let viewport = ctx.viewport_id();
        let window = self.windows.entry(viewport).or_default();
        let (events, mouse) = ctx.input(|input| {
            (input.raw.events.clone(), input.pointer.latest_pos().filter(|_| !input.any_touches()))
        });
        translate(ctx, window, viewport, &events);
        translate(ctx, window, viewport, mouse.map(Event::PointerMoved).as_slice());
    }

    fn forget_last_pass(&mut self, ctx: &Context, viewport: ViewportId) {
        unpublish(ctx, viewport);
        let window = self.windows.entry(viewport).or_default();
        reclaim(&mut window.report).clear();
        Arc::make_mut(&mut window.hits.layers).survey(ctx, WhichPass::Last);
        window.hits.cache.clear();
        window.scroll_areas.forget();
    }

    fn follow_requests(&mut self, ctx: &Context, viewport: ViewportId) {
        let (requests, words) = shared::with(ctx, |shared| {
            let requests: Vec<_> =
                shared.requests.extract_if(.., |(window, _)| *window == viewport).collect();
            (requests, shared.words.clone())
        })
        .unwrap_or_default();
        self.windows.entry(viewport).or_default().narrator.words = words;
        for (_, request) in requests {
            let window = self.windows.entry(viewport).or_default();
            match request {
                Request::Input(input) => window.inputs.push((input, Modifiers::NONE)),
                Request::Focus(target) => window.focus.request(target),
                Request::Scroll(target, delta) => {
                    if let Some(place) = window.hits.list.position(target) {
                        window.scroll_areas.scroll_area_around(
                            ctx,
                            window.hits.list.anchor(place).widget,
                            delta,
                        );
                    }
                }
                Request::FilesAt(pos) => window.files.set_pos(pos),
                Request::Count(drag, count) => self.previews.set_count(drag, count),
                Request::Slot { drag, corner, position } => {
                    if let Some((pointer, live)) = self.machine.drag(drag) {
                        self.windows.entry(pointer.viewport).or_default().narrator.set_position(
                            drag,
                            live.state.over,
                            position,
                        );
                        self.urgent.extend(
                            (pointer.id == PointerId::Keyboard).then_some(Input::KeyPlace(corner)),
                        );
                    }
                }
            }
        }
    }

    fn gather_inputs(&mut self, ctx: &Context, viewport: ViewportId) {
        let window = self.windows.entry(viewport).or_default();
        ctx.input(|input| {
            window.files.translate(&input.raw, |sent| window.inputs.push((sent, input.modifiers)))
        });
        window.focus.begin(ctx, &window.hits.list, &self.machine, &mut window.inputs);
    }

    fn auto_scroll(&mut self, ctx: &Context, viewport: ViewportId) {
        stage!("auto_scroll");
        let WindowState { translator, inputs, hits, scroll_areas, .. } =
            self.windows.entry(viewport).or_default();
        let mut window = ScrolledWindow {
            viewport,
            egui_pointer: translator.egui_pointer(),
            inputs,
            hits,
            scroll_areas,
        };
        self.auto_scroller.scroll(ctx, &mut window, &self.machine, &mut self.urgent);
    }

    fn queue_inputs(&mut self, ctx: &Context, viewport: ViewportId) {
        let time = ctx.time();
        for input in self.urgent.drain(..) {
            self.machine.push(viewport, input, Modifiers::NONE, time);
        }
        for (input, modifiers) in &self.windows.entry(viewport).or_default().inputs {
            self.machine.push(viewport, input.clone(), *modifiers, time);
        }
    }

    /// Returns how many of the pass's Escapes ended a drag.
    fn run_machine(&mut self, ctx: &Context, viewport: ViewportId, explain: bool) -> usize {
        stage!("machine");
        let window = self.windows.entry(viewport).or_default();
        let (modifiers, is_released) =
            ctx.input(|input| (input.modifiers, input.pointer.any_released()));
        let conditions = Conditions {
            viewport,
            options: ctx.options(|options| options.input_options),
            explain,
            egui_release: is_released.then_some(window.translator.egui_pointer()),
            egui_took_payload: self.egui_payloads.egui_took_payload(),
        };
        // A discarded pass is not what the user saw, so the next does not refresh against it.
        if !window.inputs.is_empty() || ctx.current_pass_index() == 0 {
            self.machine.push(viewport, Input::Frame, modifiers, ctx.time());
        }
        self.queue_inputs(ctx, viewport);
        while let Some(closed) =
            self.windows.iter().find_map(|(id, window)| window.has_closed.then_some(*id))
        {
            let windows = &mut Windows { ctx, all: &mut self.windows };
            self.machine.close(
                windows,
                Conditions { viewport: closed, ..conditions },
                ctx.time(),
                &mut self.logs,
            );
            self.windows.remove(&closed);
            unpublish(ctx, closed);
            shared::with(ctx, |shared| shared.requests.retain(|(window, _)| *window != closed));
        }
        let escapes = self.machine.run(
            &mut Windows { ctx, all: &mut self.windows },
            conditions,
            &mut self.logs,
        );
        self.logs.retain(|viewport, _| self.windows.contains_key(viewport));
        escapes
    }

    fn fill_report(&mut self, ctx: &Context, viewport: ViewportId, escapes: usize) {
        let (window, machine) = (self.windows.entry(viewport).or_default(), &self.machine);
        let report = reclaim(&mut window.report);
        report.fill(machine, viewport, self.logs.entry(viewport).or_default());
        window.focus.follow(ctx, escapes > 0, machine, viewport, report);
        self.previews.follow(ctx, viewport, machine, report);
    }

    /// Brings egui's input, scroll areas, payload and drag in line with the machine.
    fn update_egui(&mut self, ctx: &Context, viewport: ViewportId, escapes: usize) {
        let (window, machine) = (self.windows.entry(viewport).or_default(), &self.machine);
        let (probe, egui_pointer) =
            (&mut window.hits.last_probe(ctx, viewport), window.translator.egui_pointer());
        consume_escapes(ctx, escapes);
        self.auto_scroller.follow(ctx, machine, &window.report, probe, &mut window.scroll_areas);
        window.focus.reveal(ctx, probe, &mut window.scroll_areas);
        self.egui_payloads.begin(ctx, viewport, egui_pointer, machine, &window.report);
        press_arbitration::begin(
            ctx,
            machine.pointer(viewport, egui_pointer),
            probe,
            &mut window.scroll_areas,
        );
    }

    fn record(
        &mut self,
        ctx: &Context,
        viewport: ViewportId,
        tapes: &RunningTapes,
        mouse_before: Option<egui::Pos2>,
    ) {
        if tapes.is_empty() {
            return;
        }
        stage!("record");
        let window = self.windows.entry(viewport).or_default();
        reclaim(&mut window.report).describe_pointers(&self.machine);
        let mut names =
            shared::with(ctx, |shared| std::mem::take(&mut shared.tapes.names)).unwrap_or_default();
        let probe = window.hits.last_probe(ctx, viewport);
        let pass =
            RecordedPass { log: &window.report.log, inputs: &window.inputs, mouse_before, probe };
        recording::record(ctx, tapes, pass, &mut names);
        shared::with(ctx, |shared| shared.tapes.names = names);
    }

    fn ask_for_passes(&self, ctx: &Context, viewport: ViewportId) {
        let Some(window) = self.windows.get(&viewport) else { return };
        let is_busy = self.machine.is_waiting(viewport) || !window.report.events().is_empty();
        if is_busy || window.translator.holds_a_press_back() {
            ctx.request_repaint();
        }
        // Other windows answer for the payload, show the preview and get their events only if they run.
        let has_drag_changed =
            (is_busy || !window.inputs.is_empty()) && self.previews.has_drag_from(viewport);
        for other in self.windows.keys().filter(|other| **other != viewport) {
            if has_drag_changed || self.logs.get(other).is_some_and(|log| !log.events.is_empty()) {
                ctx.request_repaint_of(*other);
            }
        }
        for pointer in self.machine.pointers_in(viewport) {
            for deadline in pointer.presses.iter().filter_map(|press| press.deadline) {
                ctx.request_repaint_after_secs((deadline - ctx.time()).max(0.0) as f32);
            }
            // eframe on the web asks for no pass when a touch is cancelled.
            if cfg!(target_arch = "wasm32") && pointer.id.is_touch() {
                ctx.request_repaint_after_secs(0.2);
            }
        }
    }

    /// Makes the empty hit list that the app's targets are added to.
    fn open(&mut self, ctx: &Context, viewport: ViewportId) -> Box<OpenPass> {
        static PASS_TOTAL: AtomicU64 = AtomicU64::new(1);

        let window = self.windows.entry(viewport).or_default();
        window.inputs.clear();
        let surveys_zones = shared::with(ctx, |shared| std::mem::take(&mut shared.surveys_zones));
        let survey = (surveys_zones == Some(true)).then(|| Payload::of(ZoneSurvey));
        let is_built = |payload: &&Payload| !payload.awaits_source() && !payload.is_abandoned();
        let mut pass = window.spare_pass.take().unwrap_or_default();
        pass.list.reset(
            self.machine.payloads().map(|(_, _, payload)| payload).filter(is_built).chain(&survey),
        );
        pass.fades.begin_pass(ctx.time());
        pass.info = PassInfo {
            report: Arc::clone(&window.report),
            number: PASS_TOTAL.fetch_add(1, Ordering::Relaxed),
            has_payloads: !pass.list.accept_tables.is_empty(),
            needs_focus_info: window.focus.is_in_use() || screen_reader::is_on(ctx),
        };
        window.publish(ctx, viewport);
        pass
    }

    /// Makes the pass's targets the hit list.
    pub fn keep_targets(&mut self, ctx: &Context, viewport: ViewportId, mut pass: Box<OpenPass>) {
        unpublish(ctx, viewport);
        let window = self.windows.entry(viewport).or_default();
        for (_, payload) in &window.report.payloads_to_build {
            payload.abandon();
        }
        #[cfg(feature = "profiler")]
        if puffin::are_scopes_on() {
            let (frame, hit_tests, events) = (
                ctx.cumulative_frame_nr_for(viewport),
                window.hits.cache.hit_tests,
                window.report.events().len(),
            );
            shared::with(ctx, |shared| {
                shared.stats.count(frame, pass.list.len(), hit_tests, events)
            });
        }
        std::mem::swap(reclaim(&mut window.hits.list), &mut pass.list);
        window.hits.cache.clear();
        pass.info.report = Arc::clone(&self.blank_report);
        self.previews.take_pictures(&mut pass.pictures);
        window.spare_pass = Some(pass);
        names::age_requests();
        window.publish(ctx, viewport);
    }

    pub fn note_output(&mut self, output: &FullOutput) {
        #[expect(clippy::iter_over_hash_type, reason = "each window is marked by itself")]
        for (viewport, window) in &mut self.windows {
            window.has_closed = !output.viewport_output.contains_key(viewport);
        }
    }
}

/// The recordings that this pass goes into. They are locked only once the shared state is not.
fn running_tapes(ctx: &Context, viewport: ViewportId) -> RunningTapes {
    let mut tapes = shared::with(ctx, |shared| shared.tapes.alive()).unwrap_or_default();
    recording::keep_running(
        &mut tapes,
        ctx.current_pass_index() == 0 && viewport == ViewportId::ROOT,
    );
    tapes
}

fn translate(ctx: &Context, window: &mut WindowState, viewport: ViewportId, events: &[Event]) {
    let platform = Platform {
        is_web: cfg!(target_arch = "wasm32"),
        options: ctx.options(|options| options.input_options),
        page_height: ctx.input_for(viewport, |input| input.viewport_rect().height()),
    };
    window.translator.translate(events, platform, &mut window.inputs);
}

/// Takes the Escapes that ended drags away from the app.
fn consume_escapes(ctx: &Context, mut count: usize) {
    if count > 0 {
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let consume = count > 0
                    && matches!(event, Event::Key { key: Key::Escape, pressed: true, .. });
                count -= usize::from(consume);
                !consume
            });
        });
    }
}

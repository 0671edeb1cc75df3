//! Runs the stages of a pass in order.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use egui::{Context, FullOutput, Modifiers, RawInput, ViewportId, ViewportIdMap};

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
        consumed_input,
        desktop::{self, Desktop},
        egui_payloads::EguiPayloads,
        focus, press_arbitration,
        previews::Previews,
        recording::{self, RecordedPass, RunningTapes, Start},
        screen_reader,
    },
    machine::{Conditions, EventLogs, Machine, PassReport, Pointer},
    options::PointerOptions,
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

    options: Arc<PointerOptions>,
    desktop: Desktop,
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
        let tapes = self.running_tapes(ctx, viewport);
        self.window(viewport).forget_last_pass(ctx, viewport);
        self.window(viewport).translate_input(ctx, viewport);
        self.follow_requests(ctx, viewport);
        self.windows.entry(viewport).or_default().add_files_and_keys(
            ctx,
            &self.machine,
            &self.options,
        );
        self.auto_scroll(ctx, viewport);
        let start = (!tapes.is_empty()).then(|| {
            Start::of(ctx, &self.machine, viewport, &self.windows.entry(viewport).or_default().hits)
        });
        let escapes = self.run_machine(ctx, viewport, !tapes.is_empty());
        self.fill_report(ctx, viewport, escapes);
        self.update_egui(ctx, viewport, escapes);
        if let Some(start) = start {
            self.record(ctx, viewport, &tapes, &start);
        }
        self.ask_for_passes(ctx, viewport);
        self.open(ctx, viewport)
    }

    /// The stages after the app's UI, in the pass that `pass` now is for egui.
    pub fn end_pass(&mut self, ctx: &Context, viewport: ViewportId, pass: WhichPass) {
        stage!("end_pass");
        let (Some(window), machine) = (self.windows.get_mut(&viewport), &self.machine) else {
            return;
        };
        unpublish(ctx, viewport);
        Arc::make_mut(&mut window.hits.layers).survey(ctx, pass);
        window.publish(ctx, viewport);

        let egui_pointer = window.translator.egui_pointer();
        self.egui_payloads.end(ctx, viewport, egui_pointer, machine, &mut window.inputs);
        window.presses.end(
            ctx,
            pass,
            machine.pointer(viewport, egui_pointer),
            &window.hits.list,
            &mut self.urgent,
        );
        window.scroll_areas.store_late_offsets(ctx);
        window.focus.end(ctx, &window.hits.list, machine, &mut window.inputs);
        if matches!(pass, WhichPass::Last) {
            window.focus.note_early_focus(ctx);
        }
        window.nodes.describe(ctx, &window.hits);
        window.narrator.speak(
            ctx,
            viewport,
            machine,
            &window.report,
            &window.hits.list,
            &self.options,
        );
        {
            stage!("preview");
            self.previews.paint(ctx, viewport, machine, &window.hits, &self.options);
        }
        window.feedback.show(
            ctx,
            viewport,
            machine,
            &window.hits,
            window.presses.is_mouse_on_control(ctx),
        );
        self.queue_inputs(ctx, viewport);
        self.windows.entry(viewport).or_default().inputs.clear();
    }

    /// The stages for a pass in which the app has shown no target and asked nothing, in a host that
    /// calls no pass hooks.
    pub fn skip_pass(&mut self, ctx: &Context, viewport: ViewportId) {
        self.window(viewport).forget_last_pass(ctx, viewport);
        reclaim(&mut self.windows.entry(viewport).or_default().hits.list).reset(std::iter::empty());
        self.window(viewport).translate_input(ctx, viewport);
        self.run_machine(ctx, viewport, false);
        let window = self.windows.entry(viewport).or_default();
        reclaim(&mut window.report).fill(
            &self.machine,
            viewport,
            self.logs.entry(viewport).or_default(),
        );
        window.inputs.clear();
        window.publish(ctx, viewport);
    }

    /// Makes the few changes to egui's input that the layer's own presses and drags need.
    pub fn amend_input(&mut self, ctx: &Context, input: &mut RawInput) {
        stage!("input");
        let viewport = input.viewport_id;
        let WindowState { translator, amendments, hits, presses, has_closed, .. } =
            self.windows.entry(viewport).or_default();
        let egui_pointer = translator.egui_pointer();
        *has_closed = false;
        amendments.clear();
        consumed_input::hide_pinches(ctx, input, amendments, &self.machine);
        presses.hide_click(input, amendments, &mut hits.last_probe(ctx, viewport));
        let pointer = self.machine.pointer(viewport, egui_pointer);
        self.egui_payloads.set_cancelling(press_arbitration::release_stuck_buttons(
            ctx, input, amendments, pointer,
        ));
        self.egui_payloads.amend_input(
            ctx,
            input,
            amendments,
            egui_pointer,
            &self.machine,
            &hits.list,
        );
    }

    /// Whether the pass is not to begin before the app's first call, so that the app can consume a
    /// key first.
    pub fn waits_for_app(&mut self, ctx: &Context) -> bool {
        let Some(window) = self.windows.get_mut(&ctx.viewport_id()) else { return false };
        let waits = !window.focus.is_lifted()
            && focus::has_starting_key(ctx, &window.hits.list, &self.options);
        if waits {
            window.focus.note_early_focus(ctx);
            focus::shield_widget(ctx, &window.hits.list, &self.options);
        }
        waits
    }

    /// Learns where the mouse is, in the pass in which the layer was installed.
    pub fn catch_up(&mut self, ctx: &Context) {
        self.window(ctx.viewport_id()).find_mouse(ctx);
    }

    fn window(&mut self, viewport: ViewportId) -> &mut WindowState {
        self.windows.entry(viewport).or_default()
    }

    fn follow_requests(&mut self, ctx: &Context, viewport: ViewportId) {
        let (requests, words) = shared::with(ctx, |shared| {
            let requests: Vec<_> =
                shared.requests.extract_if(.., |(window, _)| *window == viewport).collect();
            self.options = Arc::clone(&shared.options);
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
                Request::Note(note) => self.logs.entry(viewport).or_default().notes.push(note),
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

    fn auto_scroll(&mut self, ctx: &Context, viewport: ViewportId) {
        stage!("auto_scroll");
        let WindowState { inputs, hits, scroll_areas, report, .. } =
            self.windows.entry(viewport).or_default();
        let mut window = ScrolledWindow {
            viewport,
            inputs,
            hits,
            scroll_areas,
            edge_pans: &mut reclaim(report).edge_pans,
        };
        self.auto_scroller.scroll(
            ctx,
            &mut window,
            &self.machine,
            self.options.auto_scroll,
            &mut self.urgent,
        );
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
            hold_time: self.options.hold_time,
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
            let windows = &mut Windows { ctx, desktop: &self.desktop, all: &mut self.windows };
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
        let is_stranded = |pointer: &&Pointer| {
            (pointer.drag.is_some() || !pointer.presses.is_empty())
                && desktop::is_minimized(ctx, pointer.viewport)
        };
        let minimized = self.machine.pointers().find(is_stranded).map(|pointer| pointer.viewport);
        if let Some(minimized) = minimized {
            let windows = &mut Windows { ctx, desktop: &self.desktop, all: &mut self.windows };
            self.machine.close(
                windows,
                Conditions { viewport: minimized, ..conditions },
                ctx.time(),
                &mut self.logs,
            );
        }
        let escapes = self.machine.run(
            &mut Windows { ctx, desktop: &self.desktop, all: &mut self.windows },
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
        consumed_input::consume_escapes(ctx, escapes);
        window.wheel.consume(ctx, &window.report, probe, &mut window.scroll_areas);
        let report = reclaim(&mut window.report);
        self.auto_scroller.follow(ctx, machine, report, probe, &mut window.scroll_areas);
        report.edge_pans.extend(window.focus.reveal(ctx, probe, &mut window.scroll_areas));
        self.egui_payloads.begin(ctx, viewport, egui_pointer, machine, &window.report);
        press_arbitration::assign_drag(
            ctx,
            machine.pointer(viewport, egui_pointer),
            probe,
            &mut window.scroll_areas,
        );
    }

    /// The recordings that this pass goes into. They are locked only once the shared state is not.
    fn running_tapes(&self, ctx: &Context, viewport: ViewportId) -> RunningTapes {
        let mut tapes = shared::with(ctx, |shared| shared.tapes.alive()).unwrap_or_default();
        recording::keep_running(
            &mut tapes,
            (ctx.current_pass_index() == 0).then_some(viewport),
            |viewer| {
                viewer == ViewportId::ROOT
                    || self.windows.get(&viewer).is_some_and(|window| !window.has_closed)
            },
        );
        tapes
    }

    fn record(&mut self, ctx: &Context, viewport: ViewportId, tapes: &RunningTapes, start: &Start) {
        stage!("record");
        let window = self.windows.entry(viewport).or_default();
        reclaim(&mut window.report).describe_pointers(&self.machine);
        let taken = shared::with(ctx, |shared| {
            (shared.tapes.record, std::mem::take(&mut shared.tapes.names))
        });
        let Some((Some(record), mut names)) = taken else { return };
        let probe = window.hits.last_probe(ctx, viewport);
        let events = ctx.input(|input| window.amendments.undo(&input.raw.events).into_owned());
        let pass = RecordedPass {
            log: &window.report.log,
            inputs: &window.inputs,
            events: &events,
            start,
            probe,
        };
        record(ctx, tapes, pass, &mut names);
        shared::with(ctx, |shared| shared.tapes.names = names);
    }

    fn ask_for_passes(&self, ctx: &Context, viewport: ViewportId) {
        let Some(window) = self.windows.get(&viewport) else { return };
        let is_busy = self.machine.is_waiting(viewport) || !window.report.events().is_empty();
        if is_busy || !window.report.late_drops.is_empty() || window.translator.holds_a_press_back()
        {
            ctx.request_repaint();
        }
        // Other windows answer for the payload, show the preview and get their events only if they
        // run.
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
        let surveys_zones = shared::with(ctx, |shared| shared.surveys_zones.remove(&viewport));
        let survey = (surveys_zones == Some(true)).then(|| Payload::of(ZoneSurvey));
        let is_built = |payload: &&Payload| !payload.awaits_source() && !payload.is_abandoned();
        let mut pass = window.spare_pass.take().unwrap_or_default();
        pass.list.reset(
            self.machine.payloads().map(|(_, _, payload)| payload).filter(is_built).chain(&survey),
        );
        pass.fades.begin_pass(ctx.time());
        pass.late_arrows = std::mem::take(&mut window.focus.late_arrows);
        pass.info = PassInfo {
            report: Arc::clone(&window.report),
            number: PASS_TOTAL.fetch_add(1, Ordering::Relaxed),
            has_payloads: !pass.list.accept_tables.is_empty(),
            needs_all_stops: window.focus.needs_all_stops(),
            needs_focus_info: window.focus.needs_all_stops() || screen_reader::is_on(ctx),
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
                ctx.cumulative_frame_nr_for(ViewportId::ROOT),
                window.hits.cache.hit_tests,
                window.report.events().len(),
            );
            shared::with(ctx, |shared| {
                shared.stats.count(frame, pass.list.len(), hit_tests, events);
            });
        }
        if screen_reader::is_on(ctx) {
            focus::list_other_stops(ctx, &mut pass.list);
        }
        std::mem::swap(reclaim(&mut window.hits.list), &mut pass.list);
        window.hits.cache.clear();
        pass.info.report = Arc::clone(&self.blank_report);
        self.previews.take_pictures(ctx, &mut pass.pictures);
        pass.drop_questions.report(ctx);
        window.focus.late_arrows = std::mem::take(&mut pass.late_arrows);
        window.spare_pass = Some(pass);
        names::age_requests();
        window.publish(ctx, viewport);
    }

    /// Amends the output of a pass of `viewport`, and learns from it which windows are open.
    pub fn note_output(&mut self, viewport: Option<ViewportId>, output: &mut FullOutput) {
        if let Some(window) = viewport.and_then(|viewport| self.windows.get_mut(&viewport)) {
            window.nodes.amend_tree(&window.hits, output);
        }
        self.desktop.follow(output);
        self.previews.remove_nodes(output);
        #[expect(clippy::iter_over_hash_type, reason = "each window is marked by itself")]
        for (viewport, window) in &mut self.windows {
            window.has_closed = !output.viewport_output.contains_key(viewport);
        }
    }
}

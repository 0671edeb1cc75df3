//! Runs the stages of a pass in order.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use egui::{Context, Event, FullOutput, Key, Modifiers, RawInput, ViewportId, ViewportIdMap};

use super::{
    access,
    carried::DragEffects,
    courtesy,
    exchange::EguiPayloads,
    feedback,
    frame::{PassInfo, PassReport},
    pass::OpenPass,
    recorder, stage, store,
    window::{WindowState, Windows, reclaim},
};
use crate::{
    event::{Input, Payload, PointerAction, PointerId},
    input::Platform,
    machine::{Conditions, EventLogs, Machine, Pointer},
    record::names,
};

#[derive(Default)]
pub(super) struct Engine {
    machine: Machine,
    logs: EventLogs,
    windows: ViewportIdMap<WindowState>,
    effects: DragEffects,
    exchange: EguiPayloads,
    /// Stands in between passes, so that the real frame has one owner and can be used again.
    blank_frame: Arc<PassReport>,
}

impl Engine {
    pub fn take_input(&mut self, ctx: &Context, input: &mut RawInput) {
        stage!("input");
        let window = self.windows.entry(input.viewport_id).or_default();
        window.has_closed = false;
        translate(ctx, window, input.viewport_id, &input.events);
        self.exchange.amend_input(ctx, input, &self.machine, window);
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

    pub fn begin(&mut self, ctx: &Context, viewport: ViewportId) -> Box<OpenPass> {
        /// Zero stands for no pass.
        static PASS_TOTAL: AtomicU64 = AtomicU64::new(1);

        stage!("begin_pass");
        let (requests, mut recorders, surveys_zones) = store::read(ctx, |store| {
            let requests: Vec<_> =
                store.requests.extract_if(.., |(window, _)| *window == viewport).collect();
            (requests, store.recorders.tapes(), std::mem::take(&mut store.recorders.surveys_zones))
        })
        .unwrap_or_default();
        let is_first_pass = ctx.current_pass_index() == 0;
        recorder::keep_running(&mut recorders, is_first_pass && viewport == ViewportId::ROOT);
        let explain = !recorders.is_empty();
        unpublish(ctx, viewport);
        let (time, options, egui_released) = (
            ctx.time(),
            ctx.options(|options| options.input_options),
            ctx.input(|input| input.pointer.any_released()),
        );

        let window = self.windows.entry(viewport).or_default();
        let mut work = window.work.take().unwrap_or_default();
        reclaim(&mut window.frame).clear();
        window.survey_layers(ctx, |state| &state.prev_pass);
        window.scroll_areas.forget();
        window.cache.clear();
        let egui_pointer = window.translator.egui_pointer();
        for (_, request) in requests {
            self.effects.obey(ctx, request, window, &self.machine);
        }
        ctx.input(|input| {
            window.files.translate(&input.raw, |file_input| {
                window.inputs.push((file_input, input.modifiers));
            });
        });
        window.focus.begin(ctx, &work.stops, &self.machine, &mut window.inputs);
        self.effects.scroll(ctx, viewport, window, &mut self.machine);

        if let Some(corner) = window.steer.take() {
            // Before the arrows that the drop target left, which may take the drag out of it.
            self.machine.push_first(viewport, Input::KeySteer(corner), time);
        }
        let mouse = self
            .machine
            .pointers()
            .find(|pointer| (pointer.id, pointer.viewport) == (PointerId::Mouse, viewport));
        window.mouse_before =
            mouse.filter(|mouse| mouse.in_window && !mouse.on_silent).map(|mouse| mouse.pos);
        let had_input = !window.inputs.is_empty();
        // A discarded pass is not what the user saw, so the next does not refresh against it.
        if had_input || is_first_pass {
            self.machine.push(viewport, Input::Frame, ctx.input(|input| input.modifiers), time);
        }
        for (input, modifiers) in &window.inputs {
            self.machine.push(viewport, input.clone(), *modifiers, time);
        }
        let mut long_before: smallvec::SmallVec<[PointerId; 4]> = smallvec::SmallVec::new();
        long_before.extend(
            self.machine
                .pointers()
                .filter(|pointer| is_long_touch(pointer))
                .map(|pointer| pointer.id),
        );
        let conditions = Conditions {
            viewport,
            options,
            explain,
            egui_release: egui_released.then_some(egui_pointer),
            egui_took_payload: self.exchange.egui_took_payload(),
        };
        let escapes = self.run_machine(ctx, conditions, time);

        let window = self.windows.entry(viewport).or_default();
        consume_escapes(ctx, escapes);
        window.focus.settle(ctx, escapes > 0, &self.machine, viewport);
        let frame = reclaim(&mut window.frame);
        std::mem::swap(&mut frame.log, self.logs.entry(viewport).or_default());
        frame.fill(&mut self.machine, viewport, |pointer| {
            is_long_touch(pointer) && !long_before.contains(&pointer.id)
        });
        window.focus.mark(frame);
        self.effects.follow(ctx, viewport, window, &self.machine);
        self.exchange.begin(ctx, viewport, &self.machine, window);
        courtesy::begin(ctx, viewport, &self.machine, window);
        if explain {
            stage!("record");
            reclaim(&mut window.frame).describe_pointers(&self.machine);
            recorder::record(ctx, viewport, window, &recorders);
        }
        window.inputs.clear();

        let survey = surveys_zones.then(|| Payload::of(ZoneSurvey));
        let ready = |payload: &&Payload| !payload.awaits_source() && !payload.is_abandoned();
        work.list.reset(
            self.machine.payloads().map(|(_, _, payload)| payload).filter(ready).chain(&survey),
        );
        work.stops.clear();
        work.fades.begin_pass(time);
        work.info = PassInfo {
            frame: Arc::clone(&window.frame),
            pass: PASS_TOTAL.fetch_add(1, Ordering::Relaxed),
            has_payloads: !work.list.accept_tables.is_empty(),
            needs_focus_info: window.focus.is_in_use() || access::is_on(ctx),
        };
        publish(ctx, viewport, window);
        self.ask_for_passes(ctx, conditions, had_input);
        work
    }

    fn run_machine(&mut self, ctx: &Context, conditions: Conditions, time: f64) -> usize {
        stage!("machine");
        while let Some(closed) =
            self.windows.iter().find_map(|(id, window)| window.has_closed.then_some(*id))
        {
            let conditions = Conditions { viewport: closed, ..conditions };
            self.machine.close(
                &mut Windows { ctx, all: &mut self.windows },
                conditions,
                time,
                &mut self.logs,
            );
            self.windows.remove(&closed);
            unpublish(ctx, closed);
            store::read(ctx, |store| store.requests.retain(|(window, _)| *window != closed));
        }
        let escapes = self.machine.run(
            &mut Windows { ctx, all: &mut self.windows },
            conditions,
            &mut self.logs,
        );
        self.logs.retain(|viewport, _| self.windows.contains_key(viewport));
        escapes
    }

    fn ask_for_passes(&self, ctx: &Context, conditions: Conditions, had_input: bool) {
        let viewport = conditions.viewport;
        let Some(window) = self.windows.get(&viewport) else { return };
        let had_events = !window.frame.log.events.is_empty();
        let is_waiting = self.machine.is_waiting(viewport);
        if is_waiting || had_events || window.translator.holds_a_press_back() {
            ctx.request_repaint();
        }
        // Other windows judge the payload, show the preview and get their events only if they run.
        let drag_changed =
            (is_waiting || had_input || had_events) && self.effects.has_drag_from(viewport);
        for other in self.windows.keys().filter(|other| **other != viewport) {
            if drag_changed || self.logs.get(other).is_some_and(|log| !log.events.is_empty()) {
                ctx.request_repaint_of(*other);
            }
        }
        for pointer in self.machine.pointers().filter(|pointer| pointer.viewport == viewport) {
            for deadline in pointer.presses.iter().filter_map(|press| {
                press.deadline(pointer.id, conditions.options.max_click_duration)
            }) {
                ctx.request_repaint_after_secs((deadline - ctx.time()).max(0.0) as f32);
            }
            // eframe on the web asks for no pass when a touch is cancelled.
            if cfg!(target_arch = "wasm32") && pointer.id.is_touch() {
                ctx.request_repaint_after_secs(0.2);
            }
        }
    }

    /// Makes the pass's targets the hit list.
    pub fn keep(&mut self, ctx: &Context, viewport: ViewportId, mut work: Box<OpenPass>) {
        unpublish(ctx, viewport);
        let window = self.windows.entry(viewport).or_default();
        for (_, payload) in &window.frame.orders {
            payload.abandon();
        }
        #[cfg(feature = "profiler")]
        if puffin::are_scopes_on() {
            let counts = (
                ctx.cumulative_frame_nr_for(viewport),
                work.list.len(),
                window.cache.hit_tests,
                window.frame.log.events.len(),
            );
            store::read(ctx, |store| store.stats.count(counts.0, counts.1, counts.2, counts.3));
        }
        std::mem::swap(reclaim(&mut window.list), &mut work.list);
        window.cache.clear();
        work.info.frame = Arc::clone(&self.blank_frame);
        self.effects.take_looks(&mut work.looks);
        window.work = Some(work);
        names::age_requests();
        publish(ctx, viewport, window);
    }

    /// The part of the end of a pass that needs it to be still running.
    pub fn end(&mut self, ctx: &Context, viewport: ViewportId) {
        stage!("end_pass");
        let Some(window) = self.windows.get_mut(&viewport) else { return };
        unpublish(ctx, viewport);
        window.survey_layers(ctx, |state| &state.this_pass);
        publish(ctx, viewport, window);
        self.exchange.end(ctx, viewport, &mut self.machine, window);
        courtesy::end(ctx, viewport, &mut self.machine, window);
        window.focus.end(
            ctx,
            viewport,
            window.work.as_ref().map_or(&[], |work| &work.stops),
            &mut self.machine,
        );
        access::describe(ctx, window);
        recorder::note_typing(ctx);
        self.effects.show(ctx, viewport, window, &self.machine);
        feedback::show(ctx, viewport, window, &self.machine);
    }

    pub fn note_closed(&mut self, output: &FullOutput) {
        #[expect(clippy::iter_over_hash_type, reason = "each window is marked by itself")]
        for (viewport, window) in &mut self.windows {
            window.has_closed = !output.viewport_output.contains_key(viewport);
        }
    }
}

/// The payload that zones are shown when the inspector wants to know them.
struct ZoneSurvey;

fn translate(ctx: &Context, window: &mut WindowState, viewport: ViewportId, events: &[Event]) {
    let platform = Platform {
        is_web: cfg!(target_arch = "wasm32"),
        options: ctx.options(|options| options.input_options),
        page_height: ctx.input_for(viewport, |input| input.viewport_rect().height()),
    };
    window.translator.translate(events, platform, &mut window.inputs);
    // A drag by the keyboard gives way to a real press.
    let is_press = |(input, _): &(Input, Modifiers)| {
        matches!(input, Input::Pointer(_, PointerAction::Press(..)))
    };
    if window.inputs.iter().any(is_press) {
        window.focus.note_press();
    }
}

fn is_long_touch(pointer: &Pointer) -> bool {
    pointer.id.is_touch() && pointer.presses.iter().any(|press| press.is_long)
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

fn publish(ctx: &Context, viewport: ViewportId, window: &WindowState) {
    drop(store::read(ctx, |store| store.shown.insert(viewport, window.shown())));
}

/// Takes the window's state back from the store, so that its buffers can be used again.
fn unpublish(ctx: &Context, viewport: ViewportId) {
    drop(store::read(ctx, |store| store.shown.remove(&viewport)));
}

//! A main window and a deferred one with a tool in it. Each runs only when it is asked to, as in
//! eframe.

use std::sync::{Arc, Mutex};

use egui::{Context, Event, FullOutput, RawInput, Ui, ViewportId, ViewportIdSet, ViewportInfo};

pub struct TwoWindows {
    ctx: Context,
    main: fn(&mut Ui),
    tool: fn(&mut Ui),
    is_tool_open: bool,
    asked: Arc<Mutex<ViewportIdSet>>,
    main_output: FullOutput,
    tool_output: FullOutput,
}

fn tool_id() -> ViewportId {
    ViewportId::from_hash_of("tool")
}

impl TwoWindows {
    pub fn new(main: fn(&mut Ui), tool: fn(&mut Ui)) -> Self {
        let ctx = Context::default();
        ctx.set_embed_viewports(false);
        let asked = Arc::new(Mutex::new(
            [ViewportId::ROOT, tool_id()].into_iter().collect::<ViewportIdSet>(),
        ));
        let for_callback = Arc::clone(&asked);
        ctx.set_request_repaint_callback(move |request| {
            for_callback
                .lock()
                .unwrap()
                .extend(request.delay.is_zero().then_some(request.viewport_id));
        });
        Self {
            ctx,
            main,
            tool,
            is_tool_open: true,
            asked,
            main_output: FullOutput::default(),
            tool_output: FullOutput::default(),
        }
    }

    fn run(
        &self,
        viewport_id: ViewportId,
        events: Vec<Event>,
        show: impl FnMut(&mut Ui),
    ) -> FullOutput {
        self.asked.lock().unwrap().remove(&viewport_id);
        let screen_rect =
            Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(700.0, 700.0)));
        let mut input = RawInput { viewport_id, events, screen_rect, ..RawInput::default() };
        input.viewports.insert(
            tool_id(),
            ViewportInfo { parent: Some(ViewportId::ROOT), ..ViewportInfo::default() },
        );
        let mut output = self.ctx.run_ui(input, show);
        output.textures_delta.clear();
        output
    }

    pub fn run_main(&mut self, events: Vec<Event>) {
        self.main_output = self.run(ViewportId::ROOT, events, |ui| {
            (self.main)(ui);
            if self.is_tool_open {
                ui.show_viewport_deferred(tool_id(), egui::ViewportBuilder::default(), |_, _| {});
            }
        });
    }

    /// Runs the windows that ask for it. Returns whether they came to rest.
    pub fn settle(&mut self) -> bool {
        for _ in 0..100 {
            if self.asked.lock().unwrap().contains(&ViewportId::ROOT) {
                self.run_main(Vec::new());
            }
            if self.asked.lock().unwrap().contains(&tool_id()) {
                self.tool_output = self.run(tool_id(), Vec::new(), self.tool);
            }
        }
        self.asked.lock().unwrap().is_empty()
    }

    pub fn close_tool(&mut self) {
        self.is_tool_open = false;
        self.run_main(Vec::new());
    }

    pub fn click_in_tool(&mut self, text: &str) {
        let (_, pos) = texts(&self.tool_output).find(|(shown, _)| *shown == text).unwrap();
        let button = |pressed| Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: egui::Modifiers::NONE,
        };
        for event in [Event::PointerMoved(pos), button(true), button(false)] {
            self.tool_output = self.run(tool_id(), vec![event], self.tool);
        }
        assert!(self.settle());
    }

    /// What the main window last painted, one text to a line.
    pub fn main_texts(&self) -> String {
        texts(&self.main_output).flat_map(|(text, _)| [text, "\n"]).collect()
    }

    /// What the tool last painted, one text to a line.
    pub fn tool_texts(&self) -> String {
        texts(&self.tool_output).flat_map(|(text, _)| [text, "\n"]).collect()
    }
}

fn texts(output: &FullOutput) -> impl Iterator<Item = (&str, egui::Pos2)> {
    output.shapes.iter().filter_map(|painted| match &painted.shape {
        egui::Shape::Text(text) => {
            Some((text.galley.text(), text.pos + text.galley.rect.center().to_vec2()))
        }
        _ => None,
    })
}

//! The demo in a browser.

use egui_pointer::prelude::*;
use wasm_bindgen::{JsCast as _, JsValue, closure::Closure};
use web_sys::{DragEvent, HtmlCanvasElement};

pub fn start() {
    wasm_bindgen_futures::spawn_local(async {
        if let Err(error) = run().await {
            web_sys::console::error_1(&error);
        }
    });
}

async fn run() -> Result<(), JsValue> {
    let window = web_sys::window().ok_or("there is no window")?;
    let canvas = window.document().and_then(|document| document.get_element_by_id("demo"));
    let canvas: HtmlCanvasElement = canvas.ok_or("the page has no canvas `demo`")?.dyn_into()?;
    let demo = super::Demo::new(window.location().search()?.contains("report"));
    let for_files = canvas.clone();
    let create: eframe::AppCreator<'static> = Box::new(move |creation| {
        tell_file_positions(&for_files, creation.egui_ctx.clone())
            .map_err(|error| format!("{error:?}"))?;
        Ok(Box::new(demo))
    });
    eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), create).await
}

/// eframe reports files over the canvas, but not where they are.
fn tell_file_positions(canvas: &HtmlCanvasElement, ctx: egui::Context) -> Result<(), JsValue> {
    let listener = Closure::<dyn Fn(DragEvent)>::new(move |event: DragEvent| {
        ctx.set_files_pos(Some(
            egui::pos2(event.offset_x() as f32, event.offset_y() as f32) / ctx.zoom_factor(),
        ));
    });
    canvas.add_event_listener_with_callback("dragover", listener.into_js_value().unchecked_ref())
}

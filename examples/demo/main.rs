//! Everything that `egui_pointer` does, with the inspector and the profiler beside it.

mod app;
mod basics;
mod board;
mod clips;
mod dock;
mod files;
mod graph;
mod grid;
mod look;
mod million;
mod page;
mod report;
mod table;
#[cfg(target_arch = "wasm32")]
mod web;

use app::Demo;
use page::Page;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> eframe::Result {
    let demo = Demo::new(std::env::args().any(|argument| argument == "--report"));
    let viewport = egui::ViewportBuilder::default().with_inner_size([1200.0, 740.0]);
    eframe::run_native(
        "egui_pointer demo",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(|_| Ok(Box::new(demo))),
    )
}

#[cfg(target_arch = "wasm32")]
fn main() {
    web::start();
}

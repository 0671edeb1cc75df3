//! The demo's pages, driven with no window.

#[path = "../../examples/demo"]
mod demo {
    pub mod app;
    pub mod basics;
    pub mod board;
    pub mod clips;
    pub mod dock;
    pub mod files;
    pub mod graph;
    pub mod grid;
    pub mod look;
    pub mod million;
    pub mod page;
    pub mod report;
    pub mod table;
}
mod pages;
mod replay;

use demo::{
    basics, board, clips, dock, files, graph, grid, look, million, page::Page, report, table,
};

//! One tab of the demo.

use egui::Ui;

use crate::report::Report;

pub trait Page {
    fn title(&self) -> &'static str;

    /// One line on what to try.
    fn hint(&self) -> &'static str;

    fn ui(&mut self, ui: &mut Ui, report: &mut Report);
}

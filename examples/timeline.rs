//! Opens a recording in the inspector, or, with `--print`, lists its events.

use std::{
    io::{ErrorKind, Write as _},
    path::PathBuf,
    process::ExitCode,
};

use egui_pointer::{Inspector, Recording};

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), String> {
    let (flags, files): (Vec<_>, Vec<_>) =
        std::env::args_os().skip(1).partition(|argument| argument == "--print");
    let [file] = &files[..] else { return Err("usage: timeline FILE [--print]".to_owned()) };
    let file = PathBuf::from(file);
    let recording =
        Recording::open(&file).map_err(|error| format!("{}: {error}", file.display()))?;

    if !flags.is_empty() {
        let mut out = std::io::BufWriter::new(std::io::stdout().lock());
        return match write!(out, "{recording}").and_then(|()| out.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.to_string()),
            _ => Ok(()),
        };
    }
    let mut inspector = Inspector::viewing(recording);
    let show = move |ui: &mut egui::Ui, _: &mut eframe::Frame| {
        _ = egui::CentralPanel::default().show(ui, |ui| inspector.ui(ui));
    };
    eframe::run_ui_native(&file.display().to_string(), eframe::NativeOptions::default(), show)
        .map_err(|error| error.to_string())
}

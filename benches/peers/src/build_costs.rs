//! What an app's author pays in code size and in waiting, measured on the apps in `../apps`.

use std::{
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use object::{Object as _, ObjectSection as _, SectionKind};

use crate::rig::median;

/// The most machine code, in kB, that a further kind of list may take. Past that, the run fails.
const NEXT_LIST_BOUND: f64 = 16.0;

/// Returns our cost and the peer's.
type Measure = fn() -> [f64; 2];

/// Each case has a name and a unit.
pub const ALL: [(&str, &str, Measure); 6] = [
    ("code_next_list", "kB", code_next_list),
    ("code_first_list", "kB", || added(code, 1)),
    ("code_targets", "kB", || ["targets_50", "dnd_50"].map(|app| code(app) - code("labels_50"))),
    ("release_rebuild", "s", || ["ours_9", "peer_9"].map(|app| rebuild_time(app, "release"))),
    ("debug_rebuild", "s", || ["ours_9", "peer_9"].map(|app| rebuild_time(app, "dev"))),
    ("debug_frame", "ms", || added(debug_frame, 1)),
];

fn code_next_list() -> [f64; 2] {
    let (one, nine) = (added(code, 1), added(code, 9));
    let [ours, peer] = [0, 1].map(|side| (nine[side] - one[side]) / 8.0);
    assert!(ours <= NEXT_LIST_BOUND, "a further kind of list takes {ours} kB of machine code");
    [ours, peer]
}

/// What lists of so many `kinds` add to the cost of the same app with bare labels.
fn added(cost: fn(&str) -> f64, kinds: usize) -> [f64; 2] {
    let cost = |app| cost(&format!("{app}_{kinds}"));
    [cost("ours") - cost("labels"), cost("peer") - cost("old_labels")]
}

/// Builds an app with this `title` in its code, and returns the path of the program.
fn build(app: &str, profile: &str, title: &str) -> PathBuf {
    let apps = Path::new(env!("CARGO_MANIFEST_DIR")).join("../apps");
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--locked", "--target-dir", "target"])
        .args(["--profile", profile, "--bin", app])
        .env("APP_TITLE", title)
        .current_dir(&apps)
        .status();
    assert!(status.expect("cargo runs").success(), "{app} does not build");
    let folder = apps.join("target").join(if profile == "dev" { "debug" } else { profile });
    folder.join(app).with_extension(std::env::consts::EXE_EXTENSION)
}

fn code(app: &str) -> f64 {
    let bytes = std::fs::read(build(app, "release", "App")).expect("the app has been built");
    let file = object::File::parse(&*bytes).expect("the app is a program");
    let code = file.sections().filter(|section| section.kind() == SectionKind::Text);
    code.map(|section| section.size() as f64 / 1000.0).sum()
}

fn rebuild_time(app: &str, profile: &str) -> f64 {
    build(app, profile, "App");
    let time = |title| {
        let start = Instant::now();
        build(app, profile, title);
        start.elapsed().as_secs_f64()
    };
    median(["An app", "The app", "App"].map(time).into())
}

fn debug_frame(app: &str) -> f64 {
    let output = Command::new(build(app, "dev", "App")).output().expect("the app runs");
    let seconds = String::from_utf8_lossy(&output.stdout).trim().parse::<f64>();
    seconds.expect("the app prints its frame time") * 1000.0
}

//! Measures egui_pointer beside its peers, and by itself at several sizes.
//!
//! Arguments name the cases to run. With none, all run. `--five` runs them five times.

mod alone;
#[path = "../../../examples/demo/board.rs"]
mod board;
mod build_costs;
mod cases;
mod features;
mod five_runs;
#[path = "../../../examples/demo/look.rs"]
#[expect(dead_code, reason = "only one of the demo's pages is measured")]
mod look;
#[path = "../../../examples/demo/page.rs"]
#[expect(dead_code, reason = "only one of the demo's pages is measured")]
mod page;
mod real_rows;
#[path = "../../../examples/demo/report.rs"]
#[expect(dead_code, reason = "nothing is reported here")]
mod report;
mod rig;

use cases::Case;
use page::Page;

/// How long each state of each case is measured.
const SECONDS: f64 = 2.0;

fn is_chosen(name: &str) -> bool {
    std::env::args().len() == 1 || std::env::args().any(|argument| argument == name)
}

/// For idle and mid-drag: our cost, the peer's, and ours as it counts in a ratio.
fn costs(name: &str, case: Case, seconds: f64) -> [[f64; 3]; 2] {
    let Case { peer_name, unit: (divisor, _), gesture, ours, peer } = case;
    let mut variants = vec![ours.variant, peer.variant];
    variants.extend(ours.baseline.into_iter().chain(peer.baseline));
    let states = gesture.measure(&mut variants, seconds);
    assert!(variants[0].has_dropped(), "{name}: egui_pointer did not drag and drop");
    assert!(variants[1].has_dropped(), "{name}: {peer_name} did not drag and drop");

    states.map(|samples| {
        let cost = |side| {
            if variants.len() == 2 {
                samples.median(side)
            } else {
                samples.overhead(side, side + 2)
            }
        };
        // An overhead can be lost in the noise, or be negative. It then counts as 1% of the frame.
        [cost(0), cost(1), cost(0).max(samples.median(0) / 100.0)].map(|seconds| seconds / divisor)
    })
}

/// Prints the case's row, and returns the peer's cost over ours: the worse of idle and mid-drag.
fn compare(name: &str, build: fn() -> Case) -> f64 {
    let Case { peer_name, unit: (_, unit), .. } = build();
    // Where a context's memory lies shifts a row's cost by nanoseconds, so many are measured.
    let count = if unit == "ns/row" { 9 } else { 1 };
    let all: Vec<_> =
        (0..count).map(|_| costs(name, build(), SECONDS / f64::from(count))).collect();
    let costs = [0, 1].map(|state| {
        [0, 1, 2].map(|cost| rig::median(all.iter().map(|costs| costs[state][cost]).collect()))
    });
    let ratio = costs.iter().map(|[_, peer, ours]| peer / ours).fold(f64::INFINITY, f64::min);
    let [[idle, peer_idle, _], [dragging, peer_dragging, _]] = costs;
    println!(
        "| {name} | {unit} | {idle:.1} / {dragging:.1} | {peer_name} | {peer_idle:.1} / {peer_dragging:.1} | {ratio:.2} |"
    );
    ratio
}

fn main() {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.extract_if(.., |argument| argument == "--five").count() > 0 {
        return five_runs::print(&arguments);
    }
    println!(
        "| Case | Unit | Ours, idle / mid-drag | Peer | Peer, idle / mid-drag | Ratio |\n|---|---|---|---|---|---|"
    );
    let chosen = cases::ALL.into_iter().filter(|(name, _)| is_chosen(name));
    let mut ratios: Vec<_> = chosen.map(|(name, case)| (name, compare(name, case))).collect();
    alone::print_header();
    alone::ALL.into_iter().filter(|(name, _)| is_chosen(name)).for_each(|(_, measure)| measure());
    if is_chosen("features") {
        features::measure();
    }
    println!("\n| Case | Unit | Ours | Peer's | Ratio |\n|---|---|---|---|---|");
    for (name, unit, measure) in build_costs::ALL.into_iter().filter(|case| is_chosen(case.0)) {
        let [ours, peer] = measure();
        println!("| {name} | {unit} | {ours:.2} | {peer:.2} | {:.2} |", peer / ours);
        ratios.push((name, peer / ours));
    }
    println!();
    for (name, ratio) in ratios {
        println!("ratio {name} {ratio:.2}");
    }
}

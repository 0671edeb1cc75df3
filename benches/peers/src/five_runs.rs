//! Runs the benchmark in five fresh processes, and prints the median of each figure.

use std::process::{Command, Stdio};

use crate::rig::median;

/// Each `ratio` line also gets the range of its figure.
pub fn print(arguments: &[String]) {
    let run = |_| {
        let mut command = Command::new(std::env::current_exe().expect("this program has a path"));
        let output = command.args(arguments).stderr(Stdio::inherit()).output().expect("it runs");
        assert!(output.status.success(), "a run has failed");
        String::from_utf8_lossy(&output.stdout).into_owned()
    };
    let outputs: Vec<String> = (0..5).map(run).collect();
    let mut runs: Vec<_> = outputs.iter().map(|output| output.lines()).collect();
    while let Some(lines) = runs.iter_mut().map(Iterator::next).collect::<Option<Vec<_>>>() {
        let figures = |place| -> Option<Vec<f64>> {
            lines.iter().map(|line| line.split(' ').nth(place)?.parse().ok()).collect()
        };
        let merge = |(place, word): (usize, &str)| match figures(place) {
            Some(figures) => median(figures).to_string(),
            None => word.to_owned(),
        };
        print!("{}", lines[0].split(' ').enumerate().map(merge).collect::<Vec<_>>().join(" "));
        if let Some(mut ratios) = figures(2).filter(|_| lines[0].starts_with("ratio ")) {
            ratios.sort_by(f64::total_cmp);
            print!(" ({} to {})", ratios[0], ratios[4]);
        }
        println!();
    }
}

//! Progress on a terminal, and Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::solver::Watch;
use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

/// The exit status of a program that Ctrl-C ends.
const INTERRUPTED: i32 = 130;

/// How often a search is looked at, to see whether it has found a win.
const GLANCE: Duration = Duration::from_secs(2);

/// Runs a search of the solver's.
pub fn watched<T>(search: impl FnOnce(Arc<Watch>) -> T) -> T {
    let describe = |watch: &Watch| match watch.lemmas() {
        0 => format!("seeking a win in {} moves: {} positions", watch.turns(), HumanCount(watch.nodes())),
        lemmas => format!("writing the proof: {} lemmas", HumanCount(lemmas)),
    };
    followed(describe, |watch| {
        let ((running, ended), seen) = (mpsc::channel::<()>(), Arc::clone(&watch));
        thread::spawn(move || announce(&seen, &ended));
        let result = search(watch);
        drop(running);
        result
    })
}

/// Tells of a win that is known while the search for the fewest moves goes on, which may be for ever.
fn announce(watch: &Watch, ended: &Receiver<()>) {
    let mut known = None;
    while ended.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
        if let Some(most) = known.and(watch.won()) {
            let wipe = if io::stderr().is_terminal() { "\r\x1b[K" } else { "" };
            let _ = writeln!(
                io::stderr(),
                "{wipe}Maker (Red) can force a win within {most} moves. Seeking the fewest; Ctrl-C gives the bounds."
            );
            return;
        }
        known = watch.won();
    }
}

/// Runs `search`, which Ctrl-C ends as a limit would. A second Ctrl-C ends the program.
pub fn followed<T>(describe: fn(&Watch) -> String, search: impl FnOnce(Arc<Watch>) -> T) -> T {
    let watch = Arc::new(Watch::default());
    let (stopper, shown, pressed) = (Arc::clone(&watch), Arc::clone(&watch), AtomicBool::new(false));
    // Without a handler the search still runs, and Ctrl-C has its usual effect.
    let _ = ctrlc::set_handler(move || {
        if pressed.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED);
        }
        stopper.stop();
    });
    let state = move |_: &ProgressState, out: &mut dyn std::fmt::Write| _ = out.write_str(&describe(&shown));
    let style = ProgressStyle::with_template("{elapsed_precise} {state}").expect("the template is valid");
    let bar = ProgressBar::new_spinner().with_style(style.with_key("state", state));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    let result = search(watch);
    bar.finish_and_clear();
    result
}

/// Runs `work`, with a bar from when it first reports the share that is done until it ends.
pub fn metered<T>(work: impl FnOnce(&dyn Fn(f64)) -> T) -> T {
    const STEPS: u64 = 100;
    let style =
        ProgressStyle::with_template("{elapsed_precise} seeking a chain of cliques {wide_bar} {percent}%");
    let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is valid"));
    let result = work(&|share| bar.set_position((share * STEPS as f64) as u64));
    bar.finish_and_clear();
    result
}

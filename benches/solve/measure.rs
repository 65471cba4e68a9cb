//! Times rivals in turn, so that a busy spell slows them alike, and keeps the median run of each.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use crate::peers;

/// Set for a copy of this program that is to act as `topple`, a peer or the floor, and tell its peak memory.
const ROLE: &str = "TOPPLE_BENCH_ROLE";

pub struct Run {
    pub seconds: f64,
    /// Zero where the system does not tell.
    pub peak_bytes: f64,
    pub output: String,
}

pub fn scratch_file(name: &str, text: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name.replace([' ', ','], "-"));
    std::fs::write(&path, text).unwrap();
    path
}

/// Plays the role that this process was started for, if any.
pub fn play_role() -> Option<ExitCode> {
    let input = || std::fs::read(std::env::args().next_back().unwrap()).unwrap();
    let mut status = ExitCode::SUCCESS;
    match std::env::var(ROLE).ok()?.as_str() {
        "topple" => status = topple::run_command_line(),
        "dice" => print!("{}", peers::dice::answers(std::str::from_utf8(&input()).unwrap())),
        "cube" => println!("{}", peers::cube::fewest_moves(std::str::from_utf8(&input()).unwrap()).unwrap()),
        _ => write_labels_once(&input()),
    }
    let process = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = process.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    eprintln!("{}", peak.unwrap_or("0"));
    Some(status)
}

/// The least that any search of this kind must do: 16 bytes written for each cell read.
fn write_labels_once(cells: &[u8]) {
    #[cfg(target_os = "linux")]
    let mut labels = {
        let pages = memmap2::MmapMut::map_anon(16 * cells.len()).unwrap();
        let _ = pages.advise(memmap2::Advice::HugePage);
        pages
    };
    #[cfg(not(target_os = "linux"))]
    let mut labels = vec![0; 16 * cells.len()];
    labels.as_chunks_mut::<16>().0.iter_mut().zip(cells).for_each(|(record, &cell)| *record = [cell; 16]);
    std::hint::black_box(&labels[..]);
}

/// Runs whole processes in turn. Each is a role, its arguments and an input; a slow one runs only once.
pub fn processes<const N: usize>(rivals: [(&str, &[&str], &Path); N]) -> [Run; N] {
    const ROUNDS: usize = 25;
    const SLOW_SECONDS: f64 = 3.0;
    let mut runs: [Vec<Run>; N] = [const { Vec::new() }; N];
    for _ in 0..ROUNDS {
        for (&(role, arguments, input), runs) in rivals.iter().zip(&mut runs) {
            if runs.first().is_some_and(|run| run.seconds > SLOW_SECONDS) {
                continue;
            }
            let mut command = Command::new(std::env::current_exe().unwrap());
            let started = Instant::now();
            let done = command.env(ROLE, role).args(arguments).arg(input).output().unwrap();
            let (seconds, errors) = (started.elapsed().as_secs_f64(), String::from_utf8_lossy(&done.stderr));
            assert!(done.status.success(), "{role} failed on {}: {errors}", input.display());
            let peak_bytes = 1024.0 * errors.lines().last().unwrap().parse::<f64>().unwrap();
            runs.push(Run { seconds, peak_bytes, output: String::from_utf8(done.stdout).unwrap() });
        }
    }
    runs.map(|runs| median(runs, |run| run.seconds))
}

fn median<T>(mut runs: Vec<T>, seconds: impl Fn(&T) -> f64) -> T {
    runs.sort_by(|a, b| seconds(a).total_cmp(&seconds(b)));
    runs.swap_remove(runs.len() / 2)
}

/// The seconds that each of two calls takes, once they are seen to agree.
pub fn calls<T: PartialEq + std::fmt::Debug>(rivals: [&dyn Fn() -> T; 2]) -> [f64; 2] {
    let (began, mut times) = (Instant::now(), [Vec::new(), Vec::new()]);
    while began.elapsed().as_secs() < 3 {
        let [ours, theirs] = [0, 1].map(|rival| {
            let started = Instant::now();
            let answer = rivals[rival]();
            times[rival].push(started.elapsed().as_secs_f64());
            answer
        });
        assert_eq!(ours, theirs);
    }
    times.map(|times| median(times, |&seconds| seconds))
}

pub fn time(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        0.02.. => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{:.2} ms", seconds * 1e3),
    }
}

pub fn megabytes(bytes: f64) -> String {
    if bytes == 0.0 { "?".to_owned() } else { format!("{:.0} MB", bytes / 1e6) }
}

//! Runs the program on input after input, on all cores: first to find a failure, then to shrink it.
//!
//! Trials are weighed in the order of their inputs, so the number of threads does not change what is found.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::trial::{Outcome, Trial};
use super::{Arguments, cannot_run, is_interrupted};
use crate::cli::failure::Failure;
use crate::cli::pipeline;
use crate::contest::{Judge, Program, Sketch, Stage, Test};
use crate::text::counted;

pub(super) const SHRINKING_TIME: Duration = Duration::from_secs(60);

pub(super) struct Hunt<'a> {
    arguments: &'a Arguments,
    judge: &'a Judge,
    program: Program,
    /// Of the runs that finished.
    slowest_milliseconds: AtomicU64,
}

#[derive(Default)]
pub(super) struct Passed {
    pub runs: u64,
    pub cases: usize,
}

pub(super) struct Found {
    /// Counted from 1.
    pub run_number: u64,
    pub first: Trial,
    smaller: Option<Trial>,
    /// Whether every edit was tried, or time or Ctrl-C cut in.
    pub is_complete: bool,
}

impl Found {
    pub fn smallest(&self) -> &Trial {
        self.smaller.as_ref().unwrap_or(&self.first)
    }
}

impl<'a> Hunt<'a> {
    pub fn new(arguments: &'a Arguments, program: Program) -> Self {
        Self { arguments, judge: arguments.source.judge, program, slowest_milliseconds: AtomicU64::new(0) }
    }

    pub fn search(&self) -> Result<(Passed, Option<Trial>), Failure> {
        let runs = self.arguments.runs.map_or(self.judge.default_runs(), |runs| runs.get());
        let bar = progress(Some(runs), "{bar:30} {pos}/{len} runs, {msg}, {elapsed}").with_message("0 cases");
        let mut passed = Passed::default();
        let cases = |number| Some(self.judge.stress_cases(self.arguments.source.seed, number, runs));
        let failed = self.first_trial(0..runs, cases, self.arguments.time_limit, |trial| {
            if trial.outcome() == Outcome::Right {
                passed = Passed { runs: passed.runs + 1, cases: passed.cases + trial.cases.len() };
                bar.set_position(passed.runs);
                bar.set_message(counted(passed.cases, "case"));
            }
            trial.outcome() != Outcome::Right
        })?;
        Ok((passed, failed.map(|(_, trial)| trial)))
    }

    pub fn shrink(&self, first: Trial, run_number: u64) -> Result<Found, Failure> {
        const LEAST_PATIENCE: Duration = Duration::from_millis(250);
        let (deadline, limit) = (Instant::now() + SHRINKING_TIME, self.arguments.time_limit);
        let slowest = Duration::from_millis(self.slowest_milliseconds.load(Ordering::Relaxed));
        let patience = (3 * slowest).max(LEAST_PATIENCE);
        let mut smallest = None;
        // Waiting out the whole limit at each step is slow. A shorter wait will do if its result holds up.
        if first.outcome() == Outcome::OutOfTime && patience < limit {
            let hasty = self.smaller_than(&first, patience, deadline)?.map(|trial| trial.cases);
            let hangs = |trial: &Trial| trial.outcome() == Outcome::OutOfTime;
            smallest = self
                .first_trial(hasty.iter(), |cases| Some(cases.clone()), limit, hangs)?
                .map(|found| found.1);
        }
        if smallest.is_none() {
            smallest = self.smaller_than(&first, limit, deadline)?;
        }
        let is_complete = Instant::now() < deadline && !is_interrupted();
        Ok(Found { run_number, first, smaller: smallest, is_complete })
    }

    /// Applies edits for as long as one keeps the program failing in the same way.
    fn smaller_than(
        &self,
        first: &Trial,
        limit: Duration,
        deadline: Instant,
    ) -> Result<Option<Trial>, Failure> {
        let bar = progress(None, "{spinner} shrinking: {msg}, {elapsed}");
        let (mut smallest, hasher, mut harmless) = (None::<Trial>, RandomState::new(), HashSet::new());
        let (mut stages, mut fruitless_stages) = (Stage::ALL.into_iter().cycle(), 0);
        while fruitless_stages < Stage::ALL.len()
            && let Some(stage) = stages.next()
        {
            fruitless_stages += 1;
            // The edits before the last good one have just failed, so they wait until the end.
            let mut resume_at = 0;
            loop {
                let trial = smallest.as_ref().unwrap_or(first);
                bar.set_message(size(self.judge, &trial.cases));
                let test = Test { judge: self.judge, cases: &trial.cases, suspect: trial.suspect() };
                let edits = test.edits(stage);
                let order = (resume_at..edits.len()).chain(0..resume_at.min(edits.len()));
                let is_new =
                    |cases: &Vec<Sketch>| !harmless.contains(&hasher.hash_one(self.judge.input(cases)));
                let mut tried = Vec::new();
                let found = self.first_trial(
                    order.take_while(|_| Instant::now() < deadline),
                    |index| test.edited(&edits[index]).filter(is_new),
                    limit,
                    |trial| {
                        tried.push(hasher.hash_one(&trial.input));
                        trial.outcome() == first.outcome()
                    },
                )?;
                harmless.extend(tried);
                let Some((index, trial)) = found else { break };
                (resume_at, smallest, fruitless_stages) = (index, Some(trial), 1);
            }
        }
        Ok(smallest)
    }

    /// The first of the jobs whose trial `is_wanted`. After Ctrl-C there is none.
    fn first_trial<Job: Copy + Send>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        cases_of: impl Fn(Job) -> Option<Vec<Sketch>> + Sync,
        limit: Duration,
        mut is_wanted: impl FnMut(&Trial) -> bool + Send,
    ) -> Result<Option<(Job, Trial)>, Failure> {
        let ended = AtomicBool::new(false);
        let is_over = || ended.load(Ordering::Relaxed) || is_interrupted();
        let attempt = |job| cases_of(job).map(|cases| Ok((job, self.attempt(cases, limit, is_over)?)));
        let weigh = |attempted: Option<Result<(Job, Trial), Failure>>| match attempted {
            None => Ok(()),
            Some(Ok((_, trial))) if trial.outcome() == Outcome::Cancelled || !is_wanted(&trial) => Ok(()),
            Some(last) => {
                ended.store(true, Ordering::Relaxed);
                Err(Box::new(last))
            }
        };
        let last = pipeline::in_order(
            self.arguments.threads.count(),
            jobs.take_while(|_| !is_over()),
            attempt,
            weigh,
        );
        last.err().map(|last| *last).transpose()
    }

    fn attempt(
        &self,
        cases: Vec<Sketch>,
        limit: Duration,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Trial, Failure> {
        let input = self.judge.input(&cases);
        let run = self
            .program
            .run(&input, limit, is_cancelled)
            .map_err(|error| cannot_run(&self.arguments.command, &error))?;
        let trial = Trial::judge(self.judge, cases, input, run)?;
        if let Some(time) = trial.time_to_finish() {
            self.slowest_milliseconds.fetch_max(time.as_millis() as u64, Ordering::Relaxed);
        }
        Ok(trial)
    }
}

/// `2 cases, 14 cells`, or for a single board, `one board of 3x4`.
pub(super) fn size(judge: &Judge, cases: &[Sketch]) -> String {
    if let [only] = cases {
        return format!("one board of {}", judge.size_of(only));
    }
    let cells: usize = cases.iter().map(|case| judge.size_of(case).area()).sum();
    format!("{} with {}", counted(cases.len(), "case"), counted(cells, "cell"))
}

/// It shows on a terminal only, and is wiped when it is dropped.
fn progress(length: Option<u64>, template: &str) -> ProgressBar {
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar.with_finish(ProgressFinish::AndClear)
}

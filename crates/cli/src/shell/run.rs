//! A run over the inputs, with its progress, its messages and its output files.

use std::sync::Mutex;

use ninefold_operations::records::{Ledger, Policy, Remark, Reply, Severity, Totals, Work};
use ninefold_operations::{Operation, Workspace};

use super::args::Threads;
use super::console;
use super::exit::Exit;
use super::input::{InputArgs, Origin};
use super::messages::{self, Conclude};
use super::output::{Destination, Replacement};
use super::progress::Progress;

/// A run that is ready for its function in the middle.
///
/// It reports unreadable records itself, so that function sees only puzzles.
pub(crate) struct Run {
    input: InputArgs,
    threads: Threads,
    destinations: Vec<Destination>,
    policy: Policy,
    advice: Option<String>,
}

/// A run whose work is done, and whose outputs are still open.
#[must_use]
pub(crate) struct Ending {
    pub(crate) destinations: Vec<Destination>,
    totals: Totals,
}

impl Run {
    /// A run that writes to any number of destinations.
    pub(crate) fn new(
        input: &InputArgs,
        threads: Threads,
        destinations: Vec<Destination>,
        policy: Policy,
    ) -> Run {
        let policy = Policy { advised: messages::advised, ..policy };
        Run { input: input.clone(), threads, destinations, policy, advice: None }
    }

    /// Shows `advice` on a terminal if the work takes more than a few seconds.
    pub(crate) fn when_slow(self, advice: Option<String>) -> Run {
        Run { advice, ..self }
    }

    /// Calls `answer` for each puzzle, on any thread, and finishes.
    pub(crate) fn each(self, answer: impl Fn(&mut Reply) + Sync) -> anyhow::Result<Totals> {
        self.batches(|work, _| work.each(&answer))
    }

    /// Calls `answer` with what `operation` makes of each puzzle, on any thread, and finishes.
    pub(crate) fn operate<O: Operation>(
        self,
        operation: &O,
        answer: impl Fn(&mut Reply, O::Output) + Sync,
    ) -> anyhow::Result<Totals> {
        self.operate_open(operation, answer)?.finish([])
    }

    /// The same, but it leaves the outputs open.
    pub(crate) fn operate_open<O: Operation>(
        mut self,
        operation: &O,
        answer: impl Fn(&mut Reply, O::Output) + Sync,
    ) -> anyhow::Result<Ending> {
        self.policy.is_quick = operation.is_quick();
        self.work(&|work, workspace| work.operate(operation, workspace, &answer))
    }

    /// The same in input order, one call at a time. It leaves the outputs open.
    pub(crate) fn operate_in_order<O: Operation>(
        mut self,
        operation: &O,
        answer: impl FnMut(&mut Reply, O::Output) + Send,
    ) -> anyhow::Result<Ending> {
        self.policy.is_quick = operation.is_quick();
        let answer = Mutex::new(answer);
        self.work(&|work, workspace| work.operate_in_order(operation, workspace, &answer))
    }

    /// Calls `answer` for each batch of records, on any thread, and finishes.
    pub(crate) fn batches(
        self,
        answer: impl Fn(&mut Work, &mut Workspace) + Sync,
    ) -> anyhow::Result<Totals> {
        self.work(&answer)?.finish([])
    }

    fn work(self, answer: &(dyn Fn(&mut Work, &mut Workspace) + Sync)) -> anyhow::Result<Ending> {
        let Run { input, threads, destinations, policy, advice } = self;
        let (writers, replacements): (Vec<_>, Vec<_>) =
            destinations.into_iter().map(|it| (it.writer, it.replacement)).unzip();
        let (origins, has_columns) = (input.origins(), writers.iter().any(|it| it.wants_preview()));
        let bytes = origins.iter().map(Origin::bytes).sum();
        let progress = Progress::of_run(bytes, input.is_typed(), advice);

        let (mut ledger, advance) =
            (Ledger::new(policy, writers), |bytes| progress.advance(bytes, 0));
        for origin in origins.iter().filter(|_| has_columns) {
            origin.preview(|source| ledger.preview(source, &origin.name())).transpose()?;
        }
        let hear = |remark: Remark| {
            if remark.severity == Severity::Fatal {
                Replacement::spare_old_files();
            }
            messages::show(&remark);
        };
        threads.runner().with_progress(&advance).stream(
            origins.iter().map(|origin| (origin.name().into(), origin.open())),
            &mut ledger,
            |work, workspace| progress.during(work.batch, work.source, || answer(work, workspace)),
            hear,
        )?;
        drop(progress);
        messages::show_counts(&ledger.totals, policy.remarks);
        let destinations = ledger.writers.into_iter().zip(replacements);
        let destinations =
            destinations.map(|(writer, replacement)| Destination { writer, replacement });
        Ok(Ending { destinations: destinations.collect(), totals: ledger.totals })
    }
}

impl Ending {
    /// Completes the outputs and any `side_files`, and puts all the files in their places or none.
    pub(crate) fn finish(
        self,
        side_files: impl IntoIterator<Item = Destination>,
    ) -> anyhow::Result<Totals> {
        let Ending { destinations, totals } = self;
        // An empty result is a result, unless it is empty because something failed.
        let has_only_failed = !totals.has_results && totals.exit() != Exit::Success;
        if has_only_failed && destinations.iter().any(Destination::replaces_a_file) {
            console::warning("no puzzle got a result, so the output file is left as it was");
        } else if totals.records > 0 || totals.exit() != Exit::Trouble {
            Destination::finish_all(destinations.into_iter().chain(side_files))?;
        }
        Ok(totals)
    }
}

impl InputArgs {
    /// Calls `each` for every puzzle in turn, until a reply stops the run, and reports the rest.
    pub(crate) fn for_each_reply(
        &self,
        policy: Policy,
        each: impl FnMut(&mut Reply) + Send,
    ) -> Exit {
        let each = Mutex::new(each);
        let run = Run::new(self, Threads::ONE, Vec::new(), Policy { is_quick: true, ..policy });
        let totals =
            run.batches(|work, _| work.each(&mut *each.lock().expect("a panic ends the run")));
        totals.map_or_else(|error| super::exit::report(&error), |totals| totals.exit())
    }
}

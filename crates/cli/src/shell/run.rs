//! A run over the inputs, with its progress, its messages and its output files.

use std::sync::Mutex;

use ninefold_operations::records::{Ledger, Policy, Remark, Reply, Severity, Totals, Work};
use ninefold_operations::{Operation, Workspace};

use super::output::Replacement;
use super::{Destination, Exit, InputArgs, Progress, console, lock, messages};

/// A run that is ready for its function in the middle.
///
/// It reports unreadable records itself, so that function sees only puzzles.
pub(crate) struct Run {
    input: InputArgs,
    destinations: Vec<Destination>,
    policy: Policy,
    /// What is shown on a terminal if the work takes more than a few seconds.
    pub(crate) advice: Option<String>,
}

/// A run whose work is done, and whose outputs are still open.
#[must_use]
pub(crate) struct Ending {
    pub(crate) destinations: Vec<Destination>,
    pub(crate) totals: Totals,
}

impl Run {
    /// A run that writes to any number of destinations.
    pub(crate) fn new(input: &InputArgs, destinations: Vec<Destination>, policy: Policy) -> Run {
        let policy = Policy { advised: messages::advised, ..policy };
        Run { input: input.clone(), destinations, policy, advice: None }
    }

    /// A run that writes nothing.
    pub(crate) fn reading(input: &InputArgs) -> Run {
        Run::new(input, Vec::new(), Policy::PUZZLES)
    }

    /// Calls `answer` for each puzzle, on any thread.
    pub(crate) fn each(
        self,
        answer: impl Fn(&mut Reply, &mut Workspace) + Sync,
    ) -> anyhow::Result<Ending> {
        self.batches(&|work, workspace| work.each(|reply| answer(reply, workspace)))
    }

    /// The same in input order, on one thread.
    pub(crate) fn in_turn(
        mut self,
        answer: impl FnMut(&mut Reply) + Send,
    ) -> anyhow::Result<Ending> {
        let answer = Mutex::new(answer);
        (self.input.threads.threads, self.policy.is_quick) = (Some(1), true);
        self.batches(&|work, _| work.each(&mut *lock(&answer)))
    }

    /// Calls `answer` with what `operation` makes of each puzzle, on any thread.
    pub(crate) fn operate<O: Operation>(
        mut self,
        operation: &O,
        answer: impl Fn(&mut Reply, O::Output) + Sync,
    ) -> anyhow::Result<Ending> {
        self.policy.is_quick = operation.is_quick();
        self.batches(&|work, workspace| work.operate(operation, workspace, &answer))
    }

    /// The same in input order, one call at a time.
    pub(crate) fn operate_in_order<O: Operation>(
        mut self,
        operation: &O,
        answer: impl FnMut(&mut Reply, O::Output) + Send,
    ) -> anyhow::Result<Ending> {
        (self.policy.is_quick, self.policy.is_ordered) = (operation.is_quick(), true);
        let answer = Mutex::new(answer);
        self.batches(&|work, workspace| {
            let mut turn = None;
            work.operate(operation, workspace, |reply, result| {
                turn.get_or_insert_with(|| lock(&answer))(reply, result)
            })
        })
    }

    /// Calls `answer` for each batch of records, on any thread.
    pub(crate) fn batches(
        self,
        answer: &(dyn Fn(&mut Work, &mut Workspace) + Sync),
    ) -> anyhow::Result<Ending> {
        let Run { mut input, destinations, policy, advice } = self;
        // Someone who types a puzzle is waiting for its answer.
        input.options.keeps_comments =
            !input.is_typed() && destinations.iter().any(|it| it.writer.keeps_comments());
        let (writers, replacements): (Vec<_>, Vec<_>) =
            destinations.into_iter().map(|it| (it.writer, it.replacement)).unzip();
        let (origins, has_columns) = (input.origins(), writers.iter().any(|it| it.wants_preview()));
        let bytes = origins.iter().map(|origin| origin.bytes()).sum();
        let progress = Progress::of_run(bytes, input.is_typed(), advice);

        let (mut ledger, advance) =
            (Ledger::new(policy, writers), |bytes| progress.advance(bytes, 0));
        let runner = input.threads.runner();
        for origin in origins.iter().filter(|_| has_columns) {
            origin.preview(|it| runner.preview(it, &origin.name(), &mut ledger)).transpose()?;
        }
        let hear = |remark: Remark| {
            if remark.severity == Severity::Fatal {
                Replacement::spare_old_files();
            }
            messages::show(&remark);
        };
        runner.with_progress(&advance).stream(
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
    pub(crate) fn exit(&self) -> Exit {
        Exit::of(&self.totals)
    }

    /// Completes the outputs, and puts all the files in their places or none.
    pub(crate) fn finish(self) -> anyhow::Result<Totals> {
        // An empty result is a result, unless it is empty because something failed.
        let has_only_failed = !self.totals.has_results && self.exit() != Exit::Success;
        let mut files = self.destinations.iter().flat_map(|it| &it.replacement);
        if has_only_failed && files.any(|file| file.target.exists()) {
            console::warning("no puzzle got a result, so the output file is left as it was");
        } else if self.totals.records > 0 || self.exit() != Exit::Trouble {
            Destination::finish_all(self.destinations)?;
        }
        Ok(self.totals)
    }

    /// Finishes, with the usual summary.
    pub(crate) fn summarize(self) -> anyhow::Result<Exit> {
        let totals = self.finish()?;
        messages::summarize(&totals);
        Ok(Exit::of(&totals))
    }
}

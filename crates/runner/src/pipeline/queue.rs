//! Puts the workers' outputs back in the order of their jobs.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How far the workers may run ahead of a slow job, however little they make.
const MAX_JOBS_AHEAD: usize = 4096;

/// Takes the outputs in order, until it breaks.
type Consumer<'c, Output> = &'c mut (dyn FnMut(Output) -> ControlFlow<()> + Send);

/// Where a worker sends the outputs of one job.
pub(crate) struct Outlet<'q, 'c, Output> {
    pub(super) queue: &'q Queue<'c, Output>,
    pub(super) position: usize,
}

pub(super) struct Queue<'c, Output> {
    state: Mutex<State<'c, Output>>,
    turn_passed: Condvar,
    max_waiting_bytes: usize,
}

struct State<'c, Output> {
    consume: Consumer<'c, Output>,
    /// The position of the earliest unfinished job. Its outputs go straight to the consumer.
    turn: usize,
    /// The jobs after that one, in order.
    later: VecDeque<Waiting<Output>>,
    waiting_bytes: usize,
    stopped: bool,
}

/// What a job has made before its turn.
struct Waiting<Output> {
    outputs: Vec<Output>,
    bytes: usize,
    finished: bool,
}

impl<'c, Output> Queue<'c, Output> {
    pub(super) fn new(consume: Consumer<'c, Output>, max_waiting_bytes: usize) -> Self {
        let state =
            State { consume, turn: 0, later: VecDeque::new(), waiting_bytes: 0, stopped: false };
        Queue { state: Mutex::new(state), turn_passed: Condvar::new(), max_waiting_bytes }
    }

    /// Waits until another job may be started.
    pub(super) fn wait_for_room(&self) -> ControlFlow<()> {
        self.wait_until(|state| state.later.len() < MAX_JOBS_AHEAD).flow()
    }

    pub(super) fn finish(&self, position: usize) {
        let mut state = self.wait_until(|_| true);
        if position == state.turn {
            state.pass_turn();
            self.turn_passed.notify_all();
        } else {
            state.waiting(position).finished = true;
        }
    }

    pub(super) fn stop(&self) {
        self.wait_until(|_| true).stopped = true;
        self.turn_passed.notify_all();
    }

    /// Locks the state once it is `ready`, or the run has stopped.
    fn wait_until(
        &self,
        ready: impl Fn(&State<'c, Output>) -> bool,
    ) -> MutexGuard<'_, State<'c, Output>> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        self.turn_passed
            .wait_while(state, |state| !state.stopped && !ready(state))
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Output> Outlet<'_, '_, Output> {
    /// Sends an output that holds about `bytes` of memory. A job may send any number of them.
    ///
    /// It waits while too much is held up behind an earlier job, and breaks if the run has stopped.
    pub(crate) fn send(&self, output: Output, bytes: usize) -> ControlFlow<()> {
        let Outlet { queue, position } = *self;
        let bytes = bytes.saturating_add(size_of::<Output>()).max(1);
        let mut state = queue.wait_until(|state| {
            position == state.turn
                || state.waiting_bytes.saturating_add(bytes) <= queue.max_waiting_bytes
        });
        state.flow()?;
        if position == state.turn {
            state.deliver(output);
        } else {
            state.waiting_bytes += bytes;
            let waiting = state.waiting(position);
            waiting.outputs.push(output);
            waiting.bytes += bytes;
        }
        state.flow()
    }

    /// Waits until every earlier job is finished, so that the rest of this one happens in order.
    pub(crate) fn wait_for_turn(&self) -> ControlFlow<()> {
        self.queue.wait_until(|state| self.position == state.turn).flow()
    }
}

impl<Output> State<'_, Output> {
    fn flow(&self) -> ControlFlow<()> {
        if self.stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn deliver(&mut self, output: Output) {
        self.stopped = self.stopped || (self.consume)(output).is_break();
    }

    fn waiting(&mut self, position: usize) -> &mut Waiting<Output> {
        let index = position - self.turn - 1;
        while self.later.len() <= index {
            self.later.push_back(Waiting { outputs: Vec::new(), bytes: 0, finished: false });
        }
        &mut self.later[index]
    }

    /// Moves on to the next unfinished job, and delivers all that has waited up to there.
    fn pass_turn(&mut self) {
        self.turn += 1;
        while let Some(waiting) = self.later.pop_front() {
            self.waiting_bytes -= waiting.bytes;
            waiting.outputs.into_iter().for_each(|output| self.deliver(output));
            if !waiting.finished {
                break;
            }
            self.turn += 1;
        }
    }
}

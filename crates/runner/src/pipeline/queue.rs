//! Puts the workers' outputs back in the order of their jobs.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::Port;

/// How far the workers may run ahead of a slow job, however little they make.
const MAX_JOBS_AHEAD: usize = 4096;

pub(super) struct Queue<Output, Consumer> {
    state: Mutex<State<Output, Consumer>>,
    turn_passed: Condvar,
    max_waiting_bytes: usize,
}

struct State<Output, Consumer> {
    consume: Consumer,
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

impl<Output, Consumer: FnMut(Output) -> ControlFlow<()>> Queue<Output, Consumer> {
    pub(super) fn new(consume: Consumer, max_waiting_bytes: usize) -> Self {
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

    /// Without this guard, the other workers would wait for ever for a job that panicked.
    pub(super) fn stop_on_panic(&self) -> impl Drop {
        struct OnPanic<F: Fn()>(F);
        impl<F: Fn()> Drop for OnPanic<F> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    (self.0)();
                }
            }
        }
        OnPanic(|| self.stop())
    }

    /// Locks the state once it is `ready`, or the run has stopped.
    fn wait_until(
        &self,
        ready: impl Fn(&State<Output, Consumer>) -> bool,
    ) -> MutexGuard<'_, State<Output, Consumer>> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        self.turn_passed
            .wait_while(state, |state| !state.stopped && !ready(state))
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Output, Consumer: FnMut(Output) -> ControlFlow<()>> Port<Output> for Queue<Output, Consumer> {
    fn send(&self, position: usize, output: Output, bytes: usize) -> ControlFlow<()> {
        let bytes = bytes.saturating_add(size_of::<Output>()).max(1);
        let mut state = self.wait_until(|state| {
            position == state.turn
                || state.waiting_bytes.saturating_add(bytes) <= self.max_waiting_bytes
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

    fn wait_for_turn(&self, position: usize) -> ControlFlow<()> {
        self.wait_until(|state| position == state.turn).flow()
    }
}

impl<Output, Consumer: FnMut(Output) -> ControlFlow<()>> State<Output, Consumer> {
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

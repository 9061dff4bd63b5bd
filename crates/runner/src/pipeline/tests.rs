use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use super::*;

fn threads(count: usize) -> NonZeroUsize {
    NonZeroUsize::new(count).unwrap()
}

/// Makes jobs finish out of order.
fn dawdle(job: usize) {
    thread::sleep(Duration::from_micros(job as u64 * 7919 % 300));
}

#[test]
fn outputs_come_in_order_however_many_a_job_has() {
    let expected: Vec<_> =
        (0..200).flat_map(|job| (0..job % 4).map(move |part| (job, part))).collect();
    for count in [1, 2, 5] {
        let worker = |job: usize, outlet: &Outlet<_>| {
            dawdle(job);
            (0..job % 4).try_for_each(|part| outlet.send((job, part), job << 16))
        };
        let mut outputs = Vec::new();
        let consume = |output| {
            outputs.push(output);
            Continue(())
        };
        run(threads(count), 0..200, || worker, consume).unwrap();
        assert_eq!(outputs, expected);
    }
}

#[test]
fn little_waits_behind_a_slow_job() {
    let (sent, mut sent_by_then) = (AtomicUsize::new(0), None);
    let worker = |job: usize, outlet: &Outlet<()>| {
        thread::sleep(Duration::from_millis(if job == 0 { 50 } else { 0 }));
        outlet.send((), WAITING_BYTES_PER_THREAD)?;
        sent.fetch_add(1, SeqCst);
        Continue(())
    };
    let consume = |()| {
        sent_by_then.get_or_insert(sent.load(SeqCst));
        Continue(())
    };
    run(threads(3), 0..100, || worker, consume).unwrap();
    assert!(sent_by_then.unwrap() <= 3);
}

#[test]
fn work_after_waiting_for_the_turn_is_in_order() {
    let order = Mutex::new(Vec::new());
    let worker = |job: usize, outlet: &Outlet<()>| {
        dawdle(job);
        outlet.wait_for_turn()?;
        order.lock().unwrap().push(job);
        Continue(())
    };
    run(threads(4), 0..100, || worker, Continue).unwrap();
    assert!(order.into_inner().unwrap().into_iter().eq(0..100));
}

#[test]
fn the_consumer_can_stop_endless_jobs() {
    let mut outputs = Vec::new();
    let consume = |job| {
        outputs.push(job);
        if job < 9 { Continue(()) } else { Break(()) }
    };
    run(threads(3), 0.., || |job: u64, outlet: &Outlet<_>| outlet.send(job, 8), consume).unwrap();
    assert!(outputs.into_iter().eq(0..10));
}

#[test]
#[should_panic = "job 5"]
fn a_panic_is_passed_on_rather_than_waited_for() {
    let worker = |job: u64, outlet: &Outlet<()>| {
        assert!(job != 5, "job 5");
        outlet.wait_for_turn()
    };
    run(threads(3), 0.., || worker, Continue).unwrap();
}

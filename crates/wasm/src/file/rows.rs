//! A job that writes a row for each record, as the command of the same name does.

use std::collections::BTreeMap;

use ninefold_formats::{Field, Value};
use ninefold_operations::records::Work;
use ninefold_operations::{Figure, Operation, Outcome, Workspace};
use ninefold_render::card::charts_html;

use super::Job;

/// The fields whose values are counted, with a title for each.
const COUNTED: [(&str, &str); 5] = [
    ("status", "Status"),
    ("answer", "Answers"),
    ("clues", "Clues"),
    ("level", "Level"),
    ("technique", "Technique of the rating"),
];

/// What is wrong with a puzzle or its answer, going by its result.
type Problem<O> = fn(&<O as Operation>::Output) -> Option<String>;

pub(super) struct Rows<O: Operation> {
    operation: O,
    problem: Problem<O>,
    tallies: Vec<Tally>,
}

impl<O: Operation<Output: Outcome> + 'static> Rows<O> {
    pub(super) fn boxed(operation: O, problem: Problem<O>) -> Box<dyn Job> {
        let tally = |&(name, title)| {
            let field = O::Output::FIELDS.iter().position(|field| field.name == name)?;
            Some(Tally { field, name, title, words: BTreeMap::new(), numbers: BTreeMap::new() })
        };
        Box::new(Rows { operation, problem, tallies: COUNTED.iter().filter_map(tally).collect() })
    }
}

impl<O: Operation<Output: Outcome>> Job for Rows<O> {
    fn take(&mut self, work: &mut Work, workspace: &mut Workspace) {
        work.operate(&self.operation, workspace, |reply, result| {
            (self.problem)(&result).inspect(|problem| reply.fail(problem));
            let values = result.values(reply.line());
            self.tallies.iter_mut().for_each(|tally| tally.count(values.as_ref()));
            reply.write(reply.row().values(values.as_ref()));
        });
    }

    fn charts(&self, unreadable: u64) -> String {
        let mut charts = Vec::from_iter(self.tallies.iter().map(Tally::chart));
        charts[0].counts.extend((unreadable > 0).then(|| (Field::UNREADABLE.into(), unreadable)));
        let charts = charts_html(&charts);
        format!("<div class=\"statistics\">{charts}</div>")
    }
}

/// How often each value of one field has come.
struct Tally {
    field: usize,
    name: &'static str,
    title: &'static str,
    words: BTreeMap<String, u64>,
    numbers: BTreeMap<u64, u64>,
}

impl Tally {
    fn count(&mut self, values: &[Value]) {
        match values[self.field] {
            Value::Integer(number) => *self.numbers.entry(number).or_default() += 1,
            // Looked up first, so that only a new word is copied.
            Value::Text(word) => match self.words.get_mut(word) {
                Some(count) => *count += 1,
                None => drop(self.words.insert(word.to_owned(), 1)),
            },
            _ => {}
        }
    }

    /// Words from the commonest, and numbers from the least.
    fn chart(&self) -> Figure {
        let mut rows = Vec::from_iter(self.words.clone());
        rows.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        rows.extend(self.numbers.iter().map(|(number, &count)| (number.to_string(), count)));
        Figure { name: self.name, title: self.title, is_sampled: false, counts: rows }
    }
}

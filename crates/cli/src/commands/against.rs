//! `--against`, which names another collection.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::ensure;
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, ValueHint, value_parser};
use ninefold_operations::{Key, Keys};

use crate::shell::{Exit, InputArgs, Reply, Run};

#[derive(Debug)]
pub(super) struct Against {
    paths: Vec<OsString>,
    /// How many inputs stand before the first `--against`, and how many after.
    inputs: [usize; 2],
}

impl FromArgMatches for Against {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Against, clap::Error> {
        let against = matches.index_of("against").unwrap_or(usize::MAX);
        let inputs = matches.indices_of("inputs").unwrap_or_default();
        let before = inputs.clone().filter(|&index| index < against).count();
        let paths = matches.get_many("against").unwrap_or_default().cloned().collect();
        Ok(Against { paths, inputs: [before, inputs.count() - before] })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Against::from_arg_matches(matches).map(|against| *self = against)
    }
}

impl clap::Args for Against {
    fn augment_args(command: Command) -> Command {
        let help = "Also drop what this file has, and the paths after it if an input stands before";
        let flag = Arg::new("against").long("against").value_name("FILE").help(help);
        let flag = flag.value_parser(value_parser!(OsString)).value_hint(ValueHint::FilePath);
        command.arg(flag.action(ArgAction::Append))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Against::augment_args(command)
    }
}

impl Against {
    /// The other collection, if there is one, which it takes out of `input`; and the paths of both.
    pub(super) fn settle(
        &mut self,
        input: &mut InputArgs,
    ) -> anyhow::Result<(Option<InputArgs>, Vec<PathBuf>)> {
        // A shell turns `--against train-*` into one value and many inputs.
        match self.inputs {
            [0, after] => ensure!(
                after < 2,
                "which of these paths are the inputs? Put those first, as in: test-* --against train-*"
            ),
            [before, _] => self.paths.extend(input.inputs.split_off(before)),
        }
        let against = (!self.paths.is_empty()).then(|| input.with_inputs(&self.paths));
        let paths = [input.paths(), against.iter().flat_map(InputArgs::paths).collect()];
        ensure!(
            !paths.iter().all(|paths| paths.contains(&PathBuf::from("-"))),
            "standard input cannot be both the input and --against"
        );
        Ok((against, paths.concat()))
    }

    /// Hands `take` the key of each puzzle of the `other` collection, in order.
    pub(super) fn read(
        other: &InputArgs,
        keys: Keys,
        mut take: impl FnMut(&Reply, Key) + Send,
    ) -> anyhow::Result<()> {
        let ending = Run::reading(other).operate_in_order(&keys, |reply, key| {
            reply.accept(key).into_iter().for_each(|key| take(reply, key));
        })?;
        // Without all of the other side, clean output would prove nothing.
        ensure!(
            ending.exit() == Exit::Success,
            "not all of --against could be read, so nothing was written"
        );
        Ok(())
    }
}

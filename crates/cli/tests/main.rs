//! The command from end to end. These are one program, since each would link everything anew.

mod check;
mod classes;
mod common;
mod compare;
mod containers;
mod curating;
mod datasets;
mod faults;
mod files;
mod human;
mod leaks;
mod learn;
mod making;
mod manual;
mod notes;
mod outputs;
mod printing;
mod python_names;
mod records;
mod searching;
mod setting;
mod solve;
mod stale;
mod tables;
mod trace;
mod variants;

//! Tests of the whole program. They are one crate, so that it is linked once and all cores stay busy.

#[path = "../common/mod.rs"]
mod common;

mod class;
mod compare;
mod first_steps;
mod folders;
mod formats;
mod fuzz;
mod input;
mod interrupted;
mod learning;
mod logs;
mod manual;
mod measure;
mod mutation;
mod other_searches;
mod patterns;
mod play;
mod positions;
mod program_versions;
mod proofs;
mod selfplay;
mod server;
mod shards;
mod shortages;
mod terminal;
mod trace;
mod tune;
mod ugi;
mod windows;

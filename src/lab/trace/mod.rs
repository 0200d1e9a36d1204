//! A search recorded node by node, and the ways to show it.

pub(crate) mod dot;
pub(crate) mod exercise;
pub(crate) mod json;
mod label;
mod layout;
pub(crate) mod page;
mod prose;
mod recording;
pub(crate) mod svg;
pub(crate) mod text;

pub(crate) use label::View;
pub(crate) use recording::Trace;

//! A search recorded node by node, and the ways to show it.

pub mod dot;
pub mod exercise;
pub mod json;
mod label;
mod layout;
pub mod page;
mod parts;
mod recording;
pub mod svg;
pub mod text;

pub use label::View;
pub use recording::Trace;

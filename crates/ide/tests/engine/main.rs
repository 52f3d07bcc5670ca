//! The engine as its users see it. One binary, so that it links once.
//!
//! `UPDATE_EXPECT=1` rewrites the snapshots. `SEMA_SEEDS=100` runs 100 times as many random cases.

mod advice;
mod any_text;
mod c;
mod chunking;
mod dialects;
mod edits;
mod explanations;
mod features;
mod flow;
mod format;
mod generate;
mod golden;
mod limits;
mod pcode;
mod pl0;
mod reuse;
mod support;
mod threads;
mod typing;
mod views;

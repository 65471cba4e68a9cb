//! The studio: a page that plays and edits puzzles, the server that answers it, and its offline export.
//!
//! The page in `page/` holds no rules. It sends a puzzle's text with each question, so the server keeps
//! nothing that a restart could lose.

mod assets;
mod edit;
mod encoding;
pub(crate) mod export;
mod import;
mod position;
mod problem;
mod server;
mod sketch;
mod source;
mod wording;

pub(crate) use server::{Server, Settings};
pub(crate) use source::Source;

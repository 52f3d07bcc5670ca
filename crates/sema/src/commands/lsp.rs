//! `sema lsp`

use std::io::{self, BufReader};

use anyhow::Result;
use clap::Args;
use sema_lsp::Ending;
use sema_project::ConfigChoice;
use tracing_subscriber::filter::LevelFilter;

use crate::Status;
use crate::streams;

#[derive(Args)]
pub(crate) struct Options {
    /// Some clients pass this. There is no other transport.
    #[arg(long, hide = true)]
    stdio: bool,
    /// Some clients pass this. The server ends when its input closes, as it does with the client.
    #[arg(long = "clientProcessId", value_name = "ID", hide = true)]
    client_process_id: Option<u32>,
}

pub(crate) fn run(choice: ConfigChoice) -> Result<Status> {
    // Below this level salsa logs every query that it runs.
    tracing_subscriber::fmt().with_max_level(LevelFilter::WARN).with_writer(io::stderr).init();
    Ok(match sema_lsp::serve(BufReader::new(io::stdin()), streams::stdout_by_line(), choice) {
        Ending::AfterShutdown => Status::Success,
        Ending::Abrupt => Status::Failure,
    })
}

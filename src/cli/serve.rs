//! `assay serve`.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context as _;
use assay_tables::MAX_MEN;
use clap::Subcommand;

use super::Context;
use crate::jobs::{Choices, JudgeRequest, Session, Silent, TablePool};
use crate::serve;
use crate::workbench::{JudgeSetup, Setup};

/// The browser keeps settings by address, so the port should be the same from day to day.
const USUAL_PORT: u16 = 7364;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Open the workbench: every view of a position, on one board in the browser
    Serve(Args),
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The port to listen on; 0 takes any free one [default: 7364, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// The IP address to listen on. There is no password: whoever can reach it can use the server
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// A UCI engine to search studies with, in place of ours
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// The server of tables for studies that are judged online. Nothing is sent to it until a user
    /// asks for that [default: ASSAY_ONLINE_ADDRESS, else Lichess's]
    #[arg(long, value_name = "URL")]
    online_address: Option<String>,
}

impl Args {
    /// The page offers six-man work once it has shown the cost. A range below the usual one is a
    /// limit, and so is the usual one where other machines can ask.
    fn larger_tables(&self, choices: Choices) -> anyhow::Result<Option<TablePool>> {
        if choices.max_men + 1 != MAX_MEN || !self.listen.is_loopback() {
            return Ok(None);
        }
        Ok(Some(TablePool::open(&Choices { max_men: MAX_MEN, ..choices })?))
    }

    /// Refuses a bad engine or address now, rather than at the first study.
    fn judge(&self, tables: &TablePool, context: &Context) -> anyhow::Result<JudgeSetup> {
        let request = JudgeRequest {
            engine: self.engine.clone(),
            online: self.online_address.is_some(),
            online_address: self.online_address.clone(),
            ..JudgeRequest::default()
        };
        request.check(&Session::new(tables, context.progress.clone(), Arc::new(Silent)))?;
        Ok(JudgeSetup { engine: request.engine, online_address: request.online_address })
    }
}

pub fn run(Command::Serve(args): Command, context: &Context) -> anyhow::Result<()> {
    if context.options.threads.is_none() {
        // One core is left to the browser, which a build on all of them makes stutter.
        let threads = std::thread::available_parallelism().map_or(1, |all| all.get().max(2) - 1);
        let _ = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
    }
    let tables = TablePool::open_without_syzygy(&context.options.choices())?;
    let larger_tables = args.larger_tables(context.options.choices())?;
    let judge = args.judge(&tables, context)?;

    let port = args.port.unwrap_or(USUAL_PORT);
    let listener = match TcpListener::bind((args.listen, port)) {
        Err(_) if args.port.is_none() => TcpListener::bind((args.listen, 0)),
        bound => bound,
    };
    let listener =
        listener.with_context(|| format!("cannot listen on port {port} of {}", args.listen))?;
    if !args.listen.is_loopback() {
        context.warn("other machines can reach the workbench, and it asks for no password");
    }

    let mut address = listener.local_addr()?;
    match args.listen {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    let url = format!("http://{address}/");
    writeln!(io::stdout(), "{url}")?;
    context.progress.note("The workbench is at that address until you press Ctrl-C.");
    context.progress.note("For the command line, see `assay --help`.");
    if !args.no_open && open::that_detached(&url).is_err() {
        context.warn("found no browser to open; copy the address into one");
    }
    let setup = Setup { tables, larger_tables, variant: context.variant(), judge };
    Ok(serve::run(listener, setup, &context.progress)?)
}

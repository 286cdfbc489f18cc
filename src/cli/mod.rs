//! The `maze` command: reads its arguments, runs one command, and decides the exit status.

mod arguments;
mod batch;
mod case_files;
mod check;
mod command_line;
mod import;

mod difference;
mod explain;
mod export;
mod fmt;
mod generate;
mod genre_faults;
mod judge;
mod list;
mod ordered;

mod printer;
mod progress;
mod render;
mod solve;
mod stress;
mod watch;

use std::io;
use std::process::ExitCode;

use clap::CommandFactory;

use self::command_line::{Arguments, Command};
use crate::budget::Bug;
use crate::host::console::{Console, plain};

/// How a command ended, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done,
    Undecided,
    BadInput,
    BadUsage,
}

/// What ends a command early.
enum Failure {
    Usage(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure::Output(error)
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Failure::Usage(message)
    }
}

type Outcome = Result<Status, Failure>;

pub fn run() -> ExitCode {
    Bug::silence_caught_panics();
    let arguments = Arguments::read();
    let console = Console::new(arguments.color);
    let status = match dispatch(arguments.command, console) {
        Ok(status) => status,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Done,
        Err(failure) => {
            console.error(match failure {
                Failure::Usage(message) => message,
                Failure::Output(error) => format!("cannot write the output: {}", plain(&error)),
            });
            Status::BadUsage
        }
    };
    ExitCode::from(match status {
        Status::Done => 0,
        Status::BadInput => 1,
        Status::BadUsage => 2,
        Status::Undecided => 3,
    })
}

fn dispatch(command: Command, console: Console) -> Outcome {
    // The exit status of these is a verdict on the input, so they go on when nobody reads their output.
    let judging = console.outliving_reader();
    match command {
        Command::Solve(arguments) => solve::run(&arguments, judging),
        Command::Watch(arguments) => watch::run(arguments, console),
        Command::Check(arguments) => check::run(&arguments, judging),
        Command::List(arguments) => list::run(&arguments, judging),
        Command::Fmt(arguments) => fmt::run(&arguments, judging),
        Command::Lsp { port, memory, .. } => {
            Ok(if crate::lsp::run(port, memory.pool()) { Status::Done } else { Status::BadInput })
        }
        Command::Judge(arguments) => judge::run(&arguments, judging),
        Command::Stress(arguments) => stress::hunt::run(&arguments, judging),
        Command::Suite(arguments) => stress::suite::run(&arguments, console),
        Command::Trial(arguments) => stress::trial::run(&arguments, console),
        Command::Import(arguments) => import::run(arguments, console),
        Command::Export(arguments) => export::run(&arguments, console),
        Command::Render(arguments) => render::run(&arguments, console),
        Command::Generate(arguments) => generate::run(&arguments, console),
        Command::Explain { code } => explain::run(code.as_deref(), console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "maze", &mut script);
            console.print(script)?;
            Ok(Status::Done)
        }
    }
}

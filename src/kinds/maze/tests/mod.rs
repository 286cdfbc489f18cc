mod authored;
mod declining;
pub mod inventing;

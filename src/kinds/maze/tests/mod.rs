mod authored;
mod declining;
mod inventing;

mod authored;
mod model;
mod soundness;

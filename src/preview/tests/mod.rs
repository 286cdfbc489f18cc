mod model;
mod soundness;

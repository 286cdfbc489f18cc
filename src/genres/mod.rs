//! The built-in genres, each as an author would write it. No Rust code knows their rules.

pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($($name:literal)*) => {
        &[$(BuiltIn { name: $name, text: include_str!(concat!($name, ".maze")) },)*]
    };
}

pub const BUILT_IN: &[BuiltIn] = built_in! {
    "masyu"
    "slitherlink"
    "numberlink"
    "yajilin"
    "castle-wall"
    "geradeweg"
    "shingoki"
    "region-loop"
    "country-road"
    "double-back"
    "moon-or-sun"
};

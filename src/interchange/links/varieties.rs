//! The one table of puzz.link's genres, which robx/pzprjs defines and calls varieties.

/// How a link's body holds the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// Three cells to a digit in base 27. These are the marks for 1 and 2.
    Circles([char; 2]),
    /// Five cells to a digit in base 32, or nothing if there is no wall.
    Walls,
    /// A number to 4 shares its character with the two blanks after it.
    SmallNumbers,
    /// Numbers in hexadecimal, between runs of blanks.
    Numbers,
    /// The same, with one for each region.
    RegionNumbers,
    /// A direction before each number.
    Arrows,
    /// A colour before each direction. These are the marks for 0, 1 and 2.
    ColouredArrows([char; 3]),
}

pub struct Variety {
    /// The first is the one that is written.
    names: &'static [&'static str],
    pub genre: &'static str,
    /// The characters of the genre's marks, in its order, and then `?` if only a link has that.
    pub marks: &'static str,
    /// The borders of regions come before the cells.
    pub has_regions: bool,
    pub packing: Packing,
    /// The site takes a lower number for a `?`, and its editor writes none.
    pub least_number: u32,
    /// The flags of each set of rules that it can have, and the statements of those.
    pub rules: &'static [(&'static str, &'static [&'static str])],
    /// The flags that change only its look.
    looks: &'static str,
}

const EVERY_CELL: &str = "/// The loop passes every square.";
/// For a genre whose own text has no `?`.
pub const UNKNOWN_MARK: &str = "mark unknown ?";

const PLAIN: Variety = Variety {
    names: &[],
    genre: "",
    marks: "",
    has_regions: false,
    packing: Packing::Numbers,
    least_number: 0,
    rules: &[],
    looks: "",
};

pub static ALL: &[Variety] = &[
    Variety {
        names: &["mashu", "masyu", "pearl"],
        genre: "masyu",
        marks: "o@",
        packing: Packing::Circles(['o', '@']),
        rules: &[("", &["use masyu"]), ("f", &["use masyu", EVERY_CELL, "visit all"])],
        ..PLAIN
    },
    Variety {
        names: &["slither", "slitherlink"],
        genre: "slitherlink",
        marks: "?",
        packing: Packing::SmallNumbers,
        rules: &[
            ("", &["use slitherlink"]),
            ("f", &["use slitherlink", "/// The loop passes every dot.", "visit all"]),
        ],
        ..PLAIN
    },
    Variety { names: &["numlin", "numberlink"], genre: "numberlink", rules: &[("", &["use numberlink"])], ..PLAIN },
    Variety {
        names: &["arukone"],
        genre: "numberlink",
        rules: &[("", &["use numberlink", "/// A line passes every square.", "visit all"]), ("e", &["use numberlink"])],
        ..PLAIN
    },
    Variety {
        names: &["yajilin", "yajirin"],
        genre: "yajilin",
        marks: "?",
        packing: Packing::Arrows,
        rules: &[
            ("", &["use yajilin"]),
            ("o", &["use yajilin", "/// Every shaded square is outside the loop.", "each shaded: not inside"]),
        ],
        looks: "b",
        ..PLAIN
    },
    Variety { names: &["simpleloop"], genre: "loop", packing: Packing::Walls, rules: &[("", &["use loop"])], ..PLAIN },
    Variety {
        names: &["castle"],
        genre: "castle-wall",
        marks: "o@=",
        packing: Packing::ColouredArrows(['=', 'o', '@']),
        rules: &[("", &["use castle-wall"])],
        ..PLAIN
    },
    Variety {
        names: &["geradeweg"],
        genre: "geradeweg",
        marks: "?",
        least_number: 1,
        rules: &[("", &["use geradeweg"]), ("f", &["use geradeweg", EVERY_CELL, "visit all"])],
        ..PLAIN
    },
    Variety {
        names: &["country"],
        genre: "country-road",
        marks: "?",
        has_regions: true,
        packing: Packing::RegionNumbers,
        least_number: 1,
        rules: &[
            ("", &["use country-road"]),
            // A puzzle cannot take a rule away from its genre.
            (
                "e",
                &[
                    "use region-loop",
                    "numbers clues",
                    "/// Pass through each region at most once.",
                    "each region: crossings <= 2",
                    "/// A number says how many squares of its region the loop passes.",
                    "each numbered: count(c.visited for c in region) == number",
                    "/// Of two squares that face each other across a border, pass at least one.",
                    "each not visited: all(n.visited for n in neighbours if n not in region)",
                ],
            ),
        ],
        ..PLAIN
    },
    Variety {
        names: &["doubleback"],
        genre: "double-back",
        has_regions: true,
        packing: Packing::Walls,
        rules: &[("", &["use double-back"])],
        ..PLAIN
    },
    Variety {
        names: &["moonsun"],
        genre: "moon-or-sun",
        marks: "co",
        has_regions: true,
        packing: Packing::Circles(['o', 'c']),
        rules: &[("", &["use moon-or-sun"])],
        ..PLAIN
    },
];

/// The name may end in the mode that the page opens in.
pub fn called(name: &str) -> Option<&'static Variety> {
    let name = name.strip_suffix("_edit").or_else(|| name.strip_suffix("_play")).unwrap_or(name);
    ALL.iter().find(|variety| variety.names.iter().any(|it| it.eq_ignore_ascii_case(name)))
}

impl Variety {
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    pub fn takes(&self, flag: char) -> bool {
        self.looks.contains(flag) || self.rules.iter().any(|(flags, _)| flags.contains(flag))
    }

    /// What a link with these flags says.
    pub fn statements(&self, flags: &str) -> &'static [&'static str] {
        let are_all_given = |own: &str| own.chars().all(|flag| flags.contains(flag));
        self.rules.iter().rfind(|rules| are_all_given(rules.0)).map_or(&[], |rules| rules.1)
    }

    /// Whether a `?` says nothing, so that the genre has no mark for it.
    pub fn lacks_unknown_mark(&self) -> bool {
        matches!(self.packing, Packing::SmallNumbers | Packing::RegionNumbers)
    }
}

use fastrand::Rng;

use super::decoding::ARROWS;
use super::layout::{Layout, Square, UNKNOWN, WALL};
use super::varieties::{self, Packing, Variety};
use super::{Address, decoding, encoding, read, write};
use crate::diagnostic::Diagnostics;
use crate::interchange::write::{block, read_back};
use crate::kinds::{self, maze};
use crate::model::{Clues, Rules};
use crate::source::{Source, Span};
use crate::syntax;

/// Its statements on one line, or why there are none.
fn imported(url: &str) -> String {
    let url = if url.contains('?') { url.into() } else { format!("https://puzz.link/p?{url}") };
    match read(&url, Span::new(0, url.len())) {
        Ok(linked) => {
            let lines = linked.statements.iter().filter(|line| !line.starts_with("///"));
            Vec::from_iter(lines.map(|line| Vec::from_iter(line.split_whitespace()).join(" "))).join("; ")
        }
        Err(refusal) => refusal.message,
    }
}

/// The same the other way, without the host.
fn exported(statements: &str) -> String {
    let (genres, statements) = statements.split_once(" | ").unwrap_or(("", statements));
    let text = format!("{genres}\nmaze {{\n{statements}\n}}\n").replace("; ", "\n");
    let puzzle = read_back(&text).unwrap_or_else(|error| panic!("{text}: {}", error.message));
    write(&*puzzle).map_or_else(|why| why, |url| url.replace("https://puzz.link/p?", ""))
}

#[test]
fn each_genre_and_flag_has_its_spelling() {
    let cases = [
        ("mashu/2/2/f9", "use masyu; grid {; o @; . o; }"),
        ("mashu/f/2/2/00", "use masyu; visit all; grid {; . .; . .; }"),
        ("slither/3/3/g06.cd", "use slitherlink; mark unknown ?; grid {; . 0 1; . ? 2; . . 3; }"),
        ("slither/f/2/1/d", "use slitherlink; visit all; grid {; 3 .; }"),
        ("numlin/3/2/1g1-10g-10", "use numberlink; grid {; 1 . 1; 16 . 16; }"),
        (
            "numlin/4/2/+100+100=000=000@001@001*0000*0000",
            "use numberlink; grid {; 256 256 4096 4096; 8193 8193 12240 12240; }",
        ),
        ("arukone/2/1/11", "use numberlink; visit all; grid {; 1 1; }"),
        ("yajilin/3/2/10a2.911-310003", "use yajilin; grid {; 0^ . ?v; 17> 256< 3; }"),
        ("yajilin/o/2/1/a0./", "use yajilin; each shaded: not inside; grid {; . ?; }"),
        ("simpleloop/3/2/8g", "use loop; grid {; . X .; . . X; }"),
        ("castle/2/2/00.a141231", "use castle-wall; grid {; = .; o1> @1<; }"),
        ("geradeweg/f/2/2/.h2", "use geradeweg; visit all; grid {; ? .; . 2; }"),
        ("country/2/2/o0.2", "use country-road; mark unknown ?; regions {; 1 2; 1 2; }; grid {; ? 2; . .; }"),
        ("doubleback/2/2/0o", "use double-back; regions {; 1 1; 2 2; }; grid {; . .; . .; }"),
        ("moonsun/2/2/o0f0", "use moon-or-sun; regions {; 1 2; 1 2; }; grid {; o c; . .; }"),
    ];
    for (link, statements) in cases {
        assert_eq!((imported(link), exported(statements)), (statements.into(), link.into()));
    }
}

#[test]
fn other_hosts_names_and_forms_give_the_same_puzzle() {
    let same = [
        ("mashu/3/2/f1", "http://pzv.jp/p.html?masyu/3/2/f1/"),
        ("mashu/3/2/f1", "<https://pzprxs.vercel.app/p?pearl_edit/3/2/f1#top>"),
        ("mashu/3/2/f1", "puzz.link/p?type=editor&mashu_play/3/2/f1&fbclid=a-b"),
        ("mashu/3/2/f1", "HTTPS://PUZZ.LINK/p?mashu%2F3%2F2%2Ff1"),
        ("mashu/3/2/f1", "https://example.org/play?mashu/3/2/f1"),
        ("mashu/3/2/f1", "http://indi.s58.xrea.com/mashu/sa/q.html?/3/2/f1"),
        ("mashu/3/2/f1", "http://www.kanpen.net/masyu.html?problem=2/3/1_2_._/._._1_/"),
        ("mashu/3/2/f1", "http://www.kanpen.net/masyu.html?pzpr=/3/2/f1"),
        ("yajilin/3/1/11320.", "http://www.kanpen.net/yajilin.html?problem=1/3/1_18_-4_/"),
        ("yajilin/o/2/1/a0.", "yajirin/ob/2/1/a+/"),
        ("numlin/2/1/@000@000", "arukone/e/2/1/%000%000"),
        ("simpleloop/2/2/", "simpleloop/2/2/0"),
        ("simpleloop/2/2/", "simpleloop/2/2"),
    ];
    for (usual, other) in same {
        assert!(imported(usual).starts_with("use "), "{usual}");
        assert_eq!(imported(other), imported(usual), "{other}");
    }
    assert!(imported("slither/7/5/penpag").starts_with("use slitherlink"));
    assert!(imported("doubleback/3/2/0090").contains("regions {; 1 2 3; 1 2 3; }"));
}

#[test]
fn what_cannot_be_stated_is_refused_by_name() {
    let cases = [
        ("nurikabe/2/2/j", "genre `nurikabe`"),
        ("mashu/x/2/2/00", "`x` is no flag"),
        ("mashu/v:/2/2/00", "variant"),
        ("v:/mashu/2/2/00", "variant"),
        ("variant=1&mashu/2/2/00", "variant"),
        ("type=editor&pzprv3/mashu/2/2/", "pzprv3"),
        ("https://example.org/edit/?m=edit&p=7Zb", "Penpa+"),
        ("https://puzz.link/p?mashu", "size"),
        ("mashu/0/2/", "no cells"),
        ("simpleloop/99999999999999999999999/2/", "a side of"),
        ("simpleloop/4000/4000/", "a side of"),
        ("mashu/2/2/", "ends before"),
        ("mashu/2/2/01", "more than"),
        ("mashu/2/2/0z", "`z` where"),
        ("slither/2/2/k", "more than"),
        ("numlin/2/1/..", "`?` at (0, 0)"),
        ("numlin/2/1/12", "stands only once"),
        ("geradeweg/2/1/g0", "0 at (0, 1)"),
        ("country/2/2/g0g", "border inside a region"),
        ("moonsun/2/2/0000", "one region"),
        ("mashu/2/2/00 monday", "more than a link"),
    ];
    cases.iter().for_each(|(link, why)| assert!(imported(link).contains(why), "{link}: {}", imported(link)));
}

#[test]
fn no_link_takes_a_rule_that_it_has_not_heard_of() {
    let puzzle = read_back("maze {\nuse masyu\ngrid {\no @\n. o\n}\n}\n").ok().unwrap();
    let known = puzzle.as_kind::<maze::Maze>().unwrap().asked().clone();
    let unheard = Rules { has_unheard_rule: true, ..known.clone() };
    assert_eq!([known, unheard].map(|rules| write(&maze::Maze::new(rules, None)).is_ok()), [true, false]);
}

#[test]
fn a_puzzle_is_exported_by_what_it_means() {
    let masyu = "mark w p; mark b q; end start; each b: turn and all(n.straight for n in linked); \
                 each w: any(n.turn for n in linked) and straight";
    let regions = "regions {; a b; a b; }";
    let cases = [
        (format!("{masyu}; grid {{; pq; .p; }}"), "mashu/2/2/f9"),
        ("end start; time full; grid {; ..; ..; }".into(), "simpleloop/2/2/"),
        ("genre masyu {; use loop; } | use masyu; size 2x2".into(), "simpleloop/2/2/"),
        ("genre masyu {; end start; mark white o; each white: turn; } | use masyu; size 2x2".into(), "`each`"),
        ("use masyu; each cell: visited; size 2x2".into(), "`each`"),
        ("use masyu; start (0, 0); size 2x2".into(), "start or end"),
        ("use masyu; visit (0, 0); size 2x2".into(), "`visit`"),
        ("use loop; moves king; size 2x2".into(), "rules of moving"),
        ("use loop; time longest; size 2x2".into(), "`time`"),
        ("use loop; grid {; +-+-+; |.|.|; +-+-+; }".into(), "thin walls"),
        ("use loop; size 2x501".into(), "500 columns"),
        ("use masyu; grid {; X.; }".into(), "the `X` at (0, 0)"),
        ("use masyu; grid {; . o@; }".into(), "the `o@` at (0, 1)"),
        ("use masyu; grid {; *.; }".into(), "the `*`"),
        ("use slitherlink; grid {; 5.; }".into(), "the `5`"),
        ("use geradeweg; grid {; 0.; }".into(), "the `0` at"),
        ("use yajilin; grid {; X 1v; }".into(), "yajilin/2/1/0.21"),
        ("use castle-wall; grid {; X 1v; }".into(), "castle/2/1/00.021"),
        (format!("use country-road; {regions}; grid {{; . 2; 1 2; }}"), "country/2/2/o012"),
        (format!("use country-road; {regions}; grid {{; . 2; 1 1; }}"), "has a second"),
        ("use double-back; regions {; aaa; }; grid {; .X.; }".into(), "cut the region"),
        ("use shingoki; size 2x2".into(), "no genre"),
        ("use zip; grid {; 12; }".into(), "no genre"),
        ("use rooms; start a; door b; a -- b".into(), "on a grid"),
    ];
    cases.iter().for_each(|(text, what)| assert!(exported(text).contains(what), "{text}: {}", exported(text)));
}

fn random_layout(variety: &Variety, random: &mut Rng) -> Layout {
    let mut layout = Layout::blank(random.usize(1..9), random.usize(2..9));
    if random.bool() {
        std::mem::swap(&mut layout.height, &mut layout.width);
    }
    let (area, percent) = (layout.squares.len(), [2, 30, 100][random.usize(..3)]);
    if variety.has_regions {
        let mut clues = Clues::new((layout.height, layout.width), Vec::new(), []);
        clues.divide(&Vec::from_iter((0..area).map(|cell| if cell == 0 { 3 } else { random.u8(..3) })));
        layout.regions = (0..area).map(|cell| clues.region(cell)).collect();
    }
    let number = |random: &mut Rng, bits: u32| {
        let bits = random.u32(1..=bits);
        Square::numbered(Some(random.u32(1..1 << bits)).filter(|_| random.u8(..5) > 0))
    };
    let arrow = |random: &mut Rng| Square { arrow: ARROWS[random.usize(..5)], ..number(random, 12) };
    let is_for_regions = variety.packing == Packing::RegionNumbers;
    for cell in if is_for_regions { layout.region_firsts() } else { Vec::from_iter(0..area) } {
        let square = match variety.packing {
            Packing::Circles(marks) => Square::marked(marks[random.usize(..2)]),
            Packing::Walls => Square::marked(WALL),
            Packing::SmallNumbers => Square::numbered(Some(random.u32(..6)).filter(|&it| it < 5)),
            Packing::Numbers | Packing::RegionNumbers => number(random, 20),
            Packing::Arrows => arrow(random),
            Packing::ColouredArrows(marks) => Square { mark: Some(marks[random.usize(..3)]), ..arrow(random) },
        };
        layout.squares[cell] = if random.u8(..100) < percent { square } else { Square::BLANK };
    }
    if variety.packing == Packing::Numbers && !variety.marks.contains(UNKNOWN) {
        let pairs = (0..random.u32(1..=area as u32 / 2)).flat_map(|pair| [Square::numbered(Some(pair.pow(4))); 2]);
        layout.squares = pairs.chain(std::iter::repeat(Square::BLANK)).take(area).collect();
        random.shuffle(&mut layout.squares);
    }
    layout.regions = layout.regions_between_walls();
    layout
}

/// Each variety under each of its flags, with a random grid.
fn random_links(each: usize, random: &mut Rng) -> Vec<(Layout, Address)> {
    let all = varieties::ALL.iter().flat_map(|variety| variety.rules.iter().map(move |rules| (variety, rules.0)));
    let link = |(variety, flags): (&'static Variety, &str)| {
        let layout = random_layout(variety, random);
        let (height, width, body) = (layout.height, layout.width, encoding::body(&layout, variety));
        (layout, Address { variety, flags: flags.into(), height, width, body, is_spelled_out: false })
    };
    all.flat_map(|it| std::iter::repeat_n(it, each)).map(link).collect()
}

#[test]
fn a_link_gives_formatted_text_that_gives_the_link() {
    for (layout, address) in random_links(25, &mut Rng::with_seed(1)) {
        let url = address.url();
        assert_eq!(decoding::layout(&Address::read(&url).unwrap()).unwrap(), layout, "{url}");
        let text = block(&maze::KIND.syntax, None, read(&url, Span::new(0, url.len())).unwrap().statements);
        let source = Source::new(text.as_str());
        assert_eq!(syntax::format(&source, &kinds::parse(&source, &mut Diagnostics::default())), text);
        assert_eq!(write(&*read_back(&text).expect(&text)), Ok(url.replace("arukone/e/", "numlin/")), "{text}");
    }
}

#[test]
fn a_link_that_is_cut_short_or_goes_on_is_refused_and_a_spoiled_one_never_panics() {
    let random = &mut Rng::with_seed(2);
    for (layout, mut address) in random_links(10, random) {
        let (variety, body) = (address.variety, address.body.clone());
        // With no walls, nothing is written for them.
        let open = encoding::body(&Layout { squares: vec![Square::BLANK; layout.squares.len()], ..layout }, variety);
        let mut reading = |body: &str| {
            address.body = body.into();
            read(&address.url(), Span::new(0, address.url().len())).ok()
        };
        let may_end_early = |body: &str| variety.packing == Packing::Walls && body == open;
        for length in (0..body.len()).filter(|&length| !may_end_early(&body[..length])) {
            assert!(reading(&body[..length]).is_none(), "{} {body} {length}", variety.name());
        }
        assert!(may_end_early(&body) || ["0", "g", "."].iter().all(|more| reading(&(body.clone() + more)).is_none()));
        for _ in (0..10).filter(|_| !body.is_empty()) {
            let place = random.usize(..body.len());
            let spoiled = format!("{}{}{}", &body[..place], random.char('!'..='¡'), &body[place + 1..]);
            if let Some(linked) = reading(&spoiled) {
                read_back(&block(&maze::KIND.syntax, None, linked.statements)).expect(&spoiled);
            }
        }
    }
}

//! Follows a block's `use`s, and gives it the statements of every genre that it reaches.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Genre, GenreFile, used_by};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::genres::BUILT_IN;
use crate::graph::{Unmetered, reachable};
use crate::source::{Source, Span, Spanned};
use crate::syntax::home::Home;
use crate::syntax::statements::{Keyword, Times};
use crate::syntax::tree::{Block, Inheritance, Origin, Original, Statement, Tree, Value};
use crate::words::{self, quote};

/// A few short lines could otherwise copy a long genre into each of a million puzzles.
const BYTES_FOR_ANY_FILE: usize = 16 << 20;
const BYTES_FOR_EACH_BYTE: usize = 32;

/// Where a genre stands, in the order that names are looked up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shelf {
    ThisFile,
    Listed(usize),
    BuiltIn,
}

#[derive(Clone, Copy)]
struct Found<'a> {
    shelf: Shelf,
    file: &'a GenreFile,
    genre: &'a Genre,
}

/// A genre that the block reaches, and the name after the block's own `use` that leads to it.
struct Reached<'a> {
    found: Found<'a>,
    through: Span,
}

/// What a search from one block has found. Genres are numbered from 1, after the block itself.
struct Reach<'a> {
    genres: Vec<Reached<'a>>,
    uses: Vec<Vec<usize>>,
    /// Each after those that it uses.
    order: Vec<usize>,
}

pub struct Inheritor<'a> {
    text: &'a str,
    own: GenreFile,
    listed: &'a [Arc<GenreFile>],
    /// The genres of this file that some block has reached, by their headers.
    reached: FxHashSet<Span>,
    bytes_left: usize,
}

impl<'a> Inheritor<'a> {
    pub fn new(source: &'a Source, tree: &Tree, listed: &'a [Arc<GenreFile>], out: &mut Diagnostics) -> Self {
        let (text, own) = (source.text(), GenreFile::new(Home::ThisFile, source, tree));
        own.namesakes().for_each(|(_, mistake)| out.push(mistake));
        let bytes_left = BYTES_FOR_ANY_FILE + BYTES_FOR_EACH_BYTE * text.len();
        Self { text, own, listed, reached: FxHashSet::default(), bytes_left }
    }

    /// Gives each genre its inheritance, and lists those that nothing has reached.
    pub fn finish(mut self, tree: &mut Tree, out: &mut Diagnostics) {
        let named: FxHashSet<&String> = self.own.genres.iter().flat_map(|genre| &genre.uses).map(|it| &it.0).collect();
        let mut places = Vec::from_iter(0..tree.genres.len());
        places.sort_by_cached_key(|&place| named.contains(&self.own.genres[place].name.to_string()));
        for place in places {
            if !self.reached.contains(&tree.genres[place].header) {
                self.inherit(&mut tree.genres[place], out);
                tree.unused_genres.push(place);
            }
        }
        // The others need theirs only for an editor. Their users have reported their mistakes.
        for genre in tree.genres.iter_mut().filter(|it| it.inheritance.is_none() && !it.lacks_genre) {
            self.inherit(genre, &mut Diagnostics::default());
        }
    }

    pub fn inherit(&mut self, block: &mut Block, out: &mut Diagnostics) {
        let (mut reached, mut bytes) = (Vec::new(), 0);
        let mut meet = |found: Found<'_>| {
            reached.extend((found.shelf == Shelf::ThisFile).then_some(found.genre.header));
            bytes += 32 * found.genre.uses.len()
                + found.genre.statements.iter().map(|it| 32 + it.value_text.len()).sum::<usize>();
            bytes <= self.bytes_left
        };
        let inheritance = self.search(block, &mut meet).and_then(|reach| gather(block, reach));
        self.reached.extend(reached);
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
        block.lacks_genre = inheritance.is_err() || block.all(Keyword::Use).any(Statement::is_broken);
        block.broken |= block.lacks_genre;
        match inheritance {
            Ok(inheritance) => block.inheritance = Some(inheritance.into()),
            Err(diagnostic) => diagnostic.into_iter().for_each(|it| out.push(*it)),
        }
    }

    /// Fails at a file that may have the genre on a line which cannot be read.
    fn find(&self, name: &str, from: Shelf) -> Result<Option<Found<'_>>, &GenreFile> {
        let listed = |place: usize| match &*self.listed[place] {
            GenreFile { home: Home::ThisFile, .. } => (Shelf::ThisFile, &self.own),
            file => (Shelf::Listed(place), file),
        };
        let home = match from {
            Shelf::ThisFile => Some((from, &self.own)),
            Shelf::Listed(place) => Some(listed(place)),
            Shelf::BuiltIn => None,
        };
        let others = (0..self.listed.len()).filter(|_| from != Shelf::BuiltIn).map(listed);
        let built_in = std::iter::once_with(|| GenreFile::built_in(name)).flatten().map(|file| (Shelf::BuiltIn, file));
        for (shelf, file) in home.into_iter().chain(others).chain(built_in) {
            if let Some(&number) = file.numbers.get(name) {
                return Ok(Some(Found { shelf, file, genre: &file.genres[number] }));
            } else if !file.strays.is_empty() {
                return Err(file);
            }
        }
        Ok(None)
    }

    /// A depth-first search. `meet` says whether there is room for a genre. A mistake with no diagnostic has one already.
    fn search(
        &self,
        block: &Block,
        meet: &mut impl FnMut(Found<'_>) -> bool,
    ) -> Result<Reach<'_>, Option<Box<Diagnostic>>> {
        let own_uses = used_by(block, self.text);
        let mut reach = Reach { genres: Vec::new(), uses: vec![Vec::new()], order: Vec::new() };
        let (mut numbers, mut is_open, mut path) = (FxHashMap::default(), vec![true], vec![0usize]);
        while let Some(&user) = path.last() {
            let from = user.checked_sub(1).map(|place| reach.genres[place].found);
            let Some((name, span)) = from.map_or(&own_uses, |it| &it.genre.uses).get(reach.uses[user].len()) else {
                is_open[user] = false;
                reach.order.extend(path.pop().filter(|&number| number != 0));
                continue;
            };
            let through = own_uses[reach.uses[0].len() - usize::from(user != 0)].1;
            let found = self.find(name, from.map_or(Shelf::ThisFile, |it| it.shelf));
            let found = found.map_err(|file| Box::new(file.home.moved(file.strays.clone(), None, through)))?;
            let found = found.ok_or_else(|| placed(self.unknown(name, *span), from, through))?;
            let number = *numbers.entry(std::ptr::from_ref(found.genre)).or_insert(is_open.len());
            reach.uses[user].push(number);
            if number < is_open.len() {
                if is_open[number] {
                    return Err(circle(&reach, path.iter().copied().skip_while(|&it| it != number), through));
                }
                continue;
            }
            if !meet(found) {
                let diagnostic =
                    Diagnostic::new(Code::TooLarge, through, "this file's puzzles use too much of their genres");
                return Err(Some(diagnostic.help("split it into smaller files").into()));
            } else if let Genre { mistakes, name, .. } = found.genre
                && !mistakes.is_empty()
            {
                return Err(Some(found.file.home.moved(mistakes.clone(), Some(name), through).into()));
            } else if found.genre.is_broken {
                let mistake =
                    Diagnostic::new(Code::Syntax, found.genre.header, "this genre has a line that cannot be read");
                return Err(placed(mistake, Some(found), through).filter(|_| found.shelf != Shelf::ThisFile));
            }
            reach.genres.push(Reached { found, through });
            reach.uses.push(Vec::new());
            is_open.push(true);
            path.push(number);
        }
        Ok(reach)
    }

    fn unknown(&self, name: &str, span: Span) -> Diagnostic {
        let files = [&self.own].into_iter().chain(self.listed.iter().map(|file| &**file));
        let names = files.flat_map(|file| file.genres.iter().take(1000)).map(|genre| &*genre.name);
        let diagnostic = Diagnostic::new(Code::UnknownGenre, span, format!("there is no genre {}", quote(name)));
        match words::closest(name, names.chain(BUILT_IN.iter().map(|genre| genre.name))) {
            Some(near) => diagnostic.suggest(&crate::syntax::spell_title(near)),
            None => diagnostic.help(
                "define it with `genre`, here or in a file that `genres` lists in maze.toml; `maze explain` lists the built-in ones",
            ),
        }
    }
}

/// A diagnostic in the text of a genre, moved to the `use` line if that is in another file.
fn placed(diagnostic: Diagnostic, within: Option<Found<'_>>, through: Span) -> Option<Box<Diagnostic>> {
    Some(Box::new(match within.filter(|found| found.shelf != Shelf::ThisFile) {
        Some(found) => found.file.home.moved(vec![diagnostic], Some(&found.genre.name), through),
        None => diagnostic,
    }))
}

/// It stands in the circle's first genre, so that every puzzle which meets the circle reports the same.
fn circle(reach: &Reach<'_>, members: impl Iterator<Item = usize>, through: Span) -> Option<Box<Diagnostic>> {
    let mut members =
        Vec::from_iter(members.map(|number| (reach.genres[number - 1].found, reach.uses[number].len() - 1)));
    let first =
        (0..members.len()).min_by_key(|&place| (members[place].0.genre.header, &members[place].0.genre.name))?;
    members.rotate_left(first);
    let (found, used) = members[0];
    let others = words::list(members[1..].iter().take(5).map(|it| quote(&it.0.genre.name)), "and");
    let message = format!(
        "the genre {} uses itself{}{others}",
        quote(&found.genre.name),
        if others.is_empty() { "" } else { ", through " }
    );
    let help = match GenreFile::built_in(&found.genre.name) {
        Some(_) => "it hides the built-in genre of that name; give yours another",
        None => "put what they share in a genre that uses neither",
    };
    placed(Diagnostic::new(Code::BadDefinition, found.genre.uses[used].1, message).help(help), Some(found), through)
}

fn gather(block: &Block, reach: Reach<'_>) -> Result<Inheritance, Option<Box<Diagnostic>>> {
    let stated = |number: usize| reach.genres[number - 1].found.genre.statements.iter().map(move |it| (number, it));
    let all = Vec::from_iter(reach.order.iter().copied().flat_map(stated));
    let (mut statements, mut settled) = (Vec::with_capacity(all.len()), Vec::new());
    for &(number, original) in &all {
        let keyword = original.keyword;
        let winner = match keyword.row().times {
            Times::Often => (number, original),
            Times::Once if settled.contains(&keyword) || block.find(keyword).is_some() => continue,
            Times::Once => {
                settled.push(keyword);
                prevailing(all.iter().copied().filter(|it| it.1.keyword == keyword).collect(), &reach)?
            }
        };
        statements.push(inherited(winner, &reach.genres[winner.0 - 1]));
    }
    Ok(Inheritance { statements, uses: reach.uses })
}

type Stated<'a> = (usize, &'a Arc<Original>);

/// Of the genres that give a statement, one that no other of them uses. All such must agree.
fn prevailing<'a>(mut stated: Vec<Stated<'a>>, reach: &Reach<'_>) -> Result<Stated<'a>, Option<Box<Diagnostic>>> {
    if stated.len() > 1 {
        let used = stated.iter().flat_map(|it| reach.uses[it.0].iter().copied());
        let Ok(is_replaced) = reachable(reach.uses.len(), used, Unmetered, |_| 0, |it| reach.uses[it].iter().copied());
        stated.retain(|it| !is_replaced[it.0]);
    }
    let meaning = |original: &Original| {
        let mut items = Vec::from_iter(original.items.iter().map(|item| item.to_lowercase()));
        items.sort_unstable();
        match &original.value {
            Value::Names(_) => items.join(","),
            Value::Number(number) => number.to_string(),
            Value::Count(count) if original.keyword == Keyword::ExpectRoutes && count == "0" => "no".into(),
            Value::Count(count) if original.keyword == Keyword::ExpectRoutes && count == "1" => "unique".into(),
            Value::Count(count) => count.clone(),
            _ => original.value_text.to_lowercase().split_whitespace().collect(),
        }
    };
    let one = stated[0];
    let Some(&other) = stated[1..].iter().find(|it| !it.1.keyword.may_stand_alone() && meaning(it.1) != meaning(one.1))
    else {
        return Ok(one);
    };
    let says = |(_, it): Stated<'_>| {
        format!("{} says {}", quote(&it.genre), quote(&format!("{} {}", it.keyword.name(), it.value_text)))
    };
    let [first, second] = [one, other].map(|it| reach.genres[it.0 - 1].through);
    let mut diagnostic = Diagnostic::new(Code::ConflictingRules, second, format!("{}, but {}", says(one), says(other)));
    diagnostic.related.extend((first != second).then(|| crate::diagnostic::Label { span: first, text: says(one) }));
    Err(Some(diagnostic.label(says(other)).help(format!("settle it with your own `{}`", one.1.keyword.name())).into()))
}

fn inherited((block, original): Stated<'_>, &Reached { found, through }: &Reached<'_>) -> Statement {
    let value = match &original.value {
        Value::Names(names) => Value::Names(vec![through; names.len()]),
        Value::Positions(shapes) => {
            Value::Positions(shapes.iter().map(|it| Spanned { span: through, ..*it }).collect())
        }
        value => value.clone(),
    };
    let origin = Origin { original: original.clone(), block, is_in_this_file: found.shelf == Shelf::ThisFile };
    Statement { keyword: original.keyword, word: through, span: through, value, origin: Some(origin.into()) }
}

//! Which mentions of a name are one name. Those that mean the same in any puzzle or genre are, and so a genre joins
//! all that its users define for it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::texts::FileText;
use super::{Named, Naming, Occurrence, genre_names, occurrences};
use crate::genres::BUILT_IN;
use crate::rules::{Referent, Word};
use crate::source::Span;
use crate::syntax::{Block, Home, Keyword, Statement, Value, unquote};

/// A file's real path, and a span in it.
pub type FileSpan = (PathBuf, Span);

#[derive(Default)]
pub struct Bundle {
    /// Each mention, and whether it is a definition.
    pub spots: BTreeMap<FileSpan, bool>,
    /// It is also mentioned in the text of a built-in genre, or names one.
    pub is_built_in: bool,
    /// A file in which the new name would clash, or would be taken for another.
    pub taken_in: Option<PathBuf>,
    /// One with a mistake that may hide a mention.
    pub broken_in: Option<PathBuf>,
}

impl Bundle {
    pub fn is_defined(&self) -> bool {
        self.is_built_in || self.spots.values().any(|&defines| defines)
    }

    fn add(&mut self, home: &Home, text: &FileText, span: Span, defines: bool) {
        match home {
            Home::ThisFile => _ = self.spots.insert((text.real.clone(), span), defines),
            Home::Listed(file) => _ = self.spots.insert((file.path.clone(), span), defines),
            Home::BuiltIn => self.is_built_in = true,
        }
    }
}

/// All that is one name with the one under the cursor. `new` is what it is to be called.
pub fn bundle(named: &Named<'_>, texts: &[FileText], new: Option<&str>) -> Bundle {
    let blocks = || texts.iter().flat_map(|text| text.analysis.tree.all_blocks().map(move |block| (text, block)));
    let mut apart = Vec::from_iter(blocks().map(|(text, block)| within(block, text, named, new)));
    let mut whole = Bundle { spots: [((named.file.real.clone(), named.span), false)].into(), ..Bundle::default() };
    loop {
        let joined = Vec::from_iter(apart.extract_if(.., |it| it.spots.keys().any(|it| whole.spots.contains_key(it))));
        if joined.is_empty() {
            break;
        }
        for part in joined {
            part.spots.into_iter().for_each(|(spot, defines)| *whole.spots.entry(spot).or_default() |= defines);
            whole.is_built_in |= part.is_built_in;
            (whole.taken_in, whole.broken_in) = (whole.taken_in.or(part.taken_in), whole.broken_in.or(part.broken_in));
        }
    }
    let is_shared = named.is_shared(&whole);
    for (text, block) in blocks().filter(|_| is_shared) {
        let written = text.analysis.source.text();
        // Nobody can tell what such a block takes from its genres.
        let is_unsure = if named.naming == Naming::Genre {
            block.all(Keyword::Use).any(Statement::is_broken)
        } else {
            block.lacks_genre
        };
        if is_unsure && written[block.span].contains(&named.name) {
            whole.broken_in.get_or_insert(text.real.clone());
        }
        if named.naming == Naming::Genre && genre_names(block).any(|name| Some(&*unquote(&written[name])) == new) {
            whole.taken_in.get_or_insert(text.real.clone());
        }
    }
    whole
}

/// As the puzzle or genre under the cursor sees it.
pub fn bundle_in_block(named: &Named<'_>) -> Bundle {
    let block = named.file.analysis().tree.block_at(named.span.start());
    block.map(|block| within(block, &FileText::of(named.file), named, None)).unwrap_or_default()
}

fn within(block: &Block, text: &FileText, named: &Named<'_>, new: Option<&str>) -> Bundle {
    if named.naming == Naming::Genre {
        return genre_within(block, text, &named.name);
    }
    let (written, mut bundle) = (text.analysis.source.text(), Bundle::default());
    let mut all = occurrences(block, written);
    if let Naming::Local(_) = named.naming {
        all.retain(|it| it.statement.origin.is_none() && it.statement.span.touches(named.span.start()));
    }
    let defines = |it: &Occurrence<'_>| match (it.referent, &it.statement.value) {
        (Referent::Parameter(span) | Referent::Variable(span, _), _) => span == it.name.span,
        (_, Value::Declaration(declaration)) => declaration.name().is_some_and(|name| name.span == it.name.span),
        _ => false,
    };
    let is_meant = |it: &&Occurrence<'_>| match named.naming {
        Naming::Local(referent) => it.referent == referent,
        _ => it.name.text == named.name && matches!(it.referent, Referent::Definition(_) | Referent::Unknown),
    };
    all.iter().filter(is_meant).for_each(|it| bundle.add(it.statement.home(), text, it.name.span, defines(it)));
    // In `x.left`, where `x` is a parameter, only a use can tell a definition from the built-in word.
    let is_built_in_name = Word::ALL.iter().any(|word| word.entry().name == named.name);
    let is_ambiguous = is_built_in_name && all.iter().filter(is_meant).any(|it| it.referent == Referent::Unknown);
    let has_unread_line =
        block.garbled || block.statements.iter().any(|it| it.is_broken() && written[it.span].contains(&named.name));
    if named.naming == Naming::Definition && (is_ambiguous || has_unread_line) {
        bundle.broken_in = Some(text.real.clone());
    }
    bundle.taken_in = all.iter().any(|it| Some(&*it.name.text) == new).then(|| text.real.clone());
    bundle
}

fn genre_within(block: &Block, text: &FileText, name: &str) -> Bundle {
    let (written, mut bundle) = (text.analysis.source.text(), Bundle::default());
    let is_named = |span: &Span| unquote(&written[*span]) == name;
    genre_names(block).filter(is_named).for_each(|span| bundle.add(&Home::ThisFile, text, span, false));
    if bundle.spots.is_empty() {
        return bundle;
    }
    let own = text.analysis.tree.genres.iter().filter_map(|genre| genre.name).find(is_named);
    let listed = || text.analysis.library.iter().find_map(|file| Some((&file.home, file.definition(name)?)));
    match own.map(|span| (&Home::ThisFile, span)).or_else(listed) {
        Some((home, span)) => bundle.add(home, text, span, true),
        None => bundle.is_built_in = BUILT_IN.iter().any(|genre| genre.name == name),
    }
    bundle
}

//! The names that authors give to genres, marks, `let`s and variables: finding them and renaming them, across files.

mod linking;
mod texts;

use std::path::PathBuf;

use gen_lsp_types as lsp;

use self::linking::{Bundle, FileSpan};
use self::texts::FileText;
use super::open::{self, FileEdit, OpenFile};
use super::{Server, positions};
use crate::diagnostic::Edit;
use crate::genres::BUILT_IN;
use crate::rules::{Declaration, Name, Referent, Word};
use crate::source::{Span, is_blank};
use crate::syntax::{self, Block, Keyword, Statement, unquote};
use crate::words::quote;

/// A name in a statement that is in force, with its span in the file where that is written.
pub struct Occurrence<'a> {
    pub statement: &'a Statement,
    pub name: Name,
    pub referent: Referent,
}

pub fn occurrences<'a>(block: &'a Block, text: &'a str) -> Vec<Occurrence<'a>> {
    let declarations = Vec::from_iter(block.declarations());
    let mentions = block.glossary().mentions().into_iter();
    let mut all = Vec::from_iter(mentions.map(|it| Occurrence {
        statement: declarations[it.place].0,
        name: it.name,
        referent: it.referent,
    }));
    for statement in block.all(Keyword::Palette) {
        let value = statement.value_text(text);
        for thing in value.split(|it| is_blank(it) || it == ',') {
            let is_named =
                |it: &(_, &Declaration)| matches!(it.1, Declaration::Mark { name, .. } if name.text == thing);
            let Some(place) = declarations.iter().position(is_named) else { continue };
            let start = thing.as_ptr().addr() - value.as_ptr().addr();
            let name =
                Name { text: thing.into(), span: statement.span_at_home(Span::new(start, start + thing.len()), text) };
            all.push(Occurrence { statement, name, referent: Referent::Definition(place) });
        }
    }
    all
}

pub fn occurrence_at<'a>(block: &'a Block, text: &'a str, offset: usize) -> Option<Occurrence<'a>> {
    occurrences(block, text).into_iter().find(|it| it.statement.origin.is_none() && it.name.span.touches(offset))
}

/// The names of genres in a block: its own, if it is one, and those that it uses.
pub fn genre_names(block: &Block) -> impl Iterator<Item = Span> {
    let own = block.name.filter(|_| block.is_genre());
    own.into_iter().chain(block.all(Keyword::Use).flat_map(Statement::names).copied())
}

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Genre,
    Definition,
    /// A parameter or a loop's variable.
    Local(Referent),
}

/// The name under the cursor.
pub struct Named<'a> {
    file: &'a OpenFile,
    pub span: Span,
    name: String,
    naming: Naming,
}

impl<'a> Named<'a> {
    pub fn at(file: &'a OpenFile, offset: usize) -> Option<Self> {
        let (block, text) = (file.analysis().tree.block_at(offset)?, file.source().text());
        if let Some(span) = genre_names(block).find(|name| name.touches(offset)) {
            return Some(Self { file, span, name: unquote(&text[span]).into(), naming: Naming::Genre });
        }
        let Occurrence { name, referent, .. } = occurrence_at(block, text, offset)?;
        let naming = match referent {
            Referent::Word(_) => return None,
            Referent::Definition(_) | Referent::Unknown => Naming::Definition,
            Referent::Parameter(_) | Referent::Variable(..) => Naming::Local(referent),
        };
        Some(Self { file, span: name.span, name: name.text, naming })
    }

    fn here(&self) -> (Vec<FileText>, Bundle) {
        let texts = vec![FileText::of(self.file)];
        let bundle = linking::bundle(self, &texts, None);
        (texts, bundle)
    }

    /// Whether it stands in a genre, which other files may use.
    fn is_shared(&self, bundle: &Bundle) -> bool {
        let is_in_a_puzzle =
            |spot: &FileSpan| spot.0 == self.file.real && self.file.analysis().puzzle_at(spot.1.start()).is_some();
        !matches!(self.naming, Naming::Local(_)) && (bundle.is_built_in || !bundle.spots.keys().all(is_in_a_puzzle))
    }

    fn everywhere(&self, server: &Server, new: Option<&str>) -> (Vec<FileText>, Bundle) {
        let (mut texts, bundle) = self.here();
        if self.is_shared(&bundle) {
            texts.extend(texts::others(server, self.file));
        }
        let bundle = linking::bundle(self, &texts, new);
        (texts, bundle)
    }

    pub fn in_this_file(&self) -> Vec<lsp::Range> {
        self.here().1.spots.keys().filter(|spot| spot.0 == self.file.real).map(|spot| self.file.range(spot.1)).collect()
    }

    pub fn references(&self, server: &Server) -> Vec<lsp::Location> {
        let (texts, bundle) = self.everywhere(server, None);
        bundle.spots.keys().filter_map(|spot| locate(spot, &texts)).collect()
    }

    /// A name that a genre leaves to its users has as many definitions as they give. A built-in one has none to go to.
    pub fn definitions(&self, server: &Server) -> Vec<lsp::Location> {
        let (texts, bundle) = match linking::bundle_in_block(self) {
            bundle if bundle.is_defined() => {
                (self.here().0.into_iter().chain(texts::listed(server, self.file)).collect(), bundle)
            }
            _ => self.everywhere(server, None),
        };
        bundle.spots.iter().filter(|it| *it.1).filter_map(|(spot, _)| locate(spot, &texts)).collect()
    }

    pub fn check_is_own(&self) -> Result<(), String> {
        self.check(&self.here().1)
    }

    fn check(&self, bundle: &Bundle) -> Result<(), String> {
        match self.naming {
            _ if !bundle.is_built_in => Ok(()),
            Naming::Genre => Err(format!("{} is a built-in genre, so it cannot be renamed", quote(&self.name))),
            _ => Err(format!("{} stands in a built-in genre, so it cannot be renamed", quote(&self.name))),
        }
    }

    /// The new name as it is written, if that can be such a name.
    fn spell(&self, new: &str) -> Result<String, String> {
        let is_built_in = match self.naming {
            Naming::Genre => BUILT_IN.iter().any(|genre| genre.name == new),
            Naming::Definition => Word::ALL.iter().any(|word| word.entry().name == new),
            Naming::Local(_) => new == Word::OwnCell.entry().name,
        };
        match self.naming {
            _ if is_built_in && new != self.name => Err(format!("{} is a built-in name", quote(new))),
            Naming::Genre if new.is_empty() || new.contains(char::is_control) => {
                Err("a genre's name is one line of text".into())
            }
            Naming::Genre => Ok(syntax::spell_title(new)),
            _ if syntax::is_name(new) => Ok(new.into()),
            _ => {
                Err(format!("{} cannot be a name; use ASCII letters, digits and `_`, with no digit first", quote(new)))
            }
        }
    }

    pub fn rename(&self, server: &Server, new: &str) -> Result<lsp::WorkspaceEdit, String> {
        let new = unquote(new.trim());
        let (texts, bundle) = self.everywhere(server, Some(&*new).filter(|new| *new != self.name));
        self.check(&bundle)?;
        let spelled = self.spell(&new)?;
        let shown = |path: &PathBuf| path.file_name().map_or("this file".into(), |name| name.display().to_string());
        if let Some(path) = &bundle.broken_in {
            return Err(format!("mend the errors in {} first, since they may hide a mention", shown(path)));
        } else if let Some(path) = &bundle.taken_in {
            return Err(format!("{} already means something in {}", quote(&new), shown(path)));
        } else if !bundle.is_defined() {
            return Err(format!("{} is not defined", quote(&self.name)));
        }
        let mut files = Vec::new();
        for text in &texts {
            let (source, spots) = (&text.analysis.source, bundle.spots.keys().filter(|spot| spot.0 == text.real));
            let edit = |&(_, span): &FileSpan| {
                source.text().get(span.range()).filter(|old| unquote(old) == self.name && source.flaw().is_none())?;
                Some(positions::text_edit(source, &Edit::new(span, &spelled)))
            };
            let edits: Vec<_> = spots
                .map(edit)
                .collect::<Option<_>>()
                .ok_or(format!("{} has just changed, or cannot all be read", shown(&text.real)))?;
            files.extend((!edits.is_empty()).then(|| FileEdit { uri: text.uri.clone(), version: text.version, edits }));
        }
        Ok(open::workspace_edit(files, &server.client))
    }
}

fn locate((path, span): &FileSpan, texts: &[FileText]) -> Option<lsp::Location> {
    let text =
        texts.iter().find(|text| text.real == *path && text.analysis.source.text().get(span.range()).is_some())?;
    Some(lsp::Location { uri: text.uri.clone(), range: positions::range(&text.analysis.source, *span) })
}

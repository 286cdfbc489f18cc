//! The files of genres that a text is read among, and the mistakes in them that its puzzles bring to light.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Analysis, Selection};
use crate::diagnostic::{Code, Diagnostic, Elsewhere, ListedFile};
use crate::source::{Source, Span};
use crate::syntax::{GenreFile, Keyword, Tree, unquote};
use crate::{kinds, words};

/// The files that `genres` lists, in the order that `use` looks in them.
pub type Library = Vec<Arc<GenreFile>>;

pub fn read_genres(path: PathBuf, source: Source) -> GenreFile {
    GenreFile::listed(ListedFile { path, source }, &Vec::from_iter(kinds::ALL.iter().map(|kind| &kind.syntax)))
}

/// Two statements that clash, and came by one name after `use`, are that genre's mistake and not its user's.
pub(super) fn blame_conflict(found: &mut Diagnostic, text: &str, tree: &Tree, library: &Library) {
    let span = found.span();
    let is_within_one = !found.related.is_empty() && found.related.iter().all(|label| label.span == span);
    if found.code != Code::ConflictingRules || !is_within_one || library.is_empty() {
        return;
    }
    let name = unquote(&text[span]);
    let is_own = tree.genres.iter().filter_map(|genre| genre.name).any(|own| unquote(&text[own]) == name);
    if let Some((file, header)) =
        library.iter().find_map(|file| Some((file, file.definition(&name)?))).filter(|_| !is_own)
    {
        let mistake = Diagnostic { help: found.help.clone(), ..Diagnostic::new(found.code, header, &found.message) };
        *found = file.home.moved(vec![mistake], Some(&name), span);
    }
}

impl Analysis {
    /// Whether it would be the same among these files.
    pub fn suits(&self, library: &Library) -> bool {
        self.library == *library || self.tree.all_blocks().all(|block| block.find(Keyword::Use).is_none())
    }

    /// Another text for the same file.
    pub fn with_text(&self, text: String) -> Self {
        Self::among(Source::verbatim(text), self.library.clone())
    }

    /// Whether a genre that is checked alone has a name which only its users could define.
    pub fn leaves_names_open(&self) -> bool {
        self.tree.unused_genres.iter().any(|&place| !self.tree.genres[place].glossary().check().mistakes.is_empty())
    }

    /// What is wrong before anything is solved.
    pub fn first_findings(&self) -> &[Diagnostic] {
        &self.cheap
    }

    pub fn pointers(&self, selection: &Selection) -> Vec<Pointer> {
        let pointer = |found: &Diagnostic| {
            let to = *found.elsewhere.clone().filter(|_| selection.concerns(self, found))?;
            Some(Pointer { to, user: self.puzzle_at(found.span().start()).map(|place| self.name(place)) })
        };
        self.cheap.iter().filter_map(pointer).collect()
    }
}

/// From a `use` to mistakes in a listed file.
pub struct Pointer {
    pub to: Elsewhere,
    /// The name of the puzzle.
    pub user: Option<String>,
}

/// The mistakes in files of genres, each once however many puzzles meet it.
#[derive(Default)]
pub struct GenreMistakes {
    /// By real path.
    files: BTreeMap<PathBuf, Elsewhere>,
}

impl GenreMistakes {
    pub fn of<'a>(users: impl Iterator<Item = &'a Analysis>) -> Self {
        let mut mistakes = Self::default();
        mistakes.extend(users.flat_map(|user| user.pointers(&Selection::default())));
        mistakes
    }

    pub fn extend(&mut self, pointers: impl Iterator<Item = Pointer>) {
        pointers.for_each(|pointer| self.add(pointer));
    }

    fn add(&mut self, Pointer { to: Elsewhere { file, mistakes }, user }: Pointer) {
        let known = self.files.entry(file.path.clone());
        let known = known.or_insert_with(|| Elsewhere { file: file.clone(), mistakes: Vec::new() });
        // A user may not yet have heard of an edit.
        let is_same_text = Arc::ptr_eq(&known.file, &file) || known.file.source.text() == file.source.text();
        for mut mistake in mistakes.into_iter().filter(|_| is_same_text) {
            let Err(place) = known.mistakes.binary_search_by_key(&identity(&mistake), identity) else { continue };
            // The cause may be in the puzzle, as when it lacks a name that its genre leaves to it.
            if let Some(user) = user.as_ref().filter(|_| mistake.primary.text.is_empty()) {
                mistake.primary.text = format!("as {} uses this genre", words::quote(user));
            }
            known.mistakes.insert(place, mistake);
        }
    }

    /// Drops those that the file's own report has.
    pub fn leave_out(&mut self, path: &Path, reported: &[Diagnostic]) {
        let Some(known) = self.files.get_mut(path) else { return };
        known.mistakes.retain(|mistake| reported.iter().all(|it| identity(it) != identity(mistake)));
    }

    /// Removes the file's, and returns those that are news to this version of it.
    pub fn take(&mut self, path: &Path, analysis: &Analysis) -> Vec<Diagnostic> {
        self.leave_out(path, &analysis.cheap);
        self.files
            .remove(path)
            .filter(|it| it.file.source.text() == analysis.source.text())
            .map(|it| it.mistakes)
            .unwrap_or_default()
    }

    /// Each file that has any, by its real path.
    pub fn into_files(self) -> impl Iterator<Item = (PathBuf, Arc<Analysis>)> {
        self.files.into_iter().filter(|(_, it)| !it.mistakes.is_empty()).map(|(path, Elsewhere { file, mistakes })| {
            (path, Arc::new(Analysis::without_puzzles(Source::verbatim(file.source.text().into()), mistakes)))
        })
    }
}

fn identity(mistake: &Diagnostic) -> (Span, &'static str) {
    (mistake.span(), mistake.code.name())
}

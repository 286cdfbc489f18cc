//! What a book and a page to play agree on: the order of the files and their puzzles, and the titles and the author.

use std::path::Path;

use crate::reasoning::Grade;
use crate::report::FileReport;
use crate::settings::{BookSettings, Order};
use crate::syntax::Keyword;
use crate::words;

pub(super) trait Listed {
    fn report(&self) -> &FileReport;
    fn grade(&self) -> Option<Grade>;
    fn genre_heading(&self) -> &str;

    fn said_of_its_file(&self, keyword: Keyword) -> Vec<String> {
        self.report().analysis.remarks(None, keyword).into_iter().filter(|text| is_written(text)).collect()
    }

    /// The title of the chapter that it begins.
    fn chapter_title(&self) -> String {
        let path = Path::new(&self.report().path);
        let by_name = || if path.extension().is_some() { title_of(path) } else { self.genre_heading().into() };
        self.said_of_its_file(Keyword::Title).pop().unwrap_or_else(by_name)
    }
}

pub(super) struct Anthology<E> {
    pub title: String,
    pub author: Option<String>,
    /// Its only file gives it its title, and so is no chapter.
    pub is_one_file: bool,
    /// None of them is empty.
    pub files: Vec<Vec<E>>,
}

pub(super) fn is_written(text: &str) -> bool {
    !text.trim().is_empty()
}

/// `2-ice_caves` is "Ice caves".
fn title_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
    let title = stem.split_once(' ').filter(|(first, _)| first.parse::<u64>().is_ok()).map_or(&*stem, |(_, rest)| rest);
    words::capitalised(title)
}

fn mean_grade(entries: &[impl Listed]) -> f64 {
    let grades: Vec<u8> = entries.iter().filter_map(|entry| Some(entry.grade()? as u8)).collect();
    grades.iter().copied().map(f64::from).sum::<f64>() / grades.len().max(1) as f64
}

impl<E: Listed> Anthology<E> {
    /// The entries of each file stand together. Its own `path` is its title, if nothing gives a better.
    pub fn new(entries: Vec<E>, settings: &BookSettings, path: &Path) -> Self {
        let mut files: Vec<Vec<E>> = Vec::new();
        for entry in entries {
            match files.last_mut().filter(|file| std::ptr::eq(file[0].report(), entry.report())) {
                Some(file) => file.push(entry),
                None => files.push(vec![entry]),
            }
        }
        let name = |file: &[E]| file[0].report().path.to_lowercase();
        files.sort_by(|one, other| alphanumeric_sort::compare_str(name(one), name(other)));
        if settings.order == Order::Grade {
            files.iter_mut().for_each(|file| file.sort_by_key(|entry| (entry.grade().is_none(), entry.grade())));
            files.sort_by(|one, other| mean_grade(one).total_cmp(&mean_grade(other)));
        }
        // One file's author is not credited with another file's puzzles.
        let authors = Vec::from_iter(files.iter().map(|file| file[0].said_of_its_file(Keyword::Author).pop()));
        let common_author = authors.first().filter(|&first| authors.iter().all(|it| it == first)).cloned().flatten();
        let is_one_file = files.len() == 1 && settings.title.is_none();
        let own_title = || is_one_file.then(|| files[0][0].said_of_its_file(Keyword::Title).pop())?;
        let title = settings.title.clone().or_else(own_title).unwrap_or_else(|| title_of(path));
        Self { title, author: settings.author.clone().or(common_author), is_one_file, files }
    }
}

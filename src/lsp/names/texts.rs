//! The files that may share a name through genres, each as it is in the editor or else on the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::Uri;
use rustc_hash::FxHashSet;

use crate::analysis::Analysis;
use crate::host::config::Configs;
use crate::host::{files, search};
use crate::lsp::open::OpenFile;
use crate::lsp::{Server, uris};

pub struct FileText {
    pub uri: Uri,
    pub real: PathBuf,
    /// `None` if it is not open.
    pub version: Option<i32>,
    pub analysis: Arc<Analysis>,
}

impl FileText {
    pub fn of(file: &OpenFile) -> Self {
        Self {
            uri: file.uri.clone(),
            real: file.real.clone(),
            version: file.version,
            analysis: file.document.analysis.clone(),
        }
    }

    fn read(path: &Path, server: &Server, configs: &Configs) -> Option<Self> {
        let (open, real) = (|real: &Path| server.files.values().find(|file| file.real == real), files::real(path));
        if let Some(file) = open(&real) {
            return Some(Self::of(file));
        }
        let library = configs.library_with(path, |real| open(real).map(OpenFile::source));
        let analysis = Analysis::among(files::read(path).ok()?, library).into();
        Some(Self { uri: uris::of(path)?, real, version: None, analysis })
    }
}

/// The files of genres that this one can use.
pub fn listed(server: &Server, file: &OpenFile) -> Vec<FileText> {
    let paths = server.configs.genre_paths(&uris::path(&file.uri).unwrap_or_default());
    paths.real.iter().filter_map(|path| FileText::read(path, server, &server.configs)).collect()
}

/// Every other file that is listed or has `genres`: in the workspace, in this file's collection, or open.
pub fn others(server: &Server, file: &OpenFile) -> Vec<FileText> {
    let Some(path) = uris::path(&file.uri) else { return Vec::new() };
    let configs = Arc::<Configs>::default();
    let collection = configs.genre_paths(&path);
    let folders = server.workspace.iter().chain(collection.real.first().map(|_| &collection.folder));
    let found = folders.flat_map(|folder| search::find(&[".".into()], folder, &configs).inputs);
    let open = server.files.values().filter_map(|file| uris::path(&file.uri));
    let (mut paths, mut seen) = (Vec::new(), FxHashSet::from_iter([file.real.clone()]));
    for path in found.filter_map(|input| input.path).chain(open) {
        let listed = configs.genre_paths(&path);
        let sharing = listed.real.first().map(|_| &path).into_iter().chain(&listed.real);
        paths.extend(sharing.filter(|path| seen.insert(files::real(path))).cloned());
    }
    paths.iter().filter_map(|path| FileText::read(path, server, &configs)).collect()
}

//! URIs to paths and back. What is sent about a document keeps the client's own spelling.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use url::Url;

/// `None` for a document that is not a file here, such as an `untitled:` one. Only Windows can reach another host's.
pub fn path(uri: &Uri) -> Option<PathBuf> {
    Url::parse(uri.as_ref()).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

/// `None` for a relative path.
pub fn of(path: &Path) -> Option<Uri> {
    Url::from_file_path(path).ok().map(|url| String::from(url).into())
}

/// One file can be spelled in many ways, so documents are told apart by this.
pub fn key(uri: &Uri) -> String {
    let spelled: &str = uri.as_ref();
    // A query or a fragment names something other than the file itself.
    let file = path(uri).filter(|_| !spelled.contains(['?', '#'])).and_then(|path| of(&path));
    file.map_or_else(|| spelled.into(), |file| file.0)
}

pub fn file_name(uri: &Uri) -> Option<String> {
    Some(path(uri)?.file_name()?.to_string_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_file_has_one_key() {
        let spellings = [
            "file:///C:/%e8%bf%b7%5b1%5d.maze",
            "file:///C:/%E8%BF%B7[1].maze",
            "file:/C:/迷[1].maze",
            "FILE://localhost/C%3A/%E8%BF%B7%5B1%5D.maze",
        ];
        assert_eq!(spellings.map(|it| key(&it.into())), [spellings[0]; 4].map(|it| key(&it.into())));
        for pair in [["%FE", "%FF"], ["a#1", "a#2"], ["a%2541", "a%41"]] {
            let [one, other] = pair.map(|name| key(&format!("file:///C:/{name}").into()));
            assert_ne!(one, other);
        }
    }

    #[test]
    fn only_a_file_has_a_path() {
        assert_eq!(["untitled:Untitled-1", "git:/C:/a.maze", "a.maze"].map(|it| path(&it.into())), [None, None, None]);
        let shared = cfg!(windows).then(|| r"\\server\share\a.maze".into());
        assert_eq!(path(&"file://server/share/a.maze".into()), shared);
    }

    #[test]
    fn a_real_path_becomes_a_uri_that_leads_back_to_it() {
        let folder = tempfile::Builder::new().prefix("迷 #1 100%").tempdir().unwrap();
        // On Windows this starts with `\\?\`.
        let real = folder.path().canonicalize().unwrap();
        assert_eq!(path(&of(&real).unwrap()).unwrap().canonicalize().unwrap(), real);
    }
}

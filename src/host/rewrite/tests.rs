//! Another program acts between the steps of a rewrite.

use tempfile::TempDir;

use super::*;

fn folder_with(text: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.maze");
    fs::write(&path, text).unwrap();
    (folder, path)
}

#[test]
fn a_file_that_changed_or_came_since_it_was_read_is_left_alone() {
    let (folder, path) = folder_with("newer");
    for expected in [Some(&b"older"[..]), None] {
        assert!(matches!(replace(&path, expected, b"formatted"), Err(RewriteFailure::Outdated)));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "newer");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn what_is_appended_after_the_last_look_follows_the_new_text() {
    for new in ["new\n", "newer\n", "much newer\n", "older\nand more\n"] {
        let (_folder, path) = folder_with("older\nlate\n");
        write_over(&open(&path).unwrap(), b"older\n", new.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), format!("{new}late\n"));
    }
}

/// This is all that a kill can leave.
#[test]
fn the_old_text_is_beside_the_file_and_under_its_name_until_the_new_is_safe() {
    let (folder, path) = folder_with("older");
    let copy = overwrite(&path, b"older", b"new").unwrap();
    assert_eq!([&*path, &*copy].map(|it| fs::read_to_string(it).unwrap()), ["new", "older"]);
    let name = copy.strip_prefix(folder.path().canonicalize().unwrap()).unwrap().to_str().unwrap();
    assert!(name.starts_with("a.maze.") && name.ends_with(".bak"), "{name}");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&copy).unwrap()) & 0o777, 0o600);
}

#[test]
fn one_file_that_cannot_be_written_undoes_the_others() {
    let (folder, path) = folder_with("older");
    let [new, blocked] = ["new", "absent/file"].map(|name| folder.path().join(name));
    assert!(publish([(&*path, "much newer"), (&*new, "new"), (&*blocked, "")], std::slice::from_ref(&path)).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "older");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

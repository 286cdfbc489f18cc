use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::ROOT;

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The table in the architecture page is the rule.
#[test]
fn modules_use_only_the_layers_before_them() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let rows = page.split("## ").find(|section| section.starts_with("Layers")).unwrap().lines();
    let layers: Vec<&str> =
        rows.filter(|row| row.starts_with("| `")).map(|row| row.split('|').nth(1).unwrap()).collect();
    let layer = |module: &str| {
        let place = layers.iter().position(|names| names.contains(&format!("`{module}`")));
        place.unwrap_or_else(|| panic!("`{module}` is in no layer"))
    };
    let root = Path::new(ROOT).join("src");
    for path in sources(&root) {
        let module = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        for after in fs::read_to_string(&path).unwrap().split("crate::").skip(1) {
            let group = after.strip_prefix('{').map(|group| group.split('}').next().unwrap());
            for used in group.unwrap_or_else(|| after.split([':', ';', ')']).next().unwrap()).split(',').map(str::trim)
            {
                assert!(used == module || layer(used) < layer(module), "{} uses `{used}`", path.display());
            }
        }
    }
}

use std::fs;
use std::path::Path;

use crate::harness::{Folder, ROOT, blocks, maze, project_files};

#[test]
fn every_example_passes_check() {
    let run = Folder::new().command("check").arg(Path::new(ROOT).join("examples")).output().unwrap();
    let out = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success() && out.ends_with("no problems\n"), "{out}");
}

/// A block is clean, unless its opening line names the code that it shows.
#[test]
fn every_maze_block_in_the_docs_gives_what_it_says() {
    let pages = project_files("docs", "md").into_iter().chain([Path::new(ROOT).join("README.md")]);
    let all: Vec<_> = pages.flat_map(|page| blocks(&page, "maze")).collect();
    assert!(all.len() > 15);
    for (code, text) in all {
        let selected = if code.is_empty() { String::new() } else { format!("--extend-select {code}") };
        let codes = maze(&format!("check - --output-format json {selected}"), &text).codes();
        assert_eq!(codes, code.split_whitespace().collect::<Vec<_>>(), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn the_commands_in_the_guides_run() {
    // The tests' build is several times slower than a user's, and shares its cores.
    const PATIENCE: &str = r#"maze() { [ "$1" != generate ] || set -- "$@" --timeout 600; command maze "$@"; }"#;
    // Some work on a file that holds the guide's last puzzle.
    for (guide, file, product) in [
        ("book.md", None, "rainy-day.pdf"),
        ("play.md", None, "puzzles.html"),
        ("judge-tests.md", None, "chases/06.out"),
        ("tutorial.md", Some("first.maze"), "my-zips.pdf"),
        ("mechanics.md", Some("cart.maze"), "sample.svg"),
    ] {
        let page = Path::new(ROOT).join("docs").join(guide);
        let script: String = blocks(&page, "sh").into_iter().map(|(_, body)| body).collect();
        let (folder, binaries) = (Folder::new(), Path::new(env!("CARGO_BIN_EXE_maze")).parent().unwrap());
        if let Some(file) = file {
            folder.write(file, blocks(&page, "maze").pop().unwrap().1);
        }
        let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
        let run = std::process::Command::new("sh")
            .args(["-ec", &format!("{PATIENCE}\n{script}")])
            .env("PATH", path)
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        assert!(fs::metadata(folder.path(product)).unwrap().len() > 0);
    }
}

/// As GitHub makes it from a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().chars().filter(|&it| it.is_alphanumeric() || " -_".contains(it));
    String::from_iter(kept).to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_in_the_docs_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in
        project_files("docs", "md").into_iter().chain(["README.md", "CHANGELOG.md"].map(|it| Path::new(ROOT).join(it)))
    {
        let text = fs::read_to_string(&page).unwrap();
        let prose = String::from_iter(text.split('`').step_by(2));
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|it| !it.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !target.exists() || !heading.is_empty() && !fs::read_to_string(target).is_ok_and(has_heading) {
                broken.push(format!("{link} in {}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

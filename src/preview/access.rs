//! The token that admits a page, and how it gets to a browser without other users seeing it.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use maud::{DOCTYPE, html};
use tempfile::NamedTempFile;

/// A browser has this long to start and read the file that sends it to the page.
const LONGEST_START: Duration = Duration::from_secs(60);

/// 128 bits from the system's source of randomness.
pub fn secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_ne_bytes(bytes)))
}

/// The same token each time that this user serves on this port, so that a tab outlives a restart. Only the process
/// that holds the port may call this.
pub fn lasting_token(port: u16) -> io::Result<String> {
    let named = ["XDG_STATE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    let state = named.chain(env::home_dir().map(|home| home.join(".local/state"))).find(|it| it.is_absolute());
    let folder =
        state.ok_or_else(|| io::Error::other("there is no home folder to keep its token in"))?.join("mazewatch");
    let (path, fresh) = (folder.join(format!("preview-{port}.token")), secret()?);
    let is_token = |text: &String| text.len() == fresh.len() && text.bytes().all(|digit| digit.is_ascii_hexdigit());
    if let Some(kept) = fs::read_to_string(&path).ok().filter(is_token) {
        return Ok(kept);
    }
    let keep = || {
        fs::create_dir_all(&folder)?;
        // Only its owner can read a temporary file, and it stays so under its new name.
        let mut file = NamedTempFile::new_in(&folder)?;
        file.write_all(fresh.as_bytes())?;
        file.persist(&path).map(drop).map_err(io::Error::from)
    };
    keep().map_err(|error| io::Error::other(format!("its token cannot be kept in {}: {error}", folder.display())))?;
    Ok(fresh)
}

/// Any user can read a process's arguments, so the browser is given a private file that redirects to the address.
/// This returns only once the file has had its time.
pub fn open_in_browser(address: &str) -> io::Result<()> {
    let page = html! {
        (DOCTYPE)
        meta charset="utf-8";
        meta http-equiv="refresh" content={ "0; url=" (address) };
        title { "maze" }
        a href=(address) { "Open the preview" }
    };
    let mut file = tempfile::Builder::new().prefix("maze-preview-").suffix(".html").tempfile()?;
    file.write_all(page.into_string().as_bytes())?;
    open::that_detached(file.path())?;
    std::thread::sleep(LONGEST_START);
    Ok(())
}

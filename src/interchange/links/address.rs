//! Takes a URL apart: whose it is, which genre it names, its flags and its size.

use percent_encoding::percent_decode_str;

use super::Fault;
use super::varieties::{self, Variety};
use crate::diagnostic::Code;
use crate::words;

/// A few characters can ask for a grid of any size, and no published puzzle comes near this.
pub const MOST_SIDE: usize = 500;

const KANPEN_HOSTS: [&str; 3] = ["kanpen.net/", "geocities.jp/pencil_applet", "geocities.co.jp/pencil_applet"];
/// The Java applet that came before pzv.jp, which names the genre by a folder.
const APPLET_HOST: &str = "indi.s58.xrea.com/";

/// Whose way of putting a puzzle in a URL it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkSite {
    PuzzLink,
    Penpa,
    Other,
}

impl LinkSite {
    /// `None` unless the line starts with a URL.
    pub fn of(line: &str) -> Option<Self> {
        let url = bare(line.split_whitespace().next()?);
        let (page, data) = url.split_at(url.find(['?', '#']).unwrap_or(url.len()));
        let page = page.to_lowercase();
        let after_scheme = page.strip_prefix("https://").or_else(|| page.strip_prefix("http://"));
        let page = after_scheme.unwrap_or(&page);
        let (host, path) = page.split_once('/').unwrap_or((page, ""));
        let is_host = host.contains('.') && host.starts_with(|first: char| first.is_ascii_alphanumeric());
        if after_scheme.is_none() && !(is_host && page.contains('/')) {
            return None;
        }
        let mut hosts = ["puzz.link/", "pzv.jp/", APPLET_HOST].into_iter().chain(KANPEN_HOSTS);
        let first_part = data.strip_prefix('?').and_then(|query| query.split_once('/')).map(|parts| parts.0);
        let is_player = data.starts_with('?') && matches!(path.rsplit('/').next(), Some("p" | "p.html"));
        if page.contains("penpa") || ["m=edit&p=", "m=solve&p="].iter().any(|part| data.contains(part)) {
            Some(Self::Penpa)
        } else if is_player || hosts.any(|it| page.contains(it)) || first_part.and_then(varieties::called).is_some() {
            Some(Self::PuzzLink)
        } else {
            after_scheme.map(|_| Self::Other)
        }
    }
}

/// Without what a mail program, a spreadsheet or Markdown puts around it.
fn bare(url: &str) -> &str {
    url.trim_matches(['<', '>', '"', '\'', '`'])
}

pub struct Address {
    pub variety: &'static Variety,
    pub flags: String,
    pub height: usize,
    pub width: usize,
    pub body: String,
    /// The body spells out each cell, as Kanpen's does.
    pub is_spelled_out: bool,
}

impl Address {
    pub fn read(line: &str) -> Result<Self, Fault> {
        let unread = |message: &str, help: &str| Err(Fault::unread(message, help));
        match LinkSite::of(line) {
            None => return Err(Fault::malformed("this line is no URL", "give one puzz.link URL to a line")),
            Some(LinkSite::Penpa) => {
                let help = "it holds a picture and no rules; write the puzzle with `use GENRE` and a `grid`";
                return unread("this is a Penpa+ URL, which `maze` does not read", help);
            }
            Some(LinkSite::Other) => {
                let help = "`maze` never opens a URL; if this one is shortened, give the one that it leads to";
                return unread("this is a URL, but not one of puzz.link's", help);
            }
            Some(LinkSite::PuzzLink) if line.contains(char::is_whitespace) => {
                return Err(Fault::malformed("this line has more than a link", "give one URL to a line, alone"));
            }
            Some(LinkSite::PuzzLink) => {}
        }
        let url = bare(line).split('#').next().unwrap_or_default();
        let Some((page, query)) = url.split_once('?') else {
            return unread("this URL holds no puzzle", "a puzzle's is like https://puzz.link/p?mashu/5/5/…");
        };
        // Some sites escape every slash. Elsewhere a `%` starts a large number.
        let query = if query.contains('/') { query.into() } else { percent_decode_str(query).decode_utf8_lossy() };
        let data = without_options(&query)?;
        let page = page.to_lowercase();
        if let Some((_, path)) = page.split_once(APPLET_HOST) {
            Self::of_parts(path.split('/').next().unwrap_or_default(), data, false)
        } else if KANPEN_HOSTS.iter().any(|host| page.contains(host)) {
            let name = page.rsplit('/').next().unwrap_or_default().trim_end_matches(".html");
            let (key, data) = data.split_once('=').unwrap_or_default();
            Self::of_parts(name, data, key == "problem")
        } else {
            let (name, data) = data.split_once('/').unwrap_or((data, ""));
            Self::of_parts(name, data, false)
        }
    }

    /// `data` is `[v:VARIANT/][FLAGS/]COLUMNS/ROWS/BODY`.
    fn of_parts(name: &str, data: &str, is_spelled_out: bool) -> Result<Self, Fault> {
        if name.starts_with("v:") || data.starts_with("v:") {
            return Err(variant());
        } else if name.starts_with("pzprv") {
            let help = "open it, and copy the link that File, Export URL gives";
            return Err(Fault::unread("this link holds a saved pzprv3 file, which `maze` does not read", help));
        }
        let variety = varieties::called(name).ok_or_else(|| unknown_genre(name))?;
        let (flags, rest) = match data.split_once('/') {
            Some((flags, rest)) if !flags.starts_with(|first: char| first.is_ascii_digit()) => (flags, rest),
            _ => ("", data),
        };
        let mut parts = rest.splitn(3, '/');
        let (first, second) = (side(parts.next())?, side(parts.next())?);
        if let Some(flag) = flags.chars().find(|&flag| !variety.takes(flag)) {
            let message = format!("{} is no flag that `maze` knows for `{}`", words::character(flag), variety.name());
            return Err(Fault::unread(message, "it may change the rules; if it does not, take it out of the link"));
        }
        let (height, width) = if is_spelled_out { (first, second) } else { (second, first) };
        let body = parts.next().unwrap_or_default().trim_end_matches('/').into();
        Ok(Self { variety, flags: flags.into(), height, width, body, is_spelled_out })
    }

    pub fn url(&self) -> String {
        let Self { variety, flags, height, width, body, .. } = self;
        let flags = if flags.is_empty() { String::new() } else { format!("{flags}/") };
        // A message board would take a last `.` for the end of a sentence.
        let ending = if body.ends_with(|last: char| !last.is_ascii_alphanumeric()) { "/" } else { "" };
        format!("https://puzz.link/p?{}/{flags}{width}/{height}/{body}{ending}", variety.name())
    }
}

/// Options such as `type=editor` stand before the puzzle, and those that other sites add to track a link after it.
fn without_options(query: &str) -> Result<&str, Fault> {
    let key = |part: &str| {
        let is_word = |key: &&str| key.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        part.split_once('=').map(|parts| parts.0).filter(is_word).map(String::from)
    };
    if query.split('&').any(|part| key(part).as_deref() == Some("variant")) {
        return Err(variant());
    }
    let mut others = query.split('&').filter(|part| matches!(key(part).as_deref(), None | Some("problem" | "pzpr")));
    match (others.next(), others.find(|part| !part.is_empty())) {
        (data, None) => Ok(data.unwrap_or_default()),
        _ => Err(Fault::miscopied("this link has an `&` in its puzzle")),
    }
}

fn side(digits: Option<&str>) -> Result<usize, Fault> {
    let Some(digits) = digits.filter(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_digit())) else {
        return Err(Fault::miscopied("this link does not give its grid's size"));
    };
    match digits.parse() {
        Ok(0) => Err(Fault::miscopied("this link's grid has no cells")),
        Ok(side @ ..=MOST_SIDE) => Ok(side),
        _ => Err(Fault {
            code: Code::TooLarge,
            message: format!("this link's grid has a side of {} cells", words::clip(digits, 20)),
            help: format!("a link may have {MOST_SIDE} rows and {MOST_SIDE} columns"),
        }),
    }
}

fn variant() -> Fault {
    let help = "take its `v:…/` or `variant=…&` out of the link, and write its own rules into the puzzle";
    Fault::unread("this link is marked as a variant, whose rules it does not hold", help)
}

fn unknown_genre(name: &str) -> Fault {
    let known = words::list(varieties::ALL.iter().map(|variety| format!("`{}`", variety.name())), "and");
    let message = format!("this link is of the genre {}, which `maze` does not read", words::quote(name));
    Fault::unread(message, format!("it reads {known}"))
}

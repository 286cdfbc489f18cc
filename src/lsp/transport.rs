//! Standard input and output as a connection. The library's own would allocate whatever length a header claims, and
//! hang up on one malformed message.

use std::io::{self, BufRead, Read, Write};
use std::thread::JoinHandle;

use lsp_server::{Connection, ErrorCode, Message, Notification, RequestId, Response};
use serde_json::{Value, json};

use crate::source::MAX_FILE_BYTES;

/// A file at the size limit, with room for JSON's escapes.
const MOST_BYTES: u64 = 2 * MAX_FILE_BYTES as u64 + (1 << 20);
/// Enough of a message to say which file it is about.
const HEAD: usize = 8192;
/// Stands in for a message that was too long to read, with the `uri` that it began with, if any.
pub const OVERSIZED: &str = "$/maze/oversized";

/// The thread ends once the connection is dropped and all is written.
pub fn stdio() -> (Connection, JoinHandle<()>) {
    let (sender, outgoing) = crossbeam_channel::unbounded::<Message>();
    let (incoming, receiver) = crossbeam_channel::bounded(16);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(message)) = read(&mut input) {
            if incoming.send(message).is_err() {
                break;
            }
        }
    });
    let writer = std::thread::spawn(move || {
        let mut output = io::BufWriter::new(io::stdout().lock());
        let _ = outgoing.into_iter().try_for_each(|message| message.write(&mut output).and_then(|()| output.flush()));
    });
    (Connection { sender, receiver }, writer)
}

/// Stands in for a message that is not JSON-RPC; its parameters are the reply to send.
pub const MALFORMED: &str = "$/maze/malformed";

fn read(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    let mut length = None;
    loop {
        let mut header = String::new();
        if input.take(4096).read_line(&mut header)? == 0 {
            return Ok(None);
        }
        match header.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("content-length") => {
                length = value.trim().parse::<u64>().ok()
            }
            None if length.is_some() => break,
            _ => {}
        }
    }
    let (length, mut body) = (length.unwrap_or(0), Vec::new());
    input.take(if length > MOST_BYTES { HEAD as u64 } else { length }).read_to_end(&mut body)?;
    if length > MOST_BYTES || (body.len() > MAX_FILE_BYTES && longest_string(&body) > MAX_FILE_BYTES) {
        io::copy(&mut input.take(length - body.len() as u64), &mut io::sink())?;
        let head = String::from_utf8_lossy(&body[..body.len().min(HEAD)]);
        let uri = head.split_once("\"uri\"").and_then(|(_, rest)| rest.split('"').nth(1));
        return Ok(Some(Notification::new(OVERSIZED.into(), json!({ "uri": uri })).into()));
    }
    Ok(Some(serde_json::from_slice(&body).unwrap_or_else(|error| {
        let id = serde_json::from_slice::<Value>(&body)
            .ok()
            .and_then(|body| serde_json::from_value::<RequestId>(body["id"].clone()).ok());
        let reply = id.map(|id| Response::new_err(id, ErrorCode::InvalidRequest as i32, error.to_string()));
        Notification::new(MALFORMED.into(), reply).into()
    })))
}

/// The fewest bytes that the longest string in `json` can hold. Parsing to find out would copy it three times.
fn longest_string(json: &[u8]) -> usize {
    let (mut bytes, mut length, mut longest) = (json.iter(), 0, 0);
    while let Some(&byte) = bytes.next() {
        if byte == b'\\' && bytes.next() == Some(&b'u') {
            bytes.nth(3);
        }
        length = if byte == b'"' { 0 } else { length + 1 };
        longest = longest.max(length);
    }
    longest
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_escape_counts_as_one_byte() {
        assert_eq!(super::longest_string(br#"{"a":"x\n\"\\\u00e9y","b":"zz"}"#), 6);
    }
}

//! The server sends a client only what that has said it can take.

use serde_json::{Value, json};

use crate::harness::{column, sample};
use crate::lsp::Editor;

fn client(capabilities: Value) -> Editor {
    Editor::launch("untitled:a", json!({"capabilities": capabilities}), |_| {})
}

#[test]
fn a_client_with_no_optional_capability_gets_only_what_every_client_takes() {
    let mut editor = client(json!({}));
    assert_eq!(editor.offered["renameProvider"], true);
    assert_eq!(editor.offered["codeActionProvider"], Value::Null);
    assert_eq!(editor.offered["executeCommandProvider"]["commands"], json!(["maze.preview"]));

    editor.retype("maze m {\n  grid {\n    S.SD\n  }\n}\n");
    let found = &editor.diagnostics(&["duplicate-start"])[0];
    assert!(found["message"].as_str().unwrap().contains("\nline 3, column 5: "), "{found}");
    assert_eq!(found.get("relatedInformation"), None);

    editor.retype(&sample("m", "time 6"));
    editor.diagnostics(&["unsolvable"]);
    assert_eq!(editor.at("codeAction", 1, 7), json!([]));
    let range = json!({"start": {"line": 0, "character": 0}, "end": {"line": 7, "character": 1}});
    let symbol = json!({"name": "m", "kind": 5, "location": {"uri": "untitled:a", "range": range}});
    assert_eq!(editor.at("documentSymbol", 0, 0), json!([symbol]));

    for (line, character, words) in
        [(0, 5, "colours\n\nS "), (1, 7, "time  routes\n   5       3\n"), (2, 3, "‘.’ floor"), (3, 5, "(0, 1): floor")]
    {
        let contents = &editor.at("hover", line, character)["contents"];
        let text = contents["value"].as_str().unwrap();
        assert!(contents["kind"] == "plaintext" && text.contains(words) && !text.contains(['`', '*', '|']), "{text}");
    }

    let offered = editor.at("completion", 1, 2);
    let keyword = offered.as_array().unwrap().iter().find(|it| it["label"] == "time").unwrap();
    assert!(keyword["documentation"].as_str().unwrap().contains("‘shortest’"));
    assert_eq!((&keyword["insertTextFormat"], &keyword["textEdit"]["newText"]), (&json!(1), &json!("time")));
    assert_eq!(column(&editor.at("completion", 1, 7), "kind"), ["12"; 5]);

    editor.retype("graph {\n  0 -- 2 -- 3 -- 1\n}\n");
    let renamed = editor.ask_at("rename", 1, 12, "hall");
    assert!(editor.edited(&renamed["result"]["changes"]["untitled:a"]).contains("2 -- hall -- 1"));
}

#[test]
fn a_capable_client_gets_the_richer_forms() {
    let mut editor = Editor::start("untitled:a");
    assert_eq!(editor.offered["renameProvider"], json!({"prepareProvider": true}));
    editor.retype(&sample("m", "time 6"));
    editor.diagnostics(&["unsolvable"]);
    assert_eq!(editor.at("hover", 0, 5)["contents"]["kind"], "markdown");
    assert_eq!(editor.at("completion", 1, 2)[0]["documentation"]["kind"], "markdown");
    assert_eq!(editor.at("codeAction", 1, 7)[0]["isPreferred"], true);
    assert_eq!(column(&editor.at("documentSymbol", 0, 0), "detail"), ["maze: no · parity"]);
}

#[test]
fn each_capability_stands_alone() {
    let mut editor = client(json!({"textDocument": {
        "hover": {"contentFormat": ["plaintext", "markdown"]},
        "completion": {"completionItem": {"documentationFormat": ["html", "markdown"]}},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        "rename": "not an object",
    }}));
    editor.retype(&sample("m", "time 6"));
    editor.diagnostics(&["unsolvable"]);
    assert_eq!(editor.at("hover", 0, 5)["contents"]["kind"], "plaintext");
    assert_eq!(editor.at("completion", 1, 2)[0]["documentation"]["kind"], "markdown");
    let action = &editor.at("codeAction", 1, 7)[0];
    assert!(action["edit"].is_object() && action.get("isPreferred").is_none(), "{action}");
}

#[test]
fn a_client_that_only_applies_edits_gets_actions_as_commands() {
    let mut editor = client(json!({"workspace": {"applyEdit": true}}));
    assert_eq!(editor.offered["codeActionProvider"], true);
    editor.retype(&sample("m", "time 6"));
    editor.diagnostics(&["unsolvable"]);
    let commands = editor.at("codeAction", 1, 7);
    let command =
        commands.as_array().unwrap().iter().find(|it| it["title"].as_str().unwrap().contains("time to 7")).unwrap();
    assert_eq!(editor.offered["executeCommandProvider"]["commands"][0], command["command"]);

    editor.send(
        &json!({"jsonrpc": "2.0", "id": "run", "method": "workspace/executeCommand", "params": command}).to_string(),
    );
    let request = editor.until(|message| message["method"] == "workspace/applyEdit");
    assert_eq!(editor.edited(&request["params"]["edit"]["changes"]["untitled:a"]), sample("m", "time 7"));
    assert_eq!(editor.until(|message| message["id"] == "run").get("result"), Some(&Value::Null));
    let refusal = json!({"applied": false, "failureReason": "read-only"});
    editor.send(&json!({"jsonrpc": "2.0", "id": request["id"], "result": refusal}).to_string());
    editor.until(|message| message["params"]["message"] == "the editor did not apply an edit: read-only");

    editor.retype(&format!("\n{}", sample("m", "time 6")));
    assert_eq!(editor.ask("workspace/executeCommand", command.clone())["error"]["code"], -32801);
    for bad in [json!({"command": "other"}), json!({"command": command["command"]})] {
        assert_eq!(editor.ask("workspace/executeCommand", bad)["error"]["code"], -32602);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_given_a_private_file_and_never_the_token() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let folder = crate::harness::Folder::new();
    folder.write("xdg-open", "#!/bin/sh\necho \"$@\" >\"${0%/*}/arguments\"\n");
    fs::set_permissions(folder.path("xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
    let capabilities = json!({"capabilities": {"window": {"showDocument": {"support": true}}}});
    let mut editor = Editor::launch("untitled:a", capabilities, |command| {
        command.env("PATH", folder.path("")).env("TMPDIR", folder.path(""));
    });
    let address = editor.ask("workspace/executeCommand", json!({"command": "maze.preview"}))["result"].take();
    let written = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        fs::read_to_string(folder.path("arguments")).ok().filter(|line| line.ends_with('\n'))
    };
    let arguments = (0..3000).find_map(written).expect("the opener runs");
    assert!(!arguments.contains(address.as_str().unwrap().rsplit('/').nth(1).unwrap()), "{arguments}");
    assert_eq!(fs::metadata(arguments.trim()).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(fs::read_to_string(arguments.trim()).unwrap().contains(&format!("url={}", address.as_str().unwrap())));
}

#[test]
fn an_edit_names_its_version_for_an_editor_that_checks_it() {
    let declaring = json!({"capabilities": {"workspace": {"workspaceEdit": {"documentChanges": true}}}});
    for initialize in [declaring, json!({"capabilities": {}, "clientInfo": {"name": "Neovim"}})] {
        let mut editor = Editor::launch("untitled:a", initialize, |_| {});
        editor.retype("graph {\n  0 -- 1 -- 2 -- hall\n}\n");
        let change = editor.ask_at("rename", 1, 18, "attic")["result"]["documentChanges"][0].take();
        assert_eq!(change["textDocument"], json!({"uri": "untitled:a", "version": 2}));
        assert!(editor.edited(&change["edits"]).contains("2 -- attic"));
    }
}

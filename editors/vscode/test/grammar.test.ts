// Runs the grammar on the engine that VS Code uses. Paths are relative to the extension's folder.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const GRAMMAR = "syntaxes/maze.tmLanguage.json";
const wasm = readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const registry = new Registry({
  onigLib: loadWASM(wasm).then(() => ({ createOnigScanner, createOnigString })),
  loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(GRAMMAR, "utf8"), GRAMMAR)),
});

/** Each token that is not blank, with its innermost scope. */
async function tokenize(text: string): Promise<[string, string][]> {
  const grammar = await registry.loadGrammar("source.maze");
  assert.ok(grammar);
  let state = INITIAL;
  return text.split(/\r?\n/).flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.flatMap(({ startIndex, endIndex, scopes }): [string, string][] => {
      const piece = line.slice(startIndex, endIndex).trim();
      return piece ? [[piece, scopes.at(-1) ?? ""]] : [];
    });
  });
}

/** `expected` is every token but punctuation, as `text=part`, where `part` is one part of its scope. */
function scopes(name: string, text: string, expected: string[]): void {
  void test(name, async () => {
    const tokens = (await tokenize(text)).filter(([, scope]) => !scope.startsWith("punctuation"));
    const actual = tokens.map(([piece, scope], index) => {
      const part = expected[index]?.split("=").at(-1) ?? "";
      return `${piece}=${scope.split(".").includes(part) ? part : scope}`;
    });
    assert.deepEqual(actual, expected);
  });
}

scopes("keywords in either case", "MAZE 迷宫-1 {\n  Time LONGEST\n  route dR r\n}", [
  ...["MAZE=kind", "迷宫-1=entity", "Time=keyword", "LONGEST=language"],
  ...["route=keyword", "dR=move", "r=move"],
]);

scopes("numbers and codes", "knight (-1, 5)\nexpect 6 routes\nallow loop-edge", [
  ...["knight=keyword", "-1=numeric", "5=numeric", "expect=keyword", "6=numeric", "routes=language"],
  ...["allow=keyword", "loop-edge=code"],
]);

scopes("cells, and a comment after a row", "grid { // a\n  S.x# // time -- }\n  k 0 d\n}\ntime 5", [
  ...["grid=keyword", "// a=comment", "S=start", ".=floor", "x#=wall", "// time -- }=comment"],
  ...["k=knight", "0=numeric", "d=door", "time=keyword", "5=numeric"],
]);

scopes("a lined grid, and one-way edges with seconds", "grid {\n+--+\n|12|\n}\na -> b : 3", [
  ...["grid=keyword", "+--+=wall", "|=wall", "12=numeric", "|=wall"],
  ...["a=node", "->=edge", "b=node", ": 3=numeric"],
]);

scopes("a statement or a header closes an open grid", "grid {\n  SD\n  time 1\ngrid {\nboard {", [
  ...["grid=keyword", "S=start", "D=door", "time=keyword", "1=numeric", "grid=keyword", "board=kind"],
]);

scopes("edges reserve no name", "cat -- mouse, 1\ngrid--time\ngraph -- maze // {\ncat cat", [
  ...["cat=node", "--=edge", "mouse=node", "1=node", "grid=node", "--=edge", "time=node"],
  ...["graph=node", "--=edge", "maze=node", "// {=comment", "cat=keyword", "cat=node"],
]);

scopes("dashes in a title, a string or a comment are no edge", 'graph a--b {\nhole "--"\ncat 2 // --', [
  ...["graph=kind", "a--b=entity", "hole=keyword", '"=string', "--=string", '"=string'],
  ...["cat=keyword", "2=node", "// --=comment"],
]);

scopes("a string hides a comment, and ends with its line", 'node "a//\\"\\n\nfirst cat', [
  ...["node=keyword", '"=string', "a//=string", '\\"=escape', "\\n=invalid", "first=keyword", "cat=language"],
]);

scopes("a genre, its words and its marks", "genre my-own {\n  /// Say so.\n  //// no\n  use a-b\n  mark white # ring\n  palette o 0..3\n}", [
  ...["genre=kind", "my-own=entity", "/// Say so.=documentation", "//// no=double-slash", "use=keyword", "a-b=entity"],
  ...["mark=keyword", "white=mark", "#=cell", "ring=language", "palette=keyword", "o=cell", "0..3=numeric"],
]);

scopes("an expression", "each Turn: any(d.left != left for d in [far(1)]) // why", [
  ...["each=keyword", "Turn=other", "any=support", "d=other", "left=property", "!==operator", "left=language"],
  ...["for=word", "d=other", "in=word", "far=entity", "1=numeric", "// why=comment"],
]);

scopes("only dashes after the first word make a rule into edges", "require 1--1\nuse -- mark", [
  ...["require=keyword", "1=numeric", "-=operator", "-=operator", "1=numeric", "use=node", "--=edge", "mark=node"],
]);

scopes("the labels of regions are no cells", "regions {\n  S X1 // a\n}\ntime 5", [
  ...["regions=keyword", "S=region", "X1=region", "// a=comment", "time=keyword", "5=numeric"],
]);

void test("a genre and its regions indent, and a brace in a rule's words does not", () => {
  const { indentationRules } = JSON.parse(readFileSync("language-configuration.json", "utf8")) as {
    indentationRules: { increaseIndentPattern: string };
  };
  const lines = ["genre g {", "  regions { // a", "  /// Like {", "  each cell: any(c.turn for c in [cell])"];
  assert.deepEqual(
    lines.map((line) => new RegExp(indentationRules.increaseIndentPattern).test(line)),
    [true, true, false, false],
  );
});

void test("every token of every example has a scope, and none is invalid", async () => {
  const folder = "../../examples";
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".maze"));
  assert.ok(files.length > 0);
  for (const file of files) {
    const tokens = await tokenize(readFileSync(join(folder, file), "utf8"));
    assert.deepEqual(tokens.filter(([, scope]) => /^(source|meta|invalid)\./.test(scope)), [], file);
  }
});

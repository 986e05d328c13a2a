// The grammar, as VS Code's own tokenizer reads it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

const wasm = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
await oniguruma.loadWASM(readFileSync(wasm));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(read("editors/vscode/syntaxes/hlo.tmLanguage.json")),
}).loadGrammar("source.hlo");

// The words of `text` that have a scope which starts with `scope`.
function wordsIn(text, scope) {
  const words = [];
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const { startIndex, endIndex, scopes } of tokens) {
      if (scopes.at(-1).startsWith(scope)) words.push(line.slice(startIndex, endIndex));
    }
  }
  return words;
}

const MODULE = String.raw`HloModule m, is_scheduled=true
// add(x) "is no string
add (f32.1: f32[]) -> f32[] {
  ROOT %dot = f32[] negate(f32.1) /* it's
  over */
}
ENTRY %main {
  tuple = bf16[2,<=3]{1,0:T(8,128)} constant({-1.5e+3, inf})
  s = token[] sqrt-start(tuple), to_apply=add, kind=kLoop, window={size=3x3}
  t = frobnicate(%s), metadata={op_name="a\"//b"}
}`;

for (const [scope, words] of Object.entries({
  "keyword.control.opcode": ["negate", "constant", "sqrt-start"],
  "keyword.other": ["HloModule", "ROOT", "ENTRY"],
  "support.type": ["f32", "f32", "f32", "bf16", "token"],
  "entity.name.function": ["m", "add", "%main", "add"],
  "variable.other.definition": ["%dot", "tuple", "s", "t"],
  "variable.other.hlo": ["f32.1", "f32.1", "tuple", "%s"],
  "variable.other.enummember": ["kLoop"],
  "entity.other": ["is_scheduled", "to_apply", "kind", "window", "size", "metadata", "op_name"],
  "constant.language": ["true", "inf"],
  "constant.numeric": ["2", "3", "1", "0", "8", "128", "-1.5e+3", "3x3"],
  "constant.character": ['\\"'],
  string: ['"', "a", "//b", '"'],
  comment: ['// add(x) "is no string', "/*", " it's", "  over ", "*/"],
})) {
  test(scope, () => assert.deepEqual(wordsIn(MODULE, scope), words));
}

test("every opcode of the reference is one", () => {
  const rows = read("docs/opcodes.md").matchAll(/^\| `([\w-]+)` \| \d/gm);
  const opcodes = [...rows].map((row) => row[1]);
  assert.ok(opcodes.length > 100);
  const text = opcodes.map((opcode) => `${opcode} = f32[] ${opcode}(${opcode})`).join("\n");
  assert.deepEqual(wordsIn(text, "keyword.control.opcode"), opcodes);
});

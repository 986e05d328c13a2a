// The packed extension holds all that it names and loads.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

const folder = mkdtempSync(join(tmpdir(), "hlo-vsix-"));
test.after(() => rmSync(folder, { recursive: true }));
const vsix = join(folder, "hlotext.vsix");
execFileSync(fileURLToPath(new URL("../../editors/vscode/pack.sh", import.meta.url)), [vsix]);
execFileSync("unzip", ["-q", vsix, "-d", folder]);

const extension = join(folder, "extension");
const manifestIn = (path) => JSON.parse(readFileSync(join(path, "package.json"), "utf8"));

test("the files that its manifest names", () => {
  const { main, contributes } = manifestIn(extension);
  for (const file of [main, contributes.grammars[0].path, contributes.languages[0].configuration]) {
    assert.ok(existsSync(join(extension, file)), file);
  }
  assert.match(readFileSync(join(folder, "extension.vsixmanifest"), "utf8"), /Id="hlotext"/);
});

test("the version of the library", () => {
  const { version } = manifestIn(extension);
  const header = readFileSync(new URL("../../base/version.h", import.meta.url), "utf8");
  assert.ok(header.includes(`kVersion = "${version}"`), version);
  const manifest = readFileSync(join(folder, "extension.vsixmanifest"), "utf8");
  assert.ok(manifest.includes(`Id="hlotext" Version="${version}"`));
});

test("the client library, and all that it needs", () => {
  const found = [extension];
  for (const user of found) {
    const require = createRequire(join(user, "package.json"));
    for (const name of Object.keys(manifestIn(user).dependencies ?? {})) {
      const library = require.resolve
        .paths(name)
        .map((path) => join(path, name))
        .find(existsSync);
      assert.ok(library?.startsWith(extension), name);
      found.push(library);
    }
  }
  assert.ok(found.includes(join(extension, "node_modules/vscode-languageclient")));
});

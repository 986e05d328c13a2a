// A smoke test of each view in Firefox. The other tests run in Chromium.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchFirefox, writePage } from "../../tools/browser.js";
import { stepProfile } from "./modules.js";

const browser = await launchFirefox();
after(() => browser.close());
const page = await browser.newPage();
const errors = [];
page.on("pageerror", (error) => errors.push(error.stack));
await page.goto(writePage("-", stepProfile()));
await page.waitForSelector(".tabs");

const show = (view) => page.click(`.tabs [href*="view=${view}"]`);

for (const [view, key, selector, part] of [
  ["overview", "End", ".figure", "1.00 ms"],
  [
    "text",
    "ArrowUp",
    ".line[aria-current]",
    "%w = bf16[4096,4096]{1,0} all-gather-done(%gathering)",
  ],
  ["graph", "ArrowUp", ".node[aria-current]", "gathering"],
  ["memory", "p", ".chart .cursor", "64.0 MiB at step 15"],
  ["cost", "ArrowDown", ".flame.at", "step train.py:30"],
  ["collectives", "End", ".details h2", "summing"],
]) {
  test(`the ${view} view works in Firefox`, async () => {
    await show(view);
    await page.keyboard.press(key);
    const element = await page.waitForSelector(selector, { visible: true });
    const text = await element.evaluate((each) => each.textContent);
    assert.ok(text.includes(part), `no "${part}" in: ${text}`);
    assert.deepEqual(errors, []);
  });
}

test("a drag from a name copies whole lines in Firefox", async () => {
  await show("text");
  const { x, y } = await (await page.$(".line[aria-current] a")).boundingBox();
  await page.mouse.move(x + 2, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + 200, y + 5 + 2 * 19, { steps: 4 });
  await page.mouse.up();
  await page.evaluate(() =>
    addEventListener("copy", ({ clipboardData }) => {
      window.copied = clipboardData.getData("text/plain");
    }),
  );
  await page.keyboard.down("Control");
  await page.keyboard.press("c");
  const lines = /^ {2}%summing = .*\n.*\n {2}ROOT %y = .*op_name="step\/norm".*\}\n$/;
  assert.match(await page.evaluate(() => window.copied), lines);
});

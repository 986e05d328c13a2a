import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { HLO, LAPTOP, launch } from "../../tools/browser.js";

const browser = await launch();
after(() => browser.close());

// The tests take turns with one tab, as opening one takes longer than most of them.
const page = await browser.newPage({ viewport: LAPTOP, permissions: ["clipboard-read"] });
page.setDefaultTimeout(20_000);
const complaints = [];
page.on("console", (message) => complaints.push(message.text()));
page.on("pageerror", (error) => complaints.push(error.stack));
page.on("dialog", (dialog) => complaints.push(dialog.message()) && dialog.dismiss());
page.on("request", (request) => {
  const isPage = request.isNavigationRequest() && /^file:.*\/\d+\.html/.test(request.url());
  if (!isPage) complaints.push(`requested ${request.url()}`);
});

/** A test that opens `url`, and fails on any console message, dialog or further request. */
export function pageTest(name, url, body) {
  test(name, async () => {
    complaints.length = 0;
    await page.goto("about:blank");
    await page.setViewportSize(LAPTOP);
    await page.goto(url);
    await page.locator(".tabs").waitFor();
    await body(page, complaints);
    assert.deepEqual(complaints, []);
  });
}

export const VIEW = "main > :not([inert])";

/** The text of each match in the view that is shown, with white space as one blank. */
export async function texts(page, selector) {
  const all = await page.locator(VIEW).locator(selector).filter({ visible: true }).allInnerTexts();
  return all.map((text) => text.replace(/\s+/g, " ").trim());
}

export async function assertShows(page, selector, ...parts) {
  const text = (await page.locator(selector).innerText()).replace(/\s+/g, " ");
  for (const part of parts) assert.ok(text.includes(part), `no "${part}" in: ${text}`);
}

export async function assertSelected(page, name) {
  await page.locator(".details h2").getByText(name, { exact: true }).waitFor();
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export function hlo(args, input) {
  return execFileSync(HLO, args, { input, stdio: "pipe", encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Waits for what scrolling and resizing set off. */
export function settle(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

/** Whether all of the first match is within the second's box. */
export async function isWithin(inner, outer) {
  const [a, b] = await Promise.all([inner.first().boundingBox(), outer.boundingBox()]);
  const fits = (start, size) =>
    a[start] >= b[start] - 1 && a[start] + a[size] <= b[start] + b[size] + 1;
  return fits("x", "width") && fits("y", "height");
}

export function entry(lines) {
  return `HloModule m\nENTRY main {\n${lines.join("\n")}\n}\n`;
}

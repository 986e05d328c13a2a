import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LAPTOP, launch } from "../../tools/browser.js";

const browser = await launch();
after(() => browser.close());

// The tests take turns with one tab, as opening one takes longer than most of them.
const page = await browser.newPage({ viewport: LAPTOP });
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
    await page.goto(url);
    await page.locator(".tabs").waitFor();
    await body(page, complaints);
    assert.deepEqual(complaints, []);
  });
}

/** The text of each match in the view that is shown, with white space as one blank. */
export async function texts(page, selector) {
  const all = await page.locator(`main > :not([inert])`).locator(selector).allInnerTexts();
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

export function entry(lines) {
  return `HloModule m\nENTRY main {\n${lines.join("\n")}\n}\n`;
}

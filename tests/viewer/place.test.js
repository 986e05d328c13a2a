// The reader's place in the text, the keys and the links outlast what one does in between.

import assert from "node:assert/strict";
import { writePage } from "../../tools/browser.js";
import {
  assertSelected,
  assertShows,
  isWithin,
  pageTest,
  press,
  settle,
  texts,
  VIEW,
} from "./fixture.js";
import { LONG } from "./modules.js";

const long = writePage("-", LONG);
const step = writePage("testdata/cli/step.hlo");

const position = (page) =>
  page.locator(".listing").evaluate((list) => [list.scrollLeft, list.scrollTop]);
async function scrollTo(page, left, top) {
  await page.locator(".listing").evaluate((list, to) => list.scrollTo(...to), [left, top]);
  await settle(page);
}
const tab = (page, name) => page.locator(".tabs").getByRole("link", { name });

pageTest(
  "Back and Forward return to the line that was being read",
  `${long}#view=text&at=c60`,
  async (page) => {
    await scrollTo(page, 0, 20_000);
    await page.locator(".line a", { hasText: /^%x$/ }).nth(10).click();
    await assertSelected(page, "x");
    await scrollTo(page, 0, 9000);
    await page.goBack();
    await assertSelected(page, "c60");
    assert.deepEqual(await position(page), [0, 20_000]);
    await page.goForward();
    assert.deepEqual(await position(page), [0, 9000]);
  },
);

pageTest(
  "metadata, another view and a new size leave the text where it is",
  `${long}#view=text&at=c60`,
  async (page) => {
    await page.setViewportSize({ width: 1000, height: 768 });
    await scrollTo(page, 0, 20_000);
    await press(page, "m");
    await scrollTo(page, 40, 20_000);
    for (const disturb of [
      () => page.locator(".line .fold").nth(10).click(),
      () => page.getByRole("button", { name: "Metadata", exact: true }).first().click(),
      () => press(page, "3", "5", "2", "d"),
      () => page.setViewportSize({ width: 720, height: 500 }),
    ]) {
      await disturb();
      await settle(page);
      assert.deepEqual(await position(page), [40, 20_000]);
    }
  },
);

pageTest(
  "an operand that is far to the right leads to the start of its line",
  `${long}#view=text&at=start`,
  async (page) => {
    await page.locator(".line[aria-current]").getByText("873 more operands").click();
    await page.locator(".line[aria-current] a", { hasText: /^%e39$/ }).click();
    await assertSelected(page, "e39");
    assert.ok(await isWithin(page.locator(".line[aria-current] a"), page.locator(".listing")));
  },
);

pageTest("what was unfolded stays so", `${long}#view=text&at=start`, async (page) => {
  await page.locator(".line[aria-current]").getByText("more characters").click();
  const [unfolded] = await texts(page, ".line[aria-current]");
  await page.locator(".details").getByRole("button", { name: "877 more" }).click();
  await page.locator(".details").getByRole("link", { name: "e20" }).click();
  await page.goBack();
  await assertSelected(page, "start");
  assert.deepEqual(await texts(page, ".line[aria-current]"), [unfolded]);
  assert.ok(
    await isWithin(
      page.locator(".details").getByRole("link", { name: "e20" }),
      page.locator(".details"),
    ),
  );
});

pageTest(
  "keys work after a click on anything, and as capitals",
  `${step}#view=text&at=h`,
  async (page) => {
    for (const control of [
      page.getByRole("button", { name: "Metadata", exact: true }).first(),
      page.locator(".details").getByRole("button", { name: "more" }),
      page.locator(".details h2"),
      tab(page, "Text"),
    ]) {
      await control.click();
      await press(page, "ArrowDown");
      await assertSelected(page, "shard");
      await press(page, "ArrowUp");
    }
    await page.locator(".details").getByRole("link", { name: "state" }).click();
    await press(page, "ArrowDown");
    await assertSelected(page, "i");
    await press(page, "Shift+O");
    await assertSelected(page, "loop");
    await press(page, "3");
    await page.getByRole("button", { name: "Fit" }).click();
    await press(page, "ArrowUp", "E");
    await assertSelected(page, "y");
  },
);

pageTest("the theme follows the system until it is chosen, and then stays", step, async (page) => {
  const isLight = () =>
    page.evaluate(() => getComputedStyle(document.body).backgroundColor === "rgb(255, 255, 255)");
  assert.ok(await isLight());
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok(!(await isLight()));
  await press(page, "T");
  await page.reload();
  await page.locator(".tabs").waitFor();
  assert.ok(await isLight());
  await press(page, "t");
  await page.emulateMedia({ colorScheme: "light" });
  assert.ok(await isLight());
});

pageTest(
  "a link has the address that a click would lead to",
  `${step}#view=text&at=next_h`,
  async (page) => {
    const link = page.locator(".details").getByRole("link", { name: "active" });
    await press(page, "3");
    assert.ok((await link.getAttribute("href")).endsWith("#view=graph&at=active"));
  },
);

pageTest("a link to no instruction says so", `${step}#view=text&at=next_g`, async (page) => {
  await assertShows(page, "[role=alert]", "“next_g”", "no such instruction", "next_h instead");
  await press(page, "ArrowUp");
  assert.equal(await page.getByRole("alert").innerText(), "");
});

pageTest("a row of the overview leads to the text, and Back to the row", step, async (page) => {
  await page.setViewportSize({ width: 720, height: 500 });
  const link = page.getByRole("link", { name: "summing" }).last();
  await link.click();
  await assertShows(page, ".line[aria-current]", "%summing = ");
  await page.goBack();
  assert.ok(await isWithin(link, page.locator(VIEW)));
});

pageTest("a source line leads to all of its instructions", `${step}#at=next_h`, async (page) => {
  const listed = () => texts(page, ".matches .window .row > :first-child");
  await page.locator(".ranking").getByRole("link", { name: "train.py:12" }).first().click();
  assert.deepEqual(await listed(), ["gathering", "w", "next_h"]);
  assert.ok(await isWithin(page.locator(".line[aria-current] a"), page.locator(".listing")));
  await press(page, "n");
  await assertSelected(page, "gathering");
  await page.locator(".details").getByRole("link", { name: "train.py:30" }).click();
  assert.deepEqual(await listed(), [
    "gathering",
    "active",
    "w",
    "next_h",
    "next_i",
    "next",
    "loop",
    "last",
  ]);
  await page.getByRole("button", { name: "Close" }).click();
  assert.deepEqual(await texts(page, ".matches, .found"), []);
});

pageTest(
  "every view fits half a screen, and names keep their ends",
  `${step}#at=next_h`,
  async (page) => {
    await page.setViewportSize({ width: 720, height: 768 });
    for (const key of "123456") {
      await press(page, key);
      for (const each of await page
        .locator(`.top > *, ${VIEW} .toolbar > *`)
        .filter({ visible: true })
        .all())
        assert.ok(
          await isWithin(each, page.locator("body")),
          `view ${key}: ${await each.innerText()}`,
        );
      for (const end of await page
        .locator(`${VIEW} :is(.ranking, .window) .shortened > :last-child`)
        .filter({ visible: true })
        .all())
        assert.ok(
          await isWithin(end, end.locator("xpath=ancestor::span[contains(@class, 'code')][1]")),
        );
    }
  },
);

const name = `dynamic-update-slice_${"bitcast_".repeat(12)}fusion.1234`;
const longName = writePage("-", `ENTRY e { x = f32[9] parameter(0) ROOT ${name} = negate(x) }`);

pageTest("a long name loses its middle", longName, async (page) => {
  const cell = page.locator(".ranking .code", { hasText: name }).first();
  const [start, end] = await cell.locator(".shortened > *").all();
  assert.ok(await start.evaluate((each) => each.scrollWidth > each.clientWidth));
  assert.equal(await end.innerText(), "fusion.1234");
  assert.ok(await isWithin(end, cell));
});

pageTest(
  "memory keeps its step while a row's source line is read",
  `${writePage("testdata/cli/step.hlo")}#view=memory`,
  async (page) => {
    const step = () => page.getByRole("slider").getAttribute("aria-valuenow");
    const peak = await step();
    await page.locator("[role=gridcell] a", { hasText: "train.py:11" }).click();
    await press(page, "4");
    assert.equal(await step(), peak);
  },
);

// What reaches the clipboard is the module's own text.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { writePage } from "../../tools/browser.js";
import { assertSelected, hlo, pageTest, press, settle } from "./fixture.js";
import { LONG } from "./modules.js";

const long = writePage("-", LONG);
const printed = hlo(["fmt", "--keep-order", "-"], LONG).split("\n");

/** The lines from that of one instruction to that of another, as `hlo fmt` has them. */
function linesOf(first, last = first) {
  const [start, end] = [first, last].map((name) =>
    printed.findIndex((line) => line.includes(` %${name} = `)),
  );
  return printed.slice(start, end + 1).join("\n");
}

async function copied(page) {
  await press(page, "Control+c");
  return page.evaluate(() => navigator.clipboard.readText());
}

const lineOf = (page, name) =>
  page.locator(".line", { hasText: new RegExp(`^ +(ROOT )?%${name} = `) });

async function pointAt(page, locator, share) {
  const { x, y, width, height } = await locator.first().boundingBox();
  await page.mouse.move(x + 1 + share * (width - 2), y + height / 2, { steps: 3 });
}

async function scrollBy(page, pixels) {
  await page.locator(".listing").evaluate((list, by) => list.scrollBy(0, by), pixels);
  await settle(page);
}

for (const file of ["testdata/cli/step.hlo", "testdata/viewer/hostile.hlo", "-"]) {
  const text = file === "-" ? LONG : readFileSync(file, "utf8");
  pageTest(
    `all of ${file} is copied, and reads back the same`,
    `${writePage("-", text)}#view=text`,
    async (page) => {
      await press(page, "Control+a");
      assert.equal(
        hlo(["fmt", "--no-comments", "-"], await copied(page)),
        hlo(["fmt", "--no-comments", "-"], text),
      );
    },
  );
}

pageTest(
  "a drag may start on a name, and takes what is folded",
  `${long}#view=text&at=start`,
  async (page) => {
    await pointAt(page, lineOf(page, "e881").locator("a"), 0);
    await page.mouse.down();
    await pointAt(page, lineOf(page, "c1").locator("a"), 0.5);
    await page.mouse.up();
    assert.equal(await copied(page), `${linesOf("e881", "c1")}\n`);
    await assertSelected(page, "start");
  },
);

pageTest(
  "what is marked goes on past the screen, and stays",
  `${long}#view=text&at=e0`,
  async (page) => {
    await pointAt(page, lineOf(page, "numbers").locator("a"), 0);
    await page.mouse.down();
    await pointAt(page, lineOf(page, "e3"), 0.1);
    await scrollBy(page, 400 * 19);
    await pointAt(page, lineOf(page, "e400").locator(".opcode"), 0.5);
    await page.mouse.up();
    await scrollBy(page, 300 * 19);
    assert.equal(await copied(page), `${linesOf("numbers", "e400")}\n`);
    await lineOf(page, "e700")
      .locator(".opcode")
      .click({ modifiers: ["Shift"] });
    await scrollBy(page, -1e6);
    assert.equal(await copied(page), `${linesOf("numbers", "e700")}\n`);
  },
);

pageTest(
  "a part of one line is copied as it is marked",
  `${long}#view=text&at=e7`,
  async (page) => {
    const line = lineOf(page, "e8");
    await pointAt(page, line.locator("a"), 0);
    await page.mouse.down();
    await pointAt(page, line.locator("a"), 1);
    await page.mouse.up();
    assert.equal(await copied(page), "%e8");
    await assertSelected(page, "e7");
    await pointAt(page, lineOf(page, "e9").locator(".opcode"), 0);
    await page.mouse.down();
    await pointAt(page, lineOf(page, "e9").locator(".fold"), 1);
    await page.mouse.up();
    assert.equal(await copied(page), linesOf("e9").slice(linesOf("e9").indexOf("negate")));
    await lineOf(page, "e10").locator(".opcode").click({ clickCount: 3 });
    assert.equal(await copied(page), linesOf("e10"));
  },
);

pageTest(
  "a long value is copied whole from the details",
  `${long}#view=graph&at=numbers`,
  async (page) => {
    await page.locator(".details .hanging > span").last().selectText();
    assert.equal(await copied(page), /constant\((.*)\)/.exec(linesOf("numbers"))[1]);
  },
);

pageTest(
  "marked lines stay marked when metadata is unfolded",
  `${long}#view=text&at=e7`,
  async (page) => {
    await pointAt(page, lineOf(page, "e8").locator("a"), 0);
    await page.mouse.down();
    await pointAt(page, lineOf(page, "e11"), 0.1);
    await page.mouse.up();
    await press(page, "m");
    assert.equal(await copied(page), `${linesOf("e8", "e11")}\n`);
  },
);

pageTest(
  "a copy of the details has no label of a button",
  `${long}#view=graph&at=e0`,
  async (page) => {
    await press(page, "e");
    assert.match(await page.locator(".details").innerText(), /\d more/);
    await page.locator(".details > div").selectText();
    assert.doesNotMatch(await copied(page), /\d more/);
  },
);

pageTest(
  "the rows of a table are copied one to a line",
  `${writePage("testdata/cli/step.hlo")}#view=collectives`,
  async (page) => {
    const table = page.locator("main .table:not([inert])");
    await table.selectText();
    const [head, ...rows] = (await copied(page)).split("\n").map((line) => line.split("\t"));
    assert.deepEqual(
      rows.map((row) => row[head.indexOf("Kind")]),
      ["all-gather", "all-reduce"],
    );
  },
);

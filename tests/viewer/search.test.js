import assert from "node:assert/strict";
import { writePage } from "../../tools/browser.js";
import { assertSelected, assertShows, pageTest, press } from "./fixture.js";
import { LONG } from "./modules.js";

const step = writePage("testdata/cli/step.hlo");

async function assertFinds(page, cases) {
  await press(page, "/");
  for (const [query, names] of cases) {
    await page.getByRole("combobox").fill(query);
    const found = await page.locator("[role=option] > :first-child").allInnerTexts();
    assert.deepEqual(found, names, query);
  }
}

pageTest("search takes names, opcodes, shapes and attributes", step, async (page) => {
  await assertFinds(page, [
    ["%next", ["next", "next_h", "next_i"]],
    ['"next"', ["next"]],
    ["ALL-REDUCE", ["summing", "total"]],
    ['op:"all-reduce-done"', ["total"]],
    ["bf16[4096,4096] op:done", ["w"]],
    ["attr:use_global", ["gathering", "summing"]],
    ["my_norm", ["y"]],
    ['target:"my_nor"', []],
    ["nowhere", []],
    ['"', []],
  ]);
});

pageTest("search takes what is pasted from the text or from an error", step, async (page) => {
  await assertFinds(page, [
    ["%next_h,", ["next_h"]],
    ["%next_i)", ["next_i"]],
    ["dot(%active,", ["active"]],
    ["attr:T(1,0)", ["summing"]],
    ["S(1)", []],
    ["/*index=5*/%summing, ", ["summing"]],
    ["  ROOT %next = (s32[], bf16[1024,4096]{1,0}) tuple(%next_i, %next_h)", ["next"]],
    ['custom_call_target="my_norm",', ["y"]],
    ["use_global_device_ids=true", ["gathering", "summing"]],
    ["(train.py:11)", ["active"]],
    ["train.py:11:5", ["active"]],
    ["43", ["active"]],
    ["line:37", ["state"]],
    ["testdata/cli/step.hlo:43:3:", ["active"]],
  ]);
});

pageTest("search takes any frame of the stack, the innermost first", step, async (page) => {
  await assertFinds(page, [
    ["train.py:11", ["active"]],
    ["train.py:30", ["next_i", "next", "loop", "last", "gathering", "active", "w", "next_h"]],
    ["source:train.py:30", ["next_i", "next", "loop", "last"]],
    ["file:layer op:dot", ["next_h"]],
  ]);
});

pageTest("a line's number is matched whole", writePage("-", LONG), async (page) => {
  await assertFinds(page, [
    ["train.py:25", ["e0"]],
    ['"models/train.py:26"', ["e1"]],
    ['"rain.py:26"', []],
    ["train.py:2 name:e88", ["e88", "e880", "e881", "e882"]],
    ['train.py:2 name:"e1"', []],
  ]);
});

pageTest("a result leads to the text, unless the graph is shown", step, async (page) => {
  await assertFinds(page, [["next_", ["next_h", "next_i"]]]);
  await press(page, "ArrowDown", "Enter");
  await assertShows(page, ".line[aria-current]", "%next_i = ");
  await press(page, "3", "Shift+N");
  await assertSelected(page, "next_h");
  await assertShows(page, ".node[aria-current]", "next_h");
});

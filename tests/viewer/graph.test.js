// The graph keeps what was grown and traced, and its keys reach everything.

import assert from "node:assert/strict";
import { writePage } from "../../tools/browser.js";
import { assertSelected, isWithin, pageTest, press, settle, texts } from "./fixture.js";
import { LONG, range, WIDTH } from "./modules.js";

const long = writePage("-", LONG);
const drawn = (page) => texts(page, ".node b");
const traced = (page) => texts(page, ".node.traced b");
const node = (page, name) => page.locator(".node", { has: page.getByText(name, { exact: true }) });
const selected = (page) => page.locator(".details h2").innerText();
/** What is drawn, and where on the screen. */
const picture = (page) =>
  page
    .locator(".node")
    .evaluateAll((all) =>
      all.map((each) => [each.title, each.className, each.getBoundingClientRect().toJSON()]),
    );

pageTest(
  "a grown graph outlasts a step in and out, and a jump and Back",
  `${long}#view=graph&at=c3`,
  async (page) => {
    await press(page, "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter", "-");
    await assertSelected(page, "loop");
    const before = await picture(page);
    await page.getByRole("button", { name: "Into body" }).click();
    await assertSelected(page, "after");
    await press(page, "Enter");
    const inside = await picture(page);
    await press(page, "o");
    assert.deepEqual(await picture(page), before);
    await press(page, "i");
    assert.deepEqual(await picture(page), inside);
    await press(page, "o");
    await page.getByRole("button", { name: "Entry" }).click();
    await assertSelected(page, "result");
    await page.goBack();
    assert.deepEqual(await picture(page), before);
    await page.getByRole("button", { name: "Into condition" }).click();
    await assertSelected(page, "go");
  },
);

pageTest("a link in the details adds to the graph", `${long}#view=graph&at=c0`, async (page) => {
  await press(page, "ArrowUp", "ArrowUp");
  const before = await drawn(page);
  await page.locator(".details").getByRole("button", { name: "877 more" }).click();
  await page.locator(".details").getByRole("link", { name: "e20" }).click();
  const after = await drawn(page);
  assert.deepEqual(
    before.filter((name) => !after.includes(name)),
    [],
  );
  assert.deepEqual(await traced(page), ["e20", "start", "loop", "c0"]);
});

pageTest(
  "the traced path stays marked and in sight, at any size",
  `${long}#view=graph&at=c60`,
  async (page) => {
    await press(page, ...range(7).map(() => "ArrowUp"));
    assert.deepEqual(
      await traced(page),
      range(8).map((i) => `c${53 + i}`),
    );
    assert.equal(await page.locator(".edge.traced").count(), 7);
    for (const each of await page.locator(".node.traced").all())
      assert.ok(await isWithin(each, page.locator(".frame")));
    await page.setViewportSize({ width: 720, height: 600 });
    await settle(page);
    assert.ok(await isWithin(node(page, "c53"), page.locator(".frame")));
  },
);

pageTest("+N gets through a wide tuple", `${long}#view=graph&at=start`, async (page) => {
  const seen = new Set(await drawn(page));
  for (let left = WIDTH - 5; left > 0; left -= 5) {
    const names = await node(page, "start").evaluate((box, label) => {
      const fold = box.querySelector(".operands");
      if (fold.textContent === label) fold.click();
      return [...document.querySelectorAll(".node b")].map((each) => each.textContent);
    }, `+${left}`);
    for (const name of names) seen.add(name);
  }
  assert.equal([...seen].filter((name) => /^e\d/.test(name)).length, WIDTH);
  assert.ok(await isWithin(node(page, `e${WIDTH - 1}`), page.locator(".frame")));
});

pageTest(
  "↓ undoes ↑, and ← and → reach every operand",
  `${long}#view=graph&at=start`,
  async (page) => {
    await press(page, "ArrowUp");
    for (const i of range(40)) {
      assert.equal(await selected(page), `e${i}`);
      await press(page, "ArrowRight");
    }
    await press(page, "ArrowUp");
    await assertSelected(page, "x");
    for (const [key, name] of [
      ["ArrowDown", "e40"],
      ["ArrowDown", "start"],
      ["ArrowUp", "e40"],
    ]) {
      await press(page, key);
      assert.equal(await selected(page), name);
    }
    await press(page, ...range(41).map(() => "ArrowLeft"));
    await assertSelected(page, `e${WIDTH - 1}`);
  },
);

const branching = writePage(
  "-",
  `sum { a = f32[] parameter(0) b = f32[] parameter(1) c = add(a, b) }
  yes { p = f32[] parameter(0) q = negate(p) }
  no { r = f32[] parameter(0) s = abs(r) }
  fused { u = f32[] parameter(1) v = f32[2] parameter(0) w = f32[] reduce(v, u), dimensions={0}, to_apply=sum }
  ENTRY e {
    which = pred[] parameter(0) x = f32[] parameter(1) y = f32[] parameter(2) z = f32[2] parameter(3)
    chosen = f32[] conditional(which, x, y), true_computation=yes, false_computation=no
    ROOT all = f32[] fusion(z, chosen), kind=kLoop, calls=fused
  }`,
);

pageTest("a parameter leads to its argument", `${branching}#view=graph&at=u`, async (page) => {
  await press(page, "ArrowUp");
  await assertSelected(page, "chosen");
  await press(page, "ArrowDown");
  await assertSelected(page, "u");
  await press(page, "ArrowUp");
  await page.getByRole("button", { name: "Into false branch" }).click();
  await press(page, "ArrowUp");
  await page.getByRole("button", { name: "Argument" }).click();
  await assertSelected(page, "y");
  await page.goto(`${branching}#view=text&at=p`);
  await page
    .locator(".details section", { hasText: "Argument" })
    .getByRole("link", { name: "x" })
    .click();
  await page.goto(`${branching}#view=graph&at=b`);
  await assertSelected(page, "b");
  assert.equal(await page.getByText("Argument").count(), 0);
});

const nested = writePage(
  "-",
  `inner { p = f32[] parameter(0) q = negate(p) }
  outer { o = f32[] parameter(0) called = f32[] call(o), to_apply=inner }
  both { s = f32[] parameter(0) t = abs(s) }
  ENTRY e {
    which = pred[] parameter(0) x = f32[] parameter(1)
    a = f32[] call(x), to_apply=outer
    b = negate(a) c = abs(a) d = add(a, b) other = negate(x)
    either = f32[] conditional(which, c, d), true_computation=both, false_computation=both
    ROOT r = tuple(b, other, either)
  }`,
);

async function assertWalks(page, moves) {
  for (const [key, name] of moves) {
    await press(page, `Arrow${key}`);
    assert.equal(await selected(page), name);
  }
}

pageTest(
  "↓ undoes ↑ through several calls, until one clicks",
  `${nested}#view=graph&at=p`,
  async (page) => {
    await assertWalks(page, [
      ["Up", "o"],
      ["Up", "x"],
      ["Down", "o"],
      ["Down", "p"],
      ["Up", "o"],
      ["Up", "x"],
    ]);
    await node(page, "other").click();
    await assertWalks(page, [
      ["Up", "x"],
      ["Down", "other"],
    ]);
  },
);

pageTest("after any ↑, → goes through the operands", `${nested}#view=graph&at=a`, async (page) => {
  await assertWalks(page, [
    ["Down", "b"],
    ["Down", "d"],
  ]);
  assert.equal(await page.locator(".edge.traced").count(), 2);
  await node(page, "b").click();
  await node(page, "r").click();
  await assertWalks(page, [
    ["Up", "b"],
    ["Right", "other"],
    ["Right", "either"],
    ["Down", "r"],
  ]);
});

pageTest("a computation may be both branches", `${nested}#view=graph&at=either`, async (page) => {
  await page.getByRole("button", { name: "Into false branch" }).click();
  await press(page, "ArrowUp");
  const links = page.locator(".details section", { hasText: "Argument" }).getByRole("link");
  assert.deepEqual(await links.allInnerTexts(), ["c", "d"]);
});

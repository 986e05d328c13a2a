// Each view, in Chromium. The figures of step.hlo are those in tests/cli/transcripts.md.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { writePage } from "../../tools/browser.js";
import { assertSelected, assertShows, entry, pageTest, press, texts, VIEW } from "./fixture.js";

const step = writePage("testdata/cli/step.hlo");
const hostile = writePage("testdata/viewer/hostile.hlo");

pageTest("the overview has the totals, and leads to what makes them up", step, async (page) => {
  assert.deepEqual(await texts(page, ".figure"), [
    "≥ 1.10 T",
    "≥ 3.3 GiB",
    "64.0 MiB",
    "776.0 MiB",
    "27",
  ]);
  await assertShows(
    page,
    VIEW,
    "train.py:12 1.10 T 100.0%",
    "gathering 32.0 MiB 50.0%",
    "my_norm: unknown operation",
  );
  await page.getByRole("link", { name: "summing" }).last().click();
  await assertShows(page, ".details", "all-reduce-start in main", "Sent 8.0 MiB", "Along data");
});

pageTest("the text has links, and folds metadata", `${step}#view=text&at=next_h`, async (page) => {
  const dot =
    "%next_h = bf16[1024,4096]{1,0} dot(%active, %w), lhs_contracting_dims={1}, rhs_contracting_dims={0}";
  assert.deepEqual(await texts(page, "[aria-current]"), [`${dot}, metadata={…}`]);
  await press(page, "m");
  assert.deepEqual(await texts(page, "[aria-current]"), [
    `${dot}, metadata={op_name="step/layer/matmul" stack_frame_id=3}`,
  ]);
  await assertShows(
    page,
    ".details",
    "Runs 32",
    "layer train.py:12 step train.py:30",
    "padding none",
  );
  await page.locator(".line[aria-current]").getByText("%w").click();
  await assertSelected(page, "w");
  assert.deepEqual(await texts(page, ".same"), ["%w", "%w"]);
  await press(page, "ArrowUp", "o");
  await assertShows(page, ".details", "while in main", "Trips 32");
  await page.locator(".line[aria-current]").getByText("%more_layers").click();
  await assertSelected(page, "more");
});

pageTest("the graph steps into a loop and back out", `${step}#view=graph&at=loop`, async (page) => {
  await press(page, "i", "o");
  await page.locator(".node").getByText("loop").dblclick();
  await assertShows(page, ".crumbs", "main", "layer");
  assert.equal((await texts(page, ".node")).length, 11);
  await page.locator(".node").getByText("next_h").click();
  await press(page, "ArrowUp", "ArrowLeft", "ArrowRight", "ArrowDown");
  await assertSelected(page, "next_h");
  await page.getByRole("button", { name: "Out" }).click();
  await assertSelected(page, "loop");
});

pageTest("memory lists what is live where one clicks", `${step}#view=memory`, async (page) => {
  await assertShows(page, VIEW, "64.0 MiB live at the peak, step 15: next_h");
  assert.equal(
    (await texts(page, ".window .row"))[0],
    "32.0 MiB 50.0% 1 bf16[4096,4096] temporary gathering train.py:12",
  );
  const { width } = await page.locator(".chart").boundingBox();
  await page.locator(".chart").click({ position: { x: width - 2, y: 50 } });
  await assertSelected(page, "y");
  await page.getByRole("gridcell", { name: "x", exact: true }).first().click();
  await assertSelected(page, "x");
  await assertShows(page, VIEW, "32.0 MiB live at step 23");
});

pageTest(
  "the flame graph zooms, by source or scope",
  `${step}#view=cost&metric=bytes_accessed`,
  async (page) => {
    await page.locator(".flame").getByText("train.py:11").click();
    await assertSelected(page, "active");
    assert.deepEqual(await texts(page, ".flame"), [
      "step",
      "step train.py:30",
      "layer train.py:11",
      "tanh",
    ]);
    await page.getByRole("button", { name: "Scopes" }).click();
    await page.locator(".flames").focus();
    await press(page, "ArrowDown", "ArrowDown", "ArrowDown", "Enter");
    await assertShows(page, VIEW, "2.8 GiB (83.8%) matmul");
  },
);

pageTest("collectives sort by any column", `${step}#view=collectives`, async (page) => {
  const gather =
    "768.0 MiB 24.0 MiB 32 4 all-gather bf16[4096,4096] model 640.0 MiB 0 FLOPs, 16.0 MiB weights train.py:12";
  const reduce =
    "8.0 MiB 8.0 MiB 1 2 all-reduce bf16[1024,4096] data 8.0 MiB nothing train.py:33 train.py:34";
  assert.deepEqual(await texts(page, ".window .row"), [gather, reduce]);
  await press(page, "End");
  await assertSelected(page, "summing");
  await page.getByRole("button", { name: "Along" }).click();
  assert.deepEqual(await texts(page, ".window .row"), [reduce, gather]);
});

pageTest(
  "the URL holds the view and the selection",
  `${hostile}#view=text&at=x&nth=2`,
  async (page) => {
    await assertShows(page, ".details header", "parameter in main");
    await assertShows(page, ".details", "dimension 0 split 2 ways");
    await page.locator(".details").getByRole("link", { name: "product" }).click();
    await press(page, "3");
    assert.ok(page.url().endsWith("#view=graph&at=product"));
    await page.reload();
    await assertShows(page, ".node[aria-current]", "product");
    await page.goBack();
    await page.goBack();
    await assertSelected(page, "x");
    await page.goto(`${hostile}#view=toString&at=%25product&step=x&frame=-1&table=x&list=%22`);
    await assertSelected(page, "product");
    assert.equal(await page.getByRole("alert").innerText(), "");
  },
);

pageTest("hostile strings are shown as written", hostile, async (page) => {
  await assertShows(
    page,
    ".details",
    `<b>"quoted" & 'apostrophe'</b> </script><img src=x onerror=alert(1)>/model.py:7`,
    "</style><svg onload=alert(1)>/a, b=c)",
  );
  await assertShows(page, VIEW, "<a href=x>.py:3", "<img src=x>: unknown");
  await press(page, "2", "m");
  await assertShows(
    page,
    VIEW,
    `note="</script><script>document.title=1</script>"`,
    "<!-- @DATA@ $",
  );
  await press(page, "End");
  await assertShows(
    page,
    ".details",
    '<i> "</script>"',
    "id 12345678901234567890",
    "sizes [8, 128]",
  );
  await press(page, "3", "4", "5", "6", "/", "<");
  assert.equal(await page.locator("body :is(img, iframe, script, i, [onload])").count(), 0);
  assert.equal(await page.title(), "kernel · constructor");
});

pageTest("the policy refuses a request", hostile, async (page, complaints) => {
  const outcome = await page.evaluate(() =>
    fetch("data:,x").then(
      () => "fetched",
      () => "refused",
    ),
  );
  assert.equal(outcome, "refused");
  assert.match(complaints.splice(0).join(), /Content Security Policy/);
});

pageTest("it works in a notebook's frame", step, async (page) => {
  await page.goto("about:blank");
  await page.evaluate(
    (srcdoc) => {
      document.body.append(
        Object.assign(document.createElement("iframe"), {
          sandbox: "allow-scripts",
          width: 1000,
          height: 700,
          srcdoc,
        }),
      );
    },
    readFileSync(new URL(step), "utf8"),
  );
  const frame = page.frameLocator("iframe");
  await frame.getByRole("link", { name: "Text", exact: true }).click();
  await frame.locator(".details").getByRole("link", { name: "active" }).click();
  await assertSelected(frame, "active");
  assert.equal(await frame.locator("body").evaluate(() => location.hash), "#view=text&at=active");
  await frame.locator("body").evaluate(() => history.back());
  await assertSelected(frame, "next_h");
});

const faulty = writePage("-", entry(["x = f32[2] parameter(0)", "ROOT y = f32[3] negate(x)"]));

pageTest("errors are listed, and what is empty says why", faulty, async (page) => {
  await assertShows(page, VIEW, "1 error", "rough estimate");
  await page.locator("summary").getByRole("link", { name: "y" }).click();
  await assertShows(page, ".details .error", "f32[3]");
  await assertShows(page, ".line[aria-current]", "ROOT %y");
  for (const [key, reason] of [
    ["4", "not scheduled"],
    ["5", "no metadata"],
    ["6", "No collectives"],
  ]) {
    await press(page, key);
    await assertShows(page, VIEW, reason);
  }
});

const names = Array.from({ length: 5000 }, (_, i) => `y${i}`);
const large = writePage(
  "-",
  entry([
    `x = s32[9000] constant({${Array.from({ length: 9000 }, (_, i) => i)}})`,
    `huge = s32[70000] constant({${"1,".repeat(69_999)}2})`,
    ...names.map((name) => `${name} = s32[9000] negate(x)`),
    `ROOT all = tuple(${names})`,
  ]),
);

pageTest("what is long or wide is folded", `${large}#view=text&at=x`, async (page) => {
  const [first, second] = await texts(page, ".line:has(.opcode)");
  assert.match(first, /constant\(\{0, 1, .{300,400} more characters\)$/);
  assert.equal(second, "%huge = s32[70000]{0} constant({...})");
  await press(page, "End");
  await assertShows(page, ".line[aria-current]", "ROOT %all", "4,990 more operands");
  assert.ok((await texts(page, ".line")).length < 100);
  await press(page, "3");
  await page.getByRole("button", { name: "+4,995" }).last().click();
  assert.equal((await texts(page, ".node")).length, 12);
});

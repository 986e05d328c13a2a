// The page says what the commands say.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { writePage } from "../../tools/browser.js";
import { assertSelected, assertShows, hlo, pageTest, press, texts, VIEW } from "./fixture.js";
import { range, stepProfile } from "./modules.js";

const plain = (text) => text.replaceAll(">= ", "≥ ").replace(/\s+/g, " ").trim();
const rows = (page) => texts(page, ".window .row");

/** The sentences of a command's report, and the rows of its tables by title. */
function reportOf(args, input) {
  const [head, ...tables] = hlo([...args, "--top=0", "-"], input)
    .trim()
    .split("\n\n");
  const lines = (block) => block.split("\n").map(plain);
  const rowsOf = (title) => lines(tables.find((table) => table.startsWith(title))).slice(2);
  return { sentences: lines(head).slice(1), rowsOf };
}

const layers = `HloModule m, is_scheduled=true
ENTRY main {
  h0 = f32[64,64] parameter(0)
${range(3)
  .map(
    (i) =>
      `  h${i + 1} = f32[64,64] dot(h${i}, h0), lhs_contracting_dims={1}, rhs_contracting_dims={0}, metadata={source_file="a.py" source_line=3}`,
  )
  .join("\n")}
  ROOT all = tuple(h1, h2, h3)
}`;

pageTest("like rows are joined", `${writePage("-", layers)}#view=cost`, async (page) => {
  const { rowsOf } = reportOf(["cost"], layers);
  assert.deepEqual(await rows(page), rowsOf("By source"));
  await page.getByRole("button", { name: "Matrix products" }).click();
  assert.deepEqual(await rows(page), rowsOf("Matrix products"));
  await page.locator(".flame").getByText("a.py:3").click();
  assert.deepEqual(await rows(page), ["1.57 M 100.0% 3 dot f32[64,64] h1 a.py:3"]);
  await page.getByRole("button", { name: "Join alike" }).click();
  assert.equal((await rows(page)).length, 3);
});

const step = readFileSync("testdata/cli/step.hlo", "utf8");
const stepPage = writePage("-", step);

pageTest(
  "each view and the overview have every sentence of their command",
  stepPage,
  async (page) => {
    for (const [key, command] of [
      ["4", "memory"],
      ["5", "cost"],
      ["6", "collectives"],
    ]) {
      for (const view of [key, "1"]) {
        await press(page, view);
        await assertShows(page, VIEW, ...reportOf([command], step).sentences);
      }
    }
    await assertShows(page, VIEW, "has no work to hide behind");
  },
);

for (const at of ["next_h", "summing"]) {
  pageTest(
    `the buffers at ${at} are those of the command`,
    `${stepPage}#view=memory&at=${at}`,
    async (page) => {
      const table = hlo(["memory", `--at=${at}`, "--top=0", "-"], step).split("\n\n")[2];
      const withoutSteps = table
        .trim()
        .split("\n")
        .slice(2)
        .map((row) => plain(row.replace(/ \d+-\d+ /, " ")));
      assert.deepEqual(await rows(page), withoutSteps);
    },
  );
}

const pallas = `ENTRY e {
  x = f32[128] parameter(0)
  ROOT kernel = f32[128] custom-call(x), custom_call_target="tpu_custom_call"
}`;

pageTest(
  "what is not counted is not said to cost nothing",
  `${writePage("-", pallas)}#view=cost`,
  async (page) => {
    await assertShows(page, VIEW, "not all could be counted");
    assert.deepEqual(await rows(page), reportOf(["cost"], pallas).rowsOf("Not counted"));
    await assertShows(page, ".details", "Not all of its work can be counted");
  },
);

const unpartitioned = `HloModule m, num_partitions=2
ENTRY e {
  x = f32[8] parameter(0), sharding={devices=[2]<=[2]}
  ROOT y = f32[8] negate(x), sharding={devices=[2]<=[2]}
}`;

pageTest("figures of all devices together say so", writePage("-", unpartitioned), async (page) => {
  for (const key of "145") {
    await press(page, key);
    await assertShows(page, VIEW, "all devices together");
  }
  await assertShows(page, ".details", "all devices");
});

const tpu = `HloModule m, is_scheduled=true
ENTRY e {
  x = f32[8,128]{1,0:T(8,128)} parameter(0)
  near = f32[8,128]{1,0:T(8,128)S(1)} copy(x)
  ROOT y = f32[8,128]{1,0:T(8,128)} negate(near)
}`;

pageTest(
  "a memory space has its own sentences",
  `${writePage("-", tpu)}#view=memory`,
  async (page) => {
    await assertShows(page, VIEW, "Could be donated");
    await page.getByRole("button", { name: "S(1)" }).click();
    await assertShows(
      page,
      VIEW,
      "S(1), a TPU's VMEM,",
      ...reportOf(["memory", "--space=1"], tpu).sentences,
    );
    assert.doesNotMatch(await page.locator(VIEW).innerText(), /donat/i);
  },
);

const spiky = `HloModule m, is_scheduled=true
ENTRY e {
  s0 = f32[] parameter(0)
${range(9000)
  .map(
    (i) =>
      (i === 6000 ? `  spike = f32[9999] broadcast(s${i}), dimensions={}\n` : "") +
      `  s${i + 1} = negate(s${i})`,
  )
  .join("\n")}
}`;

pageTest(
  "a click near a spike lands on it",
  `${writePage("-", spiky)}#view=memory&step=0`,
  async (page) => {
    const { width } = await page.locator(".chart").boundingBox();
    await page.locator(".chart").click({ position: { x: (width * 6001) / 9002 + 2, y: 50 } });
    await assertSelected(page, "spike");
  },
);

const profile = stepProfile();
const timed = writePage("-", profile);

pageTest("the overview leads with measured time", timed, async (page) => {
  assert.equal((await texts(page, ".figure"))[0], "1.00 ms");
  await assertShows(
    page,
    VIEW,
    "matrix products 600 us 60.0%",
    "train.py:12 600 us 60.0%",
    "stranger 100 us",
    "10.0% of the time is of no known instruction",
  );
  await assertShows(page, ".details", "next_h", "Time 600 us Share 60.0% Calls 1");
});

pageTest("the flame graph and its tables are of time", `${timed}#view=cost`, async (page) => {
  assert.deepEqual(await rows(page), reportOf(["time"], profile).rowsOf("By source"));
  await page.locator(".flame").getByText("train.py:30").click();
  await assertShows(page, VIEW, "700 us (70.0%) step train.py:30");
  await page.getByRole("button", { name: "FLOPs", exact: true }).click();
  await assertShows(page, VIEW, "at least 1.10 T FLOPs");
  await page.getByRole("button", { name: "Time", exact: true }).click();
  await page.locator(".flame").getByText("stranger").click();
  assert.deepEqual(await rows(page), ["100 us 10.0% 1 stranger"]);
});

pageTest(
  "boxes are tinted by their time, with all that they call",
  `${timed}#view=graph&at=loop`,
  async (page) => {
    assert.deepEqual(await texts(page, ".node mark"), ["700 us", "200 us"]);
    await assertShows(page, ".details", "With callees 700 us");
    const tints = await page
      .locator(".node")
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).backgroundColor));
    assert.equal(new Set(tints).size, 3);
    await press(page, "ArrowUp");
    await assertShows(page, ".details", "The profile has no time for it");
  },
);

pageTest("each finding of lint is a link to its instruction", stepPage, async (page) => {
  const findings = await page.evaluate(() => document.querySelectorAll(".finding").length);
  let output = "";
  assert.throws(
    () => hlo(["lint", "--json", "-"], step),
    (error) => {
      output = error.stdout;
      return error.status === 1;
    },
  );
  const expected = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.equal(findings, expected.length);
  for (const [i, { code, message, advice, instruction }] of expected.entries()) {
    await assertShows(page, `.finding >> nth=${i}`, code, message, advice);
    await page.locator(".finding a").nth(i).click();
    await assertShows(page, ".line[aria-current]", `%${instruction} = `);
    await assertShows(page, ".details", advice);
    await page.goBack();
  }
});

pageTest(
  "the advice on a module of a dump takes in its other stage",
  writePage("examples/dump_wasteful", undefined, ["--module=6", "--stage=after"]),
  async (page) => {
    const upcast = page.locator(".finding", { hasText: "upcast-product" });
    await upcast.locator("a").click();
    await assertShows(page, ".matches", "wasteful.py:13");
  },
);

// usage: node tools/screenshot.js
// Makes the README's picture of the viewer again. HLO names the command, by default out/hlo.

import { launch, writePage } from "./browser.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1200, height: 660 } });
await page.goto(`${writePage("testdata/cli/step.hlo")}#view=graph&at=next_h`);
await page.locator(".frame").blur();
await page.screenshot({ path: "docs/images/viewer.png" });
await browser.close();

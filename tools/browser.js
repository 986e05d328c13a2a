// Browsers and `hlo view`, for the viewer's tests, its benchmark and its screenshot.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const LAPTOP = { width: 1366, height: 768 };
export const HLO = process.env.HLO ?? "out/hlo";

const scratch = mkdtempSync(join(tmpdir(), "hlo-view-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
let pagesWritten = 0;

/** @param {string} program */
function onPath(program) {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

/** Starts Debian's Firefox, or the one that FIREFOX names. Playwright drives only its own build. */
export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr");
  return launch({ browser: "firefox", executablePath, defaultViewport: LAPTOP });
}

/** Starts the Chromium that is on the PATH, or the one that CHROMIUM names. */
export function launch() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-lcd-text", "--disable-quic"],
  });
}

/**
 * Returns the URL of a module's page, which lasts as long as this process.
 * @param {string} file Or `-` for `text`.
 * @param {string | Buffer} [text]
 * @param {string[]} flags
 */
export function writePage(file, text, flags = []) {
  const path = join(scratch, `${pagesWritten++}.html`);
  execFileSync(HLO, ["view", `--output=${path}`, ...flags, file], {
    input: text,
    stdio: "pipe",
    encoding: "utf8",
  });
  return pathToFileURL(path).href;
}

// A server on a free port of 127.0.0.1, and a headless Chromium to look at it.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM = process.env.POSGAME ?? fileURLToPath(new URL("../../target/debug/posgame", import.meta.url));

/** A scratch directory, in which the server and the commands run. */
export const desk = mkdtempSync(join(tmpdir(), "posgame-page-"));

export const posgame = (line) => execFileSync(PROGRAM, line.split(" "), { cwd: desk, encoding: "utf8", stdio: "pipe" });

export async function serve() {
  const child = spawn(PROGRAM, ["serve", "--port", "0"], { cwd: desk, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(child.stdout), "line");
  return { address: line.match(/http:\S+/)[0], pid: child.pid, stop: () => child.kill() };
}

export function launch() {
  // Without a path, Playwright takes its own browser.
  const executablePath = process.env.CHROMIUM || spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim() || undefined;
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Does `action`, and waits until the page has drawn the server's answer to it. */
export async function answered(page, action) {
  await page.evaluate(() => (window.before = document.querySelector("#board > *")));
  await action();
  await page.waitForFunction(() => document.querySelector("#board > *") !== window.before);
}

/** Picks these vertices or cells with the mouse, or with a finger. */
export function pick(page, vertices, by = (x, y) => page.mouse.click(x, y)) {
  return answered(page, async () => {
    for (const v of vertices) {
      const { x, y, width, height } = await page.locator(`#board [data-vertex="${v}"]`).boundingBox();
      await by(x + width / 2, y + height / 2);
    }
  });
}

export const choose = (page, title, button) =>
  answered(page, () => page.locator("#gallery li", { hasText: title }).getByRole("button", { name: button }).click());

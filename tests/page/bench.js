// Times the engine's replies on every game of the gallery, from the click until the new board is in the page.

import { launch, serve } from "./harness.js";

const [server, browser] = await Promise.all([serve(), launch()]);
const page = await browser.newPage();
await page.goto(server.address);
await page.waitForFunction(() => document.querySelector(".preview") && !document.querySelector(".preview:empty"));

/** Clicks, and gives the milliseconds until the board is replaced. */
const timed = (button) => button.evaluate((element) => new Promise((resolve) => {
  const start = performance.now();
  new MutationObserver((_, observer) => {
    observer.disconnect();
    resolve(performance.now() - start);
  }).observe(document.querySelector("#board"), { childList: true });
  element.click();
}));

const rows = [];
for (const card of await page.locator("#gallery li").all()) {
  for (const button of await card.getByRole("button", { name: "Play" }).all()) {
    const [game, side] = [await card.locator("h3").textContent(), await button.textContent()];
    const times = [await timed(button)];
    while (!(await page.locator("#turn.over").count()) && times.length <= 12) {
      await timed(page.locator("#hint"));
      times.push(await timed(page.locator("#advice .chip")));
    }
    times.sort((a, b) => a - b);
    rows.push({ game, side, replies: times.length, "median ms": Math.round(times[times.length >> 1]), "worst ms": Math.round(times.at(-1)) });
    await page.click("#home-link");
  }
}
console.table(rows);
await browser.close();
server.stop();

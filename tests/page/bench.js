// Times the engine's replies on every game of the gallery, from the click until the new board is in the page.
// Prints the milliseconds of each.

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

const times = [];
for (const card of await page.locator("#gallery li").all()) {
  for (const button of await card.getByRole("button", { name: "Play" }).all()) {
    times.push(await timed(button));
    for (let move = 0; move < 12 && !(await page.locator("#turn.over").count()); move++) {
      await timed(page.locator("#hint"));
      times.push(await timed(page.locator("#advice .chip")));
    }
    await page.click("#home-link");
  }
}
console.log(times.join("\n"));
await browser.close();
server.stop();

// The page, used in Chromium as people use it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { answered, choose, desk, launch, pick, posgame, serve } from "./harness.js";

const [server, browser] = await Promise.all([serve(), launch()]);
after(() => (server.stop(), browser.close()));

/** A test on a fresh page, which must throw no error, break no policy and ask no other server. */
function visit(name, use, options = { viewport: { width: 1366, height: 768 } }) {
  test(name, async () => {
    const page = await browser.newPage(options);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => request.url().includes(server.address.slice(0, -1)) || faults.push(request.url()));
    await page.goto(server.address);
    await use(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const claims = (page) => page.locator("#steps .claim").allTextContents();
const click = (page, selector) => answered(page, () => page.click(selector));
const seek = (page, ply) => answered(page, () => page.locator("#slider").fill(String(ply)));
const replay = (page, name) => page.setInputFiles("#record-file", join(desk, name));

async function setUp(page, fields) {
  await page.click("#open-setup");
  for (const [name, value] of Object.entries(fields)) {
    const field = page.locator(`#setup [name=${name}]`);
    if (name === "kind") await page.getByText(value).click();
    else if (name.endsWith("File")) await field.setInputFiles(join(desk, value));
    else if (["goal", "rules", "maker", "breaker"].includes(name)) await field.selectOption(value);
    else await field.fill(value);
  }
  await page.click("#setup-start");
}

const start = (page, fields) => answered(page, () => setUp(page, fields));

async function followHints(page) {
  while (!(await page.locator("#turn.over").count())) {
    await click(page, "#hint");
    await click(page, "#advice .chip");
  }
}

async function download(page, label) {
  await page.click("#downloads summary");
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: label }).click()]);
  await file.saveAs(join(desk, file.suggestedFilename()));
  return readFileSync(join(desk, file.suggestedFilename()), "utf8");
}

visit("every game of the gallery has a picture, and each theorem a promise", async (page) => {
  await page.waitForFunction(() => document.querySelector(".preview") && !document.querySelector(".preview:empty"));
  for (const title of await page.locator("#gallery li:has(.kind:text-is('Theorem')) h3").allTextContents()) {
    await answered(page, () => page.locator("#gallery li", { hasText: title }).locator(".primary").click());
    await shows(page, ".promise", "against every opponent");
    await page.click("#home-link");
  }
});

visit("a game is won by following hints, and its record and pictures are those of the commands", async (page) => {
  await choose(page, "Build a triangle", "Play Maker");
  await followHints(page);
  await shows(page, "#status", "You win");
  assert.equal(await page.locator("#board .witness > *").count(), 3 + 1);
  await download(page, "The record");
  assert.match(posgame("check record.json"), /valid\. Maker won in 4 moves/);
  await click(page, "#numbers");
  assert.equal(await download(page, "The board as SVG"), posgame("draw record.json"));
  assert.equal(await download(page, "The board as TikZ"), posgame("draw record.json --format tikz"));
});

visit("a game is lost to the theorem, which explains itself", async (page) => {
  await choose(page, "Race Red", "Play Blue");
  await pick(page, [2, 3]);
  await shows(page, "#reasons", "as the trap");
  assert.equal(await page.locator("#board .trap > *").count(), 1 + 1);
  await shows(page, "#charts", "Wasted moves");
  await followHints(page);
  await shows(page, "#status", "Red wins");
});

visit("K_40 is played by two ends, with undo, a refusal, typing and a link", async (page) => {
  await start(page, { board: "complete:40", goal: "perfect-matching" });
  await pick(page, [39, 17]);
  const two = await claims(page);
  assert.deepEqual([two[0], two.length], ["17-39", 2]);
  await pick(page, [20, 21]);
  const four = await claims(page);
  await click(page, "#undo");
  assert.deepEqual(await claims(page), two);
  for (const text of ["17 39", "21-20"]) {
    await page.fill("#typed", text);
    await page.press("#typed", "Enter");
    await (text === "17 39" ? shows(page, "#toast", "17-39 is already Breaker's") : shows(page, "#count", "4 / 4"));
  }
  assert.deepEqual(await claims(page), four);
  await page.waitForFunction(() => atob(location.hash.slice(4)).includes("[20,21]"));
  await page.reload();
  await shows(page, ".promise", "21 moves");
  assert.deepEqual(await claims(page), four);
});

visit("the keyboard plays, and values are exact", async (page) => {
  await choose(page, "Tic-tac-toe", "Play Red");
  await page.locator('#board [data-vertex="0"]').focus();
  await answered(page, async () => {
    for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  });
  assert.equal((await claims(page))[0], "b2");
  await answered(page, () => page.keyboard.press("u"));
  await click(page, "#seats :text('Both')");
  await pick(page, [4]);
  await page.keyboard.press("v");
  await shows(page, ".value", "Red wins");
  assert.deepEqual(await page.locator(".value:has-text('A draw') .chip").allTextContents(), ["a1", "c1", "a3", "c3"]);
});

visit("a finger plays on a phone, where nothing overflows", async (page) => {
  await choose(page, "Stop Maker", "Play Breaker");
  await pick(page, [7, 20], (x, y) => page.touchscreen.tap(x + 3, y - 3));
  assert.equal((await claims(page))[0], "7-20");
  assert.equal(await page.locator("#target .maker > *").count(), 1 + 1);
  await shows(page, "#charts", "Plainly wasted moves");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
}, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

visit("Waiter offers and Client picks", async (page) => {
  await start(page, { board: "complete:6", goal: "clique:", rules: "waiter-client", maker: "" });
  await pick(page, [0, 1]);
  await pick(page, [2, 3]);
  await shows(page, "#prompt", "Keep one");
  await click(page, "#choices :text('2-3')");
  assert.deepEqual(await claims(page), ["2-3", "0-1"]);
});

visit("a long search shows progress and is cancelled", async (page) => {
  await start(page, { kind: "A classic, or", game: "mnk:9,9,5", maker: "" });
  await page.click("#values");
  await shows(page, "#working", "Solving");
  await page.click("#cancel");
  await page.locator("#working").waitFor({ state: "hidden" });
  await pick(page, [40]);
  assert.deepEqual(await claims(page), ["e5"]);
});

visit("records replay: a chain, a counterexample that is played on, and a large game as curves", async (page) => {
  posgame("play --board gnp:56,0.95 --goal perfect-matching --rules strong --record chain.json");
  await answered(page, () => replay(page, "chain.json"));
  assert.equal(await page.locator("#board .safe > *").count(), 4);
  await seek(page, 1);
  await shows(page, "#reasons", "S_empty");
  assert.equal(await page.locator("#board .inactive > *").count(), 3);

  assert.throws(() => posgame("verify --board complete:9 --goal hamilton-path:0 --maker path --record line.json"), { status: 1 });
  await answered(page, () => replay(page, "line.json"));
  await seek(page, 4);
  await shows(page, "#reasons", "PATH");
  await click(page, "#seats :text('Breaker')");
  await shows(page, "#status", "Your move, Breaker");
  assert.equal((await claims(page)).length, 4);

  posgame("play --board complete:5000 --goal copy:binary-tree:5000 --record large.json");
  await answered(page, () => replay(page, "large.json"));
  await seek(page, 10);
  await shows(page, "#count", "GROW");
  await shows(page, "#board", "MATCH");
});

visit("the two ports of an import are marked from the claim that imports them", async (page) => {
  posgame("play --board gnp:56,0.95 --goal perfect-matching --rules strong --blue spoil --record import.json");
  await answered(page, () => replay(page, "import.json"));
  const ply = Number(await page.locator("#steps li", { hasText: "S_empty, import" }).first().locator(".ply").textContent());
  await seek(page, ply - 1);
  assert.equal(await page.locator("#board .import > *").count(), 0);
  await seek(page, ply);
  await shows(page, "#reasons", "imports two ports");
  assert.equal(await page.locator("#board .import > *").count(), 2 + 1);
});

visit("the engine's names are set as code, without their backticks", async (page) => {
  await choose(page, "Join the top", "Play Breaker");
  assert.deepEqual(await page.locator("#players .small code").allTextContents(), ["current"]);
  assert.doesNotMatch(await page.textContent("#players"), /`/);
});

visit("bad files and links get a clear message", async (page) => {
  posgame("play tic-tac-toe --record good.json");
  const good = readFileSync(join(desk, "good.json"), "utf8");
  for (const [text, complaint] of [
    [good.slice(0, 90), "is not a whole posgame record"],
    [good.replace('"draw"', '"blue"'), "The record is invalid"],
    [good.replace("record-1", "record-9"), "posgame-record-9"],
  ]) {
    writeFileSync(join(desk, "bad.json"), text);
    await replay(page, "bad.json");
    await shows(page, "#toast", complaint);
  }
  await page.goto(`${server.address}#v1=eyJ0aXRs`);
  await shows(page, "#toast", "cut short");
  writeFileSync(join(desk, "bad.col"), "p edge 3 1\ne 1 9\n");
  await setUp(page, { boardFile: "bad.col" });
  await shows(page, "#setup-error", "line 2");
});

visit("pasted and uploaded graphs are played, and their labels stay text", async (page) => {
  await start(page, { board: "IheA@GUAo", goal: "perfect-matching" });
  assert.equal(await page.locator("#board .free > *").count(), 15);
  const labels = ["<script>alert(1)", "<img/src=x>", "\\input{x}", "d"];
  const pairs = labels.flatMap((u, i) => labels.slice(0, i).map((v) => `${u} ${v}`));
  writeFileSync(join(desk, "labels.txt"), `# format: edges\n${pairs.join("\n")}`);
  await start(page, { boardFile: "labels.txt", goal: "connected" });
  await pick(page, [0, 1]);
  assert.deepEqual((await page.locator("#board .label text").allTextContents()).sort(), labels.toSorted());
  assert.match((await claims(page))[0], /</);
  assert.equal(await page.locator("#table :is(script, img)").count(), 0);
});

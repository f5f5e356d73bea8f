// The server's guards and limits, tried on a server of our own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { desk, posgame, serve } from "./harness.js";

const server = await serve();
after(server.stop);

const JSON_TYPE = { "content-type": "application/json" };
const post = (verb, body, signal) => fetch(`${server.address}api/${verb}`, { method: "POST", headers: JSON_TYPE, body: JSON.stringify(body), signal });
const last = async (verb, body) => JSON.parse((await (await post(verb, body)).text()).trim().split("\n").at(-1));

async function answer(verb, body) {
  const line = await last(verb, body);
  assert.equal(line.error, undefined);
  return line.answer;
}

const refusal = async (verb, body) => (await last(verb, body)).error ?? "no error";
const sitting = async (setup, players, more) => ({ play: { game: await answer("open", setup), players, seed: "0", ...more } });

function recordOf(line) {
  posgame(`play ${line} --record made.json`);
  return JSON.parse(readFileSync(join(desk, "made.json")));
}

/** The server's response to a request with just these headers, which `fetch` would not let us set. */
const respond = (path, headers, method = "GET") =>
  new Promise((resolve, reject) => request(server.address, { path, headers, method, agent: false }, resolve).on("error", reject).end());

test("it listens on loopback, and answers only its own page", async () => {
  const { hostname, port, origin } = new URL(server.address);
  assert.equal(hostname, "127.0.0.1");
  for (const [headers, status] of [
    [{}, 200],
    [{ host: `localhost:${port}` }, 200],
    [{ origin }, 200],
    [{ host: `foreign.example:${port}` }, 403],
    [{ host: `127.0.0.1.foreign.example:${port}` }, 403],
    [{ host: `localhost:${port}@foreign.example` }, 403],
    [{ origin: "http://foreign.example" }, 403],
    [{ origin: "http://127.0.0.1:1" }, 403],
    [{ origin: "null" }, 403],
  ]) {
    const page = await respond("/", headers);
    assert.equal(page.statusCode, status, JSON.stringify(headers));
    assert.match(page.headers["content-security-policy"], /default-src 'none'; script-src 'self';/);
    assert.equal((await respond("/api/list", { ...JSON_TYPE, ...headers }, "POST")).statusCode, status);
  }
  assert.equal((await respond("/api/list", { "content-type": "text/plain" }, "POST")).statusCode, 415);
});

test("no request names a file or reads standard input", async () => {
  writeFileSync(join(desk, "secret"), "hidden words\n");
  writeFileSync(join(desk, "secret.sets"), "hidden words\n");
  for (const name of ["secret", "secret.sets", "./secret", join(desk, "secret"), "-"]) {
    const [board, conventions] = ["complete:5", { rules: "strong", bias: [1, 1], first: "red" }];
    const setups = [{ game: name }, { board: name, goal: "connected" }, { board, goal: `copy:${name}` }, { board, goal: "copy:", target: name }];
    for (const setup of setups) assert.doesNotMatch(await refusal("open", setup), /no error|hidden/, JSON.stringify(setup));
    for (const game of [{ classic: name }, { board: { generator: name }, goal: "connected" }, { board: { file: name }, goal: "connected" }]) {
      const play = { game: { ...game, ...conventions }, players: [null, null], seed: "0" };
      assert.doesNotMatch(await refusal("show", { sitting: { play } }), /no error|hidden|cannot be read/);
    }
  }
  for (const path of ["/secret", "/../secret", "/%2e%2e%2fsecret"]) assert.equal((await respond(path, {})).statusCode, 404);
});

test("a refusal gives no advice for the command line", async () => {
  assert.match(await refusal("open", { game: "chess" }), /is not a classic; the classics are tic-tac-toe/);
  const unknown = await refusal("show", { sitting: await sitting({ game: "sim" }, ["nobody", null]) });
  assert.match(unknown, /^there is no player .nobody.$/);
});

test("no request or record runs a program or a terminal's player", async () => {
  const record = recordOf("--board complete:12 --goal hamilton-path");
  for (const name of ["exec:touch ran", "human"]) {
    for (const verb of ["show", "hint", "preview"]) {
      assert.match(await refusal(verb, { sitting: await sitting({ game: "tic-tac-toe" }, [name, name]) }), /there is no player/);
    }
    const players = record.players.map((player) => ({ ...player, strategy: name }));
    const view = await answer("show", { sitting: { replay: { ...record, players } } });
    assert.deepEqual([view.winner, view.cases], [0, []]);
  }
  assert.ok(!existsSync(join(desk, "ran")));
});

test("sizes and memory are capped, and the server lives on", async () => {
  const long = await respond("/api/show", { ...JSON_TYPE, "content-length": 200_000_000 }, "POST");
  assert.deepEqual([long.statusCode, await json(long)], [413, { error: "a request has at most 100 MB" }]);
  assert.match(await refusal("open", { board: "complete:3000000", goal: "connected" }), /up to 1,000,000 vertices/);
  assert.match(await refusal("open", { board: "binary-tree:100000000", goal: "copy:path:100000000" }), /more than 1 GiB/);
  const large = await sitting({ board: "complete:401", goal: "connected" }, ["auto", null]);
  assert.match(await refusal("show", { sitting: large }), /you can play on up to 400 vertices/);
});

/** The processes that the server has started. */
const workers = () => execFileSync("ps", ["-e", "-o", "ppid=,pid="], { encoding: "utf8" })
  .split("\n").map((line) => line.trim().split(/\s+/)).filter(([parent]) => parent === String(server.pid)).length;

test("long searches report progress, block nobody, and end with their connections", async () => {
  const hard = { sitting: await sitting({ game: "mnk:9,9,5" }, [null, null]) };
  const dropped = new AbortController();
  for (const search of await Promise.all([0, 1].map(() => post("values", hard, dropped.signal)))) {
    const { value } = await search.body.getReader().read();
    assert.ok("progress" in JSON.parse(Buffer.from(value).toString().split("\n")[0]));
  }
  const easy = await answer("values", { sitting: await sitting({ game: "tic-tac-toe" }, [null, null], { acts: [0, 1] }) });
  assert.deepEqual(easy.groups[0].moves.map((move) => move.name), ["a2", "b2", "a3"]);
  const busy = workers();
  dropped.abort();
  while (workers() > busy - 2) await sleep(50);
});

test("thirty plays at once go as they do on the command line", async () => {
  const games = [
    [{ board: "complete:14", goal: "perfect-matching", rules: "strong" }, "--board complete:14 --goal perfect-matching --rules strong"],
    [{ board: "complete:11", goal: "hamilton-path" }, "--board complete:11 --goal hamilton-path"],
    [{ game: "tic-tac-toe" }, "tic-tac-toe"],
  ];
  const plays = Array.from({ length: 30 }, (_, seed) => [seed, ...games[seed % 3]]);
  const records = plays.map(([seed, , line]) => recordOf(`${line} --breaker random --seed ${seed}`));
  await Promise.all(plays.map(async ([seed, setup]) => {
    // The person takes one side of the record, and the strategy must find the other again.
    const { claims } = records[seed];
    const { play } = await sitting(setup, seed % 2 ? ["auto", null] : [null, "random"], { seed: String(seed), acts: [] });
    for (let view; !view?.verdict; ) {
      view = await answer("show", { sitting: { play } });
      assert.deepEqual(view.position.acts, claims.slice(0, view.verdict ? undefined : view.plies));
      play.acts = claims.slice(0, view.plies + 1);
    }
  }));
});

test("under any rules the best moves keep the solver's value, and the record passes the check and replays", async () => {
  for (const rules of ["maker-breaker", "strong", "avoidance", "avoider-enforcer", "monotone-avoider-enforcer", "waiter-client", "client-waiter"]) {
    const { play } = await sitting({ board: "complete:5", goal: "copy:path:4", rules, bias: [1, 2] }, [null, null], { acts: [] });
    const results = new Set();
    let view = await answer("show", { sitting: { play } });
    while (!view.verdict) {
      const [best] = (await answer("values", { sitting: { play } })).groups;
      results.add(best.value);
      await answer("show", { sitting: { play: { ...play, acts: [...play.acts, (await answer("hint", { sitting: { play } })).choice.act] } } });
      play.acts.push(best.moves[0].act);
      view = await answer("show", { sitting: { play } });
    }
    const record = await answer("export", { sitting: { play } });
    const { winner } = JSON.parse(posgame(`solve --board complete:5 --goal copy:path:4 --rules ${rules} --bias 1:2 --json`));
    assert.deepEqual([JSON.parse(record).winner, results.size], [winner, 1], `${rules}: ${[...results]}`);
    writeFileSync(join(desk, "exported.json"), record);
    assert.ok(posgame("check exported.json").includes(view.verdict), rules);
    const replay = await answer("show", { sitting: { replay: JSON.parse(record) } });
    assert.equal(replay.position.board, view.position.board, rules);
  }
});

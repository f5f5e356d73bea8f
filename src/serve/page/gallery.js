// The ready games.

import { ask } from "./api.js";
import { $, complain, h, picture } from "./dom.js";

/** A binary tree on 13 vertices with a tail of 19, as an edge list. */
const TAILED_TREE = Array.from({ length: 31 }, (_, i) => `${i < 12 ? i >> 1 : i === 12 ? 6 : i} ${i + 1}`).join("\n");

const WEAK = ["Maker", "Breaker"];
const STRONG = ["Red", "Blue"];

/** `you` is the side to offer first, if any, and `plies` the length of the play in the picture. */
const GAMES = [
  {
    title: "Stop Maker building this tree",
    text: "She has promised a spanning tree of K₃₂ with no move to spare. Make her waste just one.",
    kind: "Theorem", sides: WEAK, you: 1, plies: 46,
    setup: { board: "complete:32", goal: "copy:", target: { name: "a tree with a tail", base64: btoa(TAILED_TREE) } },
  },
  {
    title: "Race Red to a perfect matching",
    text: "Both of you build, and the first to pair off all 16 vertices wins. Watch out for her trap.",
    kind: "Theorem", sides: STRONG, you: 1, plies: 13,
    setup: { board: "complete:16", goal: "perfect-matching", rules: "strong" },
  },
  {
    title: "The race on a random graph",
    text: "Red cuts the board into a chain of cliques, and makes you pay for every move that she wastes.",
    kind: "Theorem", sides: STRONG, you: 1, plies: 37,
    setup: { board: "gnp:56,0.95", goal: "perfect-matching", rules: "strong" },
  },
  {
    title: "Break the Hamilton path",
    text: "Twelve vertices, eleven moves. You even get to start.",
    kind: "Theorem", sides: WEAK, you: 1, plies: 22,
    setup: { board: "complete:12", goal: "hamilton-path" },
  },
  {
    title: "A tree with room to spare",
    text: "Theorem 2.1 of Clemens, Ferber, Glebov, Hefetz and Liebenau, played as it is printed.",
    kind: "Theorem", sides: WEAK, you: 1, plies: 18,
    setup: { board: "complete:31", goal: "copy:binary-tree:15" },
  },
  {
    title: "Tic-tac-toe",
    text: "The game that began the subject. Turn on Values to see what each cell is worth.",
    kind: "Solved", sides: STRONG, you: 0, plies: 5,
    setup: { game: "tic-tac-toe" },
  },
  {
    title: "Build a triangle",
    text: "Maker can force one on five vertices, against a perfect Breaker. Can you find how?",
    kind: "Solved", sides: WEAK, you: 0, plies: 7,
    setup: { board: "complete:5", goal: "clique:3", first: "maker" },
  },
  {
    title: "Sim",
    text: "Whoever first owns a triangle loses. By Ramsey's theorem somebody must, and Blue need not.",
    kind: "Solved", sides: STRONG, you: 1, plies: 9,
    setup: { game: "sim" },
  },
  {
    title: "Dine with Waiter",
    text: "Waiter offers two edges, and Client keeps one. She wants to force a triangle on him.",
    kind: "Solved", sides: ["Client", "Waiter"], you: 1, plies: 6,
    setup: { board: "complete:5", goal: "clique:3", rules: "waiter-client" },
  },
  {
    title: "Qubic",
    text: "Four in a row in a cube, against the weights of Erdős and Selfridge.",
    kind: "Heuristic", sides: STRONG, you: 0, plies: 11,
    setup: { game: "cube:4,3" },
  },
  {
    title: "Hex",
    text: "Join the top to the bottom. The first player has a win, if you can find it.",
    kind: "Heuristic", sides: WEAK, you: 0, plies: 6,
    setup: { game: "hex:7" },
  },
  {
    title: "A tree on 100,000 vertices",
    text: "Too large to draw, and over in a blink. Follow the proof's stages as curves.",
    kind: "Theorem", sides: WEAK, you: null,
    setup: { board: "complete:100000", goal: "copy:random-tree:100000" },
  },
];

const sitting = (game, you) => ({ play: { game, players: [0, 1].map((side) => (side === you ? null : "auto")), seed: "0" } });

function card(entry, begin) {
  const start = (you) => ask("open", entry.setup).then((game) => begin(entry.title, sitting(game, you))).catch(complain);
  const button = (you, className) =>
    h("button", { className, onclick: () => start(you) }, you === null ? "Watch" : `Play ${entry.sides[you]}`);
  const others = entry.you === null ? [] : [1 - entry.you, null];
  return h("li", { className: "card" },
    h("div", { className: "preview", onclick: () => start(entry.you) }),
    h("p", { className: "kind" }, entry.kind),
    h("h3", {}, entry.title),
    h("p", {}, entry.text),
    h("div", { className: "row" }, button(entry.you, "primary"), others.map((you) => button(you, "quiet"))),
  );
}

/** Fills the gallery, once. */
export async function showGallery(begin) {
  if ($("gallery").children.length) return;
  const cards = GAMES.map((entry) => card(entry, begin));
  $("gallery").append(...cards);
  for (const [i, { setup, plies }] of GAMES.entries()) {
    const svg = await ask("preview", { sitting: sitting(await ask("open", setup), null), look: { ply: plies } });
    cards[i].firstChild.append(picture(svg));
  }
}

// Picking on the server's picture, by mouse, touch or keyboard. The server says what is legal.

import { $, picture, shape } from "./dom.js";

/** How far from a vertex a touch still means it, in pixels. */
const REACH = 22;
/** Edges can be picked directly on a board that shows at most this many free ones. */
const FEW = 66;

const board = $("board");
let svg, spots = [], position, onClaim, first = null, focused = 0, band;

/** Shows a picture. While `claim` is given, it is called with each element that is picked. */
export function showBoard(text, shown, claim) {
  const hadFocus = board.contains(document.activeElement);
  [svg, position, onClaim, first] = [picture(text), shown, claim, null];
  board.replaceChildren(svg);
  board.classList.toggle("live", Boolean(claim));
  svg.setAttribute("role", "group");
  spots = [];
  for (const element of svg.querySelectorAll("[data-vertex]")) spots[element.dataset.vertex] = element;
  if (focused >= spots.length) focused = 0;
  spots.forEach((spot, v) => {
    spot.setAttribute("role", "button");
    spot.setAttribute("aria-label", position.labels[v]);
    spot.setAttribute("tabindex", v === focused ? 0 : -1);
  });
  const free = svg.querySelectorAll(".free > [data-edge]");
  if (claim && free.length <= FEW) {
    svg.querySelector(".paper").after(...Array.from(free, (edge) => {
      const wide = edge.cloneNode();
      wide.classList.add("grip");
      return wide;
    }));
  }
  if (hadFocus) spots[focused].focus({ preventScroll: true });
}

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, radius: Math.max(width, height) / 2 };
}

function nearest({ clientX, clientY }) {
  const gaps = spots.map(centre).map(({ x, y, radius }) => Math.hypot(x - clientX, y - clientY) / Math.max(1.3 * radius, REACH));
  const least = Math.min(...gaps);
  return least <= 1 ? gaps.indexOf(least) : null;
}

/** Holds `v` as the first end of an edge, and dims the vertices that no free edge joins to it. */
function hold(v) {
  first = v;
  const ends = position.free && new Set(position.free.filter((edge) => edge.includes?.(v)).flat());
  spots.forEach((spot, w) => {
    spot.classList.toggle("held", w === v);
    spot.classList.toggle("barred", v !== null && w !== v && Boolean(ends) && !ends.has(w));
    spot.setAttribute("aria-pressed", w === v);
  });
  band?.remove();
}

function pick(v) {
  if (position.cells) return onClaim(v);
  if (first === null || first === v) return hold(first === v ? null : v);
  const edge = [first, v];
  hold(null);
  onClaim(edge);
}

function focus(v) {
  spots[focused].setAttribute("tabindex", -1);
  spots[(focused = v)].setAttribute("tabindex", 0);
  spots[v].focus();
}

/** The nearest vertex above or below, preferring those in a straight line. */
function towards(sign) {
  const from = centre(spots[focused]);
  const costs = spots.map(centre).map(({ x, y }) => (sign * (y - from.y) > 1 ? Math.abs(y - from.y) + 2 * Math.abs(x - from.x) : Infinity));
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) : focused;
}

let pressed = null;

board.onpointerdown = (event) => (pressed = onClaim && event.button === 0 ? nearest(event) : null);

board.onpointerup = (event) => {
  if (!onClaim || event.button !== 0) return;
  const [v, edge] = [nearest(event), event.target.dataset?.edge];
  if (edge && first === null && (v === null || !event.target.classList.contains("grip"))) onClaim(edge.split(",").map(Number));
  else if (v !== null) pick(v);
  else if (!position.cells) hold(null);
};

board.onpointermove = (event) => {
  if (!onClaim || event.pointerType === "touch") return;
  const v = nearest(event);
  spots.forEach((spot, w) => spot.classList.toggle("near", w === v));
  if (position.cells) return;
  // Dragging from one end to the other picks both.
  if (event.buttons === 1 && first === null && pressed !== null && v !== pressed) hold(pressed);
  if (first === null) return;
  const to = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  band?.remove();
  band = shape("line", { class: "band-line", x1: spots[first].cx.baseVal.value, y1: spots[first].cy.baseVal.value, x2: to.x, y2: to.y });
  svg.querySelector(".paper").after(band);
};

board.onkeydown = (event) => {
  focused = Number(event.target.dataset.vertex ?? focused);
  const action = {
    ArrowRight: () => focus((focused + 1) % spots.length),
    ArrowLeft: () => focus((focused + spots.length - 1) % spots.length),
    ArrowDown: () => focus(towards(1)),
    ArrowUp: () => focus(towards(-1)),
    Enter: () => onClaim && pick(focused),
    " ": () => onClaim && pick(focused),
    Escape: () => hold(null),
  }[event.key];
  if (!action || !spots.length) return;
  event.preventDefault();
  action();
};

/** Shows something else than a board. */
export function showInstead(...elements) {
  [spots, onClaim] = [[], null];
  board.replaceChildren(...elements);
  board.classList.remove("live");
}

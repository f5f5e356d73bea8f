// The cards around the board. They only arrange what the server has said.

import { $, h, mark, number, picture, prose, sentence, shape } from "./dom.js";

const rule = ({ stage, name }) => h("span", { className: "rule" }, h("b", {}, stage), name === stage.toLowerCase() ? "" : ` ${name}`);

export function showAbout(view, players) {
  $("aim").textContent = view.aim;
  $("conventions").textContent = `${view.name}; ${view.conventions}.`;
  $("players").replaceChildren(...view.sides.map(({ name, strategy, summary, promise, note, forfeit }, side) =>
    h("div", { className: "player" },
      h("h3", {}, mark(side), `${name}: `, players?.[side] === null ? "you" : h("code", {}, strategy)),
      summary && h("p", { className: "small" }, prose(sentence(summary))),
      promise && h("p", { className: "promise" }, promise),
      note && h("p", { className: "small" }, prose(note)),
      forfeit && h("p", { className: "forfeit" }, forfeit),
    )));
}

/** The last claim of each side, with its stage and case. */
export function showReasons({ sides, position: { steps }, ply }) {
  const last = [0, 1].map((side) => steps.findLastIndex((step, i) => i < ply && step.side === side));
  const reason = (i) => {
    const { side, name, case: why } = steps[i];
    return h("div", { className: "reason" },
      h("h3", {}, mark(side), `${sides[side].name} claimed ${name}`),
      why && h("p", {}, rule(why)),
      why && h("p", {}, sentence(`${sides[side].name} ${why.why}`)),
    );
  };
  $("reasons").hidden = ply === 0;
  $("reasons").replaceChildren(...last.filter((i) => i >= 0).sort((a, b) => b - a).map(reason));
}

export function showSteps({ position: { steps }, ply }, goTo) {
  const row = ({ side, name, case: why }, i) =>
    h("li", { className: i + 1 === ply ? "current" : i >= ply ? "later" : "" },
      h("button", { onclick: () => goTo(i + 1), tabIndex: -1, title: why?.why ?? "" },
        h("span", { className: "ply" }, `${i + 1}`), mark(side), h("span", { className: "claim" }, name), why && rule(why)));
  const list = $("steps");
  list.replaceChildren(...steps.map(row));
  list.scrollTop = (list.children[ply - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

export function showCases({ cases }) {
  $("tally").hidden = !cases.length;
  $("cases").replaceChildren(...cases.map(({ side, case: why, first, times }) =>
    h("tr", {},
      h("td", {}, mark(side)),
      h("td", {}, rule(why), h("p", { className: "small" }, `${sentence(why.why)} First at claim ${number(first)}.`)),
      h("td", {}, number(times)))));
}

/** The charts, each with a line at `share` of the play. */
export function charts(view, share) {
  return view.charts.map((text) => {
    const svg = picture(text);
    const plot = svg.querySelector(".plot > rect");
    const [x, y] = [plot.x.baseVal.value + share * plot.width.baseVal.value, plot.y.baseVal.value];
    if (share < 1) svg.append(shape("line", { class: "cursor", x1: x, x2: x, y1: y, y2: y + plot.height.baseVal.value }));
    return h("figure", {}, svg);
  });
}

/** The charts of a play that is too large to draw, with their values at one sample. */
export function sampledCharts(view, { ply, values }) {
  const figures = charts(view, ply / view.plies);
  figures.forEach((figure, i) => figure.append(h("figcaption", {},
    values[i].map(([side, value]) => h("span", {}, `${view.sides[side].name}: `, h("b", {}, number(value)))))));
  return h("div", { className: "curves" }, figures);
}

export const choice = ({ name, act }, onAct) =>
  h("button", { className: "chip", disabled: !onAct, onclick: () => onAct(act) }, name);

export function showHint(hint, onAct) {
  showAdvice(
    h("h2", {}, "Hint"),
    h("p", {}, choice(hint.choice, onAct), hint.why ? ` ${hint.why}.` : ""),
    h("p", { className: "small" }, hint.searched ? "From a search of the game." : "From a strategy's rule, not from a search."),
  );
}

export function showValues({ groups, marked }, mover, onAct) {
  showAdvice(
    h("h2", {}, "The value of each move"),
    ...groups.map(({ value, moves, more }) =>
      h("div", { className: "value" }, h("h3", {}, value), moves.map((move) => choice(move, onAct)), more && ` and ${number(more)} more`)),
    h("p", { className: "small" }, "Exact, under best play.", marked && ` On the board, W, D and L are a win, a draw and a loss for ${mover}.`),
  );
}

export function showAdvice(...children) {
  $("advice").hidden = !children.length;
  $("advice").replaceChildren(...children);
}

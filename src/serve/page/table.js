// One play on the table. Its whole state is a sitting and a look, which every request carries.

import { ask, attend, cancel } from "./api.js";
import { showBoard, showInstead } from "./board.js";
import { $, complain, h, mark, number, picture, toast } from "./dom.js";
import { fragment } from "./link.js";
import * as panel from "./panel.js";

/** The longest link, in characters. */
const LINK = 200_000;
/** The milliseconds for which a claim is shown while a play runs, and a sample of a large one. */
const [CLAIM_PACE, SAMPLE_PACE] = [750, 30];

/** `{title, sitting, look}`, and the server's view of it. */
let state, view;
/** In a play that is shown as curves, the sample at the slider. */
let sample;
let timer = null, linking, isActing = false;

const play = () => state.sitting.play;
const isYours = (side) => play()?.players[side] === null;
const isPressed = (id) => $(id).getAttribute("aria-pressed") === "true";
const press = (id, pressed) => $(id).setAttribute("aria-pressed", pressed);
const turn = () => view.position?.turn;
const actsUpTo = (count) => view.position.acts.slice(0, count);
const canAct = () => Boolean(turn()) && isYours(turn().side);

/** Shows `next`, if the server accepts it. A new play gets an entry in the browser's history. */
async function show(next, { isNew } = {}) {
  clearTimeout(linking);
  view = await attend("show", { sitting: next.sitting, look: next.look });
  state = next;
  if (view.position && play()?.players.includes(null)) state.sitting = { play: { ...play(), acts: actsUpTo() } };
  sample = view.samples && view.samples.length - 1;
  toast("");
  render();
  const address = isLinkable() ? fragment(state) : "#";
  if (isNew) history.pushState(null, "", address);
  // Browsers limit how often the address may change, and the slider would pass that.
  else linking = setTimeout(() => history.replaceState(null, "", address), 150);
  if (isPressed("values") && turn()) solve();
}

const isLinkable = () => (view.position || play()) && JSON.stringify(state).length < LINK;
const change = (parts) => show({ ...state, ...parts }).catch(complain);
const look = (parts) => change({ look: { ...state.look, ...parts } });

/** Keeps the first `count` acts, and adds any `further` one. */
async function replan(count, ...further) {
  if (isActing) return;
  isActing = true;
  halt();
  const sitting = { play: { ...play(), acts: [...actsUpTo(count), ...further], from: Math.min(play().from ?? 0, count) } };
  await change({ sitting, look: { ...state.look, ply: null, offering: [] } });
  isActing = false;
}

export async function restore(linked) {
  halt();
  press("values", false);
  await show(linked);
}

/** Starts a play or a replay. One between two strategies runs by itself. */
export async function begin(title, sitting) {
  halt();
  press("values", false);
  const watching = sitting.play && !sitting.play.players.includes(null);
  await show({ title, sitting, look: { ply: watching ? 0 : null, numbers: Boolean(sitting.replay?.claims?.length <= 40) } }, { isNew: true });
  scrollTo(0, 0);
  if (watching && view.position) run();
}

export function leave() {
  halt();
  cancel();
  clearTimeout(linking);
  state = null;
  document.body.classList.remove("at-play");
  [$("home").hidden, $("table").hidden, $("title").textContent, document.title] = [false, true, "", "posgame"];
}

const act = (answer) => replan(turn().acts, answer);
const offering = () => turn().offered.map((choice) => choice.act);

/** Claims `element`. Waiter puts it into her offer instead, or takes it out again. */
function choose(element) {
  if (turn().task !== "offer") return act(element);
  const name = (some) => String([some].flat().sort());
  const others = offering().filter((other) => name(other) !== name(element));
  const offer = others.length < offering().length ? others : [...others, element];
  return offer.length === turn().left ? act({ offer }) : look({ offering: offer });
}

/** Lets these sides be yours from the position shown, and strategies play the others. */
function takeOver(yours) {
  halt();
  const { game, seed } = play() ?? state.sitting.replay;
  const strategy = (side) => play()?.players[side] ?? (!play() && view.sides[side].summary ? view.sides[side].strategy : "auto");
  const players = [0, 1].map((side) => (yours.includes(side) ? null : strategy(side)));
  const from = view.ply > 1 ? (turn()?.acts ?? view.position.acts.length) : 0;
  const sitting = { play: { game, players, seed: seed ?? "0", acts: actsUpTo(from), from } };
  change({ sitting, look: { ...state.look, offering: [], ply: yours.length ? null : from && view.ply } }).then(() => yours.length || run());
}

function render() {
  const { position, sides, ply, plies } = view;
  const title = state.title || view.name;
  document.body.classList.add("at-play");
  [$("home").hidden, $("table").hidden, $("title").textContent, document.title] = [true, false, title, `${title} · posgame`];
  $("table").classList.toggle("large", !position);
  for (const id of ["reasons", "history", "looks", "actions", "seats"]) $(id).hidden = !position;
  $("target").hidden = !position?.target;
  $("course").hidden = !position || !plies || !view.charts.length;
  $("type").hidden = !canAct();
  $("copy-link").disabled = !isLinkable();
  panel.showAbout(view, play()?.players);
  panel.showCases(view);
  panel.showAdvice();
  renderStatus();
  renderExports();
  if (!position) return renderSample();

  showBoard(position.board, position, canAct() && choose);
  if (position.target) $("target-picture").replaceChildren(picture(position.target));
  $("charts").replaceChildren(...panel.charts({ charts: view.charts.slice(0, 2) }, ply / plies));
  panel.showReasons(view);
  panel.showSteps(view, (to) => (halt(), goTo(to)));
  renderSlider(ply, plies, `${ply} / ${plies}`);
  $("numbers").checked = state.look?.numbers;
  $("untangle").checked = state.look?.untangle;
  $("untangle").parentElement.hidden = position.cells;
  $("typed").placeholder = `or type it: ${position.labels.slice(0, position.cells ? 1 : 2).join("-")}`;
  $("undo").disabled = position.undo === null;
  $("undo").hidden = $("restart").hidden = !play()?.players.includes(null);
  $("hint").disabled = !turn();
  $("seats").replaceChildren(...[[0], [1], [0, 1], []].map((yours) => {
    const isNow = [0, 1].every((side) => isYours(side) === yours.includes(side));
    const label = ["Watch", sides[yours[0]]?.name, "Both"][yours.length];
    return h("button", { ariaPressed: isNow, disabled: !turn() && ply < plies, onclick: () => isNow || takeOver(yours) }, label);
  }));
}

function renderStatus() {
  const { position, sides, winner, verdict } = view;
  const isOver = verdict && (!position || view.ply === view.plies);
  const isAlone = isYours(0) !== isYours(1);
  const mover = turn()?.side ?? position?.steps[view.ply]?.side;
  let [side, status, prompt, choices] = [mover, `${sides[mover]?.name} to move`, "", []];
  if (isOver) {
    const result = isAlone && isYours(winner) ? "You win" : `${sides[winner]?.name} wins`;
    [side, status, prompt] = [winner, winner === null ? "No winner" : result, verdict];
  } else if (canAct()) {
    const { task, left, offered, mayStop } = turn();
    const pick = position.cells ? "Pick a free cell." : "Pick the two ends of an edge.";
    status = isAlone ? `Your move, ${sides[mover].name}` : status;
    prompt = {
      claim: left > 1 ? `${pick} You have ${number(left)} claims left.` : pick,
      extend: "Claim more, or end your turn.",
      offer: `Offer ${mayStop ? "up to " : ""}${number(left)} ${position.cells ? "cells" : "edges"}, one after the other.`,
      pick: "Keep one of the offer.",
    }[task] + (view.ply < view.plies ? " Play then goes on from here." : "");
    choices = offered.map((choice) => panel.choice(choice, choose));
    if (task === "extend") choices.push(panel.choice({ name: "End the turn", act: null }, act));
    else if (mayStop && offered.length) choices.push(panel.choice({ name: "Offer just these", act: { offer: offering() } }, act));
  }
  $("status").replaceChildren(side === null ? "" : mark(side), status);
  $("prompt").textContent = prompt;
  $("choices").replaceChildren(...choices);
  $("turn").classList.toggle("over", Boolean(isOver));
}

function renderSlider(at, last, text) {
  Object.assign($("slider"), { max: last, disabled: !last });
  if (!$("slider").matches(":active")) $("slider").value = at;
  $("count").textContent = text;
  [$("back").disabled, $("forth").disabled, $("run").disabled] = [at === 0, at === last, !last];
}

function renderSample() {
  const { ply, stage } = view.samples[sample];
  showInstead(panel.sampledCharts(view, view.samples[sample]));
  renderSlider(sample, view.samples.length - 1, `${stage ? `${stage}, ` : ""}${number(ply)} / ${number(view.plies)}`);
  $("tally").open = true;
}

function renderExports() {
  const subjects = [view.position && "board", view.position?.target && "target", view.plies && view.charts.length && "curves"];
  const button = (label, name, picture) => h("button", { className: "quiet", onclick: () => download(name, picture) }, label);
  $("exports").replaceChildren(button("The record (JSON)", "record.json"), ...subjects.filter(Boolean).flatMap((subject) => [
    button(`The ${subject} as SVG`, `${subject}.svg`, [subject, "svg"]),
    button(`The ${subject} as TikZ`, `${subject}.tex`, [subject, "tikz"]),
  ]));
}

async function download(name, picture) {
  $("downloads").open = false;
  try {
    const href = URL.createObjectURL(new Blob([await ask("export", { sitting: state.sitting, look: state.look, picture })]));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    complain(error);
  }
}

const here = () => (view.position ? view.ply : sample);
const end = () => Number($("slider").max);
let wanted = null;

/** Moves the slider. While a picture is on its way, only the latest wish is kept. */
async function goTo(to) {
  if (!view.position) return (sample = to), renderSample();
  const isBusy = wanted !== null;
  wanted = to;
  if (isBusy) return;
  for (let shown; shown !== wanted; ) await look({ offering: [], ply: (shown = wanted) === view.plies ? null : shown });
  wanted = null;
}

function run() {
  const own = (timer = setTimeout(async () => {
    await goTo(here() < end() ? here() + 1 : 0);
    if (timer === own) here() < end() ? run() : halt();
  }, view.position ? CLAIM_PACE : SAMPLE_PACE));
  press("run", true);
}

function halt() {
  clearTimeout(timer);
  timer = null;
  press("run", false);
}

async function advise(verb, tell) {
  halt();
  const advice = await attend(verb, { sitting: state.sitting, look: state.look });
  showBoard(advice.board, view.position, canAct() && choose);
  tell(advice, canAct() && act);
}

async function solve() {
  const asked = view;
  await advise("values", (values, onClaim) => panel.showValues(values, view.sides[turn().side].name, onClaim)).catch((error) => {
    // A move that overtakes the search leaves the values on.
    if (error.name !== "AbortError" && view === asked) press("values", false);
    complain(error);
  });
}

$("cancel").addEventListener("click", () => press("values", false));
$("values").onclick = () => {
  press("values", !isPressed("values"));
  if (isPressed("values") && turn()) return solve();
  cancel();
  render();
};
$("hint").onclick = () => advise("hint", panel.showHint).catch(complain);
$("undo").onclick = () => replan(view.position.undo);
$("restart").onclick = () => replan(0);
$("type").onsubmit = async (event) => {
  event.preventDefault();
  try {
    const element = await ask("find", { sitting: state.sitting, look: state.look, typed: $("typed").value });
    $("typed").value = "";
    choose(element);
  } catch (error) {
    complain(error);
  }
};
$("slider").oninput = ({ target }) => (halt(), goTo(target.valueAsNumber));
$("back").onclick = () => (halt(), goTo(here() - 1));
$("forth").onclick = () => (halt(), goTo(here() + 1));
$("run").onclick = () => (timer ? halt() : run());
$("numbers").onchange = ({ target }) => look({ numbers: target.checked });
$("untangle").onchange = ({ target }) => look({ untangle: target.checked });
$("copy-link").onclick = () =>
  navigator.clipboard.writeText(new URL(fragment(state), location).href).then(() => toast("The link to this position is copied."), complain);

addEventListener("click", ({ target }) => $("downloads").contains(target) || ($("downloads").open = false));
addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const id = { u: "undo", h: "hint", v: "values", ",": "back", ".": "forth" }[key];
  const isTyping = target === $("typed") || $("setup").open;
  if (id && state && !isTyping && !ctrlKey && !metaKey && !altKey && $(id).offsetParent) $(id).click();
});

// The form that sets up any game.

import { ask, attend, cancel } from "./api.js";
import { $, h, sentence } from "./dom.js";

const form = $("setup-form");
const { elements: fields } = form;

/** Shows the parts of the form that belong to this kind of board and this goal. */
function adapt() {
  const chosen = fields.kind.value === "graph" ? ["graph", fields.goal.value] : ["cells"];
  for (const part of form.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.split(" ").some((name) => chosen.includes(name));
  }
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** The uploaded file for this field, or else its text. */
async function source(name) {
  const [file] = fields[`${name}File`].files;
  return file ? { name: file.name, base64: await base64(file) } : fields[name].value;
}

async function read() {
  const setup = {
    rules: fields.rules.value || null,
    first: fields.first.value || null,
    bias: fields.bias.value ? fields.bias.value.split(":").map(Number) : null,
    seed: Number(fields.seed.value),
  };
  if (fields.kind.value === "cells") return { ...setup, game: await source("game") };
  const goal = fields.goal.value;
  if (goal === "copy:") return { ...setup, board: await source("board"), goal, target: await source("target") };
  const parameter = goal === "hamilton-path:" ? fields.ends.value : goal.endsWith(":") ? fields.k.value : "";
  return { ...setup, board: await source("board"), goal: goal + parameter };
}

let listed = false;

async function fillLists() {
  const { players, classics, generators } = await ask("list", {});
  if (listed) return;
  listed = true;
  const codes = (words) => words.flatMap((word, i) => [i ? ", " : "", h("code", {}, word)]);
  $("generators").append(...codes(generators));
  $("classics").append(...codes(classics));
  for (const select of [fields.maker, fields.breaker]) {
    select.append(...players.map(([name, title]) => h("option", { title }, name)));
  }
}

export function initSetup(begin) {
  const refuse = (error) => {
    if (error.name !== "AbortError") $("setup-error").textContent = sentence(error.message);
  };
  $("open-setup").onclick = () => {
    $("setup-error").textContent = "";
    adapt();
    $("setup").showModal();
    fillLists().catch(refuse);
  };
  $("setup-close").onclick = () => $("setup").close();
  $("setup").onclose = () => $("setup-start").disabled && cancel();
  form.onchange = adapt;
  for (const name of ["board", "target", "game"]) {
    // The text or the file, whichever was touched last.
    fields[name].oninput = () => (fields[`${name}File`].value = "");
    fields[`${name}File`].onchange = () => (fields[name].value = "");
  }
  form.onsubmit = async (event) => {
    event.preventDefault();
    $("setup-start").disabled = true;
    try {
      const setup = await read();
      const players = [fields.maker.value || null, fields.breaker.value || null];
      await begin("", { play: { game: await attend("open", setup), players, seed: String(setup.seed) } });
      $("setup").close();
    } catch (error) {
      refuse(error);
    }
    $("setup-start").disabled = false;
  };
}

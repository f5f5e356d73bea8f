// Helpers for the document. Text only ever enters it as text.

export const $ = (id) => document.getElementById(id);

/** An element with these properties. Children that are null, false or empty are left out. */
export function h(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** One of the server's pictures, sized by the style sheet. */
export function picture(svg) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  root.removeAttribute("width");
  root.removeAttribute("height");
  return document.adoptNode(root);
}

export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export const number = (value) => value.toLocaleString("en");

/** The mark of a side: a disc for the first and a square for the second, as in the pictures. */
export const mark = (side) => h("span", { className: `mark side-${side}` });

export const sentence = (text) => text[0].toUpperCase() + text.slice(1).replace(/([^.?])$/, "$1.");

/** The parts of a text of the engine's, which puts names between backticks. */
export const prose = (text) => text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? h("code", {}, part) : part));

let fading;

/** Shows a message: an error until it is closed, and anything else for a moment. */
export function toast(text, isError = false) {
  clearTimeout(fading);
  $("toast-text").replaceChildren(...prose(text));
  $("toast").classList.toggle("error", isError);
  $("toast").hidden = !text;
  if (!isError) fading = setTimeout(() => ($("toast").hidden = true), 2500);
}

export function complain(error) {
  if (error.name !== "AbortError") toast(sentence(error.message), true);
}

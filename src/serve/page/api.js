// Requests to the server. It answers in lines of JSON: reports of progress, then an answer or an error.

import { $, number } from "./dom.js";

export async function ask(verb, request, signal, onProgress) {
  const options = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(request), signal };
  const response = await fetch(`api/${verb}`, options).catch((error) => {
    throw signal?.aborted ? error : new Error("the server does not answer; is `posgame serve` still running?");
  });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.error) throw new Error(line.error);
      if (!line.progress) return line.answer;
      onProgress?.(line.progress);
    }
  }
  throw new Error("the server broke off");
}

let current;

/** Ends the request in the foreground. Closing its connection ends the work on the server. */
export const cancel = () => current?.abort();

/** A request in the foreground. It replaces the one before, and shows its progress with a button to cancel it. */
export async function attend(verb, request) {
  cancel();
  const own = (current = new AbortController());
  const report = ({ seconds, positions }) => {
    const done = positions ? `: ${number(positions)} positions` : "";
    $("working-text").textContent = `${verb === "values" ? "Solving" : "Working"}${done}, ${seconds} s`;
    $("working").hidden = false;
  };
  $("working").hidden = true;
  try {
    return await ask(verb, request, own.signal, report);
  } finally {
    if (current === own) $("working").hidden = true;
  }
}

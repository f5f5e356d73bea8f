// Goes between the gallery and the table.

import { cancel } from "./api.js";
import { $, complain, toast } from "./dom.js";
import { showGallery } from "./gallery.js";
import { linked } from "./link.js";
import { initSetup } from "./setup.js";
import { begin, leave, restore } from "./table.js";

async function route() {
  toast("");
  try {
    const state = linked();
    if (state) return await restore(state);
  } catch (error) {
    complain(error);
  }
  leave();
  await showGallery(begin).catch(complain);
}

async function replay(file) {
  let record;
  try {
    record = JSON.parse(await file.text());
  } catch {
    // Left undefined, and refused below.
  }
  if (!String(record?.format).startsWith("posgame-record")) {
    throw new Error(`“${file.name}” is not a whole posgame record. A graph, a .pg file or a .sets file goes under “Set up a game”`);
  }
  await begin(file.name, { replay: record });
}

$("open-record").onclick = () => $("record-file").click();
$("record-file").onchange = ({ target }) => {
  replay(target.files[0]).catch(complain);
  target.value = "";
};
$("home-link").onclick = (event) => {
  event.preventDefault();
  history.pushState(null, "", "./");
  route();
};
$("toast-close").onclick = () => toast("");
$("cancel").onclick = cancel;
addEventListener("popstate", route);
initSetup(begin);
route();

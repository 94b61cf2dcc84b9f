// Takes the place of page/connection.js: the table runs here, under Pyodide, and the browser keeps its game.

import { $, write } from "./draw.js";
import { loadPyodide } from "./pyodide/pyodide.mjs";

const KEY = "pyhearts-table";
const PACE = Number(new URLSearchParams(location.search).get("pace") ?? 0.7);

/** @type {Page} */ let page;
/** @type {any} */ let solo; // The Python object.
let timer = 0;
/** @type {string | null | undefined} */
let kept; // The game as it was last stored: null if there is none, and undefined until that is known.
let isElsewhere = false;
let hasWarned = false;
const loading = load();

async function load() {
  const code = fetch("table.zip").then((response) => response.arrayBuffer());
  const [pyodide, archive] = await Promise.all([loadPyodide(), code]);
  pyodide.FS.writeFile("/table.zip", new Uint8Array(archive));
  pyodide.pyimport("sys").path.insert(0, "/table.zip");
  const module = pyodide.pyimport("solo");
  solo = module.Solo();
  for (const preset of module.PRESETS) form.preset.add(new Option(preset));
  $("new_game").hidden = false;
}

/** @type {(language: string, to: Page) => Promise<void>} */
export async function connect(language, to) {
  page = to;
  try {
    await loading;
  } catch (error) {
    page.offline("not_loaded");
    throw error;
  }
  const fault = kept === undefined && takeUpKeptGame();
  solo.connect(language);
  answer(() => solo.update());
  if (fault) page.warn("not_opened", fault);
}

/** @param {Outgoing} message */
export const send = (message) => solo && answer(() => solo.ask(JSON.stringify(message)));

/** @param {() => string} change It is made, shown and kept. Then it is the bots' turn, if they have one. */
function answer(change) {
  if (isElsewhere) return page.offline("other_tab");
  page.receive(JSON.parse(change()));
  keepGame();
  const pause = solo.pause(PACE);
  if (timer || pause === undefined) return;
  timer = setTimeout(() => {
    timer = 0;
    answer(() => solo.move_bots());
  }, 1000 * pause);
}

function takeUpKeptGame() {
  kept = null;
  try {
    kept = localStorage.getItem(KEY);
    if (!kept) return;
    const fault = solo.load(kept);
    if (fault) setAside(kept); // A later release may have written it.
    return fault;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error; // Storage is off or full, as keepGame will say.
  }
}

/** @param {string} game */
function setAside(game) {
  let key = `${KEY}-unread`;
  for (let number = 2; localStorage.getItem(key) !== null; number++) key = `${KEY}-unread-${number}`;
  localStorage.setItem(key, game);
}

function keepGame() {
  const game = solo.save();
  try {
    if (game !== kept) localStorage.setItem(KEY, game);
    kept = game;
  } catch (error) {
    if (!hasWarned) page.warn("not_kept", /** @type {Error} */ (error).name);
    hasWarned = true;
  }
}

// Two tabs would write over each other's moves, so the one that has fallen behind stops.
addEventListener("storage", ({ key }) => {
  if (key !== KEY || kept === undefined) return;
  isElsewhere = true;
  page.offline("other_tab");
});

const form = document.forms[0];
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const players = form.players.value && `players=${form.players.value}`;
  write("error", "");
  answer(() => solo.new_game(`${form.preset.value} ${form.house_rules.value} ${players}`));
  scrollTo(0, 0);
});

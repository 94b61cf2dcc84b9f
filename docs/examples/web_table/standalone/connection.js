// Takes the place of page/connection.js: the table runs here, under Pyodide, and the browser keeps its game.

import { $ } from "./draw.js";
import { recall, remember } from "./storage.js";

const KEY = "pyhearts-table";
const PACE = Number(new URLSearchParams(location.search).get("pace") ?? 0.7);
const form = document.forms[0];

/** @type {Page} */ let page;
/** @type {Promise<void>} */ let loading;
/** @type {any} */ let solo; // The Python object.
/** @type {string | null} */ let kept; // The game as this page last found or stored it.
let timer = 0;
let hasWarned = false;

/** @returns {Promise<any>} */
const loadPython = () =>
  new Promise((resolve, reject) => {
    // If its WebAssembly cannot be had, Pyodide only logs that, and waits for ever.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => /** @type {any} */ (instantiate(...given).catch(reject));
    import("./pyodide/pyodide.mjs").then((module) => module.loadPyodide()).then(resolve, reject);
  });

async function load() {
  const code = fetch("table.zip").then((response) => response.arrayBuffer());
  const [pyodide, archive] = await Promise.all([loadPython(), code]);
  pyodide.FS.writeFile("/table.zip", new Uint8Array(archive));
  pyodide.pyimport("sys").path.insert(0, "/table.zip");
  solo = pyodide.pyimport("solo").Solo();
  kept = recall(KEY);
  const fault = kept && solo.load(kept);
  if (kept && fault) {
    setAside(kept); // A later release may have written it.
    page.say("error", "not_opened", fault);
  }
  const [, preset, players, others] = solo.typed_rules().match(/^(?:(\w+)(?: |$))?(?:players=(\d) ?)?(.*)/);
  form.preset.value = preset ?? "windows";
  form.players.value = players ?? "";
  form.house_rules.value = others;
  $("new_game").hidden = false;
}

/** @type {(language: string, to: Page) => Promise<void>} */
export async function connect(language, to) {
  page = to;
  try {
    await (loading ??= load());
  } catch (error) {
    console.error(error);
    return page.offline("not_loaded");
  }
  solo.connect(language);
  answer(() => solo.update());
}

/** @param {Outgoing} message */
export const send = (message) => answer(() => solo.ask(JSON.stringify(message)));

// Two pages would write over each other's moves, so the one that has fallen behind stops. It looks
// before every change, since a page that the browser keeps for Back misses the storage event.
const isBehind = () => solo && ![null, kept].includes(recall(KEY));
onstorage = () => isBehind() && page.offline("other_tab");

/** @param {() => string} change It is made, shown and kept. Then it is the bots' turn, if they have one. */
function answer(change) {
  if (isBehind()) return page.offline("other_tab");
  page.receive(JSON.parse(change()));
  const game = solo.save();
  if (remember(KEY, game)) kept = game;
  else if (!hasWarned) {
    page.say("error", "not_kept");
    hasWarned = true;
  }
  const pause = solo.pause(PACE);
  if (timer || pause === undefined) return;
  timer = setTimeout(() => {
    timer = 0;
    answer(() => solo.move_bots());
  }, 1000 * pause);
}

/** @param {string} game */
function setAside(game) {
  let key = `${KEY}-unread`;
  for (let number = 2; recall(key) !== null; number++) key = `${KEY}-unread-${number}`;
  localStorage.setItem(key, game);
}

// Enter presses a form's first button, so no number of them presses the one that gives up a game.
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const players = form.players.value && `players=${form.players.value}`;
  const typed = `${form.preset.value} ${form.house_rules.value} ${players}`;
  const [refusal, detail] = solo.new_game(typed, event.submitter === $("give_up"));
  page.say("form_error", refusal, detail);
  $("give_up").hidden = refusal !== "in_progress";
  if (refusal || detail) return form.scrollIntoView({ block: "nearest" });
  page.say("error");
  answer(() => solo.update());
  $("hand").focus({ preventScroll: true });
  $("main").scrollIntoView({ block: "end" });
});

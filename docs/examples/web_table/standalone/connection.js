// Takes the place of page/connection.js: the table runs here, under Pyodide, and the browser keeps its game.

import { $, write } from "./draw.js";
import { loadPyodide } from "./pyodide/pyodide.mjs";

const KEY = "pyhearts-table";
const PACE = Number(new URLSearchParams(location.search).get("pace") ?? 0.7);

let page, solo, timer;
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

export const send = (message) => solo && answer(() => solo.ask(JSON.stringify(message)));

// Makes one change to the game, shows it and keeps it. Then it is the bots' turn, if they have one.
function answer(change) {
  if (isElsewhere) return page.offline("other_tab");
  page.receive(JSON.parse(change()));
  keepGame();
  if (timer || !solo.bots_to_move()) return;
  timer = setTimeout(() => {
    timer = null;
    answer(() => solo.move_bots());
  }, 1000 * solo.pause(PACE));
}

function takeUpKeptGame() {
  kept = null;
  try {
    kept = localStorage.getItem(KEY);
    const fault = kept && solo.load(kept);
    if (fault) setAside(kept); // A later release may have written it.
    return fault;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error; // Storage is off or full, as keepGame will say.
  }
}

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
    if (!hasWarned) page.warn("not_kept", error.name);
    hasWarned = true;
  }
}

// Two tabs would write over each other's moves, so the one that has fallen behind stops.
addEventListener("storage", ({ key }) => {
  if (key !== KEY || kept === undefined) return;
  isElsewhere = true;
  page.offline("other_tab");
});

const form = $("new_game").querySelector("form");
form.onsubmit = (event) => {
  event.preventDefault();
  const players = form.players.value && `players=${form.players.value}`;
  write("error", "");
  answer(() => solo.new_game(`${form.preset.value} ${form.house_rules.value} ${players}`));
  scrollTo(0, 0);
};

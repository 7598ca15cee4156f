// The game as the server last told it, and the requests that change it.
import { byId } from "../../view/static/dom.js";
import { film, go, load } from "../../view/static/film.js";
import { ask } from "./api.js";

export const gamePath = `games/${location.pathname.split("/").at(-1)}`;
export const table = {};
const tableListeners = [];
export const onTable = (listener) => tableListeners.push(listener);

// Income and scoring lie between a move and the next position that can be played from.
export const positionAt = (index) => ({ line: table.line, key: film.steps[index].key });
// A place that has been taken back gives the last step.
export const stepOf = (place) => film.steps.findLastIndex((step) => step.place <= place);

let alertTimer = null;
export function alarm({ message }) {
  Object.assign(byId("alert"), { textContent: message, hidden: false });
  clearTimeout(alertTimer);
  if (film.steps.length) alertTimer = setTimeout(() => (byId("alert").hidden = true), 8000);
}
byId("alert").onclick = () => (byId("alert").hidden = true);

// The steps that need not be sent again. A sealed bid is, since its seal may have broken.
function knownKeys() {
  const sealed = film.steps.findIndex((step) => step.sealed);
  return film.steps.slice(0, sealed < 0 ? undefined : sealed).map((step) => step.key);
}

function adopt(state, stepToShow) {
  Object.assign(table, state);
  const at = film.at;
  load(state.film);
  for (const listener of tableListeners) listener();
  go(stepToShow() ?? at);
}

let awaited = null;
export const isWaiting = () => awaited !== null;

// Changes the game and shows the result: by default the place that the server names. Of requests
// that overlap, as a take-back does a bot's thinking, only the last is heeded.
export async function change(verb, body, stepToShow) {
  const request = ask(`${gamePath}/${verb}`, { line: table.line, known: knownKeys(), ...body });
  awaited = request;
  document.body.classList.toggle("busy", verb !== "reply");
  const result = await request.catch((error) => error);
  if (awaited !== request) return;
  awaited = null;
  document.body.classList.remove("busy");
  if (!(result instanceof Error)) {
    adopt(result, stepToShow ?? (() => (result.place === null ? undefined : stepOf(result.place))));
    return;
  }
  const isBehind = result.status === 409 && verb !== "show";
  if (!(isBehind && verb === "reply")) alarm(result);
  if (isBehind) change("show", {}, () => film.last);
  // With the server gone, a bot's turn is asked for again until it is back.
  else if (verb === "reply" && !result.status) setTimeout(() => go(film.at), 2000);
}

export function play(index, actions, is_advice = false) {
  if (document.body.classList.contains("busy")) return;
  change("play", { ...positionAt(index), actions, is_advice });
}

// The engine's best turns in the position shown, as a list and on the map, ever deeper.
import { add, addButton, byId, emptied } from "../../view/static/dom.js";
import { film, onStep } from "../../view/static/film.js";
import { clearMarks, pointAt } from "../../view/static/position.js";
import { ask } from "./api.js";
import { botToMove } from "./bots.js";
import { alarm, gamePath, play, positionAt } from "./session.js";

const percent = (chance) => `${Math.round(100 * chance)}%`;

function drawChances({ wins, scores }) {
  const bar = byId("chances");
  film.seats.forEach(({ faction, short, color }, seat) => {
    const part = bar.children[seat] ?? add(bar, "span");
    const expected = Math.round(scores[seat]);
    part.textContent = wins[seat] > 0.2 ? `${short} ${percent(wins[seat])}` : "";
    part.title = `${faction}: ${percent(wins[seat])} to win, about ${expected} VP`;
    Object.assign(part.style, { flexGrow: wins[seat], background: color });
  });
}

function drawAdvice({ seat, lines }) {
  const list = emptied("advice");
  clearMarks("advice");
  lines.forEach(({ text, actions, targets, scores, wins, sequel }, rank) => {
    const title = sequel ? `Play it. Then perhaps: ${sequel}` : "Play it";
    const row = addButton(list, "", () => play(film.at, actions, true), { title });
    add(row, "b", {}, rank + 1);
    add(row, "span", { class: "what" }, text);
    add(row, "span", { class: "muted" }, `${scores[seat].toFixed(1)} VP · ${percent(wins[seat])}`);
    pointAt(targets, rank + 1, "advice");
  });
  if (lines.length) drawChances(lines[0]);
}

let search = new AbortController();

async function think(signal) {
  const position = positionAt(film.at);
  byId("thinking").textContent = "…";
  for (let depth = 0, deeper = true; deeper && !signal.aborted; depth++) {
    const asked = ask(`${gamePath}/advise`, { ...position, depth }, signal);
    const advice = await asked.catch((error) => (signal.aborted ? null : alarm(error)));
    if (signal.aborted) return;
    // Rows that changed under the pointer could turn a click into another move.
    const isAimedAt = byId("advice").matches(":hover") && matchMedia("(hover: hover)").matches;
    if (advice && !(depth && isAimedAt)) drawAdvice(advice);
    else if (advice) byId("advice").onpointerleave = () => signal.aborted || drawAdvice(advice);
    deeper = advice?.deeper;
  }
  byId("thinking").textContent = "";
}

function restart() {
  search.abort();
  search = new AbortController();
  const { signal } = search;
  drawAdvice({ lines: [] });
  byId("thinking").textContent = "";
  if (!byId("thinks").checked) return emptied("chances");
  if (film.step.place === undefined || (film.at === film.last && botToMove())) return;
  setTimeout(() => signal.aborted || think(signal), 120);
}

onStep(restart);
byId("thinks").checked = localStorage.getItem("engine") === "on";
byId("thinks").onchange = () => {
  localStorage.setItem("engine", byId("thinks").checked ? "on" : "off");
  restart();
};

// The tabs, where the points came from, and the players' numbers at a glance.
import { add, all, byId, emptied } from "./dom.js";
import { addDot, film, go, onStep, stockOf } from "./film.js";

export function showTab(name) {
  byId("side").dataset.tab = name;
  for (const tab of all("[role=tab]")) tab.setAttribute("aria-selected", tab.dataset.tab === name);
  for (const pane of all("[data-pane]")) pane.hidden = pane.dataset.pane !== name;
}

byId("tabs").onclick = ({ target }) => {
  if (!target.dataset.tab) return;
  showTab(target.dataset.tab);
  go(film.at);
};
showTab("moves");

function drawSources() {
  const table = emptied("sources");
  const seats = [...film.seats.keys()];
  const head = add(table, "tr");
  add(head, "th", {}, "VP from");
  film.seats.forEach((player, seat) => {
    const cell = add(head, "th", { title: player.faction });
    addDot(cell, seat);
    cell.append(player.short);
  });
  const scoresLater = (source) => seats.some((seat) => stockOf(film.last, seat, source));
  for (const source of [...film.sources.filter(scoresLater), "VP"]) {
    const row = add(table, "tr");
    add(row, "th", {}, source === "VP" ? "Total" : source);
    for (const seat of seats) add(row, "td", {}, stockOf(film.at, seat, source) || "·");
  }
}

const GLANCE = {
  VP: ["VP"],
  C: ["C"],
  W: ["W"],
  P: ["P"],
  Power: ["I", "II", "III"],
  Cults: ["fire", "water", "earth", "air"],
};

// On a phone the players' cards are out of sight, so their numbers are repeated under the map.
function drawGlance() {
  const table = emptied("glance");
  const head = add(table, "tr");
  for (const name of ["", ...Object.keys(GLANCE)]) add(head, "th", { class: "muted" }, name);
  film.seats.forEach((player, seat) => {
    const row = add(table, "tr");
    addDot(add(row, "th"), seat);
    row.firstChild.append(
      player.faction.length > 12 ? player.faction.split(" ")[0] : player.faction,
    );
    for (const parts of Object.values(GLANCE)) {
      const [before, now] = [Math.max(film.at - 1, 0), film.at].map((index) =>
        parts.map((part) => stockOf(index, seat, part)).join("/"),
      );
      add(row, "td", before === now ? {} : { class: "changed" }, now);
    }
  });
}

onStep(() => byId("side").dataset.tab === "points" && drawSources());
onStep(drawGlance);

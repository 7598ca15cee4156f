// What the step shown did, in words.
import { add, byId, emptied, signed } from "./dom.js";
import { addDot, film, onStep, roundName } from "./film.js";

// What the tiles, actions and landscape in a move are.
export function gloss({ text, seat }) {
  const names = [...new Set(text.toUpperCase().match(/\w+/g))].filter((name) => film.tiles[name]);
  const lines = names.map((name) => `${name}: ${film.tiles[name]}`);
  if (/\blandscape\b/i.test(text)) lines.push(film.seats[seat].landscape.replace(/:.*\n/, ": "));
  return lines.join("\n");
}

function drawChanges(changes) {
  const list = emptied("changes");
  for (const [seat, moved] of Object.entries(changes)) {
    const line = add(list, "span");
    addDot(line, seat);
    line.append(film.seats[seat].short);
    for (const [amount, unit] of moved) {
      const text = unit === "burned" ? `burn\u00a0${-amount}` : `${signed(amount)}\u00a0${unit}`;
      add(line, "span", { class: amount > 0 ? "gain" : "loss" }, ` ${text}`);
    }
  }
}

function drawVerdict(fault) {
  const verdict = emptied("verdict");
  if (!fault) return;
  verdict.className = fault.verdict;
  const name = fault.verdict[0].toUpperCase() + fault.verdict.slice(1);
  add(verdict, "b", {}, `${name}: loses ${fault.loss.toFixed(1)} VP`);
  add(verdict, "div", {}, `Better: ${fault.best}`);
  if (fault.sequel) add(add(verdict, "div"), "span", { class: "muted" }, `Then ${fault.sequel}`);
}

onStep(() => {
  const { step } = film;
  const move = emptied("move");
  if (step.who) {
    addDot(move, step.seat);
    add(move, "b", {}, `${step.who} `);
    move.append(step.text);
  } else {
    const opensRound = film.at && film.starts.includes(film.at);
    add(move, "b", {}, opensRound ? `${roundName(step.round)}: ${step.text}` : step.text);
  }
  byId("comment").textContent = step.comment ?? gloss(step);
  byId("comment").classList.toggle("long", step.comment?.length > 300);
  drawChanges(step.changes ?? {});
  drawVerdict(step.fault);
});

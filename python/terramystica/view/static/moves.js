// The list of steps with its filters, and a review's list of the worst moves.
import { gloss } from "./caption.js";
import { add, byId, emptied, signed } from "./dom.js";
import { addDot, film, go, onLoad, onStep, roundName } from "./film.js";
import { addRing, clearMarks, overlay, targetNamed } from "./position.js";
import { seek } from "./steering.js";
import { showTab } from "./tables.js";
import { addMenu } from "./tips.js";

const FLAGS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const rows = []; // by step
let pickedHex = null;

function addRow(list, index, text = film.steps[index].text) {
  const step = film.steps[index];
  const row = add(list, "li", { class: step.answer ? "answer" : step.who ? "" : "event" });
  if (step.who) {
    addDot(row, step.seat);
    add(row, "span", { class: "who", title: step.who }, film.seats[step.seat].short);
  }
  add(row, "span", { class: "what", title: gloss(step) }, step.comment ? `${text} ✎` : text);
  if (step.fault) {
    const { verdict, loss } = step.fault;
    const flag = `${FLAGS[verdict]} ${loss.toFixed(1)}`;
    add(row, "span", { class: `flag ${verdict}`, title: `${verdict}: VP lost` }, flag);
  }
  row.onclick = () => seek(index);
  return row;
}

function listMoves(kept) {
  const list = byId("moves");
  rows.length = Math.max(Math.min(kept, rows.length), 1);
  while (list.lastChild && list.lastChild !== rows.at(-1)) list.lastChild.remove();
  for (let index = rows.length; index <= film.last; index++) {
    const step = film.steps[index];
    if (index === 1 || film.starts.includes(index)) {
      add(list, "li", { class: "heading" }, roundName(step.round)).onclick = () => seek(index);
    }
    rows.push(addRow(list, index));
    const [vp] = step.changes?.[step.seat]?.find(([, unit]) => unit === "VP") ?? [];
    if (vp) add(rows[index], "span", { class: `vp ${vp > 0 ? "gain" : "loss"}` }, signed(vp));
  }
}

function filterMoves() {
  const seat = byId("filter").value;
  rows.forEach((row, index) => {
    const step = film.steps[index];
    const isElsewhere = pickedHex !== null && !step.changed.includes(`hex-${pickedHex}`);
    row.hidden = isElsewhere || (seat !== "" && step.seat !== Number(seat));
  });
  byId("clear").hidden = pickedHex === null;
  byId("clear").textContent = `on ${pickedHex} ✕`;
}

function pickHex(name) {
  pickedHex = name;
  filterMoves();
  showTab("moves");
  go(film.at);
}

function followMove() {
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = rows[film.at];
  row?.setAttribute("aria-current", "step");
  // Not scrollIntoView: on a phone that would drag the board out of sight.
  const top = row?.offsetTop ?? 0;
  const inSight = top > list.scrollTop + 24 && top < list.scrollTop + list.clientHeight - 44;
  if (!inSight && !row?.hidden) list.scrollTop = top - list.clientHeight / 2;
  clearMarks("picked");
  if (pickedHex === null) return;
  const marks = overlay(targetNamed(pickedHex), "picked");
  ["under", "picked"].forEach((look) => addRing(marks, look));
}

function listFaults() {
  const [table, list] = [emptied("losses"), emptied("worst")];
  if (!film.grades.length) return;
  document.querySelector("[role=tab][data-tab=review]").hidden = false;
  const head = add(table, "tr");
  add(head, "th");
  for (const [verdict, flag] of Object.entries(FLAGS)) {
    add(head, "th", { class: verdict, title: verdict }, flag);
  }
  add(head, "th", {}, "VP lost");
  film.seats.forEach((player, seat) => {
    const row = add(table, "tr");
    addDot(add(row, "th"), seat);
    row.firstChild.append(player.faction);
    const own = film.grades.filter((grade) => grade.loss && grade.seat === seat);
    for (const verdict of Object.keys(FLAGS)) {
      add(row, "td", {}, own.filter((grade) => grade.verdict === verdict).length);
    }
    add(row, "td", {}, own.reduce((sum, grade) => sum + grade.loss, 0).toFixed(1));
  });
  const faulted = [...film.steps.keys()].filter((index) => film.steps[index].fault);
  faulted.sort((a, b) => film.steps[b].fault.loss - film.steps[a].fault.loss);
  for (const index of faulted) {
    const { round, fault } = film.steps[index];
    addRow(list, index, `${round ? `R${round}` : "Set-up"}: ${fault.played}`);
  }
  if (!faulted.length) add(list, "li", { class: "event" }, "The engine found no better move.");
}

onLoad((kept) => {
  if (!kept) {
    const { value } = byId("filter");
    const filter = emptied("filter");
    add(filter, "option", { value: "" }, "Everyone");
    film.seats.forEach(({ faction }, seat) => add(filter, "option", { value: seat }, faction));
    filter.value = value;
    listFaults();
  }
  listMoves(kept);
  filterMoves();
});
// In the frame that shows the step, when the page has to be laid out anyway.
onStep(() => requestAnimationFrame(followMove));
new ResizeObserver(() => film.step && followMove()).observe(byId("moves"));
byId("filter").onchange = () => pickHex(pickedHex);
byId("clear").onclick = () => pickHex(null);
addMenu((name) => {
  if (!film.steps.some((step) => step.changed.includes(`hex-${name}`))) return [];
  return [{ label: `List the moves on ${name}`, run: () => pickHex(name), isAside: true }];
});

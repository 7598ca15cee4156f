// Steps through the frames that page.py wrote. All of the position is drawn there: a step only
// says which fragment each slot now holds. Text from the record enters by textContent alone.
"use strict";

const game = JSON.parse(document.getElementById("game").textContent);
const { steps, seats } = game;
const last = steps.length - 1;
const byId = (id) => document.getElementById(id);
const fragments = game.fragments.map((tags) => tags.map((tag) => game.tags[tag]).join(""));
const slots = game.slots.map((name) => document.querySelector(`[data-slot="${name}"]`));

// Each step holds only what changed; here every step gets the whole of it.
steps.forEach((step, index) => {
  const before = steps[index - 1];
  step.frame = before ? before.frame.slice() : [];
  step.changed = [];
  for (let i = 0; i < step.draw.length; i += 2) {
    step.frame[step.draw[i]] = step.draw[i + 1];
    if (before) step.changed.push(step.draw[i]);
  }
  step.stock = seats.map((_, seat) => step.stocks[seat] ?? before.stock[seat]);
});
const stockOf = (index, seat, column) => steps[index].stock[seat][game.columns.indexOf(column)];
const change = (index, seat, column) =>
  index && stockOf(index, seat, column) - stockOf(index - 1, seat, column);
const signed = (n) => (n > 0 ? `+${n}` : `−${-n}`);
const roundName = (round) => (round ? `Round ${round}` : "Set-up");
// The positions in which a round begins.
const starts = steps.flatMap((step, i) => (step.round !== steps[i - 1]?.round ? [i] : []));

let current = 0;
let shown = [];
let view = "vp";
let pickedHex = null;
let timer = null;

function add(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

function addDot(parent, seat) {
  add(parent, "span", { class: "dot" }).style.background = seats[seat].color;
}

// What the tiles and power actions in a move are.
function gloss(text) {
  const names = new Set(text.toUpperCase().match(/(ACT|BON|FAV|TW)\d+/g));
  return [...names].flatMap((name) => (game.tiles[name] ? `${name}: ${game.tiles[name]}` : [])).join(" · ");
}

// The position

function addRing(slot, classes) {
  for (const name of classes) {
    const transform = slot.getAttribute("transform");
    add(byId("board"), "use", { href: "#tm-hex", transform, class: `ring ${name}` });
  }
}

function drawPosition() {
  const { frame, changed } = steps[current];
  frame.forEach((fragment, slot) => {
    if (shown[slot] !== fragment) slots[slot].innerHTML = fragments[fragment];
  });
  shown = frame;
  document.querySelectorAll(".mark, .ring").forEach((mark) => mark.remove());
  if (pickedHex !== null) addRing(slots[pickedHex], ["under", "picked"]);
  for (const index of changed) {
    const slot = slots[index];
    if (game.slots[index].startsWith("hex")) addRing(slot, ["under", "moved"]);
    else if (!("quiet" in slot.dataset) && slot.firstChild) {
      const { x, y, width, height } = slot.getBBox();
      const box = { x: x - 2, y: y - 1, width: width + 4, height: height + 2, rx: 4 };
      add(slot, "rect", { ...box, class: "mark" });
    }
  }
}

function drawCaption() {
  const step = steps[current];
  const move = byId("move");
  move.replaceChildren();
  if (current) {
    addDot(move, step.seat);
    add(move, "b", {}, `${step.who} `);
  }
  move.append(step.text);
  byId("comment").textContent = step.comment ?? gloss(step.text);

  const changes = byId("changes");
  changes.replaceChildren();
  if (current && starts.includes(current)) {
    add(changes, "b", {}, `${roundName(step.round)} begins`);
  } else if (current === last) add(changes, "b", {}, game.ending);
  seats.forEach((player, seat) => {
    const moved = game.goods.filter((column) => change(current, seat, column));
    if (!moved.length) return;
    const line = add(changes, "span");
    addDot(line, seat);
    line.append(player.short);
    for (const column of moved) {
      const amount = change(current, seat, column);
      add(line, "span", { class: amount > 0 ? "gain" : "loss" }, ` ${signed(amount)}\u00a0${column}`);
    }
  });
}

// The score

const CHART = { left: 28, right: 52, top: 8, bottom: 18 };
let chartX = () => 0;
let chartY = () => 0;
const plotted = (index, seat) => stockOf(index, seat, view === "vp" ? "VP" : "projected");

function drawChart() {
  const chart = byId("chart");
  chart.replaceChildren();
  const { width, height } = chart.getBoundingClientRect();
  if (!width) return;
  const floor = height - CHART.bottom;
  const right = width - CHART.right;
  const values = steps.flatMap((_, i) => seats.map((_, seat) => plotted(i, seat)));
  const tick = Math.max(...values) > 125 ? 50 : 25;
  const top = Math.max(...values, tick);
  chartX = (index) => CHART.left + ((right - CHART.left) * index) / Math.max(last, 1);
  chartY = (vp) => floor - ((floor - CHART.top) * vp) / top;

  starts.forEach((start, i) => {
    const { round } = steps[start];
    const [from, to] = [chartX(start), chartX(starts[i + 1] ?? last)];
    if (round % 2) add(chart, "rect", { class: "band", x: from, y: 0, width: to - from, height });
    if (round) add(chart, "text", { x: (from + to) / 2, y: height - 4, "text-anchor": "middle" }, `R${round}`);
  });
  for (let vp = 0; vp <= top; vp += tick) {
    add(chart, "line", { class: "rule", x1: CHART.left, x2: right, y1: chartY(vp), y2: chartY(vp) });
    add(chart, "text", { x: CHART.left - 4, y: chartY(vp) + 4, "text-anchor": "end" }, vp);
  }
  // Each line is named at its end, from the top down, so that close scores do not overlap.
  let labelY = -Infinity;
  const ranked = [...seats.keys()].sort((a, b) => plotted(last, b) - plotted(last, a));
  for (const seat of ranked) {
    const points = steps.map((_, i) => `${chartX(i).toFixed(1)} ${chartY(plotted(i, seat)).toFixed(1)}`);
    const d = `M${points.join(" ")}`;
    if (seats[seat].terrain === "black") add(chart, "path", { d, class: "halo" });
    add(chart, "path", { d, class: "series", stroke: seats[seat].color });
    labelY = Math.max(chartY(plotted(last, seat)) + 4, labelY + 13);
    const label = `${seats[seat].short} ${plotted(last, seat)}`;
    add(chart, "text", { class: "label", x: right + 7, y: labelY }, label);
  }
  add(chart, "g", { id: "cursor" });
}

function drawCursor() {
  const cursor = byId("cursor");
  if (!cursor) return;
  cursor.replaceChildren();
  const x = chartX(current);
  add(cursor, "line", { x1: x, x2: x, y1: 0, y2: chartY(0) });
  seats.forEach(({ color }, seat) => {
    add(cursor, "circle", { cx: x, cy: chartY(plotted(current, seat)), r: 4, fill: color, stroke: "#fff" });
  });
}

function drawSources() {
  const table = byId("sources");
  table.replaceChildren();
  const head = add(table, "tr");
  add(head, "th", {}, "VP from");
  seats.forEach((player, seat) => {
    const cell = add(head, "th", { title: player.faction });
    addDot(cell, seat);
    cell.append(player.short);
  });
  const scoresLater = (source) => seats.some((_, seat) => stockOf(last, seat, source));
  for (const source of [...game.sources.filter(scoresLater), "VP"]) {
    const row = add(table, "tr");
    add(row, "th", {}, source === "VP" ? "Total" : source);
    seats.forEach((_, seat) => add(row, "td", {}, stockOf(current, seat, source) || "·"));
  }
}

// On a phone the players' cards are out of sight, so their numbers are repeated under the map.
function drawGlance() {
  const table = byId("glance");
  table.replaceChildren();
  const columns = {
    VP: ["VP"], C: ["C"], W: ["W"], P: ["P"],
    Power: ["I", "II", "III"], Cults: ["fire", "water", "earth", "air"],
  };
  const head = add(table, "tr");
  for (const name of ["", ...Object.keys(columns)]) add(head, "th", { class: "muted" }, name);
  seats.forEach((player, seat) => {
    const row = add(table, "tr");
    addDot(add(row, "th"), seat);
    row.firstChild.append(player.faction);
    for (const parts of Object.values(columns)) {
      const marks = parts.some((part) => change(current, seat, part)) ? { class: "changed" } : {};
      add(row, "td", marks, parts.map((part) => stockOf(current, seat, part)).join("/"));
    }
  });
}

function setView(name) {
  view = name;
  for (const button of byId("views").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button.dataset.view === view);
  }
  drawChart();
  go(current);
}

// The list of moves

const rows = steps.map((step, index) => {
  if (!index) return null;
  const list = byId("moves");
  if (starts.includes(index - 1)) {
    const heading = add(list, "li", { class: "heading" }, roundName(steps[index - 1].round));
    heading.onclick = () => seek(index - 1);
  }
  const row = add(list, "li", step.answer ? { class: "answer" } : {});
  addDot(row, step.seat);
  add(row, "span", { class: "who", title: step.who }, seats[step.seat].short);
  add(row, "span", {}, step.comment ? `${step.text} ✎` : step.text);
  const vp = change(index, step.seat, "VP");
  if (vp) add(row, "span", { class: `vp ${vp > 0 ? "gain" : "loss"}` }, signed(vp));
  row.title = gloss(step.text);
  row.onclick = () => seek(index);
  return row;
});

function filterMoves() {
  const seat = byId("filter").value;
  rows.forEach((row, index) => {
    if (!row) return;
    const elsewhere = pickedHex !== null && !steps[index].changed.includes(pickedHex);
    row.hidden = elsewhere || (seat !== "" && steps[index].seat !== Number(seat));
  });
  byId("clear").hidden = pickedHex === null;
  if (pickedHex !== null) byId("clear").textContent = `on ${game.slots[pickedHex].slice(4)} ✕`;
  go(current);
}

function followMove() {
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = rows[current];
  row?.setAttribute("aria-current", "step");
  // Not scrollIntoView: on a phone that would drag the board out of sight.
  const top = row?.offsetTop ?? 0;
  const inSight = top > list.scrollTop + 30 && top < list.scrollTop + list.clientHeight - 50;
  if (!inSight && !row?.hidden) list.scrollTop = top - list.clientHeight / 2;
}

// Moving about

function go(index) {
  current = Math.max(0, Math.min(last, index));
  drawPosition();
  drawCaption();
  drawCursor();
  drawSources();
  drawGlance();
  followMove();
  byId("slider").value = current;
  byId("count").textContent = `${current} / ${last}`;
  byId("back").disabled = byId("back-round").disabled = current === 0;
  byId("next").disabled = byId("next-round").disabled = current === last;
  rememberPlace();
}

// Browsers limit how often the address may change, so it waits for a pause.
let addressTimer = null;
function rememberPlace() {
  clearTimeout(addressTimer);
  const isEmbedded = location.protocol === "about:";
  if (!isEmbedded) addressTimer = setTimeout(() => history.replaceState(null, "", `#${current}`), 250);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => (current < last ? go(current + 1) : setPlaying(false)), 800) : null;
  byId("play").setAttribute("aria-pressed", playing);
  byId("play").querySelector("path").setAttribute("d", playing ? "M3 1h4v14H3zM9 1h4v14H9z" : "M3 1l12 7-12 7z");
  if (playing && current === last) go(0);
}

function seek(index) {
  setPlaying(false);
  go(index);
}

// To the nearest step in `direction` that is wanted, or else to that end of the game.
function seekWhere(direction, isWanted) {
  let index = current + direction;
  while (index > 0 && index < last && !isWanted(steps[index], index)) index += direction;
  seek(index);
}

const byMove = (direction, event) => seekWhere(direction, (step) => !(event.shiftKey && step.answer));
const byRound = (direction) => seekWhere(direction, (_, index) => starts.includes(index));
const KEYS = {
  ArrowLeft: (event) => byMove(-1, event),
  ArrowRight: (event) => byMove(1, event),
  PageUp: () => byRound(-1),
  PageDown: () => byRound(1),
  Home: () => seek(0),
  End: () => seek(last),
  " ": () => setPlaying(!timer),
};
seats.forEach((player, seat) => {
  KEYS[seat + 1] = () => seekWhere(1, (step) => step.seat === seat && !step.answer);
  add(byId("filter"), "option", { value: seat }, player.faction);
});

addEventListener("keydown", (event) => {
  const ownsKey = event.target.matches(event.key === " " ? "select, summary, button:focus-visible" : "select");
  if (ownsKey || event.altKey || event.ctrlKey || event.metaKey || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key](event);
});
byId("back").onclick = KEYS.ArrowLeft;
byId("next").onclick = KEYS.ArrowRight;
byId("back-round").onclick = KEYS.PageUp;
byId("next-round").onclick = KEYS.PageDown;
byId("play").onclick = KEYS[" "];
// A clicked control would otherwise keep the keys for itself.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
byId("cards").style.setProperty("--seats", seats.length);
byId("slider").max = last;
byId("slider").oninput = (event) => seek(Number(event.target.value));
byId("filter").onchange = filterMoves;
byId("views").onclick = (event) => event.target.dataset.view && setView(event.target.dataset.view);
byId("clear").onclick = () => {
  pickedHex = null;
  filterMoves();
};
byId("board").onclick = (event) => {
  const slot = slots.indexOf(event.target.closest("[data-slot^=hex]"));
  pickedHex = slot < 0 || slot === pickedHex ? null : slot;
  filterMoves();
};
[...byId("rounds").children].forEach((tile, index) => {
  tile.onclick = () => seek(starts.find((start) => steps[start].round > index) ?? last);
});
byId("chart").onpointerdown = byId("chart").onpointermove = (event) => {
  if (!event.buttons) return;
  const x = event.clientX - byId("chart").getBoundingClientRect().left;
  seek(Math.round(((x - chartX(0)) / (chartX(1) - chartX(0)))));
};

const stepInAddress = () => Number.parseInt(location.hash.slice(1), 10) || 0;
addEventListener("hashchange", () => seek(stepInAddress()));
new ResizeObserver(() => {
  drawChart();
  drawCursor();
}).observe(byId("review"));
drawChart();
go(stepInAddress());

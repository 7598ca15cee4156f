// The scores, or a review's expectations, over the course of the game.
import { add, all, byId, emptied } from "./dom.js";
import { film, onLoad, onStep, stockOf } from "./film.js";
import { seek } from "./steering.js";

const MARGINS = { left: 28, right: 52, top: 8, bottom: 18 };
const VIEWS = {
  vp: (index, seat) => stockOf(index, seat, "VP"),
  projected: (index, seat) => stockOf(index, seat, "projected"),
  scores: (index, seat) => film.steps[index].outlook.scores[seat],
  wins: (index, seat) => film.steps[index].outlook.wins[seat],
};
let size = { width: 0, height: 0 }; // kept, since asking for it makes the browser lay the page out
let view = "vp";
let wasGraded = false;
let chartX = () => 0;
let chartY = () => 0;

function drawAxes(chart) {
  const { width, height } = size;
  const { steps, seats, starts, last } = film;
  const values = steps.flatMap((_, i) => seats.map((_, seat) => VIEWS[view](i, seat)));
  const [floor, right] = [height - MARGINS.bottom, width - MARGINS.right];
  const least = view === "scores" ? Math.min(...values) : 0;
  const top = view === "wins" ? 100 : Math.max(...values, least + 25);
  const tick = [10, 25, 50, 100].find((it) => (floor * it) / (top - least) > 24) ?? 100;
  chartX = (index) => MARGINS.left + ((right - MARGINS.left) * index) / Math.max(last, 1);
  chartY = (value) => floor - ((floor - MARGINS.top) * (value - least)) / (top - least);

  starts.forEach((start, i) => {
    const { round } = steps[start];
    const [from, to] = [chartX(start), chartX(starts[i + 1] ?? last)];
    if (round % 2) add(chart, "rect", { class: "band", x: from, y: 0, width: to - from, height });
    const middle = { x: (from + to) / 2, y: height - 4, "text-anchor": "middle" };
    if (round) add(chart, "text", middle, `R${round}`);
  });
  for (let value = Math.ceil(least / tick) * tick; value <= top; value += tick) {
    const y = chartY(value);
    add(chart, "line", { class: "rule", x1: MARGINS.left, x2: right, y1: y, y2: y });
    add(chart, "text", { x: MARGINS.left - 4, y: y + 4, "text-anchor": "end" }, value);
  }
}

function drawChart() {
  const chart = emptied("chart");
  if (!size.width || !film.steps.length) return;
  drawAxes(chart);
  const { steps, seats, last } = film;
  const plotted = VIEWS[view];
  // Each line is named at its end, from the top down, so that close scores do not overlap.
  let labelY = 0;
  const ranked = [...seats.keys()].sort((a, b) => plotted(last, b) - plotted(last, a));
  ranked.forEach((seat, rank) => {
    const points = steps.map((_, i) => [chartX(i), chartY(plotted(i, seat))]);
    const d = `M${points.flat().map((n) => n.toFixed(1))}`;
    if (seats[seat].terrain === "black") add(chart, "path", { d, class: "halo" });
    add(chart, "path", { d, class: "series", stroke: seats[seat].color });
    const lowest = size.height - 2 - 12 * (seats.length - 1 - rank);
    labelY = Math.min(Math.max(points[last][1] + 4, labelY + 12), lowest);
    const label = `${seats[seat].short} ${Math.round(plotted(last, seat))}`;
    add(chart, "text", { class: "label", x: chartX(Math.max(last, 1)) + 7, y: labelY }, label);
  });
  steps.forEach(({ fault }, i) => {
    if (!fault || fault.verdict === "inaccuracy") return;
    const [cx, cy] = [chartX(i), chartY(plotted(i, fault.seat))];
    add(chart, "circle", { class: `fault ${fault.verdict}`, cx, cy, r: 4 });
  });
  add(chart, "g", { id: "cursor" });
}

function drawCursor() {
  if (!byId("cursor")) return;
  const cursor = emptied("cursor");
  const x = chartX(film.at);
  add(cursor, "line", { x1: x, x2: x, y1: 0, y2: "100%" });
  film.seats.forEach(({ color }, seat) => {
    const cy = chartY(VIEWS[view](film.at, seat));
    add(cursor, "circle", { cx: x, cy, r: 4, fill: color, stroke: "#fff" });
  });
}

function setView(name) {
  view = name;
  for (const button of all("[data-view]")) {
    button.setAttribute("aria-pressed", button.dataset.view === view);
    button.hidden = ["wins", "scores"].includes(button.dataset.view) && !wasGraded;
  }
  drawChart();
  drawCursor();
}

function seekAt({ clientX }) {
  const x = clientX - byId("chart").getBoundingClientRect().left;
  seek(Math.round((x - chartX(0)) / (chartX(1) - chartX(0))));
}

// A finger may be scrolling, so it seeks only by a tap or once it has clearly moved sideways.
let pressedAt = null;
byId("chart").onpointerdown = (event) => {
  pressedAt = event;
  if (event.pointerType === "mouse") seekAt(event);
};
byId("chart").onpointermove = (event) => {
  if (!event.buttons || !pressedAt) return;
  const across = Math.abs(event.clientX - pressedAt.clientX);
  const down = Math.abs(event.clientY - pressedAt.clientY);
  if (event.pointerType === "mouse" || across > Math.max(16, 2 * down)) seekAt(event);
};
byId("chart").onclick = seekAt;
byId("views").onclick = ({ target }) => target.dataset.view && setView(target.dataset.view);

new ResizeObserver(() => {
  size = byId("chart").getBoundingClientRect();
  setView(view);
}).observe(byId("graph"));
onLoad(() => {
  const isGraded = film.grades.length > 0;
  if (isGraded !== wasGraded) view = isGraded ? "wins" : "vp";
  wasGraded = isGraded;
  setView(view);
});
onStep(drawCursor);

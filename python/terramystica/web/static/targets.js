// Marks on the map, the tiles and the cults for where a click can make a move.
import { add, byId } from "../../view/static/dom.js";
import { clearMarks, isHex, overlay, targetNamed } from "../../view/static/position.js";

// A line for each kind of goods.
function addTag(marks, price) {
  const lines = price.replaceAll(" ", "").split(",");
  const [width, height] = [
    8 + 9 * Math.max(...lines.map((it) => it.length)),
    4 + 12 * lines.length,
  ];
  const top = -4 - height / 2;
  const tag = add(marks, "g", { class: "tag" });
  add(tag, "rect", { x: -width / 2, y: top, width, height, rx: 6 });
  lines.forEach((line, row) => add(tag, "text", { y: top + 12.5 + 12 * row }, line));
}

// A hex that can only be transformed is marked faintly. An empty one shows the price to build.
function markHex(target, choices) {
  const marks = overlay(target, "legal");
  marks.classList.toggle(
    "faint",
    choices.every(({ kind }) => kind === "transform"),
  );
  const ring = { href: "#tm-hex", transform: "scale(.86)", class: "legal" };
  add(marks, "use", ring);
  add(marks, "use", ring);
  const price = choices.find(({ kind }) => kind === "build")?.price;
  if (price) addTag(marks, price);
}

// A move that joins two hexes gets a target of its own between them.
function markSite({ targets, label }) {
  const [from, to] = targets.map((name) => {
    const { e, f } = targetNamed(name).parentNode.transform.baseVal.consolidate().matrix;
    return { x: e, y: f };
  });
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${(from.x + to.x) / 2} ${(from.y + to.y) / 2}) rotate(${angle})`;
  const marks = add(byId("marks"), "g", { class: "legal-marks", transform });
  const site = add(marks, "rect", { x: -22, y: -9, width: 44, height: 18, rx: 5, class: "site" });
  Object.assign(site.dataset, { tip: label, target: targets.join(":") });
}

export const isSite = ({ hex, targets }) => hex && targets.length === 2;

export function markTargets(choices) {
  clearMarks("legal");
  const spots = choices.filter((choice) => !isSite(choice));
  const targets = [...new Set(spots.flatMap((choice) => choice.targets))].map(targetNamed);
  // All are measured before any is marked, so that the browser lays the page out once.
  for (const [target, box] of targets.filter(Boolean).map((it) => [it, it.getBBox()])) {
    const here = spots.filter((choice) => choice.targets.includes(target.dataset.target));
    const { x, y, width, height } = box;
    if (isHex(target)) markHex(target, here);
    else add(overlay(target, "legal"), "rect", { x, y, width, height, rx: 5, class: "legal-box" });
  }
  choices.filter(isSite).forEach(markSite);
}

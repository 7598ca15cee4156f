// The map and the cards: fills their slots, and marks what a step changed.
import { add, all, byId } from "./dom.js";
import { film, onLoad, onStep } from "./film.js";

const shownParts = {};
let slotsByName = new Map();
const shownMarkup = new WeakMap();

export const targetNamed = (name) => document.querySelector(`[data-target="${CSS.escape(name)}"]`);
export const isHex = (element) => element.parentNode.dataset.slot?.startsWith("hex-");

// A group for marks of one kind above all else in an element's picture, with the element's origin.
export function overlay(element, kind) {
  const picture = element.ownerSVGElement;
  let matrix = new DOMMatrix();
  for (let node = element; node !== picture; node = node.parentNode) {
    const own = node.transform.baseVal.consolidate()?.matrix;
    if (own) matrix = DOMMatrix.fromMatrix(own).multiply(matrix);
  }
  const sheet = picture.id === "board" ? byId("marks") : picture;
  return add(sheet, "g", { class: `overlay ${kind}-marks`, transform: matrix.toString() });
}

export function clearMarks(kind) {
  for (const marks of all(`.${kind}-marks`)) marks.remove();
}

export function addRing(parent, look) {
  add(parent, "use", { href: "#tm-hex", class: `ring ${look}` });
}

// Puts a badge on each of the targets, with a ring if it is a hex.
export function pointAt(names, text, kind) {
  for (const target of [...new Set(names)].map(targetNamed).filter(Boolean)) {
    const { x, y } = isHex(target) ? { x: -22, y: -22 } : target.getBBox();
    const taken = all(`.${kind}-marks[data-on="${target.dataset.target}"]`).length;
    const marks = overlay(target, kind);
    marks.dataset.on = target.dataset.target;
    if (isHex(target) && !taken) ["under", "better"].forEach((look) => addRing(marks, look));
    const transform = `translate(${x + 5 + 16 * taken} ${y + 5})`;
    const badge = add(marks, "g", { class: "badge", transform });
    add(badge, "circle", { r: 9 });
    add(badge, "text", { y: 4.5 }, text);
  }
}

// The browser's own tooltips never show on a touch screen, so tips.js takes them over.
function fill(slot, markup) {
  slot.innerHTML = markup;
  shownMarkup.set(slot, markup);
  for (const title of slot.querySelectorAll("title")) {
    title.parentNode.dataset.tip = title.textContent;
    title.remove();
  }
}

// What to mark in a slot that has changed. A player's bridges share one, and lie far apart.
function newsIn(name) {
  const slot = slotsByName.get(name);
  if (!slot?.firstChild || "quiet" in slot.dataset) return [];
  if (!name.startsWith("bridges-")) return [[name, slot]];
  const before = film.steps[film.at - 1].frame.get(name) ?? "";
  const bridges = [...slot.children].filter((it) => !before.includes(it.getAttribute("transform")));
  return bridges.map((bridge) => [name, bridge]);
}

onLoad(() => {
  for (const [id, markup] of Object.entries(film.parts)) {
    if (shownParts[id] !== markup) byId(id).innerHTML = shownParts[id] = markup;
  }
  slotsByName = new Map(all("[data-slot]").map((slot) => [slot.dataset.slot, slot]));
});

onStep(() => {
  const { frame, changed, fault } = film.step;
  clearMarks("change");
  for (const [name, slot] of slotsByName) {
    const markup = frame.get(name) ?? "";
    if (shownMarkup.get(slot) !== markup) fill(slot, markup);
  }
  // All are measured before any is marked, so that the browser lays the page out once.
  const boxes = changed.flatMap(newsIn).map(([name, part]) => [name, part, part.getBBox()]);
  for (const [name, part, { x, y, width, height }] of boxes) {
    const marks = overlay(part, "change");
    marks.dataset.on = name;
    if (name.startsWith("hex-")) {
      ["under", "moved"].forEach((look) => addRing(marks, look));
    } else {
      const box = { x: x - 2, y: y - 1, width: width + 4, height: height + 2, rx: 4 };
      add(marks, "rect", { ...box, class: "mark" });
    }
  }
  clearMarks("fault");
  if (fault) pointAt(fault.targets, "!", "fault");
});

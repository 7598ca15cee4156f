// One box for what a thing is and what can be done there. It follows a mouse, and a click or a tap
// pins it, with its buttons.
import { add, addButton, byId, emptied } from "./dom.js";
import { onStep } from "./film.js";

const menus = [];
let pinnedOn = null;

// `optionsAt(name)` gives the options at a target: each a label and `run`, perhaps with a price,
// a detail and attributes. The menu added last comes first.
export const addMenu = (optionsAt) => menus.unshift(optionsAt);

export function addOptions(parent, options) {
  const areNumbers = options.every(({ label }) => /^\d+$/.test(label));
  const list = add(parent, "div", { class: areNumbers ? "options numbers" : "options" });
  for (const { label, price, detail, run, attributes } of options) {
    const choose = () => {
      hideTip();
      run();
    };
    const button = addButton(list, "", choose, { class: "option", ...attributes });
    add(button, "b", {}, label);
    if (price) add(button, "span", { class: "price" }, price);
    if (detail) add(button, "small", {}, detail);
  }
}

export function hideTip() {
  byId("tip").hidden = true;
  pinnedOn = null;
}

// Below the anchor, or above it, or where there is room for neither, at its side.
function placeTip(tip, anchor) {
  const [box, near] = [tip, anchor].map((element) => element.getBoundingClientRect());
  const { clientWidth, clientHeight } = document.documentElement;
  const gap = 6;
  let left = near.left + (near.width - box.width) / 2;
  let top = near.bottom + gap;
  if (top + box.height > clientHeight - gap) top = near.top - gap - box.height;
  if (top < gap) {
    top = Math.min(near.top, clientHeight - gap - box.height);
    left = near.left > clientWidth / 2 ? near.left - gap - box.width : near.right + gap;
  }
  tip.style.left = `${Math.max(gap, Math.min(left, clientWidth - gap - box.width))}px`;
  tip.style.top = `${Math.max(gap, top)}px`;
}

function showTip(anchor, text, options, isPinned) {
  const tip = emptied("tip");
  for (const line of text.split("\n")) add(tip, "p", {}, line);
  if (options.length) addOptions(tip, options);
  tip.className = isPinned ? "pinned" : "";
  tip.hidden = false;
  tip.style.left = tip.style.top = 0;
  tip.scrollTop = 0;
  placeTip(tip, anchor);
}

export function pinTip(anchor, text, options) {
  if (pinnedOn === anchor) return hideTip();
  showTip(anchor, text, options, true);
  pinnedOn = anchor;
  if (anchor.matches(":focus-visible")) byId("tip").querySelector("button")?.focus();
}

const optionsOf = ({ dataset }) =>
  menus.flatMap((at) => (dataset.target ? at(dataset.target) : []));

addEventListener("pointerover", ({ target, pointerType }) => {
  if (pinnedOn || pointerType === "touch") return;
  const anchor = target.closest("[data-tip]");
  if (!anchor) return hideTip();
  const moves = optionsOf(anchor).filter((option) => !option.isAside);
  showTip(anchor, anchor.dataset.tip, moves, false);
});
addEventListener("click", ({ target }) => {
  const anchor = target.closest("[data-tip]");
  if (anchor) pinTip(anchor, anchor.dataset.tip, optionsOf(anchor));
  else if (!target.closest("#tip") && !pinnedOn?.contains(target)) hideTip();
});
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  pinnedOn?.focus();
  hideTip();
});
// A scroll that was under way may end just after a tap, so a pinned box moves along.
addEventListener("scroll", () => (pinnedOn ? placeTip(byId("tip"), pinnedOn) : hideTip()));
addEventListener("resize", hideTip);
onStep(hideTip);

// Building elements. Text enters by textContent alone, so that a player's words stay text.

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const signed = (n) => (n > 0 ? `+${n}` : `−${-n}`);

export function add(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return parent.appendChild(node);
}

export function addButton(parent, text, onclick, attributes = {}) {
  const button = add(parent, "button", { type: "button", ...attributes }, text);
  button.onclick = onclick;
  return button;
}

export function emptied(id) {
  const node = byId(id);
  node.replaceChildren();
  return node;
}

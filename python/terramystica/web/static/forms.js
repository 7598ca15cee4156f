// Fields that the lobby and the board share. What they offer comes from the server.
import { add } from "../../view/static/dom.js";

export function addSelect(parent, name, choices, value = "") {
  const select = add(parent, "select", { name });
  for (const [key, text] of choices) add(select, "option", { value: key }, text);
  select.value = value;
  return select;
}

export function addField(parent, text) {
  const label = add(parent, "label");
  add(label, "span", {}, text);
  return label;
}

export function addCheck(parent, text, attributes, checked) {
  const label = add(parent, "label");
  const box = add(label, "input", { type: "checkbox", ...attributes });
  box.checked = checked;
  label.append(text);
  return box;
}

export const botChoices = (bots) => [
  ["", "A person"],
  ...Object.entries(bots).map(([name, note]) => [name, `${name}: ${note}`]),
];

// Returns a function that reads the board's name or its rows.
export function addBoardFields(fields, boards, given = {}) {
  const chosen = given.board_text ? "custom" : (given.board ?? boards[0][0]);
  const choices = [...boards, ["custom", "your own…"]];
  const select = addSelect(addField(fields, "Board"), "board", choices, chosen);
  const placeholder = "Y,U,K,I,G,S,R\n B,I,I,R,G,Y\n…";
  const rows = add(addField(fields, "Its rows"), "textarea", {
    name: "rows",
    rows: 5,
    placeholder,
  });
  rows.value = given.board_text ?? "";
  select.onchange = () => (rows.parentNode.hidden = select.value !== "custom");
  select.onchange();
  return () => (rows.parentNode.hidden ? { board: select.value } : { board_text: rows.value });
}

// Returns a function that reads the tiles. `open` is what an empty field stands for.
export function addTileFields(fields, options, open, given = {}) {
  const among = (tiles) => [["", open], ...Object.entries(tiles)];
  const rounds = Array.from({ length: options.round_count }, (_, i) => {
    const field = addField(fields, `Round ${i + 1}`);
    return addSelect(field, `round-${i + 1}`, among(options.rounds), given.rounds?.[i] ?? "");
  });
  const extra = addField(fields, "Final tile");
  const final = addSelect(extra, "final", among(options.final), given.final ?? "");
  const set = add(fields.parentNode, "fieldset");
  add(set, "legend", {}, "Bonus tiles in play, some or all");
  const checks = add(set, "div", { class: "checks" });
  const bonus = Object.entries(options.bonus).map(([value, text]) =>
    addCheck(checks, text, { name: "bonus", value }, given.bonus?.includes(value) ?? false),
  );
  return () => ({
    rounds: rounds.map((select) => select.value),
    bonus: bonus.filter((box) => box.checked).map((box) => box.value),
    final: final.value,
  });
}

// Returns a function that reads all that a record may leave unsaid.
export function addGivenFields(parent, options, given = {}, factions = []) {
  const fields = add(parent, "div", { class: "fields" });
  const holds = factions.map((faction) => {
    const field = addField(fields, `${options.factions[faction]} hold`);
    const tiles = [["", "not known"], ...Object.entries(options.bonus)];
    return addSelect(field, faction, tiles, given.holds?.[faction] ?? "");
  });
  const boards = [["", "as the record says"], ...options.boards.map((name) => [name, name])];
  const board = addBoardFields(fields, boards, given);
  const orders = [
    ["", "not known"],
    ["variable", "as they passed"],
    ["fixed", "by seat"],
  ];
  const order = addSelect(
    addField(fields, "Turn order"),
    "turn_order",
    orders,
    given.turn_order ?? "",
  );
  const tiles = addTileFields(fields, options, "not known", given);
  const held = () => Object.fromEntries(holds.map(({ name, value }) => [name, value]));
  return () => ({
    ...board(),
    ...tiles(),
    holds: held(),
    turn_order: order.value,
    starting_vp: given.starting_vp,
  });
}

// A refusal is shown in the form, which keeps all that was entered.
export function onSubmit(form, send) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    const [button, error] = [".primary", ".error"].map((part) => form.querySelector(part));
    [button.disabled, error.textContent] = [true, ""];
    await send().catch(({ message }) => (error.textContent = message));
    button.disabled = false;
  };
}

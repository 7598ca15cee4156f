// The first page: a new game, a record to open, and the games that are kept.
import { add, addButton, byId, emptied } from "../../view/static/dom.js";
import { ask, openGame } from "./api.js";
import * as forms from "./forms.js";

const options = await ask("options");

// Returns a function that reads the rule. One with parts has a box for each among the finer rules.
function addRule({ name, label, usual, is_fine, parts, values }) {
  const parent = byId(is_fine ? "fine-rules" : "rules");
  if (values) {
    const choices = values.map((value, index) => [index, value ?? "none"]);
    const field = forms.addField(parent, label);
    const select = forms.addSelect(field, name, choices, values.indexOf(usual));
    return () => values[select.value];
  }
  const box = forms.addCheck(parent, label, { name }, usual);
  if (!parts) return () => box.checked;
  const boxes = parts.map((value) => {
    const text = `${label}: ${value.replaceAll("-", " ")}`;
    const part = forms.addCheck(byId("fine-rules"), text, { name: `${name}-part`, value }, usual);
    part.onchange = () => (box.checked = boxes.some((it) => it.checked));
    return part;
  });
  box.onchange = () => boxes.forEach((part) => (part.checked = box.checked));
  return () => boxes.filter((part) => part.checked).map((part) => part.value);
}

function addSeat(seat) {
  const row = add(byId("seat-fields"), "div", { class: "seat" });
  add(row, "span", {}, `Seat ${seat}`);
  const factions = [["", "to pick"], ...Object.entries(options.factions)];
  const bots = forms.botChoices(options.bots);
  const player = forms.addSelect(row, `player-${seat}`, bots, seat ? bots[1][0] : "");
  const faction = forms.addSelect(row, `faction-${seat}`, factions);
  player.ariaLabel = `Who plays seat ${seat}`;
  faction.ariaLabel = `The faction of seat ${seat}`;
  return { row, player, faction };
}

function prepareNewGame() {
  const fields = byId("table-fields");
  const counts = options.players.map((count) => [count, count]);
  const field = forms.addField(fields, "Players");
  const count = forms.addSelect(field, "players", counts, options.usual_players);
  const boards = options.boards.map((name) => [name, name]);
  const board = forms.addBoardFields(fields, boards);
  const seats = Array.from({ length: options.players.at(-1) }, (_, seat) => addSeat(seat));
  count.onchange = () => seats.forEach(({ row }, seat) => (row.hidden = seat >= count.value));
  count.onchange();
  const rules = options.rules.map((rule) => [rule.name, addRule(rule)]);
  const more = add(byId("new-tiles"), "div", { class: "fields" });
  const tiles = forms.addTileFields(more, options, "drawn");
  const addText = (label, name, placeholder) =>
    add(forms.addField(more, label), "input", { type: "text", name, placeholder });
  const seed = addText("Seed", "seed", "any");
  const vp = addText("Starting VP", "vp", "by seat, as in 20, 25, 18");

  forms.onSubmit(byId("new"), () => {
    const seated = seats.filter(({ row }) => !row.hidden);
    const numbers = vp.value.split(/[\s,;]+/).filter(Boolean);
    return ask("new", {
      ...board(),
      ...tiles(),
      seats: seated.map(({ player }) => player.value),
      factions: seated.map(({ faction }) => faction.value),
      rules: Object.fromEntries(rules.map(([name, read]) => [name, read()])),
      seed: seed.value,
      starting_vp: numbers.map((text) => (/^\d+$/.test(text) ? Number(text) : text)),
    }).then(openGame);
  });
}

// The bytes go as they are: the server tells their encoding as it does any file's.
const inBase64 = (blob) =>
  new Promise((resolve, reject) => {
    if (blob.size > options.max_bytes) {
      throw new Error(`larger than the limit of ${options.max_bytes / 2 ** 20} MiB`);
    }
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

function prepareReading() {
  const form = byId("read");
  const { text, file } = form.elements;
  const given = forms.addGivenFields(byId("read-tiles"), options);
  forms.onSubmit(form, async () => {
    const [chosen] = file.files;
    const base64 = await inBase64(chosen ?? new Blob([text.value]));
    const title = chosen?.name.replace(/\.\w+$/, "");
    openGame(await ask("read", { base64, title, given: given() }));
  });
  text.oninput = () => (file.value = "");
  file.onchange = () => form.requestSubmit();
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    const { files } = event.dataTransfer;
    if (!files.length) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    if (files.length > 1) form.querySelector(".error").textContent = "Drop one file at a time.";
    else {
      file.files = files;
      form.requestSubmit();
    }
  });
}

async function listGames() {
  const { games, folder } = await ask("games");
  const list = emptied("games");
  for (const { name, title, summary, changed, damaged } of games) {
    const row = add(list, "li");
    const link = add(row, "a", damaged ? {} : { href: `/games/${name}` });
    const when = { dateStyle: "medium", timeStyle: "short" };
    add(link, "b", {}, title);
    add(link, "small", {}, `${summary} · ${new Date(1000 * changed).toLocaleString([], when)}`);
    if (damaged) continue;
    const remove = () =>
      confirm(`Delete "${title}" for good?`) && ask(`games/${name}/remove`, {}).then(listGames);
    addButton(row, "✕", remove, { "aria-label": `Delete ${title}`, title: "Delete" });
  }
  byId("folder").textContent = `${games.length ? "They" : "None yet. They"} are kept in ${folder}`;
}

prepareNewGame();
prepareReading();
await listGames();
addEventListener("pageshow", ({ persisted }) => persisted && listGames());

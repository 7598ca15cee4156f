// The choice of line, and the tab with the seats, the payment, the downloads and the missing tiles.
import { add, all, byId, emptied } from "../../view/static/dom.js";
import { addDot, film } from "../../view/static/film.js";
import { ask, fetched, openGame } from "./api.js";
import { addField, addGivenFields, addSelect, botChoices, onSubmit } from "./forms.js";
import { alarm, change, gamePath, onTable, stepOf, table } from "./session.js";

function listLines() {
  const select = emptied("lines");
  for (const { number, text } of table.lines) {
    add(select, "option", { value: number }, number ? text : "The game");
  }
  select.value = table.line;
  select.hidden = table.lines.length === 1;
}

function listSeats() {
  const fields = emptied("seats");
  table.seats.forEach((player, seat) => {
    const field = addField(fields, "");
    addDot(field.firstChild, seat);
    field.firstChild.append(film.seats[seat].faction);
    const absent = player && !table.bots[player] ? { [player]: "not on offer" } : {};
    const select = addSelect(
      field,
      `player-${seat}`,
      botChoices({ ...table.bots, ...absent }),
      player,
    );
    select.onchange = () => change("arrange", { seats: table.seats.with(seat, select.value) });
  });
}

// Lists are rebuilt only when they change, so that a bot's move does not close one that is open.
const listed = new Map();
function keepListed(list, content) {
  if (listed.get(list) !== JSON.stringify(content)) list();
  listed.set(list, JSON.stringify(content));
}

onTable(() => {
  document.title = document.querySelector("h1").textContent = table.title;
  keepListed(listLines, [table.lines, table.line]);
  keepListed(listSeats, [table.seats, film.seats]);
  byId("pays").checked = table.payment === "auto";
  byId("give").hidden = !table.given;
  byId("remove-line").hidden = !table.line;
  for (const link of all("[data-as]")) {
    link.href = `/api/${gamePath}/download?line=${table.line}&as=${link.dataset.as}`;
  }
});

byId("lines").onchange = ({ target }) => {
  const [from, to] = [table.line, Number(target.value)].map((line) =>
    table.lines.find(({ number }) => number === line),
  );
  change("show", { line: to.number }, () => (to.number ? film.last : stepOf(from.start)));
};
byId("pays").onchange = ({ target }) =>
  change("arrange", { payment: target.checked ? "auto" : "exact" });
// Not every game has a command list. The reason belongs on the board, not in place of it.
document.querySelector("[data-as=txt]").onclick = (event) => {
  event.preventDefault();
  const { href } = event.target;
  fetched(href).then(() => location.assign(href), alarm);
};
byId("remove-line").onclick = () => change("remove_line", {});
byId("close").onclick = () => byId("tiles").close();
byId("give").onclick = async () => {
  const options = await ask("options").catch(alarm);
  if (!options) return;
  const list = emptied("guesses");
  for (const guess of table.guesses) add(list, "li", {}, guess);
  const given = addGivenFields(emptied("tile-fields"), options, table.given, table.factions);
  const send = () => ask(`${gamePath}/give_tiles`, { given: given() }).then(openGame);
  onSubmit(byId("tiles").firstElementChild, send);
  byId("tiles").showModal();
};

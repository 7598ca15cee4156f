// Puts the board's own parts into the replay page, before any other module looks for them.
for (const part of [...document.getElementById("additions").content.children]) {
  const { before, into } = part.dataset;
  if (before) document.querySelector(before).before(part);
  else document.querySelector(into).append(part);
}

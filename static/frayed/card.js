// Saves a game session's card as a PNG, since chat apps show no SVG. Without this, the link gives the SVG.

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-save-card]");
  if (!link) return;
  event.preventDefault();
  const card = new Image();
  card.src = link.href;
  try {
    await card.decode();
  } catch {
    // The browser's own page says what is wrong.
    location.assign(link.href);
    return;
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: card.width, height: card.height });
  canvas.getContext("2d").drawImage(card, 0, 0);
  const download = link.download.replace(/svg$/, "png");
  Object.assign(document.createElement("a"), { href: canvas.toDataURL("image/png"), download }).click();
});

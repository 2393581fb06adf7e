// The search over a sheet's skills. Without this, the rest of them are under their fold.
(() => {
  const box = document.getElementById("skill-search");
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  function filter() {
    const words = plain(box.value).split(/\s+/), searching = box.value.trim() !== "";
    const skills = [...document.querySelectorAll("[data-skill]")];
    for (const skill of skills) skill.hidden = !words.every((word) => plain(skill.dataset.skill).includes(word));
    document.getElementById("no-such-skill").hidden = !searching || skills.some((skill) => !skill.hidden);
    document.getElementById("skills").classList.toggle("searching", searching);
    document.getElementById("other-skills")?.toggleAttribute("open", searching);
  }

  box.addEventListener("input", filter);
  box.addEventListener("keydown", ({ key, isComposing }) => {
    const found = document.querySelectorAll("[data-skill]:not([hidden]) button");
    if (key === "Enter" && !isComposing && found.length === 1) found[0].click();
  });
  document.addEventListener("htmx:oobAfterSwap", () => box.value && filter());

  // The next roll starts from the usual skills again.
  document.getElementById("dialog").addEventListener("close", () => {
    if (!box.value) return;
    box.value = "";
    filter();
  });
})();

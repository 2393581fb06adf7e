// Opens a handout when the GM shows it: once, and never over something that is being done.
// Closes it when it is taken back.
(() => {
  function open() {
    const link = document.querySelector("[data-handout]");
    if (!link) document.querySelector("dialog[open]:has([data-shown-handout])")?.close();
    if (!link) return sessionStorage.removeItem("handout");
    const busy = document.querySelector("dialog[open]:not(:has([data-shown-handout])), [data-filling]");
    if (busy || sessionStorage.getItem("handout") === link.href) return;
    sessionStorage.setItem("handout", link.href);
    htmx.ajax("GET", link.href, "#dialog-body");
  }

  document.addEventListener("htmx:oobAfterSwap", open);
  document.addEventListener("DOMContentLoaded", open);
})();

// Opens a picture over the whole screen. A tap or the buttons enlarge it, and it is dragged to look around.
(() => {
  const MOST = 8;

  function open(link) {
    const dialog = link.closest(".pictures").querySelector("template").content.firstElementChild.cloneNode(true);
    const frame = dialog.querySelector(".zoom-frame");
    const picture = Object.assign(new Image(), { src: link.href, alt: link.querySelector("img").alt, draggable: false });
    let scale = 1, dragged = 0;

    // The point at (x, y) of the frame stays where it is.
    function zoomTo(wanted, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
      const before = picture.getBoundingClientRect(), edge = frame.getBoundingClientRect();
      const across = (edge.left + x - before.left) / before.width, down = (edge.top + y - before.top) / before.height;
      const fit = Math.min(frame.offsetWidth / picture.naturalWidth, frame.offsetHeight / picture.naturalHeight);
      scale = Math.min(Math.max(wanted, 1), MOST);
      picture.width = Math.floor(picture.naturalWidth * fit * scale);
      frame.classList.toggle("zoomed", scale > 1);
      frame.scrollTo(across * picture.offsetWidth - x, down * picture.offsetHeight - y);
    }

    picture.addEventListener("load", () => new ResizeObserver(() => zoomTo(scale)).observe(frame, { box: "border-box" }));
    frame.addEventListener("pointerdown", () => (dragged = 0));
    frame.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
      if (pointerType !== "mouse" || !buttons) return;
      dragged += Math.abs(movementX) + Math.abs(movementY);
      frame.scrollBy(-movementX, -movementY);
    });
    frame.addEventListener("click", ({ clientX, clientY }) => {
      const edge = frame.getBoundingClientRect();
      if (dragged < 5) zoomTo(scale > 1 ? 1 : 3, clientX - edge.left, clientY - edge.top);
    });
    dialog.addEventListener("click", ({ target }) => target.dataset.zoomBy && zoomTo(scale * target.dataset.zoomBy));
    dialog.addEventListener("close", () => dialog.remove());
    // A handout that is taken back takes its picture with it.
    link.closest("dialog")?.addEventListener("close", () => dialog.close(), { once: true });
    frame.append(picture);
    document.body.append(dialog);
    dialog.showModal();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-zoom]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    open(link);
  });
})();

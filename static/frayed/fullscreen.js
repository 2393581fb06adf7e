// Fills the screen with the QR code. An iPhone cannot, so there the button stays hidden.
(() => {
  const button = document.querySelector("[data-fullscreen]");
  const code = document.querySelector(".qr-code");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => code.requestFullscreen());
  code.addEventListener("click", () => document.fullscreenElement && document.exitFullscreen());
})();

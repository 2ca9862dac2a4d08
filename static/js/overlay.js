// A modal dialog covers and disables everything outside it, so what must stay in reach moves into whichever is open.

const overlay = document.getElementById("overlay");

function keepOnTop() {
  const home = document.querySelector("dialog[open]") ?? document.body;
  if (overlay.parentElement !== home) home.append(overlay);
}

const observer = new MutationObserver(keepOnTop);
for (const dialog of document.querySelectorAll("dialog")) {
  observer.observe(dialog, { childList: true, attributeFilter: ["open"] });
}

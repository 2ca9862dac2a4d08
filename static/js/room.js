// Tells the server how many lines of cards the window has room for, so that it folds no more of them than it must.
// A cookie carries it, so that a page arrives already fitted. Two windows each set their own before they ask.
const stage = document.getElementById("stage");
const LINE = 1.62; // rems
const SETTLED_MS = 200;

function measure() {
  const column = stage.querySelector("#stage.fight:not(.own) #cards-1");
  if (!column || getComputedStyle(column).overflowY !== "auto") return 0;
  // With the notices' room, so that one coming or going moves no card.
  const height = column.clientHeight + document.getElementById("notices").offsetHeight;
  return Math.floor(height / parseFloat(getComputedStyle(document.documentElement).fontSize) / LINE);
}

const told = () => Number(/(?:^|; )room=(\d+)/.exec(document.cookie)?.[1] ?? 0);

/** Whether that was news. */
function tell() {
  if (!stage.matches(".fight:not(.own)")) return false;
  const [before, lines] = [told(), measure()];
  if (lines !== before) document.cookie = `room=${lines}; path=/; max-age=31536000; samesite=lax`;
  return told() !== before;
}

const refit = () => tell() && stage.dispatchEvent(new Event("changed", { bubbles: true }));
let timer;
addEventListener("resize", () => {
  clearTimeout(timer);
  timer = setTimeout(refit, SETTLED_MS);
});
addEventListener("load", refit);
stage.addEventListener("htmx:configRequest", tell);

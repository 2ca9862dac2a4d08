// Someone else's move can give a button a new meaning, as when Skip turn passes to the next player, too late for a
// finger that is already on its way. Such a press is dropped.
import { showTrouble } from "./page.js";

const REACTION_MS = 700;
const stage = document.getElementById("stage");
const placeOf = (button) => `${button.closest("[id]").id} ${button.textContent}`;
const meanings = () => new Map([...stage.querySelectorAll("[data-do=press]")].map((button) => [placeOf(button), button.value]));
const swappedAt = new Map();
let known = meanings();

stage.addEventListener("redrawn", ({ detail }) => {
  const before = known;
  known = meanings();
  for (const [place, meaning] of known) {
    if (detail.isUnasked && before.has(place) && before.get(place) !== meaning) swappedAt.set(place, Date.now());
  }
});

stage.addEventListener("click", (event) => {
  const button = event.target.closest("[data-do=press]");
  const age = button ? Date.now() - swappedAt.get(placeOf(button)) : NaN;
  if (!(age >= 0 && age < REACTION_MS)) return;
  event.stopPropagation();
  showTrouble("Play moved on just as you pressed, so nothing was done. Press again if you still mean it.");
});

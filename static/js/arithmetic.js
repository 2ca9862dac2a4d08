// Whether the log's arithmetic starts open. It is each reader's own taste, so their browser keeps it.
const KEY = "arithmetic";
const stage = document.getElementById("stage");
const box = () => document.getElementById("arithmetic");
const folds = () => stage.querySelectorAll("details.working");
const met = new WeakSet(); // so that one closed by hand stays closed
let isWanted = false;
try {
  isWanted = localStorage.getItem(KEY) === "always";
} catch {
  // Storage is turned off, so the choice lasts as long as the page.
}

function openNew() {
  if (box()) box().checked = isWanted;
  for (const fold of folds()) {
    if (isWanted && !met.has(fold)) fold.open = true;
    met.add(fold);
  }
}

stage.addEventListener("change", ({ target }) => {
  if (target !== box()) return;
  isWanted = target.checked;
  for (const fold of folds()) fold.open = isWanted;
  try {
    localStorage.setItem(KEY, isWanted ? "always" : "");
  } catch {
    // As above.
  }
});
stage.addEventListener("redrawn", openNew);
openNew();

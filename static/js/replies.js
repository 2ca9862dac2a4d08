// A question leaves the page during a pause or a reload. The tab keeps what was typed into it, for when it is back.

const stage = document.getElementById("stage");
const BOX = ".question input:not([type])";

// A box's name holds its question's key, which no other question has.
stage.addEventListener("input", ({ target }) => target.matches(BOX) && sessionStorage.setItem(target.name, target.value));

export function restoreReplies(within) {
  for (const box of within.querySelectorAll(BOX)) {
    const kept = sessionStorage.getItem(box.name);
    if (!kept || kept === box.value) continue;
    box.value = kept;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

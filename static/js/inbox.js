// Shows what waits for this person, on every page of a campaign: private notes and, for a GM, trouble with Discord.
import { showLocalTimes } from "./page.js";

const inbox = document.getElementById("inbox");
const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" };

let told = ""; // the digest in the last pulse
let shown = "";
let looks = 0;

async function fetched(address, method = "GET") {
  const reply = await fetch(address, { method, headers });
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.text();
}

async function look() {
  const [mine, digest] = [++looks, told];
  try {
    const html = digest && (await fetched(inbox.dataset.address));
    if (mine !== looks) return;
    [inbox.innerHTML, shown] = [html, digest];
    await readOpenThread();
  } catch {
    shown = null; // so the next pulse tries again
  }
}

// A note for a thread that is being looked at goes straight into it, and leaves a half-typed answer alone.
async function readOpenThread() {
  const thread = document.querySelector("dialog[open] #thread");
  const notice = thread && !document.hidden && inbox.querySelector(`[data-seat="${thread.dataset.seat}"]`);
  if (!notice) return;
  notice.parentElement.remove();
  thread.innerHTML = await fetched(thread.dataset.threadAt);
  showLocalTimes();
}

document.addEventListener("pulse", ({ detail }) => {
  told = detail.inbox ?? "";
  if (told !== shown) look();
});
document.addEventListener("visibilitychange", () => told && look());
inbox.addEventListener("click", async ({ target }) => {
  if (!target.matches("button")) return;
  // It goes at once, since the pulse that says so may be seconds away. If that says otherwise, it comes back.
  const notice = target.closest(".waiting-note");
  if (target.dataset.dismiss) await fetched(target.dataset.dismiss, "POST").catch(() => {});
  notice.remove();
  shown = null;
});

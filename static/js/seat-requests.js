// Shows a GM who is asking for their seat back, on every page. It uses no htmx, which forgets what a dialog has held.
import { showTrouble } from "./page.js";

const list = document.getElementById("seat-requests");
// A live page is told of its own campaign's requests at once, and looks only for those of the GM's other campaigns.
const LOOK_EVERY = document.getElementById("live") ? 15_000 : 3_000;
const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" };

let shown = "";
let looks = 0;

async function look() {
  if (document.hidden) return;
  const mine = ++looks;
  try {
    const reply = await fetch(list.dataset.address, { headers });
    const html = (await reply.text()).trim();
    if (reply.ok && mine === looks && html !== shown) list.innerHTML = shown = html;
  } catch {
    // The next look tries again.
  }
}

list.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const body = new URLSearchParams({ answer: button.value });
  try {
    const reply = await fetch(button.closest(".seat-request").dataset.answerAt, { method: "POST", headers, body });
    const isOurs = reply.headers.get("Content-Type")?.startsWith("text/plain");
    if (!reply.ok) showTrouble(isOurs ? await reply.text() : `The server answered with error ${reply.status}. Try again.`);
  } catch {
    showTrouble("The server can't be reached. Try again.");
  }
  look();
});

document.addEventListener("seats-asked-for", look);
document.addEventListener("visibilitychange", look);
setInterval(look, LOOK_EVERY);
look();

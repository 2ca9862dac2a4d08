// Fits the table view to its screen, and marks what is new so that it arrives with a flourish, once.

const table = document.getElementById("table");
const all = (selector) => [...table.querySelectorAll(selector)];
const SMALLEST = 0.25;
const HALVINGS = 6;
const MOMENT_MS = 8000;

const spills = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

// All that is in such a box is measured in ems, and a side gains columns as its type shrinks.
function fit(box) {
  const scale = (by) => box.style.setProperty("--fit", by);
  scale(1);
  if (!spills(box)) return;
  let [fits, fails] = [SMALLEST, 1];
  for (let count = 0; count < HALVINGS; count += 1) {
    const between = (fits + fails) / 2;
    scale(between);
    if (spills(box)) fails = between;
    else fits = between;
  }
  scale(fits);
}

// The strips go first, since what they leave is what the others have.
function fitAll() {
  for (const box of new Set([...all("#heading, #turns, #chase"), ...all("[data-fit]")])) fit(box);
}

// A handout that was left up would squeeze a moment into a strip, so it steps aside for a while.
// The next redraw brings it back too, if it is still up.
let comingBack;
function setHandoutAside() {
  const handout = table.querySelector(".shown");
  if (!handout) return;
  handout.remove();
  comingBack = setTimeout(() => {
    document.getElementById("centre").prepend(handout);
    fitAll();
  }, MOMENT_MS);
}

// An undo brings back an older result, which has had its moment.
const seen = new Set(all("[data-news]").map((news) => news.id));
const turnNow = () => table.querySelector(".now")?.textContent ?? "";
let turn = turnNow();

table.addEventListener("redrawn", () => {
  for (const earlier of all("[data-arrived]")) delete earlier.dataset.arrived;
  const arrived = all("[data-news]").filter((news) => !seen.has(news.id));
  const brings = (selector) => arrived.some((news) => news.matches(selector));
  clearTimeout(comingBack);
  if (brings(".moment") && !brings(".shown")) setHandoutAside();
  fitAll();
  if (turn !== turnNow() && turnNow()) arrived.push(table.querySelector(".now"));
  turn = turnNow();
  for (const news of arrived) {
    seen.add(news.id);
    news.dataset.arrived = "";
  }
  if (arrived.length) announce(arrived);
});

function announce(arrivals) {
  const announcer = document.getElementById("announcer");
  announcer.textContent = "";
  for (const arrival of arrivals) announcer.appendChild(document.createElement("p")).textContent = arrival.innerText;
}

addEventListener("resize", fitAll);
fitAll();

// Chooses a portrait's square, by dragging, pinching, the wheel, the slider or the arrow keys. The server cuts it.

const MOST_ZOOM = 8;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const within = (value, least, most) => Math.max(least, Math.min(value, most));

export async function start(cropper) {
  if ("started" in cropper.dataset) return;
  cropper.dataset.started = "";
  const [frame, image, slider] = [".frame", "img", "[type=range]"].map((selector) => cropper.querySelector(selector));
  const fields = ["left", "top", "side"].map((name) => cropper.querySelector(`[name=${name}]`));
  await image.decode().catch(() => {});
  const { naturalWidth: width, naturalHeight: height } = image;
  if (!width) return;
  const widest = Math.min(width, height);
  let [left, top, side] = fields.map((field) => Number(field.value));
  side ||= widest;

  function place() {
    [left, top] = [within(left, 0, width - side), within(top, 0, height - side)];
    [left, top, side].forEach((value, at) => (fields[at].value = Math.round(value)));
    const share = (pixels) => `${(100 * pixels) / side}%`;
    Object.assign(image.style, { width: share(width), left: share(-left), top: share(-top) });
    slider.value = (100 * Math.log(widest / side)) / Math.log(MOST_ZOOM);
  }

  function resize(wanted) {
    const change = within(wanted, widest / MOST_ZOOM, widest) - side;
    [left, top, side] = [left - change / 2, top - change / 2, side + change];
    place();
  }

  /** By pixels of the screen. */
  function move(across, down) {
    const scale = side / frame.clientWidth;
    [left, top] = [left - across * scale, top - down * scale];
    place();
  }

  const fingers = new Map();
  const spread = () => {
    const [one, other] = fingers.values();
    return other ? Math.hypot(one.x - other.x, one.y - other.y) : 0;
  };
  frame.addEventListener("pointerdown", (event) => {
    frame.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
  });
  frame.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));
  frame.addEventListener("pointermove", (event) => {
    const [last, before] = [fingers.get(event.pointerId), spread()];
    if (!last) return;
    fingers.set(event.pointerId, event);
    move((event.x - last.x) / fingers.size, (event.y - last.y) / fingers.size);
    if (before && spread()) resize((side * before) / spread());
  });
  frame.addEventListener("wheel", (event) => {
    event.preventDefault();
    resize(side * 1.1 ** Math.sign(event.deltaY));
  }, { passive: false });
  frame.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    move(...ARROWS[event.key].map((way) => way * 12));
  });
  slider.addEventListener("input", () => resize(widest / MOST_ZOOM ** (slider.value / 100)));
  place();
  cropper.classList.add("ready");
}

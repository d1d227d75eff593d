// Keeps frames, and shows the one for the current position. Python has drawn them all.
// This file knows nothing of Jupyter: link.js joins it to a notebook, and a web page can do the same.

const NEAR = 9; // ask for more when a frame within this many stops is missing
const FAR = 16; // and then ask this far each way
const MOST_FRAMES = 300;
const MOST_LAYERS = 1500;
const PIXELS_A_TURN = 600;
const PATIENCE = 2000; // milliseconds, after which an answer is taken for lost
const LOOK = `
  :host { display: block; position: relative; }
  .picture { display: flex; flex-wrap: wrap; background: white; border-radius: 4px; }
  .panel { flex: 1 1 300px; position: relative; contain: strict; }
  .picture:has(> :only-child) { max-width: max(640px, 68%); }
  svg { position: absolute; width: 100%; height: 100%; stroke-linejoin: round; user-select: none; }
  text, tspan { font-family: "DejaVu Sans", system-ui, sans-serif !important; }
  .words { font-size: 16px; line-height: 1.35; padding-top: 4px; }
  .scores { display: flex; flex-wrap: wrap; gap: 0 2em; font-variant-numeric: tabular-nums; }
  .scores b { font-size: 1.1em; }
  .caption { white-space: pre-line; min-height: 2.7em; }
  .turns > :first-child { cursor: grab; touch-action: pan-y; }
  [aria-busy="true"] { opacity: 0.35; transition: opacity 0s 0.2s; }
  .late { position: absolute; inset: 40% 10% auto; padding: 8px; text-align: center; visibility: hidden;
    background: white; color: #222; border: 1px solid; font-size: 16px; }
  [aria-busy="true"] + .late:not(:empty) { visibility: visible; transition: visibility 0s 4s; }`;

function remember(store, key, value, most) {
  store.delete(key);
  store.set(key, value);
  if (store.size > most) store.delete(store.keys().next().value);
}

// Give `parent` exactly `count` children, adding copies of `html` as needed.
function slots(parent, count, html) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.insertAdjacentHTML("beforeend", html);
  return parent.children;
}

function group(layer, innerHTML) {
  return Object.assign(document.createElementNS("http://www.w3.org/2000/svg", "g"), { layer, innerHTML });
}

// Layers that are on show already stay where they are.
function paintPanel(element, { box, layers }, sources) {
  const svg = element.firstChild;
  if (svg.getAttribute("viewBox") !== `${box}`) {
    svg.setAttribute("viewBox", box);
    element.style.aspectRatio = box[2] / box[3];
  }
  const wanted = new Set(layers);
  for (const old of [...svg.children]) if (!wanted.has(old.layer)) old.remove();
  let next = svg.firstChild;
  for (const layer of wanted) {
    if (next?.layer === layer) next = next.nextSibling;
    else svg.insertBefore(group(layer, sources.get(layer)), next);
  }
  while (svg.children.length > wanted.size) svg.lastChild.remove();
}

function paintScores(element, scores) {
  const cells = slots(element, scores.length, "<div><span></span> <b></b></div>");
  for (const [n, [name, value]] of scores.entries()) {
    cells[n].firstChild.textContent = name;
    cells[n].lastChild.textContent = value;
  }
}

// biome-ignore lint/correctness/noUnusedVariables: the script that is joined to this one uses it
class Viewer {
  // `counts` holds each control's number of stops. `request(positions, layerNames)` must answer
  // through `add`, in order, and may leave those layers out. A request replaces the one before.
  // `late` says what to do when a frame is long overdue.
  constructor(host, { alt, counts, request, late = "" }) {
    Object.assign(this, { counts, request, frames: new Map(), layers: new Map(), asked: new Set() });
    this.root = host.attachShadow({ mode: "open" }); // keeps ids and styles apart from the page's
    this.root.innerHTML = `<style>${LOOK}</style><div class="all"><div class="picture" role="img"></div>
      <div class="words" role="status"><div class="scores"></div><div class="caption"></div></div></div>
      <div class="late"></div>`;
    this.root.querySelector(".late").textContent = late;
    for (const part of ["all", "picture", "scores", "caption"]) {
      this[part] = this.root.querySelector(`.${part}`);
    }
    this.picture.ariaLabel = alt;
  }

  add(frame) {
    const names = frame.panels.flatMap((panel) => panel.layers);
    const svg = new Map(names.map((name) => [name, frame.svg[name] ?? this.layers.get(name)]));
    const key = `${frame.position}`;
    this.asked.delete(key);
    if ([...svg.values()].includes(undefined)) return this.#ask(); // it was made for another view
    for (const [name, layer] of svg) remember(this.layers, name, layer, MOST_LAYERS);
    remember(this.frames, key, { ...frame, svg }, MOST_FRAMES);
    // Behind a fast hand, a frame that comes late is still nearer than the one on show.
    if (this.waiting && this.#distance(key) < this.#distance(this.shown)) this.#paint(key);
    if (key === this.awaited) this.awaited = null;
    if (this.waiting && !this.awaited) this.#ask();
  }

  forget() {
    this.frames.clear();
    this.asked.clear();
    this.awaited = this.shown = null;
  }

  // `control` is the number of the control in use, if any.
  show(position, control = this.control) {
    if (control !== this.control) this.heading = 0;
    this.heading = Math.sign(position[control] - this.position?.[control]) || this.heading;
    Object.assign(this, { position, control });
    this.#paint(`${position}`);
    this.#ask();
  }

  get waiting() {
    return this.position !== undefined && this.shown !== `${this.position}`;
  }

  // Step a control to its end, a stop for each screen frame. `move(stop)` must call `show`.
  play(control, move, done) {
    const last = this.counts[control] - 1;
    let moved = performance.now();
    const step = (now) => {
      if (this.position[control] === last) return done();
      this.playing = requestAnimationFrame(step);
      const ready = this.frames.has(`${this.#shifted(control, 1)}`);
      if (now - moved > (ready ? 12 : 300) && !this.waiting) {
        moved = now;
        move(this.position[control] + 1);
      }
      this.show(this.position, control);
    };
    if (this.position[control] === last) move(0);
    this.playing = requestAnimationFrame(step);
  }

  pause() {
    cancelAnimationFrame(this.playing);
  }

  close() {
    this.pause();
    clearTimeout(this.retry);
  }

  // Let a sideways drag on the first panel move a control round and round.
  turnBy(control, move) {
    const { picture } = this; // its panels come and go
    const onFirstPanel = ({ target }) => picture.firstChild?.contains(target);
    picture.classList.add("turns");
    picture.onpointerover = (event) => onFirstPanel(event) && this.show(this.position, control);
    picture.onlostpointercapture = () => (picture.onpointermove = null);
    picture.onpointerdown = (down) => {
      if (!onFirstPanel(down)) return;
      const [start, count] = [this.position[control], this.counts[control]];
      picture.setPointerCapture(down.pointerId);
      picture.onpointermove = ({ x }) => {
        const stop = start + Math.round(((x - down.x) * count) / PIXELS_A_TURN);
        move(((stop % count) + count) % count);
      };
    };
  }

  // How many stops a frame is from the controls.
  #distance(key) {
    if (!key) return Infinity;
    return key.split(",").reduce((sum, stop, n) => sum + Math.abs(stop - this.position[n]), 0);
  }

  #shifted(control, by) {
    return this.position.with(control, this.position[control] + by);
  }

  #missing(reach) {
    const positions = [this.position];
    for (let by = 1; by <= reach && this.control != null; by++) {
      // Behind a moving hand, a few are enough.
      const ways = this.heading && by > 2 ? [this.heading] : [this.heading || 1, -this.heading || -1];
      for (const way of ways) positions.push(this.#shifted(this.control, way * by));
    }
    const exists = (position) => position.every((stop, n) => stop >= 0 && stop < this.counts[n]);
    return positions.filter((position) => exists(position) && !this.frames.has(`${position}`));
  }

  #ask() {
    if (!this.position) return;
    const key = `${this.position}`;
    const urgent = !this.frames.has(key);
    if (urgent && this.awaited) return; // one wait at a time, so that no backlog builds
    if (!urgent && this.#missing(NEAR).every((position) => this.asked.has(`${position}`))) return;
    const wanted = this.#missing(FAR);
    this.asked = new Set(wanted.map(String));
    this.awaited = urgent ? key : null;
    clearTimeout(this.retry);
    if (urgent) this.retry = setTimeout(() => this.#askAgain(), PATIENCE);
    this.request(wanted, [...(this.frames.get(this.shown)?.svg.keys() ?? [])]);
  }

  #askAgain() {
    this.awaited = null;
    if (this.waiting) this.#ask();
  }

  #paint(key) {
    const frame = this.frames.get(key);
    if (frame && key !== this.shown) {
      this.shown = key;
      remember(this.frames, key, frame, MOST_FRAMES);
      const panels = slots(this.picture, frame.panels.length, `<div class="panel"><svg></svg></div>`);
      for (const [n, panel] of frame.panels.entries()) paintPanel(panels[n], panel, frame.svg);
      paintScores(this.scores, Object.entries(frame.scores));
      this.caption.textContent = frame.caption;
      this.all.dataset.position = key;
    }
    this.all.ariaBusy = this.waiting; // a picture that is not the controls' own fades
  }
}

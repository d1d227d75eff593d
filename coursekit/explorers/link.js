// Joins the viewer to a notebook: it follows the ipywidgets controls, and asks the kernel for frames.

const LATE = "Python is busy. If no picture comes, choose Kernel ▸ Restart Kernel and Run All Cells.";

// An explorer's controls, by number. Each is at a stop, counting from 0.
class Controls {
  constructor(links, models) {
    Object.assign(this, { links, models });
  }

  numberOf(name) {
    return this.links.findIndex((link) => link.name === name);
  }

  get position() {
    return this.links.map(({ key, low, step }, n) => Math.round((this.models[n].get(key) - low) / step));
  }

  move(n, stop) {
    const [{ key, low, step }, model] = [this.links[n], this.models[n]];
    const ticks = typeof model.get(key) === "boolean";
    model.set(key, ticks ? stop === 1 : Number((low + stop * step).toPrecision(12)));
    model.save_changes();
  }

  // Move several at once, without a word to `onMove` about the positions in between.
  jump(stops) {
    this.jumping = true;
    for (const [name, stop] of Object.entries(stops)) this.move(this.numberOf(name), stop);
    this.jumping = false;
  }

  onMove(act) {
    for (const [n, { key }] of this.links.entries()) {
      this.models[n].on(`change:${key}`, () => this.jumping || act(n));
    }
  }

  // The controls are not inside the screen's element, and may not be on the page yet.
  listen(kind, act, signal) {
    const handle = (event) => {
      const n = this.links.findIndex(({ id }) => event.target.closest?.(`.control-${id}`));
      if (n >= 0) act(event, n);
    };
    document.addEventListener(kind, handle, { signal, capture: true });
  }
}

// A number typed beside a slider moves it to the nearest stop, which the readout then shows.
function acceptTyping(controls, signal) {
  const onKey = (event) => {
    if (event.key !== "Enter" || !event.target.matches(".widget-readout")) return;
    event.preventDefault();
    event.target.parentElement.querySelector(".noUi-handle").focus();
  };
  const onLeaving = ({ target }, n) => {
    if (!target.matches(".widget-readout")) return;
    const { labels } = controls.links[n];
    if (!labels) return setTimeout(() => controls.move(n, controls.position[n]));
    const typed = parseFloat(target.textContent.replace(",", "."));
    const gaps = labels.map((label) => Math.abs(label - typed));
    if (gaps.every(Number.isFinite)) controls.move(n, gaps.indexOf(Math.min(...gaps)));
    target.textContent = labels[controls.position[n]];
  };
  controls.listen("keydown", onKey, signal);
  controls.listen("focusout", onLeaving, signal);
}

// Draw ahead along the control that a hand is about to use.
function lookAhead(viewer, controls, signal) {
  const onFocus = ({ target }, n) => {
    target.ariaLabel ??= controls.models[n].get("description");
    viewer.show(controls.position, n);
  };
  controls.listen("pointerover", (_, n) => viewer.show(controls.position, n), signal);
  controls.listen("focusin", onFocus, signal);
}

// Returns a function that lets the button up.
function playWith(button, viewer, controls, n) {
  const release = () => {
    button.set("value", false);
    button.save_changes();
  };
  const obey = () => {
    viewer.pause();
    if (button.get("value")) viewer.play(n, (stop) => controls.move(n, stop), release);
  };
  button.on("change:value", obey);
  obey(); // it may have been pressed while this script was loading
  return release;
}

function sendClicks(viewer, model) {
  viewer.picture.onclick = ({ x, y, target }) => {
    const svg = target.closest("svg");
    const at = svg && new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
    if (at) model.send({ click: [at.x, at.y] });
  };
}

// On a small screen, a cell that has just been run would leave its scores out of sight.
function revealOnce(el) {
  const observer = new ResizeObserver(() => {
    if (!el.offsetHeight) return;
    observer.disconnect();
    const justRun = el.closest(".jp-Cell")?.matches(".jp-mod-active, :has(+ .jp-mod-active)");
    if (justRun) el.scrollIntoView({ block: "nearest" });
  });
  observer.observe(el);
}

async function render({ model, el, host, signal }) {
  const widget = (id) => host.getModel(`anywidget:${id}`);
  const links = model.get("controls");
  const controls = new Controls(links, await Promise.all(links.map(({ id }) => widget(id))));
  const [buttonId, played] = model.get("plays") ?? [];
  const button = buttonId && (await widget(buttonId));

  el.classList.add("screen");
  const viewer = new Viewer(el.appendChild(document.createElement("div")), {
    alt: model.get("alt"),
    counts: links.map(({ count }) => count),
    // A message to a lost kernel would be an error.
    request: (want, have) => el.closest(".jupyter-widgets-disconnected") || model.send({ want, have }),
    late: LATE,
  });
  signal.addEventListener("abort", () => viewer.close());
  const start = () => {
    viewer.forget();
    if (model.get("first")) viewer.add(model.get("first"));
    viewer.show(controls.position);
  };
  start();
  model.on("change:first", start);
  controls.onMove((n) => viewer.show(controls.position, n));

  const stopPlaying = button && playWith(button, viewer, controls, controls.numberOf(played));
  model.on("msg:custom", ({ frame, go }) => {
    if (frame) viewer.add(frame);
    if (!go) return;
    stopPlaying?.();
    controls.jump(go);
    viewer.show(controls.position, null);
  });

  const turned = controls.numberOf(model.get("turns"));
  if (turned >= 0) viewer.turnBy(turned, (stop) => controls.move(turned, stop));
  sendClicks(viewer, model);
  lookAhead(viewer, controls, signal);
  acceptTyping(controls, signal);
  revealOnce(el);
}

export default { render };

// Joins the viewer to a notebook: it follows the ipywidgets controls, and asks the kernel for frames.

async function render({ model, el, host, signal }) {
  const controls = model.get("controls");
  const widget = (id) => host.getModel(`anywidget:${id}`);
  const models = await Promise.all(controls.map(({ id }) => widget(id)));
  const numberOf = (name) => controls.findIndex((control) => control.name === name);
  const position = () => controls.map(({ key, low, step }, n) => Math.round((models[n].get(key) - low) / step));
  const move = (n, stop) => {
    const { key, low, step } = controls[n];
    const ticks = typeof models[n].get(key) === "boolean";
    models[n].set(key, ticks ? stop === 1 : Number((low + stop * step).toPrecision(12)));
    models[n].save_changes();
  };

  el.classList.add("screen");
  const viewer = new Viewer(el.appendChild(document.createElement("div")), {
    alt: model.get("alt"),
    counts: controls.map(({ count }) => count),
    request: (want, have) => model.send({ want, have }),
  });
  signal.addEventListener("abort", () => viewer.pause());
  const start = () => {
    viewer.forget();
    if (model.get("first")) viewer.add(model.get("first"));
    viewer.show(position());
  };
  start();
  model.on("change:first", start);

  const [buttonId, played] = model.get("plays") ?? [];
  const button = buttonId && (await widget(buttonId));
  const release = () => {
    button?.set("value", false);
    button?.save_changes();
  };
  const obeyButton = () => {
    viewer.pause();
    if (button?.get("value")) viewer.play(numberOf(played), (stop) => move(numberOf(played), stop), release);
  };
  button?.on("change:value", obeyButton);

  let jumping = false;
  for (const [n, { key }] of controls.entries()) {
    models[n].on(`change:${key}`, () => jumping || viewer.show(position(), n));
  }
  obeyButton(); // it may have been pressed while this script was loading
  model.on("msg:custom", ({ frame, go }) => {
    if (frame) viewer.add(frame);
    if (!go) return;
    release();
    jumping = true;
    for (const [name, stop] of Object.entries(go)) move(numberOf(name), stop);
    jumping = false;
    viewer.show(position(), null);
  });

  if (model.get("turns")) viewer.turnBy(numberOf(model.get("turns")), (stop) => move(numberOf(model.get("turns")), stop));
  viewer.picture.onclick = ({ x, y, target }) => {
    const svg = target.closest("svg");
    const at = svg && new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
    if (at) model.send({ click: [at.x, at.y] });
  };

  // The controls are not inside `el`, and may not be on the page yet.
  const listen = (kind, act) => {
    const handle = (event) => {
      const n = controls.findIndex(({ id }) => event.target.closest?.(`.control-${id}`));
      if (n >= 0) act(event, n);
    };
    document.addEventListener(kind, handle, { signal, capture: true });
  };
  listen("pointerover", (_, n) => viewer.show(position(), n));
  listen("focusin", ({ target }, n) => {
    target.dataset.lmSuppressShortcuts = true; // the arrow keys are the slider's, not Jupyter's
    target.ariaLabel ??= models[n].get("description");
    viewer.show(position(), n);
  });
  listen("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".widget-readout")) return;
    event.preventDefault();
    event.target.blur();
  });
  // A number typed beside a slider moves it to the nearest stop, which the readout then shows.
  listen("focusout", ({ target }, n) => {
    if (!target.matches(".widget-readout")) return;
    const { labels } = controls[n];
    if (!labels) return setTimeout(() => move(n, position()[n]));
    const typed = parseFloat(target.textContent.replace(",", "."));
    const gaps = labels.map((label) => Math.abs(label - typed));
    if (gaps.every(Number.isFinite)) move(n, gaps.indexOf(Math.min(...gaps)));
    target.textContent = labels[position()[n]];
  });
}

export default { render };

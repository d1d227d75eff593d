// Joins the viewer to a page: it follows the form's controls, and loads frames from files.
/* global Viewer */

const FRAMES = new URL("frames/", document.currentScript.src);
const MOST_FILES = 80;
const PLAY_MILLISECONDS = 3000;
const files = new Map();
const all = (selector) => [...document.querySelectorAll(selector)];

async function read(name) {
  const script = Object.assign(document.createElement("script"), { src: new URL(name, FRAMES) });
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  script.remove();
  const bytes = new Blob([Uint8Array.from(atob(script.packed), (letter) => letter.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function load(name) {
  if (files.size > MOST_FILES) files.clear();
  if (!files.has(name)) files.set(name, read(name).catch(() => void files.delete(name)));
  return files.get(name);
}

function bringToLife(explorer) {
  const { folder, alt, counts, scenes, presets, plays, turns, stride, controls, ...film } = JSON.parse(explorer.dataset.film);
  const part = (selector) => explorer.querySelector(selector);
  const inputs = controls.map(({ name }) => part(`[name="${name}"]`));
  const numberOf = (name) => 1 + controls.findIndex((control) => control.name === name); // 0 is the scene
  const [play, menu, reset] = [".play", ".preset", ".reset"].map(part);
  let position, step;

  async function fetchFrame(at) {
    const number = Math.floor(at.reduce((sum, stop, n) => sum * counts[n] + stop) / film.places_a_file);
    const [common, file] = await Promise.all(["common", number].map((name) => load(`${folder}/${name}.js`)));
    part("[role=alert]").textContent = common && file ? "" : "Some pictures did not load. Check the connection, or unzip the whole site.";
    if (!common || !file) return `${at}` === `${position}` && setTimeout(fetchFrame, 2000, at);
    const frame = file.frames.find((one) => `${one.position}` === `${at}`);
    if (!frame) return; // it lies between two of ▶'s stops
    viewer.add({ ...frame, svg: { ...common.svg, ...file.svg } });
    explorer.classList.add("live");
  }
  const viewer = new Viewer(part(".viewer"), { alt, counts, request: (wanted) => wanted.forEach(fetchFrame) });

  function go(to, control = null) {
    const fromPreset = presets.some(([, place]) => `${place.slice(0, -1)}` === `${to.slice(0, -1)}`);
    step = inputs.at(-1).step = fromPreset ? 1 : stride;
    position = to.with(-1, Math.round(to.at(-1) / step) * step);
    controls.forEach(({ name, labels }, n) => {
      const [input, stop] = [inputs[n], position[n + 1]];
      Object.assign(input, { value: stop, checked: stop === 1, disabled: name in scenes[position[0]] });
      if (input.type === "range") input.nextSibling.textContent = input.ariaValueText = labels[stop] || null;
    });
    viewer.show(position, control);
  }
  const move = (n, stop) => go(position.with(n, stop), n);
  const pause = () => {
    viewer.pause();
    if (play) play.ariaPressed = false;
  };
  const choose = (preset) => {
    pause();
    if (menu) menu.selectedIndex = preset;
    go(presets[preset][1]);
  };

  inputs.forEach((input, n) => {
    input.onpointerenter = input.onfocus = () => input.disabled || viewer.show(position, n + 1);
    input.oninput = () => {
      if (input.name === plays) pause();
      else if (menu) menu.selectedIndex = 0;
      move(n + 1, Number(input.type === "checkbox" ? input.checked : input.value));
    };
  });
  menu?.addEventListener("change", () => choose(menu.selectedIndex));
  reset?.addEventListener("click", () => choose(0));
  play?.addEventListener("click", () => {
    if (play.ariaPressed === "true") return pause();
    play.ariaPressed = true;
    const n = numberOf(plays);
    let due = 0; // there are few stops here, so each must stay on show for longer
    const advance = (stop) => {
      if (performance.now() < due) return;
      due = performance.now() + (step * PLAY_MILLISECONDS) / counts[n] - 8;
      move(n, Math.ceil(stop / step) * step);
    };
    viewer.play(n, advance, pause);
  });
  choose(0);
  if (turns) fetchFrame(position).then(() => viewer.turnBy(numberOf(turns), (stop) => move(numberOf(turns), stop)));
}

all(".explorer").forEach(bringToLife);

document.querySelector(".theme").onclick = () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
  localStorage.courseTheme = style.colorScheme;
};

const contents = document.querySelector("[popover]");
contents.addEventListener("click", ({ target }) => target.href && contents.togglePopover(false));

for (const button of all("[data-print]")) {
  button.onclick = () => {
    const folds = all("details:not(.code)").map((fold) => [fold, fold.open]);
    for (const [fold] of folds) fold.open = button.dataset.print === "answers";
    const restore = () => {
      for (const [fold, open] of folds) fold.open = open;
    };
    addEventListener("afterprint", restore, { once: true });
    print();
  };
}

// What scrolls sideways must be in reach of the keyboard.
const watcher = new ResizeObserver((changes) => {
  for (const { target } of changes) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
});
for (const part of all("pre, table, .output, math[display]")) watcher.observe(part);

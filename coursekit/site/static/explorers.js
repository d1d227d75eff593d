// Joins the viewer to a page: it follows the form's controls, and loads frames from files.
/* global Viewer */

const FRAMES = new URL("../frames/", document.currentScript.src);
const MOST_FILES = 80;
const PLAY_MILLISECONDS = 3000;
const NOT_LOADED = "Some pictures did not load. Check the connection, or unzip the whole site.";
const SLIDE_PIXELS = 8; // a finger that has gone this far sideways is sliding, and not scrolling

async function readFrames(name) {
  const script = Object.assign(document.createElement("script"), { src: new URL(name, FRAMES) });
  const loaded = new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  await loaded.finally(() => script.remove());
  const bytes = new Blob([Uint8Array.from(atob(script.packed), (letter) => letter.charCodeAt(0))]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

// A slider jumps to a finger as soon as it lands. Hold that back until it is not a scroll.
function unlessScrolling(input, accept, undo) {
  let start = null;
  let held = null;
  const release = () => {
    start = null;
    if (held !== null) accept(held);
    held = null;
  };
  input.onpointerdown = ({ pointerType, clientX }) => {
    start = pointerType === "touch" ? clientX : null;
    held = null;
  };
  input.onpointermove = ({ clientX }) => {
    if (start !== null && Math.abs(clientX - start) > SLIDE_PIXELS) release();
  };
  input.onpointerup = release;
  input.onkeydown = () => {
    start = held = null;
  };
  input.oninput = () => {
    if (start === null) return accept(Number(input.value));
    held = Number(input.value);
    undo();
  };
}

// A position is a scene, and then a stop for each control. So the controls are numbered from 1.
class Explorer {
  constructor(root) {
    this.root = root;
    this.film = JSON.parse(root.dataset.film);
    this.files = new Map();
    this.inputs = this.film.controls.map(({ name }) => this.part(`[name="${name}"]`));
    this.playButton = this.part(".play");
    this.presetMenu = this.part(".preset");
    const { alt, counts, turns } = this.film;
    const request = (positions) => positions.map((position) => this.fetchFrame(position));
    this.viewer = new Viewer(this.part(".viewer"), { alt, counts, request });
    this.viewer.root.querySelector(".words").part = "words"; // for site.css to keep in view

    for (const [index, input] of this.inputs.entries()) this.follow(input, index + 1);
    this.presetMenu?.addEventListener("change", () => this.choose(this.presetMenu.selectedIndex));
    this.part(".reset")?.addEventListener("click", () => this.choose(0));
    this.playButton?.addEventListener("click", () => this.togglePlay());
    this.choose(0);
    if (turns) this.turnBy(this.numberOf(turns));
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  numberOf(name) {
    return 1 + this.film.controls.findIndex((control) => control.name === name);
  }

  // A file that fails is forgotten, and the viewer asks for it again.
  load(name) {
    if (this.files.size > MOST_FILES) this.files.clear();
    if (!this.files.has(name)) {
      const forget = () => void this.files.delete(name);
      this.files.set(name, readFrames(`${this.film.folder}/${name}.js`).catch(forget));
    }
    return this.files.get(name);
  }

  async fetchFrame(position) {
    const { counts, placesAFile } = this.film;
    const index = position.reduce((sum, stop, n) => sum * counts[n] + stop);
    const [common, file] = await Promise.all([this.load("common"), this.load(Math.floor(index / placesAFile))]);
    this.part("[role=alert]").textContent = common && file ? "" : NOT_LOADED;
    if (!common || !file) return;
    const frame = file.frames.find((one) => `${one.position}` === `${position}`);
    if (!frame) return; // it lies between two of ▶'s stops
    this.viewer.add({ ...frame, svg: { ...common.svg, ...file.svg } });
    this.root.classList.add("live");
  }

  follow(input, control) {
    const moved = (stop) => {
      if (input.name === this.film.plays) this.pause();
      else if (this.presetMenu) this.presetMenu.selectedIndex = 0;
      this.move(control, stop);
    };
    input.onpointerenter = input.onfocus = () => input.disabled || this.viewer.show(this.position, control);
    if (input.type === "range") unlessScrolling(input, moved, () => this.setInputs());
    else input.oninput = () => moved(Number(input.type === "checkbox" ? input.checked : input.value));
  }

  go(to, control = null) {
    const fromPreset = this.film.presets.some(([, place]) => `${place.slice(0, -1)}` === `${to.slice(0, -1)}`);
    this.step = fromPreset ? 1 : this.film.stride;
    this.position = to.with(-1, Math.round(to.at(-1) / this.step) * this.step);
    this.setInputs();
    this.viewer.show(this.position, control);
  }

  move(control, stop) {
    this.go(this.position.with(control, stop), control);
  }

  setInputs() {
    const [scene, ...stops] = this.position;
    this.inputs.at(-1).step = this.step;
    this.film.controls.forEach(({ name, labels }, n) => {
      const [input, stop] = [this.inputs[n], stops[n]];
      Object.assign(input, { value: stop, checked: stop === 1, disabled: name in this.film.scenes[scene] });
      if (input.type === "range") input.nextSibling.textContent = input.ariaValueText = labels[stop] || null;
    });
  }

  choose(preset) {
    this.pause();
    if (this.presetMenu) this.presetMenu.selectedIndex = preset;
    this.go(this.film.presets[preset][1]);
  }

  pause() {
    this.viewer.pause();
    if (this.playButton) this.playButton.ariaPressed = false;
  }

  togglePlay() {
    if (this.playButton.ariaPressed === "true") return this.pause();
    this.playButton.ariaPressed = true;
    const control = this.numberOf(this.film.plays);
    let due = 0; // there are few stops here, so each must stay on show for longer
    const advance = (stop) => {
      if (performance.now() < due) return;
      due = performance.now() + (this.step * PLAY_MILLISECONDS) / this.film.counts[control] - 8;
      this.move(control, Math.ceil(stop / this.step) * this.step);
    };
    this.viewer.play(control, advance, () => this.pause());
  }

  turnBy(control) {
    this.viewer.turnBy(control, (stop) => this.move(control, stop));
  }
}

for (const root of document.querySelectorAll(".explorer")) new Explorer(root);

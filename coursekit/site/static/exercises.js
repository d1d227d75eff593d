// The editors. Python runs and judges an answer: this only shows what it says.
/* global answers, codeInput, Endless, Prism, Python, workbook */

const FROM_FILES = location.protocol === "file:";
const HOW_TO_SERVE =
  "A page opened from a file cannot start Python. Open a terminal in the folder that holds index.html, " +
  "run “python -m http.server -b 127.0.0.1”, and go to http://127.0.0.1:8000.";
const NOT_KEPT = "This browser will not keep your answers. Download them, at the foot of the page, before you leave.";

function element(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}

// One bar for the page. It is put beside the exercise in use.
const loading = element("label", "loading", "");
loading.append(document.createElement("span"), document.createElement("progress"));
const python = new Python((share) => {
  if (share === null) return loading.remove();
  const megabytes = Math.round(workbook.bytes / 1e6);
  loading.firstChild.textContent = share < 1 ? `Loading Python (${megabytes} MB)` : "Starting Python";
  loading.lastChild.value = share;
  if (!loading.isConnected) Exercise.inUse.buttons.append(loading);
});

function shown({ html, text, error }) {
  if (html) return Object.assign(element("div", "verdict"), { innerHTML: html });
  return element("pre", error ? "output error" : "output", error ?? text);
}

function failure(error) {
  if (error instanceof Endless) return shown({ html: error.message });
  return shown({ error: `Python stopped: ${error.message}. Try again.` });
}

class Exercise {
  static inUse;

  constructor(root) {
    this.root = root;
    this.key = root.dataset.key;
    [this.editor, this.buttons, this.result] = root.children;
    this.blank = this.editor.value;
    this.editor.value = answers.get(this.key).source ?? this.blank;
    const textarea = root.querySelector("textarea");
    for (const help of ["autocapitalize", "autocorrect", "autocomplete"]) textarea.setAttribute(help, "off");

    textarea.addEventListener("focus", () => this.begin());
    textarea.addEventListener("input", () => this.edited());
    root.addEventListener("keydown", (event) => this.runOnShiftEnter(event), { capture: true });
    root.querySelector(".run").onclick = () => this.run();
    root.querySelector(".restart").onclick = () => this.restart();
  }

  // Python loads while the reader writes. If that fails, the run tries again and says why.
  begin() {
    Exercise.inUse = this;
    if (loading.isConnected) this.buttons.append(loading);
    if (!FROM_FILES) python.start().catch(() => {});
    this.keep({});
  }

  keep(changes) {
    if (answers.update(this.key, changes) || this.root.querySelector(".not-kept")) return;
    this.buttons.after(element("p", "not-kept", NOT_KEPT));
  }

  edited() {
    this.keep({ source: this.editor.value });
    this.result.classList.add("outdated");
  }

  restart() {
    if (this.editor.value === this.blank || !confirm("Delete your code in this exercise?")) return;
    this.editor.value = this.blank;
    this.keep({ source: undefined, passed: false });
    this.result.replaceChildren();
  }

  runOnShiftEnter(event) {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation(); // or the editor adds a line
    this.run();
  }

  // This cell, after those that it builds on.
  cells() {
    const all = [...document.querySelectorAll(".given, .exercise")];
    return all.slice(0, all.indexOf(this.root) + 1).map((cell) => ({
      given: cell.matches(".given"),
      title: cell.ariaLabel,
      source: cell.dataset.source ?? cell.firstElementChild.value,
    }));
  }

  async run() {
    if (this.result.ariaBusy === "true") return;
    this.result.classList.remove("outdated");
    if (FROM_FILES) return this.result.replaceChildren(element("p", "", HOW_TO_SERVE));
    this.begin();
    this.result.ariaBusy = true;
    this.result.replaceChildren(element("p", "", "Running…"));
    try {
      const { outputs, passed } = await python.run(this.cells());
      this.result.replaceChildren(...outputs.map(shown));
      if (!outputs.length) this.result.append(element("p", "", "It ran with no error. This cell checks nothing."));
      this.keep({ passed });
    } catch (error) {
      this.result.replaceChildren(failure(error));
      if (error instanceof Endless) {
        this.keep({ passed: false });
        this.begin();
      }
    }
    for (const code of this.result.querySelectorAll("pre")) code.translate = false;
    this.result.ariaBusy = false;
  }
}

// A colon indents the next line, as an opening bracket would. Nothing closes it.
const BRACKETS = { ":": "\0" };
// Its own note on Tab comes and goes with the focus, which moves the buttons from under a click.
const NO_NOTES = { tabForIndentation: "", tabForNavigation: "" };
const indent = new codeInput.plugins.Indent(true, 4, BRACKETS, true, NO_NOTES);
codeInput.registerTemplate("python", new codeInput.templates.Prism(Prism, [indent]));
for (const root of document.querySelectorAll(".exercise")) new Exercise(root);

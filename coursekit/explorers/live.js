// Looks after one box of controls: it keeps their keys from Jupyter, and notices a lost kernel.

const FOLD = ".jupyter-widget-Collapse-header";
const LOST = ["restarting", "autorestarting", "dead"];

// live.css hides a box whose link is down. ipywidgets marks that only at a restart from the menu.
function followKernel(kernel, box, signal) {
  let lost = false;
  const update = () => {
    lost ||= kernel.isDisposed || LOST.includes(kernel.status);
    box.comm_live = !lost && kernel.connectionStatus === "connected";
  };
  for (const news of [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]) {
    news.connect(update);
    signal.addEventListener("abort", () => news.disconnect(update));
  }
}

// Saving and running still work from a control. A button has no use for the arrows, and slides do.
function isForJupyter({ key, ctrlKey, metaKey, shiftKey, target }) {
  if (ctrlKey || metaKey) return key === "s" || key === "Enter";
  if (key === "Enter") return shiftKey;
  return key.startsWith("Arrow") && target.matches(`button, [type=checkbox], ${FOLD}`);
}

function onKey(event) {
  const { key, target } = event;
  target.toggleAttribute("data-lm-suppress-shortcuts", !isForJupyter(event));
  if (key === "Escape") target.closest(".jp-Cell").focus();
  if (target.matches(FOLD) && (key === " " || key === "Enter") && !isForJupyter(event)) {
    event.preventDefault();
    target.click();
  }
}

// A press on a slider's track moves the handle, and should give it the keys too.
function onPress(event) {
  const handle = event.target.closest(".slider-container")?.querySelector(".noUi-handle");
  if (!handle) return;
  event.preventDefault();
  handle.focus({ preventScroll: true });
}

// After a click on the blank part of a slide, Jupyter would leave the keys with nobody.
function keepSlideKeys(event, selector) {
  const cell = document.activeElement.closest(".jp-Deck .jp-Cell");
  const onBlank = event.target.closest(".jp-Deck") && !event.target.closest(".jp-Cell, .jp-Toolbar");
  if (!onBlank || !cell?.querySelector(selector)) return;
  event.preventDefault();
  cell.focus({ preventScroll: true });
}

async function initialize({ model, signal }) {
  const selector = `.live-${model.get("box")}`;
  const listen = (kind, act) => addEventListener(kind, act, { signal, capture: true });
  listen("keydown", (event) => {
    // ipywidgets leaves a fold's title out of Tab's round.
    for (const fold of document.querySelectorAll(`${selector} ${FOLD}`)) {
      Object.assign(fold, { tabIndex: 0, role: "button" });
    }
    if (event.target.closest(selector)) onKey(event);
  });
  listen("mousedown", (event) => (event.target.closest(selector) ? onPress(event) : keepSlideKeys(event, selector)));

  const manager = model.widget_manager;
  followKernel(manager.kernel, await manager.get_model(model.get("box")), signal);
}

export default { initialize };

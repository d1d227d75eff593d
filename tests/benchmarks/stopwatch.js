// Times each move in a cell, from its input event to the screen frame that shows its picture.
// The end is Chromium's own presentation time (Element Timing), so it includes rasterising.
globalThis.stopwatch = (cell) => {
  cell.stop?.abort(); // the cell may have shown something else before
  cell.stop = new AbortController();
  const { signal } = cell.stop;
  const log = { moves: [], painted: [] };
  let input, waiting = [];
  const pending = new Map();
  const watch = (Observer, react, ...what) => {
    const observer = new Observer(react);
    observer.observe(...what);
    signal.addEventListener("abort", () => observer.disconnect());
  };
  watch(PerformanceObserver, (list) => {
    for (const { identifier, renderTime, element } of list.getEntries()) {
      if (element?.tagName === "P") element.remove();
      if (!pending.has(identifier)) continue;
      for (const { at, ready } of pending.get(identifier)) log.moves.push([renderTime - at, ready]);
      log.painted.push(renderTime);
      pending.delete(identifier);
    }
  }, { type: "element" });
  const time = (element, moves) => {
    const name = `${Math.random()}`;
    element.setAttribute("elementtiming", name);
    pending.set(name, moves.splice(0));
  };
  const onInput = ({ type, timeStamp }) => {
    input = timeStamp;
    if (type === "change" || (type === "click" && log.clicks)) waiting.push({ at: input, ready: false });
  };
  for (const kind of ["keydown", "mousemove", "mousedown", "change", "click"]) {
    addEventListener(kind, onInput, { capture: true, signal });
  }

  const all = cell.querySelector(".screen > div")?.shadowRoot.querySelector(".all");
  watch(MutationObserver, (changes) => {
    if (changes.some(({ target, oldValue }) => target.ariaValueText !== oldValue)) {
      waiting.push({ at: input, ready: all?.ariaBusy === "false" });
    }
  }, cell, { subtree: true, attributeFilter: ["aria-valuetext"], attributeOldValue: true });

  if (all) {
    // SVG reports no times, so a dot of text is painted along with it.
    const corner = document.body.appendChild(document.createElement("div"));
    corner.style.cssText = "position:fixed; top:0; right:0; width:9px; height:20px; contain:strict";
    watch(MutationObserver, () =>
      queueMicrotask(() => {
        corner.insertAdjacentHTML("beforeend", "<p style='position:absolute; margin:0'>.</p>");
        time(corner.lastChild, all.ariaBusy === "true" ? [] : waiting);
      }),
    all, { attributeFilter: ["data-position"] });
  } else {
    let source = cell.querySelector(".jp-OutputArea img").src;
    watch(MutationObserver, () => {
      const image = cell.querySelector(".jp-OutputArea img");
      if (!image || image.src === source) return;
      source = image.src;
      time(image, waiting);
    }, cell, { subtree: true, childList: true, attributeFilter: ["src"] });
  }
  log.clear = () => {
    log.moves = [];
    log.painted = [];
    waiting = [];
  };
  cell.log = log;
};

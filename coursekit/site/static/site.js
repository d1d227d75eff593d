// What every page does: the theme, the menu, printing, and hints that something scrolls.

document.querySelector(".theme").onclick = () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
  try {
    localStorage.courseTheme = style.colorScheme;
  } catch {
    // With storage blocked, the choice lasts for this page.
  }
};

const contents = document.querySelector("[popover]");
contents.addEventListener("click", ({ target }) => target.href && contents.togglePopover(false));

async function printAs(kind) {
  const stills = [...document.querySelectorAll(".stills img")]; // only paper needs them
  for (const still of stills) still.loading = "eager";
  await Promise.allSettled(stills.map((still) => still.decode()));

  const folds = [...document.querySelectorAll("details:not(.code)")];
  const wereOpen = folds.filter((fold) => fold.open);
  for (const fold of folds) fold.open = kind === "answers";
  document.body.dataset.printing = kind;
  const restore = () => {
    for (const fold of folds) fold.open = wereOpen.includes(fold);
    delete document.body.dataset.printing;
  };
  addEventListener("afterprint", restore, { once: true });
  print();
}
for (const button of document.querySelectorAll("[data-print]")) {
  button.onclick = () => printAs(button.dataset.print);
}

// What scrolls sideways says so, and is in reach of the keyboard.
const watcher = new ResizeObserver((changes) => {
  requestAnimationFrame(() => {
    for (const { target } of changes) {
      if (target.classList.toggle("scrolls", target.scrollWidth > target.clientWidth + 1)) target.tabIndex = 0;
    }
  });
});
for (const part of document.querySelectorAll("pre, table, .output, .formula")) watcher.observe(part);

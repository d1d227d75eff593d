// Keeps the reader's answers in this browser, ticks those that are passed, and downloads them.

const workbook = JSON.parse(document.getElementById("workbook").textContent);

const answers = {
  unsaved: new Map(), // what storage has refused

  get(key) {
    try {
      return this.unsaved.get(key) ?? JSON.parse(localStorage.getItem(`${workbook.course}/${key}`)) ?? {};
    } catch {
      return {};
    }
  },

  // An answer has `source` and `passed`. Returns whether it will outlast this page.
  update(key, changes) {
    const answer = { ...this.get(key), ...changes };
    try {
      localStorage.setItem(`${workbook.course}/${key}`, JSON.stringify(answer));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, answer);
    }
    if ("passed" in changes) showMarks();
    return !this.unsaved.has(key);
  },
};

function showMarks() {
  for (const mark of document.querySelectorAll("[data-mark]")) {
    const { passed = false } = answers.get(mark.dataset.mark);
    mark.classList.toggle("passed", passed);
    mark.ariaLabel = `${mark.title}, ${passed ? "passed" : "not passed"}`;
  }
}

function answersAsPython() {
  const cells = [];
  for (const lesson of workbook.lessons) {
    for (const { key, title } of lesson.exercises) {
      const { source, passed } = answers.get(key);
      if (source) cells.push(`# %% ${lesson.title}: ${title}${passed ? " (passed)" : ""}\n${source}\n`);
    }
  }
  return cells.join("\n\n") || "# This browser holds no answers yet.\n";
}

for (const button of document.querySelectorAll(".save-answers")) {
  button.onclick = () => {
    const href = URL.createObjectURL(new Blob([answersAsPython()], { type: "text/x-python" }));
    Object.assign(document.createElement("a"), { href, download: `${workbook.course}-answers.py` }).click();
  };
}

showMarks();
addEventListener("pageshow", showMarks); // after Back
addEventListener("storage", showMarks); // from another tab

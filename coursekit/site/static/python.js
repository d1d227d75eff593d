// Starts worker.js when it is first wanted, and ends it when a cell does not finish.
/* global workbook */

const WORKER = new URL("worker.js", document.currentScript.src);

// Its message is the verdict, as HTML.
class Endless extends Error {}

// biome-ignore lint/correctness/noUnusedVariables: exercises.js uses it
class Python {
  constructor(showProgress) {
    this.showProgress = showProgress; // takes the share downloaded, or null at the end
    this.queue = Promise.resolve();
  }

  start() {
    if (!this.started) {
      this.worker = new Worker(WORKER, { type: "module" });
      this.showProgress(0);
      this.started = this.#ask(workbook).finally(() => this.showProgress(null));
    }
    return this.started;
  }

  // Runs the last of the cells, after any that are waiting. Gives `outputs` and `passed`.
  run(cells) {
    const result = this.queue.then(() => this.start()).then(() => this.#ask({ cells }));
    this.queue = result.catch(() => {});
    return result;
  }

  async #ask(message) {
    let timer;
    try {
      return await new Promise((resolve, reject) => {
        this.worker.onerror = (event) => reject(new Error(event.message || "its files did not load"));
        this.worker.onmessage = ({ data }) => {
          if ("received" in data) this.showProgress(data.received / workbook.bytes);
          if ("done" in data) resolve(data.done);
          if ("failed" in data) reject(new Error(data.failed));
          if ("limit" in data) {
            clearTimeout(timer);
            timer = setTimeout(() => reject(new Endless(data.limit.verdict)), 1000 * data.limit.seconds);
          }
        };
        this.worker.postMessage(message);
      });
    } catch (error) {
      this.worker.terminate();
      this.started = null;
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}

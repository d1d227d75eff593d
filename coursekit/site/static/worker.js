// Python, off the page's thread, so that the page can end it. python.js is the other half.

import createPyodideModule from "../runtime/pyodide.asm.js";
import { loadPyodide } from "../runtime/pyodide.js";

const SITE = new URL("..", import.meta.url);
let run;

async function download(address, count) {
  const response = await fetch(new URL(address, SITE));
  if (!response.ok) throw new Error(`${address} gives ${response.status}`);
  const transform = (chunk, stream) => {
    count(chunk.length);
    stream.enqueue(chunk);
  };
  let bytes = response.body.pipeThrough(new TransformStream({ transform }));
  if (address.endsWith(".zz")) bytes = bytes.pipeThrough(new DecompressionStream("deflate"));
  return new Response(bytes).arrayBuffer();
}

async function downloadAll(addresses) {
  let received = 0;
  const count = (bytes) => {
    received += bytes;
    postMessage({ received });
  };
  const named = Object.entries(addresses).map(async ([name, address]) => [
    name.replace(/\.zz$/, ""),
    await download(address, count),
  ]);
  return Object.fromEntries(await Promise.all(named));
}

async function start({ files: addresses, course }) {
  const files = await downloadAll(addresses);
  // Pyodide would wait for ever, and say nothing.
  if (!WebAssembly.validate(files["pyodide.asm.wasm"])) throw new Error("this browser is too old for it");
  // Pyodide fetches its own files, with no progress. From here on it gets those above, and no others.
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) => new Response(files[`${url}`.split("/").at(-1)], { headers });

  const pyodide = await loadPyodide({ indexURL: `${SITE}runtime/`, createPyodideModule, stdin: () => null });
  pyodide.unpackArchive(files["numpy.zip"], "zip", { extractDir: "/lib/numpy" });
  pyodide.unpackArchive(files["course.zip"], "zip", { extractDir: "/home" });
  pyodide.pyimport("sys").path.extend(pyodide.toPy(["/lib/numpy", `/home/${course}`]));
  pyodide.FS.chdir(`/home/${course}/notebooks`);
  pyodide.pyimport("numpy");
  run = pyodide.pyimport("coursekit.site.in_browser").run;
}

self.onmessage = async ({ data }) => {
  try {
    if (data.cells) {
      const setLimit = (seconds, verdict) => postMessage({ limit: { seconds, verdict } });
      const result = run(JSON.stringify(data.cells), setLimit);
      postMessage({ done: JSON.parse(result) });
    } else {
      await start(data);
      postMessage({ done: {} });
    }
  } catch (error) {
    postMessage({ failed: error.message ?? `${error}` });
  }
};

// The way to the engine. Each call has a worker to itself, so none waits for another, and a call is
// cancelled by ending its worker.

import { pageData } from "#pages/dom.js";

/** @import { Calls, Catalogue, FileProgress } from "#app/calls.js" */
/** @import { Geometry } from "#pages/grid.js" */

const MOST_IDLE_WORKERS = 2;

/** @typedef {{ worker: string, engine: string, geometries: Record<string, Geometry> }} Embedded */

const embedded = /** @type {Embedded} */ (pageData());
/** That of each plain board, by its box, such as `2x3`. */
export const plainGeometries = embedded.geometries;
const script = URL.createObjectURL(new Blob([embedded.worker], { type: "text/javascript" }));
/** @type {Worker[]} */
const idle = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Promise<Catalogue> | undefined} */
let names;

async function compile() {
  const text = atob(embedded.engine);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unzipped).arrayBuffer());
}

/** @param {WebAssembly.Module} engine */
function startWorker(engine) {
  const worker = new Worker(script);
  worker.postMessage(engine);
  return worker;
}

/**
 * Asks the engine. A refusal is an `Error` whose message says why.
 * @template {keyof Calls} Name
 * @param {Name} call
 * @param {Calls[Name][0]} request
 * @param {AbortSignal} [signal]
 * @param {(progress: FileProgress) => void} [onProgress]
 * @returns {Promise<Calls[Name][1]>}
 */
export async function ask(call, request, signal, onProgress) {
  compiled ??= compile();
  const engine = await compiled;
  signal?.throwIfAborted();
  const worker = idle.pop() ?? startWorker(engine);
  return new Promise((resolve, reject) => {
    const cancel = () => end(false, () => reject(signal?.reason));
    /** @type {(isFit: boolean, settle: () => void) => void} */
    const end = (isFit, settle) => {
      signal?.removeEventListener("abort", cancel);
      worker.onmessage = null;
      if (isFit && idle.length < MOST_IDLE_WORKERS) idle.push(worker);
      else worker.terminate();
      settle();
    };
    signal?.addEventListener("abort", cancel);
    worker.onerror = () => end(false, () => reject(new Error("the engine could not be started")));
    worker.onmessage = ({ data }) => {
      if (data.progress) onProgress?.(data.progress);
      else if (data.error) end(false, () => reject(new Error(data.error)));
      // WebAssembly never gives memory back, so a worker that has held a file is not kept.
      else end(call !== "file", () => resolve(data.result));
    };
    worker.postMessage({ call, ...request });
  });
}

/** The sizes, rules and strategies that the engine knows. */
export function catalogue() {
  names ??= ask("catalogue", {});
  return names;
}

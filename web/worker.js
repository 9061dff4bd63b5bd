// The worker, in which the engine runs. It gets the compiled engine first, and then one request at
// a time. Nothing here can be interrupted: to cancel, the page ends the whole worker.

const MILLISECONDS_BETWEEN_REPORTS = 100;
/** A step takes from one puzzle to enough of them to fill the engine's lanes. */
const [LEAST_EFFORT, MOST_EFFORT] = [1 << 6, 1 << 18];

/** The File view has the same limit for a file that is not compressed. */
const MOST_UNPACKED_MEGABYTES = 200;

/**
 * The bytes of a file, or what they unpack to if they are gzip.
 * @param {File} file
 */
async function contentOf(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return new Uint8Array(await file.arrayBuffer());
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts = [];
  for (let bytes = 0; bytes <= MOST_UNPACKED_MEGABYTES * 1e6; ) {
    const { value } = await reader.read().catch(() => {
      throw "this gzip file is damaged, or is several joined together; unpack it first";
    });
    if (!value) return new Uint8Array(await new Blob(parts).arrayBuffer());
    parts.push(value);
    bytes += value.length;
  }
  throw `this file unpacks to more than the limit of ${MOST_UNPACKED_MEGABYTES} MB`;
}

/**
 * Runs a job over a file, and reports its progress as it goes.
 * @param {{ file: File }} request
 */
async function runFile({ file, ...request }) {
  const bytes = await contentOf(file);
  const job = new wasm_bindgen.FileJob(bytes, JSON.stringify(request));
  try {
    // The browser may keep a blob on disk, which it cannot do with an array.
    const parts = [];
    let [effort, reported, engineMilliseconds] = [LEAST_EFFORT, performance.now(), 0];
    for (;;) {
      const began = performance.now();
      const part = job.step(effort);
      engineMilliseconds += performance.now() - began;
      if (!part) break;
      parts.push(new Blob([part]));
      const now = performance.now();
      const isQuick = now - began < MILLISECONDS_BETWEEN_REPORTS;
      effort = isQuick ? Math.min(effort * 2, MOST_EFFORT) : Math.max(effort / 2, LEAST_EFFORT);
      if (now - reported < MILLISECONDS_BETWEEN_REPORTS) continue;
      postMessage({ progress: JSON.parse(job.findings()) });
      reported = now;
    }
    return { ...JSON.parse(job.findings()), output: new Blob(parts), engineMilliseconds };
  } finally {
    job.free();
  }
}

addEventListener("message", async ({ data }) => {
  try {
    if (data instanceof WebAssembly.Module) wasm_bindgen.initSync({ module: data });
    else if (data.file) postMessage({ result: await runFile(data) });
    else postMessage({ result: JSON.parse(wasm_bindgen.answer(JSON.stringify(data))) });
  } catch (error) {
    // The engine refuses with a sentence. Anything else is a crash, such as memory running out.
    postMessage({ error: typeof error === "string" ? error : `the engine stopped (${error})` });
  }
});

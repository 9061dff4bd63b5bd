// Solving, checking or rating a whole collection. The job goes on while other views are shown.

import { card, headline, menu, row, tools } from "#app/controls.js";
import { ask } from "#app/engine.js";
import { Task } from "#app/task.js";
import { button, counted, grouped, html } from "#pages/dom.js";

/** @import { FileProgress, Findings } from "#app/calls.js" */

/** The worker holds the whole file, and a phone has little memory to spare. */
const MOST_MEGABYTES = 200;

const JOBS = {
  solve: ["Solve", "Solving"],
  check: ["Check", "Checking"],
  rate: ["Rate", "Rating"],
  stats: ["Statistics", "Counting"],
};

const task = new Task();
const picker = html("input", { type: "file", class: "unseen" });
const chosenName = html("b", {}, "Drop a file here, or choose one");
const format = menu("Result as", [
  ["csv", "CSV"],
  ["jsonl", "JSON Lines"],
]);
const encoding = menu("Encoding", [
  ["utf-8", "UTF-8"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["shift_jis", "Japanese"],
  ["gb18030", "Chinese"],
  ["euc-kr", "Korean"],
]);
const starts = Object.entries(JOBS).map(([job, [name, label]]) =>
  button(name, () => start(job, label), { class: "primary", disabled: "" }),
);
const nested = html("input", { type: "checkbox", checked: "" });
const puzzles = html("input", { type: "text", placeholder: "found by itself" });
const answers = html("input", { type: "text", placeholder: "found by itself" });
const reference = html("input", { type: "text", placeholder: "none: by the rules" });
const strict = html("input", { type: "checkbox" });
const bar = html("progress", { "aria-label": "Progress", hidden: "" });
const results = html("div", { class: "narrow" });
/** @type {File | undefined} */
let chosen;
let lastJob = "solve";

const about = `Puzzles of any size, in any text layout, CSV or JSON, plain or in gzip, up to ${MOST_MEGABYTES} MB. The file never leaves this device.`;
const columnChoices = html(
  "details",
  {},
  html("summary", {}, "Columns"),
  row(
    html("label", { class: "field" }, "Column of puzzles", puzzles),
    html("label", { class: "field" }, "Column of answers", answers),
    html("label", { class: "field" }, "Column to mark against", reference),
  ),
  html("label", { class: "option" }, strict, "Only what <answer> tags hold is an answer"),
);
const view = html(
  "div",
  { class: "narrow" },
  card(
    "A collection",
    html("label", { class: "drop" }, picker, chosenName, html("span", { class: "muted" }, about)),
    row(encoding.field, format.field, tools(...starts)),
    task.element,
    bar,
    html("label", { class: "option" }, nested, "Rate the very hardest in full, at seconds each"),
    columnChoices,
  ),
  results,
);
picker.addEventListener("change", () => {
  if (picker.files?.[0]) takeFile(picker.files[0]);
  // The same file, once edited, can be chosen again.
  picker.value = "";
});

/** @type {import("#app/main.js").View} */
export const showFile = (root) => root.append(view);

/** @param {File} file */
export function takeFile(file) {
  const megabytes = file.size / 1e6;
  chosen = megabytes <= MOST_MEGABYTES ? file : undefined;
  const size = megabytes < 1 ? `${Math.ceil(file.size / 1e3)} kB` : `${megabytes.toFixed(1)} MB`;
  chosenName.textContent = `${file.name} (${size})`;
  for (const control of starts) control.disabled = !chosen;
  task.clear();
  showResults();
  if (chosen) return;
  const advice = `The limit is ${MOST_MEGABYTES} MB. Split the file, or use the ninefold command.`;
  showResults(
    html("section", { class: "card", role: "alert" }, ...headline("red", "Too large", advice)),
  );
}

/**
 * @param {string} job
 * @param {string} label
 */
function start(job, label) {
  const [file, ending] = [chosen, format.select.value];
  if (!file) return;
  const choices = { format: ending, encoding: encoding.select.value, nested: nested.checked };
  const request = { file, job, ...columns(), ...choices };
  lastJob = job;
  task.run(label, async (signal) => {
    const began = performance.now();
    const reset = () => {
      bar.hidden = true;
      showResults();
    };
    signal.addEventListener("abort", reset);
    showResults();
    bar.value = 0;
    bar.hidden = false;
    const report = (/** @type {FileProgress} */ progress) => {
      bar.value = progress.share;
      showResults(html("p", { class: "muted" }, `${counted(progress.puzzles, "puzzle")} so far`));
    };
    const done = await ask("file", request, signal, report).catch((error) => {
      if (!signal.aborted) reset();
      if (error.message.endsWith("under Columns")) columnChoices.open = true;
      throw error;
    });
    reset();
    const name = `${file.name.split(".")[0]}-${job}.${job === "stats" ? "json" : ending}`;
    showResults(summary(done, (performance.now() - began) / 1000, name), ...findings(done));
    results.firstElementChild?.scrollIntoView({ block: "nearest" });
  });
}

function columns() {
  const name = (/** @type {HTMLInputElement} */ field) => field.value.trim() || undefined;
  return {
    puzzles: name(puzzles),
    answers: name(answers),
    reference: name(reference),
    strict: strict.checked,
  };
}

/** The arguments that do the latest job in a shell. */
export function fileCommand() {
  const named = columns();
  const marking = {
    "solution-column": named.answers,
    "reference-column": named.reference,
    strict: named.strict,
  };
  const flags = {
    format: lastJob === "stats" ? "json" : format.select.value,
    encoding: encoding.select.selectedIndex > 0 && encoding.select.value,
    "puzzle-column": named.puzzles,
    "no-nested": ["rate", "stats"].includes(lastJob) && !nested.checked,
    ...(lastJob === "check" ? marking : {}),
  };
  const words = Object.entries(flags).flatMap(([flag, value]) => {
    if (!value) return [];
    return value === true ? `--${flag}` : `--${flag}=${shellWord(value)}`;
  });
  // A name that starts with a dash would be taken for a flag.
  const file = shellWord(chosen?.name.replace(/^-/, "./-") ?? "FILE");
  return [lastJob, file, ...words].join(" ");
}

/** @param {string} text */
const shellWord = (text) => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** @param {Node[]} parts */
function showResults(...parts) {
  const download = results.querySelector("a");
  if (download) URL.revokeObjectURL(download.href);
  results.replaceChildren(...parts);
}

/**
 * @param {Findings} done
 * @param {number} seconds
 * @param {string} name
 */
function summary({ puzzles, output, engineMilliseconds }, seconds, name) {
  const section = html("section", { class: "card", role: "status" });
  // For the benchmark.
  section.dataset.seconds = JSON.stringify({ whole: seconds, engine: engineMilliseconds / 1000 });
  if (puzzles === 0) {
    section.append(...headline("red", "No puzzles", "Nothing in this file reads as a puzzle."));
    return section;
  }
  const href = URL.createObjectURL(output);
  section.append(
    ...headline("ink", counted(puzzles, "puzzle"), `That took ${seconds.toFixed(2)} s.`),
    html("a", { class: "button primary", href, download: name }, `Download ${name}`),
  );
  return section;
}

/** @param {Findings} done */
function findings({ charts, problems: { first, count } }) {
  const list = html("ul", { class: "problems" }, ...first.map((text) => html("li", {}, text)));
  if (count > first.length)
    list.append(html("li", {}, `and ${grouped(count - first.length)} more`));
  const statistics = html("div");
  statistics.innerHTML = charts;
  return count > 0 ? [card(counted(count, "problem"), list), statistics] : [statistics];
}

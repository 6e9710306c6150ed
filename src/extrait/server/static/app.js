// The server reads the files once and keeps nothing: this page holds the documents, and sends
// them back with each change of length, question or model. The panes come rendered and escaped.

const $ = (id) => document.getElementById(id);
const MAX_REQUEST_BYTES = 20_000_000;
const TYPING_PAUSE_MS = 300;
// The slider ends at `most`, or at the length of a shorter document.
const SCALES = { sentences: { step: 1, most: 50 }, words: { step: 10, most: 1500 } };

let source = null; // what was read: {documents, sentences, words}
let shown = null; // the summary on the page: {text, sentences, words}
let lengthIsChosen = false; // until then, the server suits the length to the documents
let key = "";
let retry = null; // what a missing key interrupted
let opening = null; // aborts the reading of files that were replaced meanwhile
let pending = 0;

async function call(path, body, signal) {
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  if (body && !(body instanceof FormData)) {
    body = new Blob([JSON.stringify(body)], { type: "application/json" });
  }
  let response;
  try {
    response = await fetch(path, { method: body ? "POST" : "GET", headers, body, signal });
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Error("The server does not answer. Check that it is running, then try again.");
  }
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({}));
  const error = new Error(detail ?? `The server answered ${response.status}. Try again.`);
  throw Object.assign(error, { status: response.status });
}

/** Run an action, showing that it is under way and why it failed. */
async function attempt(action) {
  document.body.classList.toggle("busy", ++pending > 0);
  try {
    $("error").hidden = true;
    await action();
  } catch (error) {
    if (error.status === 401) askForKey(action);
    else if (error.name !== "AbortError") showError(error.message);
  } finally {
    document.body.classList.toggle("busy", --pending > 0);
  }
}

function showError(message) {
  $("error").hidden = false;
  $("error").textContent = message;
  $("error").scrollIntoView({ block: "nearest" });
}

function askForKey(action) {
  if (key) showError("That is not this server's API key.");
  retry = action;
  $("unlock").hidden = false;
  $("key").focus();
}

async function listModels() {
  const { models } = await call("v1/models");
  $("model").replaceChildren(...models.map((name) => new Option(name)));
}

function showScreen(screen) {
  $("start").hidden = screen !== "start";
  $("result").hidden = $("bar").hidden = screen !== "result";
  $("back").hidden = !source;
  $("error").hidden = true;
  (screen === "start" ? $("text") : document.querySelector(".summary")).focus();
  scrollTo(0, 0);
}

// Reading

async function open(body) {
  opening?.abort();
  const { signal } = (opening = new AbortController());
  $("status").textContent = "Reading…";
  const read = await call("page/read", body, signal);
  for (const each of read.documents) each.source ??= "Pasted text";
  const view = await call("page/view", { documents: read.documents, model: model() }, signal);
  [source, lengthIsChosen, $("query").value] = [read, false, ""];
  $("result").replaceChildren();
  show(view);
  showScreen("result");
  document.title = `${read.documents.map((each) => each.source).join(", ")} – extrait`;
}

function openFiles(list) {
  const files = [...list];
  if (!files.length) return;
  attempt(async () => {
    if (files.reduce((total, file) => total + file.size, 0) > MAX_REQUEST_BYTES) {
      const names = files.map((file) => file.name).join(", ");
      throw new Error(`${names}: past the limit of 20 MB a request. Use "extrait summarize".`);
    }
    const form = new FormData();
    for (const file of files) form.append("files", await contentOf(file), file.name);
    await open(form);
  });
}

/** A dropped folder looks like a file until it is read. */
async function contentOf(file) {
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    throw new Error(`${file.name}: cannot be read. If it is a folder, drop the files that it holds.`);
  }
}

// Summarizing

const model = () => $("model").value || null;

function options() {
  const length = lengthIsChosen ? { [$("unit").value]: $("length").valueAsNumber } : {};
  return { ...length, query: $("query").value, model: model() };
}

let refreshing = null;
let isStale = false;

/** One request at a time, always for the latest settings, so that dragging builds no queue. */
function refresh() {
  isStale = true;
  refreshing ??= attempt(async () => {
    do {
      isStale = false;
      const asked = source;
      const view = await call("page/view", { documents: asked.documents, ...options() });
      if (asked === source) show(view);
    } while (isStale);
  }).finally(() => (refreshing = null));
}

function show(view) {
  shown = view;
  const template = document.createElement("template");
  template.innerHTML = view.content;
  const [summary, sourcePane] = $("result").querySelectorAll("section");
  if (summary) {
    summary.replaceChildren(...template.content.querySelector(".summary").childNodes);
    // Only paragraphs whose highlights changed: a long source keeps its layout and its place.
    const fresh = template.content.querySelectorAll("article > *");
    sourcePane.querySelectorAll("article > *").forEach((block, place) => {
      if (!block.isEqualNode(fresh[place])) block.replaceChildren(...fresh[place].childNodes);
    });
  } else {
    $("result").append(template.content);
  }
  if (!lengthIsChosen) fitSlider();
  $("status").textContent = `Summary: ${$("result").querySelector(".about").textContent}`;
}

/** Set the slider to the length of the summary that is shown. */
function fitSlider() {
  const unit = $("unit").value;
  const { step, most } = SCALES[unit];
  const rounded = (amount) => Math.ceil(amount / step) * step;
  const max = rounded(Math.max(Math.min(source[unit], most), shown[unit]));
  Object.assign($("length"), { min: step, step, max, value: rounded(shown[unit]) });
  showAmount();
}

function showAmount() {
  $("amount").textContent = $("length").value;
  $("amount").className = $("unit").value;
  $("length").ariaValueText = `${$("length").value} ${$("unit").value}`;
}

// Taking the summary away

async function copy() {
  await refreshing;
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(shown.text);
  } else {
    // Browsers withhold the clipboard from a page that another machine serves over plain HTTP.
    const field = Object.assign(document.createElement("textarea"), { className: "unseen" });
    field.value = shown.text;
    document.body.append(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    $("copy").focus();
    if (!isCopied) throw new Error("The browser refused to copy. Download the summary instead.");
  }
  $("copy").textContent = $("status").textContent = "Copied";
  setTimeout(() => ($("copy").textContent = "Copy"), 1500);
}

async function download(format, suffix) {
  const { documents } = source;
  const { content } = await call("page/view", { documents, ...options(), format });
  const stem = documents.length === 1 ? `${documents[0].source.replace(/\.\w+$/, "")}-` : "";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = `${stem}summary.${suffix}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

function closeMenu() {
  $("download").open = false;
  $("download").firstElementChild.focus();
}

// Events

function onSubmit(id, handle) {
  $(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
}

onSubmit("input", () => attempt(() => open({ text: $("text").value })));
onSubmit("unlock", () => {
  const interrupted = retry;
  key = $("key").value.trim();
  attempt(async () => {
    await listModels();
    $("unlock").hidden = true;
    if (!source) $("text").focus();
    await interrupted();
  });
});
$("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("input").requestSubmit();
});
$("choose").addEventListener("click", () => $("files").click());
$("files").addEventListener("change", () => {
  openFiles($("files").files);
  $("files").value = ""; // so that the same file can be chosen again
});
$("new").addEventListener("click", () => {
  showScreen("start");
  $("text").select();
});
$("back").addEventListener("click", () => showScreen("result"));

let typing;
function askNow() {
  clearTimeout(typing);
  refresh();
}
onSubmit("controls", askNow);
$("query").addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(askNow, TYPING_PAUSE_MS);
});
$("model").addEventListener("change", refresh);
$("length").addEventListener("input", () => {
  lengthIsChosen = true;
  showAmount();
  refresh();
});
$("unit").addEventListener("change", () => {
  fitSlider();
  if (lengthIsChosen) refresh();
});

// As the links would do alone, but without a step in the browser's history for each.
$("result").addEventListener("click", (event) => {
  const link = event.target.closest("a") ?? event.target.closest("mark")?.previousElementSibling;
  const isSelecting = event.target.closest("mark") && !getSelection().isCollapsed;
  if (!link || isSelecting) return;
  event.preventDefault();
  const target = $(link.hash.slice(1));
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: target.matches("mark") ? "start" : "nearest" });
});

$("copy").addEventListener("click", () => attempt(copy));
for (const button of $("download").querySelectorAll("button")) {
  button.addEventListener("click", () => {
    closeMenu();
    attempt(() => download(button.value, button.dataset.suffix));
  });
}
for (const type of ["pointerdown", "focusin"]) {
  addEventListener(type, (event) => ($("download").open &&= $("download").contains(event.target)));
}
addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  if ($("download").open) closeMenu();
  else if (event.target.matches("mark")) event.target.previousElementSibling.click();
});

addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  $("drop").hidden = false;
});
$("drop").addEventListener("dragleave", () => ($("drop").hidden = true));
addEventListener("drop", (event) => {
  $("drop").hidden = true;
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  openFiles(event.dataTransfer.files);
});
addEventListener("paste", ({ clipboardData }) => {
  // A word processor puts a picture of the copied text beside the text.
  if (!clipboardData.types.includes("text/plain")) openFiles(clipboardData.files);
});

attempt(listModels);

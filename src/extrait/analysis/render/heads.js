const { models, sentences } = JSON.parse(document.getElementById("data").textContent);
const chooser = document.getElementById("sentence");
const drawings = document.getElementById("drawings");
const COLOURS = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const ROW = 20, WIDTH = 400, LEFT = 125, RIGHT = 275, LONGEST_WORD = 16;

let view;
let picked; // for each model, the numbers of its heads that are drawn
let latest; // the drawing under way, which overrules those before it

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function html(name, ...children) {
  const element = document.createElement(name);
  element.append(...children);
  return element;
}

async function inflate(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

const colour = (place) => COLOURS[place % COLOURS.length];
const middle = (word) => (word + 0.5) * ROW;

function line(from, to, attributes) {
  const ends = { x1: LEFT, y1: middle(from), x2: RIGHT, y2: middle(to) };
  return svg("line", { ...ends, "data-from": from, "data-to": to, ...attributes });
}

function label(word, at, side) {
  const shown = word.length > LONGEST_WORD ? `${word.slice(0, LONGEST_WORD - 1)}…` : word;
  const x = side === "from" ? LEFT - 6 : RIGHT + 6;
  const text = svg("text", { x, y: middle(at), class: side, tabindex: 0 }, shown);
  text.onpointerenter = text.onfocus = () => isolate(side, at);
  text.onpointerleave = text.onblur = () => isolate();
  return text;
}

function isolate(side, word) {
  for (const each of drawings.querySelectorAll("line")) {
    each.classList.toggle("muted", side !== undefined && Number(each.dataset[side]) !== word);
  }
}

async function drawing(sentence, model) {
  const { words, answers } = sentence;
  const { name, heads } = models[model];
  const percents = await inflate(sentence.percents[model]);
  const picture = svg("svg", { viewBox: `0 0 ${WIDTH} ${words.length * ROW}` });
  const caption = html("figcaption", name);
  picked[model].forEach((head, place) => {
    const key = html("b", `${Math.floor(head / heads) + 1}-${(head % heads) + 1}`);
    key.style.background = colour(place);
    caption.append(" ", key);
    for (const from of words.keys()) {
      for (const to of words.keys()) {
        const opacity = percents[(head * words.length + from) * words.length + to] / 100;
        if (opacity) picture.append(line(from, to, { stroke: colour(place), opacity }));
      }
    }
  });
  for (const [relation, from, to] of answers) {
    if (relation === view) picture.append(line(from, to, { class: "answer" }));
  }
  words.forEach((word, at) => picture.append(label(word, at, "from"), label(word, at, "to")));
  return html("figure", caption, picture);
}

async function draw() {
  for (const cell of document.querySelectorAll(".heat button")) {
    const place = picked[cell.dataset.model].indexOf(Number(cell.dataset.head));
    cell.setAttribute("aria-pressed", place >= 0);
    cell.style.setProperty("--picked", colour(Math.max(place, 0)));
  }
  const sentence = sentences[chooser.value];
  if (!sentence) return drawings.replaceChildren("No sentence was kept: pass --show or --sentence.");
  const work = (latest = Promise.all(models.map((_, model) => drawing(sentence, model))));
  const figures = await work;
  if (work === latest) drawings.replaceChildren(...figures);
}

function show() {
  view = document.querySelector("[name=view]:checked").value;
  for (const maps of document.querySelectorAll(".maps")) maps.hidden = maps.dataset.view !== view;
  const best = [...document.querySelectorAll(".maps:not([hidden]) .best")];
  picked = models.map((_, at) => (best[at] ? [Number(best[at].dataset.head)] : picked?.[at] ?? []));
  draw();
}

sentences.forEach(({ text }, at) => chooser.add(new Option(text.slice(0, 120), at)));
chooser.onchange = draw;
document.querySelector(".tabs").onchange = show;
document.querySelector(".columns").onclick = ({ target }) => {
  if (!target.matches(".heat button")) return;
  const [heads, head] = [picked[target.dataset.model], Number(target.dataset.head)];
  if (heads.includes(head)) heads.splice(heads.indexOf(head), 1);
  else heads.push(head);
  draw();
};
show();

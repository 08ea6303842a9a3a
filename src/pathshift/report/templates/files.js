// The files that the page carries: reading them, and saving them.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const FILES = new Map(all("script[data-file]").map((script) => [script.dataset.file, script]));

/** Make an element. Strings among its children are only ever text. */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

function remembered(read) {
  const known = new Map();
  return (name) => known.get(name) ?? known.set(name, read(name)).get(name);
}

const bytesOf = remembered(async (name) => {
  const text = atob(FILES.get(name).textContent);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
});

const textOf = async (name) => new TextDecoder().decode(await bytesOf(name));
const jsonOf = remembered(async (name) => JSON.parse(await textOf(name)));

/** A table's `columns`, and its `rows` as objects of text. */
const tableOf = remembered(async (name) => {
  const unquoted = (cell) => (cell[0] === '"' ? cell.slice(1, -1).replaceAll('""', '"') : cell);
  const unguarded = (cell) => (cell[0] === "'" ? cell.replace(/^'(?=[-=+@])/, "") : cell);
  const lines = (await textOf(name)).split("\n").slice(0, -1);
  const [columns, ...rows] = lines.map((line) => line.split("\t").map(unquoted).map(unguarded));
  const named = (cells) => Object.fromEntries(columns.map((column, i) => [column, cells[i]]));
  return { columns, rows: rows.map(named) };
});

/** Save under a name that says which study, contrast and collection it is from. */
function save(name, content) {
  const download = name
    .replace(/^studies\/|(qc\.)?figures\//g, "")
    .replace(/(\.\.|[^a-zA-Z\d.-])+/g, "_");
  make("a", { href: URL.createObjectURL(new Blob([content])), download }).click();
}

const saveFile = async (name) => save(name, await bytesOf(name));
const button = (words, onclick) => make("button", { onclick }, words);

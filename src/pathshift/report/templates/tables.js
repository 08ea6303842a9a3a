// Tables that sort and search, and show the chosen row in detail.

const ROWS = 100;
const isNumber = (text) => text !== "" && !Number.isNaN(Number(text));
const isSmall = (q) => q !== "" && Number(q) <= INDEX.fdr;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const listOf = (text) => text.split(";").filter(Boolean);
const joined = (items) => items.flatMap((item, i) => (i ? [", ", item] : [item]));
const note = (...children) => make("p", { className: "why" }, children);

function figured(text, digits = 3) {
  const value = Number(text);
  if (!isNumber(text) || Number.isInteger(value)) return String(text);
  return Math.abs(value) < 1e-4
    ? value.toExponential(1)
    : String(Number(value.toPrecision(digits)));
}

/** An activity in words. It is in colour only where it can be believed. */
function way(activity, isFirm) {
  const words = { up: "▲ up", down: "▼ down" }[activity] ?? (isFirm ? "unclear" : "");
  return make("span", { className: `way ${isFirm ? activity : ""}` }, words);
}

// A column has the `key` of its cells, a `title`, and may `explain` itself and `show` a row its way.
const numbers = (key, title, explain = "") => ({
  ...{ key, title, explain, kind: "number" },
  show: (row) => figured(row[key]),
});
const qValues = (key, title, explain = "False discovery rate") => ({
  ...numbers(key, title, explain),
  show: (row) => make(isSmall(row[key]) ? "b" : "span", {}, figured(row[key], 2)),
});
/** A row's driver genes, each with the way that it went. `shown` may make a link of a name. */
function driversOf(row, shown = (name) => name) {
  const ways = listOf(row.driver_directions);
  return listOf(row.drivers).map((name, i) => [shown(name), ways[i] === "up" ? "↑" : "↓"]);
}
const drivers = (title) => ({
  ...{ key: "drivers", title, kind: "list" },
  show: (row) => joined(driversOf(row).slice(0, 5)),
});

/**
 * Make a table of `rows`, in those `columns` that are not blank throughout.
 *
 * With `detail`, the chosen row is shown below. `view` then names the part of the address that
 * keeps its `key`, and `first` is chosen by default. `controls` go beside the search box.
 */
async function dataTable(options) {
  const {
    rows,
    noun = "row",
    search = textSearch,
    hint = "Search",
    file,
    view,
    key,
    detail,
  } = options;
  const columns = options.columns.filter(
    (c) => !rows.length || rows.some((row) => row[c.key] !== ""),
  );
  const box = make("input", {
    type: "search",
    placeholder: hint,
    value: state[`find-${view}`] ?? "",
  });
  const [body, count, below] = [
    make("tbody"),
    make("output"),
    make("div", { className: "detail" }),
  ];
  const more = button("Show more rows", () => list((most *= 5)));
  let [ordered, found, chosen, most] = [rows, rows, null, options.most ?? ROWS];

  function list() {
    body.replaceChildren(...found.slice(0, most).map(line));
    const shown = found.length > most ? `The first ${most.toLocaleString("en")} of ` : "";
    const among =
      found.length < rows.length ? `${found.length.toLocaleString("en")} found in ` : "";
    count.value = shown + among + counted(rows.length, noun);
    more.hidden = found.length <= most;
    mark();
  }

  function line(row) {
    const cell = (c) => make("td", { className: c.kind ?? "" }, c.show ? c.show(row) : row[c.key]);
    const tr = make("tr", { row }, columns.map(cell));
    if (!detail) return tr;
    const open = () => choose(row, true).then(() => below.scrollIntoView({ block: "nearest" }));
    tr.onclick = open;
    tr.onkeydown = (event) => {
      const next = { ArrowDown: tr.nextSibling, ArrowUp: tr.previousSibling }[event.key];
      if (event.key === "Enter") open();
      if (!next) return;
      event.preventDefault();
      choose(next.row, true);
      next.focus();
    };
    return tr;
  }

  function mark() {
    for (const tr of detail ? body.rows : []) {
      tr.setAttribute("aria-selected", tr.row === chosen);
      tr.tabIndex = tr.row === chosen || !tr.sectionRowIndex ? 0 : -1;
    }
  }

  async function choose(row, isKept) {
    chosen = row;
    mark();
    if (isKept) keep({ [view]: row?.[key], at: "detail" });
    const content = row ? await detail(row) : [note(`No ${noun} matches. ${options.absent ?? ""}`)];
    if (row === chosen) below.replaceChildren(make("div", {}, content));
  }

  function filter() {
    found = box.value.trim() ? search(ordered, box.value) : ordered;
    list();
  }

  function sort(column, th) {
    const sign = th.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const words = new Intl.Collator("en", { numeric: true });
    const compare = column.kind === "number" ? (a, b) => a - b : words.compare;
    const order = (a, b) => (a === "") - (b === "") || sign * compare(a, b);
    ordered = [...rows].sort((a, b) => order(a[column.key], b[column.key]));
    for (const other of th.parentElement.cells) other.removeAttribute("aria-sort");
    th.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    filter();
  }

  function heading(column) {
    const th = make("th", { className: column.kind ?? "", title: column.explain ?? "" });
    th.append(button(column.title, () => sort(column, th)));
    return th;
  }

  box.setAttribute("aria-label", hint);
  box.oninput = () => {
    filter();
    if (!detail) return;
    choose(found[0]);
    keep({ [view]: found[0]?.[key], [`find-${view}`]: box.value, at: "" });
  };
  filter();
  const wanted = state[view];
  const isWanted = (row) => String(row[key]) === wanted || row.symbol === wanted;
  const first = (wanted && found.find(isWanted)) || (!box.value && options.first) || found[0];
  if (found.indexOf(first) >= most) list((most = Math.min(found.indexOf(first) + 1, 1000)));
  if (detail) await choose(first);
  const saving = FILES.has(file) && button("Save table", () => saveFile(file));
  const table = make("table", {}, make("thead", {}, make("tr", {}, columns.map(heading))), body);
  const scroll = make("div", { className: "scroll" }, table, more);
  new ResizeObserver(() => {
    const tr = body.querySelector("[aria-selected=true]");
    if (tr?.offsetTop + tr?.offsetHeight > scroll.clientHeight)
      scroll.scrollTop = tr.offsetTop - 90;
  }).observe(scroll);
  return make(
    "div",
    { className: "table" },
    make("div", { className: "toolbar" }, box, options.controls, count, saving),
    scroll,
    detail && below,
  );
}

/** Any of the page's tables, under its own column names. */
async function fileTable(file) {
  const { columns, rows } = await tableOf(file);
  const column = (key) => {
    const title = key.replaceAll("_", " ");
    const isText = file.endsWith("samples.tsv") || rows.some((r) => r[key] && !isNumber(r[key]));
    return isText
      ? { key, title, kind: { path: "list", name: "prose name" }[key] ?? "prose" }
      : numbers(key, title);
  };
  return dataTable({ rows, columns: columns.map(column), file });
}

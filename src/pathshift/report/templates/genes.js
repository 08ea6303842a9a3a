// The genes of a contrast: by themselves, as regulators, and in their ties to pathways.

const genesByName = remembered(async (id) => {
  const { rows } = await tableOf(`studies/${id}/genes.tsv`);
  return new Map(
    [...rows].reverse().flatMap((row) => [
      [row.gene, row],
      [row.symbol, row],
    ]),
  );
});
const genesOf = (contrast) => genesByName(contrast.id);
const byChange = (a, b) => Math.abs(b.moderated_t) - Math.abs(a.moderated_t);
const linksTo = (view, items) =>
  joined(
    items.map((item) => link({ view, [view]: item, [`find-${view}`]: "", at: "detail" }, item)),
  );

/** A list of named facts, without those that are empty. */
function facts(named) {
  const stated = Object.entries(named).filter(([, fact]) => [fact].flat(Infinity).some(Boolean));
  return make(
    "dl",
    {},
    stated.map(([name, fact]) => [make("dt", {}, name), make("dd", {}, fact)]),
  );
}

const geneColumns = (show) => [
  { key: "symbol", title: "Gene", show },
  {
    ...numbers("effect", "log2 change", "Of a finished table without fold changes, its statistic"),
    show: ({ effect, q_value }) => {
      const side = isSmall(q_value) && (effect > 0 ? "up" : "down");
      return make(
        "span",
        { className: `way ${side}` },
        `${effect > 0 ? "+" : ""}${figured(effect)}`,
      );
    },
  },
  numbers("moderated_t", "t"),
  qValues("q_value", "q"),
  numbers("mean", "Mean, log2"),
];

const geneTable = (rows) =>
  dataTable({
    ...{ rows, noun: "gene", hint: "Search these genes", search: nameSearch("symbol", "gene") },
    columns: geneColumns((row) => linksTo("genes", [row.symbol])),
  });

function changeOf(contrast, { effect, q_value }) {
  if (!contrast.samples) return `The table gives it a change of ${figured(effect)}.`;
  const fold = `${figured(2 ** Math.abs(effect), 2)} times ${effect > 0 ? "higher" : "lower"}`;
  const per = contrast.trend ? ` for each unit of ${contrast.trend}` : "";
  const how = isSmall(q_value) ? "significant" : "not significant";
  return `${fold}${per} (log2 change ${figured(effect)}), which is ${how} (q = ${figured(q_value, 2)}).`;
}

async function genesView(contrast) {
  const file = `studies/${contrast.id}/genes.tsv`;
  const columns = geneColumns((row) => [
    row.symbol,
    " ",
    row.gene !== row.symbol && make("small", {}, row.gene),
  ]);
  return dataTable({
    ...{
      rows: (await tableOf(file)).rows,
      columns,
      file,
      view: "genes",
      key: "gene",
      noun: "gene",
    },
    ...{ hint: "Search by symbol or id, or paste a list", search: nameSearch("symbol", "gene") },
    absent: "A gene that was not measured, or that has too few reads, is not tested.",
    detail: (row) => geneDetail(contrast, row),
  });
}

async function geneDetail(contrast, row) {
  const holders = {};
  for (const { collection, method } of contrast.tables.filter((table) => table.method !== "gpc")) {
    const [table, { members }] = [`${collection}/${method}`, await atlasOf(collection)];
    const { rows } = await tableOf(`studies/${contrast.id}/${table}.tsv`);
    const own = rows.filter(({ pathway }) =>
      members[pathway].some((name) => name === row.symbol || name === row.gene),
    );
    const there = { view: "pathways", table, only: "", "find-pathways": row.symbol, at: "detail" };
    const first = own
      .slice(0, 4)
      .map((one) => link({ ...there, pathways: one.pathway }, nameOf(one)));
    holders[`In ${collection}`] = [joined(first), own.length > 4 && ` and ${own.length - 4} more`];
  }
  const figures = [await valuesFigure(contrast, row), await volcano(contrast, row)];
  return [
    make("h2", {}, row.symbol),
    make("p", {}, changeOf(contrast, row)),
    facts(holders),
    make("div", { className: "beside" }, figures),
  ];
}

async function valuesFigure(contrast, { gene, symbol }) {
  if (!contrast.samples) return "";
  const file = `studies/${contrast.study}/values.page`;
  const [{ samples, genes, low, span }, levels] = await Promise.all([
    jsonOf(`${file}.json`),
    bytesOf(`${file}.bin`),
  ]);
  const row = genes.indexOf(gene);
  if (row < 0)
    return note(
      `The page holds the samples' values for the ${counted(genes.length, "leading gene")} only.`,
    );
  const valueOf = (sample) => {
    const level = levels[row * samples.length + samples.indexOf(sample)];
    return level === 255 ? NaN : low[row] + (span[row] * level) / 254;
  };
  return samplesFigure(
    contrast,
    valueOf,
    `studies/${contrast.id}/gene-${symbol}`,
    symbol,
    "log2 value",
  );
}

async function volcano(contrast, row) {
  if (!FILES.has(`studies/${contrast.id}/volcano.svg`)) return "";
  const plot = await fileFigure(`studies/${contrast.id}/volcano.svg`);
  const frame = plot.querySelector(".data");
  const { a, d, e, f } = frame.transform.baseVal.getItem(0).matrix;
  const at = { cx: a * row.effect + e, cy: f - d * Math.log10(Math.max(row.p_value, 1e-300)) };
  frame.after(
    draw("circle", { ...at, r: 4, fill: "none", stroke: "#1f2933", "stroke-width": 1.4 }),
  );
  return plot;
}

const NETWORKS = {
  footprints: [
    "Footprint",
    "A footprint is the genes that respond to a pathway. The pathway is more active if they moved as they do when it is switched on. Related pathways, such as EGFR and MAPK, share responders, and so rise together.",
  ],
  regulators: [
    "Regulator",
    "A transcription factor is more active if the genes that it switches on rose, and those that it switches off fell. Its own gene need not change. Related factors share targets, and so rise together.",
  ],
};

async function activitiesView(contrast, view) {
  const [file, [title, about]] = [`studies/${contrast.id}/${view}.tsv`, NETWORKS[view]];
  const [{ rows }, genes] = await Promise.all([tableOf(file), genesOf(contrast)]);
  const standsOut = (row) => row.stands_out === "true";
  const columns = [
    numbers("rank", "Rank"),
    { key: "regulator", title },
    { key: "activity", title: "Activity", show: (row) => way(row.activity, standsOut(row)) },
    numbers("score", "Score", "How far its targets moved as it would move them, as a z-score"),
    STANDS_OUT,
    numbers("n_targets", "Targets"),
    drivers("Leading targets"),
  ];
  const detail = async (row) => [
    make("h2", {}, row.regulator, " ", way(row.activity, standsOut(row))),
    make("p", {}, `Rank ${row.rank} of ${rows.length}. ${verdict(row, standsOut(row))}`),
    facts({
      "Its own gene":
        view === "regulators" &&
        genes.has(row.regulator) &&
        changeOf(contrast, genes.get(row.regulator)),
    }),
    make("h3", {}, `The leading ones of its ${counted(Number(row.n_targets), "target")}`),
    await geneTable(
      listOf(row.drivers)
        .map((symbol) => genes.get(symbol))
        .filter(Boolean),
    ),
  ];
  return [
    note(about),
    await dataTable({
      ...{ rows, columns, file, detail, view, key: "regulator", noun: title.toLowerCase() },
      search: nameSearch("regulator"),
    }),
  ];
}

async function pairsView(contrast) {
  const [table, links] = tabs(contrast.tables.filter(({ method }) => method === "gpc"));
  if (!table) return [note("No correlation was tested in this contrast.")];
  const folder = `studies/${contrast.id}/${table.collection}`;
  const { rows, file, figures, overviews } = await jsonOf(`${folder}/gpc.page.json`);
  const columns = [
    numbers("rank", "Rank", "Specific candidates first"),
    { key: "label", title: "Gene" },
    PATHWAY,
    {
      key: "verdict",
      title: "Verdict",
      explain: "Fragile: it rests on values at the floor, a few samples or an unsteady summary",
    },
    numbers("n_pathways", "Pathways", "How many make a significant pair with this gene"),
    numbers(
      "rho_control",
      "ρ control",
      "Spearman's correlation of the gene with the pathway's summary",
    ),
    numbers("rho_case", "ρ case"),
    qValues("q_value", "q"),
    { key: "candidate", title: "Candidate", show: (row) => (row.candidate ? "yes" : "no") },
  ];
  const detail = async (row) => [
    make("h2", {}, `${row.label} with ${nameOf(row)}`),
    make(
      "p",
      {},
      `Their correlation is ${figured(row.rho_control, 2)} in the controls and ${figured(row.rho_case, 2)} in the cases. The difference is ${isSmall(row.q_value) ? "" : "not "}significant (q = ${figured(row.q_value, 2)}).`,
    ),
    figures[row.rank]
      ? await fileFigure(`${folder}/figures/${figures[row.rank]}`)
      : note("Only the leading pairs are plotted."),
  ];
  return [
    links,
    note(`${table.answer} Method: ${table.title}.`),
    note(
      "Each gene is listed with the pathway that tells most about it. Follow up the specific ones: an array-wide gene changes with everything, and names its pathway by accident. A candidate follows the pathway as closely as its members do, and is not itself differentially expressed.",
    ),
    await dataTable({
      rows,
      columns,
      file: `${folder}/${file}`,
      detail,
      view: "pairs",
      key: "rank",
      noun: "pair",
    }),
    make("h2", {}, "All pairs together"),
    await Promise.all(overviews.map((name) => fileFigure(`${folder}/figures/${name}`))),
  ];
}

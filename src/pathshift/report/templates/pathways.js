// The pathways of a contrast, and of all contrasts.

const nameOf = (row) => row.name || row.pathway;
const atlasOf = (collection) => jsonOf(`pathways/${collection}/atlas.page.json`);
const PATHWAY = {
  ...{ key: "pathway", title: "Pathway", kind: "prose name" },
  show: (row) => [nameOf(row), " ", nameOf(row) !== row.pathway && make("small", {}, row.pathway)],
};
const STANDS_OUT = qValues(
  "q_stands_out",
  "q, stands out",
  "Changed more than other genes, allowing for correlation",
);
const CHANGED = qValues("q_value", "q, changed", "Changed beyond chance");
const ABOUT = {
  deap: "Pathways are ranked by how far their genes, factors and footprints changed. Each one's best path, the chain of steps that changed most, is tested against chance.",
  sets: "Sets are ranked by how far their genes moved together.",
};

const SCORES =
  "The score sums up the members' expression, blind to the groups. It need not follow the pathway's activity.";
const SUMS =
  "The path was chosen on these samples' labels and is signed to rise, so it separates them even where nothing changed.";

/** The chosen one of a contrast's `tables`, and links to them all. */
function tabs(tables) {
  const id = (table) => `${table.collection}/${table.method}`;
  const chosen = tables.find((table) => id(table) === state.table) ?? tables[0];
  const tab = (table) => {
    const a = link({ table: id(table), at: "" }, table.label);
    a.setAttribute("aria-current", table === chosen);
    return a;
  };
  return [chosen, tables.length > 1 && make("p", { className: "tabs" }, tables.map(tab))];
}

/** Say how sure a pathway's or a regulator's change is. */
function verdict(row, standsOut) {
  const q = (key) => `q = ${figured(row[key], 2)}`;
  if (standsOut)
    return `It stands out: it changed more than other genes did, beyond chance (${q("q_stands_out")}).`;
  if (isSmall(row.q_value))
    return `It changed (${q("q_value")}), but not clearly more than other genes did, so it is no finding.`;
  return `It does not stand out (${q("q_stands_out")}), so it is no finding.`;
}

/** What a map's rank score is the sum of. */
function rankTerms(row) {
  const terms = {
    members: row.rank_members,
    "best path": row.rank_path,
    factors: row.rank_factors,
    "own factor or footprint": row.rank_own,
  };
  const counted = Object.entries(terms).filter(([name, term]) => name === "members" || Number(term));
  const sum = counted.map(([name, term]) => `${name} ${Number(term).toFixed(1)}`).join(" + ");
  return `${Number(row.rank_score).toFixed(1)} = ${sum}`;
}

async function pathwaysView(contrast) {
  const [table, links] = tabs(contrast.tables.filter(({ method }) => method !== "gpc"));
  if (!table) return [note("No pathway was tested.")];
  const folder = `studies/${contrast.id}/${table.collection}`;
  const file = `${folder}/${table.method}.tsv`;
  const [{ rows }, atlas, genes] = await Promise.all([
    tableOf(file),
    atlasOf(table.collection),
    genesOf(contrast),
  ]);
  const isLead = (row) => nameOf(row) === row.finding_name;
  const only = make("input", { type: "checkbox", checked: !!state.only });
  only.onchange = () => (location.hash = address({ only: only.checked ? "findings" : "", at: "" }));
  const columns = [
    numbers("rank", "Rank"),
    PATHWAY,
    { key: "activity", title: "Activity", show: (row) => way(row.activity, !!row.finding) },
    STANDS_OUT,
    CHANGED,
    {
      ...{
        key: "finding",
        title: "Finding",
        kind: "list",
        explain: "Related pathways, which stand out through the same genes",
      },
      show: (row) => row.finding && `${row.finding}. ${row.finding_name}`,
    },
    drivers("Driver genes"),
  ];
  return [
    links,
    note(
      `${table.answer} Method: ${table.title}. ${ABOUT[table.method]} Choose a row to see its evidence.`,
    ),
    await dataTable({
      ...{ columns, file, view: "pathways", key: "pathway", noun: "pathway", most: 400 },
      rows: state.only ? rows.filter(isLead).sort((a, b) => a.finding - b.finding) : rows,
      first: rows.find((row) => isLead(row) && row.finding === "1"),
      hint: "Search by pathway or gene",
      search: pathwaySearch(atlas.members, genes.keys()),
      controls: make("label", {}, only, " One row for each finding"),
      detail: (row) => pathwayDetail(contrast, table, row, rows),
    }),
    table.method === "deap" && [
      make("h2", {}, "All pathways together"),
      await fileFigure(`${folder}/figures/deap_ranking.svg`),
    ],
  ];
}

async function pathwayDetail(contrast, { collection, method }, row, rows) {
  const [folder, id] = [`studies/${contrast.id}/${collection}`, row.pathway];
  const [page, atlas, genes] = await Promise.all([
    jsonOf(`${folder}/${method}.page.json`),
    atlasOf(collection),
    genesOf(contrast),
  ]);
  const related = rows.filter(
    (other) => other !== row && row.finding && other.finding === row.finding,
  );
  const toPathway = (other) =>
    link({ pathways: other.pathway, "find-pathways": "", only: "", at: "detail" }, nameOf(other));
  const members = atlas.members[id];
  const measured = members.map((symbol) => genes.get(symbol)).filter(Boolean);
  const memberTable = await geneTable(measured.sort(byChange));
  const best = method === "deap" && page.pathways[id];
  const samples = [
    await rowFigure(
      contrast,
      `studies/${contrast.study}/${collection}.scores.tsv`,
      row,
      "Score",
      SCORES,
    ),
    best &&
      (await rowFigure(
        contrast,
        `${folder}/deap_path_values.tsv`,
        row,
        "Sum along the best path",
        SUMS,
        row.direction,
      )),
  ];
  return [
    make("h2", {}, nameOf(row), " ", way(row.activity, !!row.finding)),
    make("p", {}, `Rank ${row.rank} of ${rows.length}. ${verdict(row, !!row.finding)}`),
    facts({
      "Rank score": row.rank_score && rankTerms(row),
      Activity:
        row.activity_from &&
        `${row.activity}, by its ${row.activity_from}${row.caveat && `; ${row.caveat}`}.`,
      "Own footprint": linksTo("footprints", listOf(row.own_footprint ?? "")),
      "Own factor": linksTo("regulators", listOf(row.own_factor ?? "")),
      "Driver genes": joined(driversOf(row, (name) => linksTo("genes", [name]))),
      "Explained by": linksTo("regulators", listOf(row.regulators)),
      "Same finding": [
        joined(related.slice(0, 8).map(toPathway)),
        related.length > 8 && ` and ${related.length - 8} more`,
      ],
      "Best path": best
        ? `${best.path}. ${best.notes.join(" ")}`
        : method === "deap" && "None: it has no edge with a measured gene.",
      "Its test":
        best &&
        row.p_value &&
        `Score ${figured(row.score)}, p = ${figured(row.p_value, 2)}, family-wise p = ${figured(row.p_fwer, 2)}.${row.exact === "true" ? "" : " Not all paths were searched."}`,
    }),
    best && graphFigures(folder, row, best, { ...page.parts, ...atlas.maps[id] }, memberTable),
    make("div", { className: "beside" }, samples),
    make("h3", {}, `Its genes: ${measured.length} of ${members.length} were tested`),
    memberTable,
  ];
}

function graphFigures(folder, row, best, parts, memberTable) {
  const name = (kind) => `${folder}/${kind}-${row.pathway}`;
  const graphml =
    best.graphml && button("Save GraphML", () => saveFile(`${folder}/figures/${best.graphml}`));
  const caption = `${INDEX.captions.deap_graph} Click a box to list its genes.`;
  const graph = figure(name("deap_graph"), filled(best.graph, parts), caption, graphml);
  const sought = new Set(termsOf(state["find-pathways"] ?? ""));
  for (const node of all(".node", graph)) {
    const symbols = node.firstChild.textContent;
    if (
      symbols
        .toLowerCase()
        .split(", ")
        .some((symbol) => sought.has(symbol))
    )
      node.classList.add("sought");
    node.onclick = () => {
      const box = Object.assign(memberTable.querySelector("input"), { value: symbols });
      box.oninput();
      box.scrollIntoView({ block: "center" });
    };
  }
  // Where the frame is narrower than the graph, begin at the best path.
  const frame = graph.firstChild;
  new ResizeObserver(() => {
    const start = frame.querySelector(".sought, .path circle")?.getBoundingClientRect();
    if (start)
      frame.scrollLeft += start.left - frame.getBoundingClientRect().left - frame.clientWidth / 3;
  }).observe(frame);
  graph.className = "graph";
  return [graph, figure(name("deap_evidence"), best.evidence, INDEX.captions.deap_evidence)];
}

/** Plot a pathway's row of a table that has a column for each sample. */
async function rowFigure(contrast, file, row, unit, caption, sign = 1) {
  if (!FILES.has(file) || !contrast.samples) return "";
  const values = (await tableOf(file)).rows.find((other) => other.pathway === row.pathway);
  const valueOf = (sample) => sign * Number.parseFloat(values?.[sample]);
  return samplesFigure(
    contrast,
    valueOf,
    `${contrast.id}/${unit}-${row.pathway}`,
    nameOf(row),
    unit,
    caption,
  );
}

/** Every pathway's rank and activity in every contrast. `table` is "collection/method". */
async function acrossTable(table) {
  const contrasts = INDEX.contrasts.filter(({ id }) => FILES.has(`studies/${id}/${table}.tsv`));
  const rows = new Map();
  for (const { id } of contrasts) {
    for (const row of (await tableOf(`studies/${id}/${table}.tsv`)).rows) {
      const known = rows.get(row.pathway) ?? { pathway: row.pathway, name: row.name, results: {} };
      rows.set(row.pathway, Object.assign(known, { [id]: row.rank }));
      known.results[id] = row;
    }
  }
  const column = ({ id }) => ({
    ...numbers(id, id, "Its rank, with its activity if it stands out"),
    show: ({ pathway, results: { [id]: row } }) => {
      const there = { view: "pathways", contrast: id, table, pathways: pathway, at: "detail" };
      return (
        row &&
        make(
          "a",
          { href: `#${new URLSearchParams(there)}` },
          row.finding && [way(row.activity, true), " "],
          row.rank,
        )
      );
    },
  });
  const search = pathwaySearch((await atlasOf(table.split("/")[0])).members);
  const columns = [PATHWAY, ...contrasts.map(column)];
  return dataTable({
    rows: [...rows.values()],
    columns,
    search,
    noun: "pathway",
    hint: "Search by pathway or gene",
  });
}

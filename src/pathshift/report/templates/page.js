// The address holds the reader's place, so that reloading, going back and sending a link keep it.

let state = {};
const VIEWS = {
  pathways: ["Which pathways changed", pathwaysView],
  footprints: ["Which footprints changed", (contrast) => activitiesView(contrast, "footprints")],
  regulators: ["Which regulators changed", (contrast) => activitiesView(contrast, "regulators")],
  genes: ["Which genes changed", genesView],
  pairs: ["Which genes changed their tie to a pathway", pairsView],
};
const MENU = all("nav a");
const picker = document.getElementById("contrast");

const address = (changes) =>
  `#${new URLSearchParams(Object.entries({ ...state, ...changes }).filter(([, value]) => value))}`;

/** A link that changes a part of the address, as that stands when it is followed. */
function link(changes, ...children) {
  const a = make("a", { href: address(changes) }, children);
  a.onclick = () => void (a.href = address(changes));
  return a;
}

function keep(changes) {
  state = { ...state, ...changes };
  history.replaceState(history.state, "", address({}));
}

async function render(view, contrast) {
  const [title, content] = VIEWS[view];
  const about = `${contrast.study}, ${contrast.name}: ${contrast.title}`;
  const parts = [
    make("h1", {}, title),
    make("p", { className: "lede" }, about),
    await content(contrast),
  ];
  document.getElementById(view).replaceChildren(make("div", {}, parts));
}

/** Fill in the figures and tables that are not folded away. */
async function complete(within) {
  for (const slot of all("[data-figure]:empty, [data-table]:empty, [data-across]:empty", within)) {
    if (slot.closest("details:not([open])")) continue;
    const { figure, table, across } = slot.dataset;
    slot.replaceChildren(
      await (figure ? fileFigure(figure) : table ? fileTable(table) : acrossTable(across)),
    );
  }
}

async function show() {
  document.body.setAttribute("aria-busy", true);
  state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const top = history.state?.top;
  const views = MENU.map((a) => a.dataset.view);
  const view = views.includes(state.view) ? state.view : "summary";
  const contrast = INDEX.contrasts.find(({ id }) => id === state.contrast) ?? INDEX.contrasts[0];
  const prepare = (name) =>
    name in VIEWS ? render(name, contrast) : complete(document.getElementById(name));
  const study = view === "samples" && document.getElementById(`samples/${state.study}`);
  if (study) study.open = true;
  await prepare(view);
  for (const section of all("main > section")) section.hidden = section.id !== view;
  for (const a of MENU) a.setAttribute("aria-current", a.dataset.view === view);
  Object.assign(picker, { value: contrast?.id, hidden: !(view in VIEWS) || picker.length < 2 });
  const target = study || (state.at && document.querySelector(`#${view} .detail`));
  if (target && top === undefined) target.scrollIntoView();
  else scrollTo(0, top ?? 0);
  // The others are made ready too, since printing cannot wait for them.
  for (const other of views.filter((name) => name !== view)) await prepare(other);
  document.body.setAttribute("aria-busy", false);
}

let shown = Promise.resolve();
const showInTurn = () => (shown = shown.then(show).catch(reportError));

for (const a of MENU) a.onclick = () => void (a.href = address({ view: a.dataset.view, at: "" }));
for (const each of all("[data-save]")) each.onclick = () => saveFile(each.dataset.save);
for (const details of all("details"))
  details.ontoggle = () => details.closest("section").hidden || complete(details);
picker.onchange = () => (location.hash = address({ contrast: picker.value, at: "" }));
addEventListener("hashchange", showInTurn);
addEventListener("scrollend", () => history.replaceState({ top: scrollY }, ""));
addEventListener("beforeprint", () =>
  all("details.contrast").forEach((details) => (details.open = true)),
);
history.scrollRestoration = "manual";
for (const section of all("main > section")) section.hidden = section.id !== "summary";
showInTurn();

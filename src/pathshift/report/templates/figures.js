// Showing, enlarging and saving figures. Only the plot of one gene's samples is drawn here.

const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333"];

/** Join a graph's parts, as `atlas.fill` does for the files. */
const filled = (svg, parts) =>
  svg.replace(/<!--(\w+)-->/g, (_, slot) => filled(parts[slot], parts));
const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

async function savePicture(name, svg) {
  const image = make("img", { src: svgAddress(svg) });
  await image.decode();
  const canvas = make("canvas", { width: 3 * image.width, height: 3 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((picture) => save(`${name}.png`, picture));
}

/** Frame a figure, so that its smallest labels can be read: on a narrow screen, it scrolls. */
function figure(name, svg, caption, ...buttons) {
  const frame = make("div", { className: "frame", tabIndex: 0 });
  // Matplotlib's figures bring a style sheet, which must not reach the page.
  if (svg.includes("<style")) frame.append(make("img", { src: svgAddress(svg), alt: caption }));
  else frame.innerHTML = svg;
  frame.style.setProperty("--width", `${svg.match(/viewBox="0 0 ([\d.]+)/)[1]}px`);
  const size = (kind, words) => {
    const toggle = button(words, () => {
      frame.dataset.size = frame.dataset.size === kind ? "" : kind;
      for (const one of sizes)
        one.setAttribute("aria-pressed", one === toggle && !!frame.dataset.size);
    });
    return toggle;
  };
  const sizes = [size("large", "Enlarge"), size("whole", "Fit to screen")];
  const current = () =>
    frame.querySelector("img") ? svg : frame.innerHTML.replaceAll("&nbsp;", " ");
  const saves = [
    button("Save SVG", () => save(`${name}.svg`, current())),
    button("Save PNG", () => savePicture(name, current())),
  ];
  const tools = make("span", { className: "tools" }, sizes, saves, buttons);
  return make("figure", {}, frame, make("figcaption", {}, tools, caption));
}

async function fileFigure(file) {
  const kind = file
    .split("/")
    .pop()
    .match(/^[a-z_]+/)[0];
  return figure(file.replace(/\.svg$/, ""), await textOf(file), INDEX.captions[kind]);
}

/** Plot a value for each of a contrast's samples, by group or along its trend. */
async function samplesFigure(contrast, valueOf, name, title, unit, remark = "") {
  const { samples, trends } = await jsonOf(`studies/${contrast.study}/values.page.json`);
  const along = (sample) => Number.parseFloat(trends[contrast.name][samples.indexOf(sample)]);
  const isTrend =
    contrast.trend && contrast.groups.every(([sample]) => Number.isFinite(along(sample)));
  const groups = [...new Set(contrast.groups.map(([, group]) => group))];
  const points = contrast.groups
    .map(([sample, group]) => ({ sample, value: valueOf(sample), group: groups.indexOf(group) }))
    .filter((point) => Number.isFinite(point.value));
  if (!points.length) return "";
  const scale = (values, start, end) => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const step = [1, 2, 5, 10]
      .map((times) => times * 10 ** Math.floor(Math.log10((high - low) / 4 || 1)))
      .find((round) => round >= (high - low) / 4);
    const [first, last] = [Math.floor(low / step), Math.floor(high / step) + 1];
    const ticks = Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
    return {
      ticks,
      at: (value) => start + ((value / step - first) / (last - first)) * (end - start),
    };
  };
  const width = Math.max(260, 60 + 50 * (isTrend ? 0 : groups.length));
  const y = scale(
    points.map((point) => point.value),
    200,
    40,
  );
  const x =
    isTrend &&
    scale(
      points.map((point) => along(point.sample)),
      55,
      width - 15,
    );
  const middle = (group) => 45 + ((width - 55) * (group + 0.5)) / groups.length;
  const text = (x, y, words, anchor = "middle") =>
    draw("text", { x, y, "text-anchor": anchor }, words);
  const rule = (d, stroke) => draw("path", { d, stroke });
  const marks = y.ticks.flatMap((tick) => [
    rule(`M45 ${y.at(tick)}H${width - 10}`, "#e1e5ea"),
    text(40, y.at(tick) + 3, figured(tick, 4), "end"),
  ]);
  if (isTrend) {
    marks.push(...x.ticks.map((tick) => text(x.at(tick), 213, figured(tick, 4))));
    marks.push(text(width / 2 + 20, 226, contrast.trend));
  }
  for (const [number, group] of isTrend ? [] : groups.entries()) {
    const own = points.filter((point) => point.group === number);
    const mean = own.reduce((sum, point) => sum + point.value, 0) / own.length;
    if (own.length) marks.push(rule(`M${middle(number) - 20} ${y.at(mean)}h40`, "#1f2933"));
    marks.push(
      text(middle(number), 213 + 11 * (number % 2) * (groups.length > 2), group.slice(0, 22)),
    );
  }
  for (const [i, { sample, value, group }] of points.entries()) {
    const cx = isTrend ? x.at(along(sample)) : middle(group) + 30 * (((i * 0.618) % 1) - 0.5);
    const look = {
      r: points.length > 100 ? 1.8 : 3,
      fill: COLOURS[isTrend ? 0 : group % 7],
      opacity: 0.8,
    };
    marks.push(draw("circle", { cx, cy: y.at(value), ...look }, draw("title", {}, sample)));
  }
  const sheet = { viewBox: `0 0 ${width} 232`, width: `${width}pt`, height: "232pt", role: "img" };
  const svg = draw(
    "svg",
    { ...sheet, "font-family": "Arial,Helvetica,sans-serif", "font-size": 8, fill: "#1f2933" },
    draw("rect", { width, height: 232, fill: "#fff" }),
    draw("text", { x: 8, y: 14, "font-size": 10, "font-weight": 700 }, title.slice(0, 44)),
    text(8, 27, `${unit} · ${contrast.study} · ${contrast.name}`, "start"),
    ...marks,
  );
  const caption = `One point for each sample, before any adjustment${isTrend ? "" : "; a line marks the mean"}. ${remark}`;
  return figure(name, new XMLSerializer().serializeToString(svg), caption);
}

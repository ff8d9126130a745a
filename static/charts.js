// Draws the charts. Each element names its kind in data-chart, and is followed by its JSON and its save buttons.

import { axis, colour, fill, layout, plain } from "./chart-style.js";
import { aspects, graph } from "./review-charts.js";

const plotly = new Promise((resolve, reject) => {
  const script = Object.assign(document.createElement("script"), { src: document.body.dataset.plotly });
  script.onload = () => resolve(window.Plotly);
  script.onerror = reject;
  document.head.append(script);
});

const DAY = 86_400_000;

function bars({ starts, ends, series }) {
  const width = starts.map((start, place) => Date.parse(ends[place]) - Date.parse(start) + DAY);
  return series.map(({ name, label, counts }) => ({
    type: "bar",
    name: plain(label),
    x: starts,
    y: counts,
    offset: 0,
    width: width.map((full) => full * 0.85),
    marker: { color: fill(name), line: { color: colour("paper"), width: starts.length < 40 ? 1 : 0 } },
  }));
}

// Below six, Plotly would put ticks between whole numbers.
const wholeSteps = ({ starts, series }) =>
  starts.every((_, place) => series.reduce((sum, { counts }) => sum + counts[place], 0) < 6) ? { dtick: 1 } : {};

const barNumbers = ({ starts, ends, series }) => [
  ["from", "until", ...series.map(({ label }) => label)],
  ...starts.map((start, place) => [start, ends[place], ...series.map(({ counts }) => counts[place])]),
];

const wrapped = (text) => (text.match(/.{1,55}(\s|$)|.{55}/g) ?? []).map(plain).join("<br>");
const middle = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function narrowTo(since, until) {
  const url = new URL(location.href);
  for (const name of ["page", "stance", "undated"]) url.searchParams.delete(name);
  url.searchParams.set("since", since);
  url.searchParams.set("until", until);
  location.assign(url);
}

const KINDS = {
  aspects,
  graph,
  timeline: (data) => ({
    traces: bars(data),
    layout: {
      barmode: "stack",
      hovermode: "x unified",
      dragmode: "select",
      selectdirection: "h",
      xaxis: axis({ type: "date", fixedrange: false, nticks: 4, showgrid: false }),
      yaxis: axis({ nticks: 3, tickformat: ",d", ...wholeSteps(data) }),
    },
    numbers: barNumbers(data),
    events: {
      plotly_selected: (event) => {
        const places = event?.points?.map((point) => point.pointIndex) ?? [];
        if (places.length) narrowTo(data.starts[Math.min(...places)], data.ends[Math.max(...places)]);
      },
      plotly_click: ({ points: [{ pointIndex }] }) => narrowTo(data.starts[pointIndex], data.ends[pointIndex]),
    },
  }),
  bars: (data) => ({
    traces: bars(data),
    layout: {
      barmode: "stack",
      hovermode: "x unified",
      showlegend: data.series.length > 1,
      legend: { orientation: "h", traceorder: "normal" },
      xaxis: axis({ type: "date", showgrid: false }),
      yaxis: axis({ tickformat: ",d", ...wholeSteps(data) }),
    },
    numbers: barNumbers(data),
  }),
  // These lines are not sides, so they differ by dash and never take the sides' colours.
  lines: (data) => ({
    traces: data.series.map(({ label, counts }, place) => ({
      type: "scatter",
      mode: "lines+markers",
      name: plain(label),
      x: data.starts,
      y: counts,
      line: { color: colour(place % 2 ? "compared" : "ink"), dash: place < 2 ? "solid" : "dot", width: 2 },
      marker: { symbol: ["circle", "square", "diamond", "cross"][place] },
    })),
    layout: {
      hovermode: "x unified",
      showlegend: true,
      legend: { orientation: "h" },
      xaxis: axis({ type: "date", showgrid: false }),
      yaxis: axis({ ticksuffix: "%", rangemode: "tozero" }),
    },
    numbers: barNumbers(data),
  }),
  movement: (data) => ({
    // For rises from the axis, and against hangs below it.
    traces: bars(data).map((trace, place) => ({
      ...trace,
      y: trace.y.map((count) => (data.series[place].name === "against" ? -count : count)),
      customdata: trace.y,
      hovertemplate: "%{fullData.name}<br>%{customdata} voices<extra></extra>",
    })),
    layout: {
      barmode: "relative",
      xaxis: axis({ type: "date", showgrid: false }),
      yaxis: axis({ title: { text: "← against · for →" }, tickformat: "(,d", zeroline: true, ...wholeSteps(data) }),
    },
    numbers: barNumbers(data),
  }),
  map: (groups) => ({
    traces: groups.map(({ name, label, points, texts }, place) => ({
      type: "scatter",
      name: plain(`${place + 1} ${name}: ${label}`),
      mode: "markers",
      x: points.map(([x]) => x),
      y: points.map(([, y]) => y),
      text: texts.map(wrapped),
      hoverinfo: "text",
      marker: { color: fill(name), size: 8, opacity: 0.75, symbol: { for: "circle", against: "x" }[name] ?? "square" },
    })),
    layout: {
      hovermode: "closest",
      xaxis: axis({ visible: false }),
      yaxis: axis({ visible: false }),
      annotations: groups.map(({ name, points }, place) => ({
        x: middle(points.map(([x]) => x)),
        y: middle(points.map(([, y]) => y)),
        text: `${place + 1}`,
        showarrow: false,
        bgcolor: colour("paper"),
        bordercolor: fill(name),
        font: { color: colour(name), size: 13, weight: 700 },
      })),
    },
    numbers: [
      ["side", "stance", "x", "y", "opinion"],
      ...groups.flatMap(({ name, label, points, texts }) => points.map((point, at) => [name, label, ...point, texts[at]])),
    ],
    events: { plotly_click: ({ points: [point] }) => location.assign(groups[point.curveNumber].links[point.pointIndex]) },
  }),
};

function saveNumbers(name, rows) {
  // A spreadsheet would run text that begins like a formula.
  const cell = (value) => (typeof value === "string" ? `"${value.replace(/^\s*[=+\-@]/, "'$&").replaceAll('"', '""')}"` : value);
  const file = new Blob(["\ufeff", rows.map((row) => row.map(cell).join(",")).join("\r\n")], { type: "text/csv" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${name}.csv` }).click();
}

export async function draw(element) {
  const Plotly = await plotly;
  const [kind, source] = [element.dataset.chart, element.nextElementSibling];
  const chart = () => KINDS[kind](JSON.parse(source.textContent), element.clientWidth);
  const paint = () => Plotly.react(element, chart().traces, layout(chart().layout), { displayModeBar: false, responsive: true });
  if (chart().height) element.style.height = `${chart().height}px`;
  await paint();
  for (const [name, handler] of Object.entries(chart().events ?? {})) element.on(name, handler);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);

  source.nextElementSibling.addEventListener("click", ({ target }) => {
    if (target.dataset.save === "numbers") saveNumbers(kind, chart().numbers);
    if (target.dataset.save !== "image") return;
    // Away from the page, the picture needs its own background and legend.
    const alone = { ...chart().layout, paper_bgcolor: colour("paper"), showlegend: !chart().labelled, margin: { l: 50, r: 20, t: 20, b: 40 } };
    Plotly.downloadImage({ data: chart().traces, layout: layout(alone) }, { filename: kind, width: 900, height: chart().height ?? 480, scale: 2 });
  });
}

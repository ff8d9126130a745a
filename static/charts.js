// Draws the charts. Each element names its kind in data-chart, and its JSON in data-source.

const plotly = new Promise((resolve, reject) => {
  const script = Object.assign(document.createElement("script"), { src: document.body.dataset.plotly });
  script.onload = () => resolve(window.Plotly);
  script.onerror = reject;
  document.head.append(script);
});

const DAY = 86_400_000;
const FILLS = { positive: "for", neutral: "neither", negative: "against" };
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const fill = (name) => colour(`${FILLS[name] ?? name}-fill`);
// Plotly reads some HTML in labels, and ours hold other people's text.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function layout(own) {
  return {
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    font: { family: colour("sans"), size: 11, color: colour("quiet") },
    hoverlabel: { bgcolor: colour("paper"), bordercolor: colour("rule"), font: { color: colour("ink") }, align: "left" },
    margin: { l: 0, r: 0, t: 4, b: 0 },
    showlegend: false,
    ...own,
  };
}

const axis = (own) => ({ automargin: true, gridcolor: colour("rule"), zeroline: false, fixedrange: true, ...own });

function bars({ starts, ends, series }) {
  const width = starts.map((start, place) => Date.parse(ends[place]) - Date.parse(start) + DAY);
  return series.map(({ name, label, counts }) => ({
    type: "bar",
    name: plain(label),
    x: starts,
    y: counts,
    offset: 0,
    width: width.map((full) => full * 0.85),
    marker: { color: fill(name) },
  }));
}

function narrowTo(since, until) {
  const url = new URL(location.href);
  for (const name of ["page", "stance", "undated"]) url.searchParams.delete(name);
  url.searchParams.set("since", since);
  url.searchParams.set("until", until);
  location.assign(url);
}

const KINDS = {
  timeline: (data) => ({
    traces: bars(data),
    layout: {
      barmode: "stack",
      hovermode: "x unified",
      dragmode: "select",
      selectdirection: "h",
      xaxis: axis({ type: "date", fixedrange: false, nticks: 4, showgrid: false }),
      yaxis: axis({ nticks: 3, tickformat: ",d" }),
    },
    events: {
      plotly_selected: (event) => {
        const places = event?.points?.map((point) => point.pointIndex) ?? [];
        if (places.length) narrowTo(data.starts[Math.min(...places)], data.ends[Math.max(...places)]);
      },
      plotly_click: ({ points: [{ pointIndex }] }) => narrowTo(data.starts[pointIndex], data.ends[pointIndex]),
    },
  }),
};

export async function draw(element) {
  const Plotly = await plotly;
  const data = JSON.parse(document.getElementById(element.dataset.source).textContent);
  const paint = () => {
    const chart = KINDS[element.dataset.chart](data);
    return Plotly.react(element, chart.traces, layout(chart.layout), { displayModeBar: false, responsive: true });
  };
  await paint();
  for (const [name, handler] of Object.entries(KINDS[element.dataset.chart](data).events ?? {})) element.on(name, handler);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
}

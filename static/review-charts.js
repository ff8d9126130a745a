// An entity's charts: its opinion graph, and its aspects over time.

import { axis, colour, fill, plain } from "./chart-style.js";

const ROW = 30;
const SYMBOLS = { positive: "circle", negative: "diamond", neutral: "square" };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const counted = (reviews) => `${reviews.toLocaleString("en")} review${reviews === 1 ? "" : "s"}`;

// Each reason gets a row of its own, as near as may be to the opinions that it explains. So no label covers another.
function reasonRows({ opinions, reasons, edges }) {
  const wanted = reasons.map((_, place) => mean(edges.filter(({ reason }) => reason === place).map(({ opinion }) => opinion)));
  const order = [...wanted.keys()].sort((one, other) => wanted[one] - wanted[other]);
  const [rows, last] = [[], Math.max(opinions.length, reasons.length) - 1];
  let row = -1;
  order.forEach((place, turn) => {
    row = Math.min(Math.max(row + 1, Math.round(wanted[place])), last - (order.length - 1 - turn));
    rows[place] = row;
  });
  return rows;
}

export function graph(data, width) {
  const { opinions, reasons, edges } = data;
  const [rows, count] = [reasonRows(data), Math.max(opinions.length, reasons.length)];
  const most = Math.max(...[...opinions, ...reasons].map(({ reviews }) => reviews));
  const strongest = Math.max(...edges.map(({ support }) => support));
  const [left, right] = width < 600 ? [0.41, 0.59] : [0.33, 0.67];
  const room = Math.floor((width * left - 22) / 6.6);
  const cut = (label, tail) => plain(label.length + tail.length > room ? `${label.slice(0, room - tail.length - 1)}…` : label) + tail;
  const column = (nodes, x, y, textposition) => ({
    type: "scatter",
    mode: "markers+text",
    x: nodes.map(() => x),
    y,
    text: nodes.map(({ label, reviews }) => ` ${cut(label, ` ${reviews}`)} `),
    textposition,
    textfont: { color: colour("ink"), size: width < 600 ? 11 : 13 },
    hovertext: nodes.map(({ label, name, reviews }) => `${plain(label)}<br>${name}, ${counted(reviews)}`),
    hoverinfo: "text",
    customdata: nodes.map(({ url }) => url),
    marker: {
      color: nodes.map(({ name }) => fill(name)),
      symbol: nodes.map(({ name }) => SYMBOLS[name]),
      size: nodes.map(({ reviews }) => 7 + 15 * Math.sqrt(reviews / most)),
      opacity: 1,
      line: { width: 0 },
    },
  });
  const along = (edge, share) => [right + (left - right) * share, rows[edge.reason] + (edge.opinion - rows[edge.reason]) * share];
  const arrows = edges.map((edge) => {
    const points = [0, 0.5, 1].map((share) => along(edge, share));
    const ink = fill(opinions[edge.opinion].name);
    return {
      type: "scatter",
      mode: "lines+markers",
      x: points.map(([x]) => x),
      y: points.map(([, y]) => y),
      line: { color: ink, width: 1 + 3 * (edge.support / strongest) },
      marker: { color: ink, symbol: "arrow", angleref: "previous", size: [0, 13, 0], opacity: 1, line: { width: 0 } },
      opacity: edge.support > 1 ? 0.85 : 0.45,
      hovertext: `${plain(opinions[edge.opinion].label)}<br>because: ${plain(reasons[edge.reason].label)}<br>${counted(edge.support)}`,
      hoverinfo: ["skip", "text", "skip"],
      customdata: points.map(() => edge.url),
    };
  });
  const heading = (text, x, xanchor) => ({ text, x, y: -1, xanchor, showarrow: false, font: { weight: 600, size: 12 } });
  return {
    height: (count + 1.5) * ROW,
    labelled: true,
    traces: [...arrows, column(opinions, left, [...opinions.keys()], "middle left"), column(reasons, right, rows, "middle right")],
    layout: {
      hovermode: "closest",
      xaxis: axis({ visible: false, range: [0, 1] }),
      yaxis: axis({ visible: false, range: [count - 0.4, -1.5] }),
      annotations: [heading("What they say", left, "right"), heading(reasons.length ? "Why" : "No reasons are given", right, "left")],
    },
    numbers: [
      ["opinion", "sentiment", "reviews", "reason", "support"],
      ...opinions.flatMap(({ label, name, reviews }, place) => {
        const given = edges.filter(({ opinion }) => opinion === place).map((edge) => [reasons[edge.reason].label, edge.support]);
        return (given.length ? given : [["", ""]]).map((why) => [label, name, reviews, ...why]);
      }),
    ],
    events: { plotly_click: ({ points: [point] }) => location.assign(point.customdata) },
  };
}

export function aspects({ unit, starts, series, ratings, reviews }) {
  const periods = starts.map((start) => start.slice(0, { year: 4, month: 7 }[unit] ?? 10));
  const each = (value) => series.map(({ positive, negative }) => starts.map((_, at) => value(positive[at], negative[at])));
  return {
    labelled: true,
    traces: [
      {
        type: "scatter",
        mode: "lines+markers",
        x: periods,
        y: ratings,
        yaxis: "y2",
        line: { color: colour("ink"), width: 2 },
        marker: { symbol: reviews.map((count) => (count < 5 ? "circle-open" : "circle")) },
        hovertext: ratings.map((rating, at) => `${periods[at]}: rated ${rating}, ${counted(reviews[at])}`),
        hoverinfo: "text",
      },
      {
        type: "heatmap",
        x: periods,
        y: series.map(({ label }) => plain(label)),
        // One review alone gives only a faint cell.
        z: each((praise, blame) => (praise + blame ? (praise - blame) / (praise + blame + 2) : null)),
        text: each((praise, blame) => (praise + blame ? `+${praise} −${blame}` : "")),
        texttemplate: starts.length <= 8 ? "%{text}" : "",
        hovertemplate: "%{y}, %{x}: %{text}<extra></extra>",
        hoverongaps: false,
        colorscale: [[0, fill("negative")], [0.5, colour("card")], [1, fill("positive")]],
        zmin: -1,
        zmax: 1,
        showscale: false,
        xgap: 2,
        ygap: 2,
      },
    ],
    layout: {
      xaxis: axis({ type: "category", showgrid: false, nticks: 8 }),
      yaxis: axis({ type: "category", domain: [0, 0.68], autorange: "reversed", showgrid: false }),
      yaxis2: axis({ domain: [0.74, 1], anchor: "x", nticks: 4, title: { text: "rating" } }),
    },
    numbers: [
      ["from", "reviews", "mean rating", ...series.flatMap(({ label }) => [`${label}: praise`, `${label}: complaints`])],
      ...starts.map((start, at) => [start, reviews[at], ratings[at] ?? "", ...series.flatMap((row) => [row.positive[at], row.negative[at]])]),
    ],
  };
}

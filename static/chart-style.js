// The colours and axes that every chart shares.

const FILLS = { positive: "for", neutral: "neither", negative: "against" };
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
export const fill = (name) => colour(`${FILLS[name] ?? name}-fill`);
// Plotly reads some HTML in labels, and ours hold other people's text.
export const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export function layout(own) {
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

export const axis = (own) => ({ automargin: true, gridcolor: colour("rule"), zeroline: false, fixedrange: true, ...own });

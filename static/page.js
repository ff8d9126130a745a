// What every page needs. Plotly is large, so it is fetched only when a chart comes into view.

import "./briefing.js";

const narrow = matchMedia("(max-width: 60rem)");
const foldFacets = () => document.querySelectorAll("details.narrow").forEach((each) => (each.open = !narrow.matches));
narrow.addEventListener("change", foldFacets);
foldFacets();

const inView = new IntersectionObserver((entries) => {
  for (const { isIntersecting, target } of entries) {
    if (!isIntersecting) continue;
    inView.unobserve(target);
    import("./charts.js").then((charts) => charts.draw(target));
  }
});
const watchCharts = () => document.querySelectorAll("[data-chart]:empty").forEach((chart) => inView.observe(chart));
document.addEventListener("htmx:afterSettle", watchCharts);
watchCharts();

document.addEventListener("htmx:sendError", ({ target }) => {
  target.removeAttribute("aria-busy");
  target.textContent = "The server does not answer. Reload the page to try again.";
});

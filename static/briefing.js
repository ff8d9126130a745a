// Copies quotations with their citations, and collects them, in this browser, into a briefing.

const STORE = "standpoints-briefing";
const MOST = 100;
const collected = () => JSON.parse(localStorage.getItem(STORE) ?? "[]");
const cited = ({ dataset }) => `${dataset.citation} ${new URL(dataset.link, location.href)}`;

function show() {
  const refs = collected();
  for (const button of document.querySelectorAll("[data-collect]")) {
    const kept = refs.includes(button.closest("[data-ref]").dataset.ref);
    button.setAttribute("aria-pressed", kept);
    button.textContent = kept ? "Collected" : "Collect";
  }
  const link = document.getElementById("briefing");
  link.hidden = !refs.length;
  link.textContent = `Briefing (${refs.length})`;
  link.search = new URLSearchParams({ quotes: refs.join(" ") });
}

function keep(refs) {
  localStorage.setItem(STORE, JSON.stringify(refs));
  show();
}

async function copy(button, text) {
  // Browsers give the clipboard only to https and localhost.
  if (!navigator.clipboard) return prompt("Copy this:", text);
  await navigator.clipboard.writeText(text);
  const label = button.textContent;
  button.textContent = "Copied";
  setTimeout(() => label !== "Copied" && (button.textContent = label), 1500);
}

document.addEventListener("click", ({ target }) => {
  const credit = target.closest("[data-ref]");
  if (target.matches("[data-copy]")) copy(target, cited(credit));
  if (target.matches("[data-copy-all]")) copy(target, [...document.querySelectorAll("[data-ref]")].map(cited).join("\n\n"));
  if (target.matches("[data-forget-all]")) {
    keep([]);
    location.search = "";
  }
  if (target.matches("[data-collect]")) {
    const [refs, { ref }] = [collected(), credit.dataset];
    if (refs.includes(ref)) keep(refs.filter((each) => each !== ref));
    else if (refs.length < MOST) keep([...refs, ref]);
    else target.textContent = `A briefing holds ${MOST}`;
  }
});
document.addEventListener("htmx:afterSettle", show);
addEventListener("pageshow", show);
show();

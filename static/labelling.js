// Labels by keyboard or mouse: in a queue of cards, or in a dialog over any page.
// The cards are all in the page, so the next one shows at once while the label is saved behind it.

const queue = document.querySelector("[data-queue]");
const dialog = document.getElementById("relabel");
const history = [];
let saving = Promise.resolve();
let failed = false;

const current = () => document.querySelector(".label-card.current");
const say = (card, text) => (card.querySelector("[role=status]").textContent = text);

function post(action, fields) {
  const headers = { "X-CSRFToken": (queue ?? dialog).dataset.token, "HX-Request": "true" };
  const sent = saving.then(async () => {
    const response = await fetch(`/labels/${action}`, { method: "POST", body: new URLSearchParams(await fields), headers, keepalive: true });
    if (response.ok && !response.redirected) return response.json();
    throw new Error(new DOMParser().parseFromString(await response.text(), "text/html").body.textContent.slice(0, 200));
  });
  saving = sent.catch(() => {});
  return sent;
}

function show(card) {
  current()?.classList.remove("current");
  card?.classList.add("current");
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

async function next() {
  if (current().nextElementSibling) return show(current().nextElementSibling);
  await saving;
  if (failed) return;
  // What was passed over unlabelled would come first again.
  const url = new URL(location.href);
  const passed = queue.querySelectorAll(".label-card:not(.labelled)").length;
  if (queue.dataset.skip) url.searchParams.set("skip", Number(queue.dataset.skip) + passed);
  location.assign(url);
}

function press(card, group, value) {
  const selector = `[data-field="${group.dataset.field}"][data-concept="${CSS.escape(group.dataset.concept)}"] button`;
  const buttons = [...card.querySelectorAll(selector)];
  const before = buttons.find((button) => button.getAttribute("aria-pressed") === "true")?.value;
  for (const button of buttons) button.setAttribute("aria-pressed", button.value === value);
  return before;
}

function label(group, value) {
  const ticked = [...document.querySelectorAll("[data-ticked]:checked")];
  const cards = (ticked.length ? ticked : [group]).map((each) => each.closest(".label-card"));
  const { field, concept } = group.dataset;
  const refs = cards.map((card) => ["ref", card.dataset.sentence]);
  const saved = post("give", [...refs, ...Object.entries({ field, concept, value, check: queue?.dataset.check ?? "" })]);
  history.push({ cards, group, saved, before: cards.map((card) => press(card, group, value)) });
  for (const box of ticked) box.checked = false;
  for (const card of cards) {
    card.classList.add("labelled");
    saved.then(
      () => say(card, `Saved ${field}: ${value}.`),
      (error) => {
        failed = true;
        say(card, `Not saved. ${error.message}`);
        show(card);
      },
    );
  }
  if (queue && group === current().querySelector("[data-field]")) next();
}

function undo() {
  if (!history.length) return;
  const { cards, group, saved, before } = history.pop();
  cards.forEach((card, place) => press(card, group, before[place]));
  show(cards[0]);
  post("undo", saved).then(() => say(cards[0], "Undone."), (error) => say(cards[0], `Not undone. ${error.message}`));
}

document.addEventListener("keydown", (event) => {
  const card = current();
  if (!card || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input:not([type=checkbox]), select, textarea")) {
    if (event.key === "Enter" && card.contains(event.target)) label(event.target.closest("[data-field]"), event.target.value);
    if (["Enter", "Escape"].includes(event.key) && card.contains(event.target)) card.focus();
    return;
  }
  const act = {
    j: () => queue && next(),
    k: () => queue && card.previousElementSibling && show(card.previousElementSibling),
    u: undo,
    x: () => card.querySelector("[data-ticked]")?.click(),
    s: () => card.querySelector("[data-field=speaker] input")?.select(),
  }[event.key];
  const button = [...card.querySelectorAll("button")].find((each) => each.dataset.key === event.key.replace("=", "+"));
  if (!act && !button) return;
  event.preventDefault();
  if (act) act();
  else button.click();
});

document.addEventListener("click", async ({ target }) => {
  const [card, button, opener] = [".label-card", ".label-card button", "[data-relabel]"].map((each) => target.closest(each));
  if (card && card !== current()) show(card);
  if (button) label(button.closest("[data-field]"), button.value);
  if (opener && getSelection().isCollapsed) {
    dialog.querySelector("div").innerHTML = await (await fetch(`/labels/card/${opener.dataset.relabel}`, { headers: { "HX-Request": "true" } })).text();
    dialog.showModal();
    show(dialog.querySelector(".label-card"));
  }
});

dialog?.addEventListener("close", async () => {
  dialog.querySelector("div").replaceChildren();
  if (history.length) await saving.then(() => location.reload());
});
show(queue?.querySelector(".label-card"));

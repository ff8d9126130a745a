// Orders the pinned stories, by drag or by the arrow buttons.

const list = document.querySelector(".pins");
const changed = () => (document.querySelector('button[form="order"]').disabled = false);

list?.addEventListener("click", ({ target }) => {
  const item = target.closest("li");
  if (target.dataset.move === "up" && item.previousElementSibling) item.after(item.previousElementSibling);
  else if (target.dataset.move === "down" && item.nextElementSibling) item.before(item.nextElementSibling);
  else return;
  changed();
});

list?.addEventListener("dragstart", ({ target }) => target.closest("li").classList.add("dragged"));
list?.addEventListener("dragend", ({ target }) => target.closest("li").classList.remove("dragged"));
list?.addEventListener("dragover", (event) => {
  const [dragged, over] = [list.querySelector(".dragged"), event.target.closest("li")];
  event.preventDefault();
  if (!dragged || !over || over === dragged) return;
  const { top, height } = over.getBoundingClientRect();
  if (event.clientY < top + height / 2) over.before(dragged);
  else over.after(dragged);
  changed();
});

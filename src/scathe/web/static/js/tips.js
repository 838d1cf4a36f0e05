// Anything with `data-tip` explains itself on hover, on focus and on a tap.

const MARGIN = 8;

function explain({ target }) {
  const tip = document.getElementById("tip");
  const subject = target.closest?.("[data-tip]");
  tip.togglePopover(Boolean(subject));
  if (!subject) return;
  tip.textContent = subject.dataset.tip;
  const box = subject.getBoundingClientRect();
  const fitsBelow = box.bottom + tip.offsetHeight + MARGIN < innerHeight;
  tip.style.left = `${Math.max(MARGIN, Math.min(box.left, innerWidth - tip.offsetWidth - MARGIN))}px`;
  tip.style.top = `${fitsBelow ? box.bottom + MARGIN / 2 : box.top - tip.offsetHeight - MARGIN / 2}px`;
}

for (const type of ["pointerover", "focusin", "click"]) document.addEventListener(type, explain);
document.addEventListener("keydown", ({ key }) => key === "Escape" && explain({ target: document }));

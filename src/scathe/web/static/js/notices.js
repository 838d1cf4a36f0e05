// Refusals and confirmations, shown above everything and read out by screen readers.

const NOTICE_MS = 4_000;
const ERROR_MS = 15_000;
let timer;

export function showNotice(text, isError = false) {
  const notice = document.getElementById("notice");
  clearTimeout(timer);
  notice.togglePopover(false);
  notice.textContent = text ?? "";
  if (!text) return;
  notice.classList.toggle("error", isError);
  notice.togglePopover(true);
  timer = setTimeout(showNotice, isError ? ERROR_MS : NOTICE_MS);
}

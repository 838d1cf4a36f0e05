// The line at the foot of the table, with its completions, and the keys that work on every page.

import { parameter } from "./address.js";
import { change } from "./controls.js";
import { showNotice } from "./notices.js";
import { show } from "./view.js";

const lineField = () => document.getElementById("line");
const earlierLines = [];
let recalled = 0;
let offered = [];
let marked = -1;
let asking = Promise.resolve();

function offer(completions, mark = -1) {
  [offered, marked] = [completions, mark];
  const list = document.getElementById("completions");
  list.replaceChildren(
    ...completions.map(({ text }, index) => {
      const item = Object.assign(document.createElement("li"), { id: `completion-${index}`, textContent: text });
      Object.assign(item, { role: "option", ariaSelected: String(index === mark) });
      item.onpointerdown = (event) => {
        event.preventDefault(); // The line keeps the focus.
        take(index);
      };
      return item;
    }),
  );
  list.children[mark]?.scrollIntoView({ block: "nearest" });
  lineField().ariaExpanded = String(completions.length > 0);
  lineField().setAttribute("aria-activedescendant", list.children[mark]?.id ?? "");
}

async function complete() {
  const field = lineField();
  const line = field.value;
  if (!line.trim()) return offer([]);
  const url = `/completions/${field.dataset.scene}?${new URLSearchParams({ line })}`;
  const answer = await fetch(url).then((response) => response.json(), () => ({}));
  if (field.value !== line || !answer.completions) return;
  offer(answer.completions);
  const differs = ([name, value]) => String(value ?? "") !== (parameter(name) ?? "");
  if (Object.entries(answer.show).some(differs)) show(answer.show);
}

function take(index) {
  if (!offered[index]) return;
  const field = lineField();
  // The server counts characters, and JavaScript counts halves of some.
  field.value = `${[...field.value].slice(0, offered[index].start).join("")}${offered[index].text} `;
  offer([]);
  asking = complete();
}

function clear(field) {
  field.value = "";
  offer([]);
  showNotice();
}

async function run(field) {
  const line = field.value.trim();
  if (!line) return document.querySelector("[data-on-enter]")?.click();
  clear(field);
  recalled = earlierLines.push(line);
  const done = await change(`/commands/${field.dataset.scene}`, { line });
  if (!done && !field.value) field.value = line;
}

function step(by) {
  if (offered.length) {
    const from = marked < 0 && by < 0 ? 0 : marked;
    return offer(offered, (from + by + offered.length) % offered.length);
  }
  recalled = Math.min(Math.max(recalled + by, 0), earlierLines.length);
  lineField().value = earlierLines[recalled] ?? "";
}

function keyOnTheLine(event, field) {
  const { key, shiftKey } = event;
  if (key === "Tab" && !shiftKey && field.value.trim()) asking.then(() => take(Math.max(marked, 0)));
  else if (key === "Enter" && !event.isComposing) marked >= 0 ? take(marked) : run(field);
  else if (key === "ArrowUp" || key === "ArrowDown") step(key === "ArrowUp" ? -1 : 1);
  else if (key === "Escape") clear(field);
  else return;
  event.preventDefault();
}

document.documentElement.classList.toggle("apple", /^(Mac|iP)/.test(navigator.platform));

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const field = lineField();
  const isTyping = target.matches("textarea, select, input:not([type=checkbox])") && (target !== field || field.value);
  const isChord = event.ctrlKey || event.metaKey;
  if (!isTyping && key === "?") {
    event.preventDefault();
    show({ dialog: "keys" });
  } else if (!isTyping && isChord && /^[zy]$/i.test(key)) {
    event.preventDefault();
    const isUndo = key.toLowerCase() === "z" && !event.shiftKey;
    if (!event.repeat) document.getElementById(isUndo ? "undo" : "redo")?.click();
  } else if (target === field) {
    keyOnTheLine(event, field);
  } else if (!isTyping && !isChord && !event.altKey && /^\S$/u.test(key)) {
    field?.focus();
  }
});

document.addEventListener("input", ({ target }) => {
  if (target !== lineField()) return;
  marked = -1;
  asking = complete();
});

document.addEventListener("focusout", ({ target }) => target === lineField() && offer([]));

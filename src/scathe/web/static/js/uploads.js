// Files that are dropped or chosen, and stat blocks that are pasted, go to the server to be read and shown.

import { showNotice } from "./notices.js";
import { post } from "./requests.js";
import { show } from "./view.js";

async function upload(files) {
  const limit = Number(document.body.dataset.maxBytes);
  const tooLarge = files.find(({ size }) => size > limit);
  if (tooLarge) return showNotice(`${tooLarge.name} is larger than the limit of ${limit / 2 ** 20} MB; split it.`, true);
  let batch = "";
  for (const [index, file] of files.entries()) {
    showNotice(`Reading ${file.name} (${index + 1} of ${files.length})…`);
    const answer = await post(`/imports?${new URLSearchParams({ name: file.name, batch })}`, file);
    if (answer.error) return showNotice(answer.error, true);
    batch = answer.batch;
  }
  showNotice();
  if (batch) await show({ dialog: "imported", about: batch });
}

const pasted = (text) => [new File([text], "pasted text")];
const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});

document.addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));

/** A folder stands for the files in it and in its folders, hidden ones aside. */
async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const files = [];
  for (let entries = await more(); entries.length; entries = await more()) {
    for (const child of entries) if (!child.name.startsWith(".")) files.push(...(await filesIn(child)));
  }
  return files;
}

document.addEventListener("drop", async (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : item.getAsFile();
  });
  upload((await Promise.all(found)).flat());
});

document.addEventListener("change", ({ target }) => {
  if (target.type === "file") upload([...target.files]).then(() => (target.value = ""));
});

document.addEventListener("submit", (event) => {
  if (event.target.id !== "paste") return;
  event.preventDefault();
  upload(pasted(event.target.elements.text.value));
});

document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text").trim();
  const isForAField = event.target.closest("input:not(#line), textarea");
  if (isForAField || !(text.includes("\n") || text.startsWith("{"))) return;
  event.preventDefault();
  upload(pasted(text));
});

// What buttons and forms do, as their attributes say:
//   data-post    where to send the form's fields, or the button's `data-body`
//   data-show    parameters of the view to change; on a form, its fields as they are typed
//   data-confirm a question to ask first
//   data-repeat  a button whose every press counts, however quickly they come; any other ignores a double click
//   data-stay    a form that keeps its fields, and its dialog open, once it is sent; "open" is only the latter
//   data-then    parameters of the view to change once a form has been taken; its dialog stays open
//   data-dice    how a button uses real dice in the attack form: "d20" sends them, and "form" opens its own form
//   data-tick-all a button that ticks every box of its group, or clears them if all are ticked
//   data-parameter a fold whose content the server draws only while this parameter is in the address
//   data-submit  a field that sends its form when it changes

import { parameter } from "./address.js";
import { releaseFocus } from "./focus.js";
import { NO_DIALOG } from "./dialogs.js";
import { fieldsOf, hasUnsentEntries } from "./fields.js";
import { showFormError } from "./form_errors.js";
import { showNotice } from "./notices.js";
import { post } from "./requests.js";
import { refresh, show } from "./view.js";

/** Send a change and show what came of it. Resolves to whether it was made. */
export async function change(url, body, view = {}, form = null) {
  const answer = await post(url, body);
  const isShownInTheForm = form && showFormError(form, answer.error);
  showNotice(isShownInTheForm ? answer.notice : (answer.error ?? answer.notice), Boolean(answer.error));
  if (answer.go) location.assign(answer.go);
  else await (answer.error ? refresh() : show({ ...view, ...answer.show }));
  return !answer.error;
}

async function whileBusy(control, work) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await work();
  } finally {
    control.ariaBusy = null;
  }
}

async function pressWithRealDice({ dataset }, diceForm) {
  if (dataset.dice === "form") {
    showNotice("The dice in the attack form are for a d20 roll. Enter this one’s dice here.");
    return show({ dialog: "command", about: dataset.body });
  }
  const command = { ...JSON.parse(dataset.body), dice: fieldsOf(diceForm).dice };
  if (await change(dataset.post, command, JSON.parse(dataset.show ?? "{}"))) diceForm.reset();
}

function tickAll(group) {
  const boxes = [...group.querySelectorAll("[type=checkbox]")];
  const checked = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = checked;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const { post: url, body = "{}", show: view = "{}", confirm: question } = button.dataset;
  if ("repeat" in button.dataset) return change(url, JSON.parse(body));
  const changesSomething = url || (button.type === "submit" && button.form?.dataset.post);
  if (changesSomething && event.detail > 1) return event.preventDefault();
  if (question && !confirm(question)) return event.preventDefault();
  const diceForm = "dice" in button.dataset && document.getElementById("attack");
  if (diceForm && hasUnsentEntries(diceForm)) whileBusy(button, () => pressWithRealDice(button, diceForm));
  else if (url) whileBusy(button, () => change(url, JSON.parse(body), JSON.parse(view)));
  else if ("tickAll" in button.dataset) tickAll(button.closest(".several"));
  else if (button.dataset.show) show(JSON.parse(view));
  else if ("print" in button.dataset) print();
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if ("show" in form.dataset || form.dataset.post) event.preventDefault();
  if (!form.dataset.post) return;
  const closesItsDialog = form.closest("dialog") && !("stay" in form.dataset || "then" in form.dataset);
  const view = closesItsDialog ? NO_DIALOG : JSON.parse(form.dataset.then ?? "{}");
  whileBusy(form, async () => {
    const done = await change(form.dataset.post, fieldsOf(form, submitter), view, form);
    if (!done || form.dataset.stay === "") return;
    form.reset();
    releaseFocus(form);
  });
});

document.addEventListener("input", ({ target: field }) => {
  if ("show" in field.dataset || (field.form && "show" in field.form.dataset)) {
    show({ [field.name]: field.type === "checkbox" && !field.checked ? (field.dataset.off ?? "") : field.value });
  }
});

document.addEventListener("change", ({ target: field }) => "submit" in field.dataset && field.form.requestSubmit());

document.addEventListener(
  "toggle",
  ({ target: fold }) => {
    const name = fold.dataset.parameter;
    if (name && fold.open !== Boolean(parameter(name))) show({ [name]: fold.open ? "open" : null });
  },
  true,
);

// A key that is held down is one press.
document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);

// Shows a refusal inside the form that caused it, and goes to the field that it names.

/** Returns false if the form has no box for an error. */
export function showFormError(form, error) {
  const box = form.querySelector("[data-form-error]");
  if (!box) return false;
  box.textContent = error ?? "";
  box.hidden = !error;
  if (error) {
    const field = fieldNamedIn(form, error);
    const folded = field?.closest("details");
    if (folded) folded.open = true;
    if (field) pointAt(field, error);
    else box.scrollIntoView({ block: "nearest" });
  }
  return true;
}

/** The browser shows the refusal at the field until anything in the form changes. */
function pointAt(field, error) {
  field.setCustomValidity(error);
  field.reportValidity();
  field.form.addEventListener("input", () => field.setCustomValidity(""), { once: true });
}

/** A refusal begins with the key at fault, or else quotes the text that could not be read. */
function fieldNamedIn(form, error) {
  const fields = [...form.querySelectorAll("input:not([type=hidden]), select, textarea")];
  const key = error.match(/^\w+(?=[:, ])/)?.[0];
  const quoted = [...error.matchAll(/'([^']+)'/g)].map((match) => match[1]);
  const holdsTheQuote = (field) => !field.name.endsWith(".name") && quoted.some((text) => field.value.includes(text));
  return fields.find((field) => field.name.split(".").at(-1) === key) ?? fields.find(holdsTheQuote);
}

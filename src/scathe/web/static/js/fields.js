// A form's fields as the JSON that the server reads, laid over the form's `data-body`.
//   a.b          nests, and a.0 is an index in a list
//   a[]          gathers a list; typed words each become an item
//   ["a","b.c"]  is a path whose steps are users' own words
// A blank is left out, and an unticked flag is false.

export function fieldsOf(form, submitter) {
  const fields = JSON.parse(form.dataset.body ?? "{}");
  const unticked = [...form.querySelectorAll("[type=checkbox][value=true]:not(:checked)")];
  for (const [name, value] of [...new FormData(form, submitter), ...unticked.map(({ name }) => [name, "false"])]) {
    if (value === "") continue;
    const path = pathOf(name);
    const holder = holderOf(path, fields);
    const key = path.at(-1);
    if (name.endsWith("[]")) {
      const isTyped = form.elements.namedItem(name)?.type === "text";
      holder[key] = [...(holder[key] ?? []), ...(isTyped ? value.split(/[\s,+]+/).filter(Boolean) : [value])];
    } else {
      holder[key] = value;
    }
  }
  return fields;
}

/** Whether any field inside `element` differs from how the server drew it. */
export function hasUnsentEntries(element) {
  return [...element.querySelectorAll("input, textarea, select")].some(isEdited);
}

function isEdited(field) {
  if (field.options) return field.selectedIndex > -1 && field.selectedIndex !== drawnIndex(field);
  return field.checked !== field.defaultChecked || (field.type !== "checkbox" && field.value !== field.defaultValue);
}

const drawnIndex = (select) => Math.max([...select.options].findIndex((option) => option.defaultSelected), 0);

/** The list or table that the path's last step is in, made if it is not there yet. */
function holderOf([step, ...rest], outer) {
  if (!rest.length) return outer;
  outer[step] ??= Number.isInteger(rest[0]) ? [] : Object.create(null);
  return holderOf(rest, outer[step]);
}

function pathOf(name) {
  if (name.startsWith('["')) return JSON.parse(name);
  return name.replace("[]", "").split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}

// A form's fields as the JSON that the server reads, laid over the form's `data-body`.
//   a.b          nests, and a.0 is a place in a list
//   a[]          gathers a list; typed words each become an item
//   ["a","b.c"]  is a path whose steps are users' own words
// A blank is left out, and an unticked flag is false.

export function fieldsOf(form, submitter) {
  const fields = JSON.parse(form.dataset.body ?? "{}");
  const unticked = [...form.querySelectorAll("[type=checkbox][value=true]:not(:checked)")];
  for (const [name, value] of [...new FormData(form, submitter), ...unticked.map(({ name }) => [name, "false"])]) {
    if (value === "") continue;
    const path = pathOf(name);
    const key = path.at(-1);
    const holder = (outer, step, place) => (outer[step] ??= Number.isInteger(path[place + 1]) ? [] : Object.create(null));
    const table = path.slice(0, -1).reduce(holder, fields);
    const isTyped = form.elements.namedItem(name)?.type === "text";
    const items = isTyped ? value.split(/[\s,]+/).filter(Boolean) : [value];
    table[key] = name.endsWith("[]") ? [...(table[key] ?? []), ...items] : value;
  }
  return fields;
}

function pathOf(name) {
  if (name.startsWith('["')) return JSON.parse(name);
  return name.replace("[]", "").split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}

// Nothing typed is lost. Every form's changed fields are kept until it has done its work, and are put back after a
// reload, a visit to another page, or a redrawing. They last as long as the tab or, if the form is `data-lasting`, longer.

import { all, keep, on, recall } from "./page.js";

const storageOf = (form) => (form.hasAttribute("data-lasting") ? localStorage : sessionStorage);
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
const valueOf = (field) => (isTicked(field) ? field.checked : field.value);

function defaultOf(field) {
  if (field.options) return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  return isTicked(field) ? field.defaultChecked : field.defaultValue;
}

export function nameOf(form) {
  const search = new URLSearchParams(location.search);
  const page = [location.pathname, ...["name", "game", "campaign"].map((key) => search.get(key))].filter(Boolean).join(" ");
  return `draft ${page} ${form.dataset.draft ?? form.getAttribute("hx-post")}`;
}

// Each field that can be typed in, by a name that it will have again after a reload.
function fieldsOf(form) {
  const seen = {};
  const typed = all("input[name], textarea[name], select[name]", form).filter((it) => !["hidden", "file"].includes(it.type));
  return typed.map((field) => [`${field.name} ${isTicked(field) ? field.value : (seen[field.name] = (seen[field.name] ?? 0) + 1)}`, field]);
}

const howMany = (form, name) => all(`[name="${name}"]`, form).length;
const isDrafted = (form) => form?.matches("[hx-post], [data-draft]") && !form.matches("#door");
const restoring = new Set();

export function save(form) {
  if (!isDrafted(form) || restoring.has(form)) return;
  const changed = fieldsOf(form).filter(([, field]) => valueOf(field) !== defaultOf(field));
  const fields = Object.fromEntries(changed.map(([id, field]) => [id, { was: field.dataset.typedOver ?? defaultOf(field), now: valueOf(field) }]));
  for (const [, field] of fieldsOf(form)) if (valueOf(field) === defaultOf(field)) delete field.dataset.typedOver;
  const counts = Object.fromEntries(all("[data-brings]", form).map(({ dataset }) => [dataset.brings, howMany(form, dataset.brings)]));
  keep(nameOf(form), changed.length ? { fields, counts } : null, storageOf(form));
}

export const forget = (form) => keep(nameOf(form), null, storageOf(form));

// Says whether anything was put back. What was typed over a text that has since changed would undo that change, so it
// is put back only in a form that is meant to last, and its field then says what it was `data-typed-over`.
export function restore(form) {
  const draft = isDrafted(form) && recall(nameOf(form), storageOf(form));
  if (!draft) return false;
  restoring.add(form);
  let isWhole = true;
  for (const button of all("[data-brings]", form)) {
    const lacking = draft.counts[button.dataset.brings] - howMany(form, button.dataset.brings);
    if (lacking > 0 && button.hasAttribute("hx-post")) isWhole = false;
    for (let more = 0; more < (button.hasAttribute("hx-post") ? Math.min(lacking, 1) : lacking); more++) button.click();
  }
  const fitting = fieldsOf(form).filter(([id, field]) => draft.fields[id] && (draft.fields[id].was === defaultOf(field) || form.matches("[data-lasting]")));
  const changed = fitting.filter(([id, field]) => valueOf(field) !== draft.fields[id].now);
  for (const [id, field] of changed) {
    field[isTicked(field) ? "checked" : "value"] = draft.fields[id].now;
    if (draft.fields[id].was !== defaultOf(field)) field.dataset.typedOver = draft.fields[id].was;
    if (!field.options && field.closest("details")) field.closest("details").open = true;
  }
  if (isWhole) restoring.delete(form);
  return changed.length > 0;
}

// A `data-sticky` field, such as whose post it is, stays as it was chosen.
export function clear(form) {
  const sticky = all("[data-sticky]", form).map((field) => [field, field.value]);
  form.reset();
  for (const [field, value] of sticky) field.value = value;
  save(form);
}

on("input", ({ target }) => save(target.closest("form")));

on("click", ({ target }) => {
  const form = target.closest("button[type=reset]")?.form;
  if (form) setTimeout(() => form.dispatchEvent(new Event("input", { bubbles: true })));
});

// A form has done its work once its answer takes it off the page. `data-forgets` names others that it has finished with.
function finish(form) {
  if (!form.matches("form") || form.matches("[data-keeps]")) return;
  [form, ...(form.dataset.forgets ? all(form.dataset.forgets) : [])].forEach(forget);
}

on("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => xhr.getResponseHeader("HX-Redirect") && finish(elt));

on("htmx:beforeSwap", ({ detail: { requestConfig: { elt }, target, xhr } }) => {
  if (xhr.status === 200 && target.contains(elt)) finish(elt);
});

on("htmx:load", ({ target }) => {
  const forms = new Set([target.closest("form"), ...all("form", target)].filter(Boolean));
  for (const form of forms) {
    const isNew = target.contains(form) || restoring.has(form);
    if (isNew && restore(form)) form.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// What every script shares: finding things, listening, telling the reader, and what the browser keeps.

export const $ = (selector) => document.querySelector(selector);
export const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
export const on = (type, listener, options) => document.addEventListener(type, listener, options);
export const copyOf = (template) => $(template).content.firstElementChild.cloneNode(true);

// A `passing` notice is taken down as soon as the server answers again.
export function tell(reason, passing = false) {
  const notice = copyOf("#blank-notice");
  notice.toggleAttribute("data-passing", passing);
  notice.querySelector("p").textContent = reason;
  $("#notice").replaceChildren(notice);
}

// As if the reader had typed it.
export function fill(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

export const recall = (key, storage = sessionStorage) => JSON.parse(storage.getItem(key));

export function keep(key, value, storage = sessionStorage) {
  try {
    if (value === null) storage.removeItem(key);
    else storage.setItem(key, JSON.stringify(value));
  } catch {
    // The browser has no room, as for a huge pasted page. It is still in its box.
  }
}

// Forms outlast what they choose among, so a list that `data-follows` a template is brought up to date in place.
export function refreshLists() {
  const wording = (parent) => all("[data-live]", parent).map((option) => option.text).join("\n");
  for (const list of all("select[data-follows]")) {
    const latest = $(list.dataset.follows)?.content;
    if (!latest || wording(list) === wording(latest)) continue;
    const chosen = list.value;
    all("[data-live]", list).forEach((option) => option.remove());
    list.append(latest.cloneNode(true));
    list.value = chosen;
    // A fighter who has gone is not silently swapped for another, unless the list says which it prefers.
    if (list.selectedIndex < 0 && (!chosen || list.dataset.prefers)) list.selectedIndex = Math.min(list.dataset.prefers ?? 0, list.length - 1);
  }
}

// What every page does beside htmx: opening a private link and showing new ones, copying, local times, and small controls.

import { forget, save } from "./drafts.js";
import { $, all, fill, keep, on, recall, refreshLists } from "./page.js";
import "./requests.js";
import "./results.js";

// The secret leaves the address bar at once, so that it is in no screenshot or bookmark.
function enter() {
  if (location.pathname !== "/enter" || !location.hash) return;
  $("#door [name=link]").value = location.hash;
  history.replaceState(null, "", "/enter");
  $("#door").requestSubmit();
}

// The server keeps no link, so this tab does, for as long as it is open.
function keepLinks() {
  for (const row of all("[data-link]")) {
    const [box, button] = row.children;
    const link = box.value || recall(`link ${row.dataset.link}`);
    if (!link) continue;
    keep(`link ${row.dataset.link}`, link);
    [box.value, button.dataset.copy, row.hidden] = [link, link, false];
  }
}

function showLocalTimes() {
  const style = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  for (const time of all("time:not([title])")) {
    time.title = time.textContent;
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
  }
}

async function copy(button) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(button.dataset.copy);
  } else {
    // Over plain HTTP, as on a home network, browsers offer only the older way.
    on("copy", (event) => {
      event.clipboardData.setData("text/plain", button.dataset.copy);
      event.preventDefault();
    }, { once: true });
    document.execCommand("copy");
  }
  button.classList.add("copied");
  $("#spoken").textContent = "Copied.";
  setTimeout(() => {
    button.classList.remove("copied");
    $("#spoken").textContent = "";
  }, 1500);
}

function addSheet(place, text) {
  const sheets = $(place);
  sheets.append(sheets.querySelector("template").content.cloneNode(true));
  const box = sheets.lastElementChild.querySelector("textarea");
  fill(box, text);
  box.focus();
}

const clicks = {
  copy,
  remove(button) {
    const { form } = button;
    button.closest(button.dataset.remove).remove();
    save(form);
  },
  addSheet: (button) => addSheet(button.dataset.addSheet, ""),
  buildFor(button) {
    $("dialog").dataset.side = button.dataset.buildFor;
    $("dialog").showModal();
  },
  useSheet(button) {
    $("dialog").close();
    forget($("#fields"));
    addSheet($("dialog").dataset.side, button.dataset.useSheet);
  },
};

on("click", (event) => {
  const button = event.target.closest("button");
  for (const name in button?.dataset ?? {}) clicks[name]?.(button);
});

on("change", ({ target: list }) => {
  if (!list.matches(".picker") || !list.value) return;
  const field = $(list.dataset.addsTo ?? list.dataset.fills);
  const kept = list.dataset.addsTo ? field.value.trim() : "";
  fill(field, [kept, list.value].filter(Boolean).join(", "));
  list.value = "";
});

on("keydown", (event) => {
  if (event.key === "Escape") $("#notice").replaceChildren();
  // Enter would press the form's first button, which may ask another question than the one that this field is for.
  const question = event.key === "Enter" && event.target.matches("input") && event.target.closest("[data-question]");
  if (!question) return;
  event.preventDefault();
  question.querySelector("button").click();
});

// For the front page's list. It is noted at the door, since its own page may be left before that has loaded.
const noteSeat = (place) => keep(place, "seat", localStorage);

on("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  if (xhr.status !== 204 || elt.id !== "door") return;
  const place = xhr.getResponseHeader("Location");
  if (place !== "/") noteSeat(place);
  location.replace(place);
});

// A form may be answered with another page, which a reload should then show.
on("htmx:load", ({ target }) => {
  const address = target.dataset.address ?? target.querySelector("[data-address]")?.dataset.address;
  if (address) history.replaceState(null, "", address);
}, { capture: true });

on("htmx:load", ({ target }) => {
  for (const { name, value } of target.dataset.fillsForm ? target.content.children : []) {
    fill($(target.dataset.fillsForm).elements.namedItem(name), value);
  }
  showLocalTimes();
  keepLinks();
  refreshLists();
});

on("DOMContentLoaded", () => {
  enter();
  if ($("[data-seat]")) noteSeat(location.pathname);
});
window.addEventListener("hashchange", enter);

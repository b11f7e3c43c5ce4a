// What htmx does not do by itself: opening a private link, copying, local times, the seats held, and minding what was typed.
"use strict";

const $ = (selector) => document.querySelector(selector);
const on = (type, listener) => document.addEventListener(type, listener);

// A `passing` notice is taken down as soon as the server answers again.
function tell(reason, passing) {
  const notice = $("#blank-notice").content.firstElementChild.cloneNode(true);
  notice.toggleAttribute("data-passing", passing);
  notice.querySelector("p").textContent = reason;
  $("#notice").replaceChildren(notice);
}

// The secret leaves the address bar at once, so that it is in no screenshot or bookmark.
function enter() {
  if (location.pathname !== "/enter" || !location.hash) return;
  $("#door [name=link]").value = location.hash;
  history.replaceState(null, "", "/enter");
  $("#door").requestSubmit();
}

async function copy(button) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(button.dataset.copy);
  } else {
    // Over plain HTTP, as on a home network, browsers offer only the older way.
    document.addEventListener("copy", (event) => {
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
  box.value = text;
  box.focus();
}

function showLocalTimes() {
  const style = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  for (const time of document.querySelectorAll("time:not([title])")) {
    time.title = time.textContent;
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
  }
}

// Forms outlast each refresh of the table, so their lists of fighters and sides are brought up to date in place.
function refreshLists() {
  const live = (parent) => [...parent.querySelectorAll("[data-live]")];
  const wording = (parent) => live(parent).map((option) => option.text).join("\n");
  for (const list of document.querySelectorAll("select[data-follows]")) {
    const latest = $(list.dataset.follows).content;
    if (wording(list) === wording(latest)) continue;
    const chosen = list.value;
    live(list).forEach((option) => option.remove());
    list.append(latest.cloneNode(true));
    list.value = chosen || list.options[0]?.value;
  }
}

// A seat's cookie goes to its own table alone, so the front page cannot ask the server which seats this browser has.
function keepSeats() {
  const seat = $("[data-seat]")?.dataset.seat;
  if (seat) localStorage.setItem(location.pathname, seat);
  if ($("[data-shut]")) localStorage.removeItem(location.pathname);
  for (const [href, textContent] of Object.entries(localStorage).filter(([key]) => /^\/(tables|campaigns)\//.test(key))) {
    $("#seats ul")?.appendChild(document.createElement("li")).append(Object.assign(document.createElement("a"), { href, textContent }));
  }
}

const clicks = {
  copy,
  remove: (button) => button.closest(button.dataset.remove).remove(),
  addSheet: (button) => addSheet(button.dataset.addSheet, ""),
  buildFor(button) {
    $("dialog").dataset.side = button.dataset.buildFor;
    $("dialog").showModal();
  },
  useSheet(button) {
    $("dialog").close();
    addSheet($("dialog").dataset.side, button.dataset.useSheet);
  },
};

on("click", (event) => {
  const button = event.target.closest("button");
  for (const name in button?.dataset ?? {}) clicks[name]?.(button);
});

on("change", ({ target: list }) => {
  if (!list.dataset.appendTo || !list.value) return;
  const field = $(list.dataset.appendTo);
  field.value = [field.value.trim(), list.value].filter(Boolean).join(", ");
  list.value = "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

on("keydown", (event) => event.key === "Escape" && $("#notice").replaceChildren());

// A post and a look for news are never in flight together, or the older answer could arrive last.
on("htmx:beforeRequest", (event) => {
  const { elt, requestConfig } = event.detail;
  if (requestConfig.verb !== "get") $("#notice").replaceChildren();
  if (elt.hasAttribute("data-clears")) htmx.trigger("#poll", "htmx:abort");
  if (elt.id === "poll" && $("[data-clears].htmx-request")) event.preventDefault();
});

// The second click of a double would land on the buttons of the next question, if they had come by then.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form button:not([type=button])")) event.preventDefault();
}, { capture: true });

// A form keeps its id until it is known to have been played, so that sending it again is safe.
// Those that are redrawn with each post have the id of the part that holds them.
const formIds = new WeakMap();
const holderOf = (form) => form.closest("#question, #orders") ?? form;

on("htmx:configRequest", ({ detail: { elt, verb, headers } }) => {
  if (verb === "get") return;
  const holder = holderOf(elt);
  if (!formIds.has(holder)) formIds.set(holder, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  headers["Idempotency-Key"] = formIds.get(holder);
});

// This runs before the answer is swapped in, which may take the form out of the page.
on("htmx:beforeOnLoad", ({ detail: { elt: form, xhr } }) => {
  if (xhr.status === 204 && form.id === "door") location.replace(xhr.getResponseHeader("Location"));
  if (xhr.status < 300 && form.id === "poll") $("#notice [data-passing]")?.remove();
  if ([401, 404].includes(xhr.status) && form.matches("#poll, .job")) {
    form.removeAttribute("hx-trigger");
    htmx.process(form);
  }
  const played = xhr.status === 200 || xhr.getResponseHeader("Already-Played");
  if (!played || !form.hasAttribute("data-clears")) return;
  formIds.delete(holderOf(form));
  form.reset();
  form.querySelector("[data-cleared]")?.replaceChildren();
  if (form.getAttribute("hx-include").includes("#story")) $("#story").value = "";
  if (form.closest("#question, #orders")) $("#awaited").focus({ preventScroll: true });
});

on("htmx:sendError", () => tell("Overseer is not answering. What you have typed is still here; try again in a moment.", true));

// An answer that is not JSON is a proxy's.
on("htmx:responseError", ({ detail: { xhr } }) => {
  if (xhr.getResponseHeader("Content-Type") === "application/json") tell(JSON.parse(xhr.responseText).error, xhr.status === 503);
  else tell(`The server could not answer (${xhr.status}). Look at the log before you try again.`, true);
});

// Odds and advice were for the fight as it stood.
on("htmx:oobAfterSwap", () => $("#answer > :not(.job)")?.remove());

on("htmx:load", ({ target }) => {
  // A form may be answered with another page, which a reload should then show.
  if (target.dataset?.address) history.replaceState(null, "", target.dataset.address);
  showLocalTimes();
  refreshLists();
});

on("DOMContentLoaded", () => {
  showLocalTimes();
  enter();
  keepSeats();
});
window.addEventListener("hashchange", enter);

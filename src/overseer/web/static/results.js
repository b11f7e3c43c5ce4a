// Nothing stale is shown. A `data-result` is emptied if the request that should fill it fails. A form names the places
// that it is `data-shown-in`, and each is marked as out of date from the moment that the form changes until it has an
// answer to a later request. One that `data-guards` its buttons cannot be used meanwhile.

import { $, all, keep, on, recall } from "./page.js";

const changes = new WeakMap();
const changesOf = (result) => changes.get(result) ?? 0;
const askedAt = new WeakMap();

function mark(result, isStale) {
  result.classList.toggle("stale", isStale);
  result.inert = isStale && result.hasAttribute("data-guards");
}

on("input", ({ target }) => {
  const places = target.closest("form")?.dataset.shownIn;
  for (const result of places ? all(places) : []) {
    changes.set(result, changesOf(result) + 1);
    if (result.childElementCount) mark(result, true);
  }
});

on("htmx:configRequest", ({ detail: { target, headers, verb } }) => {
  if (verb === "post") headers["Job-Shown"] = target.querySelector(".job")?.dataset.job ?? "";
});

on("htmx:beforeSend", ({ detail: { xhr, target } }) => askedAt.set(xhr, changesOf(target)));

on("htmx:beforeSwap", ({ detail: { xhr, target, shouldSwap } }) => {
  if (shouldSwap && changes.has(target)) mark(target, askedAt.get(xhr) !== changesOf(target));
});

for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  on(failure, ({ detail: { target } }) => {
    if (target?.matches("[data-result]") && !target.querySelector(".job")) target.replaceChildren();
  });
}

// Long work goes on through a reload, and an answer that comes below a long form is brought into view.
const runningJob = () => `job ${$("#answer")?.dataset.resumes || location.pathname + location.search}`;

on("htmx:load", ({ target }) => {
  const answer = $("#answer[data-resumes]");
  if (!answer) return;
  if (target === document.body && recall(runningJob())) htmx.ajax("GET", recall(runningJob()), answer);
  if (answer.contains(target) && !target.matches(".job")) answer.scrollIntoView({ block: "start" });
  keep(runningJob(), answer.querySelector(".job")?.getAttribute("hx-get") ?? null);
});

on("htmx:afterRequest", ({ detail: { requestConfig } }) => requestConfig.verb === "delete" && keep(runningJob(), null));

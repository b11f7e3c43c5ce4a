// Every request is safe to send twice, and none fails or hangs in silence.

import { $, on, tell } from "./page.js";

const SLOW = 5_000;

// A form keeps its id until it is known to have been played, so that sending it again is safe.
// Those that are redrawn with each post have the id of the part that holds them.
const formIds = new WeakMap();
export const holderOf = (form) => form.closest("#question, #orders") ?? form;
export const forgetId = (holder) => formIds.delete(holder);

export function idOf(form) {
  const holder = holderOf(form);
  if (!formIds.has(holder)) formIds.set(holder, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return formIds.get(holder);
}

on("htmx:configRequest", ({ detail: { elt, verb, headers } }) => {
  if (verb !== "get") headers["Idempotency-Key"] = idOf(elt);
});

on("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb === "get") return;
  $("#notice").replaceChildren();
  const waiting = setTimeout(() => tell("Overseer is slow to answer. What you have typed is kept.", true), SLOW);
  xhr.addEventListener("loadend", () => clearTimeout(waiting));
});

on("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  if (xhr.status < 300) $("#notice [data-passing]")?.remove();
  if ([401, 404].includes(xhr.status) && elt.matches("#poll, .job")) {
    elt.removeAttribute("hx-trigger");
    htmx.process(elt);
  }
});

// That a form did not arrive is still so when the server answers something else.
const tellOfSilence = (reason) => ({ detail }) => tell(reason, detail.requestConfig.verb === "get");

on("htmx:sendError", tellOfSilence("Overseer is not answering. What you have typed is still here; try again in a moment."));
on("htmx:timeout", tellOfSilence("No answer has come. What you have typed is still here, and it is safe to send it again."));

// An answer that is not JSON is a proxy's.
on("htmx:responseError", ({ detail: { xhr } }) => {
  if (xhr.getResponseHeader("Content-Type") === "application/json") tell(JSON.parse(xhr.responseText).error, xhr.status === 503);
  else tell(`The server could not answer (${xhr.status}). Look at the log before you try again.`, true);
});

// The second click of a double would land on the buttons of the next question, if they had come by then.
on("click", (event) => {
  if (event.detail > 1 && event.target.closest("form button:not([type=button])")) event.preventDefault();
}, { capture: true });

// The table follows the fight, without disturbing whoever is using it.

import { clear, nameOf, restore } from "./drafts.js";
import { $, all, copyOf, fill, keep, on, recall, tell } from "./page.js";
import "./paste.js";
import { forgetId, holderOf, idOf } from "./requests.js";

const PATIENCE = 30_000;

// The post that was sent and has had no answer. It lasts as long as the story's draft does.
const UNANSWERED = `unanswered ${location.pathname}`;
const unanswered = () => recall(UNANSWERED, localStorage);
const keepUnanswered = (post) => keep(UNANSWERED, post, localStorage);

const isAPost = (form) => form.hasAttribute("data-clears");
let unansweredHolder = null;

// What was sent is taken out of the boxes. Story that has been typed since stays.
function played({ draft, story }) {
  keepUnanswered(null);
  forgetId(unansweredHolder);
  keep(draft, null);
  for (const form of all("form[data-clears]").filter((each) => nameOf(each) === draft)) {
    clear(form);
    form.querySelector("[data-cleared]")?.replaceChildren();
  }
  if (story && $("#story").value.startsWith(story)) fill($("#story"), $("#story").value.slice(story.length).trimStart());
}

// A form that `data-pins` is for the entry that was shown when typing in it began, whatever has come since.
on("input", ({ target }) => {
  const form = target.closest("form[data-pins]");
  if (form) form.dataset.pins ||= $("#after").value;
});

on("htmx:configRequest", ({ detail }) => {
  const { elt, parameters } = detail;
  if (elt.id === "poll" || isAPost(elt)) detail.timeout = PATIENCE;
  if (elt.id === "poll") parameters.sent = unanswered()?.id ?? "";
  if (elt.dataset.pins) [parameters.after, elt.dataset.pins] = [elt.dataset.pins, ""];
});

// A post and a look for news are never in flight together, or the older answer could arrive last.
on("htmx:beforeRequest", (event) => {
  const { elt } = event.detail;
  if ((elt.id === "poll" || isAPost(elt)) && $("[data-clears].htmx-request")) return event.preventDefault();
  if (!isAPost(elt)) return;
  htmx.trigger("#poll", "htmx:abort");
  const story = elt.getAttribute("hx-include").includes("#story") ? $("#story").value : "";
  keepUnanswered({ id: idOf(elt), draft: nameOf(elt), story });
  unansweredHolder = holderOf(elt);
});

// This runs before the answer is swapped in, which may take the form out of the page.
on("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  const sent = unanswered();
  if (!sent || !(elt.id === "poll" || isAPost(elt))) return;
  if (xhr.getResponseHeader("Already-Played") || (isAPost(elt) && xhr.status === 200)) {
    played(sent);
    if (elt.id === "poll") tell("Your last post did arrive, and is in the log.");
    if (elt.closest("#question, #orders")) $("#awaited").focus({ preventScroll: true });
  } else if (isAPost(elt) && xhr.status < 500) {
    keepUnanswered(null);
  }
});

// A part that has not changed is left alone. One that has keeps what was open and what was typed in it, and htmx gives
// the focus back by its id.
const drawn = new Map(all("#fighters, #lately, #question, #orders, #undoing, #key").map((part) => [part.id, part.innerHTML.trim()]));

on("htmx:oobBeforeSwap", ({ detail }) => {
  const { target, fragment } = detail;
  if (target.id === "seen" && fragment.querySelector("#after").value !== $("#after").value) {
    $("#answer > :not(.job)")?.replaceWith(copyOf("#moved-on"));
  }
  if (!drawn.has(target.id)) return;
  detail.shouldSwap = drawn.get(target.id) !== fragment.innerHTML.trim();
  drawn.set(target.id, fragment.innerHTML.trim());
  const active = target.contains(document.activeElement) ? document.activeElement : null;
  const inTheNew = (old) => old.id && fragment.querySelector(`[id="${old.id}"]`);
  if (active) all("details[open]", target).forEach((each) => inTheNew(each)?.setAttribute("open", ""));
  if (active && detail.shouldSwap && !inTheNew(active)) $("#awaited").focus({ preventScroll: true });
  all("form", fragment).forEach(restore);
});

// The front page's list of seats. A seat's cookie goes to its own table alone, so each is asked about by itself.

import { $, on, tell } from "./page.js";

async function glanceAt(place) {
  const answer = await fetch(`${place}/glance`).catch(Response.error);
  if (answer.ok) return answer.text();
  if ([401, 404].includes(answer.status)) localStorage.removeItem(place);
  else tell("Some of your fights and campaigns could not be listed. Reload the page to try again.");
  return "";
}

on("htmx:beforeOnLoad", ({ detail: { elt } }) => elt.dataset.forgetsSeat && localStorage.removeItem(elt.dataset.forgetsSeat));

const places = Object.keys(localStorage).filter((key) => /^\/(tables|campaigns)\//.test(key));
const list = $("#seats ul");
htmx.swap(list, (await Promise.all(places.map(glanceAt))).join(""), { swapStyle: "innerHTML" });
list.append(...[...list.children].sort((first, second) => second.dataset.order.localeCompare(first.dataset.order)));

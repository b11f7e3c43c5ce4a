// The front page's list of seats. A seat's cookie goes to its own table alone, so each is asked about by itself.

import { $, on } from "./page.js";

async function glanceAt(place) {
  const answer = await fetch(`${place}/glance`);
  if ([401, 404].includes(answer.status)) localStorage.removeItem(place);
  return answer.ok ? answer.text() : "";
}

on("htmx:beforeOnLoad", ({ detail: { elt } }) => elt.dataset.forgetsSeat && localStorage.removeItem(elt.dataset.forgetsSeat));

const places = Object.keys(localStorage).filter((key) => /^\/(tables|campaigns)\//.test(key));
const list = $("#seats ul");
htmx.swap(list, (await Promise.all(places.map(glanceAt))).join(""), { swapStyle: "innerHTML" });
list.append(...[...list.children].sort((first, second) => second.dataset.order.localeCompare(first.dataset.order)));

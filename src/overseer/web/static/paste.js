// The game master's paste box. The clipboard's HTML keeps quotes and strike-outs, so it is sent beside the text, as a file.

import { $, on } from "./page.js";

on("DOMContentLoaded", () => {
  const form = $("#paste");
  if (!form) return;
  const { text, file } = form.elements;
  let pasted = null;

  // What was listed and answered is about something else now.
  function forget() {
    htmx.trigger("#look", "htmx:abort");
    $("#preview").replaceChildren();
    $("#replies").replaceChildren();
  }

  // A new page takes the place of one that is listed. HTML speaks for the box only if the paste is all that is in it.
  text.addEventListener("paste", ({ clipboardData }) => {
    if ($("#preview .listed")) text.select();
    const whole = text.selectionEnd - text.selectionStart === text.value.length;
    pasted = { html: whole ? clipboardData.getData("text/html") : "" };
  });

  text.addEventListener("input", () => {
    const held = new DataTransfer();
    if (pasted?.html) held.items.add(new File([pasted.html], "the copied page.html"));
    file.files = held.files;
    forget();
    if (pasted) $("#look").click();
    pasted = null;
  });

  file.addEventListener("change", () => {
    text.value = "";
    forget();
    if (file.files.length) $("#look").click();
  });

  // Each choice is looked at as it is made. A typed name waits for its role, and Enter in it plays nothing.
  $("#preview").addEventListener("change", ({ target }) => target.type !== "text" && $("#look").click());
  $("#preview").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });

  // A preview that came back after the page was played would list it as new.
  form.addEventListener("submit", () => {
    htmx.trigger("#look", "htmx:abort");
    $("#replies .no-reply")?.remove();
  });

  $("#replies").addEventListener("htmx:load", ({ target }) => target.scrollIntoView({ block: "nearest" }));
});

// The workshop's editor. Its text is kept in a hidden box, which the page's forms send and its drafts keep.

import * as cm from "./codemirror/codemirror.min.js";
import { $, all, fill, on } from "./page.js";
import { indentBelow, rulebookLanguage } from "./rulebook-language.js";

const THEME = cm.EditorView.theme({
  "&": { height: "max(var(--editor-height), 18rem)", fontSize: "0.875rem" },
  ".cm-scroller": { fontFamily: "var(--mono)" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters, .cm-panels, .cm-tooltip": { border: "0", background: "var(--inset)", color: "var(--quiet)" },
  ".cm-tooltip": { maxWidth: "36rem", border: "1px solid var(--edge)", color: "var(--ink)" },
  ".cm-button, .cm-textfield": { background: "var(--panel)", color: "var(--ink)" },
  ".cm-completionDetail": { fontStyle: "normal", opacity: "0.8" },
});

const box = $("#rulebook");
const earlier = $("#earlier");
let names = [];

// In a shadow root, CodeMirror styles itself in a way that the site's content policy allows.
const view = new cm.EditorView({
  doc: box.value,
  parent: $("#editor").attachShadow({ mode: "open" }),
  extensions: [
    THEME,
    cm.EditorView.lineWrapping,
    cm.EditorView.contentAttributes.of({ "aria-label": "The rulebook's text", tabindex: "0" }),
    cm.EditorView.domEventHandlers({ input: (event) => event.stopPropagation() }),
    cm.EditorView.updateListener.of(({ docChanged, state }) => docChanged && fill(box, state.doc.toString())),
    cm.lineNumbers(),
    cm.lintGutter(),
    cm.history(),
    cm.indentUnit.of("    "),
    cm.keymap.of([{ key: "Enter", run: indentBelow }, { key: "Tab", run: cm.acceptCompletion }, ...cm.defaultKeymap, ...cm.historyKeymap, ...cm.searchKeymap, cm.indentWithTab]),
    rulebookLanguage(JSON.parse($("#editor").dataset.vocabulary), () => names),
  ],
});

// It is one edit, so Ctrl-Z takes it back.
function show(text) {
  if (text !== view.state.doc.toString()) view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
}

const lineAt = (number) => view.state.doc.line(Math.min(Number(number), view.state.doc.lines));

function markFaults() {
  const marks = all("#checked [data-line]").map((fault) => {
    const { from, to, text } = lineAt(fault.dataset.line);
    const message = fault.querySelector(".lines").textContent;
    return { from: from + text.length - text.trimStart().length, to, message, severity: fault.matches(".bad") ? "error" : "warning" };
  });
  view.dispatch(cm.setDiagnostics(view.state, marks));
  if ($("#names")) names = JSON.parse($("#names").dataset.names);
}

function download() {
  const title = box.value.match(/^game\s+(.+)/im)?.[1] ?? "house";
  const href = URL.createObjectURL(new Blob([box.value], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: `${title.trim().toLowerCase().replace(/\s+/g, "-")}.rules` }).click();
  URL.revokeObjectURL(href);
}

$("#bench").addEventListener("input", () => show(box.value));
earlier.form.addEventListener("input", () => ($("#which-earlier").textContent = "the one that you marked"));
$("#download").addEventListener("click", download);
$("#revert").addEventListener("click", () => show(box.defaultValue));
$("#mark").addEventListener("click", () => fill(earlier, box.value));
$("#upload").addEventListener("change", async ({ target }) => {
  show(await target.files[0].text());
  target.value = "";
});

$("#checked").addEventListener("click", ({ target }) => {
  if (!target.dataset.goTo) return;
  view.dispatch({ selection: { anchor: lineAt(target.dataset.goTo).to }, scrollIntoView: true });
  view.focus();
});

on("htmx:afterSwap", ({ target }) => target.matches("#checked:not(.stale)") && markFaults());
on("htmx:afterSwap", ({ target }) => target.matches("#for-players") && target.scrollIntoView({ block: "start" }));
markFaults();

// The rulebook language for CodeMirror: its colours, and what to offer as a line is typed. The words are the server's.

import { HighlightStyle, StreamLanguage, autocompletion, syntaxHighlighting, tags } from "./codemirror/codemirror.min.js";

const COLOURS = HighlightStyle.define([
  { tag: tags.definitionKeyword, color: "var(--keyword)", fontWeight: "bold" },
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.typeName, color: "var(--name)" },
  { tag: tags.string, color: "var(--text)" },
  { tag: tags.number, color: "var(--number)" },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
]);

const TOKENS = [
  [/^#.*/, "comment"],
  [/^["“][^"”]*["”]?/, "string"],
  [/^(\d*d(\d+|%|F)|\d+)/, "number"],
  [/^\p{Lu}[\p{L}\p{N}]*/u, "typeName"],
];

function colouring(vocabulary) {
  const keywords = new Set(vocabulary.keywords.flatMap((keyword) => keyword.split(" ")));
  return StreamLanguage.define({
    languageData: { commentTokens: { line: "#" } },
    token(stream) {
      const isAtTheMargin = stream.sol();
      if (stream.eatSpace()) return null;
      const found = TOKENS.find(([pattern]) => stream.match(pattern));
      if (found) return found[1];
      if (!stream.match(/^\p{L}+/u)) stream.next();
      return isAtTheMargin ? "definitionKeyword" : keywords.has(stream.current()) ? "keyword" : null;
    },
  });
}

function placeOf(doc, line) {
  if (!/^\s/.test(line.text)) return "margin";
  while (line.number > 1 && !/^[^\s#]/.test(line.text)) line = doc.line(line.number - 1);
  return line.text.startsWith("example") ? "example" : "below";
}

// `names` gives those that the rulebook declared when it was last checked.
function completing(vocabulary, names) {
  return (context) => {
    const line = context.state.doc.lineAt(context.pos);
    const before = line.text.slice(0, context.pos - line.from);
    const word = context.matchBefore(/\p{L}*/u);
    if (/#|"/.test(before.replace(/"[^"]*"/g, "")) || (word.text.length < 2 && !context.explicit)) return null;
    const forms = Object.entries(vocabulary[placeOf(context.state.doc, line)]);
    const openings = forms.map(([label, form]) => ({ label, detail: form === label ? "" : form, boost: 1 }));
    const words = [...vocabulary.known, ...vocabulary.keywords].map((label) => ({ label }));
    const own = names().map((label) => ({ label, boost: 2 }));
    return { from: word.from, options: [...(before.trim() === word.text ? openings : words), ...own] };
  };
}

const HAS_LINES_BELOW = /^(\s*)(action|status|table|tactic|example|when|before|after|if|otherwise|for|repeat|choose)\b/;

// Enter at the end of such a line starts the first of those that go under it.
export function indentBelow(view) {
  const { head, empty } = view.state.selection.main;
  const line = view.state.doc.lineAt(head);
  const indent = line.text.match(HAS_LINES_BELOW)?.[1];
  if (indent === undefined || !empty || head < line.to) return false;
  view.dispatch(view.state.replaceSelection(`\n${indent}    `), { scrollIntoView: true });
  return true;
}

// Nothing is chosen until an arrow key is pressed, so that Enter at the end of a line only ever starts the next.
export const rulebookLanguage = (vocabulary, names) => [
  colouring(vocabulary),
  syntaxHighlighting(COLOURS),
  autocompletion({ override: [completing(vocabulary, names)], selectOnOpen: false, icons: false }),
];

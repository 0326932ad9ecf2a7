// CodeMirror, with a document for each file, so that each keeps its cursor and its undo history.
import { byId, element, prose } from "./dom.js";
import { say } from "./words.js";

/** @type {[RegExp, string][]} */
const modes = [
  [/\.py$/i, "text/x-python"],
  [/\.java$/i, "text/x-java"],
  [/\.(c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|[it]pp|inc)$/i, "text/x-c++src"],
];

const editor = CodeMirror(
  byId("editor"),
  /** @type {CodeMirror.EditorConfiguration} */ ({
    lineNumbers: true,
    indentUnit: 4,
    matchBrackets: true,
    autoCloseBrackets: true,
    styleActiveLine: true,
    dragDrop: false,
    extraKeys: {
      Tab: (cm) => cm.execCommand(cm.somethingSelected() ? "indentMore" : "insertSoftTab"),
      "Shift-Tab": "indentLess",
      "Ctrl-/": "toggleComment",
      "Cmd-/": "toggleComment",
    },
  }),
);
new ResizeObserver(() => editor.refresh()).observe(byId("editor"));

// Tab indents, except straight after Escape or in a file that is only shown. Then it leaves.
let hasEscaped = false;
editor.on("keydown", (_, event) => {
  const leaves = hasEscaped || editor.isReadOnly();
  if (leaves && event.key === "Tab") Object.assign(event, { codemirrorIgnore: true });
  if (event.key !== "Shift") hasEscaped = event.key === "Escape";
});

/** @type {Map<string, CodeMirror.Doc>} */
const documents = new Map();
let marks = { shown: "", clear() {} };

/** @param {(text: string) => void} save */
export function onEdit(save) {
  editor.on("changes", (_, changes) => {
    if (changes.some((change) => change.origin !== "setValue")) save(editor.getValue());
  });
}

/** @param {Finding[]} findings */
function markFindings(findings) {
  const doc = editor.getDoc();
  const made = findings
    .filter(({ line }) => line <= doc.lineCount())
    .map((finding) => {
      const tone = finding.also_seen ? "warn" : "bad";
      const message =
        finding.also_seen && !finding.group
          ? say("page.also_seen", { finding: finding.message })
          : finding.message;
      const note = element(
        `div.line-note.${tone}`,
        { "data-line": finding.line },
        element("b", {}, ...prose(message)),
        ...prose(finding.hint ?? ""),
      );
      const line = editor.addLineClass(finding.line - 1, "background", "faulty");
      return { line, widget: doc.addLineWidget(line, note, { noHScroll: true }) };
    });
  return () => {
    for (const { line, widget } of made) {
      widget.clear();
      editor.removeLineClass(line, "background", "faulty");
    }
  };
}

/**
 * @param {string} key The same for a file whenever it is shown.
 * @param {TextFile} file
 * @param {boolean} readOnly
 * @param {Finding[]} findings
 */
export function showFile(key, { name, text }, readOnly, findings) {
  const mode = modes.find(([ending]) => ending.test(name))?.[1] ?? "text/plain";
  const doc = documents.get(key) ?? CodeMirror.Doc(text, mode);
  documents.set(key, doc);
  const shown = JSON.stringify([key, findings]);
  if (shown !== marks.shown) marks.clear();
  if (editor.getDoc() !== doc) editor.swapDoc(doc);
  if (doc.getValue() !== text) {
    const [cursor, { left, top }] = [doc.getCursor(), editor.getScrollInfo()];
    doc.setValue(text);
    doc.setCursor(cursor);
    editor.scrollTo(left, top);
  }
  editor.setOption("readOnly", readOnly);
  editor.setOption("screenReaderLabel", say("web.editor_label", { file: name }));
  if (shown !== marks.shown) marks = { shown, clear: markFindings(findings) };
}

/**
 * @param {number} line From 1.
 * @param {boolean} takesFocus
 */
export function goToLine(line, takesFocus) {
  editor.refresh();
  const place = { line: Math.min(line, editor.lineCount()) - 1, ch: 0 };
  editor.scrollTo(
    0,
    editor.charCoords(place, "local").top - editor.getScrollInfo().clientHeight / 3,
  );
  if (!takesFocus) return;
  editor.setCursor(place);
  editor.focus();
}

export function focusEditor() {
  editor.focus();
}

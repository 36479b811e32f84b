// A CodeMirror editor that shows one of the student's files, and saves each change at once.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { diff } from "@codemirror/merge";
import { Annotation, EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { fileName } from "./dom.js";
import { findFunction, functionsIn } from "./functions.js";
import { say } from "./page.js";
import { watch } from "./storage.js";
import { readFile, saveTyping } from "./work.js";

const BLANK_BODY = /(# TODO.*\n *)?raise NotImplementedError$/;
const fromStorage = Annotation.define();

export class Editor {
  /** `onMove` gets the name of the function that the student has put the cursor in. */
  constructor(parent, { onCheck, onMove }) {
    this.view = new EditorView({ parent });
    this.onCheck = onCheck;
    this.onMove = onMove;
    watch(() => this.#follow());
    keepSelectionOnTab(this.view);
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** Show a file. `blank` is its text if the student has not touched it. */
  open(path, blank) {
    if (path === this.path) return;
    this.path = path;
    this.blank = blank;
    const doc = readFile(path)?.text ?? blank;
    this.view.setState(EditorState.create({ doc, extensions: this.#extensions() }));
  }

  /** Scroll to a function. If it is blank, typing replaces its placeholder. */
  showFunction(name) {
    const found = findFunction(this.text, name);
    if (!found) return;
    const blank = found.text.match(BLANK_BODY)?.[0] ?? "";
    this.view.dispatch({
      selection: { anchor: found.to - blank.length, head: found.to },
      effects: EditorView.scrollIntoView(found.from, { y: "start", yMargin: 8 }),
    });
  }

  /** For when a result has taken some of the editor's room. */
  keepCursorInView() {
    if (this.view.hasFocus) this.view.dispatch({ scrollIntoView: true });
  }

  showLine(number) {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(number, doc.lines)).to;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
    this.view.focus();
  }

  #extensions() {
    const check = () => (this.onCheck(), true);
    return [
      keymap.of([
        { key: "Mod-Enter", run: check },
        { key: "Mod-s", run: check }, // Out of habit, people save. The work is saved already.
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab, // After Escape, CodeMirror lets Tab move on.
      ]),
      python(),
      language.indentUnit.of("    "),
      language.indentOnInput(),
      language.bracketMatching(),
      language.syntaxHighlighting(classHighlighter),
      closeBrackets(),
      history(),
      lineNumbers(),
      highlightActiveLine(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": say("editor", { file: fileName(this.path) }),
        "aria-describedby": "keys",
      }),
      EditorView.domEventHandlers({ beforeinput: insertSeveralLines }),
      EditorView.updateListener.of((update) => this.#changed(update)),
    ];
  }

  #changed({ docChanged, startState, state, transactions }) {
    if (transactions.some((own) => own.annotation(fromStorage))) return;
    if (docChanged) saveTyping(this.path, this.text, startState.doc.toString(), this.blank);
    if (transactions.some((own) => own.annotation(Transaction.userEvent))) {
      const at = state.selection.main.head;
      this.onMove(functionsIn(this.text).findLast((own) => own.from <= at)?.name);
    }
  }

  /** Take over what another tab or a command has stored. Small changes keep the cursor's place. */
  #follow() {
    const text = readFile(this.path)?.text;
    if (text === undefined || text === this.text) return;
    const changes = diff(this.text, text, { scanLimit: 5000 }).map((change) => ({
      from: change.fromA,
      to: change.toA,
      insert: text.slice(change.fromB, change.toB),
    }));
    const annotations = [fromStorage.of(true), Transaction.addToHistory.of(false)];
    this.view.dispatch({ changes, annotations });
  }
}

/**
 * A phone's keyboard may insert several lines at once, from its clipboard. Left to the browser,
 * that can drop line breaks elsewhere in the file, so the editor makes the change itself.
 */
function insertSeveralLines({ inputType, data }, view) {
  if (inputType !== "insertText" || !data?.trim().includes("\n")) return false;
  const how = { userEvent: "input.paste", scrollIntoView: true };
  view.dispatch(view.state.replaceSelection(data), how);
  return true;
}

/** When Tab leads into the editor, the browser moves the cursor to the top. This moves it back. */
function keepSelectionOnTab(view) {
  const onKey = ({ key }) => {
    if (key !== "Tab" || view.hasFocus) return;
    const { selection, doc } = view.state;
    setTimeout(() => {
      if (!view.hasFocus || view.state.doc !== doc) return;
      view.dispatch({ selection });
      view.focus();
    });
  };
  addEventListener("keydown", onKey, { capture: true });
}

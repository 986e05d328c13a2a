// The frame around the views: tabs, search, details, and the keys and copying that work everywhere.

import { collectivesView } from "./collectives.js";
import { markedRange, textWithFolds } from "./copying.js";
import { CostView } from "./cost.js";
import { loadData } from "./data.js";
import { Details } from "./details.js";
import { dispatchKey, fill, html, refill, scrollBookmark } from "./dom.js";
import { capitalized } from "./figures.js";
import { errorCount } from "./findings.js";
import { GraphView } from "./graph.js";
import { helpDialog } from "./help.js";
import { memoryView } from "./memory.js";
import { Model } from "./model.js";
import { overviewView } from "./overview.js";
import { Search } from "./search.js";
import { Session } from "./session.js";
import { TextView } from "./text.js";
import { restoreTheme, toggleTheme } from "./theme.js";
import { button, emptyState, shortened } from "./widgets.js";

/** @import {View} from "./session.js" */

/** @type {Record<string, (session: Session, search: Search) => View>} */
const VIEWS = {
  overview: overviewView,
  text: (session, search) => new TextView(session, search),
  graph: (session) => new GraphView(session),
  memory: memoryView,
  cost: (session) => new CostView(session),
  collectives: collectivesView,
};

class App {
  #tabs = html("nav.tabs", { "aria-label": "Views" });
  #alert = html("p.alert", { role: "alert" });
  #main = html("main.layers");
  #help = helpDialog();
  /** @type {Map<string, View>} Each is made when it is first shown. */
  #views = new Map();
  /** @type {View | undefined} */
  #current;
  #session;
  #search;
  #details;

  /** @param {Model} model */
  constructor(model) {
    this.#session = new Session(model);
    this.#search = new Search(this.#session, () => {
      this.#current?.update();
      this.#current?.focus();
    });
    this.#details = new Details(this.#session);
    fill(document.body, this.#header(), this.#alert, this.#main, this.#details.element, this.#help);
    addEventListener("keydown", (event) => this.#onKey(event));
    addEventListener("click", (event) => this.#onClick(event));
    addEventListener("pointerdown", noteMarking);
    addEventListener("pointerup", noteMarking);
    addEventListener("pointercancel", noteMarking);
    addEventListener("copy", (event) => this.#onCopy(event));
    this.#session.onchange = () => this.#update();
    this.#session.bookmark = () => {
      const bookmarks = [this.#current?.bookmark?.(), scrollBookmark(this.#details.element)];
      return () => {
        for (const restore of bookmarks) restore?.();
      };
    };
    this.#update();
  }

  #header() {
    const session = this.#session;
    const { data } = session.model;
    const errors = errorCount(data);
    const faulty = data.diagnostics.find(({ instruction }) => instruction >= 0);
    const toFirst = faulty?.is_error ? session.inText(faulty.instruction) : { view: "overview" };
    return html(
      "header.top",
      {},
      html("h1.code", {}, shortened(data.module, `${data.module}\n${data.file}`)),
      this.#tabs,
      html("span.wide.alarm", {}, errors && session.anchor(toFirst, errors)),
      this.#search.element,
      button("Details", toggleDetails, "Show or hide the details (D)"),
      button("Theme", toggleTheme, "Light or dark (T)"),
      button("Keys", () => this.#help.showModal(), "?"),
    );
  }

  #update() {
    const session = this.#session;
    const wanted = session.get("view") ?? "";
    const name = Object.hasOwn(VIEWS, wanted) ? wanted : "overview";
    const tabs = Object.keys(VIEWS).map((view) => {
      const tab = session.anchor({ view }, capitalized(view));
      tab.ariaCurrent = view === name ? "page" : null;
      return tab;
    });
    refill(this.#tabs, tabs);
    this.#alert.textContent = faultOfLink(session);
    this.#search.update();
    this.#show(name);
    this.#details.update();
    const { names, data } = session.model;
    document.title =
      session.named !== undefined ? `${names[session.selected]} · ${data.module}` : data.module;
  }

  /** @param {string} name */
  #show(name) {
    let view = this.#views.get(name);
    if (!view) {
      view = VIEWS[name](this.#session, this.#search);
      this.#views.set(name, view);
      this.#main.append(view.element);
    }
    const previous = this.#current;
    this.#current = view;
    for (const { element } of this.#views.values()) element.inert = element !== view.element;
    view.update();
    // A page that opens in a notebook must not take the focus from it.
    if (view !== previous && (previous || window.parent === window)) view.focus();
  }

  /**
   * A control that was clicked gives the focus back, or the keys would be its own.
   * @param {MouseEvent} event
   */
  #onClick(event) {
    const isControl = (/** @type {EventTarget} */ each) =>
      each instanceof HTMLElement && each.matches("a, button, summary");
    const isByPointer = event.detail > 0;
    if (isByPointer && !this.#help.open && event.composedPath().some(isControl))
      this.#current?.focus();
  }

  /** @param {ClipboardEvent} event */
  #onCopy(event) {
    const range = markedRange();
    if (!range || range.collapsed || document.activeElement instanceof HTMLInputElement) return;
    const text = this.#current?.copy?.(range) ?? textWithFolds(range);
    if (text === undefined) return;
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { target, key } = event;
    if (target instanceof HTMLInputElement || this.#help.open) return;
    if (key === "Enter" && target instanceof Element && target.matches("a, button, summary"))
      return;
    if (key === "a" && (event.ctrlKey || event.metaKey) && this.#current instanceof TextView) {
      event.preventDefault();
      return this.#current.markAll();
    }
    const views = Object.keys(VIEWS).map((view, i) => [i + 1, () => this.#session.go({ view })]);
    dispatchKey(event, {
      ...Object.fromEntries(views),
      ...this.#session.callKeys(),
      ...this.#current?.keys?.(),
      "/": () => this.#search.focus(),
      n: ({ shiftKey }) => this.#search.step(shiftKey ? -1 : 1),
      d: toggleDetails,
      t: toggleTheme,
      "?": () => this.#help.showModal(),
      Escape: () => this.#current?.focus(),
    });
  }
}

/**
 * What is wrong with the instruction that the URL names, or nothing.
 * @param {Session} session
 */
function faultOfLink(session) {
  const [name, nth] = [session.get("at"), session.get("nth")];
  if (name === null || session.named !== undefined) return "";
  const wanted = `“${name}”${nth === null ? "" : `, number ${nth}`}`;
  const instead = session.model.names[session.selected];
  return `The link names ${wanted}, and this module has no such instruction. It shows ${instead} instead.`;
}

/**
 * The style could ask with `:has()`, but then each change to the page would style all of it again.
 * @param {PointerEvent} event
 */
function noteMarking({ type, target }) {
  const isInText = target instanceof Element && target.closest(".listing") !== null;
  document.body.classList.toggle("marking", type === "pointerdown" && isInText);
}

function toggleDetails() {
  document.body.classList.toggle("bare");
}

async function start() {
  restoreTheme();
  try {
    new App(new Model(await loadData()));
  } catch (error) {
    fill(
      document.body,
      emptyState("This page could not be loaded", `It may be cut short. ${error}`),
    );
    throw error;
  }
}

start();

// The frame around the views: tabs, search, details and the keys that work everywhere.

import { collectivesView } from "./collectives.js";
import { CostView } from "./cost.js";
import { loadData } from "./data.js";
import { Details } from "./details.js";
import { dispatchKey, fill, html, refill } from "./dom.js";
import { GraphView } from "./graph.js";
import { memoryView } from "./memory.js";
import { Model } from "./model.js";
import { errorCount, overviewView } from "./overview.js";
import { Search } from "./search.js";
import { Session } from "./session.js";
import { TextView } from "./text.js";
import { button, emptyState } from "./widgets.js";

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

const KEYS = {
  Everywhere: [
    ["1 – 6", "Change the view"],
    ["/", "Search"],
    ["N, Shift N", "Next match, and the one before"],
    ["I, O", "Step into a fusion or a loop, and out"],
    ["D", "Show or hide the details"],
    ["T", "Light or dark"],
    ["Esc", "Back to the view"],
  ],
  "Text and tables": [
    ["↑ ↓", "Move the selection"],
    ["M", "Fold or unfold metadata"],
  ],
  Graph: [
    ["↑ ↓ ← →", "To an operand, a user or a neighbour"],
    ["Enter", "Show more around the selection"],
    ["+ −, F, R", "Zoom, fit, reset"],
  ],
  Memory: [
    ["← →", "Move a step, or further with Shift"],
    ["P", "Go to the peak"],
  ],
  Cost: [
    ["↑ ↓ ← →", "Move among the frames"],
    ["Enter, R", "Zoom in on a frame, reset"],
  ],
};

class App {
  #tabs = html("nav.tabs", { "aria-label": "Views" });
  #main = html("main");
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
    fill(document.body, this.#header(), this.#main, this.#details.element, this.#help);
    addEventListener("keydown", (event) => this.#onKey(event));
    this.#session.onchange = () => this.#update();
    this.#update();
  }

  #header() {
    const { data } = this.#session.model;
    const errors = errorCount(data);
    return html(
      "header.top",
      {},
      html("h1.code", { title: data.file }, data.module),
      this.#tabs,
      html("span.wide.alarm", {}, errors && this.#session.anchor({ view: "overview" }, errors)),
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
      const tab = session.anchor({ view }, view[0].toUpperCase() + view.slice(1));
      tab.ariaCurrent = view === name ? "page" : null;
      return tab;
    });
    refill(this.#tabs, tabs);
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

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.target instanceof HTMLInputElement || this.#help.open) return;
    const views = Object.keys(VIEWS).map((view, i) => [i + 1, () => this.#session.go({ view })]);
    dispatchKey(event, {
      ...Object.fromEntries(views),
      ...this.#session.callKeys(),
      "/": () => this.#search.focus(),
      n: () => this.#search.step(1),
      N: () => this.#search.step(-1),
      d: toggleDetails,
      t: toggleTheme,
      "?": () => this.#help.showModal(),
      Escape: () => this.#current?.focus(),
    });
  }
}

function toggleDetails() {
  document.body.classList.toggle("bare");
}

function toggleTheme() {
  const { style } = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || preferred) === "dark" ? "light" : "dark";
}

function helpDialog() {
  const groups = Object.entries(KEYS).map(([title, keys]) => {
    const rows = keys.map(([key, action]) => html("div.fact", {}, html("kbd", {}, key), action));
    return html("section", {}, html("h3", {}, title), rows);
  });
  const dialog = /** @type {HTMLDialogElement} */ (
    html("dialog", { "aria-label": "Keys" }, groups)
  );
  dialog.append(button("Close", () => dialog.close()));
  return dialog;
}

async function start() {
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

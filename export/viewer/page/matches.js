// The list under the text of all the instructions of a source line, a scope or an opcode.

import { fill, html } from "./dom.js";
import { counted } from "./figures.js";
import { identityColumns, shapeColumn, Table, textColumn } from "./table.js";
import { button, shortened } from "./widgets.js";

/** @import {Search} from "./search.js" */
/** @import {Session} from "./session.js" */
/** @import {Column} from "./table.js" */

export class Matches {
  #caption = html("div.toolbar");
  /** @type {number[] | undefined} */
  #shown;
  #session;
  #search;
  #table;

  /**
   * @param {Session} session
   * @param {Search} search
   */
  constructor(session, search) {
    this.#session = session;
    this.#search = search;
    const { model } = session;
    /** @type {Column<number>[]} */
    const columns = [
      identityColumns(session, Number)[0],
      textColumn("Opcode", (i) => model.text("operation", i)),
      shapeColumn(model, (i) => model.data.instructions.shape[i]),
      textColumn("Computation", (i) => model.computationOf(i).name),
    ];
    this.#table = new Table(session, "Matches", columns, Number);
    this.element = html("div.stack.matches", {}, this.#caption, this.#table.element);
  }

  update() {
    const { listed } = this.#search;
    this.element.hidden = !listed;
    if (listed && listed !== this.#shown) {
      fill(
        this.#caption,
        html("b", {}, counted(listed.length, "instruction")),
        html("span.code.wide", {}, shortened(this.#session.get("list") ?? "")),
        button("Close", () => this.#session.go({ list: null })),
      );
      this.#table.show(listed);
    }
    this.#shown = listed;
    if (listed) this.#table.update();
  }
}

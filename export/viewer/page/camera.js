// Pans and zooms a scene.

import { clamp, html } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{origin: Point, scale: number, watched?: Box}} Pose */

const MARGIN = 28;
const [LEAST_SCALE, MOST_SCALE] = [0.2, 2];

export class Camera {
  scene = html("div.scene");
  /** Where the scene's origin is in the frame. */
  #origin = { x: 0, y: 0 };
  #scale = 1;
  /** The middle of the frame, when it was last measured. */
  #middle = { x: 0, y: 0 };
  /** @type {Box | undefined} What was revealed last. */
  #watched;

  /** @param {import("./dom.js").Properties} properties */
  constructor(properties) {
    this.frame = html("div.frame", properties, this.scene);
    this.frame.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    this.frame.onpointerdown = ({ target, pointerId }) => {
      if (target === this.frame) this.frame.setPointerCapture(pointerId);
    };
    this.frame.onpointermove = ({ pointerId, movementX, movementY }) => {
      if (this.frame.hasPointerCapture(pointerId)) this.pan(movementX, movementY);
    };
    new ResizeObserver(() => this.#keepMiddle()).observe(this.frame);
  }

  /** @returns {Pose} It is taken from the middle, so that it serves a frame of any size. */
  get pose() {
    this.#keepMiddle();
    const origin = { x: this.#origin.x - this.#middle.x, y: this.#origin.y - this.#middle.y };
    return { origin, scale: this.#scale, watched: this.#watched };
  }

  set pose({ origin, scale, watched }) {
    this.#keepMiddle();
    [this.#origin, this.#scale, this.#watched] = [origin, scale, watched];
    this.pan(this.#middle.x, this.#middle.y);
  }

  /** When the frame's size changes, its middle stays, and so does what is watched in it. */
  #keepMiddle() {
    const before = this.#middle;
    const after = { x: this.frame.clientWidth / 2, y: this.frame.clientHeight / 2 };
    if (before.x === after.x && before.y === after.y) return;
    const watched = this.#watched && this.#isInSight(this.#watched) && this.#watched;
    this.#middle = after;
    this.pan(after.x - before.x, after.y - before.y);
    if (watched) this.reveal(watched);
  }

  /** @param {Box} box */
  #isInSight({ left, top }) {
    const [x, y] = [this.#origin.x + left * this.#scale, this.#origin.y + top * this.#scale];
    return x >= 0 && x <= 2 * this.#middle.x && y >= 0 && y <= 2 * this.#middle.y;
  }

  /**
   * @param {number} x In pixels of the frame.
   * @param {number} y
   */
  pan(x, y) {
    this.#origin = { x: this.#origin.x + x, y: this.#origin.y + y };
    const [left, top] = [Math.round(this.#origin.x), Math.round(this.#origin.y)];
    this.scene.style.transform = `translate(${left}px, ${top}px) scale(${this.#scale})`;
  }

  /**
   * Keeps something still that has moved in the scene.
   * @param {Box} before
   * @param {Box} after
   */
  follow(before, after) {
    this.pan((before.left - after.left) * this.#scale, (before.top - after.top) * this.#scale);
  }

  /**
   * @param {number} factor
   * @param {Point} about In the frame.
   */
  zoom(factor, about = { x: this.frame.clientWidth / 2, y: this.frame.clientHeight / 2 }) {
    const scale = clamp(this.#scale * factor, LEAST_SCALE, MOST_SCALE);
    const shift = 1 - scale / this.#scale;
    this.#scale = scale;
    this.pan((about.x - this.#origin.x) * shift, (about.y - this.#origin.y) * shift);
  }

  /**
   * Puts a box in the middle, and shrinks it to fit.
   * @param {Box} box
   * @param {number} leastScale
   */
  fit(box, leastScale = LEAST_SCALE) {
    const scale = clamp(this.#scaleToFit(box), leastScale, 1);
    const origin = {
      x: (-scale * (box.left + box.right)) / 2,
      y: (-scale * (box.top + box.bottom)) / 2,
    };
    this.pose = { origin, scale, watched: this.#watched };
  }

  /**
   * Zooms out until a box would fit, unless it is too large for that.
   * @param {Box} box
   * @param {number} leastScale
   */
  makeRoom(box, leastScale) {
    const scale = Math.max(this.#scaleToFit(box), leastScale);
    if (scale < this.#scale) this.zoom(scale / this.#scale);
  }

  /** @param {Box} box */
  #scaleToFit({ left, top, right, bottom }) {
    return Math.min(
      (this.frame.clientWidth - 2 * MARGIN) / (right - left),
      (this.frame.clientHeight - 2 * MARGIN) / (bottom - top),
    );
  }

  /**
   * Pans just far enough to show a box, or as much of it as fits.
   * @param {Box} box
   */
  reveal(box) {
    const { left, top, right, bottom } = box;
    this.#keepMiddle();
    this.#watched = box;
    /** @type {(origin: number, start: number, end: number, room: number) => number} */
    const shift = (origin, start, end, room) => {
      const least = MARGIN - origin - start * this.#scale;
      const most = room - MARGIN - origin - end * this.#scale;
      return clamp(0, Math.min(least, most), Math.max(least, most));
    };
    this.pan(
      shift(this.#origin.x, left, right, this.frame.clientWidth),
      shift(this.#origin.y, top, bottom, this.frame.clientHeight),
    );
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    event.preventDefault();
    if (!event.ctrlKey && !event.metaKey) return this.pan(-event.deltaX, -event.deltaY);
    const { left, top } = this.frame.getBoundingClientRect();
    const factor = 2 ** (-clamp(event.deltaY, -30, 30) / 120);
    this.zoom(factor, { x: event.clientX - left, y: event.clientY - top });
  }
}

/**
 * The least box that holds them all.
 * @param {Box[]} boxes
 * @returns {Box}
 */
export function hull(boxes) {
  return boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));
}

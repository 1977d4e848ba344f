// Pans and zooms a scene inside an SVG, by mouse, touch and keyboard.
"use strict";

class Camera {
  #pointers = new Map();
  #travelled = 0;
  x = 0;
  y = 0;
  zoom = 1;

  /** `onZoom` is called whenever the scale has changed. */
  constructor(svg, scene, onZoom) {
    Object.assign(this, { svg, scene, onZoom });
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), this.#within(event));
    }, { passive: false });
    svg.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      this.#travelled = 0;
      this.#pointers.set(event.pointerId, this.#within(event));
    });
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
    }
    // Or the browser takes a quick swipe for a fling, and the next tap for stopping it.
    svg.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    svg.addEventListener("dragstart", (event) => event.preventDefault());
    svg.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Whether the last press was a drag, whose closing click means nothing. */
  get dragged() {
    return this.#travelled > 5;
  }

  panBy(x, y) {
    this.x += x;
    this.y += y;
    this.scene.setAttribute("transform", `translate(${this.x} ${this.y}) scale(${this.zoom})`);
  }

  zoomBy(factor, about = { x: this.svg.clientWidth / 2, y: this.svg.clientHeight / 2 }) {
    const zoom = Math.min(8, Math.max(0.05, this.zoom * factor));
    const shift = 1 - zoom / this.zoom;
    this.zoom = zoom;
    this.panBy((about.x - this.x) * shift, (about.y - this.y) * shift);
    this.onZoom();
  }

  fit(points) {
    const span = (values) => [Math.min(0, ...values), Math.max(0, ...values)];
    const [left, right] = span(points.map((point) => point.x));
    const [top, bottom] = span(points.map((point) => point.y));
    const { clientWidth: width, clientHeight: height } = this.svg;
    const forLabels = Math.min(180, width / 4);
    this.zoom = Math.min(1.8, (width - forLabels) / (right - left), (height - 150) / (bottom - top));
    this.x = (width - (left + right) * this.zoom) / 2;
    this.y = (height - (top + bottom) * this.zoom) / 2;
    this.zoomBy(1);
  }

  /** Brings a point of the scene to the middle, if it is out of sight. */
  reveal(point) {
    const x = this.svg.clientWidth / 2 - (this.x + point.x * this.zoom);
    const y = this.svg.clientHeight / 2 - (this.y + point.y * this.zoom);
    if (Math.abs(x) > this.svg.clientWidth / 2 || Math.abs(y) > this.svg.clientHeight / 2) {
      this.panBy(x, y);
    }
  }

  #within(event) {
    const box = this.svg.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const now = this.#within(event);
    const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) || 1;
    const otherFinger = [...this.#pointers.values()].find((point) => point !== before);
    this.#pointers.set(event.pointerId, now);
    this.#travelled += apart(before, now);
    if (otherFinger) this.zoomBy(apart(now, otherFinger) / apart(before, otherFinger), otherFinger);
    else this.panBy(now.x - before.x, now.y - before.y);
  }

  #press(event) {
    const action = {
      ArrowLeft: () => this.panBy(60, 0),
      ArrowRight: () => this.panBy(-60, 0),
      ArrowUp: () => this.panBy(0, 60),
      ArrowDown: () => this.panBy(0, -60),
      "+": () => this.zoomBy(1.3),
      "=": () => this.zoomBy(1.3),
      "-": () => this.zoomBy(1 / 1.3),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}

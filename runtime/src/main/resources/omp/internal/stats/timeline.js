"use strict";

/** Formats nanoseconds with three significant digits, or with as many as show steps of `grain`. */
function duration(nanos, grain) {
  const [unit, size] = [["s", 1e9], ["ms", 1e6], ["\u00b5s", 1e3]].find(([, size]) => nanos >= size) ?? ["ns", 1];
  const digits = Math.ceil(Math.log10(size / (grain ?? Math.max(nanos / 100, 1))) - 1e-9);
  return `${(nanos / size).toFixed(Math.max(0, digits))} ${unit}`;
}

/** Reads the varints that HtmlPage wrote into columns, ordered by time. */
function decodeThread(thread) {
  const bytes = atob(document.getElementById(`thread-${thread.id}`).textContent);
  let count = 0;
  for (let at = 0; at < bytes.length; at++) count += bytes.charCodeAt(at) < 0x80;
  count /= 4;
  let at = 0;
  const varint = () => {
    let value = 0;
    for (let scale = 1; ; scale *= 0x80) {
      const byte = bytes.charCodeAt(at++);
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  };
  const starts = new Float64Array(count);
  const stops = new Float64Array(count);
  const timers = new Uint8Array(count);
  const places = new Uint32Array(count);
  for (let i = count - 1, cursor = thread.end; i >= 0; i--) {
    stops[i] = cursor - varint();
    starts[i] = cursor = stops[i] - varint();
    timers[i] = varint();
    places[i] = varint();
  }
  return { ...thread, starts, stops, timers, places };
}

/** Returns the index of the first piece that ends after `time`. */
function pieceAfter(thread, time) {
  let low = 0;
  for (let high = thread.stops.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (thread.stops[middle] <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Draws a row for each thread. A column of pixels stacks the shares of the activities in its
 * interval, so pieces far narrower than a pixel still count for exactly their length.
 */
class Timeline {
  static AXIS = 22;
  static SHORTEST_VIEW = 100;

  constructor(canvas, data, onView) {
    Object.assign(this, { canvas, data, onView });
    this.threads = data.threads.map(decodeThread);
    this.activityOf = Uint8Array.from(data.timers, (timer) => timer.activity);
    this.rowHeight = Math.max(4, Math.min(46, Math.floor(Math.max(640, Math.min(16 * this.threads.length, 4096)) / this.threads.length)));
    this.chosenPlace = 0;
    this.from = 0;
    this.span = data.end;
  }

  get gutter() {
    return Math.min(170, Math.round(this.canvas.clientWidth / 4));
  }

  get plotWidth() {
    return Math.max(1, this.canvas.clientWidth - this.gutter);
  }

  timeAt(x) {
    return this.from + ((x - this.gutter) / this.plotWidth) * this.span;
  }

  show(from, span) {
    this.span = Math.min(Math.max(span, Timeline.SHORTEST_VIEW), this.data.end);
    this.from = Math.max(0, Math.min(from, this.data.end - this.span));
    this.draw();
    this.onView(this);
  }

  zoom(factor, around = this.from + this.span / 2) {
    const span = Math.max(this.span * factor, Timeline.SHORTEST_VIEW);
    this.show(around - ((around - this.from) * span) / this.span, span);
  }

  /** Describes what is at a point of the canvas, or returns "". */
  describe(x, y) {
    const thread = this.threads[Math.floor((y - Timeline.AXIS) / this.rowHeight)];
    if (!thread) return "";
    const title = `Thread ${thread.id}: ${thread.name}`;
    const time = this.timeAt(x);
    const i = pieceAfter(thread, time);
    if (x < this.gutter || !(thread.starts[i] <= time)) return title;
    const timer = this.data.timers[thread.timers[i]];
    const place = this.data.places[thread.places[i] - 1];
    const what = `${duration(thread.stops[i] - thread.starts[i])} ${this.data.activities[timer.activity]} (${timer.name})`;
    return [title, what, ...(place ? [`${place.location}, ${place.directive}`] : [])].join("\n");
  }

  draw() {
    const { canvas, rowHeight, gutter } = this;
    const scale = window.devicePixelRatio;
    const height = Timeline.AXIS + rowHeight * this.threads.length;
    canvas.style.height = `${height}px`;
    canvas.width = canvas.clientWidth * scale;
    canvas.height = height * scale;
    const pen = canvas.getContext("2d");
    const style = getComputedStyle(canvas);
    const colour = (name) => style.getPropertyValue(`--${name}`);
    pen.scale(scale, scale);
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    this.threads.forEach((thread, row) => {
      const top = Timeline.AXIS + row * rowHeight;
      if (rowHeight >= 12) {
        pen.fillStyle = colour("ink");
        pen.fillText(`${thread.id}  ${thread.name}`, 0, top + rowHeight / 2);
        pen.clearRect(gutter - 8, top, canvas.clientWidth, rowHeight);
      }
      this.drawRow(pen, thread, top + 1, rowHeight - Math.ceil(rowHeight / 10), colour);
    });
    this.drawAxis(pen, colour);
  }

  /** Returns, for each column, the share of each activity and then of each dimmed activity. */
  shares(thread, columns, kinds) {
    const shares = new Float32Array(columns * kinds);
    const perNano = columns / this.span;
    const { starts, stops, timers, places } = thread;
    const { from, span, activityOf, chosenPlace } = this;
    for (let i = pieceAfter(thread, from); i < starts.length && starts[i] < from + span; i++) {
      const kind = activityOf[timers[i]] + (chosenPlace && places[i] !== chosenPlace ? kinds / 2 : 0);
      const right = Math.min(columns, (stops[i] - from) * perNano);
      for (let left = Math.max(0, (starts[i] - from) * perNano); left < right; ) {
        const column = Math.floor(left);
        const edge = Math.min(right, column + 1);
        shares[column * kinds + kind] += edge - left;
        left = edge;
      }
    }
    return shares;
  }

  drawRow(pen, thread, top, height, colour) {
    const { gutter, plotWidth: columns } = this;
    const activities = this.data.activities.length;
    const shares = this.shares(thread, columns, 2 * activities);
    const filled = new Float32Array(columns);
    for (let kind = 0; kind < 2 * activities; kind++) {
      pen.fillStyle = colour(`activity-${kind % activities}`);
      pen.globalAlpha = kind < activities ? 1 : 0.2;
      for (let column = 0; column < columns; column++) {
        const base = Math.round(filled[column] * height);
        filled[column] += shares[column * 2 * activities + kind];
        const rise = Math.round(filled[column] * height) - base;
        if (rise > 0) pen.fillRect(gutter + column, top + height - base - rise, 1, rise);
      }
    }
    pen.globalAlpha = 1;
  }

  drawAxis(pen, colour) {
    const { gutter, plotWidth } = this;
    const least = (this.span * 120) / plotWidth;
    const decade = 10 ** Math.floor(Math.log10(least));
    const step = decade * [1, 2, 5, 10].find((multiple) => decade * multiple >= least);
    pen.fillStyle = colour("faint");
    for (let tick = Math.ceil(this.from / step) * step; tick < this.from + this.span; tick += step) {
      const x = Math.round(gutter + ((tick - this.from) / this.span) * plotWidth);
      const label = tick === 0 ? "0" : duration(tick, step);
      pen.fillRect(x, 4, 1, Timeline.AXIS - 4);
      if (x + 4 + pen.measureText(label).width < gutter + plotWidth) pen.fillText(label, x + 4, 11);
    }
  }
}

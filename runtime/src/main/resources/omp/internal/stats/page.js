// Names come from the user's code, so they are only ever shown through textContent or the canvas.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

function append(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

function showSummary() {
  document.title = `${data.program}: OpenMP profile`;
  byId("program").textContent = data.program;
  const threads = data.threads.length === 1 ? "1 thread" : `${data.threads.length} threads`;
  byId("summary").textContent = `${duration(data.elapsed)} measured \u00b7 ${threads} \u00b7 ${data.header.CPU}`;
  byId("note").textContent = data.note;
  for (const advice of data.advice) append(byId("advice"), "li", advice);
  if (data.advice.length === 0) append(byId("advice"), "li", "The figures show no clear loss.").className = "none";
  data.activities.forEach((label, activity) => {
    const item = append(byId("legend"), "li");
    append(item, "i").style.background = `var(--activity-${activity})`;
    item.append(label);
  });
  for (const [name, value] of Object.entries(data.header)) {
    append(byId("header"), "dt", name);
    append(byId("header"), "dd", value);
  }
}

function showTable(timeline) {
  const count = (number) => number.toLocaleString("en");
  const percent = (share) => `${Math.round(100 * share)}%`;
  const columns = {
    location: String, directive: String, method: String, calls: count, threads: count,
    time: duration, mean: duration, imbalance: percent, waiting: percent, overhead: percent,
  };
  const rows = data.rows.map((row) => ({ ...row, ...data.places[row.place - 1] }));
  for (const row of rows) {
    row.element = append(byId("rows"), "tr");
    row.button = append(append(row.element, "td"), "button", row.location);
    row.button.onclick = () => {
      timeline.chosenPlace = timeline.chosenPlace === row.place ? 0 : row.place;
      for (const other of rows) other.button.ariaPressed = other.place === timeline.chosenPlace;
      timeline.draw();
    };
    for (const [key, format] of Object.entries(columns).slice(1)) {
      append(row.element, "td", format(row[key])).classList.toggle("high", format === percent && row[key] >= 0.2);
    }
  }
  for (const [key, format] of Object.entries(columns)) {
    const heading = append(byId("columns"), "th");
    if (key === "time") heading.ariaSort = "descending";
    append(heading, "button", key[0].toUpperCase() + key.slice(1)).onclick = () => {
      const ascending = heading.ariaSort ? heading.ariaSort === "descending" : format === String;
      const compare = (a, b) => (format === String ? a.localeCompare(b, "en", { numeric: true }) : a - b);
      rows.sort((a, b) => compare(a[key], b[key]) * (ascending ? 1 : -1));
      for (const other of byId("columns").children) other.ariaSort = null;
      heading.ariaSort = ascending ? "ascending" : "descending";
      for (const row of rows) byId("rows").append(row.element);
    };
  }
}

function attachControls(timeline) {
  const { canvas } = timeline;
  const tip = byId("tip");
  const move = (share) => timeline.show(timeline.from + share * timeline.span, timeline.span);
  const keys = {
    "+": (byId("zoom-in").onclick = () => timeline.zoom(0.5)),
    "-": (byId("zoom-out").onclick = () => timeline.zoom(2)),
    Home: (byId("zoom-all").onclick = () => timeline.show(0, data.end)),
    "=": () => timeline.zoom(0.5),
    ArrowLeft: () => move(-0.2),
    ArrowRight: () => move(0.2),
  };
  canvas.onkeydown = (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  canvas.onwheel = (event) => {
    if (event.offsetX < timeline.gutter || event.deltaY === 0) return;
    event.preventDefault();
    timeline.zoom(event.deltaY < 0 ? 0.75 : 1 / 0.75, timeline.timeAt(event.offsetX));
  };
  let lastX = 0;
  canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
  canvas.onpointerenter = (event) => (lastX = event.clientX);
  canvas.onpointerleave = () => (tip.hidden = true);
  canvas.onpointermove = (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) move((lastX - event.clientX) / timeline.plotWidth);
    lastX = event.clientX;
    tip.textContent = timeline.describe(event.offsetX, event.offsetY);
    tip.hidden = !tip.textContent;
    tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, window.innerWidth - tip.offsetWidth - 20))}px`;
    tip.style.top = `${event.clientY + 16}px`;
  };
  window.onresize = matchMedia("(prefers-color-scheme: dark)").onchange = () => timeline.draw();
}

const timeline = new Timeline(byId("timeline"), data, ({ from, span }) => {
  byId("range").textContent = `${duration(span)} from ${from === 0 ? "the start" : duration(from, span / 100)}`;
});
showSummary();
showTable(timeline);
attachControls(timeline);
timeline.show(0, data.end);
document.body.dataset.drawnAfterMs = Math.round(performance.now());

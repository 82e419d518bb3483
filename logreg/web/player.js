// Playback. Every step is already in the browser, so playing never waits for the server.
import { element, icon, iconButton, setText } from "./dom.js";

const SECONDS_PER_RUN = 5;
const SLOWEST = 2; // steps per second
const EASING = 8; // steps
const LONGEST_FRAME_MS = 250; // a page that stalls must not skip the race
const REPORT_MS = 300;
const SLIDER_KEYS = /Arrow|Home|End/;

let clicked = false;
document.addEventListener("pointerdown", () => (clicked = true));
document.addEventListener("keydown", (event) => (clicked &&= event.key !== "Tab"));

export function player(app, { key, speeds }) {
  const words = app.view.text;
  let node, frame, position, clock, reportedAt, speed;
  let scrubbing = false;

  const playButton = iconButton("play", words.play, toggle);
  playButton.classList.add("play");
  const scrubber = element("input", { type: "range", min: 0, ariaLabel: words.scrub });
  const counter = element("span", { className: "value" });
  const speedList = element(
    "select",
    { ariaLabel: words.speed, title: words.speed },
    ...speeds.map((each) => element("option", {}, `${each}×`)),
  );
  const moves = {
    first: () => jump(0),
    back: () => jump(app.step - 1),
    forward: () => jump(app.step + 1),
    last: () => jump(node.last),
  };
  const [first, back, forward, last] = Object.entries(moves).map(([name, move]) => iconButton(name, words[name], move));
  const more = element(
    "details",
    { className: "popup" },
    element("summary", { title: words.more_playback, ariaLabel: words.more_playback }, icon("more")),
    element("div", { className: "menu" }, first, back, forward, last, speedList),
  );
  const bar = element("div", { className: "player" }, playButton, scrubber, counter, more);

  scrubber.onpointerdown = () => (scrubbing = true);
  scrubber.oninput = () => jump(scrubber.valueAsNumber);
  scrubber.onpointerup = scrubber.onpointercancel = () => {
    scrubbing = false;
    report(false);
  };
  speedList.onchange = () => setSpeed(speedList.selectedIndex);

  function setSpeed(index) {
    speedList.selectedIndex = Math.max(0, Math.min(speeds.length - 1, index));
    speed = speeds[speedList.selectedIndex];
    app.channel?.set({ [`${key}.speed`]: speed });
  }

  // The server keeps the step for links, and re-cuts maps that slice through the current iterate.
  function report(moving) {
    if (moving && !node.followed) return;
    reportedAt = performance.now();
    const step = app.step === node.last ? node.end : app.step;
    app.channel?.set({ [`${key}.step`]: step }, { dragging: moving ? key : null });
    if (!moving) app.channel?.release(key);
  }

  function jump(step) {
    stop();
    app.seek(Math.max(0, Math.min(node.last, step)));
    report(scrubbing);
  }

  function stop() {
    cancelAnimationFrame(frame);
    frame = null;
    showButton("play");
  }

  function showButton(name) {
    playButton.title = playButton.ariaLabel = words[name];
    playButton.replaceChildren(icon(name));
  }

  function toggle() {
    if (frame) jump(app.step);
    else play();
  }

  function play() {
    stop();
    position = app.step < node.last ? app.step : 0;
    clock = performance.now();
    reportedAt = 0;
    showButton("pause");
    frame = requestAnimationFrame(advance);
  }

  function advance(now) {
    // A run covers most of its way in its first steps, so those are shown slowly.
    const pace = Math.max(SLOWEST, (position + EASING) * (Math.log(1 + node.last / EASING) / SECONDS_PER_RUN));
    position += (Math.min(LONGEST_FRAME_MS, Math.max(0, now - clock)) / 1000) * speed * pace;
    clock = now;
    if (position >= node.last) return jump(node.last);
    app.seek(Math.floor(position), position % 1);
    if (now - reportedAt > REPORT_MS) report(true);
    frame = requestAnimationFrame(advance);
  }

  const keys = {
    " ": toggle,
    ArrowLeft: moves.back,
    ArrowRight: moves.forward,
    Home: moves.first,
    End: moves.last,
    "+": () => setSpeed(speedList.selectedIndex + 1),
    "-": () => setSpeed(speedList.selectedIndex - 1),
  };
  function onKey(event) {
    if (!keys[event.key] || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.closest("textarea, dialog")) return;
    // A slider keeps the keys that move it.
    if (event.target.matches(".slider input") && SLIDER_KEYS.test(event.key)) return;
    // Any other control keeps its keys too, unless it only has the focus because it was clicked.
    const users = event.key === " " ? "button:not(.handle), summary, input:not([type=range])" : "input";
    if (event.target.closest(`${users}, select, .table`)) {
      if (!clicked || event.key.startsWith("Arrow")) return;
      event.target.blur();
    }
    event.preventDefault();
    keys[event.key]();
  }
  document.addEventListener("keydown", onKey);

  return {
    element: bar,
    update(next) {
      node = next;
      scrubber.max = node.last;
      speed = app.channel?.local(`${key}.speed`) ?? node.speed;
      speedList.selectedIndex = speeds.indexOf(speed);
      const step = frame || scrubbing ? app.step : (app.channel?.local(`${key}.step`) ?? node.step);
      app.step = Math.min(step, node.last);
      const isCued = app.view.answered >= app.playAfter || (node.autoplay && !app.hasOpened);
      if (!isCued) return;
      [app.playAfter, app.hasOpened] = [undefined, true];
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      app.step = 0;
      play();
    },
    seek() {
      scrubber.value = app.step;
      setText(counter, words.step.replace("{step}", app.step).replace("{last}", node.last));
    },
    destroy() {
      stop();
      app.channel?.release(key);
      document.removeEventListener("keydown", onKey);
    },
  };
}

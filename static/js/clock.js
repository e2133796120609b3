// Counting a round down by the server's time, since a device's own clock may be hours out.

const TICK_MS = 200;
const CLOSING_MS = 5 * 60_000;
const RETRY_MS = 3000;
const TRUST_MS = 5 * 60_000;
const JUMP_MS = 500;
const QUICK_MS = 200;
const MOST_SAMPLES = 3;

let reading = null;
let askAt = 0;

// The wall clock can be set, and the steady one stops in sleep: either way, this gap moves.
const gap = () => Date.now() - performance.now();
const serverNow = () => performance.now() + reading.offset;

async function sample(url) {
  const sent = performance.now();
  const response = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout?.(RETRY_MS) });
  const { now } = await response.json();
  const trip = performance.now() - sent;
  if (!Number.isFinite(now)) throw new TypeError("The answer holds no time.");
  return { trip, offset: now - sent - trip / 2, gap: gap() };
}

async function askTheTime(url) {
  askAt = Number.POSITIVE_INFINITY;
  try {
    let best = await sample(url);
    reading ??= best;
    for (let taken = 1; taken < MOST_SAMPLES && best.trip > QUICK_MS; taken++) {
      const next = await sample(url);
      if (next.trip < best.trip) best = next;
    }
    reading = best;
    askAt = performance.now() + TRUST_MS;
  } catch {
    askAt = performance.now() + RETRY_MS;
  }
  tick();
}

/** Until the server answers, take a jump for sleep, which is its usual cause. */
function noticeJump() {
  const jump = reading ? gap() - reading.gap : 0;
  if (Math.abs(jump) < JUMP_MS) return;
  reading = { offset: reading.offset + Math.max(jump, 0), gap: gap() };
  askAt = 0;
}

function digits(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function countDown(clock) {
  noticeJump();
  if (performance.now() >= askAt && !document.hidden) askTheTime(clock.dataset.timeUrl);
  if (!reading) return;
  const left = Math.max(0, Date.parse(clock.dataset.ends) - serverNow());
  clock.dataset.clock = left ? "running" : "over";
  clock.classList.toggle("closing", left > 0 && left <= CLOSING_MS);
  write(clock.querySelector("span"), left ? clock.dataset.wordsRunning : clock.dataset.wordsOver);
  write(clock.querySelector("b"), digits(left));
}

function tick() {
  for (const clock of document.querySelectorAll("[data-clock]")) {
    if (clock.dataset.ends) countDown(clock);
    else if (clock.dataset.left) write(clock.querySelector("b"), digits(clock.dataset.left * 1000));
  }
}

setInterval(tick, TICK_MS);
for (const change of ["kaboot:swapped", "htmx:afterSwap", "visibilitychange"]) document.addEventListener(change, tick);
tick();

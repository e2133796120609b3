// Says when there is a new table to go to, or one has come free: by vibration and the tab's title, and
// for those who ask, by a sound and a notification. Each [data-alert] element stands for one table.

const HIDDEN_POLL_MS = 20_000;
const STORED = "kaboot:alerts";
const choice = document.getElementById("alerts");
const title = document.title;
let audio;

const tablesIn = (page) =>
  new Map([...page.querySelectorAll("[data-alert]")].map((table) => [table.dataset.alert, table]));
const queues = (tables) => new Map([...tables].map(([name, table]) => [name, "queued" in table.dataset]));
let known = queues(tablesIn(document));

function look(page) {
  const tables = tablesIn(page);
  for (const [name, table] of tables) {
    const words = table.textContent.replace(/\s+/g, " ").trim();
    if (!known.has(name)) tell(words);
    else if (known.get(name) && !("queued" in table.dataset)) tell(`${choice.dataset.wordsFree} ${words}`);
  }
  known = new Map([...known, ...queues(tables)]);
}

function tell(words) {
  document.title = `🔔 ${words}`;
  navigator.vibrate?.([200, 100, 200]);
  if (!choice.checked) return;
  ring();
  if (!document.hasFocus() && window.Notification?.permission === "granted") notify(words);
}

function ring() {
  if (!audio) return;
  audio.resume();
  for (const [delay, pitch] of [
    [0, 660],
    [0.2, 880],
  ]) {
    const start = audio.currentTime + delay;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.3, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}

/** Phones show a notification only through a service worker. */
async function notify(words) {
  const worker = await navigator.serviceWorker?.getRegistration();
  await worker?.showNotification?.(words, { tag: STORED, renotify: true, data: location.href });
}

choice.addEventListener("change", () => {
  if (choice.checked) {
    audio ??= new AudioContext();
    ring();
    window.Notification?.requestPermission();
  }
  localStorage.setItem(STORED, choice.checked ? "on" : "");
});

// A browser lets a page make sounds only once it has been touched.
addEventListener("click", () => {
  document.title = title;
  if (choice.checked) audio ??= new AudioContext();
});

// Only the stream's updates count: what is on a hidden page may be older than what was last polled.
new MutationObserver(() => document.hidden || look(document)).observe(document.getElementById("main"), {
  subtree: true,
  childList: true,
  attributeFilter: ["data-alert", "data-queued"],
});

// A hidden tab gives up its stream, so it asks for its page instead.
setInterval(async () => {
  const answer = document.hidden && (await fetch(location.href).catch(() => null));
  if (answer?.ok) look(new DOMParser().parseFromString(await answer.text(), "text/html"));
}, HIDDEN_POLL_MS);

choice.checked = Boolean(localStorage.getItem(STORED));

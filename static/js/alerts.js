// Says when there is a new table to go to, or one has come free: by vibration and the tab's title, and
// for those who ask, by a sound and a notification. Each [data-alert] element names a match to play,
// and its data-table is the table's number, or QUEUED.

const HIDDEN_POLL_MS = 20_000;
const STORED = "kaboot:alerts";
const QUEUED = "queued";
const settings = document.querySelector("[data-words-free]").dataset;
const wanted = () => Boolean(localStorage.getItem(STORED));
const title = document.title;
let audio;

const tablesIn = (page) => [...page.querySelectorAll("[data-alert]")];
const numbers = (tables) => new Map(tables.map(({ dataset }) => [dataset.alert, dataset.table]));
let known = numbers(tablesIn(document));

function look(page) {
  const tables = tablesIn(page);
  for (const { dataset, textContent } of tables) {
    const [before, words] = [known.get(dataset.alert), textContent.replace(/\s+/g, " ").trim()];
    if (before === dataset.table) continue;
    tell(before === QUEUED ? `${words} · ${settings.wordsFree}` : words);
  }
  known = numbers(tables);
}

function tell(words) {
  document.title = `🔔 ${words}`;
  navigator.vibrate?.([200, 100, 200]);
  if (!wanted()) return;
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

document.addEventListener("change", ({ target }) => {
  if (target.id !== "alerts") return;
  localStorage.setItem(STORED, target.checked ? "on" : "");
  if (!target.checked) return;
  audio ??= new AudioContext();
  ring();
  window.Notification?.requestPermission();
});

// A browser lets a page make sounds only once it has been touched.
for (const touch of ["click", "touchend"]) {
  addEventListener(touch, () => {
    document.title = title;
    if (wanted()) audio ??= new AudioContext();
  });
}

document.addEventListener("kaboot:swapped", () => look(document));

// A hidden tab gives up its stream, so it asks for its page instead.
setInterval(async () => {
  const answer = document.hidden && (await fetch(location.href).catch(() => null));
  if (answer?.ok) look(new DOMParser().parseFromString(await answer.text(), "text/html"));
}, HIDDEN_POLL_MS);

const choice = document.getElementById("alerts");
if (choice) choice.checked = wanted();

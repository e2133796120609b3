// A page's one event stream. A script can take an update for itself by cancelling `kaboot:live`.

import { parse, swap } from "./swap.js";

// Longer than two of the server's heartbeats: a sleeping phone's stream can die without a word.
const SILENCE_MS = 35_000;
const RETRY_MS = [500, 1000, 2000, 3000, 5000];

export function follow(indicator) {
  const url = new URL(indicator.dataset.live, location.href);
  url.searchParams.set("lang", indicator.dataset.lang);
  let source;
  let timer;
  let failures = 0;

  function show(state) {
    if (indicator.dataset.state === state) return;
    indicator.dataset.state = state;
    indicator.textContent = indicator.getAttribute(`data-words-${state}`);
    document.dispatchEvent(new CustomEvent("kaboot:connection", { detail: state }));
  }

  function stop() {
    source?.close();
    clearTimeout(timer);
  }

  function heard() {
    failures = 0;
    show("live");
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function lost() {
    stop();
    show(navigator.onLine && failures < RETRY_MS.length ? "reconnecting" : "offline");
    const wait = RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)];
    // Spread out, so that a hall of phones does not return all at once after a restart.
    timer = setTimeout(connect, wait * (0.5 + Math.random()));
  }

  function connect() {
    stop();
    // A browser allows six connections to a host, so a hidden tab gives its own up.
    if (document.hidden) return;
    source = new EventSource(url);
    source.addEventListener("ping", heard);
    source.addEventListener("error", lost);
    source.addEventListener("message", ({ data }) => {
      heard();
      const update = new CustomEvent("kaboot:live", { detail: parse(data), cancelable: true });
      if (document.dispatchEvent(update)) swap(update.detail);
    });
    timer = setTimeout(lost, SILENCE_MS);
  }

  function resume() {
    show(navigator.onLine ? "reconnecting" : "offline");
    connect();
  }

  document.addEventListener("visibilitychange", resume);
  document.addEventListener("kaboot:reconnect", connect);
  addEventListener("online", resume);
  addEventListener("offline", lost);
  addEventListener("pagehide", stop);
  addEventListener("pageshow", ({ persisted }) => persisted && resume());
  // After the page's own modules have run, so that they hear the first update.
  addEventListener("DOMContentLoaded", resume);
}

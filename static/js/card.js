// A team's card, and its strip on the scoring page: both follow the team from round to round.

// Long enough to see how the match ended.
const LINGER_MS = 2500;
const DOUBT_MS = 1500;

const form = document.getElementById("card-form");
const isLive = () => document.getElementById("connection").dataset.state === "live";
const handsAreWaiting = () => document.getElementById("waiting")?.hidden === false;
const onward = () => document.getElementById("strip")?.dataset.onward;
const match = () => document.getElementById("card")?.dataset.match;
const spoken = () => [...document.querySelectorAll("[data-spoken]")].map((part) => part.textContent.trim());

const openedLate = Boolean(onward());
let last = { match: match(), spoken: spoken() };
let leaving;
let doubting;

function carryOn() {
  leaving = null;
  if (onward() && isLive() && !handsAreWaiting()) location.replace(onward());
}

document.addEventListener("kaboot:swapped", () => {
  const now = { match: match(), spoken: spoken() };
  const news = now.spoken.filter((words) => !last.spoken.includes(words));
  if (news.length) document.getElementById("card-announcer").textContent = news.join(" ");
  // A stream hears the hands of the match that the team had when it connected.
  if (now.match !== last.match) document.dispatchEvent(new CustomEvent("kaboot:reconnect"));
  last = now;
  // An old sheet may have been opened to correct it. Once it is back in play, the phone follows again.
  if (!onward()) delete form.dataset.stay;
  if (onward() && !leaving && !("stay" in form.dataset)) leaving = setTimeout(carryOn, openedLate ? 0 : LINGER_MS);
});

/** A stream cannot say why it is refused. The card may have been replaced, or its match voided. */
async function askWhy() {
  if (isLive() || document.hidden) return;
  const { card } = form.dataset;
  const answer = await fetch(card, { method: "HEAD" }).catch(() => null);
  if (!answer || handsAreWaiting()) return;
  if (answer.status === 404 || answer.redirected) location.replace(card);
  else if (answer.ok && location.pathname !== card) {
    const sheet = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if (sheet?.status === 404) location.replace(card);
  }
}

document.addEventListener("kaboot:connection", () => {
  clearTimeout(doubting);
  doubting = setTimeout(askWhy, DOUBT_MS);
});

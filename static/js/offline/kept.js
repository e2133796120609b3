// What this phone stores, by the address of each scoring page: the hands that are waiting, and the
// last few sheets as the server told them.

const KEY = "kaboot.sheets";
const MOST = 4;
const PREFIX = "kaboot.outbox.";

export const boxKey = (page) => PREFIX + page;

export function pagesWithWaitingHands() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return []; // storage is forbidden
  }
}

/** Newest first, each `{page, html}`. */
export function keptSheets() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

export function keepSheet(page, parts) {
  const others = keptSheets().filter((sheet) => sheet.page !== page);
  const sheet = { page, html: parts.map((part) => part.outerHTML).join("") };
  try {
    localStorage.setItem(KEY, JSON.stringify([sheet, ...others].slice(0, MOST)));
  } catch {
    // Storage is full or forbidden. The server has all of this.
  }
}

/** Have the service worker, where there is one, keep the page that the sheet is shown in. */
export async function keepPage(page) {
  const registration = await navigator.serviceWorker?.ready;
  registration?.active.postMessage({ fresh: page, others: keptSheets().map((sheet) => sheet.page) });
}

// Where each match's waiting hands are stored, by the address of its scoring page.

const PREFIX = "kaboot.outbox.";

export const boxKey = (page) => PREFIX + page;

export function pagesWithWaitingHands() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return []; // storage is forbidden
  }
}

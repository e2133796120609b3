// Keeping the screen on. Browsers offer this only under HTTPS, and drop it when the tab is hidden.

let wanted = false;
let lock = null;

async function settle() {
  const held = lock;
  if (wanted && !document.hidden) {
    // Refused on a low battery, which is the browser's decision to make.
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    lock = null;
    (await held)?.release();
  }
}

export function stayAwake(awake = true) {
  wanted = awake;
  settle();
}

document.addEventListener("visibilitychange", settle);

// The phone's share sheet. Where there is none, Share is a link to a page with the other ways.

import { parse } from "./swap.js";

const fetched = async (address) => {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(answer.statusText);
  return answer;
};

/** The text is fetched at the tap, since a live page's score has moved on since it was loaded. */
async function sendPage(address) {
  const page = parse(await (await fetched(address)).text());
  await navigator.share({ text: page.querySelector("#chat-text").textContent });
}

async function sendPicture(address) {
  const picture = await (await fetched(address)).blob();
  await navigator.share({ files: [new File([picture], "kaboot.png", { type: picture.type })] });
}

const unlessCancelled = (otherwise) => (error) => error.name === "AbortError" || otherwise();

document.documentElement.classList.add("has-sheet");
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-share], [data-share-text], [data-share-picture]");
  if (!button) return;
  event.preventDefault();
  const { shareText, sharePicture } = button.dataset;
  const address = sharePicture ?? button.href;
  if (shareText) navigator.share({ text: shareText }).catch(() => {});
  else (sharePicture ? sendPicture : sendPage)(address).catch(unlessCancelled(() => location.assign(address)));
});

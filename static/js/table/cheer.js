// Telling the room: a moment of celebration, and the score for screen readers.

import { legend } from "./paint.js";

const CHEER_MS = 2400;
const SUITS = "♠♥♣♦";
let last = null;

function cheer(words) {
  const stage = document.createElement("div");
  stage.className = "cheer";
  stage.ariaHidden = "true";
  for (let count = 0; count < 28; count += 1) {
    const suit = Object.assign(document.createElement("i"), { textContent: SUITS[count % 4] });
    suit.style.setProperty("--across", Math.random());
    suit.style.setProperty("--late", Math.random());
    stage.append(suit);
  }
  stage.append(Object.assign(document.createElement("b"), { textContent: words }));
  document.querySelector(".cheer")?.remove();
  document.body.append(stage);
  setTimeout(() => stage.remove(), CHEER_MS);
}

/** Call after each change to the board. What was there when the page opened is not news. */
export function announce({ hands, outcome }) {
  const board = document.getElementById("board");
  const text = (selector) => [...board.querySelectorAll(selector)].map((part) => part.textContent.trim());
  const now = {
    hands: hands.length,
    won: Boolean(board.querySelector(".won")),
    words: text(".column h2, .total, .headline, .in-play, .turn").filter(Boolean).join(". "),
  };
  if (last && now.words !== last.words) document.getElementById("announcer").textContent = now.words;
  const { cheers } = legend();
  if (last && now.won && !last.won) cheer(text(".headline")[0]);
  else if (last && now.hands > last.hands && outcome in cheers) cheer(`${cheers[outcome]}!`);
  last = now;
}

// Drawing the provisional totals and sheet over the server's, in the server's own words.

import { games, seatAfter } from "./replay.js";

export const legend = () => JSON.parse(document.getElementById("legend").textContent);

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

const digits = (value) => String(value).replace("-", "−");
export const signed = (value) => digits(value > 0 ? `+${value}` : value);
export const number = (value) => Object.assign(element("bdi", digits(value)), { dir: "ltr" });

/** Fill a sentence's gaps. Names go in as text, never as markup. */
export function say(sentence, gaps = {}) {
  const parts = sentence.split(/%\((\w+)\)s/);
  return element("span", ...parts.map((part, index) => (index % 2 ? element("bdi", gaps[part]) : part)));
}

/** A phrase is `[key, gaps]`, and is filled as scoring/rules/phrases.py describes. */
export function tell([key, gaps = {}], { sides, seats }, { words, unnamed } = legend()) {
  const sentence = (unnamed.includes(gaps.side) && words[`${key}_${gaps.side}`]) || words[key];
  return say(sentence, { ...gaps, side: sides[gaps.side], player: seats[gaps.player], partner: seats[gaps.partner] });
}

const joined = (nodes) => nodes.flatMap((node, index) => (index ? [" · ", node] : [node]));

/** A hand in a few words, away from the sheet. */
export function note(hand, setup) {
  const plain = hand.adjust ? "adjusted" : hand.redeal && "redeal";
  const phrases = plain ? [[plain]] : games[setup.game].summary(hand);
  return element("span", ...joined(phrases.map((phrase) => tell(phrase, setup))));
}

function headline({ winner, finished, position }, { game, rules }) {
  if (finished) return [winner ? ["wins", { side: winner }] : ["draw"]];
  return games[game].standing?.(position, rules) ?? [];
}

function paintBoard(played, setup, given) {
  const board = document.getElementById("board");
  const words = (phrase) => tell(phrase, setup, given);
  const boxes = board.querySelectorAll(".column > div");
  // After a result without hands, the board has only the sides' totals.
  const totals = boxes.length > 2 ? given.columns.map((seat) => played.columns[seat]) : Object.values(played.totals);
  for (const [index, box] of boxes.entries()) {
    const points = setup.rules.target - totals[index];
    box.querySelector(".total").replaceChildren(number(totals[index]));
    box.querySelector("progress")?.setAttribute("value", totals[index]);
    box.querySelector(".to-go")?.replaceChildren(played.finished ? "" : words([points > 0 ? "to_go" : "home", { points }]));
  }
  for (const side of "ab") board.querySelector(`.column.side-${side}`).classList.toggle("won", played.winner === side);
  board.querySelector(".headline").replaceChildren(...joined(headline(played, setup).map(words)));
  const turn = (dealer) => [words(["deals", { player: dealer }]), " ", words(["opens", { player: seatAfter(dealer) }])];
  board.querySelector(".turn").replaceChildren(...(played.finished ? [] : turn(played.dealer)));
  for (const [index, dot] of board.querySelectorAll(".seats i").entries()) {
    dot.classList.toggle("dealer", index === played.dealer);
  }
}

const across = (words, colSpan) => Object.assign(element("td", element("small", element("bdi", words))), { colSpan });

function cells({ hand, outcome, points, columns, counted }, setup, given) {
  const notes = hand.adjust || hand.redeal ? {} : games[setup.game].notes(hand, outcome);
  if (!hand.adjust && !Object.keys(notes).length) return [across(given.words[outcome], columns.length)];
  return given.columns.map((column) => {
    const moved = counted && points[column];
    const cell = element("td", element("b", moved ? digits(columns[column]) : "–"));
    if (moved && given.points) cell.append(element("i", signed(moved)));
    if (notes[column]) cell.append(element("small", tell(notes[column], setup, given)));
    if (moved) cell.className = moved < 0 ? "down" : notes[column] && outcome in given.cheers ? "feat" : "";
    return cell;
  });
}

function paintSheet({ lines }, setup, given) {
  const sheet = document.getElementById("sheet");
  const rows = lines.flatMap((line, index) => {
    const { waiting, adjust, note: remark } = line.hand;
    const state = element("td", waiting ? given.words.waiting : "");
    const row = element("tr", element("th", index + 1), ...cells(line, setup, given), state);
    row.classList.add(line.outcome, waiting ? "waiting" : "sent");
    if (!adjust) return [row];
    const under = element("tr", across(remark ?? given.words.adjusted, adjust.length + 2));
    return [row, Object.assign(under, { className: "remark" })];
  });
  sheet.querySelector("tbody").replaceChildren(...rows);
  sheet.querySelector(".first-hand")?.remove();
  sheet.scrollTop = 0;
}

export function paintBid(bid, setup) {
  const phrases = bid ? games[setup.game].inPlay(bid) : [];
  document.querySelector(".in-play")?.replaceChildren(...phrases.flatMap((phrase) => [tell(phrase, setup), " "]));
}

export function paint(played, setup) {
  const given = legend();
  paintBoard(played, setup, given);
  paintSheet(played, setup, given);
}

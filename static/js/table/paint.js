// Drawing the provisional totals and sheet over the server's, in the server's own words.

const SIDES = ["a", "b"];

export const legend = () => JSON.parse(document.getElementById("legend").textContent);

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

export const number = (value) => Object.assign(element("bdi", String(value).replace("-", "−")), { dir: "ltr" });

/** Fill a sentence's gaps. Names go in as text, never as markup. */
export function say(sentence, gaps = {}) {
  const parts = sentence.split(/%\((\w+)\)s/);
  return element("span", ...parts.map((part, index) => (index % 2 ? element("bdi", gaps[part]) : part)));
}

export function note(hand, words) {
  return say(words[hand.redeal ? "redeal" : hand.bid ? "bid" : "took"], hand);
}

function headline({ winner, finished, run }, { sides }, { words, tricks }) {
  if (winner) return [say(words[`wins_${winner}`], { side: sides[winner] })];
  if (finished) return [words.draw];
  if (run?.tricks === tricks) return [say(words.unbeatable, run)];
  return run ? [say(words[`needs_${run.side}`], { side: sides[run.side], tricks: run.tricks + 1 })] : [];
}

function paintBoard(played, setup, given) {
  const board = document.getElementById("board");
  const { words } = given;
  for (const side of SIDES) {
    const column = board.querySelector(`.column.side-${side}`);
    const total = played.totals[side];
    column.classList.toggle("won", played.winner === side);
    column.querySelector(".total").replaceChildren(number(total));
    column.querySelector("progress")?.setAttribute("value", total);
    const points = Math.max(setup.rules.target - total, 0);
    column.querySelector(".to-go")?.replaceChildren(played.finished ? "" : say(words.to_go, { points }));
  }
  board.querySelector(".headline").replaceChildren(...headline(played, setup, given));
  const seat = (steps) => ({ name: setup.seats[(played.dealer + steps) % 4] });
  const turn = played.finished ? [] : [say(words.deals, seat(0)), " ", say(words.opens, seat(1))];
  board.querySelector(".turn").replaceChildren(...turn);
  for (const [index, dot] of board.querySelectorAll(".seats i").entries()) {
    dot.classList.toggle("dealer", index === played.dealer);
  }
}

function cells({ hand, outcome, points, totals, counted }, words) {
  if (outcome === "redeal" || outcome === "tied") {
    return [Object.assign(element("td", element("small", words[outcome])), { colSpan: 2 })];
  }
  return SIDES.map((side) => {
    const total = element("b", counted && points[side] ? number(totals[side]) : "–");
    const drawn = outcome === "draw" ? ` · ${words.draw}` : "";
    return element("td", total, hand.side === side ? element("small", note(hand, words), drawn) : "");
  });
}

function paintSheet({ lines }, { words }) {
  const sheet = document.getElementById("sheet");
  const rows = lines.map((line, index) => {
    const { waiting } = line.hand;
    const row = element("tr", element("th", index + 1), ...cells(line, words), element("td", waiting ? words.waiting : ""));
    row.classList.add(line.outcome, waiting ? "waiting" : "sent");
    return row;
  });
  sheet.querySelector("tbody").replaceChildren(...rows);
  sheet.querySelector(".first-hand")?.remove();
  sheet.scrollTop = 0;
}

export function paint(played, setup) {
  const given = legend();
  paintBoard(played, setup, given);
  paintSheet(played, given);
}

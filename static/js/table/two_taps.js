// A pad of two taps: a side, with its bid if the game has one, and then its tricks. The server
// sends every step, and this shows one at a time.

const NUMBERS = ["bid", "tricks"];
const TEXTS = ["side", "trump"];

const form = () => document.getElementById("hand");
const steps = () => [...form().querySelectorAll("[data-step]")];

export const twoTaps = {
  picked: () => steps().find((step) => !step.hidden)?.dataset.step,

  show(name) {
    for (const step of steps()) step.hidden = step.disabled = step.dataset.step !== name;
  },

  read(data) {
    const given = (names, convert) => names.filter((name) => data.get(name)).map((name) => [name, convert(data.get(name))]);
    return Object.fromEntries([...given(NUMBERS, Number), ...given(TEXTS, String)]);
  },
};

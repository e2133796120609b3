// Turning the projector's pages. The place is kept here, so that no update can lose it.

import { stayAwake } from "../awake.js";

const SLIDE_MS = 10_000;
const IDLE_MS = 4000;
const NAMES = ".who, .who small, tbody th, .contender i + span";
const FITS = [1, 0.9, 0.8, 0.72, 0.64, 0.57, 0.5, 0.44];
const BEGUN = '.pairing:not([data-state="ready"], [data-state="queued"]), .pairing.bid';

const hold = document.querySelector("[data-hold]");
let current = "";
let position = 0;
let turns = 0;
let round = roundShown();
let turning;
let idling;

function roundShown() {
  return document.querySelector(".screen .round").textContent;
}

/** A page of scores is left out until one of its tables has any, or a bid. */
function slides() {
  return [...document.querySelectorAll(".slide")].filter((s) => !s.matches(".scores") || s.querySelector(BEGUN));
}

/** The names on a page get smaller type until the longest is whole, or the hall could not read it. */
function fitNames() {
  const slide = document.getElementById(current);
  const names = [...(slide?.querySelectorAll(NAMES) ?? [])];
  for (const fit of FITS) {
    slide?.style.setProperty("--fit", fit);
    if (names.every((name) => name.scrollWidth <= name.clientWidth)) return;
  }
}

function show() {
  const all = slides();
  const kept = all.findIndex((slide) => slide.id === current);
  position = kept < 0 ? Math.min(position, Math.max(all.length - 1, 0)) : kept;
  current = all[position]?.id ?? "";
  for (const slide of document.querySelectorAll(".slide")) slide.classList.toggle("shown", slide.id === current);
  const notes = document.querySelectorAll(".screen > footer p");
  for (const [index, note] of notes.entries()) note.classList.toggle("shown", index === turns % notes.length);
  fitNames();
}

function wait() {
  clearTimeout(turning);
  turning = setTimeout(() => turn(hold.getAttribute("aria-pressed") === "true" ? 0 : 1), SLIDE_MS);
}

function turn(step) {
  const all = slides();
  const at = all.findIndex((slide) => slide.id === current);
  current = all[(at + step + all.length) % all.length]?.id ?? "";
  turns += 1;
  show();
  wait();
}

function wake() {
  document.body.classList.add("touched");
  clearTimeout(idling);
  idling = setTimeout(() => document.body.classList.remove("touched"), IDLE_MS);
}

document.addEventListener("kaboot:swapped", () => {
  // A new round is the one change that everyone is waiting to see.
  if (round !== roundShown()) {
    [round, current, position] = [roundShown(), "", 0];
    wait();
  }
  show();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-turn]")) turn(Number(target.dataset.turn));
  if (target === hold) hold.setAttribute("aria-pressed", hold.getAttribute("aria-pressed") !== "true");
  if (!target.matches("[data-full-screen]")) return;
  if (document.fullscreenElement) document.exitFullscreen?.();
  else document.documentElement.requestFullscreen?.();
});

document.addEventListener("keydown", ({ key }) => {
  const forward = document.dir === "rtl" ? -1 : 1;
  const step = { ArrowRight: forward, ArrowLeft: -forward, PageDown: 1, PageUp: -1 }[key];
  if (step) turn(step);
});

for (const touch of ["pointermove", "pointerdown"]) document.addEventListener(touch, wake);
addEventListener("resize", fitNames);
stayAwake();
wake();
show();
wait();

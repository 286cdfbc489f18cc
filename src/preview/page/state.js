"use strict";

// What the page remembers, and the few ways in which it makes elements. Users' words are only ever set as text.

/** @type {PageState} */
const state = {
  view: null,
  look: "solution",
  tool: "select",
  cursor: 0,
  stroke: null,
  joining: null,
  pointed: [],
  trial: null,
  moves: [],
  playtest: null,
  step: null,
  line: null,
};

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no ${id}`);
  return /** @type {T} */ (found);
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** A message, with what it quotes between backticks set as code. @param {string} text */
function prose(text) {
  return text.split("`").map((part, nth) => (nth % 2 === 1 ? element("code", {}, part) : part));
}

/** @type {Map<string, string>} */
const filledFrom = new Map();

/**
 * Fills an element again only if what it shows has changed, so that the keyboard's focus and a click under way survive.
 * @param {string} id
 * @param {unknown} shown
 * @param {() => (Node | string)[]} children
 */
function fill(id, shown, children) {
  const key = JSON.stringify(shown);
  if (filledFrom.get(id) === key) return;
  filledFrom.set(id, key);
  const holder = byId(id);
  const focused = holder.contains(document.activeElement) ? document.activeElement?.textContent : undefined;
  holder.replaceChildren(...children());
  if (focused !== undefined) {
    ([...holder.querySelectorAll("button")].find((it) => it.textContent === focused) ?? byId("stage")).focus();
  }
}

/** @param {string} text */
function sentence(text) {
  // A file's name keeps its case.
  const first = /^\S+\.\S/.test(text) ? text.charAt(0) : text.charAt(0).toUpperCase();
  return first + text.slice(1) + (/[.…]$|^$/.test(text) ? "" : ".");
}

/** Says why something was refused, until the next thing is done. @param {string} text */
function complain(text) {
  byId("message").replaceChildren(...prose(sentence(text)));
}

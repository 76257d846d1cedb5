// Finding, making and redrawing elements. Text is only ever set as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new TypeError(`#${id} is missing`);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {() => void} action
 */
export function button(text, action) {
  return Object.assign(make("button", "", text), { onclick: action });
}

/** @type {{inputs: () => unknown[], draw: () => void, last?: unknown[]}[]} */
const views = [];

/**
 * Declares a part of the page, which is drawn again whenever one of its inputs has changed.
 * @param {() => unknown[]} inputs
 * @param {() => void} draw
 */
export function view(inputs, draw) {
  views.push({ inputs, draw });
}

/** Whatever changes the page's state calls this afterwards. */
export function redraw() {
  for (const it of views) {
    const now = it.inputs();
    if (it.last?.every((input, index) => input === now[index])) continue;
    it.last = now;
    it.draw();
  }
}

/**
 * Says below the editor what has just happened, or takes the last notice away.
 * @param {string} [text]
 * @param {HTMLElement[]} buttons
 */
export function notify(text, ...buttons) {
  const notice = find("notice", HTMLElement);
  notice.replaceChildren(...(text ? [make("div", "banner bar", make("p", "", text), ...buttons)] : []));
  if (text) notice.scrollIntoView({ block: "nearest" });
}

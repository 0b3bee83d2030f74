// Small helpers. Text enters the page through textContent alone, so it never becomes markup.

export const byId = (id) => document.getElementById(id);

export function html(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Leaves equal text alone, so that a screen reader does not repeat it. */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function place(element, [x, y, width, height]) {
  for (const side of Object.entries({ x, y, width, height })) element.setAttribute(...side);
}

/** Where an event happened, in the units of an SVG drawing. */
export function pointIn(drawing, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
  return [x, y];
}

export const onValue = (id, act) =>
  byId(id).addEventListener("change", ({ target }) => act(target));

export function check(group, value) {
  for (const input of byId(group).querySelectorAll("input")) input.checked = input.value === value;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The back end's messages are written to follow a file name; alone, they need a full stop. */
export const sentence = (text) => text.replace(/^[a-z]+ /, capital).replace(/[^.?!]$/, "$&.");

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari asks first, and reads it later
}

export const stem = (name) => name.replace(/(\.draft)?\.[a-z]\w*$/i, "") || "board";

// Makes and finds elements. What an author wrote reaches the page only as text nodes.

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Makes a `tag` or a `tag.class`. @type {(selector: string, ...children: (Node | string)[]) => HTMLElement} */
export function element(selector, ...children) {
  const [tag, className = ""] = selector.split(".");
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

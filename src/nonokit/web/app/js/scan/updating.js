// Redraws part of the page by changing the elements that are already there. Replacing them would
// lose the focus, and swallow a tap that had begun on one.

const HANDLERS = /** @type {const} */ (["onclick", "onchange"]);

/** An element is matched by its `data-key`, or else by its kind and its place. */
const keyOf = (/** @type {Node} */ node, /** @type {number} */ place) =>
  (node instanceof Element && node.getAttribute("data-key")) || `${node.nodeName} ${place}`;

/** @type {(parent: Element, children: (Node | string)[]) => void} */
export function updateChildren(parent, children) {
  const fresh = children.map((child) => (typeof child === "string" ? new Text(child) : child));
  const keys = fresh.map(keyOf);
  const wanted = new Set(keys);
  const present = new Map([...parent.childNodes].map((node, place) => [keyOf(node, place), node]));
  for (const [key, node] of present) {
    if (!wanted.has(key)) node.remove();
  }
  let next = parent.firstChild;
  fresh.forEach((node, place) => {
    const old = present.get(keys[place]);
    if (old) update(old, node);
    if (old === next) next = old.nextSibling;
    else parent.insertBefore(old ?? node, next);
  });
}

/** @type {(old: Node, fresh: Node) => void} */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    const isBeingTyped = old === document.activeElement && old.defaultValue === fresh.defaultValue;
    if (!isBeingTyped) old.value = fresh.value;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's security policy allows a style to be set only as a property.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
  updateChildren(old, [...fresh.childNodes]);
}

// Describes elements, and changes those on the page to match. Text only ever becomes a text node.

/** @import { Child, Props, Tag } from "./types" */

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "path"]);

/** @type {WeakMap<Node, Tag>} */
const drawnFrom = new WeakMap();

/**
 * @param {string} selector a tag's name and its classes, as in "p.hint"
 * @param {Props | null} props
 * @param {...Child} children
 * @returns {Tag}
 */
export function h(selector, props, ...children) {
  const [name, ...classes] = selector.split(".");
  const all = [...classes, props?.class].filter(Boolean).join(" ");
  return { name: name || "div", props: { ...props, class: all || null }, children: flat(children) };
}

/** @param {Record<string, unknown>} flags */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/**
 * @param {Child[]} children
 * @returns {(Tag | string)[]}
 */
function flat(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flat(child);
    if (typeof child === "number") return [String(child)];
    return child ? [child] : [];
  });
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const spare = Array.from(parent.childNodes);
  const nodes = flat(children).map((child) => {
    const place = spare.findIndex((node) => identity(drawnFrom.get(node)) === identity(child));
    return update(place < 0 ? create(child) : spare.splice(place, 1)[0], child);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place]);
  });
}

/** @param {Tag | string | undefined} child */
function identity(child) {
  if (typeof child !== "object") return "";
  return `${child.name} ${String(child.props.class).split(" ")[0]} ${child.props.key}`;
}

/** @param {Tag | string} child */
function create(child) {
  if (typeof child === "string") return document.createTextNode("");
  const { name } = child;
  return SVG_TAGS.has(name) ? document.createElementNS(SVG, name) : document.createElement(name);
}

/**
 * @param {ChildNode} node
 * @param {Tag | string} child
 */
function update(node, child) {
  if (typeof child === "string") {
    if (node.nodeValue !== child) node.nodeValue = child;
    return node;
  }
  const element = /** @type {HTMLElement} */ (node);
  const before = drawnFrom.get(node)?.props ?? {};
  const { vars = {}, onclick = null, onsubmit = null } = child.props;
  for (const name of Object.keys({ ...before, ...child.props })) {
    const value = child.props[name];
    if (value === before[name] || /^(key|vars|on.*)$/.test(name)) continue;
    if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  for (const [name, value] of Object.entries(vars)) {
    if (before.vars?.[name] !== value) element.style.setProperty(`--${name}`, String(value));
  }
  Object.assign(element, { onclick, onsubmit });
  drawnFrom.set(node, child);
  patch(element, child.children);
  return node;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A form of one field, whose text is kept until `submit` says that it was taken.
 * @param {Props} field
 * @param {string} label of its button
 * @param {(text: string) => boolean | void} submit
 * @param {...Child} between
 */
export function oneLineForm(field, label, submit, ...between) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (byId(String(field.id)));
    if (submit(input.value)) input.value = "";
  };
  const input = h("input", { type: "text", autocomplete: "off", enterkeyhint: "go", ...field });
  return h("form.one-line", { onsubmit }, input, between, h("button.gold", null, label));
}

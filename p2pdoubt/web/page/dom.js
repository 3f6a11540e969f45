// Describes elements, and changes those on the page to match. Text only ever becomes a text node.

/** @import { Child, Props, Tag } from "./types" */

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "path"]);
const NOT_ATTRIBUTES = new Set(["key", "vars", "onclick", "onsubmit"]);

/** @type {WeakMap<Node, Tag>} */
const drawnFrom = new WeakMap();
/** @type {Record<string, Tag>} */
const described = {};

/**
 * @param {string} selector a tag's name and its classes, as in "p.hint"
 * @param {Props | null} props
 * @param {...Child} children
 * @returns {Tag}
 */
export function h(selector, props, ...children) {
  const [name, ...classes] = selector.split(".");
  if (props?.class) classes.push(...String(props.class).split(" "));
  return {
    name: name || "div",
    identity: `${name} ${classes[0]} ${props?.key}`,
    props: { ...props, class: classes.join(" ") || null },
    children: flat(children),
  };
}

/**
 * For what never changes: a tag that an element was last drawn from costs nothing to draw again.
 * @type {(name: string, describe: () => Tag) => Tag}
 */
export function once(name, describe) {
  described[name] ??= describe();
  return described[name];
}

/** @param {Record<string, unknown>} flags */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/**
 * @param {Child[]} children
 * @param {(Tag | string)[]} into
 */
function flat(children, into = []) {
  for (const child of children) {
    if (Array.isArray(child)) flat(child, into);
    else if (typeof child === "number") into.push(String(child));
    else if (child) into.push(child);
  }
  return into;
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const spare = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) spare.push(node);
  const nodes = [];
  for (const child of flat(children)) {
    const identity = typeof child === "string" ? undefined : child.identity;
    const place = spare.findIndex((node) =>
      identity ? drawnFrom.get(node)?.identity === identity : node.nodeType === Node.TEXT_NODE,
    );
    nodes.push(update(place < 0 ? create(child) : spare.splice(place, 1)[0], child));
  }
  for (const node of spare) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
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
  const drawn = drawnFrom.get(node);
  if (drawn === child) return node;
  const element = /** @type {HTMLElement} */ (node);
  const before = drawn?.props ?? {};
  const { props } = child;
  for (const name in { ...before, ...props }) {
    const value = props[name];
    if (value === before[name] || NOT_ATTRIBUTES.has(name)) continue;
    if (value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  for (const name in props.vars) {
    const value = props.vars[name];
    if (before.vars?.[name] !== value) element.style.setProperty(`--${name}`, String(value));
  }
  if (props.onclick !== before.onclick) element.onclick = props.onclick ?? null;
  if (props.onsubmit !== before.onsubmit) element.onsubmit = props.onsubmit ?? null;
  drawnFrom.set(node, child);
  // A browser that translates the page replaces its text nodes, which stay for as long as they hold.
  if (!hasSameText(drawn, child)) patch(element, child.children);
  return node;
}

/**
 * @param {Tag | undefined} drawn
 * @param {Tag} tag
 */
function hasSameText(drawn, { children }) {
  if (drawn?.children.length !== children.length) return false;
  return children.every((each, n) => typeof each === "string" && each === drawn.children[n]);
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

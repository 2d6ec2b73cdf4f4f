// The page is one function of its state. `h` describes elements, and `draw` brings the document in line with
// the description, keeping the elements that stay, and so their focus and their animations.
// Strings only ever become text nodes or attribute values: nothing here parses markup.

/** @typedef {Record<string, any>} Props */
/** @typedef {{tag: string, props: Props, children: Content[]}} Shape */
/** @typedef {Shape | string | number | boolean | null | undefined | ContentList} Content */
/** @typedef {{length: number, [index: number]: Content}} ContentList */
/** @typedef {{node: ChildNode, props: Props, children: Map<string, Drawn>}} Drawn */

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];
const NOT_ATTRIBUTES = new Set(["key", "mounted", "updated", ...LIVE_PROPERTIES]);

/**
 * Describe an element: `h("button.primary", {onclick}, "Deal")`.
 * @param {string} selector a tag, then any classes
 * @param {Props | null} [props] attributes, `on…` handlers, `class` and `style` as objects, a `key` that tells
 *   siblings apart, and `mounted` or `updated`, which are called with the element
 * @param {Content[]} children
 * @returns {Shape}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  for (const [name, on] of Object.entries(props?.class ?? {})) if (on) classes.push(name);
  return { tag, props: { ...props, class: classes.join(" ") || null }, children };
}

/** @type {(() => void)[]} */
let afterDrawing = [];
/** @type {WeakMap<Element, Map<string, Drawn>>} */
const roots = new WeakMap();

/** Make `content` the children of `root`. @param {Element} root @param {Content} content */
export function draw(root, content) {
  const outer = afterDrawing;
  const calls = (afterDrawing = /** @type {(() => void)[]} */ ([]));
  roots.set(root, drawChildren(root, roots.get(root) ?? new Map(), [content]));
  afterDrawing = outer;
  for (const call of calls) call();
}

/**
 * A child without a key is known by its place, gaps included, so `cond && h(…)` disturbs no sibling.
 * @param {Content[]} children @param {string} path @param {Map<string, Shape | string>} found
 */
function identify(children, path, found) {
  children.forEach((child, index) => {
    const place = `${path}/${index}`;
    if (Array.isArray(child)) identify(child, place, found);
    else if (typeof child === "string" || typeof child === "number") found.set(place, String(child));
    else if (child && typeof child === "object" && "tag" in child) {
      const name = `${child.tag} ${child.props.key === undefined ? place : `${path} ${child.props.key}`}`;
      found.set(found.has(name) ? `${name} ${place}` : name, child);
    }
  });
  return found;
}

/** @param {Element} parent @param {Map<string, Drawn>} before @param {Content[]} children */
function drawChildren(parent, before, children) {
  const wanted = identify(children, "", new Map());
  for (const [name, drawn] of before) if (!wanted.has(name)) drawn.node.remove();
  /** @type {Map<string, Drawn>} */
  const after = new Map();
  let next = parent.firstChild;
  for (const [name, shape] of wanted) {
    const drawn = before.get(name) ?? create(parent, shape);
    if (typeof shape !== "string") refresh(drawn, shape);
    else if (drawn.node.nodeValue !== shape) drawn.node.nodeValue = shape;
    if (drawn.node === next) next = next.nextSibling;
    else parent.insertBefore(drawn.node, next);
    after.set(name, drawn);
  }
  return after;
}

/** @param {Element} parent @param {Shape | string} shape @returns {Drawn} */
function create(parent, shape) {
  if (typeof shape === "string") return { node: new Text(shape), props: {}, children: new Map() };
  const inSvg = shape.tag === "svg" || parent.namespaceURI === SVG;
  const node = inSvg ? document.createElementNS(SVG, shape.tag) : document.createElement(shape.tag);
  if (shape.props.mounted) afterDrawing.push(() => shape.props.mounted(node));
  return { node, props: {}, children: new Map() };
}

/** @param {Drawn} drawn @param {Shape} shape */
function refresh(drawn, { props, children }) {
  const element = /** @type {HTMLElement & Props} */ (drawn.node);
  const old = drawn.props;
  drawn.props = props;
  for (const name of Object.keys({ ...old, ...props })) {
    if (props[name] === old[name] || NOT_ATTRIBUTES.has(name)) continue;
    if (name === "style") restyle(element, old.style ?? {}, props.style ?? {});
    else if (name.startsWith("on")) element[name] = props[name] ? listener(drawn, name) : null;
    else setAttribute(element, name, props[name]);
  }
  drawn.children = drawChildren(element, drawn.children, children);
  // After the children, since a <select> needs its options first.
  if (props.value !== undefined && element.value !== String(props.value)) element.value = props.value;
  if (props.checked !== undefined) element.checked = props.checked;
  if (props.updated) afterDrawing.push(() => props.updated(element));
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const spelt = name.startsWith("aria-");
  if (value === null || value === undefined || (value === false && !spelt)) element.removeAttribute(name);
  else element.setAttribute(name, value === true && !spelt ? "" : String(value));
}

/** The Content-Security-Policy forbids the style attribute. @param {HTMLElement} element @param {Props} old @param {Props} style */
function restyle(element, old, style) {
  for (const name of Object.keys({ ...old, ...style })) {
    if (old[name] !== style[name]) element.style.setProperty(name, String(style[name] ?? ""));
  }
}

/** The page is drawn again after every handler, and once more when an async one ends. @param {Drawn} drawn @param {string} name */
function listener(drawn, name) {
  return (/** @type {Event} */ event) => {
    if (event.type === "submit") event.preventDefault();
    const result = drawn.props[name]?.(event);
    if (result instanceof Promise) result.finally(redraw);
    redraw();
  };
}

let drawPage = () => {};
let due = false;

/** Draw the page again, soon and once, however often this is called. */
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    drawPage();
  });
}

/** @param {() => void} how */
export function drawWith(how) {
  drawPage = how;
  redraw();
}

// Builds elements. Whatever comes from a proof or from the service goes in as text, never as markup.

export type Attributes = Record<string, string | number | boolean | undefined>;

/** What an element may hold. Nothing is shown for `false` or `undefined`, so a part can be conditional. */
export type Content = Node | string | false | undefined | Content[];

/** The nodes and texts of `content`, in order. */
export const flat = (content: Content): (Node | string)[] =>
  Array.isArray(content) ? content.flatMap(flat) : content ? [content] : [];

function filled<E extends Element>(element: E, attributes: Attributes, content: Content): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const part of flat(content)) element.append(part);
  return element;
}

export const html = <T extends keyof HTMLElementTagNameMap>(
  tag: T,
  attributes: Attributes = {},
  ...content: Content[]
): HTMLElementTagNameMap[T] => filled(document.createElement(tag), attributes, content);

export const svg = (tag: string, attributes: Attributes = {}, ...content: Content[]): SVGElement =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);

export const paragraph = (...content: Content[]): HTMLElement => html("p", {}, content);

/** Text that somebody else chose. It cannot turn the direction of the words around it. */
export const theirs = (text: string): HTMLElement => html("bdi", {}, text);

/** A list of names with their values. One without a value is left out. */
export const facts = (rows: [string, Content][]): HTMLElement =>
  html("dl", {}, rows.map(([name, value]) => !!value && [html("dt", {}, name), html("dd", {}, value)]));

/** A part that opens on request. */
export const folded = (title: Content, ...content: Content[]): HTMLElement =>
  html("details", {}, html("summary", {}, title), content);

/** The element that the page's markup gives this id. */
export function byId<E extends HTMLElement>(id: string, kind: new () => E): E {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has lost its #${id}.`);
  return element;
}

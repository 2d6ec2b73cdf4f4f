// The whole form: when, if, then and who. All its vocabulary comes from the schema in the offer.

import { h, initial, t } from "/brelan.js";
import { anyField, firstValue, remover, resolved } from "./fields.js";

/** @import {Content, Schema} from "/brelan.js" */
/** @typedef {Record<string, any>} Part one entry of `if` or `then` */
/** @typedef {{when: string, if?: Part[], then: Part[], who?: Who, except?: Who, each_if?: Part[], also?: Clause[]}} Clause */
/** @typedef {string | number} Who */

/** These extras change what a word is about, so they are not folded away with the others. */
const IN_SIGHT = ["of", "or", "from", "to", "whose", "which", "not"];

/** A word's own key comes first among those that it requires. @param {Schema} word */
const keyOf = (word) => word.required[0];

/** @param {Schema} list @param {Part} part @returns {Schema | undefined} */
const wordOf = (list, part) => list.items.oneOf.find((/** @type {Schema} */ word) => keyOf(word) in part);

/** @param {Schema} form @param {Schema} word @returns {Part} */
const blankPart = (form, word) =>
  Object.fromEntries(
    word.required.map((/** @type {string} */ key) => [key, firstValue(word.properties[key], form)]),
  );

/** @param {Schema} word @param {string} when */
const goesWith = (word, when) => word.whens?.includes(when) ?? true;

/** @param {Schema} list @param {string} when @returns {Schema[]} */
const wordsFor = (list, when) =>
  list.items.oneOf.filter((/** @type {Schema} */ word) => goesWith(word, when));

/** @param {Schema} form @returns {Clause} */
export function blankRule(form) {
  const when = initial(form.$defs.when, form);
  const [condition, outcome] = [form.$defs.if, form.$defs.then].map((list) =>
    blankPart(form, wordsFor(list, when)[0]),
  );
  return { when, if: [condition], then: [outcome] };
}

/** @param {any} value @returns {boolean} */
const isEmpty = (value) =>
  Array.isArray(value) ? value.length === 0 || value.some(isEmpty) : String(value).trim() === "";

/** Whether something is still to be typed or ticked. @param {Schema} form @param {Schema} list @param {Part} part */
function hasGaps(form, list, part) {
  const word = wordOf(list, part);
  return Object.entries(part).some(([key, value]) => {
    const usual = word && key in word.properties ? resolved(word.properties[key], form).default : undefined;
    return isEmpty(value) && JSON.stringify(value) !== JSON.stringify(usual);
  });
}

/** @param {Schema} form @param {Clause} rule */
export const unfinished = (form, rule) =>
  [rule, ...(rule.also ?? [])].some(
    (clause) =>
      [...(clause.if ?? []), ...(clause.each_if ?? [])].some((part) => hasGaps(form, form.$defs.if, part)) ||
      clause.then.some((part) => hasGaps(form, form.$defs.then, part)),
  );

/**
 * The words on offer, under their headings.
 * @param {Schema} list @param {Schema[]} words @param {Schema} word @param {string} label @param {(word: Schema) => void} choose
 */
function wordList(list, words, word, label, choose) {
  const groups = list.groups.map((/** @type {Schema} */ { title, words: keys }) => {
    const options = keys
      .flatMap((/** @type {string} */ key) => words.filter((each) => keyOf(each) === key))
      .map((/** @type {Schema} */ each) => h("option", { key: keyOf(each), value: keyOf(each) }, each.title));
    return options.length > 0 && h("optgroup", { label: title }, options);
  });
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => choose(words.find((each) => keyOf(each) === target.value) ?? word);
  return h("select.mao-word", { "aria-label": label, value: keyOf(word), onchange }, groups);
}

/** @param {Schema} form @param {Schema} word @param {Part} part @param {(part: Part) => void} set */
function wordFields(form, word, part, set) {
  /** @param {string} key */
  const draw = (key) =>
    anyField(word.properties[key], form, part[key] ?? firstValue(word.properties[key], form), (value) =>
      set({ ...part, [key]: value }),
    );
  // Which card is meant comes before what is asked of it.
  const keys = Object.keys(word.properties).toSorted((a, b) => Number(b === "of") - Number(a === "of"));
  const rare = keys.filter((key) => !word.required.includes(key) && !IN_SIGHT.includes(key));
  const folded = rare.length > 1 ? rare : [];
  const titles = folded.map((key) => resolved(word.properties[key], form).title);
  const inUse = folded.some((key) => key in part);
  return h(
    "div.mao-parts",
    { key: keyOf(word) },
    keys.filter((key) => !folded.includes(key)).map(draw),
    folded.length > 0 &&
      h(
        "details",
        { mounted: (/** @type {HTMLDetailsElement} */ fold) => (fold.open = inUse) },
        h("summary", null, titles.join(" · ")),
        h("div.mao-parts", null, folded.map(draw)),
      ),
  );
}

/** @param {Schema} form @param {"if" | "then" | "each_if"} key @param {Clause} clause @param {(clause: Clause) => void} set */
function parts(form, key, clause, set) {
  const list = resolved(form.properties[key], form);
  const entries = clause[key] ?? [];
  const put = (/** @type {Part[]} */ changed) => set({ ...clause, [key]: changed });
  const fitting = wordsFor(list, key === "each_if" ? "always" : clause.when);
  const noun = key === "then" ? t("Outcome", "Effet") : "Condition";
  const rows = entries.map((part, index) => {
    // A rule of another evening may come from a server that has more words.
    const word = wordOf(list, part) ?? fitting[0];
    const change = (/** @type {Part} */ changed) => put(entries.with(index, changed));
    return h(
      "div.mao-part",
      null,
      h(
        "div.inline",
        null,
        wordList(list, [...new Set([...fitting, word])], word, noun, (other) =>
          change(blankPart(form, other)),
        ),
        entries.length > list.minItems &&
          remover(() => put(entries.toSpliced(index, 1)), t("Remove", "Retirer")),
      ),
      wordFields(form, word, part, change),
    );
  });
  const add = () => put([...entries, blankPart(form, fitting[0])]);
  const more =
    key === "then"
      ? t("+ Add an outcome", "+ Ajouter un effet")
      : t("+ Add a condition", "+ Ajouter une condition");
  return [rows, entries.length < list.maxItems && h("button.small", { type: "button", onclick: add }, more)];
}

/**
 * A clause for another occasion. What was left blank would only be in the way, and the occasion may have a
 * condition that it cannot do without.
 * @param {Schema} form @param {Clause} clause @param {string} when @returns {Clause}
 */
function retimed(form, clause, when) {
  const { if: conditions, then: outcomes } = form.$defs;
  const kept = (clause.if ?? []).filter((part) => !hasGaps(form, conditions, part) && !("every" in part));
  const needed = wordsFor(conditions, when).filter((word) => keyOf(word) === "every");
  const then = clause.then.map((part) =>
    hasGaps(form, outcomes, part) && !goesWith(wordOf(outcomes, part) ?? {}, when)
      ? blankPart(form, wordsFor(outcomes, when)[0])
      : part,
  );
  return { ...clause, when, if: [...needed.map((word) => blankPart(form, word)), ...kept], then };
}

/**
 * Whom to leave out. Most rules are about the one player, and then it is not shown.
 * @param {Schema} form @param {Clause} clause @param {(clause: Clause) => void} set
 */
function narrowing(form, clause, set) {
  const { except, who } = form.$defs;
  const spared = clause.except ?? except.default;
  const inUse = spared !== except.default || Boolean(clause.each_if?.length);
  if (!inUse && (clause.who ?? who.default) === who.default) return null;
  return h(
    "details",
    { mounted: (/** @type {HTMLDetailsElement} */ fold) => (fold.open = inUse) },
    h("summary", null, t("Except… · Only those who…", "Sauf… · Seulement ceux qui…")),
    h(
      "div.mao-parts",
      null,
      anyField(except, form, spared, (other) => set({ ...clause, except: other })),
      h("p.faint", null, form.properties.each_if.title),
      parts(form, "each_if", clause, set),
    ),
  );
}

/** @param {Schema} form @param {Clause} clause @param {(clause: Clause) => void} set */
function clauseFields(form, clause, set) {
  /** @param {string} key @param {Content} content */
  const step = (key, content) =>
    h(
      "div.mao-step",
      { role: "group", "aria-label": form.$defs[key].title },
      h("h3", null, form.$defs[key].title),
      h("div.mao-parts", null, content),
    );
  /** @param {"when" | "who"} key @param {(value: any) => void} change */
  const alone = (key, change) =>
    h("div.mao-alone", null, anyField(form.$defs[key], form, clause[key] ?? form.$defs[key].default, change));
  return [
    step(
      "when",
      alone("when", (when) => set(retimed(form, clause, when))),
    ),
    step("if", parts(form, "if", clause, set)),
    step("then", parts(form, "then", clause, set)),
    step("who", [alone("who", (who) => set({ ...clause, who })), narrowing(form, clause, set)]),
  ];
}

/** @param {Schema} form @param {Clause} rule @param {(rule: Clause) => void} set */
export function builder(form, rule, set) {
  const also = rule.also ?? [];
  const put = (/** @type {Clause[]} */ changed) => set({ ...rule, also: changed });
  const { items, maxItems } = form.properties.also;
  const another = () => put([...also, blankRule(form)]);
  return [
    clauseFields(form, rule, set),
    also.map((clause, index) => [
      h(
        "div.mao-case",
        null,
        h("h2", null, t("Case {number}", "Cas {number}", { number: index + 2 })),
        remover(() => put(also.toSpliced(index, 1)), t("Remove this case", "Retirer ce cas")),
      ),
      clauseFields(form, clause, (changed) => put(also.with(index, changed))),
    ]),
    also.length < maxItems && h("button.small", { type: "button", onclick: another }, `+ ${items.title}`),
  ];
}

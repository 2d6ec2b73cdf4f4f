// The rule builder: when, if, then and who. Its whole vocabulary comes from the schema in the offer.

import { h, initial, schemaFields, select, t } from "/brelan.js";

/** @import {Content, Schema} from "/brelan.js" */
/** @typedef {Record<string, any>} Part one entry of `if` or `then` */
/** @typedef {{when: string, if?: Part[], then: Part[], who?: string | number, also?: Clause[]}} Clause */

/** @param {Schema} form @param {Schema} word @returns {Part} */
function blankPart(form, word) {
  const [[key, value]] = Object.entries(initial(word, form));
  return { [key]: value === false ? true : value };
}

/** The words that go with a clause's `when`. @param {Schema} list @param {string} when @returns {Schema[]} */
const wordsFor = (list, when) =>
  list.items.oneOf.filter((/** @type {Schema} */ word) => word.whens?.includes(when) ?? true);

/** @param {Schema} form @returns {Clause} */
export function blankRule(form) {
  const when = initial(form.$defs.when, form);
  const [condition, outcome] = [form.$defs.if, form.$defs.then].map((list) =>
    blankPart(form, wordsFor(list, when)[0]),
  );
  return { when, if: [condition], then: [outcome] };
}

/** Whether something is still to be typed or ticked. @param {Clause} rule */
export function unfinished(rule) {
  const parts = [rule, ...(rule.also ?? [])].flatMap((clause) => [...(clause.if ?? []), ...clause.then]);
  return parts.some((part) => Object.values(part)[0].length === 0);
}

/** Some of a record's fields. @param {Schema} form @param {Schema} properties @param {any} record @param {(record: any) => void} set */
const fields = (form, properties, record, set) =>
  schemaFields({ properties, $defs: form.$defs }, record, set);

/** @param {() => void} onclick @param {string} label */
const remover = (onclick, label) =>
  h("button.plain.square", { type: "button", "aria-label": label, title: label, onclick }, "×");

/** @param {Schema} form @param {"if" | "then"} key @param {Clause} clause @param {(clause: Clause) => void} set */
function parts(form, key, clause, set) {
  const list = form.$defs[key];
  const entries = clause[key] ?? [];
  const put = (/** @type {Part[]} */ changed) => set({ ...clause, [key]: changed });
  const fitting = wordsFor(list, clause.when);
  const noun = key === "if" ? "Condition" : t("Outcome", "Effet");
  const rows = entries.map((part, index) => {
    const word = list.items.oneOf.find((/** @type {Schema} */ other) => other.required[0] in part);
    const { [word.required[0]]: main, ...extras } = word.properties;
    const change = (/** @type {Part} */ changed) => put(entries.with(index, changed));
    /** @type {[Schema, string][]} */
    const words = [...new Set([...fitting, word])].map((other) => [other, other.title]);
    return h(
      "div.mao-part",
      null,
      h(
        "div.inline",
        null,
        select(words, word, (other) => change(blankPart(form, other)), { "aria-label": noun }),
        entries.length > list.minItems &&
          remover(() => put(entries.toSpliced(index, 1)), t("Remove", "Retirer")),
      ),
      !("const" in main) && fields(form, { [word.required[0]]: main }, part, change),
      Object.keys(extras).length > 0 &&
        h("details", null, h("summary", null, t("More", "Plus")), fields(form, extras, part, change)),
    );
  });
  const add = () => put([...entries, blankPart(form, fitting[0])]);
  const more =
    key === "if"
      ? t("+ Add a condition", "+ Ajouter une condition")
      : t("+ Add an outcome", "+ Ajouter un effet");
  return [rows, entries.length < list.maxItems && h("button.small", { type: "button", onclick: add }, more)];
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
  /** A condition that was left blank and no longer fits would only be in the way. @param {Clause} changed */
  const setWhen = (changed) =>
    set({ ...changed, if: changed.if?.filter((part) => Object.values(part)[0].length !== 0) });
  return [
    step("when", h("div.mao-alone", null, fields(form, { when: form.$defs.when }, clause, setWhen))),
    step("if", parts(form, "if", clause, set)),
    step("then", parts(form, "then", clause, set)),
    step("who", h("div.mao-alone", null, fields(form, { who: form.$defs.who }, clause, set))),
  ];
}

/** @param {Schema} form @param {Clause} rule @param {(rule: Clause) => void} set */
export function builder(form, rule, set) {
  const also = rule.also ?? [];
  const put = (/** @type {Clause[]} */ changed) => set({ ...rule, also: changed });
  const { items, maxItems } = form.properties.also;
  return [
    clauseFields(form, rule, set),
    also.map((clause, index) => [
      h(
        "div.mao-case",
        null,
        h("h2", null, items.title),
        remover(() => put(also.toSpliced(index, 1)), t("Remove this case", "Retirer ce cas")),
      ),
      clauseFields(form, clause, (changed) => put(also.with(index, changed))),
    ]),
    also.length < maxItems &&
      h(
        "button.small.plain",
        { type: "button", onclick: () => put([...also, blankRule(form)]) },
        `+ ${items.title}`,
      ),
  ];
}
